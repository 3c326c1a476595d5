//! Wikitext, held against a real MediaWiki's results and against random and hostile texts.

mod exchange;
mod fuzz;
mod mediawiki;
mod merging;
mod pages;
mod secrets;
