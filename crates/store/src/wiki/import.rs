//! Importing. The file is staged in chunks that nobody sees, and switched in by one write once it has proved sound.

use std::{
    collections::HashMap,
    io::Read,
    sync::atomic::{AtomicI64, Ordering},
};

use fablehowl_wiki::{
    Site, Title,
    exchange::{Entry, Import, ReadError, Revision},
    secrets,
};
use rusqlite::{Row, params};

use super::{
    Look, Result, Wiki, WikiImported,
    rows::{WRITTEN_HERE, digest, title_in},
};
use crate::Writer;

pub const DROP_UNFINISHED_IMPORTS: &str = "BEGIN;
    DELETE FROM wiki_texts WHERE id IN (SELECT text FROM wiki_staged);
    DELETE FROM wiki_staged WHERE import NOTNULL;
    COMMIT;";

const CHUNK_BYTES: usize = 2 << 20;
/// What a revision counts for in a chunk, beside its text.
const REVISION_BYTES: usize = 1 << 10;

static IMPORTS: AtomicI64 = AtomicI64::new(0);

/// Enough of a revision to know it again.
struct Print {
    id: i64,
    at: i64,
    author: String,
    digest: Option<i64>,
}

impl Print {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: row.get(0)?, at: row.get("at")?, author: row.get("author")?, digest: row.get("digest")? })
    }

    /// Takes the revision that this one is, from among those of its second.
    fn take_from(&self, others: &mut Vec<Self>) -> Option<Self> {
        let lacks_text = |other: &Self| other.author == self.author && other.digest.zip(self.digest).is_none();
        let at = others.iter().position(|other| other.digest == self.digest);
        Some(others.swap_remove(at.or_else(|| others.iter().position(lacks_text))?))
    }
}

impl Look<'_> {
    /// An empty wiki becomes like the other. Otherwise it learns the namespaces that would rename none of its pages.
    fn site_with(&self, theirs: Option<&Site>) -> Result<Site> {
        let has_page_like = |start: &str| {
            let sql =
                "SELECT 1 FROM wiki_pages WHERE campaign = ?1 AND lower(substr(title, 1, length(?2))) = lower(?2)";
            self.reader.first(sql, [self.campaign, start], |_| Ok(())).map(|found| found.is_some())
        };
        let mut site = self.site.clone();
        match theirs {
            Some(theirs) if !has_page_like("")? => site = theirs.clone(),
            _ => {}
        }
        for (namespace, name) in theirs.iter().flat_map(|theirs| &theirs.namespaces) {
            if site.namespace_named(name).is_none() && !has_page_like(&format!("{name}:"))? {
                site.learn(*namespace, name);
            }
        }
        Ok(site)
    }
}

impl Writer<'_> {
    fn stage_wiki_entry(&self, import: i64, title: &Title, entry: &Entry) -> crate::Result<()> {
        let Revision { at, author, comment, is_minor, text, is_gm_only } = &entry.revision;
        let (text, public) = (text.as_deref(), text.as_deref().map(secrets::public));
        let id = text.map(|text| self.add_wiki_text(text)).transpose()?;
        let (size, whole) = text.map(|text| (text.len() as i64, digest(text))).unzip();
        let public_size = public.as_ref().map(|public| public.len() as i64);
        let public = if public_size == size { whole } else { public.as_deref().map(digest) };
        let (name, namespace, secret, place) = (title.as_str(), title.namespace().0, entry.is_secret_page, entry.order);
        self.run(
            "INSERT INTO wiki_staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                import,
                name,
                namespace,
                secret,
                at,
                place,
                author,
                comment,
                is_minor,
                id,
                whole,
                size,
                public_size,
                !is_gm_only,
                public
            ],
        )
    }

    /// Moves a page's new revisions into its history, and says whether there were any.
    fn take_staged_revisions(
        &self,
        (import, title, page): (i64, &Title, i64),
        is_shown: bool,
        summary: &mut WikiImported,
    ) -> crate::Result<bool> {
        let (reader, mut known) = (self.reader(), HashMap::<i64, Vec<Print>>::new());
        for print in
            reader.all("SELECT id, at, author, digest FROM wiki_revisions WHERE page = ?", [page], Print::read)?
        {
            known.entry(print.at).or_default().push(print);
        }
        // A file may hold a page twice.
        let sql = "SELECT min(rowid), at, author, digest, public_digest FROM wiki_staged WHERE import = ? AND title = ?
            GROUP BY at, place, digest ORDER BY at, place";
        let read = |row: &Row<'_>| Ok((Print::read(row)?, row.get::<_, Option<i64>>("public_digest")?));
        let (before, mut last) = (summary.new_revisions, (None, None));
        for (print, public) in reader.all(sql, params![import, title.as_str()], read)? {
            let changes_only_secrets = print.digest != last.0 && public == last.1;
            last = if public.is_some() { (print.digest, public) } else { last };
            match known.get_mut(&print.at).and_then(|others| print.take_from(others)) {
                Some(same) if same.digest.is_some() || print.digest.is_none() => {
                    summary.known_revisions += 1;
                    continue;
                }
                Some(without_text) => self.run("DELETE FROM wiki_revisions WHERE id = ?", [without_text.id])?,
                None => {}
            }
            let sql =
                "INSERT INTO wiki_revisions SELECT NULL, ?, at, place, author, comment, minor, text, digest, size,
                public_size, shown AND ? FROM wiki_staged WHERE rowid = ?";
            self.run(sql, params![page, is_shown && !changes_only_secrets, print.id])?;
            self.run("DELETE FROM wiki_staged WHERE rowid = ?", [print.id])?;
            summary.new_revisions += 1;
            summary.without_text += u32::from(print.digest.is_none());
        }
        Ok(summary.new_revisions > before)
    }

    fn switch_wiki_page_in(
        &self,
        (campaign, import): (&str, i64),
        (title, is_secret): &(Title, bool),
        summary: &mut WikiImported,
    ) -> crate::Result<()> {
        let (was, page) = (self.reader().whole_wiki_page(campaign, title)?, self.wiki_page_id(campaign, title)?);
        let sql = "SELECT 1 FROM wiki_pages p JOIN wiki_revisions r ON page = p.id AND r.text = p.text
            WHERE p.id = ? AND place = ?";
        let is_ours = was.is_some() && self.reader().first(sql, [page, WRITTEN_HERE], |_| Ok(()))?.is_some();
        let guarded = was.as_ref().filter(|was| is_ours && secrets::has_any(&was.text));
        let is_secret = *is_secret || was.as_ref().is_some_and(|was| was.is_secret);
        if !self.take_staged_revisions((import, title, page), !is_secret && guarded.is_none(), summary)? {
            return Ok(());
        }
        if is_secret {
            self.set_wiki_page_secret(page, true)?;
        }
        self.settle_wiki_page(campaign, page, title)?;
        let Some(now) = self.reader().whole_wiki_page(campaign, title)? else { return Ok(()) };
        *(if was.is_some() { &mut summary.changed_pages } else { &mut summary.new_pages }) += 1;
        let Some(ours) = guarded.filter(|was| was.text != now.text) else {
            return self.veil_wiki_history(page, &now.text);
        };
        summary.kept_pages += 1;
        let (author, comment) = ("Import".to_owned(), "Kept the version that has secret passages".to_owned());
        let text = Some(ours.text.clone());
        self.append_wiki_revision(page, Revision { author, comment, text, is_gm_only: true, ..Revision::default() })?;
        self.settle_wiki_page(campaign, page, title)
    }

    fn switch_wiki_import_in(&self, campaign: &str, import: i64, site: &Site) -> crate::Result<WikiImported> {
        if *site != self.reader().wiki_site(campaign)? {
            self.set_wiki_site(campaign, site)?;
            self.run("UPDATE wiki_pages SET stale = 1 WHERE campaign = ?", [campaign])?;
        }
        let (mut summary, mut after) = (WikiImported::default(), String::new());
        let sql = "SELECT title, namespace, max(secret) FROM wiki_staged WHERE import = ? AND title > ?
            GROUP BY title ORDER BY title LIMIT 1";
        let read = |row: &Row<'_>| Ok((title_in(row)?, row.get(2)?));
        while let Some(next) = self.reader().first(sql, params![import, after], read)? {
            self.switch_wiki_page_in((campaign, import), &next, &mut summary)?;
            after = next.0.to_string();
        }
        self.drop_wiki_import(import).map(|()| summary)
    }

    fn drop_wiki_import(&self, import: i64) -> crate::Result<()> {
        self.run("DELETE FROM wiki_texts WHERE id IN (SELECT text FROM wiki_staged WHERE import = ?)", [import])?;
        self.run("DELETE FROM wiki_staged WHERE import = ?", [import])
    }
}

impl Wiki<'_> {
    /// Takes in what is new in an XML export or an Atom feed: all of it, or nothing. With `is_secret`, each page that
    /// it adds or changes is the GM's alone. The pages then wait for [`Self::index_some`].
    pub fn import(&self, file: impl Read, is_secret: bool) -> Result<WikiImported> {
        let import = IMPORTS.fetch_add(1, Ordering::Relaxed);
        let outcome = self.stage(import, file, is_secret).and_then(|site| {
            let _turn = self.turn();
            self.write(move |writer, campaign| writer.switch_wiki_import_in(campaign, import, &site))
        });
        if outcome.is_err() {
            self.write(move |writer, _| writer.drop_wiki_import(import))?;
        }
        outcome
    }

    fn stage(&self, import: i64, file: impl Read, is_secret: bool) -> Result<Site> {
        let mut file = Import::open(file)?;
        let mut next = Some(file.next_entry()?.ok_or(ReadError::NoPages)?);
        let site = self.look(|look| look.site_with(file.site.as_ref()))?;
        while next.is_some() {
            let (mut chunk, mut bytes) = (Vec::new(), 0);
            while let Some(mut entry) = next.take_if(|_| bytes < CHUNK_BYTES) {
                let title = Title::of_page(&entry.title, &site)
                    .map_err(|cause| ReadError::Title { title: entry.title.chars().take(80).collect(), cause })?;
                entry.is_secret_page |= is_secret;
                bytes += REVISION_BYTES + entry.revision.text.as_ref().map_or(0, String::len);
                chunk.push((title, entry));
                next = file.next_entry()?;
            }
            self.write(move |writer, _| {
                chunk.iter().try_for_each(|(title, it)| writer.stage_wiki_entry(import, title, it))
            })?;
        }
        Ok(site)
    }
}
