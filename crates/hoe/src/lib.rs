//! The rules of Howl of Eternity.

mod gear;
pub mod numbers;
pub mod pack;
pub mod terms;
