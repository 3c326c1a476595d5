//! `[[system]]`: a special action system. Its actions are the abilities that name it.

use fablehowl_campaign::view::PoolLook;
use fablehowl_rules::Id;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::numbers::{Formula, Stat};

/// `{ every = 5, adds = 5 }`: so many more points every so many levels.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub every: u8,
    pub adds: u8,
}

/// One pool of points. A long rest fills it, unless its system is `earned`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PoolKind {
    /// No other pool, ability or item may have it.
    pub id: Id,
    pub name: String,
    /// Its points, besides any placed in it. The formula is a modifier's.
    #[serde(default)]
    pub size: Formula,
    pub milestone: Option<Milestone>,
    /// It is empty before this level.
    #[serde(default = "super::steps::one")]
    pub opens: i32,
    /// The most that `size` and `milestone` come to.
    pub most: Option<i32>,
}

/// F54: at each long rest, so many items are readied from those with a tag and of the hero's level or lower. Nothing is
/// paid for them. A readied item's standing rules count, and it can be used as often as its `use` has `uses`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Readies {
    pub tag: Id,
    /// At least 1. The formula is a modifier's.
    pub count: Formula,
    /// "trinkets".
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct System {
    /// What `key` means for those who have it.
    pub stat: Stat,
    /// One of its actions and several: `["spell", "spells"]`.
    pub noun: [String; 2],
    /// Any class may take it, besides those that list it.
    #[serde(default)]
    pub open_to_all: bool,
    /// Its actions fail where magic does. Runework's do not (F55).
    #[serde(default)]
    pub magic: bool,
    /// How many picks there are among its actions. A pick learns one, or improves one that is known. It may name `level`.
    pub known: Formula,
    /// How many of its actions marked `charm` are known besides. It may name `level`.
    #[serde(default)]
    pub charms: Formula,

    /// What its points are called: "mana".
    #[serde(default)]
    pub unit: String,
    /// At most 12.
    #[serde(default)]
    pub pools: Vec<PoolKind>,
    /// `bar` or `pips`.
    #[serde(default)]
    pub look: PoolLook,
    /// Points that the hero places for good among the pools. It may name `level`.
    #[serde(default)]
    pub placed: Formula,
    /// The pools are levels, lowest first, and up-casting moves the whole cost up them.
    #[serde(default)]
    pub levelled: bool,
    /// Points that a short rest gives back, to the last pool listed that lacks any.
    #[serde(default)]
    pub short_rest: u16,
    /// Rests give nothing back: only `restore` steps do.
    #[serde(default)]
    pub earned: bool,
    pub readies: Option<Readies>,
}

impl System {
    pub(crate) fn comes_back(&self) -> &'static str {
        match self.short_rest {
            _ if self.earned => "Resting gives none back",
            0 => "Back after a long rest",
            _ => "Back after a long rest, and in part after a short one",
        }
    }
}
