//! The simulator, on Howl of Eternity.

mod arena;
mod rows;
mod runs;
mod tactics;
