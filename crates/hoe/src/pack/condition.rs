use std::fmt;

use fablehowl_rules::{Id, pack::condition_schema, unknown_word, words, written_as};
use serde::Deserialize;

use crate::numbers::{Element, WeaponType};

words!(State {
    /// About the attack or spell being resolved.
    Melee = "in melee",
    Weapon = "with a weapon attack",
    Spell = "with a spell",
    Critical = "on a critical hit",
    /// About the creature.
    Unarmed = "unarmed",
    Paired = "holding two weapons",
    Shield = "holding a shield",
    Armored = "wearing armour",
    Bloodied = "at half health or less",
    Unhurt = "unhurt",
    Casting = "casting a spell",
    /// Caught by the other creature's sneaking, while the penalty lasts.
    Surprised = "surprised",
    /// About the fight.
    FirstRound = "in the first round",
    Outnumbered = "outnumbered",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    State(State),
    /// The weapon attacking or, outside an attack, the one in the main hand is of this type.
    Wields(WeaponType),
    /// The spell, weapon or damage being resolved is of this element.
    Element(Element),
    /// `has x`: is under an effect with this id or tag.
    Has(Id),
    /// `is x`: its creature entry or race has this tag.
    Is(Id),
}

/// Written `[not] [target] fact`: "melee", "not shield", "target is undead", "target has poison".
///
/// "Target" is the other creature concerned: for a defender, that is the attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Condition {
    pub negated: bool,
    pub of_target: bool,
    pub fact: Fact,
}

written_as!(Condition, {
    let states = State::ALL.iter().map(|it| (it.key(), it.label().to_owned()));
    let types = WeaponType::ALL.iter().map(|it| (it.key(), format!("using a weapon that is {}", it.label())));
    condition_schema(
        states.chain(types).chain(Element::ALL.iter().map(|it| (it.key(), format!("with {}", it.label())))),
    )
});

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (negated, of_target, words) = fablehowl_rules::pack::condition_words(&text);
        let fact = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["has", id] => Fact::Has(id.parse()?),
            ["is", id] => Fact::Is(id.parse()?),
            [word] => (word.parse().map(Fact::State).or_else(|_| word.parse().map(Fact::Wields)))
                .or_else(|_| word.parse().map(Fact::Element))
                .map_err(|_| {
                    let states = State::ALL.iter().map(|each| each.key());
                    let types = WeaponType::ALL.iter().map(|each| each.key());
                    unknown_word(word, states.chain(types).chain(Element::ALL.iter().map(|each| each.key())))
                })?,
            _ => {
                return Err(format!(
                    "\"{text}\" is not a condition. Write it like \"melee\", \"not shield\" or \"target has poison\"."
                ));
            }
        };
        Ok(Self { negated, of_target, fact })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about_the_blow = matches!(
            self.fact,
            Fact::State(State::Melee | State::Weapon | State::Spell | State::Critical | State::FirstRound)
                | Fact::Element(_)
        );
        out.write_str(match (self.of_target && !about_the_blow, about_the_blow, self.negated) {
            (true, _, false) => "when the other creature is ",
            (true, _, true) => "unless the other creature is ",
            (_, true, false) => "",
            (_, true, true) => "except ",
            (_, false, false) => "when ",
            (_, false, true) => "unless ",
        })?;
        let spaced = |id: Id| id.as_str().replace(['-', '_'], " ");
        match self.fact {
            Fact::State(state) => out.write_str(state.label()),
            Fact::Wields(kind) => {
                write!(out, "using {} {} weapon", if kind == WeaponType::Exotic { "an" } else { "a" }, kind.label())
            }
            Fact::Element(element) => write!(out, "with {}", element.label()),
            Fact::Has(id) => write!(out, "under \"{}\"", spaced(id)),
            Fact::Is(id) => write!(out, "tagged \"{}\"", spaced(id)),
        }
    }
}

impl Condition {
    /// Worded to follow "only": "when holding a shield", "when not casting a spell".
    pub fn as_requirement(self) -> String {
        let words = Self { negated: false, ..self }.to_string();
        if self.negated { format!("when not {}", words.trim_start_matches("when ")) } else { words }
    }
}
