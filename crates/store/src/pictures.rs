//! Portraits, pictures of places, and the backdrop that lies under a campaign's grid. Undo touches none of them.

use rusqlite::{Row, params};

use crate::{Reader, Result, Writer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub version: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

fn picture_in(row: &Row<'_>) -> rusqlite::Result<Picture> {
    Ok(Picture { version: row.get(0)?, media_type: row.get(1)?, bytes: row.get(2)? })
}

impl Reader<'_> {
    pub fn portrait(&self, campaign: &str, creature: &str) -> Result<Option<Picture>> {
        let sql = "SELECT version, media_type, bytes FROM portraits WHERE campaign = ? AND creature = ?";
        self.first(sql, [campaign, creature], picture_in)
    }

    /// Each creature that has one, with its version.
    pub fn portrait_versions(&self, campaign: &str) -> Result<Vec<(String, String)>> {
        self.all("SELECT creature, version FROM portraits WHERE campaign = ?", [campaign], |row| row.try_into())
    }

    pub fn place_picture(&self, campaign: &str, place: &str) -> Result<Option<Picture>> {
        let sql = "SELECT version, media_type, bytes FROM place_pictures WHERE campaign = ? AND place = ?";
        self.first(sql, [campaign, place], picture_in)
    }

    /// Each place that has one, with its version.
    pub fn place_picture_versions(&self, campaign: &str) -> Result<Vec<(String, String)>> {
        self.all("SELECT place, version FROM place_pictures WHERE campaign = ?", [campaign], |row| row.try_into())
    }

    pub fn backdrop(&self, campaign: &str) -> Result<Option<Picture>> {
        self.first("SELECT version, media_type, bytes FROM backdrops WHERE campaign = ?", [campaign], picture_in)
    }

    pub fn backdrop_version(&self, campaign: &str) -> Result<Option<String>> {
        self.first("SELECT version FROM backdrops WHERE campaign = ?", [campaign], |row| row.get(0))
    }
}

impl Writer<'_> {
    pub fn set_portrait(&self, campaign: &str, creature: &str, picture: Option<&Picture>) -> Result<()> {
        match picture {
            Some(Picture { version, media_type, bytes }) => self.run(
                "REPLACE INTO portraits VALUES (?, ?, ?, ?, ?)",
                params![campaign, creature, version, media_type, bytes],
            ),
            None => self.run("DELETE FROM portraits WHERE campaign = ? AND creature = ?", [campaign, creature]),
        }
    }

    pub fn set_place_picture(&self, campaign: &str, place: &str, picture: Option<&Picture>) -> Result<()> {
        match picture {
            Some(Picture { version, media_type, bytes }) => self.run(
                "REPLACE INTO place_pictures VALUES (?, ?, ?, ?, ?)",
                params![campaign, place, version, media_type, bytes],
            ),
            None => self.run("DELETE FROM place_pictures WHERE campaign = ? AND place = ?", [campaign, place]),
        }
    }

    pub fn set_backdrop(&self, campaign: &str, picture: Option<&Picture>) -> Result<()> {
        match picture {
            Some(Picture { version, media_type, bytes }) => {
                self.run("REPLACE INTO backdrops VALUES (?, ?, ?, ?)", params![campaign, version, media_type, bytes])
            }
            None => self.run("DELETE FROM backdrops WHERE campaign = ?", [campaign]),
        }
    }
}
