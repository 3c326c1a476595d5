//! This game's own events, and how they change the world.

use fablehowl_campaign::{Clock, World};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Fofl,
    body::{Dying, Makeup, Paused, Turn},
    vampirism::Vampirism,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Remade { who: Id, makeup: Makeup },
    Readied { who: Id, items: Vec<Id> },
    Rested { who: Id, until: Clock },
    InitiativeRolled { who: Id, total: i32 },
    TurnSet { who: Id, turn: Turn },
    DoneThisRound { who: Id, entry: Id },
    RoundRenewed { who: Id },
    DyingSet { who: Id, dying: Dying },
    PausedSet { who: Id, paused: Vec<Paused> },
    VampirismSet { who: Id, to: Option<Vampirism> },
}

impl Happening {
    #[inline]
    pub(crate) fn evolve(&self, world: &mut World<Fofl>) {
        match self {
            Self::Remade { who, makeup } => world.change(*who, |it| it.body.makeup = makeup.clone()),
            Self::Readied { who, items } => world.change(*who, |it| it.body.readied.clone_from(items)),
            Self::Rested { who, until } => world.change(*who, |it| it.body.rested = Some(*until)),
            Self::InitiativeRolled { who, total } => world.change(*who, |it| it.body.initiative = *total),
            Self::TurnSet { who, turn } => world.change(*who, |it| it.body.turn = *turn),
            Self::DoneThisRound { who, entry } => world.change(*who, |it| it.body.this_round.push(*entry)),
            Self::RoundRenewed { who } => world.change(*who, |it| it.body.this_round.clear()),
            Self::DyingSet { who, dying } => world.change(*who, |it| it.body.dying = *dying),
            Self::PausedSet { who, paused } => world.change(*who, |it| it.body.paused.clone_from(paused)),
            Self::VampirismSet { who, to } => world.change(*who, |it| it.body.vampirism.clone_from(to)),
        }
    }

    /// The creature whose numbers it changes.
    #[inline]
    pub(crate) fn outdates(&self) -> Option<Id> {
        if let Self::Remade { who, .. } | Self::Readied { who, .. } | Self::VampirismSet { who, .. } = self {
            Some(*who)
        } else {
            None
        }
    }
}
