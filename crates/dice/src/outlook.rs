/// An optimistic or pessimistic roll (F5).
#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub enum Outlook {
    Optimistic,
    Pessimistic,
}

impl Outlook {
    /// Both together cancel.
    pub fn net(any_optimistic: bool, any_pessimistic: bool) -> Option<Outlook> {
        match (any_optimistic, any_pessimistic) {
            (true, false) => Some(Outlook::Optimistic),
            (false, true) => Some(Outlook::Pessimistic),
            _ => None,
        }
    }

    /// The least an optimistic die counts as, or the most a pessimistic one does. Half an odd die rounds down.
    pub fn bound(self, sides: u32) -> i32 {
        let half = (sides / 2).cast_signed();
        match self {
            Outlook::Optimistic => half.saturating_add(1),
            Outlook::Pessimistic => half.max(1),
        }
    }

    /// What one die showing `face` counts as.
    pub fn counts_as(self, sides: u32, face: i32) -> i32 {
        match self {
            Outlook::Optimistic => face.max(self.bound(sides)),
            Outlook::Pessimistic => face.min(self.bound(sides)),
        }
    }
}
