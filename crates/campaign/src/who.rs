/// A creature's position in the world's list. It holds until a creature leaves, and is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who(u16);

impl Who {
    #[inline]
    pub const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Their entry in a list by creature. Indexing would keep its length at hand for the message, on every lookup.
    #[inline(always)]
    pub(crate) fn among<T>(self, all: &[T]) -> &T {
        all.get(self.index()).unwrap_or_else(|| stale())
    }

    #[inline(always)]
    pub(crate) fn among_mut<T>(self, all: &mut [T]) -> &mut T {
        all.get_mut(self.index()).unwrap_or_else(|| stale())
    }
}

#[cold]
#[inline(never)]
fn stale() -> ! {
    unreachable!("a creature is looked up after it has left")
}
