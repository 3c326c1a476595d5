//! Wikitext as MediaWiki reads it, the GM's secrets in it, and the files that wikis exchange.
//!
//! The crate has no files or clock of its own. Other pages come from a [`Source`].

pub mod changes;
mod escape;
pub mod exchange;
mod expand;
pub mod limits;
mod render;
pub mod search;
pub mod secrets;
mod site;
mod title;

pub use render::{Facts, Heading, Redirect, Rendered, Source, analyse, redirect_in, render};
pub use site::{Namespace, Site};
pub use title::{Title, TitleError};
