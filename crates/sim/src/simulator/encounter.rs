//! What the GM says of a fight that is yet to come.

use fablehowl_campaign::{Command, Game, Opening, Side, Strength, Tactics, Who, World};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Copies of one of the catalog's creatures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub creature: Id,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub foes: Vec<Group>,
    #[serde(default)]
    pub start: Start,
    /// One of the catalog's rests, which the party takes first.
    pub rest_before: Option<Id>,
}

/// How the fights are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Style {
    pub party: Tactics,
    pub foes: Tactics,
    /// A fight still undecided after so many rounds is stopped: 1 to 1000.
    pub round_limit: i32,
}

impl Style {
    pub(crate) fn check_round_limit(limit: i32) -> Result<i32, String> {
        if (1..=1000).contains(&limit) { Ok(limit) } else { Err("The round limit must be from 1 to 1000.".to_owned()) }
    }

    #[inline]
    pub(super) fn of(self, side: Side) -> Tactics {
        if side == Side::Party { self.party } else { self.foes }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self { party: Tactics::default(), foes: Tactics::default(), round_limit: 100 }
    }
}
