//! HTTP, WebSockets and seats.
//!
//! A request passes the `guard`, shows its cookies (`access`) and reaches a handler in `routes`. The `House` holds every
//! campaign; a `Hall` is one that is open, and takes its requests one at a time.

mod access;
mod address;
mod client;
mod connection;
mod door;
mod editions;
mod error;
mod extract;
mod games;
mod guard;
mod hall;
mod house;
mod ledger;
mod library;
mod limits;
mod openapi;
mod plan;
mod playing;
mod routes;
mod secret;
mod server;
mod simulations;
mod socket;
mod transfer;
mod view;
mod wiki;

pub use address::PublicUrl;
pub use client::{Asset, Client};
pub use ledger::Ledger;
pub use server::{Options, Server, StartError, host_link};
pub use transfer::DataFolder;
