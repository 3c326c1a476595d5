/// Advantage or disadvantage (F4): roll twice and keep one.
#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub enum Edge {
    Advantage,
    Disadvantage,
}

impl Edge {
    /// Neither stacks, and any of each together leave a single roll.
    pub fn net(any_advantage: bool, any_disadvantage: bool) -> Option<Edge> {
        match (any_advantage, any_disadvantage) {
            (true, false) => Some(Edge::Advantage),
            (false, true) => Some(Edge::Disadvantage),
            _ => None,
        }
    }

    /// Whether the second roll is the one that counts. A tie keeps the first.
    pub fn prefers_second<T: Ord>(self, first: T, second: T) -> bool {
        match self {
            Edge::Advantage => second > first,
            Edge::Disadvantage => second < first,
        }
    }
}
