//! The standing rules that any species, lineage, background, class, subclass, ability, item, effect or creature may carry.

use std::collections::BTreeMap;

use fablehowl_rules::{Id, words};
use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::SmallVec;

use super::{Condition, Step};
use crate::numbers::{DamageType, Formula, Value};

/// There is mostly one, and then it lies beside its rule.
pub type Conditions = SmallVec<[Condition; 1]>;

/// `{ value = "ac", by = "level_bonus/2", if = ["shield"] }`. All of its conditions must hold. Modifiers add up.
///
/// `by` has no dice, and names only `level`, `level_bonus`, `tier`, `power`, `extra`, `key` and stats; one on a stat names
/// neither of the last two. Only `ac`, `attack`, `damage`, `damage_rank`, `healing`, `dc`, `initiative`, `save`, `check`,
/// `dodge`, `critical`, `reduction` and `speed` take conditions.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub value: Value,
    pub by: Formula,
    #[serde(default, rename = "if")]
    #[schemars(with = "Vec<Condition>")]
    pub conditions: Conditions,
}

words!(RollKind {
    Attack = "attack rolls",
    /// Other creatures' attack rolls against them.
    Attacked = "attack rolls against them",
    /// Contests, Dodge and initiative are checks too.
    Check = "ability checks",
    /// Saves against death too.
    Save = "saving throws",
    Initiative = "initiative",
    Dodge = "Dodge rolls",
    DeathSave = "saves against death",
    /// These two can only be optimistic or pessimistic.
    Damage = "damage dice",
    Healing = "healing dice",
});

words!(Twist {
    Advantage = "Advantage",
    Disadvantage = "Disadvantage",
    Optimistic = "Optimistic",
    Pessimistic = "Pessimistic",
    /// Adds the Level Bonus, never twice (F7).
    Proficient = "Proficiency",
});

/// `{ on = "save", is = "advantage", if = ["fortitude", "against poisoned"] }`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollRule {
    pub on: RollKind,
    pub is: Twist,
    #[serde(default, rename = "if")]
    #[schemars(with = "Vec<Condition>")]
    pub conditions: Conditions,
}

words!(
    /// An exception to the rules.
    Flag {
        NoActions = "Can take no actions",
        NoReactions = "Can take no reactions",
        NoSpecials = "Can use no special actions",
        Immobile = "Has a speed of 0",
        Slowed = "Has half their speed",
        Surefooted = "Ignores difficult ground",
        Slippery = "Provokes no Attacks of Opportunity",
        Immovable = "Cannot be pushed or pulled",
        CriticalProof = "Takes no critical hits",
        ResistsAll = "Resists all damage",
        Evasive = "Takes nothing, not half, on a successful Dexterity save",
        /// These two decide `source_in_sight`, and that nobody takes an opportunity against what they cannot see.
        Blind = "Cannot see",
        Unseen = "Cannot be seen",
        NoMagic = "Can use no special actions of a magical system",
        /// Only an effect can carry the rest.
        Charmed = "Cannot attack whoever caused it",
        Held = "Is in the grip of whoever caused it",
        Timeless = "Their other timed effects wait until it ends",
        Carved = "It counts among its carver's active runes until it becomes permanent",
        VampireBlood = "A humanoid, evolved or beast that dies under it rises as a Vampire Sire, and a Sire is fed by it",
        /// A Sire who turns gains every effect that has it, for good.
        Vampire = "Is a vampire",
    }
);

words!(
    /// When a trigger fires. Its steps' `targets` is the other creature concerned, or else its owner.
    Moment {
        FightStart = "When a fight starts",
        TurnStart = "As their turn starts",
        TurnEnd = "As their turn ends",
        /// After each attack roll, whatever came of it.
        Attacked = "After they attack",
        Hit = "When they hit",
        Missed = "When they miss",
        WasAttacked = "After they are attacked",
        WasHit = "When an attack hits them",
        WasMissed = "When an attack misses them",
        /// For more than 0, by anything.
        WasHurt = "When they are hurt",
        Felled = "When they fell a creature",
        /// They stay up if its steps heal them.
        Falling = "When they would drop",
        /// Once for the action; `targets` is its first target.
        UsedSpecial = "After they use a special action",
        Healed = "When they heal someone else",
        Dodged = "When their Dodge succeeds",
        /// These two are for an effect's `ends_on` alone.
        Rolled = "After the next d20 roll that it bears on",
        Saved = "After their next saving throw",
    }
);

impl Moment {
    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

words!(Once {
    Round = "once a round",
    Fight = "once a fight",
    ShortRest = "once between rests",
    LongRest = "once between long rests",
});

/// `{ on = "hit", if = ["weapon", "target flanked"], once = "round", steps = [...] }`
///
/// It takes no reaction and asks nobody. What a trigger does can set off other triggers, but those set off no more.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: Moment,
    #[serde(default, rename = "if")]
    #[schemars(with = "Vec<Condition>")]
    pub conditions: Conditions,
    /// Counted for the entry as a whole, so an entry has this or an action with `uses`, not both.
    pub once: Option<Once>,
    pub steps: Vec<Step>,
}

fablehowl_rules::standing_rules! {
    $ with_traits;
    /// An entry's standing rules. Its fields are written directly in the entry, and all may be left out.
    pub struct Traits {
        pub modify: Vec<Modifier>,
        pub rolls: Vec<RollRule>,
        pub flags: Vec<Flag>,
        /// Damage of these types is halved, rounding down; doubled; ignored.
        pub resists: Vec<DamageType>,
        pub vulnerable: Vec<DamageType>,
        pub ignores: Vec<DamageType>,
        /// Ids or tags of effects that cannot land.
        pub immune: Vec<Id>,
        pub triggers: Vec<Trigger>,
        /// Abilities and trainings that come with it, each from its own `level`. An effect has neither this, `improves`
        /// nor `pools`: give the action `if = ["has the-effect"]` instead.
        pub grants: Vec<Id>,
        /// Each ability named gains 1 `extra`, once for each time it is named. `["basic-attack"]` is a second attack.
        pub improves: Vec<Id>,
        /// More points in these pools, of any system: `{ stamina = 2 }`. The formula is a modifier's.
        pub pools: BTreeMap<Id, Formula>,
        /// What the program cannot apply, and shows for the table to.
        pub note: Option<String>,
    }
}
