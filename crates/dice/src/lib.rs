//! Dice notation: reading it, rolling it and working out its exact odds.
//!
//! The crate has no files, clock or randomness of its own. Dice come from a [`Faces`].

mod die;
mod edge;
mod expression;
pub mod limits;
mod notation;
mod odds;
mod outlook;
mod pool;
mod rank;
mod roll;
pub mod stand_in;

pub use die::Die;
pub use edge::Edge;
pub use expression::Expression;
pub use notation::ParseError;
pub use odds::{Chance, Odds, OddsError, Outcome};
pub use outlook::Outlook;
pub use rank::step_rank;
pub use roll::{Faces, RandomFaces, Roll, RollError, RolledDie};
