//! What an ability, spell, item or trigger does.

use fablehowl_rules::{Id, Percent, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Condition;
use crate::numbers::{Element, Formula, Test};

words!(
    /// Who an action is aimed at.
    Aim {
        User = "themselves",
        Foe = "a foe",
        /// The user counts as an ally.
        Ally = "an ally or themselves",
        OtherAlly = "another ally",
        Fallen = "a fallen ally",
        AllFoes = "every foe",
        AllAllies = "every ally",
    }
);

words!(Cost { Main = "Main action", Quick = "Quick" });

words!(
    /// Who a step is done to.
    To {
        Targets = "the target",
        User = "the user",
        /// The user too.
        AllAllies = "every ally",
        AllFoes = "every foe",
        /// Those foes who are not targets.
        OtherFoes = "every other foe",
        /// The ally, or the user, who has lost the greatest share of their health.
        WeakestAlly = "the most hurt ally",
    }
);

words!(Until {
    NextTurn = "until the end of their next turn",
    FightEnds = "for the rest of the fight",
    Rest = "until they rest",
    Removed = "until it is removed",
});

fn targets() -> To {
    To::Targets
}

pub(super) fn one() -> i32 {
    1
}

/// Written `{ do = "damage", ... }`. Within `then`, `else`, `failed` and `passed`, `targets` is the one creature in question.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// An attack with the main hand's weapon on each, defended as usual.
    Attack {
        #[serde(default = "targets")]
        to: To,
        /// Added to the attack roll.
        #[serde(default)]
        bonus: Formula,
        /// Added to the damage.
        #[serde(default)]
        damage: Formula,
        /// Done to whoever it hits.
        #[serde(default)]
        then: Vec<Step>,
    },
    /// Damage with no defence roll; rating and Constitution lessen it. It is rolled once for all.
    ///
    /// In a spell, `amount` is the base, and Intelligence, the Magic roll and spell damage bonuses are added (H43).
    Damage {
        #[serde(default = "targets")]
        to: To,
        amount: Formula,
        /// The spell's own by default.
        element: Option<Element>,
        /// It is shared among them rather than dealt to each.
        #[serde(default)]
        split: bool,
        /// In a spell: it is `amount` alone.
        #[serde(default)]
        flat: bool,
        /// Rating and Constitution do not lessen it.
        #[serde(default)]
        direct: bool,
        /// The user is healed by this share of the damage dealt.
        #[serde(default)]
        drain: Percent,
    },
    /// The user's `healing` is added, except from an item.
    Heal {
        #[serde(default = "targets")]
        to: To,
        amount: Formula,
    },
    /// Puts an effect on them. It takes exactly one of `rounds`, `minutes` and `until`.
    Apply {
        #[serde(default = "targets")]
        to: To,
        effect: Id,
        #[serde(default)]
        strength: Formula,
        rounds: Option<u16>,
        minutes: Option<u32>,
        until: Option<Until>,
    },
    /// Ends their effects with this id or tag, or all that are "harmful" or "helpful".
    Remove {
        #[serde(default = "targets")]
        to: To,
        what: Id,
    },
    /// Each of them rolls a skill or stat against a difficulty made from the user's numbers.
    Check {
        #[serde(default = "targets")]
        to: To,
        test: Test,
        difficulty: Formula,
        #[serde(default)]
        failed: Vec<Step>,
        #[serde(default)]
        passed: Vec<Step>,
    },
    /// For each of them in turn.
    If {
        #[serde(default = "targets")]
        to: To,
        #[serde(rename = "if")]
        conditions: Vec<Condition>,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default, rename = "else")]
        otherwise: Vec<Step>,
    },
    /// Ruins the spell they are casting, with no roll.
    Interrupt {
        #[serde(default = "targets")]
        to: To,
    },
    /// Makes their cooldowns this many rounds shorter, except that of the entry itself.
    Hasten {
        #[serde(default = "targets")]
        to: To,
        rounds: u16,
    },
    /// Raises fallen targets with this much health.
    Revive { amount: Formula },
    /// Creatures that act after the user until the fight ends. They replace the user's earlier summons of that kind.
    Summon {
        creature: Id,
        #[serde(default = "one")]
        count: i32,
    },
    /// Shown in the log for the table to act on.
    Note { text: String },
}

impl Step {
    /// Who it is done to, for the steps that say.
    #[inline]
    pub fn to(&self) -> Option<To> {
        match self {
            Self::Attack { to, .. }
            | Self::Damage { to, .. }
            | Self::Heal { to, .. }
            | Self::Apply { to, .. }
            | Self::Remove { to, .. }
            | Self::Check { to, .. }
            | Self::If { to, .. }
            | Self::Interrupt { to }
            | Self::Hasten { to, .. } => Some(*to),
            Self::Revive { .. } | Self::Summon { .. } | Self::Note { .. } => None,
        }
    }

    /// The steps nested directly within this one.
    pub fn inner(&self) -> [&[Step]; 2] {
        match self {
            Self::Attack { then, .. } => [then, &[]],
            Self::Check { failed, passed, .. } => [failed, passed],
            Self::If { then, otherwise, .. } => [then, otherwise],
            _ => [&[], &[]],
        }
    }

    pub fn formulas(&self) -> [Option<&Formula>; 2] {
        match self {
            Self::Attack { bonus, damage, .. } => [Some(bonus), Some(damage)],
            Self::Damage { amount, .. }
            | Self::Heal { amount, .. }
            | Self::Revive { amount }
            | Self::Apply { strength: amount, .. }
            | Self::Check { difficulty: amount, .. } => [Some(amount), None],
            _ => [None, None],
        }
    }

    /// Whether any of these steps, or any within them, passes the test.
    pub fn any(steps: &[Step], test: &impl Fn(&Step) -> bool) -> bool {
        steps.iter().any(|step| test(step) || step.inner().into_iter().any(|inner| Self::any(inner, test)))
    }
}

/// An ability's `action`, or an item's `use`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// A quick one comes before the main action, once a turn. An item always takes the whole turn.
    #[serde(default = "quick")]
    pub cost: Cost,
    pub targets: Aim,
    /// How many may be named, 1 to 8.
    #[serde(default = "one")]
    pub up_to: i32,
    #[serde(default)]
    pub cooldown: u16,
    #[serde(default)]
    pub once_per_rest: bool,
    /// It can be used only while these hold of the user.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Condition>,
    pub steps: Vec<Step>,
}

fn quick() -> Cost {
    Cost::Quick
}
