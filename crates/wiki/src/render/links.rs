//! `[[Links]]`, categories and redirects.

use std::{borrow::Cow, iter::Peekable, str::Split};

use percent_encoding::percent_decode_str;

use super::{Renderer, anchor, external, headings::ID_PREFIX, quotes};
use crate::{Namespace, Site, Title, TitleError, escape, title::is_forbidden};

/// The other wikis that a new MediaWiki knows, as far as they are still in common use.
const OTHER_WIKIS: [(&str, &str); 12] = [
    ("wikipedia", "en.wikipedia.org"),
    ("wiktionary", "en.wiktionary.org"),
    ("wikt", "en.wiktionary.org"),
    ("wikibooks", "en.wikibooks.org"),
    ("wikiquote", "en.wikiquote.org"),
    ("wikisource", "wikisource.org"),
    ("wikivoyage", "en.wikivoyage.org"),
    ("wikidata", "www.wikidata.org"),
    ("commons", "commons.wikimedia.org"),
    ("metawikimedia", "meta.wikimedia.org"),
    ("mediawikiwiki", "www.mediawiki.org"),
    ("mw", "www.mediawiki.org"),
];

type Pieces<'t> = Peekable<Split<'t, &'static str>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redirect {
    pub title: Title,
    /// The id of the section that it leads to.
    pub section: Option<String>,
}

fn read_redirect<'t>(text: &'t str, site: &Site) -> Option<(Title, String, &'t str)> {
    let rest = escape::strip_prefix_in_any_case(text.trim_start(), "#redirect")?.trim_start();
    let (link, rest) = rest.strip_prefix(':').unwrap_or(rest).trim_start().strip_prefix("[[")?.split_once("]]")?;
    let target = percent_decode_str(link.split('|').next()?).decode_utf8_lossy();
    let (title, fragment) = Title::with_fragment(&target, Namespace::MAIN, site).ok()?;
    Some((title, fragment, rest.trim_start()))
}

pub fn redirect_in(text: &str, site: &Site) -> Option<Redirect> {
    let (title, fragment, _) = read_redirect(text, site)?;
    Some(Redirect { title, section: (!fragment.is_empty()).then(|| format!("{ID_PREFIX}{}", anchor(&fragment))) })
}

fn to_section(fragment: &str) -> String {
    if fragment.is_empty() { String::new() } else { format!("#{ID_PREFIX}{}", escape::for_address(&anchor(fragment))) }
}

pub(super) fn address(title: &Title) -> String {
    format!("?page={}", escape::for_wiki_address(title.as_str()))
}

/// The label of a link that has been read as far as its bar, and what follows the link.
fn label_and_rest(text: &str) -> Option<(&str, &str)> {
    let first = text.chars().next()?.len_utf8();
    let mut end = first + text[first..].find("]]")?;
    // The label may end with an external link.
    end += usize::from(text[end + 2..].starts_with(']') && text[..end].contains('['));
    Some((&text[..end], &text[end + 2..]))
}

/// A picture's caption can hold links, each of which is a piece of its own.
fn caption_and_rest<'t>(start: &str, pieces: &mut Pieces<'t>) -> (String, Option<&'t str>) {
    let mut caption = start.to_owned();
    while let Some(piece) = pieces.next_if(|piece| piece.contains("]]")) {
        caption.push_str("[[");
        if let Some((end, _)) = piece.match_indices("]]").nth(1) {
            return (caption + &piece[..end], Some(&piece[end + 2..]));
        }
        caption.push_str(piece);
    }
    (caption, None)
}

impl Renderer<'_> {
    /// The line that shows where a redirect leads, and the rest of the text.
    pub(super) fn redirect<'t>(&mut self, text: &'t str) -> (String, &'t str) {
        let Some((title, fragment, rest)) = read_redirect(text, self.site) else { return (String::new(), text) };
        self.facts.redirect = redirect_in(text, self.site);
        let label = escape::inert(&format!("{title}{}{fragment}", if fragment.is_empty() { "" } else { "#" }));
        let link = self.page_link(&title, &fragment, &label);
        self.facts.links.insert(title);
        (format!("<p class=\"redirect\">Redirect to: {link}</p>"), rest)
    }

    pub(super) fn page_link(&mut self, title: &Title, fragment: &str, label: &str) -> String {
        if !self.is_for_reading {
            return label.to_owned();
        }
        let exists = *self.existing.entry(title.clone()).or_insert_with(|| self.source.exists(title));
        let class = if exists { "" } else { " class=\"new\"" };
        ["<a href=\"", &address(title), &to_section(fragment), "\"", class, ">", label, "</a>"].concat()
    }

    pub(super) fn links(&mut self, text: &str) -> String {
        let mut pieces: Pieces<'_> = text.split("[[").peekable();
        let mut out = pieces.next().unwrap_or_default().to_owned();
        while let Some(piece) = pieces.next() {
            if self.link(piece, &mut pieces, &mut out).is_none() {
                out.extend(["[[", piece]);
            }
        }
        out
    }

    /// Writes the link that this piece begins and the rest of the piece or, if it begins none, nothing.
    fn link<'t>(&mut self, piece: &'t str, pieces: &mut Pieces<'t>, out: &mut String) -> Option<()> {
        let (written, after) = piece.split_at(piece.find(is_forbidden).filter(|at| *at > 0)?);
        let closed = match after.strip_prefix('|') {
            Some(after) => label_and_rest(after).map(|(label, rest)| (Some(label), rest)),
            None => Some((None, after.strip_prefix("]]")?)),
        };
        let written = percent_decode_str(written.trim_start_matches(' ')).decode_utf8_lossy();
        if external::protocol_length(&written).is_some() || written.contains(['<', '>']) {
            return None;
        }
        let (target, own_label) = self.title.resolve(&written);
        let (title, fragment) = match Title::with_fragment(&target, Namespace::MAIN, self.site) {
            Ok((title, fragment)) => (Some(title), fragment),
            Err(TitleError::Empty) => (None, escape::decode(target.strip_prefix('#')?).into_owned()),
            Err(_) => return None,
        };
        let acts_as = title.as_ref().filter(|_| !written.starts_with(':')).map(Title::namespace);
        let Some((label, rest)) = closed else {
            let file = title.filter(|_| acts_as == Some(Namespace::FILE))?;
            match caption_and_rest(&after[1..], pieces) {
                (options, Some(rest)) => out.extend([&self.picture(&file, &options), rest]),
                (text, None) => out.extend(["[[", &piece[..=piece.len() - after.len()], &self.links(&text)]),
            }
            return Some(());
        };
        match (acts_as, title) {
            (Some(Namespace::FILE), Some(file)) => out.extend([&self.picture(&file, label.unwrap_or_default()), rest]),
            (Some(Namespace::CATEGORY), Some(category)) => {
                let key = escape::decode(&self.markers.restore(label.unwrap_or_default())).replace('\n', "");
                self.facts.categories.push((category, key));
                out.truncate(out.trim_ascii_end().len());
                out.push_str(rest);
            }
            (_, title) => {
                let (trail, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
                let label: Cow<'_, str> = match (label, &own_label) {
                    (Some(label), _) => quotes::convert(label).into(),
                    (None, Some(label)) => label.into(),
                    (None, None) => written.strip_prefix(':').unwrap_or(&written).into(),
                };
                let html = self.link_html(title, &fragment, &[&label, trail].concat());
                out.extend([&self.markers.inline(html), rest]);
            }
        }
        Some(())
    }

    fn link_html(&mut self, title: Option<Title>, fragment: &str, label: &str) -> String {
        let title = match title {
            Some(title) if title == *self.title && fragment.is_empty() => {
                return format!("<a class=\"selflink\">{label}</a>");
            }
            Some(title) if title != *self.title => title,
            own => {
                self.facts.links.extend(own);
                return format!("<a href=\"{}\">{label}</a>", to_section(fragment));
            }
        };
        let elsewhere = title.as_str().split_once(':').and_then(|(prefix, page)| {
            let (_, host) = OTHER_WIKIS.iter().find(|(name, _)| name.eq_ignore_ascii_case(prefix.trim()))?;
            Some(format!("https://{host}/wiki/{}", escape::for_wiki_address(page.trim())))
        });
        match (elsewhere, title.namespace()) {
            (Some(address), _) => external::link(&address, label),
            (None, Namespace::SPECIAL) => label.to_owned(),
            (None, Namespace::MEDIA) => {
                let file = Title::new(Namespace::FILE, title.name(), self.site);
                self.facts.shown.insert(file.clone());
                self.page_link(&file, "", label)
            }
            _ => {
                let html = self.page_link(&title, fragment, label);
                self.facts.links.insert(title);
                html
            }
        }
    }
}
