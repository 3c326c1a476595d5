//! Pages and revisions, as they are kept.

use fablehowl_wiki::{
    Namespace, Site, Title,
    exchange::Revision,
    search::fold,
    secrets::{self, Telltales},
};
use rusqlite::{Row, params, types::Type};
use sha2::{Digest, Sha256};

use super::Look;
use crate::{Reader, Result, Writer};

/// The place of a revision that was written here, which is after any that was imported for the same second.
pub const WRITTEN_HERE: i64 = i64::MAX;

/// A page that exists.
#[derive(Clone)]
pub struct Page {
    pub id: i64,
    pub is_secret: bool,
    pub text: String,
}

pub fn title_in(row: &Row<'_>) -> rusqlite::Result<Title> {
    Ok(Title::known(row.get("title")?, Namespace(row.get("namespace")?)))
}

pub fn digest(text: &str) -> i64 {
    Sha256::digest(text).iter().take(8).fold(0, |sum, byte| sum << 8 | i64::from(*byte))
}

impl Reader<'_> {
    pub(super) fn wiki_site(&self, campaign: &str) -> Result<Site> {
        let site = self.first("SELECT site FROM wiki_sites WHERE campaign = ?", [campaign], |row| {
            serde_json::from_str(&row.get::<_, String>(0)?)
                .map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into()))
        });
        Ok(site?.unwrap_or_default())
    }

    /// With its secrets, whoever is asking.
    pub(super) fn whole_wiki_page(&self, campaign: &str, title: &Title) -> Result<Option<Page>> {
        let sql = "SELECT p.id, secret, t.text FROM wiki_pages p JOIN wiki_texts t ON t.id = p.text
            WHERE campaign = ? AND title = ?";
        self.first(sql, [campaign, title.as_str()], |row| {
            Ok(Page { id: row.get(0)?, is_secret: row.get(1)?, text: row.get(2)? })
        })
    }

    pub(super) fn wiki_text(&self, id: Option<i64>) -> Result<Option<String>> {
        self.first("SELECT text FROM wiki_texts WHERE id = ?", [id], |row| row.get(0))
    }
}

impl Look<'_> {
    /// The one place where a text is made fit for its reader.
    pub(super) fn fit(&self, text: String) -> String {
        if self.is_gm() { text } else { secrets::public(&text).into_owned() }
    }

    pub(super) fn seen(&self, page: Page) -> Option<Page> {
        (self.is_gm() || !page.is_secret).then(|| Page { text: self.fit(page.text), ..page })
    }

    pub(super) fn page(&self, title: &Title) -> Result<Option<Page>> {
        Ok(self.reader.whole_wiki_page(self.campaign, title)?.and_then(|page| self.seen(page)))
    }

    pub(super) fn exists(&self, title: &Title) -> Result<bool> {
        let sql = "SELECT 1 FROM wiki_pages WHERE campaign = ? AND title = ? AND text NOTNULL AND (? OR NOT secret)";
        Ok(self.reader.first(sql, params![self.campaign, title.as_str(), self.is_gm()], |_| Ok(()))?.is_some())
    }
}

impl Writer<'_> {
    pub(super) fn reader(&self) -> Reader<'_> {
        Reader(self.0)
    }

    pub(super) fn set_wiki_site(&self, campaign: &str, site: &Site) -> Result<()> {
        let site = serde_json::to_string(site).map_err(|it| rusqlite::Error::ToSqlConversionFailure(it.into()))?;
        self.run("REPLACE INTO wiki_sites VALUES (?, ?)", [campaign, &site])
    }

    /// The id of the page, which is made if need be.
    pub(super) fn wiki_page_id(&self, campaign: &str, title: &Title) -> Result<i64> {
        let sql = "SELECT id FROM wiki_pages WHERE campaign = ? AND title = ?";
        if let Some(id) = self.reader().first(sql, [campaign, title.as_str()], |row| row.get(0))? {
            return Ok(id);
        }
        let values = params![campaign, title.as_str(), title.namespace().0, fold(title.as_str())];
        self.run("INSERT INTO wiki_pages (campaign, title, namespace, folded) VALUES (?, ?, ?, ?)", values)?;
        Ok(self.0.last_insert_rowid())
    }

    pub(super) fn add_wiki_text(&self, text: &str) -> Result<i64> {
        self.run("INSERT INTO wiki_texts (text) VALUES (?)", [text])?;
        Ok(self.0.last_insert_rowid())
    }

    /// Adds a revision that comes last, whatever the clocks of earlier ones said.
    pub(super) fn append_wiki_revision(&self, page: i64, revision: Revision) -> Result<()> {
        let Revision { at, author, comment, is_minor, text, is_gm_only } = revision;
        let sql = "SELECT max(at) FROM wiki_revisions WHERE page = ?";
        let last: Option<i64> = self.reader().first(sql, [page], |row| row.get(0))?.flatten();
        let (at, place, text) = (at.max(last.unwrap_or(0)), WRITTEN_HERE, text.as_deref());
        let id = text.map(|text| self.add_wiki_text(text)).transpose()?;
        let (size, public_size) = text.map(|text| (text.len() as i64, secrets::public(text).len() as i64)).unzip();
        self.run(
            "INSERT INTO wiki_revisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![page, at, place, author, comment, is_minor, id, text.map(digest), size, public_size, !is_gm_only],
        )
    }

    /// Gives the page its newest text, and marks what has to be indexed again.
    pub(super) fn settle_wiki_page(&self, campaign: &str, page: i64, title: &Title) -> Result<()> {
        let sql = "UPDATE wiki_pages SET stale = 1, text = (SELECT text FROM wiki_revisions
            WHERE page = ?1 AND text NOTNULL ORDER BY at DESC, place DESC, id DESC LIMIT 1) WHERE id = ?1";
        self.run(sql, [page])?;
        self.unsettle_wiki_pages_including(campaign, title)
    }

    pub(super) fn unsettle_wiki_pages_including(&self, campaign: &str, title: &Title) -> Result<()> {
        let sql = "UPDATE wiki_pages SET stale = 1 WHERE +campaign = ? AND id IN
            (SELECT page FROM wiki_links JOIN wiki_faces ON id = face WHERE target = ? AND kind = 'included')";
        self.run(sql, [campaign, title.as_str()])
    }

    /// For players, the history of a page that was secret begins when it is revealed.
    pub(super) fn set_wiki_page_secret(&self, page: i64, is_secret: bool) -> Result<()> {
        self.run("UPDATE wiki_pages SET secret = ? WHERE id = ?", params![is_secret, page])?;
        self.run("UPDATE wiki_revisions SET shown = 0 WHERE page = ? AND ?", params![page, is_secret])
    }

    /// Takes from the players' history each version in which what is now secret stood openly.
    pub(super) fn veil_wiki_history(&self, page: i64, text: &str) -> Result<()> {
        if !secrets::has_any(text) {
            return Ok(());
        }
        let (telltales, reader) = (Telltales::of(text), self.reader());
        let sql = "SELECT id, text FROM wiki_revisions WHERE page = ? AND shown";
        for (revision, text) in reader.all(sql, [page], |row| <(i64, Option<i64>)>::try_from(row))? {
            if reader.wiki_text(text)?.is_some_and(|version| telltales.show_in(&version)) {
                self.run("UPDATE wiki_revisions SET shown = 0 WHERE id = ?", [revision])?;
            }
        }
        Ok(())
    }
}
