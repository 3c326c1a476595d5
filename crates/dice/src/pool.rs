//! A handful of like dice and what is done to them, such as `4d6ro1kh3`.

use std::fmt;
use std::ops::Range;

use crate::expression::{Node, Span};
use crate::{Die, limits};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Pool {
    /// A number, or a bracket that is rolled first.
    pub count: Node,
    pub die: Die,
    /// In the order they apply. At most one explodes, and none rerolls or explodes without end.
    pub modifiers: Vec<Modifier>,
    /// When set, the dice that match are counted instead of added up.
    pub success: Option<Condition>,
}

/// A die that a modifier brings in is fresh: it meets only the modifiers that follow.
#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Modifier {
    Select(Selection),
    Min(i32),
    Max(i32),
    RerollOnce(Condition),
    Reroll(Condition),
    Explode(Condition),
}

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Selection {
    KeepHighest(usize),
    KeepLowest(usize),
    DropHighest(usize),
    DropLowest(usize),
}

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) struct Condition {
    pub comparison: Comparison,
    pub target: i32,
}

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

impl Pool {
    /// What a kept die adds to the total.
    pub fn score(&self, value: i32) -> i64 {
        self.success.map_or(value.into(), |success| success.matches(value).into())
    }

    /// Bounds on what one kept die adds to the total.
    pub fn scores(&self) -> Span {
        if self.success.is_some() {
            return Span { low: 0, high: 1 };
        }
        let (lowest, highest) = self.die.faces().into_inner();
        let (low, high) = self.modifiers.iter().fold((lowest, highest), |(low, high), modifier| {
            if modifier.adds_dice() {
                (low.min(lowest), high.max(highest))
            } else {
                (modifier.clamp(low), modifier.clamp(high))
            }
        });
        Span { low: low.into(), high: high.into() }
    }

    /// Bounds on the total, when the number of dice rolled lies within `count`.
    pub fn span(&self, count: Span) -> Span {
        let kept = |count: i64, may_explode: bool| {
            let count = count.clamp(0, limits::DICE.into()) as usize;
            self.modifiers.iter().fold(count, |count, modifier| match modifier {
                Modifier::Select(selection) => selection.kept(count).len(),
                Modifier::Explode(_) if may_explode => count * (1 + limits::EXPLOSIONS as usize),
                _ => count,
            }) as i64
        };
        Span { low: kept(count.low, false), high: kept(count.high, true) }.times(self.scores())
    }
}

impl Modifier {
    pub fn adds_dice(self) -> bool {
        matches!(self, Modifier::RerollOnce(_) | Modifier::Reroll(_) | Modifier::Explode(_))
    }

    pub fn selection(self) -> Option<Selection> {
        if let Modifier::Select(selection) = self { Some(selection) } else { None }
    }

    pub fn explosion(self) -> Option<Condition> {
        if let Modifier::Explode(when) = self { Some(when) } else { None }
    }

    /// The value after this modifier, if it is a clamp; otherwise the same value.
    pub fn clamp(self, value: i32) -> i32 {
        match self {
            Modifier::Min(least) => value.max(least),
            Modifier::Max(most) => value.min(most),
            _ => value,
        }
    }
}

impl Selection {
    /// The places that stay, among `count` dice sorted from low to high.
    pub fn kept(self, count: usize) -> Range<usize> {
        match self {
            Selection::KeepHighest(kept) => count.saturating_sub(kept)..count,
            Selection::KeepLowest(kept) => 0..kept.min(count),
            Selection::DropHighest(dropped) => 0..count.saturating_sub(dropped),
            Selection::DropLowest(dropped) => dropped.min(count)..count,
        }
    }
}

impl Condition {
    pub fn equal_to(target: i32) -> Condition {
        Condition { comparison: Comparison::Equal, target }
    }

    pub fn matches(self, value: i32) -> bool {
        self.comparison.holds(value, self.target)
    }

    /// How many faces of the die match.
    pub fn faces_of(self, die: Die) -> u32 {
        let (lowest, highest) = die.faces().into_inner();
        let (low, high) = match self.comparison {
            Comparison::Below => (lowest, self.target - 1),
            Comparison::AtMost => (lowest, self.target),
            Comparison::Equal => (self.target, self.target),
            Comparison::AtLeast => (self.target, highest),
            Comparison::Above => (self.target + 1, highest),
        };
        u32::try_from(high.min(highest) - low.max(lowest) + 1).unwrap_or(0)
    }

    pub fn matches_every_face(self, die: Die) -> bool {
        self.faces_of(die) == die.sides()
    }
}

impl Comparison {
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Comparison::Below => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Equal => left == right,
            Comparison::AtLeast => left >= right,
            Comparison::Above => left > right,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Comparison::Below => "<",
            Comparison::AtMost => "<=",
            Comparison::Equal => "=",
            Comparison::AtLeast => ">=",
            Comparison::Above => ">",
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, self.die)?;
        for modifier in &self.modifiers {
            match modifier {
                Modifier::Select(Selection::KeepHighest(count)) => write!(f, "kh{count}"),
                Modifier::Select(Selection::KeepLowest(count)) => write!(f, "kl{count}"),
                Modifier::Select(Selection::DropHighest(count)) => write!(f, "dh{count}"),
                Modifier::Select(Selection::DropLowest(count)) => write!(f, "dl{count}"),
                Modifier::Min(least) => write!(f, "min{least}"),
                Modifier::Max(most) => write!(f, "max{most}"),
                Modifier::RerollOnce(when) => write!(f, "ro{when}"),
                Modifier::Reroll(when) => write!(f, "r{when}"),
                Modifier::Explode(when) if *when == Condition::equal_to(*self.die.faces().end()) => write!(f, "!"),
                Modifier::Explode(when) => write!(f, "!{when}"),
            }?;
        }
        self.success.map_or(Ok(()), |success| write!(f, "cs{}{}", success.comparison.sign(), success.target))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.comparison {
            // A negative target keeps its `=`, or `!-1` would read as a subtraction.
            Comparison::Equal if self.target >= 0 => write!(f, "{}", self.target),
            comparison => write!(f, "{}{}", comparison.sign(), self.target),
        }
    }
}
