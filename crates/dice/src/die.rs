use std::fmt;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

/// A kind of die.
#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub enum Die {
    /// Numbered from 1 up to this, which is at least 1.
    Sided(u32),
    /// Shows -1, 0 or 1.
    Fate,
}

impl Die {
    pub fn faces(self) -> RangeInclusive<i32> {
        match self {
            Die::Sided(sides) => 1..=i32::try_from(sides.max(1)).unwrap_or(i32::MAX),
            Die::Fate => -1..=1,
        }
    }

    pub fn sides(self) -> u32 {
        match self {
            Die::Sided(sides) => sides,
            Die::Fate => 3,
        }
    }

    pub fn has_face(self, face: i32) -> bool {
        self.faces().contains(&face)
    }

    pub fn roll(self, rng: &mut impl Rng) -> i32 {
        rng.random_range(self.faces())
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Die::Sided(sides) => write!(f, "d{sides}"),
            Die::Fate => f.write_str("dF"),
        }
    }
}
