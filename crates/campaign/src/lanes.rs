//! Eight small numbers that are worked on at once. Unlike a loop over a short list, that has no branch to mispredict.

/// As a choice among the eight, it is -1 for those chosen and 0 for the rest.
pub type Lanes = wide::i16x8;

pub(crate) const WIDTH: usize = 8;
