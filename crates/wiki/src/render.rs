//! From wikitext to HTML, in MediaWiki's order of passes, since that order is what gives odd markup its meaning.

mod blocks;
mod category_tree;
mod clean;
mod external;
mod headings;
mod links;
mod markers;
mod pictures;
mod quotes;
mod special;
mod tables;
mod tags;

use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

pub use headings::Heading;
pub(crate) use headings::anchor;
pub use links::{Redirect, redirect_in};
use markers::Markers;
pub(crate) use markers::mark_secrets;

use crate::{
    Namespace, Site, Title, escape,
    expand::Tree,
    limits::{EXPANSION_BUDGET, MOST_BRANCHES},
};

/// A page lists no more notices than this, nor kinds of markup that were not understood.
const MOST_REMARKS: usize = 50;

/// The rest of the wiki, as one reader may see it. A player's has no secret page or passage.
pub trait Source {
    fn text(&self, title: &Title) -> Option<String>;
    fn exists(&self, title: &Title) -> bool;
    /// In the order of their sort keys.
    fn members(&self, category: &Title) -> Vec<Title>;
    /// The address of a file's picture.
    fn picture(&self, file: &Title) -> Option<String>;
}

/// What reading a page finds out about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub display_title: Option<String>,
    pub redirect: Option<Redirect>,
    /// Each with its sort key, which may be empty.
    pub categories: Vec<(Title, String)>,
    pub links: BTreeSet<Title>,
    /// The pages that these facts depend on, whether or not they exist.
    pub included: BTreeSet<Title>,
    /// Its pictures, and the subjects of its stat blocks.
    pub shown: BTreeSet<Title>,
    /// Loops, and limits that were reached.
    pub notices: BTreeSet<String>,
    /// Markup that is left as text: `<ref>`, `{{#invoke:}}`.
    pub not_understood: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rendered {
    /// Sanitised. A link to a page is `?page=Title`, and every id begins with `wiki-`.
    pub html: String,
    /// Empty if the page asks for no list of contents.
    pub contents: Vec<Heading>,
    pub facts: Facts,
}

pub fn render(title: &Title, text: &str, site: &Site, source: &dyn Source) -> Rendered {
    let mut renderer = Renderer::new(title, site, source, true);
    let html = renderer.page(text);
    let (html, contents) = headings::anchor_all(&html);
    let html = renderer.clean(&html);
    Rendered { html, contents: if renderer.hides_contents { Vec::new() } else { contents }, facts: renderer.facts }
}

/// A page's facts and its words, for the index. They depend on no page but those it includes.
pub fn analyse(title: &Title, text: &str, site: &Site, source: &dyn Source) -> (Facts, String) {
    let mut renderer = Renderer::new(title, site, source, false);
    let words = escape::plain(&renderer.page(text));
    (renderer.facts, words)
}

pub(crate) struct Renderer<'r> {
    pub title: &'r Title,
    pub site: &'r Site,
    pub source: &'r dyn Source,
    pub facts: Facts,
    pub templates: HashMap<Title, Option<Rc<(Title, Tree)>>>,
    pub budget: usize,
    pub depth: usize,
    pub default_sort: String,
    /// Someone will read it, so links are coloured and trees drawn.
    is_for_reading: bool,
    existing: HashMap<Title, bool>,
    faults: BTreeSet<Title>,
    markers: Markers,
    numbered_links: usize,
    branches_left: usize,
    hides_contents: bool,
}

impl<'r> Renderer<'r> {
    fn new(title: &'r Title, site: &'r Site, source: &'r dyn Source, is_for_reading: bool) -> Self {
        Self {
            title,
            site,
            source,
            facts: Facts::default(),
            templates: HashMap::new(),
            budget: EXPANSION_BUDGET,
            depth: 0,
            default_sort: String::new(),
            is_for_reading,
            existing: HashMap::new(),
            faults: BTreeSet::new(),
            markers: Markers::new(),
            numbered_links: 0,
            branches_left: MOST_BRANCHES,
            hides_contents: false,
        }
    }

    fn page(&mut self, text: &str) -> String {
        let (arrow, text) = self.redirect(text);
        let text = self.expand_page(text);
        let text = self.safe_tags(&text);
        let text = tables::convert(&text);
        let text = self.switches(&text);
        let text = self.inline(&headings::convert(&text));
        let html = blocks::convert(&self.markers.restore_blocks(&text));
        self.settle_categories();
        arrow + &escape::settle_ampersands(&self.markers.restore(&html))
    }

    fn inline(&mut self, text: &str) -> String {
        let text = self.links(text);
        self.external_links(&quotes::convert(&text))
    }

    pub fn set_display_title(&mut self, text: &str) {
        let html = quotes::convert(&self.safe_tags(text));
        self.facts.display_title = Some(escape::plain(&self.markers.restore(&html))).filter(|it| !it.is_empty());
    }

    /// The last mention of a category gives its key, and the first its place.
    fn settle_categories(&mut self) {
        let mut mentions = std::mem::take(&mut self.facts.categories);
        mentions.extend(self.faults.iter().map(|category| (category.clone(), String::new())));
        let mut keys: HashMap<_, _> = mentions.iter().map(|(category, key)| (category, key)).collect();
        let settled = mentions.iter().filter_map(|(category, _)| {
            let key = keys.remove(category)?;
            Some((category.clone(), if key.is_empty() { &self.default_sort } else { key }.clone()))
        });
        self.facts.categories = settled.collect();
    }

    /// Takes out `__NOTOC__` and its like.
    fn switches(&mut self, text: &str) -> String {
        const SWITCHES: &str = "NOTOC TOC FORCETOC NOEDITSECTION NEWSECTIONLINK NONEWSECTIONLINK NOGALLERY HIDDENCAT \
            EXPECTUNUSEDCATEGORY INDEX NOINDEX STATICREDIRECT NOTITLECONVERT NOTC NOCONTENTCONVERT NOCC";
        let (mut out, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(at) = rest.find("__") {
            let after = &rest[at + 2..];
            let word = &after[..after.bytes().take_while(u8::is_ascii_alphabetic).count()];
            let is_known = SWITCHES.split(' ').any(|it| it.eq_ignore_ascii_case(word));
            if is_known && after[word.len()..].starts_with("__") {
                self.hides_contents |= word.eq_ignore_ascii_case("NOTOC");
                out.push_str(&rest[..at]);
                rest = &after[word.len() + 2..];
            } else {
                out.push_str(&rest[..=at]);
                rest = &rest[at + 1..];
            }
        }
        out + rest
    }

    pub fn notice(&mut self, words: impl Into<String>) {
        if self.facts.notices.len() < MOST_REMARKS {
            self.facts.notices.insert(words.into());
        }
    }

    /// Puts the page in one of the categories by which MediaWiki lists those with a fault.
    pub fn track(&mut self, category: &str) {
        self.faults.insert(Title::new(Namespace::CATEGORY, category, self.site));
    }

    /// A notice that is also shown where it arose.
    pub fn error(&mut self, words: &str) -> String {
        self.notice(words);
        format!("<span class=\"error\">{}</span>", escape::inert(words))
    }

    pub fn not_understood(&mut self, markup: String) {
        if self.facts.not_understood.len() < MOST_REMARKS && markup.len() < 40 {
            self.facts.not_understood.insert(markup);
        }
    }
}
