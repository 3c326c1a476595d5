//! An action: when it can be taken, what it costs and whom it reaches.

use std::collections::BTreeMap;

use fablehowl_campaign::Shape;
use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Once, Step};
use crate::numbers::{Category, Formula};

words!(
    /// Who an action is aimed at. With an `area`, who in it is caught.
    Aim {
        User = "themselves",
        Foe = "a foe",
        /// The user counts as an ally, and so does one who is dying.
        Ally = "an ally or themselves",
        OtherAlly = "another ally",
        /// Anyone but the user.
        Creature = "any other creature",
        /// For `revive`.
        Dead = "a dead ally",
        /// An empty square, for `teleport`.
        Square = "an empty square",
    }
);

/// `{ shape = "burst", feet = 10 }`. A `burst` spreads that far from a square within `range`; `around`, `cone` and `line`
/// start from the user. With the grid off, the user names who is caught.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub shape: Shape,
    pub feet: i32,
}

words!(
    /// What a reaction answers. Its steps' `targets` is the creature that caused it, and `ally` the ally concerned.
    ///
    /// An action's `range` is measured to the ally for the `ally_` cues, and otherwise to that creature. Without one,
    /// `leaves_reach` and `enters_reach` use the weapon's reach, and the others any distance.
    Cue {
        /// The attack has met AC, and its damage is not yet rolled: `guard`, `dodge`, `soften`, `intercept`.
        Hit = "an attack is about to hit them",
        AllyHit = "an attack is about to hit an ally",
        Missed = "an attack misses them",
        /// From an attack, a save or any action, once it is rolled: `soften`.
        Damage = "they are about to take damage",
        AllyDamage = "an ally is about to take damage",
        /// Afterwards.
        Hurt = "a creature hurts them",
        AllyHurt = "a creature hurts an ally",
        AllyFalls = "an ally drops",
        /// `boost` may still turn it.
        FailsSave = "they fail a save",
        AllyFailsSave = "an ally fails a save",
        LeavesReach = "a foe leaves their reach",
        EntersReach = "a foe comes within their reach",
        /// It is paid for and has not yet happened: `cancel`.
        FoeSpecial = "a foe uses a special action",
        /// Anyone else, before they vanish: `cancel`, `follow`.
        Teleport = "a creature teleports",
    }
);

words!(
    /// When uses come back. A longer rest brings back all that a shorter does.
    Per { Round = "a round", Fight = "a fight", ShortRest = "between rests", LongRest = "between long rests", Ever = "in all" }
);

/// `{ most = 5, each = 1 }`. Each step adds 1 to `extra`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Upcast {
    /// The most steps, 1 to 10.
    pub most: i32,
    /// The points a step costs, from any pool that the action draws on. In a `levelled` system a step instead moves each
    /// point of the cost one pool up.
    #[serde(default = "super::steps::one")]
    pub each: i32,
}

/// Points by pool, in the order of their ids. They are few, so a list is quicker than a map.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "BTreeMap<Id, i32>")]
pub struct Cost(Vec<(Id, i32)>);

impl From<BTreeMap<Id, i32>> for Cost {
    fn from(points: BTreeMap<Id, i32>) -> Self {
        Self(points.into_iter().collect())
    }
}

impl std::ops::Deref for Cost {
    type Target = [(Id, i32)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Cost {
    #[inline]
    pub fn pools(&self) -> impl Iterator<Item = &Id> + Clone {
        self.iter().map(|(pool, _)| pool)
    }

    #[inline]
    pub fn of(&self, pool: Id) -> Option<i32> {
        self.iter().find(|(each, _)| *each == pool).map(|(_, points)| *points)
    }
}

/// An ability's `action`, or an item's `use`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub category: Category,
    /// F10: its category instead when the user is its only target.
    pub on_self: Option<Category>,
    /// F16: immediate exclusions, from `offensive`, `defensive`, `utility` and `reaction`.
    #[serde(default)]
    pub excludes: Vec<Category>,
    /// F17: delayed exclusions, from the same four.
    #[serde(default)]
    pub delays: Vec<Category>,

    /// The user by default. A reaction has neither this, `up_to` nor `area`.
    #[serde(default = "user")]
    pub targets: Aim,
    /// How many may be named; 1 by default, and never more than 12. No dice.
    pub up_to: Option<Formula>,
    /// In feet. By default the weapon's reach or range if it has a `strike` step, and otherwise 5.
    pub range: Option<i32>,
    pub area: Option<Area>,
    /// F12: the steps are taken this many times, each time with its own targets, and other actions may come between.
    /// It is paid for once. No dice; 1 by default.
    pub parts: Option<Formula>,

    /// Points by pool: `{ stamina = 2 }`, `{ elemental = 2, spirit = 1 }`, `{ will-1 = 2 }`. `any` is points from whichever
    /// pools of the ability's system the user likes.
    #[serde(default)]
    pub cost: Cost,
    /// Narrows `any` to these pools.
    #[serde(default)]
    pub any_of: Vec<Id>,
    pub upcast: Option<Upcast>,
    /// How often it can be used (at least once; no dice), with `per`, which is `long_rest` by default.
    pub uses: Option<Formula>,
    #[serde(default = "long_rest")]
    pub per: Per,
    /// Bought movement that it uses up. No dice.
    pub feet: Option<Formula>,
    /// It takes this long, and so cannot be done in a fight.
    pub minutes: Option<u16>,
    /// It can be used only while these hold. Those written with `target` must hold of each target.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Condition>,

    /// A reaction has this, and nothing else does.
    pub on: Option<Cue>,
    /// For a reaction, what it does when responsive. It may have only these, only `prepared`, or both.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// F15: what a reaction does when it was prepared. It then happens at its first cue, and is paid for then.
    #[serde(default)]
    pub prepared: Vec<Step>,
}

fn user() -> Aim {
    Aim::User
}

fn long_rest() -> Per {
    Per::LongRest
}

impl Action {
    /// Whether any step of it passes the test.
    pub fn has(&self, test: impl Fn(&Step) -> bool) -> bool {
        Step::any(&self.steps, &test) || Step::any(&self.prepared, &test)
    }
}

impl Cue {
    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Aim {
    pub(crate) fn in_an_area(self) -> &'static str {
        match self {
            Self::Foe => "foes",
            Self::Ally => "allies and the user",
            Self::OtherAlly => "other allies",
            _ => "friend and foe alike",
        }
    }
}

impl Per {
    pub(crate) fn comes_back(self) -> &'static str {
        match self {
            Self::Round => "Back next turn",
            Self::Fight => "Back after the fight",
            Self::ShortRest => "Back after any rest",
            Self::LongRest => "Back after a long rest",
            Self::Ever => "They do not come back",
        }
    }
}

impl From<Once> for Per {
    #[inline]
    fn from(once: Once) -> Self {
        match once {
            Once::Round => Self::Round,
            Once::Fight => Self::Fight,
            Once::ShortRest => Self::ShortRest,
            Once::LongRest => Self::LongRest,
        }
    }
}
