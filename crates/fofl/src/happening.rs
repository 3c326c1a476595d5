//! This game's own events, and how they change the world.

use fablehowl_campaign::{Clock, World};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Fofl,
    body::{Body, Dying, Makeup, Paused, Reaction, Spending, Turn},
    numbers::Category,
    vampirism::Vampirism,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Remade {
        who: Id,
        makeup: Makeup,
    },
    Readied {
        who: Id,
        items: Vec<Id>,
    },
    Rested {
        who: Id,
        until: Clock,
    },
    InitiativeRolled {
        who: Id,
        total: i32,
    },
    TurnSet {
        who: Id,
        turn: Turn,
    },
    /// The reaction is ready again, and what is counted by the round starts afresh.
    TurnStarted {
        who: Id,
    },
    /// Only what bears on the next turn is left.
    TurnEnded {
        who: Id,
    },
    SlotSpent {
        who: Id,
        slot: Category,
        on: Spending,
    },
    FeetSet {
        who: Id,
        feet: i32,
        moved: bool,
    },
    ReactionSet {
        who: Id,
        reaction: Reaction,
    },
    DoneThisRound {
        who: Id,
        entry: Id,
    },
    RoundRenewed {
        who: Id,
    },
    DyingSet {
        who: Id,
        dying: Dying,
    },
    PausedSet {
        who: Id,
        paused: Vec<Paused>,
    },
    VampirismSet {
        who: Id,
        to: Option<Vampirism>,
    },
}

impl Happening {
    pub(crate) fn evolve(&self, world: &mut World<Fofl>) {
        let (Self::Remade { who, .. }
        | Self::Readied { who, .. }
        | Self::Rested { who, .. }
        | Self::InitiativeRolled { who, .. }
        | Self::TurnSet { who, .. }
        | Self::TurnStarted { who }
        | Self::TurnEnded { who }
        | Self::SlotSpent { who, .. }
        | Self::FeetSet { who, .. }
        | Self::ReactionSet { who, .. }
        | Self::DoneThisRound { who, .. }
        | Self::RoundRenewed { who }
        | Self::DyingSet { who, .. }
        | Self::PausedSet { who, .. }
        | Self::VampirismSet { who, .. }) = *self;
        world.change(who, |it| self.evolve_body(&mut it.body));
    }

    #[inline(always)]
    pub(crate) fn evolve_body(&self, body: &mut Body) {
        let turn = &mut body.turn;
        match *self {
            Self::Remade { ref makeup, .. } => body.makeup = makeup.clone(),
            Self::Readied { ref items, .. } => body.readied.clone_from(items),
            Self::Rested { until, .. } => body.rested = Some(until),
            Self::InitiativeRolled { total, .. } => body.initiative = total,
            Self::TurnSet { turn: to, .. } => *turn = to,
            Self::TurnStarted { .. } => {
                (turn.reaction, turn.reactions_excluded) = (Reaction::Ready, [turn.reactions_excluded[1], None]);
                body.this_round.clear();
            }
            Self::TurnEnded { .. } => {
                turn.excluded = std::mem::take(&mut turn.delayed);
                (turn.slots, turn.feet, turn.moved) = ([Spending::Open; 3], 0, false);
            }
            Self::SlotSpent { slot, on, .. } => turn.slots.get_mut(slot as usize).into_iter().for_each(|it| *it = on),
            Self::FeetSet { feet, moved, .. } => (turn.feet, turn.moved) = (feet, moved),
            Self::ReactionSet { reaction, .. } => turn.reaction = reaction,
            Self::DoneThisRound { entry, .. } => body.this_round.push(entry),
            Self::RoundRenewed { .. } => body.this_round.clear(),
            Self::DyingSet { dying, .. } => body.dying = dying,
            Self::PausedSet { ref paused, .. } => body.paused.clone_from(paused),
            Self::VampirismSet { ref to, .. } => body.vampirism.clone_from(to),
        }
    }

    /// The creature whose numbers it changes.
    #[inline(always)]
    pub(crate) fn outdates(&self) -> Option<Id> {
        if let Self::Remade { who, .. } | Self::Readied { who, .. } | Self::VampirismSet { who, .. } = self {
            Some(*who)
        } else {
            None
        }
    }
}
