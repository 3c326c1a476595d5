//! What people write about a creature. Undo does not touch it.

use rusqlite::params;

use crate::{Reader, Result, Writer};

/// Revision 0 is a text that nobody has written yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub revision: u32,
}

impl Reader<'_> {
    pub fn writing(&self, campaign: &str, creature: &str, kind: &str) -> Result<Text> {
        let sql = "SELECT text, revision FROM writings WHERE campaign = ? AND creature = ? AND kind = ?";
        let found =
            self.first(sql, [campaign, creature, kind], |row| Ok(Text { text: row.get(0)?, revision: row.get(1)? }));
        Ok(found?.unwrap_or_default())
    }
}

impl Writer<'_> {
    pub fn set_writing(&self, campaign: &str, creature: &str, kind: &str, text: &Text) -> Result<()> {
        let values = params![campaign, creature, kind, text.revision, text.text];
        self.run("REPLACE INTO writings VALUES (?, ?, ?, ?, ?)", values)
    }
}
