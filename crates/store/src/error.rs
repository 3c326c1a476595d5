use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rusqlite::{ErrorCode, ffi};

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("The disk is full, or takes no more writes.")]
    DiskFull,
    #[error("The database is damaged. Stop fablehowl, and bring back a backup with `fablehowl restore`.")]
    Damaged,
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("The thread that writes the file has stopped.")]
    Stopped,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            _ if is_out_of_room(&error) => Self::DiskFull,
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damaged,
            _ => Self::Sqlite(Arc::new(error)),
        }
    }
}

/// SQLite reports a quota or a limit on a file's size as a failed write, and no room for the log's index as neither.
pub fn is_out_of_room(error: &rusqlite::Error) -> bool {
    use ffi::{SQLITE_FULL, SQLITE_IOERR_SHMSIZE, SQLITE_IOERR_WRITE};
    matches!(error.sqlite_extended_error_code(), Some(SQLITE_FULL | SQLITE_IOERR_WRITE | SQLITE_IOERR_SHMSIZE))
}

/// Why a data folder cannot be used. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("The data folder {folder} cannot be written to: {cause}. Choose another with --data-dir.")]
    Unwritable { folder: PathBuf, cause: io::Error },
    #[error("Another fablehowl is using the data folder {0}. Stop it first, or choose another with --data-dir.")]
    InUse(PathBuf),
    #[error("{0} was saved by a newer fablehowl, and has been left as it is. Update fablehowl to open it.")]
    Newer(PathBuf),
    #[error("{file} is damaged ({cause}), and has been left as it is. `fablehowl restore` lists the backups.")]
    Damaged { file: PathBuf, cause: String },
    #[error("{file} could not be opened: {cause}. Check its permissions, or choose another folder with --data-dir.")]
    Unusable { file: PathBuf, cause: String },
    #[error("The disk is full, or takes no more writes, so {0} could not be written. Make room and try again.")]
    DiskFull(PathBuf),
    #[error("There is no {0}. Check the path, and --data-dir.")]
    Missing(PathBuf),
    #[error("{0} is not a fablehowl database, and has been left as it is. An export is read by `fablehowl import`.")]
    Foreign(PathBuf),
    #[error("{0} was saved by an older fablehowl. Start this one on it once, which backs it up and upgrades it.")]
    Older(PathBuf),
    #[error("{0} is there already, and has been left as it is. Choose another name.")]
    Exists(PathBuf),
    #[error("{file} could not be written: {cause}.")]
    NotWritten { file: PathBuf, cause: String },
}

impl OpenError {
    pub fn not_written(file: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull(file.to_owned()),
            _ => Self::NotWritten { file: file.to_owned(), cause: error.to_string() },
        }
    }
}
