//! Plays the games without people.

pub mod files;
pub mod pack_check;
pub mod scene;
pub mod simulator;
