//! What this game stores about a creature.

use std::sync::Arc;

use fablehowl_campaign::{Clock, Timer};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{character::Choices, vampirism::Vampirism};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Makeup {
    Built { choices: Arc<Choices>, level: i32 },
    Block(Id),
}

/// What became of one of a turn's three actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spending {
    #[default]
    Open,
    /// With no `action`, on changing gear or on something improvised.
    Used { action: Option<Id>, parts_left: u8, upcast: u8 },
    /// F13
    Movement { feet: u16 },
    /// F14
    Social { action: Option<Id> },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    #[default]
    Ready,
    Prepared(Id),
    Used(Option<Id>),
}

/// The turn under way or, between turns, how the next will start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct Turn {
    pub reaction: Reaction,
    /// The action that bars reactions in the gap before the next turn, and in the gap after it.
    pub reactions_excluded: [Option<Id>; 2],
    /// Bought and not yet walked.
    pub feet: i32,
    pub moved: bool,
    pub slots: [Spending; 3],
    /// The action that bars each slot on this turn, and on the one after.
    pub excluded: [Option<Id>; 3],
    pub delayed: [Option<Id>; 3],
}

/// F35: saves against death since they dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dying {
    pub successes: i32,
    pub failures: i32,
    pub steady: bool,
}

/// F36: the timer of an effect that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paused {
    pub kind: Id,
    pub source: Option<Id>,
    pub timer: Timer,
    pub since: Clock,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Body {
    pub turn: Turn,
    /// What has been done since their turn last started, of the things that are counted by the round.
    pub this_round: Vec<Id>,
    pub paused: Vec<Paused>,
    pub makeup: Makeup,
    pub ready_made: Option<Id>,
    pub readied: Vec<Id>,
    /// When the last long rest ended.
    pub rested: Option<Clock>,
    pub initiative: i32,
    pub dying: Dying,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vampirism: Option<Vampirism>,
}

impl Body {
    pub(crate) fn new(makeup: Makeup) -> Self {
        Self {
            makeup,
            ready_made: None,
            readied: Vec::new(),
            rested: None,
            initiative: 0,
            turn: Turn::default(),
            this_round: Vec::new(),
            dying: Dying::default(),
            paused: Vec::new(),
            vampirism: None,
        }
    }

    pub(crate) fn revert(&mut self, was: &Self) {
        let Self { makeup, ready_made, readied, rested, initiative, turn, this_round, dying, paused, vampirism } = was;
        if self.makeup != *makeup || self.readied != *readied || self.paused != *paused || self.vampirism != *vampirism
        {
            return *self = was.clone();
        }
        (self.ready_made, self.rested, self.initiative, self.turn, self.dying) =
            (*ready_made, *rested, *initiative, *turn, *dying);
        self.this_round.clone_from(this_round);
    }

    pub(crate) fn choices(&self) -> Option<&Choices> {
        if let Makeup::Built { choices, .. } = &self.makeup { Some(choices) } else { None }
    }
}
