//! What people write about a creature, and its portrait. Undo touches neither.

use rusqlite::params;

use crate::{Reader, Result, Writer};

/// Revision 0 is a text that nobody has written yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub revision: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub version: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

impl Reader<'_> {
    pub fn writing(&self, campaign: &str, creature: &str, kind: &str) -> Result<Text> {
        let sql = "SELECT text, revision FROM writings WHERE campaign = ? AND creature = ? AND kind = ?";
        let found =
            self.first(sql, [campaign, creature, kind], |row| Ok(Text { text: row.get(0)?, revision: row.get(1)? }));
        Ok(found?.unwrap_or_default())
    }

    pub fn portrait(&self, campaign: &str, creature: &str) -> Result<Option<Picture>> {
        let sql = "SELECT version, media_type, bytes FROM portraits WHERE campaign = ? AND creature = ?";
        self.first(sql, [campaign, creature], |row| {
            Ok(Picture { version: row.get(0)?, media_type: row.get(1)?, bytes: row.get(2)? })
        })
    }

    /// Each creature that has one, with its version.
    pub fn portrait_versions(&self, campaign: &str) -> Result<Vec<(String, String)>> {
        self.all("SELECT creature, version FROM portraits WHERE campaign = ?", [campaign], |row| row.try_into())
    }
}

impl Writer<'_> {
    pub fn set_writing(&self, campaign: &str, creature: &str, kind: &str, text: &Text) -> Result<()> {
        let values = params![campaign, creature, kind, text.revision, text.text];
        self.run("REPLACE INTO writings VALUES (?, ?, ?, ?, ?)", values)
    }

    pub fn set_portrait(&self, campaign: &str, creature: &str, picture: Option<&Picture>) -> Result<()> {
        match picture {
            Some(Picture { version, media_type, bytes }) => self.run(
                "REPLACE INTO portraits VALUES (?, ?, ?, ?, ?)",
                params![campaign, creature, version, media_type, bytes],
            ),
            None => self.run("DELETE FROM portraits WHERE campaign = ? AND creature = ?", [campaign, creature]),
        }
    }
}
