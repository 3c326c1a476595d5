//! Explained numbers, formulas and pack loading, for any game.

mod bits;
mod explain;
mod formula;
mod hint;
mod id;
mod id_map;
pub mod pack;
pub mod prose;
mod rounding;
mod words;

pub use bits::set_bits;
pub use explain::{DieFace, Explain, Explained, Part, Silent, Sum, Working};
pub use formula::{Formula, Operand, Term};
pub use hint::{add_within_limits, mostly_one, seldom, warm};
pub use id::Id;
pub use id_map::IdMap;
pub use rounding::{Percent, divide_down, divide_up};
pub use schemars;
pub use words::unknown_word;
