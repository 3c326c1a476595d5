//! The server as browsers meet it: over a real port, with a real SQLite file.

mod browser;
mod document;
mod guard;
mod library;
mod odds;
mod pitfalls;
mod prepare;
mod realm;
mod roles;
mod seats;
mod secrets;
mod site;
mod storage;
mod table;
mod transfer;
mod wiki;
