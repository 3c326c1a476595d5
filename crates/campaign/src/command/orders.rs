//! What commands carry.

use std::collections::BTreeMap;

use fablehowl_rules::Id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Command;
use crate::Square;

/// What was chosen in one step of the builder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(untagged, expecting = "one id, a list of ids, or a table of ids with their numbers")]
pub enum Chosen {
    One(Id),
    Many(Vec<Id>),
    Points(BTreeMap<Id, i32>),
}

/// A hero's choices, by the id of the builder's step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
pub struct Build(pub BTreeMap<Id, Chosen>);

impl Build {
    /// The ids chosen in a step, however they were written.
    pub fn picks(&self, step: &str) -> Vec<Id> {
        self.points(step).into_iter().map(|(id, _)| id).collect()
    }

    /// The ids chosen in a step with their numbers; a plain pick counts 1.
    pub fn points(&self, step: &str) -> Vec<(Id, i32)> {
        match self.0.get(&Id::known(step)) {
            None => Vec::new(),
            Some(Chosen::One(id)) => vec![(*id, 1)],
            Some(Chosen::Many(ids)) => ids.iter().map(|id| (*id, 1)).collect(),
            Some(Chosen::Points(points)) => points.iter().map(|(id, number)| (*id, *number)).collect(),
        }
    }

    pub fn set(&mut self, step: &str, chosen: Chosen) {
        self.0.insert(Id::known(step), chosen);
    }
}

/// How long an effect lasts: `{"rounds": 3}`, `{"minutes": 60}`, or one of the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    Rounds(i32),
    Minutes(i32),
    /// To the end of the bearer's next turn.
    NextTurn,
    Fight,
    Rest,
    UntilRemoved,
}

/// An effect that the GM hands out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectOrder {
    /// One of the catalog's effects.
    pub kind: Id,
    /// A name of the GM's own.
    pub label: Option<String>,
    #[serde(default)]
    pub strength: i32,
    pub lasts: Lasts,
    /// The creature it comes from.
    pub source: Option<Id>,
}

/// How the GM settles something improvised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    /// One of the catalog's costs.
    pub cost: Id,
    /// One of the catalog's tests. With none, it simply works.
    pub test: Option<Id>,
    #[serde(default)]
    pub difficulty: i32,
    /// Who gets the damage, healing and effect if it works.
    #[serde(default)]
    pub targets: Vec<Id>,
    /// Dice notation.
    pub damage: Option<String>,
    /// Dice notation.
    pub healing: Option<String>,
    pub effect: Option<EffectOrder>,
}

/// A creature and the test that it rolls, such as the other side of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub who: Id,
    pub test: Id,
}

/// The way an action is taken. An offer's command has it filled in, except for `at`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct How {
    /// The square that it is aimed at, for an offer with `aiming`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
    /// The slot of the turn that is traded for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<Id>,
    /// Steps of up-casting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upcast: Option<u8>,
    /// The pool that pays first, where there is a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pay: Option<Id>,
    /// The magic item that is made by casting it into something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<Id>,
}

impl How {
    pub(super) fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// A place to add or, with the id of one, what it should become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceOrder {
    pub id: Option<Id>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// For the GM alone.
    #[serde(default)]
    pub notes: String,
    pub region: Option<String>,
    #[serde(default)]
    pub bank: bool,
    /// Gold a hero a night, where there are beds.
    pub lodging: Option<i32>,
}

/// A campaign that is ready to play, as the commands that set it up.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub commands: Vec<Command>,
}
