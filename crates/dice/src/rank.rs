const RANKS: [u32; 6] = [4, 6, 8, 10, 12, 20];

/// The `(count, sides)` that dice become after `steps` ranks up, or down if negative (F1).
///
/// Net the steps first: stepping stops at d4 and d20, so up and then down may not come back. Dice without a rank stay.
pub fn step_rank(count: u32, sides: u32, steps: i32) -> (u32, u32) {
    match (count, sides) {
        (2, 4 | 6) if steps != 0 => (1, step_each(sides * 2, steps)),
        _ => (count, step_each(sides, steps)),
    }
}

pub(crate) fn step_each(sides: u32, steps: i32) -> u32 {
    match RANKS.iter().position(|&rank| rank == sides) {
        Some(rank) => RANKS[rank.saturating_add_signed(steps as isize).min(RANKS.len() - 1)],
        None => sides,
    }
}
