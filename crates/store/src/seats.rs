//! Who sits at each table, who is asking to, and their drafts. Undo touches none of it.

use rusqlite::params;

use crate::{Reader, Result, Writer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRow {
    pub id: String,
    pub name: String,
    pub is_gm: bool,
    pub fingerprint: String,
}

/// A request for a seat that the GM has yet to answer. A seat has at most one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReclaimRow {
    pub id: String,
    pub seat: String,
    pub code: String,
    /// It becomes the seat's if the GM approves.
    pub fingerprint: String,
}

impl Reader<'_> {
    /// Those not revoked, in the order they were taken.
    pub fn seats(&self, campaign: &str) -> Result<Vec<SeatRow>> {
        let sql = "SELECT * FROM seats WHERE campaign = ? AND fingerprint NOT NULL ORDER BY rowid";
        self.all(sql, [campaign], |row| {
            let (id, name) = (row.get("id")?, row.get("name")?);
            Ok(SeatRow { id, name, is_gm: row.get("is_gm")?, fingerprint: row.get("fingerprint")? })
        })
    }

    /// The campaign in which this fingerprint has a seat, and whether that is a GM's.
    pub fn seat_with(&self, fingerprint: &str) -> Result<Option<(String, bool)>> {
        self.first("SELECT campaign, is_gm FROM seats WHERE fingerprint = ?", [fingerprint], |row| row.try_into())
    }

    /// Oldest first.
    pub fn reclaims(&self, campaign: &str) -> Result<Vec<ReclaimRow>> {
        let sql = "SELECT * FROM reclaims WHERE campaign = ? ORDER BY rowid";
        self.all(sql, [campaign], |row| {
            let (id, seat) = (row.get("id")?, row.get("seat")?);
            Ok(ReclaimRow { id, seat, code: row.get("code")?, fingerprint: row.get("fingerprint")? })
        })
    }

    pub fn is_reclaiming(&self, fingerprint: &str) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM reclaims WHERE fingerprint = ?", [fingerprint], |_| Ok(()))?.is_some())
    }

    pub fn draft(&self, campaign: &str, owner: &str, hero: &str) -> Result<Option<String>> {
        let sql = "SELECT draft FROM drafts WHERE campaign = ? AND owner = ? AND hero = ?";
        self.first(sql, [campaign, owner, hero], |row| row.get(0))
    }
}

impl Writer<'_> {
    pub fn add_seat(&self, campaign: &str, seat: &SeatRow) -> Result<()> {
        let SeatRow { id, name, is_gm, fingerprint } = seat;
        self.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", params![id, campaign, name, is_gm, fingerprint])
    }

    /// Gives the seat to whoever holds this secret or, with none, revokes it. Either settles any request for it.
    pub fn hand_over_seat(&self, campaign: &str, seat: &str, fingerprint: Option<&str>) -> Result<()> {
        self.run(
            "UPDATE seats SET fingerprint = ? WHERE campaign = ? AND id = ?",
            params![fingerprint, campaign, seat],
        )?;
        self.drop_reclaim(campaign, seat)
    }

    pub fn set_reclaim(&self, campaign: &str, reclaim: &ReclaimRow) -> Result<()> {
        let ReclaimRow { id, seat, code, fingerprint } = reclaim;
        self.run("REPLACE INTO reclaims VALUES (?, ?, ?, ?, ?)", [campaign, seat, id, code, fingerprint])
    }

    pub fn drop_reclaim(&self, campaign: &str, seat: &str) -> Result<()> {
        self.run("DELETE FROM reclaims WHERE campaign = ? AND seat = ?", [campaign, seat])
    }

    pub fn set_draft(&self, campaign: &str, owner: &str, hero: &str, draft: Option<&str>) -> Result<()> {
        match draft {
            Some(draft) => self.run("REPLACE INTO drafts VALUES (?, ?, ?, ?)", [campaign, owner, hero, draft]),
            None => {
                self.run("DELETE FROM drafts WHERE campaign = ? AND owner = ? AND hero = ?", [campaign, owner, hero])
            }
        }
    }
}
