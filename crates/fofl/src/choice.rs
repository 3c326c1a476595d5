//! What the rules ask in the middle of an action.

use fablehowl_campaign::{
    AskOption, Who,
    view::{Habit, Named},
};
use fablehowl_rules::Id;

use crate::{numbers::Stat, pack::Cue};

pub(crate) const DEFENDING: &str = "defending";
pub(crate) const OPPORTUNITY: &str = "opportunity";
pub(crate) const REACTING: &str = "reacting";
pub(crate) const SIDESTEP: &str = "sidestep";
pub(crate) const READYING: &str = "readying";
pub(crate) const WITHERING: &str = "withering";

/// A choice as a tactic sees it. Any of them can be answered with [`Choice::DECLINE`].
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// Bit `n` of `open` is [`crate::Move::reaction`] `n`, and `n` is the answer that takes it.
    React { who: Who, cue: Cue, other: Option<Who>, ally: Option<Who>, open: u32, advised: i32 },
    /// Bit `n` of `open` is the way `n` of `Square::WAYS`.
    Sidestep { who: Who, open: u8 },
    /// What to ready after a long rest. Declining keeps what there is.
    Ready { who: Who },
    /// Which score a Vampire Sire loses a point of. Declining takes the advice.
    Wither { who: Who },
}

impl Choice {
    pub const DECLINE: i32 = -1;

    /// The answer a sensible player would give.
    #[inline]
    pub fn advised(self) -> i32 {
        if let Self::React { advised, .. } = self { advised } else { Self::DECLINE }
    }
}

pub(crate) fn declining(label: &str) -> AskOption {
    AskOption { id: Id::known("never"), value: Choice::DECLINE, label: label.to_owned(), detail: String::new() }
}

pub(crate) fn habits() -> Vec<Habit> {
    let habit = |id, name: &str, answers: &[(&str, &str)]| Habit {
        id: Id::known(id),
        name: name.to_owned(),
        options: [("ask", "Ask me each time")].iter().chain(answers).map(|(id, name)| Named::new(id, *name)).collect(),
    };
    let reacting = [("advised", "Take the advice"), ("always", "Always react"), ("never", "Never react")];
    let scores = Stat::SAVES.map(|stat| (stat.key(), stat.label()));
    vec![
        habit(DEFENDING, "When about to be hit or hurt", &reacting),
        habit(OPPORTUNITY, "When a foe leaves or enters my reach", &reacting),
        habit(REACTING, "Other reactions", &reacting),
        habit(SIDESTEP, "When I may step aside", &[("advised", "Stay where I am")]),
        habit(READYING, "Readying things at a long rest", &[("advised", "Keep the same ones")]),
        habit(
            WITHERING,
            "Where vampirism takes its toll",
            &[&[("advised", "Wherever it is least missed")], &scores[..]].concat(),
        ),
    ]
}
