//! Revisions: a page's history, recent changes, old versions, and the export that holds them all.

use std::io::Write;

use fablehowl_wiki::{
    Title,
    changes::{Fate, diff},
    exchange::{Export, PageHead, Revision},
    redirect_in,
};
use rusqlite::params;

use super::{
    Look, Result, Wiki, WikiError, WikiMark, WikiRevision, WikiRevisions, WikiRun, WikiVersion, rows::title_in,
};

const PAGEFUL: u32 = 50;

impl Look<'_> {
    /// Those that have a history, whether or not their text is known.
    pub(super) fn titles(&self) -> Result<Vec<Title>> {
        let sql = "SELECT title, namespace FROM wiki_pages WHERE campaign = ? AND (? OR NOT secret) ORDER BY title";
        Ok(self.reader.all(sql, params![self.campaign, self.is_gm()], title_in)?)
    }

    /// Of one page or of all, the newest first, each with the id of its text.
    pub(super) fn revisions(
        &self,
        of: Option<&Title>,
        skip: u32,
        most: u32,
    ) -> Result<Vec<(WikiRevision, Option<i64>)>> {
        let sql = format!(
            "SELECT title, row_number() OVER (PARTITION BY page ORDER BY at, place, r.id), at, author, comment, minor,
                iif(?2, size, public_size), NOT shown, r.text
            FROM wiki_pages p JOIN wiki_revisions r ON page = p.id
            WHERE campaign = ?1 AND (?2 OR shown AND NOT secret) AND {}
            ORDER BY at DESC, place DESC, r.id DESC LIMIT ?4 OFFSET ?5",
            if of.is_some() { "title = ?3" } else { "?3 ISNULL" }
        );
        let values = params![self.campaign, self.is_gm(), of.map(Title::as_str), most, skip];
        Ok(self.reader.all(&sql, values, |row| {
            let (title, number, at, author, comment, minor, size, secret, text) = row.try_into()?;
            Ok((WikiRevision { title, number, at, author, comment: self.fit(comment), minor, size, secret }, text))
        })?)
    }

    fn text(&self, id: Option<i64>) -> Result<Option<String>> {
        Ok(self.reader.wiki_text(id)?.map(|text| self.fit(text)))
    }

    fn export_page(&self, title: &Title, export: &mut Export<impl Write>) -> Result<()> {
        let (page, revisions) = (self.page(title)?, self.revisions(Some(title), 0, u32::MAX)?);
        if revisions.is_empty() {
            return Ok(());
        }
        let redirect = page.as_ref().and_then(|page| redirect_in(&page.text, self.site)).map(|it| it.title);
        export.page(PageHead { title, redirect: redirect.as_ref(), is_secret: page.is_some_and(|it| it.is_secret) })?;
        for (WikiRevision { at, author, comment, minor, secret, .. }, text) in revisions.into_iter().rev() {
            let text = self.text(text)?;
            export.revision(&Revision { at, author, comment, is_minor: minor, text, is_gm_only: secret })?;
        }
        Ok(())
    }
}

impl Wiki<'_> {
    /// A page's history or, with no title, the recent changes.
    pub fn revisions(&self, title: Option<&str>, skip: u32) -> Result<WikiRevisions> {
        self.look(|look| {
            let title = title.map(|title| look.title(title)).transpose()?;
            let found = look.revisions(title.as_ref(), skip, PAGEFUL + 1)?;
            let more = found.len() > PAGEFUL as usize;
            Ok(WikiRevisions { revisions: found.into_iter().map(|(it, _)| it).take(PAGEFUL as usize).collect(), more })
        })
    }

    /// One version, with how it differs from another or else from the last known before it.
    pub fn version(&self, title: &str, number: u32, against: Option<u32>) -> Result<WikiVersion> {
        self.look(|look| {
            let title = look.title(title)?;
            let all = look.revisions(Some(&title), 0, u32::MAX)?;
            let known = |number: u32| {
                let found = all.iter().find(|(it, text)| it.number == number && text.is_some());
                found.ok_or_else(|| WikiError::Missing(format!("text for version {number} of {title}")))
            };
            let (revision, text) = known(number)?;
            let other = match against {
                Some(number) => known(number)?.1,
                None => all.iter().filter(|(it, _)| it.number < number).find_map(|(_, text)| *text),
            };
            let (text, other) = (look.text(*text)?.unwrap_or_default(), look.text(other)?.unwrap_or_default());
            let run = |(fate, text)| match fate {
                Fate::Kept => WikiRun { mark: WikiMark::Plain, text },
                Fate::Removed => WikiRun { mark: WikiMark::Removed, text },
                Fate::Added => WikiRun { mark: WikiMark::Added, text },
            };
            let changes = diff(&other, &text).into_iter().map(|runs| runs.into_iter().map(run).collect()).collect();
            Ok(WikiVersion { revision: revision.clone(), body: look.body(&title, &text)?, text, changes })
        })
    }

    /// Writes MediaWiki's XML, with every revision that this audience has. Pictures are no part of that format.
    pub fn export(&self, out: impl Write) -> Result<()> {
        self.look(|look| {
            let mut export = Export::start(out, look.site)?;
            look.titles()?.iter().try_for_each(|title| look.export_page(title, &mut export))?;
            Ok(export.finish()?)
        })
    }
}
