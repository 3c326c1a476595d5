use std::sync::Arc;

use fablehowl_rules::{Id, pack::Shelf};
use serde::{Deserialize, Serialize};

use crate::Clock;

/// Something a creature is under: a blessing, a poison, a shield.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// The pack's effect entry.
    pub kind: Id,
    /// The GM's own name for it.
    pub label: Option<Arc<str>>,
    /// The creature that caused it.
    pub source: Option<Id>,
    pub strength: i32,
    pub timer: Timer,
}

impl Effect {
    pub fn name<'a, K>(&'a self, kinds: &'a Shelf<K>) -> &'a str {
        self.label.as_deref().unwrap_or_else(|| kinds.name(self.kind))
    }
}

/// When an effect ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timer {
    /// Counts down each time the order reaches `at`'s place, and ends on 0. One gained outside a fight has no place
    /// yet, and is `waiting` until its first turn there.
    Rounds {
        left: i32,
        at: Option<Id>,
        waiting: bool,
    },
    /// Lands this many more times, as its bearer's turn starts.
    Ticks {
        left: i32,
    },
    /// Ends with `of`'s turn. It is `waiting` until the turn it means has begun.
    TurnEnd {
        of: Id,
        waiting: bool,
    },
    Until(Clock),
    Fight,
    Rest,
    /// Until something removes it.
    Lasting,
}

impl Timer {
    /// Whether it is measured in a fight's rounds and turns.
    pub fn belongs_to_a_fight(self) -> bool {
        matches!(self, Self::Rounds { .. } | Self::Ticks { .. } | Self::TurnEnd { .. } | Self::Fight)
    }

    pub fn rounds_left(self) -> Option<i32> {
        match self {
            Self::Rounds { left, .. } | Self::Ticks { left } => Some(left),
            _ => None,
        }
    }

    /// The place in the order at which it counts.
    #[inline]
    pub(crate) fn place(self) -> Option<Id> {
        match self {
            Self::Rounds { at, .. } => at,
            Self::TurnEnd { of, .. } => Some(of),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn reach(&mut self, place: Id) {
        match self {
            Self::Rounds { left, at, waiting } if *at == Some(place) => *left -= i32::from(!std::mem::take(waiting)),
            Self::TurnEnd { of, waiting } if *of == place => *waiting = false,
            _ => {}
        }
    }

    /// How long it has left, in a few words.
    pub fn describe(self, now: Clock) -> String {
        let counted = |count: i64, unit: &str| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
        match self {
            Self::Rounds { left, .. } | Self::Ticks { left } => counted(left.into(), "round"),
            Self::TurnEnd { waiting: true, .. } => "through next turn".to_owned(),
            Self::TurnEnd { waiting: false, .. } => "this turn".to_owned(),
            Self::Until(end) => match end.minutes_since(now) {
                minutes @ ..120 => counted(minutes, "minute"),
                minutes @ ..2880 => counted(minutes / 60, "hour"),
                minutes => counted(minutes / Clock::MINUTES_A_DAY, "day"),
            },
            Self::Fight => "this fight".to_owned(),
            Self::Rest => "until a rest".to_owned(),
            Self::Lasting => "until removed".to_owned(),
        }
    }
}
