//! A campaign's stored log, in the campaign's own types.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use fablehowl_campaign::{
    Desk, Entry, Event, Game, Handled, History, HistoryError, Presence, Record, Role, Seq, Step, Viewer, World,
};
use fablehowl_rules::Id;
use fablehowl_store::{self as store, Change, Document, Excerpt, NewStep, Reader, Store};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    error::{ApiError, Result},
    view::LogPage,
};

/// The version of the JSON of events, records, desks and snapshots.
pub const FORMAT: u32 = 1;
const STEPS_A_SNAPSHOT: usize = 50;
const ENTRIES_A_PAGE: usize = 50;

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

fn encode(value: &impl Serialize) -> Result<Document> {
    Ok(Document { format: FORMAT, json: serde_json::to_string(value)? })
}

/// The one place where stored JSON is read, and so where an older format is to be upgraded.
fn decode<T: DeserializeOwned>(document: &Document) -> Result<T, HistoryError> {
    match document.format {
        FORMAT => serde_json::from_str(&document.json).map_err(|error| HistoryError(error.to_string())),
        format => Err(HistoryError(format!("it is in format {format}, which needs a newer fablehowl"))),
    }
}

#[derive(Clone)]
pub struct Ledger {
    pub store: Arc<Store>,
    pub campaign: String,
}

impl Ledger {
    fn read<T>(&self, query: impl FnOnce(&Reader<'_>, &str) -> store::Result<T>) -> Result<T, HistoryError> {
        self.store.read(|reader| query(reader, &self.campaign)).map_err(|error| HistoryError(error.to_string()))
    }

    pub fn desk(&self) -> Result<Desk, HistoryError> {
        decode(&self.read(|reader, id| reader.desk(id))?.ok_or_else(|| HistoryError("its desk is missing".to_owned()))?)
    }

    /// What has to be stored for an input's result. `key` is its sender and the key they sent.
    pub fn change<G: Game>(
        &self,
        Handled { next, entries }: &Handled<G>,
        key: Option<(String, String)>,
    ) -> Result<Change> {
        let mut snapshot = None;
        if let (Some(head), Some(Entry::Step(_) | Entry::Redo(_))) = (next.desk.head(), entries.last()) {
            let stored = self.read(|reader, id| reader.steps_since_snapshot(id))?;
            if stored as usize + entries.len() >= STEPS_A_SNAPSHOT {
                snapshot = Some((head, encode(&next.world)?));
            }
        }
        let heroes = next.world.creatures.iter().filter(|creature| {
            creature.role == Role::Hero
                && creature.presence != Presence::Retired
                && Viewer::Onlooker.knows_name_of(creature)
        });
        Ok(Change {
            campaign: self.campaign.clone(),
            at: now(),
            key,
            entries: entries.iter().map(stored_entry).collect::<Result<_>>()?,
            desk: encode(&next.desk)?,
            snapshot,
            heroes: serde_json::to_string(&heroes.map(|hero| &hero.name).collect::<Vec<_>>())?,
        })
    }

    /// The newest records that this viewer hears, oldest first, each with whether it is undone.
    pub fn records(&self, viewer: Viewer, of: Option<Id>, before: Seq, most: usize) -> Result<Vec<(Record, bool)>> {
        let (public, timeline, most) = (viewer != Viewer::Gm, of.map(Id::as_str), most as u32);
        let rows =
            self.read(|reader, campaign| reader.records(Excerpt { campaign, public, timeline, before, most }))?;
        rows.iter().map(|row| Ok((decode(&row.record)?, row.undone))).collect()
    }

    /// A page of the log or, given a creature, of its timeline.
    pub fn page(&self, viewer: Viewer, of: Option<Id>, before: Option<&str>) -> Result<LogPage> {
        let before = match before {
            Some(step) => self.read(|reader, id| reader.seq_of(id, step, viewer != Viewer::Gm))?,
            None => Some(Seq::MAX),
        };
        let before = before.ok_or_else(|| ApiError::not_found("The log has no such entry."))?;
        let records = self.records(viewer, of, before, ENTRIES_A_PAGE + 1)?;
        let more = records.len() > ENTRIES_A_PAGE;
        let entries = records.iter().skip(usize::from(more)).filter_map(|(record, undone)| match of {
            Some(creature) => record.milestone(viewer, creature),
            None => record.entry(viewer, *undone),
        });
        Ok(LogPage { entries: entries.collect(), more })
    }

    /// The newest snapshot before this step that can be read, with the step it belongs to.
    fn snapshot_before<G: Game>(&self, mut before: Seq) -> Result<(Seq, World<G>), HistoryError> {
        while let Some((seq, snapshot)) = self.read(|reader, id| reader.snapshot_before(id, before))? {
            match decode(&snapshot) {
                Ok(world) => return Ok((seq, world)),
                Err(_) => before = seq,
            }
        }
        Ok((0, World::default()))
    }
}

fn stored_entry<G: Game>(entry: &Entry<G>) -> Result<store::Entry> {
    Ok(match entry {
        Entry::Undo(seq) => store::Entry::Undo(*seq),
        Entry::Redo(seq) => store::Entry::Redo(*seq),
        Entry::Step(Step { seq, previous, record, events }) => store::Entry::Step(NewStep {
            seq: *seq,
            id: record.id.clone(),
            previous: *previous,
            public: record.is_heard_by(Viewer::Onlooker),
            format: FORMAT,
            record: encode(record)?.json,
            events: encode(events)?.json,
            milestones: (record.remembered_by())
                .map(|who| (who.to_string(), record.milestone(Viewer::Onlooker, who).is_some()))
                .collect(),
        }),
    })
}

impl<G: Game> History<G> for Ledger {
    fn step(&self, seq: Seq) -> Result<Step<G>, HistoryError> {
        let row = self.read(|reader, id| reader.step(id, seq))?;
        let row = row.ok_or_else(|| HistoryError(format!("there is no step {seq}")))?;
        Ok(Step { seq, previous: row.previous, record: decode(&row.record)?, events: decode(&row.events)? })
    }

    fn world_before(&self, seq: Seq) -> Result<World<G>, HistoryError> {
        let (after, mut world) = self.snapshot_before(seq)?;
        for events in self.read(|reader, id| reader.events_between(id, after, seq))? {
            decode::<Vec<Event<G>>>(&events)?.iter().for_each(|event| world.evolve(event));
        }
        Ok(world)
    }
}
