//! Packs: content and settings as TOML, checked on load so that every fault names its file, line and field.

mod checks;
mod fault;
mod reader;
mod schema;
mod settings;
mod sheet;
mod shelf;
mod standing;
mod withdrawn;
mod wording;

pub use fault::{Fault, Faults, did_you_mean};
pub use reader::{Manifest, PackFile, PackSource, Reader};
pub use schema::{Section, condition_schema, suggested_schema, words_schema};
pub use settings::Setting;
pub use sheet::Place;
pub use shelf::{Entry, Handle, Origin, Shelf, Standing};
pub use standing::condition_words;
pub use wording::{in_plain_words, syntax_slip};
