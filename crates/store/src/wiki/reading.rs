//! Pages, rendered for their reader.

use std::cell::{Cell, RefCell};

use fablehowl_wiki::{Facts, Namespace, Rendered, Source, Title, changes::tidy, redirect_in, render, secrets};
use rusqlite::params;

use super::{Look, Result, Wiki, WikiBody, WikiError, WikiHeading, WikiPage, editing::check_size, rows::title_in};
use crate::{Picture, StoreError};

/// Redirects that are followed to a page.
const MOST_HOPS: usize = 10;

/// The renderer's way to other pages. It cannot fail, so the first failure waits here.
pub struct Shelf<'s> {
    look: Look<'s>,
    failure: RefCell<Option<StoreError>>,
    /// Something was asked for that players would be given otherwise.
    pub has_met_secret: Cell<bool>,
}

impl<'s> Shelf<'s> {
    pub fn lend<T>(look: Look<'s>, work: impl FnOnce(&Self) -> T) -> Result<T> {
        let shelf = Self { look, failure: RefCell::default(), has_met_secret: Cell::default() };
        let done = work(&shelf);
        shelf.failure.into_inner().map_or(Ok(done), |failure| Err(failure.into()))
    }

    fn or_nothing<T: Default>(&self, found: crate::Result<T>) -> T {
        found.inspect_err(|failure| drop(self.failure.replace(Some(failure.clone())))).unwrap_or_default()
    }
}

impl Source for Shelf<'_> {
    fn text(&self, title: &Title) -> Option<String> {
        let page = self.or_nothing(self.look.page(title))?;
        self.has_met_secret.update(|met| met || page.is_secret || secrets::has_any(&page.text));
        Some(page.text)
    }

    fn exists(&self, title: &Title) -> bool {
        let sql = "SELECT secret FROM wiki_pages WHERE campaign = ? AND title = ? AND text NOTNULL";
        let found = self.look.reader.first(sql, [self.look.campaign, title.as_str()], |row| row.get::<_, bool>(0));
        let is_secret = self.or_nothing(found);
        self.has_met_secret.update(|met| met || is_secret == Some(true));
        is_secret.is_some_and(|is_secret| self.look.is_gm() || !is_secret)
    }

    fn members(&self, category: &Title) -> Vec<Title> {
        let Look { reader, campaign, audience, .. } = self.look;
        let sql = "SELECT title, namespace FROM wiki_links JOIN wiki_seen USING (face) WHERE +campaign = ?
            AND audience & ? AND target = ? AND kind = 'category' ORDER BY sort_key, title";
        self.or_nothing(reader.all(sql, params![campaign, audience, category.as_str()], title_in))
    }

    fn picture(&self, file: &Title) -> Option<String> {
        self.exists(file).then(|| self.or_nothing(self.look.picture_address(file))).flatten()
    }
}

/// A page as `fablehowl wiki inspect` reports it.
pub struct Inspection {
    pub title: Title,
    pub html: String,
    pub facts: Facts,
    pub revisions: u32,
}

impl Look<'_> {
    fn render(&self, title: &Title, text: &str) -> Result<Rendered> {
        Shelf::lend(*self, |shelf| render(title, text, self.site, shelf))
    }

    pub(super) fn body(&self, title: &Title, text: &str) -> Result<WikiBody> {
        let Rendered { html, contents, facts } = self.render(title, text)?;
        Ok(WikiBody {
            display_title: facts.display_title.unwrap_or_else(|| title.to_string()),
            html,
            contents: contents
                .into_iter()
                .map(|it| WikiHeading { level: it.level, text: it.text, id: it.id })
                .collect(),
            categories: facts.categories.iter().map(|(category, _)| category.to_string()).collect(),
            notices: facts.notices.into_iter().collect(),
            not_understood: facts.not_understood.into_iter().collect(),
        })
    }

    fn picture_address(&self, file: &Title) -> crate::Result<Option<String>> {
        let sql = "SELECT version FROM wiki_pictures JOIN wiki_pages ON id = page
            WHERE campaign = ? AND title = ? AND (? OR NOT secret)";
        let version = self.reader.first(sql, params![self.campaign, file.as_str(), self.is_gm()], |row| row.get(0))?;
        Ok(version.map(|version: String| format!("/api/campaigns/{}/wiki/pictures/{version}", self.campaign)))
    }

    /// The last page that redirects lead to and its section or, if they never end, a notice.
    fn follow(&self, start: &Title) -> Result<Result<(Title, Option<String>), String>> {
        let (mut path, mut section) = (vec![start.clone()], None);
        while let Some(page) = self.page(&path[path.len() - 1])?
            && let Some(redirect) = redirect_in(&page.text, self.site)
            && self.exists(&redirect.title)?
        {
            let is_loop = path.contains(&redirect.title);
            path.push(redirect.title);
            if is_loop || path.len() > MOST_HOPS {
                let path = path.iter().map(Title::as_str).collect::<Vec<_>>().join(" → ");
                let fault = if is_loop { "go round in a loop" } else { "go on too long" };
                return Ok(Err(format!("These redirects {fault}: {path}.")));
            }
            section = section.or(redirect.section);
        }
        Ok(Ok((path.swap_remove(path.len() - 1), section)))
    }

    fn view(&self, title: &Title) -> Result<WikiPage> {
        let page = self.page(title)?;
        let text = page.as_ref().map_or("", |page| &page.text);
        let mut parents = Vec::new();
        for parent in std::iter::successors(title.parent(), Title::parent) {
            if self.exists(&parent)? {
                parents.insert(0, parent.to_string());
            }
        }
        Ok(WikiPage {
            title: title.to_string(),
            body: self.body(title, text)?,
            secret: page.as_ref().is_some_and(|page| page.is_secret),
            passages: secrets::passages(text).into_iter().map(str::to_owned).collect(),
            revision: self.revisions(Some(title), 0, 1)?.pop().map(|(revision, _)| revision),
            redirected_from: None,
            section: None,
            parents,
            subpages: self.subpages(title)?,
            is_category: title.namespace() == Namespace::CATEGORY,
            is_file: title.namespace() == Namespace::FILE,
            picture: self.picture_address(title)?,
            text: page.map(|page| page.text),
        })
    }
}

impl Wiki<'_> {
    /// There is an answer for any title, whether or not its page has been written.
    pub fn page(&self, title: &str, follows_redirects: bool) -> Result<WikiPage> {
        self.look(|look| {
            let asked = look.title(title)?;
            match if follows_redirects { look.follow(&asked)? } else { Ok((asked.clone(), None)) } {
                Ok((title, section)) => {
                    let redirected_from = (title != asked).then(|| asked.to_string());
                    Ok(WikiPage { redirected_from, section, ..look.view(&title)? })
                }
                Err(notice) => look.view(&asked).map(|mut page| {
                    page.body.notices.push(notice);
                    page
                }),
            }
        })
    }

    pub fn preview(&self, title: &str, text: &str) -> Result<WikiBody> {
        check_size(text)?;
        self.look(|look| look.body(&look.title(title)?, &tidy(text)))
    }

    pub fn picture(&self, version: &str) -> Result<Picture> {
        let sql = "SELECT version, media_type, bytes FROM wiki_pictures JOIN wiki_pages ON id = page
            WHERE campaign = ? AND version = ? AND (? OR NOT secret)";
        let found = self.look(|look| {
            Ok(look.reader.first(sql, params![look.campaign, version, look.is_gm()], |row| {
                Ok(Picture { version: row.get(0)?, media_type: row.get(1)?, bytes: row.get(2)? })
            })?)
        });
        found?.ok_or_else(|| WikiError::Missing("such picture".to_owned()))
    }

    /// Renders every page, in the order of their titles.
    pub fn inspect(&self, mut each: impl FnMut(Inspection) -> std::io::Result<()>) -> Result<()> {
        self.look(|look| {
            for title in look.titles()? {
                let Some(page) = look.page(&title)? else { continue };
                let Rendered { html, mut facts, .. } = look.render(&title, &page.text)?;
                facts.notices.extend(look.follow(&title)?.err());
                let revisions = look.revisions(Some(&title), 0, 1)?.pop().map_or(0, |(last, _)| last.number);
                each(Inspection { title, html, facts, revisions })?;
            }
            Ok(())
        })
    }
}
