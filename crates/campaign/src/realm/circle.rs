//! People, factions and regions: what they think of the party (H68), and talking to them (H67).

use fablehowl_rules::{Id, words};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Realm;
use crate::{Clock, Degree};

/// Reputation runs from minus this to this.
pub(crate) const FURTHEST: i32 = 100;

words!(
    #[derive(ToSchema)]
    CircleKind { Person = "Person", Faction = "Faction", Region = "Region" }
);

words!(
    #[derive(ToSchema)]
    Approach {
        Calm = "Calm them",
        Bargain = "Bargain",
        AskAround = "Ask around",
        Manipulate = "Manipulate",
        Intimidate = "Intimidate",
        Lie = "Lie",
    }
);

/// Someone new or, with the id of one, what their entry should become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CircleOrder {
    pub id: Option<Id>,
    pub name: String,
    pub kind: CircleKind,
    #[serde(default)]
    pub text: String,
    /// The wider circle whose opinion they share until they have their own.
    pub within: Option<Id>,
    /// Players do not know of them.
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    pub id: Id,
    pub order: CircleOrder,
    /// Oldest first. They add up to the reputation.
    pub judgements: Vec<Judgement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub by: i32,
    pub reason: String,
    pub clock: Clock,
}

impl Circle {
    /// `None` until they have an opinion of their own.
    pub fn standing(&self) -> Option<i32> {
        self.judgements.iter().map(|judgement| judgement.by).reduce(i32::saturating_add)
    }
}

/// A scene of diplomacy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Talk {
    pub circle: Id,
    pub aim: String,
    pub difficulty: i32,
    pub tried: Vec<(Approach, Degree)>,
}

impl Realm {
    pub fn circle(&self, id: Id) -> Option<&Circle> {
        self.circles.iter().find(|circle| circle.id == id)
    }

    /// A circle, then each wider one that it lies within.
    pub(crate) fn outward_from(&self, id: Id) -> impl Iterator<Item = &Circle> {
        std::iter::successors(self.circle(id), |circle| self.circle(circle.order.within?)).take(self.circles.len())
    }

    /// The most specific reputation that is known, and whose it is.
    pub(crate) fn reputation_with(&self, id: Id) -> Option<(&Circle, i32)> {
        self.outward_from(id).find_map(|circle| Some((circle, circle.standing()?)))
    }
}
