//! The table's chat. Undo does not touch it.

use rusqlite::params;

use crate::{Reader, Result, Writer};

impl Reader<'_> {
    /// The latest messages, each with its sender's name, the newest first.
    pub fn chat(&self, campaign: &str, most: u32) -> Result<Vec<(String, String)>> {
        let sql = "SELECT name, text FROM chat WHERE campaign = ? ORDER BY rowid DESC LIMIT ?";
        self.all(sql, params![campaign, most], |row| row.try_into())
    }
}

impl Writer<'_> {
    pub fn say(&self, campaign: &str, key: &str, name: &str, text: &str) -> Result<()> {
        self.run("INSERT INTO chat VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", [campaign, key, name, text])
    }
}
