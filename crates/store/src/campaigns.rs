//! The list of campaigns, and the packs that each uses.

use rusqlite::{Row, params};
use sha2::{Digest, Sha256};

use crate::{Reader, Result, Writer};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CampaignRow {
    pub id: String,
    pub name: String,
    pub game: String,
    /// The one secret that is kept as it is, since the GM has to show it again.
    pub invitation: String,
    pub archived: bool,
    /// Their names, as JSON.
    pub heroes: String,
    /// In milliseconds since 1970.
    pub played_at: i64,
}

impl CampaignRow {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            game: row.get("game")?,
            invitation: row.get("invitation")?,
            archived: row.get("archived")?,
            heroes: row.get("heroes")?,
            played_at: row.get("played_at")?,
        })
    }
}

/// A pack's source, under the hash that names it.
#[derive(Clone, Debug)]
pub struct Pack {
    hash: String,
    source: String,
}

impl Pack {
    pub fn new(source: String) -> Self {
        Self { hash: hex::encode(Sha256::digest(&source)), source }
    }

    pub fn hash(&self) -> &str {
        &self.hash
    }
}

impl Reader<'_> {
    /// The last played first.
    pub fn campaigns(&self) -> Result<Vec<CampaignRow>> {
        self.all("SELECT * FROM campaigns ORDER BY played_at DESC, rowid DESC", [], CampaignRow::read)
    }

    pub fn campaign(&self, id: &str) -> Result<Option<CampaignRow>> {
        self.first("SELECT * FROM campaigns WHERE id = ?", [id], CampaignRow::read)
    }

    pub fn campaign_inviting(&self, invitation: &str) -> Result<Option<String>> {
        self.first("SELECT id FROM campaigns WHERE invitation = ?", [invitation], |row| row.get(0))
    }

    /// The hashes of the packs that the campaign began with, in the order they load.
    pub fn pack_hashes(&self, campaign: &str) -> Result<Vec<String>> {
        self.all("SELECT pack FROM campaign_packs WHERE campaign = ? ORDER BY place", [campaign], |row| row.get(0))
    }

    pub fn pack_source(&self, hash: &str) -> Result<Option<String>> {
        self.first("SELECT source FROM packs WHERE hash = ?", [hash], |row| row.get(0))
    }
}

impl Writer<'_> {
    pub fn add_campaign(&self, campaign: &CampaignRow, packs: &[Pack]) -> Result<()> {
        let CampaignRow { id, name, game, invitation, archived, heroes, played_at } = campaign;
        self.run(
            "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![id, name, game, invitation, archived, heroes, played_at],
        )?;
        for (place, pack) in (0_i64..).zip(packs) {
            self.use_pack(id, pack)?;
            self.run("INSERT INTO campaign_packs VALUES (?, ?, ?)", params![id, place, pack.hash])?;
        }
        Ok(())
    }

    /// Keeps the pack for good, among those that the campaign has used.
    pub fn use_pack(&self, campaign: &str, pack: &Pack) -> Result<()> {
        self.run("INSERT OR IGNORE INTO packs VALUES (?, ?)", [&pack.hash, &pack.source])?;
        self.run("INSERT OR IGNORE INTO used_packs VALUES (?, ?)", [campaign, &pack.hash])
    }

    pub fn rename_campaign(&self, campaign: &str, name: &str) -> Result<()> {
        self.run("UPDATE campaigns SET name = ? WHERE id = ?", [name, campaign])
    }

    pub fn set_invitation(&self, campaign: &str, invitation: &str) -> Result<()> {
        self.run("UPDATE campaigns SET invitation = ? WHERE id = ?", [invitation, campaign])
    }

    pub fn set_archived(&self, campaign: &str, archived: bool) -> Result<()> {
        self.run("UPDATE campaigns SET archived = ? WHERE id = ?", params![archived, campaign])
    }
}
