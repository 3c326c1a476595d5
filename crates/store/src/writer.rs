//! The one thread that writes. Jobs that arrive during a commit share the next, and so its wait for the disk.

use std::{
    iter,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use rusqlite::{Connection, TransactionBehavior};

use crate::{Result, StoreError, Writer};

const LARGEST_GROUP: usize = 256;

type Job = Box<dyn FnOnce(&Writer<'_>) -> Result<()> + Send>;
type Order = (Job, Sender<Result<()>>);

/// `None` in a frozen store, and while it is being dropped.
pub struct Scribe(Option<(Sender<Order>, JoinHandle<()>)>);

impl Scribe {
    pub const ABSENT: Self = Self(None);

    pub fn start(connection: Connection) -> Self {
        let (orders, waiting) = mpsc::channel();
        Self(Some((orders, thread::spawn(move || work(connection, &waiting)))))
    }

    pub fn write(&self, job: Job) -> Result<()> {
        let (orders, _) = self.0.as_ref().ok_or(StoreError::Stopped)?;
        let (reply, outcome) = mpsc::channel();
        orders.send((job, reply)).map_err(|_| StoreError::Stopped)?;
        outcome.recv().map_err(|_| StoreError::Stopped)?
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.0.take() {
            drop(orders);
            drop(thread.join());
        }
    }
}

fn work(mut connection: Connection, waiting: &Receiver<Order>) {
    while let Ok(first) = waiting.recv() {
        let (jobs, replies): (Vec<_>, Vec<_>) = iter::once(first).chain(waiting.try_iter()).take(LARGEST_GROUP).unzip();
        let outcomes = commit(&mut connection, jobs).unwrap_or_else(|error| vec![Err(error); replies.len()]);
        for (reply, outcome) in replies.into_iter().zip(outcomes) {
            drop(reply.send(outcome));
        }
    }
}

/// A job that fails is taken back alone. The outer error means that none was saved.
fn commit(connection: &mut Connection, jobs: Vec<Job>) -> Result<Vec<Result<()>>> {
    let mut transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut outcomes = Vec::with_capacity(jobs.len());
    for job in jobs {
        let mut savepoint = transaction.savepoint()?;
        let outcome = job(&Writer(&savepoint));
        if let Err(error) = &outcome {
            // A full disk can make SQLite give up the whole transaction, and the savepoint with it.
            savepoint.rollback().map_err(|_| error.clone())?;
        }
        savepoint.commit()?;
        outcomes.push(outcome);
    }
    transaction.commit()?;
    Ok(outcomes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes() -> Connection {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE notes (text TEXT UNIQUE)").unwrap();
        connection
    }

    fn noting(texts: &[&str]) -> Job {
        let texts: Vec<String> = texts.iter().map(|text| text.to_string()).collect();
        Box::new(move |writer| texts.iter().try_for_each(|text| writer.run("INSERT INTO notes VALUES (?)", [text])))
    }

    fn noted(connection: &Connection) -> Vec<String> {
        crate::Reader(connection).all("SELECT text FROM notes ORDER BY text", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn jobs_that_wait_together_share_one_commit() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Connection::open(folder.path().join("notes")).unwrap();
        open().execute_batch("PRAGMA journal_mode=WAL; CREATE TABLE notes (text TEXT)").unwrap();
        let (onlooker, (orders, waiting), (reply, outcomes)) = (open(), mpsc::channel(), mpsc::channel());
        let looking: Job = Box::new(move |_| {
            assert!(noted(&onlooker).is_empty(), "an earlier job was committed by itself");
            Ok(())
        });
        for job in [noting(&["a"]), noting(&["b"]), looking] {
            orders.send((job, reply.clone())).unwrap();
        }
        drop(orders);
        work(open(), &waiting);
        assert_eq!(outcomes.try_iter().filter(Result::is_ok).count(), 3);
        assert_eq!(noted(&open()), ["a", "b"]);
    }

    #[test]
    fn a_job_that_fails_half_way_leaves_nothing_and_spares_its_group() {
        let mut connection = notes();
        let outcomes = commit(&mut connection, vec![noting(&["a"]), noting(&["b", "a"]), noting(&["c"])]).unwrap();
        assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
        assert_eq!(noted(&connection), ["a", "c"]);
    }

    #[test]
    fn on_a_full_disk_exactly_the_jobs_that_were_told_so_are_saved() {
        let mut connection = notes();
        connection.execute_batch("PRAGMA max_page_count = 5").unwrap();
        let outcomes = commit(&mut connection, vec![noting(&["a"]), noting(&[&"b".repeat(100_000)]), noting(&["c"])]);
        let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); 3]);
        assert!(matches!(outcomes[1], Err(StoreError::DiskFull)));
        let told = ["a", "b", "c"].into_iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
        assert_eq!(noted(&connection), told.map(|(text, _)| text).collect::<Vec<_>>());
        assert!(commit(&mut connection, vec![noting(&["d"])]).unwrap()[0].is_ok());
    }
}
