//! `[[item]]`: anything carried, worn or held.

use fablehowl_campaign::realm::Conveyance;
use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Action, Per, steps::one, traits::with_traits};
use crate::{
    numbers::{Category, DamageType, Dice},
    terms::Slot,
};

words!(ItemKind {
    /// The standing rules of these four count while they are held or worn. Three `magic` items can be worn at once.
    Weapon = "Weapon",
    Armor = "Armour",
    Shield = "Shield",
    Magic = "Magic item",
    /// The standing rules of these three count while they are carried.
    Tool = "Tool",
    Machine = "Machine",
    /// Or a mount. It weighs nothing.
    Vehicle = "Vehicle",
    /// Its standing rules count while it is readied. One that is merely carried is used up by a single use.
    Trinket = "Trinket",
    /// Used up by a single use.
    Consumable = "Consumable",
    Gear = "Gear",
});

/// F34. An item's tags say what sort of weapon it is, for trainings and for `wields`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Only a creature's own weapon needs one: "Bite".
    pub name: Option<String>,
    /// Rolled `tier` times.
    pub dice: Dice,
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// In feet: 5, or 10.
    #[serde(default = "five")]
    pub reach: i32,
    /// In feet. With it the weapon is ranged, and adds no Strength, unless it is `thrown`.
    pub range: Option<i32>,
    /// It is a melee weapon within its reach, and is thrown beyond it. It comes back to hand at no cost.
    #[serde(default)]
    pub thrown: bool,
    /// It cannot be held with a shield.
    #[serde(default)]
    pub two_handed: bool,
    /// It needs Strength 14.
    #[serde(default)]
    pub heavy: bool,
    /// Every action that strikes with it has these immediate exclusions too. Basic actions exclude nothing, so they use
    /// an empty hand instead, and the weapon needs an attack of its own in `actions`.
    #[serde(default)]
    pub excludes: Vec<Category>,
    /// Abilities that anyone holding it has.
    #[serde(default)]
    pub actions: Vec<Id>,
    /// Abilities that someone trained in it has while holding it.
    #[serde(default)]
    pub trained: Vec<Id>,
}

fn five() -> i32 {
    5
}

words!(Burden { Light = "Light", Medium = "Medium", Heavy = "Heavy" });

/// F33: `{ burden = "light", bonus = 4 }`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub burden: Burden,
    pub bonus: i32,
}

with_traits! {
    /// A shield is an item that does `modify` ac. A weapon or armour is magic by its standing rules, `use` or `spell`.
    ///
    /// F40: a magic item is passive by its standing rules, active by a `use` or `spell`, and responsive when that is a
    /// reaction. Its use is limited by `uses` or `charges`, and otherwise perpetual.
    pub struct Item {
        pub kind: ItemKind,
        /// In gold.
        pub value: u32,
        /// In pounds.
        #[serde(default)]
        pub weight: u16,
        /// The level from which a system can ready it.
        #[serde(default = "one")]
        pub level: i32,
        /// A weapon has this, and nothing else does.
        pub weapon: Option<Weapon>,
        /// Armour has this, and nothing else does.
        pub armor: Option<Armor>,
        #[serde(rename = "use")]
        pub action: Option<Action>,
        /// In place of `use`: a special action that was cast into it, which its bearer uses at no cost in points.
        pub spell: Option<Id>,
        /// With `spell`: how often, with `per`, which is `long_rest` by default.
        pub charges: Option<u16>,
        pub per: Option<Per>,
        /// With `spell`: someone who knows the spell can make it by casting that into this item, outside a fight, for half
        /// its value in gold.
        pub made_from: Option<Id>,
        /// In days from when the party comes by it. Only plain gear spoils.
        pub spoils_in: Option<u16>,
        pub travel: Option<Conveyance>,
    }
}

impl ItemKind {
    /// Where it can be worn or held.
    pub fn slots(self) -> &'static [Slot] {
        match self {
            Self::Weapon => &[Slot::Weapon],
            Self::Shield => &[Slot::Shield],
            Self::Armor => &[Slot::Armor],
            Self::Magic => &[Slot::FirstMagic, Slot::SecondMagic, Slot::ThirdMagic],
            _ => &[],
        }
    }

    pub fn counts_when_carried(self) -> bool {
        matches!(self, Self::Tool | Self::Machine | Self::Vehicle)
    }

    pub fn is_used_up(self) -> bool {
        matches!(self, Self::Trinket | Self::Consumable)
    }
}
