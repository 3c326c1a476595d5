//! The numbers a creature has, and the words by which packs name them.

use std::{fmt, str::FromStr};

use fablehowl_rules::{Operand, pack::words_schema, unknown_word, words, written_as};
use serde::Deserialize;

words!(Stat {
    Strength = "Strength",
    Dexterity = "Dexterity",
    Willpower = "Willpower",
    Fortitude = "Fortitude",
    Intellect = "Intellect",
    Knowledge = "Knowledge",
    Insight = "Insight",
    Charisma = "Charisma",
});

impl Stat {
    /// F8: the only stats with a saving throw.
    pub const SAVES: [Self; 4] = [Self::Strength, Self::Dexterity, Self::Willpower, Self::Fortitude];

    /// What it is for, in a sentence.
    pub fn uses(self) -> &'static str {
        match self {
            Self::Strength => "Melee damage, heavy arms and armour, what you can carry, and a saving throw.",
            Self::Dexterity => "Weapon attacks, AC, Dodge, initiative, and a saving throw.",
            Self::Willpower => "Holding your mind together, and a saving throw.",
            Self::Fortitude => "Hit points, and a saving throw, which is also the one against death.",
            Self::Intellect => "Reasoning, and working out how things are made.",
            Self::Knowledge => "What you have learnt and can recall.",
            Self::Insight => "Noticing things, and reading people.",
            Self::Charisma => "Swaying others.",
        }
    }
}

words!(
    /// What a modifier can change besides a stat's score.
    Trait {
        Health = "maximum hit points",
        Ac = "AC",
        /// In feet.
        Speed = "speed",
        Attack = "attack rolls",
        /// Added once to the damage of an attack, or of a step of an action. Not to that of a trigger.
        Damage = "damage",
        /// Steps of die rank for those same damage dice (F1).
        DamageRank = "damage die rank",
        /// Added to healing given, except by an item.
        Healing = "healing given",
        /// Of the saves that their actions force.
        Dc = "save DC",
        Initiative = "initiative",
        /// All of them, unless a condition names a stat.
        Save = "saving throws",
        Check = "ability checks",
        Dodge = "Dodge rolls",
        /// In feet, with a melee weapon.
        Reach = "reach",
        /// With 1, a natural 19 that hits is critical too.
        Critical = "critical range",
        /// Taken off damage suffered, before resistance.
        Reduction = "damage reduction",
        /// In pounds.
        Carry = "carrying capacity",
        /// These four count only on a species, lineage, background, class, subclass or feature.
        Skills = "skills known",
        Trainings = "trainings known",
        Specials = "special actions known",
        Readied = "things readied",
    }
);

/// A number that rules can modify and the GM can override. For a stat it is the score, from 1 to 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Value {
    Stat(Stat),
    Trait(Trait),
}

written_as!(Value, words_schema(Self::all().map(|it| (it.key(), it.label()))));

impl Value {
    /// Whether a sheet shows it, so that the GM can override it.
    pub fn is_on_the_sheet(self) -> bool {
        use Trait::{Ac, Attack, Carry, Damage, Dc, Dodge, Health, Initiative, Speed};
        matches!(
            self,
            Self::Stat(_) | Self::Trait(Health | Ac | Speed | Attack | Damage | Dc | Initiative | Dodge | Carry)
        )
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Stat::ALL.iter().copied().map(Self::Stat).chain(Trait::ALL.iter().copied().map(Self::Trait))
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.key(),
            Self::Trait(other) => other.key(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.label(),
            Self::Trait(other) => other.label(),
        }
    }
}

impl From<Trait> for Value {
    #[inline]
    fn from(it: Trait) -> Self {
        Self::Trait(it)
    }
}

impl TryFrom<String> for Value {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let found = word.trim().parse().map(Self::Stat).or_else(|_| word.trim().parse().map(Self::Trait));
        found.map_err(|_| unknown_word(&word, Self::all().map(Self::key)))
    }
}

words!(
    /// What a formula may name besides stats.
    Quantity {
        Level = "level",
        /// 2 at level 1, and 1 more every four levels, to 9.
        LevelBonus = "Level Bonus",
        /// Level Bonus - 1: how many times a weapon's dice are rolled. `tier d8` keeps pace with a d8 weapon.
        Tier = "tier",
        /// The modifier of the stat that their special action system runs on.
        Key = "key stat",
        /// In an action: the steps by which it was up-cast, plus the times it has been improved. Usually 0.
        Extra = "boost",
        /// In an effect's rules, its strength.
        Power = "strength",
        /// In a trigger, a reaction or an attack's `then`: the damage just dealt, taken or about to be.
        Dealt = "damage dealt",
        Wounds = "hit points lost",
        MaxHealth = "maximum hit points",
        Speed = "speed",
    }
);

/// A name in a formula. It is always the number of whoever has or uses the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// The stat's modifier, not its score.
    Stat(Stat),
    Quantity(Quantity),
    /// `extra d6`, `tier d8`, `level_bonus d4`: that many dice. `2*extra d6` is twice as many.
    Dice(Quantity, u32),
}

impl Name {
    /// No effect can change it.
    pub(crate) fn is_steady(self) -> bool {
        use Quantity::{Extra, Level, LevelBonus, Tier};
        matches!(self, Self::Quantity(Level | LevelBonus | Tier | Extra))
    }

    pub fn quantity(self) -> Option<Quantity> {
        match self {
            Self::Stat(_) => None,
            Self::Quantity(quantity) | Self::Dice(quantity, _) => Some(quantity),
        }
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if let Some((count, sides)) = word.rsplit_once(" d") {
            let counts = [Quantity::Extra, Quantity::Tier, Quantity::LevelBonus, Quantity::Power];
            let count = count.trim().parse().ok().filter(|count| counts.contains(count));
            let dice = count.zip(sides.parse().ok().filter(|sides| (2..=100).contains(sides)));
            return dice.map(|(count, sides)| Self::Dice(count, sides)).ok_or_else(|| {
                format!("write \"{word}\" like \"extra d6\", with extra, tier, level_bonus or power before the die")
            });
        }
        let known = Quantity::ALL.iter().map(|each| each.key()).chain(Stat::ALL.iter().map(|each| each.key()));
        word.parse()
            .map(Self::Stat)
            .or_else(|_| word.parse().map(Self::Quantity))
            .map_err(|_| unknown_word(word, known))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stat(stat) => out.write_str(stat.label()),
            Self::Quantity(quantity) => out.write_str(quantity.label()),
            Self::Dice(Quantity::Power, sides) => write!(out, "a d{sides} per point of strength"),
            Self::Dice(Quantity::LevelBonus, sides) => write!(out, "a d{sides} per point of Level Bonus"),
            Self::Dice(count, sides) => write!(out, "a d{sides} per {}", count.label()),
        }
    }
}

/// `"3d6 + extra d6 + key"`, `"level/2"`, `4`.
pub type Formula = fablehowl_rules::Formula<Name>;

/// Whether anything in it is rolled.
pub fn is_rolled(formula: &Formula) -> bool {
    formula.terms().iter().any(|term| matches!(term.operand, Operand::Dice { .. } | Operand::Named(Name::Dice(..))))
}

/// Plain dice, written `"2d6"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
}

written_as!(Dice, schemars::json_schema!({ "type": "string" }));

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let formula: Formula = text.parse()?;
        match formula.terms().iter().map(|term| (term.operand, term.worth(1))).collect::<Vec<_>>()[..] {
            [(Operand::Dice { count, sides }, 1)] => Ok(Self { count, sides }),
            _ => Err(format!("\"{text}\" must be plain dice, such as \"1d8\" or \"2d6\".")),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}d{}", self.count, self.sides)
    }
}

words!(
    /// The first four are the wiki's; the rest are house content.
    DamageType {
        Slashing = "slashing",
        Bludgeoning = "bludgeoning",
        Piercing = "piercing",
        Concussive = "concussive",
        Fire = "fire",
        Cold = "cold",
        Lightning = "lightning",
        Acid = "acid",
        Poison = "poison",
        Radiant = "radiant",
        Necrotic = "necrotic",
        Psychic = "psychic",
        Force = "force",
    }
);

words!(
    /// F10. The first three are the slots of a turn.
    Category {
        Offensive = "Offensive",
        Defensive = "Defensive",
        Utility = "Utility",
        Reaction = "Reaction",
        /// Social & Skill: it takes the place of any one of the three (F14).
        Social = "Social & Skill",
        /// Takes no slot. On one's own turn only, and each such action once a turn.
        Free = "Free",
    }
);

impl Category {
    pub const SLOTS: [Self; 3] = [Self::Offensive, Self::Defensive, Self::Utility];

    #[inline]
    pub fn is_slot(self) -> bool {
        self < Self::Reaction
    }

    #[inline]
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(crate) fn bits(categories: &[Self]) -> u8 {
        categories.iter().fold(0, |bits, category| bits | category.bit())
    }
}
