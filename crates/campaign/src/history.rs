//! The log: steps, and the undos and redos that name them.

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Event, Game, STORY, Told, Viewer, World,
    tale::NIGHT,
    view::{LogEntry, StepRef, Tone},
};

/// A step's number in its campaign, from 1. Players are never sent one.
pub type Seq = i64;

/// What a step says, apart from what it does. Reading the log needs no more than this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    /// The player's seat. `None` is the GM.
    pub by: Option<Id>,
    /// It showed no dice and nobody else had a say, so its player may undo it.
    pub retractable: bool,
    pub clock: String,
    pub lines: Vec<Told>,
}

impl Record {
    pub fn is_heard_by(&self, viewer: Viewer) -> bool {
        self.lines.iter().any(|told| told.heard_by(viewer).is_some())
    }

    /// The creatures on whose timelines it stands. One may come more than once.
    pub fn remembered_by(&self) -> impl Iterator<Item = Id> {
        self.lines.iter().flat_map(|told| told.remembered_by.iter().copied())
    }

    pub fn entry(&self, viewer: Viewer, undone: bool) -> Option<LogEntry> {
        self.excerpt(viewer, undone, |_| true)
    }

    /// Only the lines on this creature's timeline.
    pub fn milestone(&self, viewer: Viewer, of: Id) -> Option<LogEntry> {
        self.excerpt(viewer, false, |told| told.remembered_by.contains(&of))
    }

    fn excerpt(&self, viewer: Viewer, undone: bool, keep: impl Fn(&Told) -> bool) -> Option<LogEntry> {
        let lines: Vec<_> =
            self.lines.iter().filter(|told| keep(told)).filter_map(|told| told.heard_by(viewer)).cloned().collect();
        let secret = !self.is_heard_by(Viewer::Onlooker);
        (!lines.is_empty()).then(|| LogEntry { id: self.id.clone(), clock: self.clock.clone(), lines, undone, secret })
    }

    pub(crate) fn reference(&self, viewer: Viewer) -> StepRef {
        let mut lines = self.lines.iter().filter_map(|told| told.heard_by(viewer));
        let line = lines.clone().find(|line| line.tone != Tone::Ruling).or_else(|| lines.next());
        StepRef { id: self.id.clone(), title: line.map(|line| line.text.clone()).unwrap_or_default() }
    }
}

/// A draft of the night's recap, from the story's records in force, oldest first. It has only what every player heard.
pub fn recap<'r>(story: impl DoubleEndedIterator<Item = &'r Record>) -> String {
    let is_on = |told: &Told, timeline: &str| told.remembered_by.contains(&Id::known(timeline));
    let tonight = story.flat_map(|record| &record.lines).rev().take_while(|told| !is_on(told, NIGHT));
    let heard = tonight.filter(|told| is_on(told, STORY)).filter_map(|told| told.heard_by(Viewer::Onlooker));
    let mut lines: Vec<&str> = heard.map(|line| line.text.as_str()).collect();
    lines.reverse();
    lines.join("\n")
}

/// One command's outcome: the unit of undo.
#[derive(Clone, Debug, PartialEq)]
pub struct Step<G: Game> {
    pub seq: Seq,
    /// The newest step in force when it was made.
    pub previous: Option<Seq>,
    pub record: Record,
    pub events: Vec<Event<G>>,
}

/// What is appended to the log.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry<G: Game> {
    Step(Step<G>),
    Undo(Seq),
    Redo(Seq),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("The campaign's log could not be read: {0}")]
pub struct HistoryError(pub String);

/// The stored log, which undo and redo read.
pub trait History<G: Game> {
    fn step(&self, seq: Seq) -> Result<Step<G>, HistoryError>;
    /// The world after every step in force that came before `seq`.
    fn world_before(&self, seq: Seq) -> Result<World<G>, HistoryError>;
}

/// A log that is never saved, for scenes and tests.
#[derive(Clone, Debug, Default)]
pub struct MemoryHistory<G: Game> {
    /// Each with whether it is undone.
    steps: Vec<(Step<G>, bool)>,
}

impl<G: Game> MemoryHistory<G> {
    pub fn append(&mut self, entries: Vec<Entry<G>>) {
        for entry in entries {
            match entry {
                Entry::Step(step) => self.steps.push((step, false)),
                Entry::Undo(seq) | Entry::Redo(seq) => {
                    let is_undo = matches!(entry, Entry::Undo(_));
                    self.steps.iter_mut().filter(|(step, _)| step.seq == seq).for_each(|(_, undone)| *undone = is_undo);
                }
            }
        }
    }

    /// Every step, oldest first, with whether it is undone.
    pub fn steps(&self) -> &[(Step<G>, bool)] {
        &self.steps
    }

    /// The latest records that this viewer hears anything of, oldest first.
    pub fn recent(&self, viewer: Viewer, most: usize) -> Vec<(Record, bool)> {
        let heard = self.steps.iter().rev().filter(|(step, _)| step.record.is_heard_by(viewer));
        let mut recent: Vec<_> = heard.take(most).map(|(step, undone)| (step.record.clone(), *undone)).collect();
        recent.reverse();
        recent
    }
}

impl<G: Game> History<G> for MemoryHistory<G> {
    fn step(&self, seq: Seq) -> Result<Step<G>, HistoryError> {
        let found = self.steps.iter().find(|(step, _)| step.seq == seq);
        found.map(|(step, _)| step.clone()).ok_or_else(|| HistoryError(format!("there is no step {seq}")))
    }

    fn world_before(&self, seq: Seq) -> Result<World<G>, HistoryError> {
        let mut world = World::default();
        let in_force = self.steps.iter().filter(|(step, undone)| step.seq < seq && !undone);
        in_force.flat_map(|(step, _)| &step.events).for_each(|event| world.evolve(event));
        Ok(world)
    }
}
