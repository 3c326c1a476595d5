//! The kinds of entry. Each also has an `id`, `name`, `text`, `tags` and `origin`.

use std::collections::BTreeMap;

use fablehowl_campaign::{Build, Stack, realm::Conveyance};
use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Action, Aim, Cost, Moment, Step, steps::one, traits::with_traits};
use crate::{
    numbers::{Archetype, Element, Formula, Name, Quantity, Skill, Stat, WeaponType},
    terms::Slot,
};

/// `[[rule]]`: a page of the rules reference.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {}

with_traits! {
    pub struct Race {}
}

with_traits! {
    pub struct Subrace {
        pub race: Id,
    }
}

words!(
    /// What a party wants someone for.
    Need { FrontLine = "Front line", Healing = "Healing", Social = "Social scenes", Exploration = "Exploration" }
);

/// Access to spells.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Magic {
    pub archetypes: Vec<Archetype>,
    /// The levels at which tier 1, tier 2 and so on open.
    pub tiers: Vec<i32>,
    /// How many spells it adds to those known. It may name `level`.
    pub known: Formula,
}

with_traits! {
    pub struct Class {
        /// At level 1, before Constitution.
        pub health: u16,
        pub health_per_level: u16,
        #[serde(default)]
        pub hybrid: Vec<Stat>,
        #[serde(default)]
        pub covers: Vec<Need>,
        pub magic: Option<Magic>,
    }
}

/// Judged on the build as a whole, with racial bonuses but without gear.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Requires {
    pub abilities: Vec<Id>,
    pub skills: BTreeMap<Skill, i32>,
    pub stats: BTreeMap<Stat, i32>,
}

with_traits! {
    pub struct Ability {
        #[serde(default = "one")]
        pub level: i32,
        /// In ability points.
        #[serde(default = "one")]
        pub points: i32,
        /// Open to every class when empty.
        #[serde(default)]
        pub classes: Vec<Id>,
        #[serde(default)]
        pub requires: Requires,
        /// It cannot be bought, only granted. A grant takes effect from `level`.
        #[serde(default)]
        pub innate: bool,
        pub magic: Option<Magic>,
        pub action: Option<Action>,
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "WrittenSpell")]
pub struct Spell {
    pub tier: u8,
    pub archetype: Archetype,
    pub element: Element,
    /// In rounds. With none it is quick; with any it is the main action.
    pub casting_time: u16,
    /// It cannot be learnt, only granted or read from a scroll.
    pub innate: bool,
    pub action: Action,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenSpell {
    tier: u8,
    archetype: Archetype,
    element: Element,
    #[serde(default)]
    casting_time: u16,
    #[serde(default)]
    innate: bool,
    targets: Aim,
    #[serde(default = "one")]
    up_to: i32,
    #[serde(default)]
    cooldown: u16,
    #[serde(default)]
    once_per_rest: bool,
    steps: Vec<Step>,
}

impl From<WrittenSpell> for Spell {
    fn from(written: WrittenSpell) -> Self {
        let WrittenSpell {
            tier,
            archetype,
            element,
            casting_time,
            innate,
            targets,
            up_to,
            cooldown,
            once_per_rest,
            steps,
        } = written;
        let cost = if casting_time == 0 { Cost::Quick } else { Cost::Main };
        let action = Action { cost, targets, up_to, cooldown, once_per_rest, conditions: Vec::new(), steps };
        Self { tier, archetype, element, casting_time, innate, action }
    }
}

words!(ItemKind {
    Weapon = "Weapon",
    Armor = "Armour",
    Shield = "Shield",
    Necklace = "Necklace",
    Ring = "Ring",
    Ammunition = "Ammunition",
    Potion = "Potion",
    Food = "Food",
    Scroll = "Scroll",
    Rune = "Rune",
    Enchantment = "Enchantment",
    Material = "Material",
    Metal = "Metal",
    Plant = "Plant",
    Artifact = "Artifact",
    Trap = "Trap",
    Transport = "Mount or vehicle",
});

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Only a creature's own weapon needs one: "Bite".
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: WeaponType,
    /// The base.
    pub damage: u16,
    /// Its modifier to attacks on someone defending in this style.
    #[serde(default)]
    pub vs_maneuvers: i16,
    #[serde(default)]
    pub vs_dodge: i16,
    pub element: Option<Element>,
}

with_traits! {
    /// Its traits count while it is worn or held. A weapon's modifiers to attack, damage and pierce, and its triggers on
    /// `attacked`, `hit` and `missed`, count for that weapon alone. Armour and shields `modify` rating, maneuvers and dodge.
    pub struct Item {
        pub kind: ItemKind,
        /// In gold.
        pub value: u32,
        /// A weapon has this, and nothing else does.
        pub weapon: Option<Weapon>,
        /// A scroll or rune has this, and nothing else does.
        pub spell: Option<Id>,
        #[serde(rename = "use")]
        pub action: Option<Action>,
        /// Using it does not use it up. Things that are worn never are.
        #[serde(default)]
        pub reusable: bool,
        /// For an enchantment: the kinds of item it takes on. Its standing rules then count as that item's do.
        #[serde(default)]
        pub fits: Vec<ItemKind>,
        /// In days from when the party comes by it. Only an ingredient, with no rules of its own, spoils.
        pub spoils_in: Option<u16>,
        pub travel: Option<Conveyance>,
    }
}

words!(OverTime { Damage = "Loses", Healing = "Regains" });

with_traits! {
    /// `[[effect]]`. Its rules may name its strength as `power`.
    pub struct EffectKind {
        #[serde(default)]
        pub harmful: bool,
        /// Of a creature's effects of one type, only the strongest counts. It is the effect's own id by default.
        #[serde(rename = "type")]
        pub stacks_as: Option<Id>,
        /// Its strength is lost or regained as its bearer's turn starts.
        pub each_turn: Option<OverTime>,
        /// Its strength takes final damage in its bearer's place, until spent.
        #[serde(default)]
        pub absorbs: bool,
        /// It does not end with the fight, as poisons do not.
        #[serde(default)]
        pub outlasts_fights: bool,
        /// It ends early at any of these moments of its bearer's.
        #[serde(default)]
        pub ends_on: Vec<Moment>,
    }
}

with_traits! {
    /// `[[creature]]`: a stat block. Its abilities and spells are in `grants`.
    pub struct Block {
        #[serde(default = "one")]
        pub level: i32,
        pub health: u32,
        /// These stand for the whole skill bonus: with any weapon, and in each defence style.
        pub attack: i16,
        pub maneuvers: i16,
        pub dodge: i16,
        #[serde(default)]
        pub rating: u16,
        /// What it attacks with when it holds nothing. Strength or Dexterity is added to the damage, as for anyone.
        pub weapon: Option<Weapon>,
        /// Any left out is the starting value.
        #[serde(default)]
        pub stats: BTreeMap<Stat, u16>,
        /// Levels, 0 to 5.
        #[serde(default)]
        pub skills: BTreeMap<Skill, u8>,
        #[serde(default)]
        pub worn: Vec<Id>,
        #[serde(default)]
        pub carried: Vec<Stack>,
        /// What beating it is worth. The loot is `carried`, as far as it is not used up.
        #[serde(default)]
        pub experience: u32,
        #[serde(default)]
        pub gold: u32,
    }
}

/// `[[kit]]`: starting gear and gold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    /// Open to every class when empty.
    #[serde(default)]
    pub classes: Vec<Id>,
    /// Each goes in the first free slot that suits it.
    #[serde(default)]
    pub worn: Vec<Id>,
    #[serde(default)]
    pub carried: Vec<Stack>,
    #[serde(default)]
    pub gold: u32,
}

/// How a ready-made hero spends later points: stats in rotation; skills, abilities and spells in order, as each opens.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Growth {
    pub stats: Vec<Stat>,
    pub skills: Vec<Skill>,
    pub abilities: Vec<Id>,
    pub spells: Vec<Id>,
}

/// `[[hero]]`: ready-made, and the builder's suggestion for its class. Its `text` is its story.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    /// At level 1: `race`, `subrace`, `class`, `kit`, `stats` and `skills` (tables of bought values), `abilities`, `spells`.
    pub build: Build,
    #[serde(default)]
    pub growth: Growth,
}

impl ItemKind {
    /// Where it can be worn or held, the usual place first.
    pub fn slots(self) -> &'static [Slot] {
        match self {
            Self::Weapon => &[Slot::MainHand, Slot::OffHand],
            Self::Shield => &[Slot::OffHand],
            Self::Armor => &[Slot::Armor],
            Self::Necklace => &[Slot::Necklace],
            Self::Ring => &[Slot::LeftRing, Slot::RightRing],
            Self::Ammunition => &[Slot::Ammunition],
            _ => &[],
        }
    }
}

impl EffectKind {
    /// Whether anything it does depends on how strong it is.
    pub fn has_strength(&self) -> bool {
        let names_it = |formula: &Formula| formula.names().any(|name| name == Name::Quantity(Quantity::Power));
        self.each_turn.is_some()
            || self.absorbs
            || self.traits.modify.iter().any(|modifier| names_it(&modifier.by))
            || self
                .traits
                .triggers
                .iter()
                .any(|trigger| Step::any(&trigger.steps, &|step| step.formulas().into_iter().flatten().any(names_it)))
    }
}
