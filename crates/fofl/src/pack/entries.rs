//! The kinds of entry. Each also has an `id`, `name`, `text`, `tags` and `origin`.

use std::collections::BTreeMap;

use fablehowl_campaign::{Build, Stack};
use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Action, Moment, Step, Weapon, steps::one, traits::with_traits};
use crate::numbers::{Formula, Quantity, Stat};

/// `[[rule]]`: a page of the rules reference.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {}

fn thirty() -> i32 {
    30
}

with_traits! {
    /// Its tags say what it is: `humanoid`, `evolved`.
    pub struct Species {
        #[serde(default = "thirty")]
        pub speed: i32,
    }
}

with_traits! {
    /// A branch of a species. If a species has any, one must be chosen.
    pub struct Lineage {
        pub species: Id,
    }
}

with_traits! {
    /// Its trainings are in `grants`.
    pub struct Background {
        #[serde(default)]
        pub carried: Vec<Stack>,
        #[serde(default)]
        pub gold: u32,
    }
}

words!(
    /// What a party wants someone for.
    Need { FrontLine = "Front line", Healing = "Healing", Social = "Social scenes", Exploration = "Exploration" }
);

/// Abilities by the level that brings them: `{ 1 = ["second-wind"], 2 = ["surge"] }`. By F32 a class has them
/// at 1, 2, 4, 9, 12, 17, 21, 22 and 26, and a subclass at 1, 3, 7, 8, 11, 15, 16, 20, 24 and 27.
pub type Features = BTreeMap<u8, Vec<Id>>;

with_traits! {
    /// Its weapon trainings are in `grants`.
    pub struct Class {
        /// The sides of its hit die.
        pub hit_die: u8,
        /// Added to AC.
        #[serde(default)]
        pub defence: i32,
        /// The special action systems it chooses one from, the usual one first.
        pub systems: Vec<Id>,
        /// What `key` means with that first system, in place of the system's own stat.
        pub stat: Option<Stat>,
        #[serde(default)]
        pub features: Features,
        /// One of these is chosen at the top level.
        #[serde(default)]
        pub pinnacles: Vec<Id>,
        #[serde(default)]
        pub covers: Vec<Need>,
        /// Starting gear, beside the background's. What a new hero is too weak for is carried instead.
        #[serde(default)]
        pub worn: Vec<Id>,
        #[serde(default)]
        pub carried: Vec<Stack>,
    }
}

with_traits! {
    pub struct Subclass {
        pub class: Id,
        #[serde(default)]
        pub features: Features,
    }
}

words!(AbilityKind {
    /// Only ever granted: by a class, species, weapon, creature or anything else.
    Feature = "Feature",
    /// A learned perk, picked at the levels of F32.
    Skill = "Skill",
    /// A spell, technique or the like, picked from its `system`.
    Special = "Special action",
    /// Everyone has it (F18). One whose `if` does not hold is not offered at all.
    Basic = "Basic action",
});

/// Judged on the build as a whole, without gear.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Requires {
    /// Abilities and trainings.
    pub known: Vec<Id>,
    /// Scores.
    pub stats: BTreeMap<Stat, i32>,
}

fn feature() -> AbilityKind {
    AbilityKind::Feature
}

with_traits! {
    /// `[[ability]]`: a feature, skill, spell, technique, weapon action or basic action. It may have standing rules, an
    /// `action`, or both. Abilities, items, trainings and pools cannot share an id.
    pub struct Ability {
        /// `feature` by default.
        #[serde(default = "feature")]
        pub kind: AbilityKind,
        /// A special action has this, and nothing else does.
        pub system: Option<Id>,
        /// A special action that is picked among the system's `charms`. It has no `cost`.
        #[serde(default)]
        pub charm: bool,
        /// The level from which it can be picked, or a grant of it counts.
        #[serde(default = "one")]
        pub level: i32,
        /// Who may pick it. Every class when empty.
        #[serde(default)]
        pub classes: Vec<Id>,
        #[serde(default)]
        pub requires: Requires,
        /// F52: how many later picks may improve it, each adding 1 to its `extra`.
        #[serde(default)]
        pub improvable: u8,
        /// Whoever has this no longer has that ability.
        pub replaces: Option<Id>,
        pub action: Option<Action>,
    }
}

words!(TrainingKind {
    Knowledge = "Knowledge domain",
    Language = "Language",
    Vehicle = "Vehicle",
    Weapon = "Weapon training",
});

/// `[[training]]`: proficiency in something (F7).
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Training {
    pub kind: TrainingKind,
    /// With it, anyone can roll this as a check of that stat, and the trained add their Level Bonus. A knowledge domain
    /// and a vehicle need one.
    pub stat: Option<Stat>,
    /// Ids or tags of the weapons that a weapon training covers.
    #[serde(default)]
    pub weapons: Vec<Id>,
}

with_traits! {
    /// `[[effect]]`: a status, blessing or the like. Its rules may name its strength as `power`, and its triggers' `user` is
    /// its bearer. Of several of one id, only the strongest counts.
    pub struct EffectKind {
        #[serde(default)]
        pub harmful: bool,
        /// Its strength takes damage in its bearer's place, until spent.
        #[serde(default)]
        pub absorbs: bool,
        /// Its bearer saves with this as each of their turns ends, against its source's save DC, to end it.
        pub shake_off: Option<Stat>,
        /// It ends early at any of these moments of its bearer's.
        #[serde(default)]
        pub ends_on: Vec<Moment>,
        /// Its rounds run on after the fight ends.
        #[serde(default)]
        pub outlasts_fights: bool,
        /// What takes its place when its minutes run out.
        pub then: Option<Aftermath>,
    }
}

/// `{ effect = "blood-crash", minutes = 60 }`
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aftermath {
    pub effect: Id,
    pub minutes: u16,
}

with_traits! {
    /// `[[creature]]`: a stat block. It has the basic actions; others are in `grants`, and their points in `pools`. It is
    /// trained in whatever it holds. `improves = ["basic-attack"]` gives it two attacks.
    pub struct Block {
        /// 1 to 30. It sets the Level Bonus, and so how many times its weapon's dice are rolled.
        #[serde(default = "one")]
        pub level: i32,
        pub health: u32,
        /// All of it: neither Dexterity nor worn armour is added.
        pub ac: i32,
        #[serde(default = "thirty")]
        pub speed: i32,
        /// Scores. Any left out is 10.
        #[serde(default)]
        pub stats: BTreeMap<Stat, u8>,
        /// What `key` means: its highest stat by default.
        pub stat: Option<Stat>,
        /// What it attacks with when it holds nothing. As for anyone, Dexterity and the Level Bonus make the attack roll,
        /// so a clumsy brute wants a `modify` to attack.
        pub weapon: Option<Weapon>,
        #[serde(default)]
        pub worn: Vec<Id>,
        /// With `gold`, the loot.
        #[serde(default)]
        pub carried: Vec<Stack>,
        #[serde(default)]
        pub gold: u32,
    }
}

/// How a ready-made hero spends later picks: `stats` and `pools` a point at a time in rotation, the others in order as each
/// opens. A special action named again is improved. Whatever the lists leave unspent goes to the first that fits.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Growth {
    pub stats: Vec<Stat>,
    pub pools: Vec<Id>,
    pub skills: Vec<Id>,
    pub charms: Vec<Id>,
    pub specials: Vec<Id>,
    pub readied: Vec<Id>,
    pub pinnacle: Option<Id>,
}

/// `[[hero]]`: ready-made, and the builder's suggestion for its class. Its `text` is its story.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    /// At level 1. One id each for `species`, `lineage`, `background`, `class`, `subclass` and `system`; `stats`, a table
    /// of point-buy scores (8 to 15 for 36 points: 1 a step to 13, then 2); lists for `skills` (1), `trainings` (2, beyond
    /// those granted), `charms`, `specials` and `readied`; and `pools`, a table of placed points.
    pub build: Build,
    #[serde(default)]
    pub growth: Growth,
}

impl EffectKind {
    /// Whether anything it does depends on how strong it is.
    pub fn has_strength(&self) -> bool {
        let names_it = |formula: &Formula| formula.names().any(|name| name.quantity() == Some(Quantity::Power));
        let reads_it =
            |step: &Step| matches!(step, Step::Weaken { .. }) || step.formulas().into_iter().flatten().any(names_it);
        self.absorbs
            || self.traits.modify.iter().any(|modifier| names_it(&modifier.by))
            || self.traits.triggers.iter().any(|trigger| Step::any(&trigger.steps, &reads_it))
    }
}
