//! What this game stores about a creature and about a fight.

use std::sync::Arc;

use arrayvec::ArrayVec;
use fablehowl_campaign::Side;
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{character::Choices, targets::MOST_TARGETS};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Makeup {
    Built(Arc<Choices>),
    /// A creature entry of the packs.
    Block(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub makeup: Makeup,
    /// The ready-made hero that this one began as.
    pub ready_made: Option<Id>,
    pub experience: i32,
    pub potions_drunk: i32,
    pub poise: Poise,
}

impl Body {
    pub fn new(makeup: Makeup, experience: i32) -> Self {
        Self { makeup, ready_made: None, experience, potions_drunk: 0, poise: Poise::default() }
    }

    pub(crate) fn revert(&mut self, was: &Self) {
        let (poise, Poise { cooldowns, casting, quick_used, fired, off_guard }) = (&mut self.poise, &was.poise);
        poise.cooldowns.clone_from(cooldowns);
        poise.casting.clone_from(casting);
        poise.quick_used.clone_from(quick_used);
        poise.fired.clone_from(fired);
        poise.off_guard = *off_guard;
        if self != was {
            *self = was.clone();
        }
    }

    pub fn choices(&self) -> Option<&Choices> {
        if let Makeup::Built(choices) = &self.makeup { Some(choices) } else { None }
    }
}

/// All that lasts no longer than a fight (H32).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Poise {
    /// Turns to wait, by action.
    pub cooldowns: Vec<(Id, i32)>,
    pub casting: Option<Casting>,
    /// The quick actions of their latest turn.
    pub quick_used: Vec<Id>,
    /// The round in which each entry's limited triggers last fired.
    pub fired: Vec<(Id, i32)>,
    /// They cannot make their next defence (H31).
    pub off_guard: bool,
}

impl Poise {
    #[inline]
    pub fn cooldown(&self, action: Id) -> Option<i32> {
        self.cooldowns.iter().find(|(each, _)| *each == action).map(|(_, turns)| *turns)
    }

    /// It reads the whole list, since where a search would stop is seldom foreseen.
    #[inline]
    pub fn is_cooling(&self, action: Id) -> bool {
        self.cooldowns.iter().fold(false, |is, (each, _)| is | (*each == action))
    }

    #[inline]
    pub fn last_fired(&self, entry: Id) -> Option<i32> {
        self.fired.iter().find(|(each, _)| *each == entry).map(|(_, round)| *round)
    }

    /// Whether the start of a turn changes any of it.
    #[inline]
    pub fn counts_turns(&self) -> bool {
        !self.cooldowns.is_empty() || !self.quick_used.is_empty() || self.casting.is_some()
    }
}

/// A spell under way (H41).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    pub spell: Id,
    pub from_scroll: bool,
    pub targets: ArrayVec<Id, MOST_TARGETS>,
    /// The total of the Magic roll that started it.
    pub roll: i32,
    pub rounds_left: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FightState {
    /// Who sneaked up unnoticed, and on whom (H21).
    pub unnoticed: Vec<Id>,
    pub surprised: Vec<Id>,
    /// The round from which a side may next try to escape (H31).
    pub escapes_open: Vec<(Side, i32)>,
}
