//! Campaigns and characters as files, for the API and the command line alike.

pub mod campaign;
pub mod character;
mod folder;

pub use character::Imported;
pub use folder::DataFolder;

use crate::error::ApiError;

fn not_imported(cause: impl std::fmt::Display) -> ApiError {
    ApiError::bad_input(format!("Nothing was imported. {cause}"))
}
