//! Changing pages. Each change leaves a backlog for [`Wiki::index_some`], and says whether players can tell.

use fablehowl_wiki::{
    Namespace, Title,
    changes::{merge, tidy},
    exchange::Revision,
    limits::{LARGEST_PAGE, LONGEST_COMMENT},
    redirect_in,
    search::fold,
    secrets,
};
use rusqlite::params;

use super::{
    Look, Result, Wiki, WikiError, WikiSaved,
    rows::{Page, title_in},
};
use crate::{Picture, Writer};

#[derive(Clone, Debug)]
pub struct Signature {
    pub author: String,
    /// In seconds since 1970.
    pub at: i64,
}

pub struct Edit<'e> {
    pub title: &'e str,
    pub text: &'e str,
    /// The text that the editor began with, which is empty for a new page.
    pub base: &'e str,
    pub comment: &'e str,
    /// A new page is to be the GM's alone.
    pub is_secret: bool,
}

pub struct Move<'m> {
    pub from: &'m str,
    pub to: &'m str,
    pub leaves_redirect: bool,
    pub takes_subpages: bool,
}

fn refuse<T>(words: impl Into<String>) -> Result<T> {
    Err(WikiError::Refused(words.into()))
}

pub(super) fn check_size(text: &str) -> Result<()> {
    if text.len() > LARGEST_PAGE { refuse(format!("A page can be {} MB at most.", LARGEST_PAGE >> 20)) } else { Ok(()) }
}

/// A page's next state.
struct Change {
    title: Title,
    was: Option<Page>,
    text: String,
    is_secret: bool,
    comment: String,
    /// It is a move or an upload, which is recorded although the text stays.
    is_event: bool,
}

impl Change {
    fn of(title: Title, page: Page, comment: impl Into<String>) -> Self {
        let (text, is_secret, comment) = (page.text.clone(), page.is_secret, comment.into());
        Self { title, was: Some(page), text, is_secret, comment, is_event: false }
    }
}

impl Writer<'_> {
    fn change_wiki_page(
        &self,
        campaign: &str,
        change: Change,
        Signature { author, at }: Signature,
    ) -> crate::Result<bool> {
        let Change { title, was, text, is_secret, comment, is_event } = change;
        if !is_event && was.as_ref().is_some_and(|was| was.text == text && was.is_secret == is_secret) {
            return Ok(false);
        }
        let before = was.as_ref().filter(|was| !was.is_secret).map(|was| secrets::public(&was.text));
        let after = (!is_secret).then(|| secrets::public(&text));
        let is_noticed = before != after || is_event && !is_secret;
        let page = self.wiki_page_id(campaign, &title)?;
        self.set_wiki_page_secret(page, is_secret)?;
        if was.as_ref().is_none_or(|was| secrets::passages(&was.text) != secrets::passages(&text)) {
            self.veil_wiki_history(page, &text)?;
        }
        let (is_gm_only, text) = (is_secret || !is_noticed, Some(text));
        self.append_wiki_revision(page, Revision { at, author, comment, is_minor: false, text, is_gm_only })?;
        self.settle_wiki_page(campaign, page, &title)?;
        Ok(is_noticed)
    }
}

impl Look<'_> {
    fn existing(&self, title: &str) -> Result<(Title, Page)> {
        let title = self.title(title)?;
        let page = self.page(&title)?.ok_or_else(|| WikiError::Missing(format!("page called {title}")))?;
        Ok((title, page))
    }

    fn plan_edit(&self, edit: &Edit<'_>) -> Result<(WikiSaved, Option<Change>)> {
        let (title, yours) = (self.title(edit.title)?, tidy(edit.text));
        let was = self.reader.whole_wiki_page(self.campaign, &title)?;
        let seen = was.clone().and_then(|page| self.seen(page));
        // A page that has gone since the editor opened it is written anew.
        let theirs = seen.as_ref().map_or(edit.base, |page| &page.text);
        let text = match merge(edit.base, &yours, theirs) {
            Ok(text) => text,
            Err(marked) => return Ok((WikiSaved::Conflict { theirs: theirs.to_owned(), marked }, None)),
        };
        check_size(&text)?;
        if !self.is_gm() && (edit.is_secret || secrets::has_any(&text)) {
            return refuse("Only the GM can keep secrets. To show the tag itself, write &lt;secret>.");
        } else if !self.is_gm() && seen.is_none() && title.namespace() == Namespace::FILE {
            return refuse("Only the GM can add a picture.");
        }
        let saved = WikiSaved::Saved { title: title.to_string(), merged: text != yours };
        let text = match &was {
            // To a player the title is free. What the GM wrote stays on the page, and stays secret.
            Some(hidden) if seen.is_none() => format!("{text}\n\n{}", secrets::seal(&hidden.text)),
            Some(whole) if !self.is_gm() && text == theirs => whole.text.clone(),
            Some(whole) if !self.is_gm() => secrets::weave(&whole.text, &text),
            _ => text,
        };
        let is_secret = seen.map_or(edit.is_secret, |page| page.is_secret);
        let comment = tidy(edit.comment.trim()).chars().take(LONGEST_COMMENT).collect();
        Ok((saved, Some(Change { title, was, text, is_secret, comment, is_event: false })))
    }

    fn plan_move(&self, order: &Move<'_>) -> Result<Vec<(Title, Title, Page)>> {
        let ((from, page), to) = (self.existing(order.from)?, self.title(order.to)?);
        if (from.namespace() == Namespace::FILE) != (to.namespace() == Namespace::FILE) {
            return refuse("A picture's title must begin with \"File:\", and no other page's can.");
        }
        let mut moves = vec![(from.clone(), to.clone(), page)];
        let sql = "SELECT title, namespace FROM wiki_pages
            WHERE campaign = ?1 AND title > ?2 || '/' AND title < ?2 || '0' AND ?3 ORDER BY title";
        for subpage in self.reader.all(sql, params![self.campaign, from.as_str(), order.takes_subpages], title_in)? {
            let target = self.title(&format!("{to}{}", &subpage.as_str()[from.as_str().len()..]))?;
            moves.extend(self.page(&subpage)?.map(|page| (subpage, target, page)));
        }
        for (from, to, _) in &moves {
            // Only the redirect that an earlier move left behind may be written over.
            let leads_back = |page: Page| redirect_in(&page.text, self.site).is_some_and(|it| it.title == *from);
            let revisions = self.revisions(Some(to), 0, 2)?.len();
            if from == to || revisions > 1 || revisions == 1 && !self.page(to)?.is_some_and(leads_back) {
                return refuse(format!("There is already a page called {to}."));
            }
        }
        Ok(moves)
    }
}

impl Wiki<'_> {
    fn change(&self, by: Signature, plan: impl FnOnce(Look<'_>) -> Result<Change>) -> Result<bool> {
        let _turn = self.turn();
        let change = self.look(plan)?;
        self.write(move |writer, campaign| writer.change_wiki_page(campaign, change, by))
    }

    /// Merges the edit with any made since its base. A player's leaves the secret passages where they were.
    pub fn save(&self, edit: &Edit<'_>, by: Signature) -> Result<(WikiSaved, bool)> {
        check_size(edit.text)?;
        let _turn = self.turn();
        match self.look(|look| look.plan_edit(edit))? {
            (saved, Some(change)) => {
                Ok((saved, self.write(move |writer, campaign| writer.change_wiki_page(campaign, change, by))?))
            }
            (conflict, None) => Ok((conflict, false)),
        }
    }

    pub fn set_secret(&self, title: &str, is_secret: bool, by: Signature) -> Result<bool> {
        self.change(by, |look| {
            let (title, page) = look.existing(title)?;
            Ok(Change { is_secret, ..Change::of(title, page, if is_secret { "Made secret" } else { "Revealed" }) })
        })
    }

    pub fn reveal(&self, title: &str, passage: &str, by: Signature) -> Result<bool> {
        self.change(by, |look| {
            let (title, page) = look.existing(title)?;
            let missing = || WikiError::Missing(format!("such secret passage in {title} now"));
            let text = tidy(&secrets::reveal(&page.text, passage).ok_or_else(missing)?);
            Ok(Change { text, ..Change::of(title, page, "Revealed a passage") })
        })
    }

    /// Gives the new title.
    pub fn move_page(&self, order: &Move<'_>, by: Signature) -> Result<(String, bool)> {
        let _turn = self.turn();
        let (moves, leaves_redirect) = (self.look(|look| look.plan_move(order))?, order.leaves_redirect);
        self.write(move |writer, campaign| {
            let (title, mut is_noticed) = (moves[0].1.to_string(), false);
            for (from, to, page) in moves {
                let (comment, is_secret) = (format!("Moved {from} to {to}"), page.is_secret);
                writer.run("DELETE FROM wiki_pages WHERE campaign = ? AND title = ?", [campaign, to.as_str()])?;
                let values = params![to.as_str(), to.namespace().0, fold(to.as_str()), page.id];
                writer.run("UPDATE wiki_pages SET title = ?, namespace = ?, folded = ? WHERE id = ?", values)?;
                writer.unsettle_wiki_pages_including(campaign, &from)?;
                let text =
                    format!("#REDIRECT [[{}{to}]]", if to.namespace() == Namespace::CATEGORY { ":" } else { "" });
                let moved = Change { is_event: true, ..Change::of(to, page, &comment) };
                is_noticed |= writer.change_wiki_page(campaign, moved, by.clone())?;
                if leaves_redirect {
                    let left = Change { title: from, was: None, text, is_secret, comment, is_event: true };
                    writer.change_wiki_page(campaign, left, by.clone())?;
                }
            }
            Ok((title, is_noticed))
        })
    }

    /// With its history, for good.
    pub fn delete(&self, title: &str) -> Result<bool> {
        let _turn = self.turn();
        let (title, page) = self.look(|look| look.existing(title))?;
        self.write(move |writer, campaign| {
            writer.run("DELETE FROM wiki_pages WHERE id = ?", [page.id])?;
            writer.unsettle_wiki_pages_including(campaign, &title).map(|()| !page.is_secret)
        })
    }

    /// Adds or replaces the picture of `File:name`, and gives that title. It never reveals a page.
    pub fn set_picture(&self, name: &str, picture: Picture, is_secret: bool, by: Signature) -> Result<(String, bool)> {
        let _turn = self.turn();
        let change = self.look(|look| {
            let title = Some(look.title(name)?).filter(|title| title.namespace() == Namespace::FILE);
            let title = title.map_or_else(|| look.title(&format!("File:{name}")), Ok)?;
            let was = look.page(&title)?;
            let (text, was_secret) = was.clone().map(|page| (page.text, page.is_secret)).unwrap_or_default();
            let comment = "Added a picture".to_owned();
            Ok(Change { title, was, text, is_secret: is_secret || was_secret, comment, is_event: true })
        })?;
        self.write(move |writer, campaign| {
            let (title, Picture { version, media_type, bytes }) = (change.title.clone(), picture);
            let is_noticed = writer.change_wiki_page(campaign, change, by)?;
            let values = params![writer.wiki_page_id(campaign, &title)?, version, media_type, bytes];
            writer.run("REPLACE INTO wiki_pictures VALUES (?, ?, ?, ?)", values)?;
            Ok((title.to_string(), is_noticed))
        })
    }
}
