//! A campaign's log. Every query here walks an index from one end, so that none grows with the log.

use rusqlite::{Row, params};

use crate::{Reader, Result, Writer};

/// A step's number in its campaign, from 1.
pub type Seq = i64;

/// JSON, with the version of the format it was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub format: u32,
    pub json: String,
}

impl Document {
    fn read(row: &Row<'_>, column: &str) -> rusqlite::Result<Self> {
        Ok(Self { format: row.get("format")?, json: row.get(column)? })
    }
}

#[derive(Clone, Debug)]
pub struct NewStep {
    pub seq: Seq,
    pub id: String,
    pub previous: Option<Seq>,
    /// Players hear something of it.
    pub public: bool,
    /// The format of both `record` and `events`.
    pub format: u32,
    pub record: String,
    pub events: String,
    /// The creatures on whose timelines it stands, each with whether players see it there.
    pub milestones: Vec<(String, bool)>,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Step(NewStep),
    Undo(Seq),
    Redo(Seq),
}

/// All that one input did to a campaign.
#[derive(Clone, Debug)]
pub struct Change {
    pub campaign: String,
    /// In milliseconds since 1970.
    pub at: i64,
    /// Who sent it, and under which key.
    pub key: Option<(String, String)>,
    pub entries: Vec<Entry>,
    pub desk: Document,
    /// The world after this step.
    pub snapshot: Option<(Seq, Document)>,
    pub heroes: String,
}

pub struct StepRow {
    pub previous: Option<Seq>,
    pub record: Document,
    pub events: Document,
}

pub struct RecordRow {
    pub record: Document,
    pub undone: bool,
}

/// Which records to read.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a> {
    pub campaign: &'a str,
    /// Only those that players hear.
    pub public: bool,
    /// Only those in force on this creature's timeline.
    pub timeline: Option<&'a str>,
    pub before: Seq,
    pub most: u32,
}

impl Reader<'_> {
    pub fn desk(&self, campaign: &str) -> Result<Option<Document>> {
        self.first("SELECT * FROM desks WHERE campaign = ?", [campaign], |row| Document::read(row, "desk"))
    }

    pub fn has_key(&self, campaign: &str, sender: &str, key: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM command_keys WHERE campaign = ? AND sender = ? AND key = ?";
        Ok(self.first(sql, [campaign, sender, key], |_| Ok(()))?.is_some())
    }

    pub fn step(&self, campaign: &str, seq: Seq) -> Result<Option<StepRow>> {
        self.first("SELECT * FROM steps WHERE campaign = ? AND seq = ?", params![campaign, seq], |row| {
            let (record, events) = (Document::read(row, "record")?, Document::read(row, "events")?);
            Ok(StepRow { previous: row.get("previous")?, record, events })
        })
    }

    /// Of any step, undone or not. With none, 0.
    pub fn last_seq(&self, campaign: &str) -> Result<Seq> {
        let sql = "SELECT seq FROM steps WHERE campaign = ? ORDER BY seq DESC LIMIT 1";
        Ok(self.first(sql, [campaign], |row| row.get(0))?.unwrap_or(0))
    }

    /// With `public`, a step that players do not hear is not found.
    pub fn seq_of(&self, campaign: &str, step: &str, public: bool) -> Result<Option<Seq>> {
        let sql = "SELECT seq FROM steps WHERE campaign = ? AND id = ? AND public >= ?";
        self.first(sql, params![campaign, step, public], |row| row.get(0))
    }

    /// The newest snapshot of a step before this one.
    pub fn snapshot_before(&self, campaign: &str, before: Seq) -> Result<Option<(Seq, Document)>> {
        let sql = "SELECT * FROM snapshots WHERE campaign = ? AND seq < ? ORDER BY seq DESC LIMIT 1";
        self.first(sql, params![campaign, before], |row| Ok((row.get("seq")?, Document::read(row, "world")?)))
    }

    /// The events of each step in force strictly between these two, oldest first.
    pub fn events_between(&self, campaign: &str, after: Seq, before: Seq) -> Result<Vec<Document>> {
        let sql = "SELECT format, events FROM steps INDEXED BY steps_in_force
                   WHERE campaign = ? AND seq > ? AND seq < ? AND NOT undone ORDER BY seq";
        self.all(sql, params![campaign, after, before], |row| Document::read(row, "events"))
    }

    pub fn steps_since_snapshot(&self, campaign: &str) -> Result<u32> {
        let sql = "SELECT count(*) FROM steps INDEXED BY steps_in_force WHERE campaign = ?1 AND NOT undone
                   AND seq > coalesce((SELECT max(seq) FROM snapshots WHERE campaign = ?1), 0)";
        Ok(self.first(sql, [campaign], |row| row.get(0))?.unwrap_or(0))
    }

    /// The newest records of the excerpt, oldest first.
    pub fn records(&self, excerpt: Excerpt<'_>) -> Result<Vec<RecordRow>> {
        let Excerpt { campaign, public, timeline, before, most } = excerpt;
        let read = |row: &Row<'_>| Ok(RecordRow { record: Document::read(row, "record")?, undone: row.get("undone")? });
        let mut records = match (timeline, public) {
            (Some(creature), _) => self.all(
                "SELECT format, record, undone FROM milestones CROSS JOIN steps USING (campaign, seq)
                 WHERE campaign = ? AND creature = ? AND seq < ? AND milestones.public >= ? AND NOT undone
                 ORDER BY seq DESC LIMIT ?",
                params![campaign, creature, before, public, most],
                read,
            ),
            (None, true) => self.all(
                "SELECT format, record, undone FROM steps INDEXED BY public_steps
                 WHERE campaign = ? AND seq < ? AND public ORDER BY seq DESC LIMIT ?",
                params![campaign, before, most],
                read,
            ),
            (None, false) => self.all(
                "SELECT format, record, undone FROM steps WHERE campaign = ? AND seq < ? ORDER BY seq DESC LIMIT ?",
                params![campaign, before, most],
                read,
            ),
        }?;
        records.reverse();
        Ok(records)
    }
}

impl Writer<'_> {
    pub fn apply(&self, change: &Change) -> Result<()> {
        let Change { campaign, at, key, entries, desk, snapshot, heroes } = change;
        if let Some((sender, key)) = key {
            self.run("INSERT INTO command_keys VALUES (?, ?, ?)", [campaign, sender, key])?;
        }
        for entry in entries {
            let (kind, seq) = match entry {
                Entry::Step(step) => ("step", self.add_step(campaign, step).map(|()| step.seq)?),
                Entry::Undo(seq) => ("undo", self.set_undone(campaign, *seq, true).map(|()| *seq)?),
                Entry::Redo(seq) => ("redo", self.set_undone(campaign, *seq, false).map(|()| *seq)?),
            };
            self.run(
                "INSERT INTO log (campaign, kind, seq, at) VALUES (?, ?, ?, ?)",
                params![campaign, kind, seq, at],
            )?;
        }
        if let Some((seq, world)) = snapshot {
            self.run("REPLACE INTO snapshots VALUES (?, ?, ?, ?)", params![campaign, seq, world.format, world.json])?;
        }
        self.run("REPLACE INTO desks VALUES (?, ?, ?)", params![campaign, desk.format, desk.json])?;
        // Players see when a campaign was last played, so a step that is kept from them must not move it.
        let played_at = entries.iter().any(|entry| matches!(entry, Entry::Step(step) if step.public)).then_some(at);
        self.run(
            "UPDATE campaigns SET heroes = ?, played_at = coalesce(?, played_at) WHERE id = ?",
            params![heroes, played_at, campaign],
        )
    }

    fn add_step(&self, campaign: &str, step: &NewStep) -> Result<()> {
        let NewStep { seq, id, previous, public, format, record, events, milestones } = step;
        self.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?)",
            params![campaign, seq, id, previous, public, format, record, events],
        )?;
        milestones.iter().try_for_each(|(creature, public)| {
            self.run("INSERT OR IGNORE INTO milestones VALUES (?, ?, ?, ?)", params![campaign, creature, seq, public])
        })
    }

    fn set_undone(&self, campaign: &str, seq: Seq, undone: bool) -> Result<()> {
        self.run("UPDATE steps SET undone = ? WHERE campaign = ? AND seq = ?", params![undone, campaign, seq])?;
        self.run("DELETE FROM snapshots WHERE campaign = ? AND seq >= ?", params![campaign, seq])
    }
}
