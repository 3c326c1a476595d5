//! MediaWiki's files: the XML export, in and out, and the Atom feed of a user's contributions. All are streamed.

mod feed;
mod read;
mod write;
mod xml;

use std::io;

pub use read::Import;
pub use write::Export;

use crate::{Title, TitleError};

/// As an XML comment in a page or revision, this marks what players must not be shown. MediaWiki passes over it.
const GM_ONLY: &str = " GM only ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// In seconds since 1970.
    pub at: i64,
    pub author: String,
    pub comment: String,
    pub is_minor: bool,
    /// `None` is unknown, which is not the same as empty.
    pub text: Option<String>,
    pub is_gm_only: bool,
}

/// A revision that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// As the file spells it.
    pub title: String,
    pub is_secret_page: bool,
    /// Orders revisions of the same second.
    pub order: i64,
    pub revision: Revision,
}

/// A page that is to be written.
pub struct PageHead<'p> {
    pub title: &'p Title,
    pub redirect: Option<&'p Title>,
    pub is_secret: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("The file is empty.")]
    Empty,
    #[error("The file is compressed. Unpack it first.")]
    Compressed,
    #[error("This is neither a MediaWiki XML export nor an Atom feed of a user's contributions: {0}.")]
    Foreign(String),
    #[error("The file is cut short: it ends after {0} bytes, before its last tag.")]
    Truncated(u64),
    #[error("The file is damaged near byte {at}: {cause}.")]
    Damaged { at: u64, cause: String },
    #[error("A revision of \"{title}\" {fault}.")]
    Revision { title: String, fault: String },
    #[error("It has a page called \"{title}\". {cause}")]
    Title { title: String, cause: TitleError },
    #[error("The file holds no pages.")]
    NoPages,
    #[error("The file could not be read: {0}.")]
    Io(io::Error),
}
