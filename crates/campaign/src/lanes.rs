//! Eight small numbers that are worked on at once. Unlike a loop over a short list, that has no branch to mispredict.

/// As a choice among the eight, it is -1 for those chosen and 0 for the rest.
pub type Lanes = wide::i16x8;

pub(crate) const WIDTH: usize = 8;

/// The lanes of a choice's bit mask, lowest first.
#[inline(always)]
pub(crate) fn chosen(bits: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lane as usize)
    })
}
