use std::{io, path::PathBuf, sync::Arc};

use rusqlite::ErrorCode;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("The disk is full.")]
    DiskFull,
    #[error("{0}")]
    Sqlite(Arc<rusqlite::Error>),
    #[error("The thread that writes the file has stopped.")]
    Stopped,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            _ => Self::Sqlite(Arc::new(error)),
        }
    }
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
    #[error("{file} is damaged ({cause}), and has been left as it is. Put a backup in its place, or move it away.")]
    Damaged { file: PathBuf, cause: String },
    #[error("{file} could not be opened: {cause}. Check its permissions, or choose another folder with --data-dir.")]
    Unusable { file: PathBuf, cause: String },
}
