//! The sizes past which an expression is refused.

/// Characters in an expression, its label included.
pub const LENGTH: usize = 1_000;
/// Brackets open at one time.
pub const NESTING: usize = 20;
/// Numbers, dice terms and brackets in an expression.
pub const TERMS: usize = 100;
/// Modifiers on one term.
pub const MODIFIERS: usize = 20;
/// The largest number that may be written.
pub const NUMBER: i32 = 1_000_000_000;
/// Sides on a die.
pub const SIDES: u32 = 1_000_000;
/// Dice that an expression may call for, before rerolls and explosions.
pub const DICE: u32 = 10_000;
/// Dice in one roll, rerolls and explosions included.
pub const DICE_ROLLED: usize = 100_000;
/// Dice that one exploding die may add.
pub const EXPLOSIONS: u32 = 9;

/// For odds: the totals that any part of an expression may have, and the sides on a die.
pub const OUTCOMES: u32 = 100_000;
/// For odds: the bits in all the weights of any part of an expression.
pub const WEIGHT_BITS: u32 = 100_000_000;
/// For odds: estimated steps of work, each about one addition of machine words.
pub const WORK: u32 = 1_000_000_000;
