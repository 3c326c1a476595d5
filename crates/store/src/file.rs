//! Opening the file: the folder's lock, the checks, and the migrations.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::OpenError;

pub const FILE_NAME: &str = "fablehowl.sqlite";
const LOCK_NAME: &str = "fablehowl.lock";
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../migrations/1.sql"))];
/// How SQLite reports `synchronous=FULL`.
const FULL: i64 = 2;
/// Room for every statement that the store has.
const CACHED_STATEMENTS: usize = 64;

/// The system lets go of the lock however the program ends, so a crash leaves nothing to clear up.
pub fn lock(folder: &Path) -> Result<File, OpenError> {
    let unwritable = |cause| OpenError::Unwritable { folder: folder.to_owned(), cause };
    fs::create_dir_all(folder).map_err(unwritable)?;
    let lock = File::options().append(true).read(true).create(true).open(folder.join(LOCK_NAME)).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.to_owned())),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

pub fn open_to_write(file: &Path) -> Result<Connection, OpenError> {
    let failed = |error| explain(file, &error);
    let unusable = |cause: String| OpenError::Unusable { file: file.to_owned(), cause };
    let mut connection = Connection::open(file).map_err(failed)?;

    // Nothing is written until these two checks have passed.
    let version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failed)?;
    if version > MIGRATIONS.len() as i64 {
        return Err(OpenError::Newer(file.to_owned()));
    }
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(failed)?;
    if verdict != "ok" {
        return Err(OpenError::Damaged { file: file.to_owned(), cause: verdict.replace('\n', " ") });
    }

    // On macOS only `fullfsync` makes a sync reach the disk.
    let settings = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON;";
    connection.execute_batch(settings).map_err(failed)?;
    let journal: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0)).map_err(failed)?;
    let synchronous: i64 = connection.pragma_query_value(None, "synchronous", |row| row.get(0)).map_err(failed)?;
    if (journal.as_str(), synchronous) != ("wal", FULL) {
        return Err(unusable("its disk cannot promise that what is saved stays saved".to_owned()));
    }

    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
        other => unusable(other.to_string()),
    })?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

pub fn open_to_read(file: &Path) -> Result<Connection, OpenError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags).map_err(|error| explain(file, &error))?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

fn explain(file: &Path, error: &rusqlite::Error) -> OpenError {
    let (file, cause) = (file.to_owned(), error.to_string());
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => OpenError::Damaged { file, cause },
        _ => OpenError::Unusable { file, cause },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_logs_ahead_and_waits_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let connection = open_to_write(&folder.path().join(FILE_NAME)).unwrap();
        let sql = "SELECT journal_mode, synchronous FROM pragma_journal_mode, pragma_synchronous";
        let settings: (String, i64) = connection.query_row(sql, [], |row| row.try_into()).unwrap();
        assert_eq!(settings, ("wal".to_owned(), 2));
    }
}
