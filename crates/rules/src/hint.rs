/// Returns `is`, and tells the compiler to lay the other way out in a straight line. A jump costs even when foreseen.
#[inline(always)]
pub fn seldom(is: bool) -> bool {
    if is {
        std::hint::cold_path();
    }
    is
}
