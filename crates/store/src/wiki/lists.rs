//! Lists of pages, and search.

use fablehowl_wiki::{Title, search};
use rusqlite::params;

use super::{Look, Result, Wiki, WikiEntry, WikiList, WikiListKind, WikiMark, WikiRun};

const PAGEFUL: u32 = 200;
const FOUND_AT_ONCE: u32 = 20;

// Each takes a campaign, an audience and a subject, and gives a title, its secrecy, its redirect, a count and a face.

const PAGES: &str = "SELECT title, secret, redirect, 0, face FROM wiki_seen
    WHERE campaign = ?1 AND audience & ?2 AND instr(folded, ?3) ORDER BY instr(folded, ?3) > 1, folded, title";

const SUBPAGES: &str = "SELECT title, secret, redirect, 0, face FROM wiki_seen
    WHERE campaign = ?1 AND audience & ?2 AND title > ?3 || '/' AND title < ?3 || '0' AND redirect ISNULL
    ORDER BY folded, title";

const CATEGORIES: &str = "SELECT name, max(secret), NULL, sum(members), 0 FROM (
        SELECT target AS name, 0 AS secret, 1 AS members FROM wiki_seen JOIN wiki_links USING (face)
        WHERE campaign = ?1 AND audience & ?2 AND kind = 'category'
        UNION ALL SELECT title, secret, 0 FROM wiki_seen WHERE campaign = ?1 AND audience & ?2 AND namespace = 14
    ) GROUP BY name ORDER BY name";

const WANTED: &str = "SELECT target, 0, NULL, count(*), 0 FROM wiki_seen JOIN wiki_links USING (face)
    WHERE campaign = ?1 AND audience & ?2 AND kind = 'link'
    AND NOT EXISTS (SELECT 1 FROM wiki_pages
        WHERE campaign = ?1 AND title = target AND text NOTNULL AND (?2 = 1 OR NOT secret))
    GROUP BY target ORDER BY count(*) DESC, target";

const MEMBERS: &str = "SELECT title, secret, redirect, 0, face FROM wiki_links JOIN wiki_seen USING (face)
    WHERE +campaign = ?1 AND audience & ?2 AND target = ?3 AND kind = 'category'
    ORDER BY namespace <> 14, sort_key, title";

const BACKLINKS: &str = "SELECT DISTINCT title, secret, redirect, 0, face FROM wiki_links JOIN wiki_seen USING (face)
    WHERE +campaign = ?1 AND audience & ?2 AND kind NOT IN ('category', 'mention') AND title <> ?3 AND target IN (
        SELECT ?3 UNION SELECT title FROM wiki_links JOIN wiki_seen USING (face)
        WHERE +campaign = ?1 AND audience & ?2 AND target = ?3 AND redirect = ?3
    ) ORDER BY folded, title";

/// Its subject is folded, and begins with the kind of thing. Pages of that name come first, with the kind or without.
const MENTIONS: &str = "SELECT title, secret, redirect, 0, face FROM (
        SELECT *, 0 AS rank FROM wiki_seen WHERE campaign = ?1 AND folded IN (?3, substr(?3, instr(?3, ' ') + 1))
        UNION ALL SELECT wiki_seen.*, 1 FROM wiki_links JOIN wiki_seen USING (face)
        WHERE +campaign = ?1 AND target = ?3 AND kind = 'mention'
    ) WHERE audience & ?2 GROUP BY face ORDER BY min(rank), folded, title";

/// Not by FTS5's rank, which weighs words by how common they are in every page, the secret ones too (P9). Pages with
/// the words in their titles come first, and of those the shortest titles.
const SEARCH: &str = "SELECT s.title, secret, redirect, 0, face FROM wiki_search CROSS JOIN wiki_seen s
    ON face = wiki_search.rowid WHERE wiki_search MATCH ?3 AND campaign = ?1 AND audience & ?2
    ORDER BY iif(face IN (SELECT rowid FROM wiki_search WHERE title MATCH ?3), length(folded), 1000),
        redirect NOTNULL, folded, s.title";

impl Look<'_> {
    fn entries(&self, sql: &str, subject: &str, skip: u32, most: u32) -> Result<Vec<(WikiEntry, i64)>> {
        let values = params![self.campaign, self.audience, subject, most, skip];
        Ok(self.reader.all(&format!("{sql} LIMIT ?4 OFFSET ?5"), values, |row| {
            let (title, secret, redirect, count, face) = row.try_into()?;
            Ok((WikiEntry { title, secret, redirect, count, excerpt: Vec::new() }, face))
        })?)
    }

    pub(super) fn subpages(&self, title: &Title) -> Result<Vec<WikiEntry>> {
        let most = if title.namespace().has_subpages() { PAGEFUL } else { 0 };
        Ok(self.entries(SUBPAGES, title.as_str(), 0, most)?.into_iter().map(|(entry, _)| entry).collect())
    }

    fn search(&self, query: &str, skip: u32, most: u32) -> Result<Vec<(WikiEntry, i64)>> {
        let terms = search::terms(query);
        // A folded term has only letters, digits and spaces.
        let wanted: String = terms.iter().map(|term| format!("\"{term}\"* ")).collect();
        let mut found = if terms.is_empty() { Vec::new() } else { self.entries(SEARCH, &wanted, skip, most)? };
        for (entry, face) in &mut found {
            let sql = "SELECT words FROM wiki_faces WHERE id = ?";
            let words: String = self.reader.first(sql, [*face], |row| row.get(0))?.unwrap_or_default();
            let run =
                |(is_found, text)| WikiRun { mark: if is_found { WikiMark::Found } else { WikiMark::Plain }, text };
            entry.excerpt = search::excerpt(&words, &terms).into_iter().map(run).collect();
        }
        Ok(found)
    }
}

impl Wiki<'_> {
    /// `subject` is the words or the title that the kind of list asks for.
    pub fn list(&self, kind: WikiListKind, subject: &str, skip: u32) -> Result<WikiList> {
        let most = if kind == WikiListKind::Search { FOUND_AT_ONCE } else { PAGEFUL };
        let found = self.look(|look| {
            let entries = |sql, subject: &str| look.entries(sql, subject, skip, most + 1);
            match kind {
                WikiListKind::Pages => entries(PAGES, &search::fold(subject)),
                WikiListKind::Categories => entries(CATEGORIES, ""),
                WikiListKind::Wanted => entries(WANTED, ""),
                WikiListKind::Members => entries(MEMBERS, look.title(subject)?.as_str()),
                WikiListKind::Mentions => entries(MENTIONS, &search::fold(subject)),
                WikiListKind::Backlinks => match look.title(subject)? {
                    title if title.name_in_game().is_some() => entries(MENTIONS, &search::fold(subject)),
                    title => entries(BACKLINKS, title.as_str()),
                },
                WikiListKind::Search => look.search(subject, skip, most + 1),
            }
        })?;
        let more = found.len() > most as usize;
        Ok(WikiList { entries: found.into_iter().map(|(entry, _)| entry).take(most as usize).collect(), more })
    }
}
