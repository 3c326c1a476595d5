//! Foes who are yet to come, and how their fight will begin.

use fablehowl_rules::Id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Command, Game, Opening, Side, Strength, Who, World};

/// Copies of one of the catalog's creatures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub creature: Id,
    #[serde(default = "crate::creature::one")]
    #[schema(required = true)]
    pub count: i32,
    #[serde(default)]
    pub strength: Strength,
}

impl Group {
    /// The most that one command brings to the table.
    pub const MOST: i32 = 30;

    /// The command that brings them to a real table.
    pub fn arrival(&self) -> Command {
        let Self { creature, count, strength } = *self;
        let strength = Some(strength).filter(|strength| *strength != Strength::default());
        Command::AddCreatures { creature, count, side: None, name: None, veil: None, leader: None, strength, id: None }
    }
}

/// Who begins. A game that rolls for the order of turns pays it no heed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    #[default]
    PartyFirst,
    FoesFirst,
    PartySneaks,
    FoesSneak,
}

impl Start {
    /// With everyone who is up and has a side.
    pub fn opening<G: Game>(self, world: &World<G>) -> Opening {
        let fights = |who: Who| world[who].is_up() && world[who].side != Side::Bystanders;
        let follows = |who: Who| world[who].leader.and_then(|leader| world.find(leader)).is_some_and(fights);
        let fighters: Vec<Who> = world.everyone().filter(|who| fights(*who) && !follows(*who)).collect();
        let side = if matches!(self, Self::PartyFirst | Self::PartySneaks) { Side::Party } else { Side::Foes };
        let mut beginners = fighters.iter().copied().filter(|who| world[*who].side == side);
        let (opener, sneakers) = match self {
            Self::PartyFirst | Self::FoesFirst => (beginners.next(), Vec::new()),
            Self::PartySneaks | Self::FoesSneak => (None, beginners.collect()),
        };
        Opening { fighters, opener, sneakers, practice: false }
    }
}
