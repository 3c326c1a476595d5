/// Returns `is`, and tells the compiler to lay the other way out in a straight line. A jump costs even when foreseen.
#[inline(always)]
pub fn seldom(is: bool) -> bool {
    if is {
        std::hint::cold_path();
    }
    is
}

/// Visits each of a list that seldom has more or less than one. Setting a loop up can cost as much as going round it.
#[inline(always)]
pub fn mostly_one<I: IntoIterator<IntoIter: ExactSizeIterator>>(all: I, mut visit: impl FnMut(I::Item)) {
    let mut all = all.into_iter();
    if seldom(all.len() != 1) {
        for each in all {
            visit(each);
        }
    } else if let Some(only) = all.next() {
        visit(only);
    }
}

/// Reads a value that nothing waits for yet, so that its cache line is at hand when something does.
#[inline(always)]
pub fn warm<T: Copy>(value: T) {
    std::hint::black_box(value);
}

/// The same as [`i32::saturating_add`], which takes several steps even when there is room.
#[inline(always)]
pub fn add_within_limits(total: i32, amount: i32) -> i32 {
    total.checked_add(amount).unwrap_or_else(|| limit(amount))
}

/// Out of line, it costs the usual sum nothing.
#[cold]
#[inline(never)]
fn limit(amount: i32) -> i32 {
    if amount < 0 { i32::MIN } else { i32::MAX }
}
