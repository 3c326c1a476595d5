//! The server as browsers meet it: over a real port, with a real SQLite file.

mod browser;
mod document;
mod site;
