/// Returns `is`, and tells the compiler to lay the other way out in a straight line. A jump costs even when foreseen.
#[inline(always)]
pub fn seldom(is: bool) -> bool {
    if is {
        std::hint::cold_path();
    }
    is
}

/// Reads a value that nothing waits for yet, so that its cache line is at hand when something does.
#[inline(always)]
pub fn warm<T: Copy>(value: T) {
    std::hint::black_box(value);
}
