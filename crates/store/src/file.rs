//! Opening the file: the folder's lock, the checks, and the migrations.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use crate::{OpenError, backups, error::is_out_of_room};

pub const FILE_NAME: &str = "fablehowl.sqlite";
const LOCK_NAME: &str = "fablehowl.lock";
/// A released one never changes. Each new one comes with saved files in `tests/serve/saved`.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../migrations/1.sql"))];
pub const VERSION: usize = MIGRATIONS.len();
/// How SQLite reports `synchronous=FULL`.
const FULL: i64 = 2;
/// Room for every statement that the store has.
const CACHED_STATEMENTS: usize = 128;

/// The system lets go of the lock however the program ends, so a crash leaves nothing to clear up.
pub fn lock(folder: &Path) -> Result<File, OpenError> {
    let unwritable = |cause: io::Error| match cause.kind() {
        io::ErrorKind::StorageFull => OpenError::DiskFull(folder.to_owned()),
        _ => OpenError::Unwritable { folder: folder.to_owned(), cause },
    };
    fs::create_dir_all(folder).map_err(unwritable)?;
    let lock = File::options().append(true).read(true).create(true).open(folder.join(LOCK_NAME)).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.to_owned())),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

/// Gives the file's version, which is 0 while it is empty. It writes nothing.
fn version(connection: &Connection, file: &Path) -> Result<usize, OpenError> {
    let sql = "SELECT user_version, EXISTS (SELECT 1 FROM sqlite_schema),
               EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'host_keys') FROM pragma_user_version";
    match connection.query_row(sql, [], |row| <(i64, bool, bool)>::try_from(row)).map_err(|it| explain(file, &it))? {
        (0, false, _) => Ok(0),
        (version, ..) if version > VERSION as i64 => Err(OpenError::Newer(file.to_owned())),
        (version @ 1.., _, true) => Ok(version as usize),
        _ => Err(OpenError::Foreign(file.to_owned())),
    }
}

/// Reads every page of a connection to `file`, or to a copy of it.
pub fn check(connection: &Connection, file: &Path) -> Result<(), OpenError> {
    let verdict = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    match verdict.map_err(|error| explain(file, &error))?.as_str() {
        "ok" => Ok(()),
        cause => Err(OpenError::Damaged { file: file.to_owned(), cause: cause.replace('\n', " ") }),
    }
}

pub fn open_to_write(file: &Path) -> Result<Connection, OpenError> {
    open_and_migrate(file, MIGRATIONS)
}

fn open_and_migrate(file: &Path, migrations: &[M<'_>]) -> Result<Connection, OpenError> {
    let failed = |error| explain(file, &error);
    let unusable = |cause: String| OpenError::Unusable { file: file.to_owned(), cause };
    let mut connection = Connection::open(file).map_err(failed)?;

    // Nothing is written until the checks have passed, and closing would write a crashed run's log into the file.
    let keeps_its_log = |connection: &Connection, keeps| {
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps).map_err(failed)
    };
    keeps_its_log(&connection, true)?;
    let version = version(&connection, file)?;
    check(&connection, file)?;
    if (1..migrations.len()).contains(&version) {
        backups::make_before_migrating(&connection, file, version)?;
    }
    keeps_its_log(&connection, false)?;

    // On macOS only `fullfsync` makes a sync reach the disk.
    let settings = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON;";
    connection.execute_batch(settings).map_err(failed)?;
    let journal: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0)).map_err(failed)?;
    let synchronous: i64 = connection.pragma_query_value(None, "synchronous", |row| row.get(0)).map_err(failed)?;
    if (journal.as_str(), synchronous) != ("wal", FULL) {
        return Err(unusable("its disk cannot promise that what is saved stays saved".to_owned()));
    }

    Migrations::from_slice(migrations).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
        other => unusable(other.to_string()),
    })?;
    connection.execute_batch(crate::wiki::DROP_UNFINISHED_IMPORTS).map_err(failed)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

pub fn open_to_read(file: &Path) -> Result<Connection, OpenError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags).map_err(|error| explain(file, &error))?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

/// A database that fablehowl has used, in this version or an older one. It is only read.
pub fn open_existing(file: &Path) -> Result<Connection, OpenError> {
    if !file.is_file() {
        return Err(OpenError::Missing(file.to_owned()));
    }
    let connection = open_to_read(file)?;
    if version(&connection, file)? == 0 { Err(OpenError::Foreign(file.to_owned())) } else { Ok(connection) }
}

/// Its one transaction is never ended.
pub fn open_frozen(file: &Path) -> Result<Connection, OpenError> {
    let connection = open_existing(file)?;
    connection.execute_batch("BEGIN").map_err(|error| explain(file, &error))?;
    if version(&connection, file)? < VERSION { Err(OpenError::Older(file.to_owned())) } else { Ok(connection) }
}

/// An empty database as this version made it, for scratch work.
pub fn create_as_of(file: &Path, version: usize) -> Result<Connection, rusqlite_migration::Error> {
    let mut connection = Connection::open(file)?;
    connection.execute_batch("PRAGMA synchronous=OFF; PRAGMA foreign_keys=ON;")?;
    Migrations::from_slice(MIGRATIONS).to_version(&mut connection, version)?;
    Ok(connection)
}

pub fn explain(file: &Path, error: &rusqlite::Error) -> OpenError {
    let (file, cause) = (file.to_owned(), error.to_string());
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => OpenError::Damaged { file, cause },
        _ if is_out_of_room(error) => OpenError::DiskFull(file),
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

    fn version_of(file: &Path) -> i64 {
        Connection::open(file).unwrap().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_migration_waits_for_its_backup() {
        let folder = tempfile::tempdir().unwrap();
        let (file, today) = (folder.path().join(FILE_NAME), VERSION as i64);
        let later = [MIGRATIONS, &[M::up("DELETE FROM host_keys")]].concat();
        open_to_write(&file).unwrap().execute_batch("INSERT INTO host_keys VALUES ('kept')").unwrap();
        drop(open_to_write(&file).unwrap());
        assert!(backups::list(folder.path()).is_empty());

        fs::write(folder.path().join("backups"), "in the way").unwrap();
        assert!(matches!(open_and_migrate(&file, &later), Err(OpenError::NotWritten { .. })));
        assert_eq!(version_of(&file), today);

        fs::remove_file(folder.path().join("backups")).unwrap();
        drop(open_and_migrate(&file, &later).unwrap());
        let [backup] = &backups::list(folder.path())[..] else { panic!("There is not one backup.") };
        assert_eq!((version_of(&file), version_of(backup)), (today + 1, today));
        assert!(crate::Reader(&open_to_read(backup).unwrap()).is_host_key("kept").unwrap());
    }
}
