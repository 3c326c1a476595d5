//! The names of a creature's numbers.

use std::{fmt, str::FromStr};

use fablehowl_rules::{Id, pack::words_schema, unknown_word, words, written_as};
use serde::Deserialize;

words!(Stat {
    Strength = "Strength",
    Dexterity = "Dexterity",
    Constitution = "Constitution",
    Intelligence = "Intelligence",
    Wisdom = "Wisdom",
    Charisma = "Charisma",
});

impl Stat {
    /// What it is good for.
    pub fn uses(self) -> &'static str {
        match self {
            Self::Strength => "Hitting and damage in melee, and feats of muscle.",
            Self::Dexterity => "Hitting and damage at range, Dodge, Stealth and Thievery.",
            Self::Constitution => "Health, shrugging off damage, Defensive Maneuvers and Concentration.",
            Self::Intelligence => "Spell damage, Intelligence magic, Crafting and Lore.",
            Self::Wisdom => "Wisdom magic, Perception, Survival and Medicine.",
            Self::Charisma => "Diplomacy and Trading.",
        }
    }
}

words!(Skill {
    Simple = "Simple weapons",
    Exotic = "Exotic weapons",
    Polearm = "Polearms",
    Heavy = "Heavy weapons",
    Ranged = "Ranged weapons",
    Armor = "Armor",
    Maneuvers = "Defensive Maneuvers",
    Dodge = "Dodge",
    Resistance = "Resistance",
    Endurance = "Endurance",
    Magic = "Magic",
    Concentration = "Concentration",
    Athletics = "Athletics",
    Stealth = "Stealth",
    Thievery = "Thievery",
    Perception = "Perception",
    Survival = "Survival",
    Medicine = "Medicine",
    Crafting = "Crafting",
    Lore = "Lore",
    Diplomacy = "Diplomacy",
    Trading = "Trading",
});

/// The names of skill levels 0 to 5.
pub const TIERS: [&str; 6] = ["Untrained", "Novice", "Trained", "Expert", "Master", "Legend"];

impl Skill {
    /// H7. Magic uses the stat of the spell's archetype instead.
    #[inline]
    pub fn stat(self) -> Stat {
        match self {
            Self::Simple | Self::Exotic | Self::Polearm | Self::Heavy | Self::Athletics => Stat::Strength,
            Self::Ranged | Self::Dodge | Self::Stealth | Self::Thievery => Stat::Dexterity,
            Self::Armor | Self::Maneuvers | Self::Resistance | Self::Endurance | Self::Concentration => {
                Stat::Constitution
            }
            Self::Magic | Self::Crafting | Self::Lore => Stat::Intelligence,
            Self::Perception | Self::Survival | Self::Medicine => Stat::Wisdom,
            Self::Diplomacy | Self::Trading => Stat::Charisma,
        }
    }

    pub fn group(self) -> &'static str {
        match self {
            Self::Simple | Self::Exotic | Self::Polearm | Self::Heavy | Self::Ranged => "Weapons",
            Self::Armor | Self::Maneuvers | Self::Dodge | Self::Resistance | Self::Endurance => "Defence",
            Self::Magic | Self::Concentration => "Magic",
            _ => "Adventuring",
        }
    }
}

words!(
    /// The numbers that are neither stats nor skills.
    Trait {
        /// The maximum.
        Health = "maximum health",
        /// Added to weapon attack rolls.
        Attack = "attack",
        /// Added to the defence roll in either style.
        Defence = "defence",
        /// Added to weapon damage.
        Damage = "weapon damage",
        SpellDamage = "spell damage",
        /// Added to the healing this creature gives.
        Healing = "healing given",
        Rating = "defence rating",
        /// So much of the target's rating is ignored.
        Pierce = "rating ignored",
        /// Percent off damage taken, added to Constitution's. Below 0 it is a weakness.
        Reduction = "% off damage taken",
        /// Percent off the strength of harmful effects, added to Resistance's.
        Resist = "% off harmful effects' strength",
        /// Percent off the duration of harmful effects, added to Endurance's.
        Endure = "% off harmful effects' duration",
        /// Percentage points on the cut for fighting with two weapons: -25 halves it.
        PairCut = "% cut for two weapons",
        /// Rounds on a spell's casting time. One that has a casting time keeps at least 1.
        CastingTime = "rounds of casting time",
        /// Rounds on cooldowns. One that has a cooldown keeps at least 1.
        Cooldown = "rounds of cooldown",
    }
);

/// A number that rules can modify and the GM can override. For a skill it is the bonus, not the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Value {
    Stat(Stat),
    Skill(Skill),
    Trait(Trait),
}

written_as!(Value, words_schema(Self::all().map(|it| (it.key(), it.label()))));

impl Value {
    pub const COUNT: usize = Stat::COUNT + Skill::COUNT + Trait::COUNT;

    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Stat(stat) => stat as usize,
            Self::Skill(skill) => Stat::COUNT + skill as usize,
            Self::Trait(other) => Stat::COUNT + Skill::COUNT + other as usize,
        }
    }

    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.index()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let (stats, skills) = (Stat::ALL.iter().copied().map(Self::Stat), Skill::ALL.iter().copied().map(Self::Skill));
        stats.chain(skills).chain(Trait::ALL.iter().copied().map(Self::Trait))
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.key(),
            Self::Skill(skill) => skill.key(),
            Self::Trait(other) => other.key(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.label(),
            Self::Skill(skill) => skill.label(),
            Self::Trait(other) => other.label(),
        }
    }
}

impl FromStr for Value {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        Self::all()
            .find(|value| value.key().eq_ignore_ascii_case(word.trim()))
            .ok_or_else(|| unknown_word(word, Self::all().map(Self::key)))
    }
}

impl TryFrom<String> for Value {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        word.parse()
    }
}

/// What can be rolled: a skill, or a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Test {
    Skill(Skill),
    Stat(Stat),
}

written_as!(Test, words_schema(Self::all().map(|it| (it.value().key(), it.value().label()))));

impl Test {
    pub fn all() -> impl Iterator<Item = Self> {
        Skill::ALL.iter().copied().map(Self::Skill).chain(Stat::ALL.iter().copied().map(Self::Stat))
    }

    pub fn id(self) -> Id {
        Id::known(self.value().key())
    }

    pub fn value(self) -> Value {
        match self {
            Self::Skill(skill) => Value::Skill(skill),
            Self::Stat(stat) => Value::Stat(stat),
        }
    }
}

impl TryFrom<String> for Test {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let key = |test: Self| test.value().key();
        Self::all()
            .find(|test| key(*test).eq_ignore_ascii_case(word.trim()))
            .ok_or_else(|| unknown_word(&word, Self::all().map(key)))
    }
}

words!(
    /// What a formula may name besides stats and skills.
    Quantity {
        Level = "level",
        /// In an effect's rules, its strength.
        Power = "its strength",
        /// In a spell's steps, the total of the Magic roll that started it.
        MagicRoll = "Magic roll",
        /// In an attack's `then` steps or a trigger, the damage that was just dealt or taken.
        Dealt = "damage dealt",
        Wounds = "health lost",
        MaxHealth = "maximum health",
    }
);

/// A name in a formula. It is always the number of whoever has or uses the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Stat(Stat),
    /// The skill's bonus.
    Skill(Skill),
    Quantity(Quantity),
}

impl FromStr for Name {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = word
            .parse()
            .map(Self::Stat)
            .or_else(|_| word.parse().map(Self::Skill))
            .or_else(|_| word.parse().map(Self::Quantity));
        found.map_err(|_| {
            unknown_word(
                word,
                Quantity::ALL.iter().map(|each| each.key()).chain(Test::all().map(|test| test.value().key())),
            )
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Stat(stat) => stat.label(),
            Self::Skill(skill) => skill.label(),
            Self::Quantity(quantity) => quantity.label(),
        })
    }
}

pub type Formula = fablehowl_rules::Formula<Name>;

words!(Element {
    Fire = "fire",
    Water = "water",
    Earth = "earth",
    Air = "air",
    Lightning = "lightning",
    Nature = "nature",
    Light = "light",
    Shadow = "shadow",
});

words!(Archetype { Intelligence = "Intelligence", Wisdom = "Wisdom" });

impl Archetype {
    #[inline]
    pub fn stat(self) -> Stat {
        match self {
            Self::Intelligence => Stat::Intelligence,
            Self::Wisdom => Stat::Wisdom,
        }
    }
}

words!(WeaponType { Simple = "simple", Exotic = "exotic", Polearm = "polearm", Heavy = "heavy", Ranged = "ranged" });

impl WeaponType {
    #[inline]
    pub fn skill(self) -> Skill {
        match self {
            Self::Simple => Skill::Simple,
            Self::Exotic => Skill::Exotic,
            Self::Polearm => Skill::Polearm,
            Self::Heavy => Skill::Heavy,
            Self::Ranged => Skill::Ranged,
        }
    }

    /// Whether it can be one of two weapons.
    pub fn pairs(self) -> bool {
        matches!(self, Self::Simple | Self::Exotic)
    }
}
