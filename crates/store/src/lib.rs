//! The SQLite file: campaigns, their logs, seats and packs. It knows no game: JSON text goes in and comes out.
//!
//! Every call blocks. Each module adds its queries to [`Reader`] and its changes to [`Writer`].

pub mod backups;
mod campaigns;
mod chat;
mod creatures;
mod encounters;
mod error;
mod export;
mod file;
mod host;
mod log;
mod pictures;
mod seats;
pub mod wiki;
mod writer;

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use rusqlite::Connection;

pub use campaigns::{CampaignRow, Pack};
pub use creatures::Text;
pub use error::{OpenError, Result, StoreError};
pub use export::{ExportError, ImportError, LARGEST_EXPORT, Staged};
pub use file::{FILE_NAME, VERSION};
pub use log::{Change, Document, Entry, Excerpt, NewStep, RecordRow, Seq, StepRow};
pub use pictures::Picture;
pub use seats::{ReclaimRow, SeatRow};
use writer::Scribe;

const READERS: usize = 4;

/// The fields are dropped in order: the writer tidies the file once the readers are gone, and then the folder is free.
pub struct Store {
    readers: Vec<Mutex<Connection>>,
    next_reader: AtomicUsize,
    /// Held from reading a wiki to writing what follows from that.
    wiki_turn: Mutex<()>,
    scribe: Scribe,
    folder: PathBuf,
    _lock: Option<File>,
}

pub struct Reader<'c>(&'c Connection);

pub struct Writer<'c>(&'c Connection);

impl Store {
    /// Opens the folder's file, making both if need be, and keeps other copies of the program out until it is dropped.
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let lock = file::lock(folder)?;
        let path = folder.join(FILE_NAME);
        let scribe = Scribe::start(file::open_to_write(&path)?);
        let readers = (0..READERS).map(|_| file::open_to_read(&path).map(Mutex::new)).collect::<Result<_, _>>()?;
        Ok(Self {
            readers,
            next_reader: AtomicUsize::new(0),
            wiki_turn: Mutex::default(),
            scribe,
            folder: folder.to_owned(),
            _lock: Some(lock),
        })
    }

    /// The folder's file as it is at this moment, whatever a running server does to it next. It cannot be written to.
    pub fn frozen(folder: &Path) -> Result<Self, OpenError> {
        let readers = vec![Mutex::new(file::open_frozen(&folder.join(FILE_NAME))?)];
        Ok(Self {
            readers,
            next_reader: AtomicUsize::new(0),
            wiki_turn: Mutex::default(),
            scribe: Scribe::ABSENT,
            folder: folder.to_owned(),
            _lock: None,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Sees every write that has returned. `query` must not call this again.
    pub fn read<T>(&self, query: impl FnOnce(&Reader<'_>) -> Result<T>) -> Result<T> {
        let reader = &self.readers[self.next_reader.fetch_add(1, Ordering::Relaxed) % self.readers.len()];
        query(&Reader(&reader.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Returns once all of the job is safely on disk, or none of it.
    pub fn write(&self, job: impl FnOnce(&Writer<'_>) -> Result<()> + Send + 'static) -> Result<()> {
        self.scribe.write(Box::new(job))
    }
}

impl Reader<'_> {
    fn all<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.next().transpose()?)
    }
}

impl Writer<'_> {
    fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}
