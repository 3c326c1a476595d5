//! What the rules ask in the middle of an action.

use fablehowl_campaign::{Ask, AskOption, Flow, Table, Tale, Who};
use fablehowl_rules::Id;

use crate::{Hoe, Play, attack::Style, numbers::Test, pack::Aim};

/// A choice as a tactic sees it.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Defence {
        defender: Who,
        attacker: Who,
        advised: Style,
    },
    /// The one that was named is gone.
    Target {
        chooser: Who,
        aim: Aim,
        /// Nobody else is named beside them.
        is_the_only_one: bool,
        advised: Who,
    },
    /// The GM's.
    Difficulty {
        roller: Who,
        test: Test,
        advised: i32,
    },
    /// What a potion of change takes back.
    Refund,
}

impl Choice {
    /// The answer a sensible player would give.
    #[inline]
    pub fn advised(self) -> i32 {
        match self {
            Self::Defence { advised, .. } => advised as i32,
            Self::Target { advised, .. } => advised.index() as i32,
            Self::Difficulty { advised, .. } => advised,
            Self::Refund => 0,
        }
    }
}

pub(crate) fn option(id: Id, value: usize, label: impl Into<String>, detail: impl Into<String>) -> AskOption {
    AskOption { id, value: value as i32, label: label.into(), detail: detail.into() }
}

/// H6: the GM sets the difficulty. The guide's "hard" is suggested.
pub(crate) fn ask_difficulty<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    roller: Who,
    test: Test,
    prompt: impl FnOnce() -> Tale,
) -> Flow<i32> {
    let advised = play.content().settings.difficulties[2];
    play.choose(Choice::Difficulty { roller, test, advised }, |_| Ask {
        of: None,
        habit: "difficulty",
        prompt: prompt(),
        options: Vec::new(),
        advised: Some(advised),
    })
}
