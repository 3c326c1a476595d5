//! The rules of Fables of Folly and Legend.

mod gear;
pub mod numbers;
pub mod pack;
pub mod terms;
