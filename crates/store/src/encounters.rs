//! The fights that a GM has prepared. Undo does not touch them.

use crate::{Reader, Result, Writer};

impl Reader<'_> {
    /// Each one's id and plan, the oldest first.
    pub fn encounters(&self, campaign: &str) -> Result<Vec<(String, String)>> {
        self.all("SELECT id, plan FROM encounters WHERE campaign = ? ORDER BY rowid", [campaign], |row| row.try_into())
    }
}

impl Writer<'_> {
    pub fn set_encounter(&self, campaign: &str, id: &str, plan: Option<&str>) -> Result<()> {
        match plan {
            Some(plan) => self.run(
                "INSERT INTO encounters VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET plan = excluded.plan",
                [campaign, id, plan],
            ),
            None => self.run("DELETE FROM encounters WHERE campaign = ? AND id = ?", [campaign, id]),
        }
    }
}
