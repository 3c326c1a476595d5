//! What an action or a trigger does.

use std::fmt;

use fablehowl_rules::{Id, Percent, pack::suggested_schema, words, written_as};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Twist};
use crate::numbers::{Category, DamageType, Dice, Formula, Stat};

/// Who a step is done to: `"targets"` (the default), `"user"`, `"ally"`, `"allies within 10"`, `"foes within 5"` or
/// `"foes within 5 of target"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum To {
    #[default]
    Targets,
    User,
    /// In a reaction to an `ally_` cue, that ally.
    Ally,
    /// The user too. With the grid off, all of them.
    Allies(i32),
    /// With the grid off, one foe for each 5 ft.
    Foes(i32),
    /// Other foes near the first target. With the grid off, one for each 5 ft.
    FoesByTarget(i32),
}

written_as!(To, {
    let near = [5, 10, 15, 30].into_iter().flat_map(|feet| {
        [format!("allies within {feet}"), format!("foes within {feet}"), format!("foes within {feet} of target")]
    });
    let phrases = ["targets", "user", "ally"].map(str::to_owned).into_iter().chain(near);
    suggested_schema(phrases.filter_map(|phrase| Some((phrase.clone(), Self::try_from(phrase).ok()?.to_string()))))
});

impl TryFrom<String> for To {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let feet = |word: &str| word.parse().ok().filter(|feet| (5..=300).contains(feet));
        let to = match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["targets" | "target"] => Some(Self::Targets),
            ["user"] => Some(Self::User),
            ["ally"] => Some(Self::Ally),
            ["allies", "within", far] => feet(far).map(Self::Allies),
            ["foes", "within", far] => feet(far).map(Self::Foes),
            ["foes", "within", far, "of", "target"] => feet(far).map(Self::FoesByTarget),
            _ => None,
        };
        to.ok_or_else(|| {
            format!(
                "\"{text}\" names nobody. Write \"targets\", \"user\", \"ally\", \"allies within 10\", \"foes within 5\" \
                 or \"foes within 5 of target\", with 5 to 300 feet."
            )
        })
    }
}

impl fmt::Display for To {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Targets => out.write_str("the target"),
            Self::User => out.write_str("the user"),
            Self::Ally => out.write_str("the ally"),
            Self::Allies(feet) => write!(out, "each ally within {feet} ft"),
            Self::Foes(feet) => write!(out, "each foe within {feet} ft"),
            Self::FoesByTarget(feet) => write!(out, "each other foe within {feet} ft of the target"),
        }
    }
}

words!(
    /// For "until the user's next turn starts", write `rounds = 1`.
    Until {
        ThisTurn = "until this turn ends",
        NextTurn = "until the end of their next turn",
        UsersNextTurn = "until the end of the user's next turn",
        FightEnds = "for the rest of the fight",
        Rest = "until a long rest",
        Removed = "until it is removed",
    }
);

words!(
    /// What is left of damage. A save's half rounds down, and a reaction's up.
    Leaves { All = "all the damage", Half = "half the damage", Nothing = "no damage" }
);

pub(super) fn one() -> i32 {
    1
}

fn half() -> Leaves {
    Leaves::Half
}

fn all() -> Leaves {
    Leaves::All
}

/// Written `{ do = "damage", ... }`. Within a step's own lists, `targets` is the one creature in question.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
pub enum Step {
    /// An attack on each with the weapon in hand, or an empty hand (F34).
    Strike {
        #[serde(default)]
        to: To,
        /// Added to the attack roll.
        #[serde(default)]
        bonus: Formula,
        /// Advantage or the like for the attack roll.
        roll: Option<Twist>,
        /// In place of the weapon's dice, and like them rolled `tier` times.
        dice: Option<Dice>,
        /// Steps of die rank for the weapon's dice.
        #[serde(default)]
        rank: i32,
        /// Added to the damage; its dice are doubled by a critical hit too.
        #[serde(default)]
        damage: Formula,
        /// In place of the weapon's.
        #[serde(rename = "type")]
        kind: Option<DamageType>,
        /// Done to whoever it hits and does not wholly dodge it, and to whoever it misses.
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default)]
        missed: Vec<Step>,
    },
    /// An attack on each without a weapon: d20 + `key` + Level Bonus. It is melee if the action's `range` is 10 or less.
    Attack {
        #[serde(default)]
        to: To,
        #[serde(default)]
        bonus: Formula,
        roll: Option<Twist>,
        /// All of it; nothing is added but `damage` modifiers. With it goes a `type`.
        #[serde(default)]
        damage: Formula,
        #[serde(rename = "type")]
        kind: Option<DamageType>,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default)]
        missed: Vec<Step>,
    },
    /// Each of them saves with `strength`, `dexterity`, `willpower` or `fortitude`.
    Save {
        #[serde(default)]
        to: To,
        stat: Stat,
        /// The user's save DC by default: 8 + Level Bonus + `key`. In an effect's trigger, its source's.
        dc: Option<Formula>,
        /// Rolled once for all. With it goes a `type`.
        #[serde(default)]
        damage: Formula,
        #[serde(rename = "type")]
        kind: Option<DamageType>,
        /// What a success leaves: `half` by default.
        #[serde(default = "half")]
        leaves: Leaves,
        #[serde(default)]
        failed: Vec<Step>,
        #[serde(default)]
        passed: Vec<Step>,
    },
    /// Damage with no roll against it, rolled once for all.
    Damage {
        #[serde(default)]
        to: To,
        amount: Formula,
        /// In a trigger or `then`, that of the damage just dealt by default; otherwise none.
        #[serde(rename = "type")]
        kind: Option<DamageType>,
        /// The user is healed by this share of the damage dealt.
        #[serde(default)]
        drain: Percent,
    },
    /// Rolled once for all. It brings back the dying.
    Heal {
        #[serde(default)]
        to: To,
        amount: Formula,
    },
    /// The dying stop rolling against death.
    Steady {
        #[serde(default)]
        to: To,
    },
    /// Raises dead targets with this many hit points.
    Revive { amount: Formula },
    /// Puts an effect on them. It takes exactly one of `rounds`, `minutes` and `until`.
    Apply {
        #[serde(default)]
        to: To,
        effect: Id,
        #[serde(default)]
        strength: Formula,
        /// Counted as the user's turn starts. No dice.
        rounds: Option<Formula>,
        minutes: Option<u32>,
        until: Option<Until>,
    },
    /// Ends their effects with this id or tag, or all that are "harmful" or "helpful".
    Remove {
        #[serde(default)]
        to: To,
        what: Id,
    },
    /// Lowers the strength of the user's effect. At 0 it ends, and `then` is done.
    Weaken {
        effect: Id,
        by: Formula,
        #[serde(default)]
        then: Vec<Step>,
    },
    /// The user makes an ability check. With no `dc` the roll is shown for the GM to judge, and it has no lists.
    Check {
        stat: Stat,
        dc: Option<Formula>,
        #[serde(default)]
        passed: Vec<Step>,
        #[serde(default)]
        failed: Vec<Step>,
    },
    /// The user's check against each one's. The user wins a tie (F6).
    Contest {
        #[serde(default)]
        to: To,
        stat: Stat,
        against: Stat,
        /// The user adds the Level Bonus.
        #[serde(default)]
        proficient: bool,
        #[serde(default)]
        won: Vec<Step>,
        #[serde(default)]
        lost: Vec<Step>,
    },
    /// The user tries to end their effect `from` with a check: against its source's check if there is an `against`, and
    /// otherwise against its source's save DC.
    Escape {
        from: Id,
        stat: Stat,
        against: Option<Stat>,
        #[serde(default)]
        then: Vec<Step>,
    },
    /// For each of them in turn. A condition without `target` is about the user.
    If {
        #[serde(default)]
        to: To,
        #[serde(rename = "if")]
        conditions: Vec<Condition>,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default, rename = "else")]
        otherwise: Vec<Step>,
    },
    /// Rolls a die of so many `sides`: `then` is done if it shows `at_least`.
    Chance {
        sides: u32,
        at_least: i32,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default, rename = "else")]
        otherwise: Vec<Step>,
    },
    /// Straight away from the user or, with fewer than 0 feet, toward them. It provokes nothing.
    Push {
        #[serde(default)]
        to: To,
        feet: Formula,
    },
    /// Each of them may move this far at once, provoking nothing.
    Shift {
        #[serde(default)]
        to: To,
        feet: i32,
    },
    /// The user gains feet of movement for this turn.
    Stride { feet: Formula },
    /// The user goes to the square aimed at or, with a creature as the target, beside it.
    Teleport {
        /// They change places with the target instead.
        #[serde(default)]
        swap: bool,
    },
    /// Gives back points of a pool, or uses of an ability or item. With fewer than 0 it drains them. `any` gives back
    /// to the pools with most spent.
    Restore {
        #[serde(default)]
        to: To,
        what: Id,
        amount: Formula,
    },
    /// Opens again a slot that the user has used or traded this turn, or anyone's reaction.
    Refresh {
        #[serde(default)]
        to: To,
        category: Category,
    },
    /// Bars a slot on their next turn, or their reactions until that turn ends.
    Exclude {
        #[serde(default)]
        to: To,
        category: Category,
    },
    /// Creatures that act after the user until the fight ends. They replace the user's earlier summons of that kind.
    Summon {
        creature: Id,
        #[serde(default = "one")]
        count: i32,
    },
    /// The players learn their numbers.
    Reveal {
        #[serde(default)]
        to: To,
    },
    /// Shown in the log for the table to act on.
    Note { text: String },

    /// In a reaction to a hit: adds to AC against it. A natural 20 hits all the same.
    Guard { by: Formula },
    /// In a reaction to a hit: the user contests the attack roll with Dexterity, and loses a tie (F21).
    Dodge {
        leaves: Leaves,
        #[serde(default)]
        then: Vec<Step>,
    },
    /// In a reaction to a hit or to damage: takes `by` off it, then leaves that share.
    Soften {
        #[serde(default)]
        by: Formula,
        #[serde(default = "all")]
        leaves: Leaves,
    },
    /// In a reaction to `ally_hit`: the user is hit instead.
    Intercept {},
    /// In a reaction to a failed save: adds to the roll.
    Boost { by: Formula },
    /// In a reaction to `foe_special` or `teleport`: it does not happen.
    Cancel {},
    /// In a reaction to `teleport`: the user arrives beside them.
    Follow {},
}

impl Step {
    /// A step that does not say is about the targets.
    #[inline]
    pub fn to(&self) -> To {
        match self {
            Self::Strike { to, .. }
            | Self::Attack { to, .. }
            | Self::Save { to, .. }
            | Self::Damage { to, .. }
            | Self::Heal { to, .. }
            | Self::Steady { to }
            | Self::Apply { to, .. }
            | Self::Remove { to, .. }
            | Self::Contest { to, .. }
            | Self::If { to, .. }
            | Self::Push { to, .. }
            | Self::Shift { to, .. }
            | Self::Restore { to, .. }
            | Self::Refresh { to, .. }
            | Self::Exclude { to, .. }
            | Self::Reveal { to } => *to,
            _ => To::Targets,
        }
    }

    /// The steps nested directly within this one.
    pub fn inner(&self) -> [&[Step]; 2] {
        match self {
            Self::Strike { then: first, missed: second, .. }
            | Self::Attack { then: first, missed: second, .. }
            | Self::Save { failed: first, passed: second, .. }
            | Self::Check { passed: first, failed: second, .. }
            | Self::Contest { won: first, lost: second, .. }
            | Self::If { then: first, otherwise: second, .. }
            | Self::Chance { then: first, otherwise: second, .. } => [first, second],
            Self::Weaken { then, .. } | Self::Escape { then, .. } | Self::Dodge { then, .. } => [then, &[]],
            _ => [&[], &[]],
        }
    }

    pub fn formulas(&self) -> [Option<&Formula>; 2] {
        match self {
            Self::Strike { bonus, damage, .. } | Self::Attack { bonus, damage, .. } => [Some(bonus), Some(damage)],
            Self::Save { dc, damage, .. } => [dc.as_ref(), Some(damage)],
            Self::Apply { strength, rounds, .. } => [Some(strength), rounds.as_ref()],
            Self::Check { dc, .. } => [dc.as_ref(), None],
            Self::Damage { amount, .. }
            | Self::Heal { amount, .. }
            | Self::Revive { amount }
            | Self::Restore { amount, .. }
            | Self::Weaken { by: amount, .. }
            | Self::Push { feet: amount, .. }
            | Self::Stride { feet: amount }
            | Self::Guard { by: amount }
            | Self::Soften { by: amount, .. }
            | Self::Boost { by: amount } => [Some(amount), None],
            _ => [None, None],
        }
    }

    /// Whether any of these steps, or any within them, passes the test.
    pub fn any(steps: &[Step], test: &impl Fn(&Step) -> bool) -> bool {
        steps.iter().any(|step| test(step) || step.inner().into_iter().any(|inner| Self::any(inner, test)))
    }
}
