//! Links, categories and the search index. They follow from the pages, a slice at a time, and carry on after a crash.

use std::collections::BTreeSet;

use fablehowl_wiki::{Facts, Title, analyse, search::fold, secrets};
use rusqlite::params;

use super::{Audience, Look, Result, Wiki, reading::Shelf, rows::title_in};
use crate::Writer;

/// One write holds this many pages, or about this many bytes, so that play never waits long for the writer.
const SLICE_PAGES: u32 = 250;
const SLICE_BYTES: usize = 2 << 20;
const EVERYONE: i64 = Audience::Gm as i64 | Audience::Players as i64;

struct Face {
    audience: i64,
    facts: Facts,
    words: String,
    folded: String,
}

impl Look<'_> {
    fn face(&self, title: &Title, text: &str) -> Result<(Face, bool)> {
        Shelf::lend(*self, |shelf| {
            let (facts, words) = analyse(title, text, self.site, shelf);
            (Face { audience: self.audience as i64, facts, folded: fold(&words), words }, shelf.has_met_secret.get())
        })
    }

    fn faces(&self, title: &Title) -> Result<Vec<Face>> {
        let [gm, players] = [Audience::Gm, Audience::Players].map(|audience| Self { audience, ..*self });
        let Some(page) = gm.page(title)? else { return Ok(Vec::new()) };
        let (face, has_met_secret) = gm.face(title, &page.text)?;
        if !(page.is_secret || has_met_secret || secrets::has_any(&page.text)) {
            return Ok(vec![Face { audience: EVERYONE, ..face }]);
        }
        let public = players.seen(page).map(|page| players.face(title, &page.text)).transpose()?;
        Ok([face].into_iter().chain(public.map(|(face, _)| face)).collect())
    }
}

impl Writer<'_> {
    fn add_wiki_face(
        &self,
        page: i64,
        title: &Title,
        Face { audience, facts, words, folded }: &Face,
    ) -> crate::Result<()> {
        let redirect = facts.redirect.as_ref().map(|it| it.title.as_str());
        let values = params![page, audience, facts.display_title, redirect, words];
        self.run("INSERT INTO wiki_faces VALUES (NULL, ?, ?, ?, ?, ?)", values)?;
        let face = self.0.last_insert_rowid();
        let titles = fold(&format!("{title} {}", facts.display_title.as_deref().unwrap_or_default()));
        self.run("INSERT INTO wiki_search (rowid, title, words) VALUES (?, ?, ?)", params![face, titles, folded])?;
        let link = |kind: &str, target: &str, key: &str| {
            self.run("INSERT INTO wiki_links VALUES (?, ?, ?, ?)", params![face, kind, target, key])
        };
        let mut mentions = BTreeSet::new();
        for (kind, targets) in [("link", &facts.links), ("included", &facts.included), ("shown", &facts.shown)] {
            for target in targets {
                if kind != "included" && target.name_in_game().is_some() {
                    mentions.insert(fold(target.as_str()));
                } else {
                    link(kind, target.as_str(), "")?;
                }
            }
        }
        mentions.iter().try_for_each(|target| link("mention", target, ""))?;
        for (category, key) in &facts.categories {
            let key = if key.is_empty() { title.name() } else { key };
            // A key such as " " or "*" asks for the top of the list.
            let start = if key.starts_with(char::is_alphanumeric) { "" } else { " " };
            link("category", category.as_str(), &[start, &fold(key)].concat())?;
        }
        Ok(())
    }
}

impl Wiki<'_> {
    /// How many pages are missing from lists and searches until they have been indexed.
    pub fn backlog(&self) -> Result<u32> {
        let sql = "SELECT count(*) FROM wiki_pages INDEXED BY stale_wiki_pages WHERE campaign = ? AND stale";
        Ok(self.store.read(|reader| reader.first(sql, [self.campaign], |row| row.get(0)))?.unwrap_or(0))
    }

    /// Indexes a slice of the backlog, and says whether there may be more.
    pub fn index_some(&self) -> Result<bool> {
        let _turn = self.turn();
        let (slice, has_more) = self.look(|look| {
            let sql = "SELECT id, title, namespace FROM wiki_pages INDEXED BY stale_wiki_pages
                WHERE campaign = ? AND stale LIMIT ?";
            let read = |row: &rusqlite::Row<'_>| Ok((row.get::<_, i64>(0)?, title_in(row)?));
            let (mut slice, mut bytes) = (Vec::new(), 0);
            for (page, title) in look.reader.all(sql, params![look.campaign, SLICE_PAGES], read)? {
                let faces = look.faces(&title)?;
                bytes += faces.iter().map(|face| face.words.len()).sum::<usize>();
                slice.push((page, title, faces));
                if bytes > SLICE_BYTES {
                    break;
                }
            }
            let has_more = bytes > SLICE_BYTES || slice.len() == SLICE_PAGES as usize;
            Ok((slice, has_more))
        })?;
        if slice.is_empty() {
            return Ok(false);
        }
        self.write(move |writer, _| {
            // FTS5 writes out what it holds at each statement that may need rolling back, so those all come first.
            for (page, ..) in &slice {
                writer.run("DELETE FROM wiki_faces WHERE page = ?", [page])?;
                writer.run("UPDATE wiki_pages SET stale = 0 WHERE id = ?", [page])?;
            }
            for (page, title, faces) in &slice {
                faces.iter().try_for_each(|face| writer.add_wiki_face(*page, title, face))?;
            }
            Ok(has_more)
        })
    }
}
