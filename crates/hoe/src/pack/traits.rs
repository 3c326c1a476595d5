//! The standing rules that any race, class, ability, item, effect or creature may carry.

use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Step};
use crate::numbers::{Formula, Value};

/// `{ value = "attack", by = 2, if = ["melee"] }`. All of its conditions must hold.
///
/// `by` has no dice, and names only `level`, `power`, stats and `wounds`. One on a stat or on health names neither stats
/// nor `wounds` and has no conditions, so that no number can depend on itself.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub value: Value,
    pub by: Formula,
    #[serde(default, rename = "if")]
    pub conditions: Vec<Condition>,
}

words!(
    /// An exception to the rules.
    Flag {
        RuneUse = "Can use scrolls and runes",
        Stunned = "Loses their turns and cannot defend",
        Grappled = "Cannot Dodge, escape or change weapons until they break free",
        Defenceless = "Cannot defend",
        Silenced = "Cannot start spells",
        Disarmed = "Cannot make weapon attacks",
        /// Only an effect can carry it, since it needs a source.
        Taunted = "Can aim only at whoever caused it, among their foes",
        Elusive = "Foes cannot single them out while another target stands",
        Unshakable = "Never has to roll Concentration",
        Alert = "Takes no penalty for being surprised",
        CriticalProof = "Takes no critical hits",
        BeastSpeech = "Can read an animal's mood, and sway it with Survival",
    }
);

words!(
    /// When a trigger fires. Its steps' `targets` is the other creature concerned, or else its owner.
    Moment {
        FightStart = "When a fight starts",
        TurnStart = "As their turn starts",
        TurnEnd = "As their turn ends",
        /// After each weapon attack, whatever came of it.
        Attacked = "After they attack",
        Hit = "When they hit",
        Missed = "When they miss",
        WasHit = "When a weapon hits them",
        Defended = "When a weapon misses them",
        /// By a weapon, spell or ability, for more than 0; not by damage over time.
        WasHurt = "When they are hurt",
        Felled = "When they fell a creature",
        /// They stay up if its steps heal them.
        Falling = "When they would fall",
        /// Once for the spell; `targets` is its first target.
        SpellLanded = "When their spell takes effect",
        Healed = "When they heal someone else",
    }
);

impl Moment {
    /// A weapon's trigger on it counts for that weapon alone.
    #[inline]
    pub(crate) fn is_about_a_weapon(self) -> bool {
        matches!(self, Self::Attacked | Self::Hit | Self::Missed)
    }

    /// Whether another creature is concerned in it.
    pub fn has_another(self) -> bool {
        !matches!(self, Self::FightStart | Self::TurnStart | Self::TurnEnd)
    }
}

words!(Once { Round = "once a round", Fight = "once a fight", Rest = "once between rests" });

/// `{ on = "hit", if = ["critical"], once = "round", steps = [...] }`
///
/// What a trigger does can set off other triggers, but those set off no more.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: Moment,
    #[serde(default, rename = "if")]
    pub conditions: Vec<Condition>,
    /// Counted for the entry as a whole.
    pub once: Option<Once>,
    pub steps: Vec<Step>,
}

fablehowl_rules::standing_rules! {
    $ with_traits;
    /// An entry's standing rules. Its fields are written directly in the entry.
    pub struct Traits {
        pub modify: Vec<Modifier>,
        pub flags: Vec<Flag>,
        /// Ids or tags of effects that cannot land.
        pub immune: Vec<Id>,
        pub triggers: Vec<Trigger>,
        /// Abilities and spells that come with it. An effect grants none.
        pub grants: Vec<Id>,
        /// What the program cannot apply, and shows for the table to.
        pub note: Option<String>,
    }
}
