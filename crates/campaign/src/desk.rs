//! What a campaign keeps outside the sequence of undo: open questions, preferences, and where the log stands.

use std::collections::{BTreeMap, BTreeSet};

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Command, Creature, Game, Role, Ruling, Sender, Seq, Told,
    view::{Asking, StepRef},
};

/// The standing answer that leaves a question to be asked, and the one that takes the advice.
pub(crate) const ASK: &str = "ask";
pub(crate) const ADVISED: &str = "advised";
/// For a choice that can be declined: the standing answer that declines, which is that option's id too, and its opposite.
pub(crate) const NEVER: &str = "never";
pub(crate) const ALWAYS: &str = "always";

/// An answer: `{"option": "dodge"}`, `{"number": 14}`, `{"faces": [3, 5]}`, `"roll"` or `{"ruling": {...}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Option(Id),
    Number(i32),
    Faces(Vec<i32>),
    Roll,
    Ruling(Box<Ruling>),
}

/// An answer or a roll that a waiting command already has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Taped {
    /// Says what was asked. If the command now asks something else here, the rest of the tape is dropped.
    pub key: String,
    pub reply: Reply,
    /// A person gave it.
    pub by_hand: bool,
}

/// The question a command stopped at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Open {
    pub key: String,
    pub about: Option<Id>,
    /// It is the GM's to answer, whoever runs the creature.
    pub for_the_gm: bool,
    pub prompt: Told,
    pub asking: Asking,
    pub so_far: Vec<Told>,
}

/// A command and all it has been told so far. It is run again from its start with each answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub command: Command,
    pub sender: Sender,
    pub waive: bool,
    /// New creatures' ids come from it, so that each run makes the same ones.
    pub seed: u64,
    pub tape: Vec<Taped>,
}

impl Attempt {
    /// Nothing has been rolled or answered, so taking it back gains nothing.
    pub fn is_untouched(&self) -> bool {
        self.tape.iter().all(|taped| !taped.by_hand && !matches!(taped.reply, Reply::Faces(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pending {
    /// Changes with each new question, so that a late answer cannot land on the next one.
    pub id: String,
    pub attempt: Attempt,
    pub open: Open,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub seq: Seq,
    pub step: StepRef,
}

/// Stored whole beside the log, in the same transaction as each change to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Desk {
    pub(crate) last_seq: Seq,
    /// The newest step in force.
    pub(crate) head: Option<Bookmark>,
    /// Undone steps, the next to redo last.
    pub(crate) redo: Vec<Bookmark>,
    pub(crate) pending: Vec<Pending>,
    /// Standing answers, by creature and then by habit.
    pub(crate) habits: BTreeMap<Id, BTreeMap<Id, Id>>,
    /// Seats that type in real dice. `None` is the GM.
    pub(crate) real_dice: BTreeSet<Option<Id>>,
}

impl Desk {
    /// The newest step, undone or not.
    pub fn last_seq(&self) -> Seq {
        self.last_seq
    }

    /// The newest step in force: the one that a snapshot of the present world belongs to.
    pub fn head(&self) -> Option<Seq> {
        self.head.as_ref().map(|head| head.seq)
    }

    /// Heroes are asked until they say otherwise; everyone else takes the advice.
    pub(crate) fn habit<G: Game>(&self, creature: &Creature<G>, habit: Id) -> Id {
        let chosen = self.habits.get(&creature.id).and_then(|habits| habits.get(&habit));
        chosen.copied().unwrap_or_else(|| Id::known(if creature.role == Role::Hero { ASK } else { ADVISED }))
    }
}
