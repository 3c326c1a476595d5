use std::fmt;

use fablehowl_rules::{Id, pack::condition_schema, unknown_word, words, written_as};
use serde::Deserialize;

use crate::numbers::{DamageType, Stat};

words!(State {
    /// About the attack or action being resolved. An attack that is not `melee` is ranged.
    Melee = "in melee",
    Weapon = "with a weapon or an empty hand",
    Special = "with a special action",
    Reaction = "with a reaction",
    Critical = "on a critical hit",
    NaturalTwenty = "on a natural 20",
    Advantage = "with advantage on the attack",
    /// About the fight.
    FirstRound = "in the first round",
    /// In an effect's rules: whoever caused it is up, and can be seen.
    SourceInSight = "while its source is in sight",
    /// About the creature.
    Unarmed = "unarmed",
    Shield = "holding a shield",
    Armored = "wearing armour",
    HeavyArmor = "wearing heavy armour",
    Bloodied = "at half their hit points or less",
    Unhurt = "unhurt",
    Dying = "at 0 hit points",
    /// Has walked this turn or, with the grid off, bought movement.
    Moved = "on the move this turn",
    /// A foe of theirs other than the creature they face is beside them. With the grid off, any such foe standing will do.
    Flanked = "beset by another foe",
    /// These three are about how the other creature stands to them; write them with `target`.
    Adjacent = "within 5 ft",
    /// One of the two has the other `held`.
    Touching = "held or holding",
    /// In an effect's rules: is whoever caused it.
    Source = "the one who caused it",
});

impl State {
    #[inline]
    pub(crate) fn is_about_the_deed(self) -> bool {
        self <= Self::SourceInSight
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    State(State),
    /// `dexterity`: the check or save being rolled uses this stat.
    Rolls(Stat),
    /// `fire`: the damage being dealt is of this type.
    Damage(DamageType),
    /// `has x`: is under an effect with this id or tag, or any that is `harmful` or `helpful`.
    Has(Id),
    /// `marked x`: is under an effect with this id or tag that the other creature caused. Written with `target`.
    Marked(Id),
    /// `is x`: its creature entry, species or lineage has this id or tag.
    Is(Id),
    /// `wields x`: the weapon in hand has this id or tag.
    Wields(Id),
    /// `using x`: the ability or item being used, or the training being rolled, has this id or tag.
    Using(Id),
    /// `against x`: failing the save being rolled would bring an effect with this id or tag.
    Against(Id),
}

impl Fact {
    /// The first of the bits for types of damage.
    pub(crate) const DAMAGE: usize = 16;

    /// For what is simply true or false of the deed being resolved. Other facts have none.
    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        match self {
            Self::State(state) if state as u8 <= State::Advantage as u8 => 1 << state as u8,
            Self::Rolls(stat) => 1 << (Self::DAMAGE - Stat::COUNT + stat as usize),
            Self::Damage(kind) => 1 << (Self::DAMAGE + kind as usize),
            _ => 0,
        }
    }

    /// Whether it is about a creature's nature or gear, which the GM may keep from the players.
    pub(crate) fn can_be_secret(self) -> bool {
        use State::{Armored, HeavyArmor, Shield, Unarmed};
        matches!(self, Self::Is(_) | Self::Wields(_) | Self::State(Unarmed | Shield | Armored | HeavyArmor))
    }
}

/// Written `[not] [target] fact`: "melee", "not shield", "target is undead", "against poisoned", "wields heavy".
///
/// "Target" is the other creature concerned: for a defender, that is the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Condition {
    pub negated: bool,
    pub of_target: bool,
    pub fact: Fact,
    /// Its fact's.
    pub(crate) bit: u32,
}

written_as!(Condition, {
    let states = State::ALL.iter().map(|it| (it.key(), it.label().to_owned()));
    let stats = Stat::ALL.iter().map(|it| (it.key(), format!("rolling with {}", it.label())));
    let types = DamageType::ALL.iter().map(|it| (it.key(), format!("with {} damage", it.label())));
    condition_schema(states.chain(stats).chain(types))
});

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (negated, of_target, words) = fablehowl_rules::pack::condition_words(&text);
        let fact = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["has", id] => Fact::Has(id.parse()?),
            ["marked", id] => Fact::Marked(id.parse()?),
            ["is", id] => Fact::Is(id.parse()?),
            ["wields", id] => Fact::Wields(id.parse()?),
            ["using", id] => Fact::Using(id.parse()?),
            ["against", id] => Fact::Against(id.parse()?),
            [word] => (word.parse().map(Fact::State).or_else(|_| word.parse().map(Fact::Rolls)))
                .or_else(|_| word.parse().map(Fact::Damage))
                .map_err(|_| {
                    let known = State::ALL.iter().map(|each| each.key()).chain(Stat::ALL.iter().map(|each| each.key()));
                    unknown_word(word, known.chain(DamageType::ALL.iter().map(|each| each.key())))
                })?,
            _ => {
                return Err(format!("\"{text}\" is not a condition. Write it like \"melee\" or \"target has prone\"."));
            }
        };
        Ok(Self { negated, of_target, fact, bit: fact.bit() })
    }
}

impl Condition {
    /// "only when holding a shield", "unless unarmed".
    pub(crate) fn as_a_need(self) -> String {
        if self.negated { self.to_string() } else { format!("only {self}") }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaced = |id: Id| id.as_str().replace(['-', '_'], " ");
        let (about_the_deed, words) = match self.fact {
            Fact::State(state) => (state.is_about_the_deed(), state.label().to_owned()),
            Fact::Rolls(stat) => (true, format!("with {}", stat.label())),
            Fact::Damage(kind) => (true, format!("with {} damage", kind.label())),
            Fact::Using(id) => (true, format!("with \"{}\"", spaced(id))),
            Fact::Against(id) => (true, format!("against \"{}\"", spaced(id))),
            Fact::Has(id) => (false, format!("under \"{}\"", spaced(id))),
            Fact::Marked(id) => (false, format!("under their \"{}\"", spaced(id))),
            Fact::Is(id) => (false, format!("of the \"{}\" kind", spaced(id))),
            Fact::Wields(id) => (false, format!("holding a \"{}\" weapon", spaced(id))),
        };
        let opening = match (about_the_deed, self.negated) {
            (true, false) => "",
            (true, true) => "except ",
            (false, false) => "when ",
            (false, true) => "unless ",
        };
        write!(out, "{opening}{}{words}", if self.of_target && !about_the_deed { "the other creature is " } else { "" })
    }
}
