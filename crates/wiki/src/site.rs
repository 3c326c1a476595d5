//! What differs from wiki to wiki: its name, its namespaces and whether titles begin with a capital.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Namespace(pub i32);

impl Namespace {
    pub const MEDIA: Self = Self(-2);
    pub const SPECIAL: Self = Self(-1);
    pub const MAIN: Self = Self(0);
    pub const FILE: Self = Self(6);
    pub const TEMPLATE: Self = Self(10);
    pub const CATEGORY: Self = Self(14);
    const FIRST_CUSTOM: Self = Self(100);

    pub fn has_subpages(self) -> bool {
        self >= Self::MAIN && self != Self::FILE && self != Self::CATEGORY
    }
}

/// Every wiki understands these.
const STANDARD: [(i32, &str); 19] = [
    (-2, "Media"),
    (-1, "Special"),
    (1, "Talk"),
    (2, "User"),
    (3, "User talk"),
    (4, "Project"),
    (5, "Project talk"),
    (6, "File"),
    (7, "File talk"),
    (8, "MediaWiki"),
    (9, "MediaWiki talk"),
    (10, "Template"),
    (11, "Template talk"),
    (12, "Help"),
    (13, "Help talk"),
    (14, "Category"),
    (15, "Category talk"),
    (6, "Image"),
    (7, "Image talk"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    /// "apple" and "Apple" are two pages.
    pub case_sensitive: bool,
    /// Its own names, which come before the standard ones. A namespace's first name is the one that titles show.
    pub namespaces: Vec<(Namespace, String)>,
}

impl Site {
    fn names(&self) -> impl Iterator<Item = (Namespace, &str)> {
        let own = self.namespaces.iter().map(|(id, name)| (*id, name.as_str()));
        own.chain(STANDARD.map(|(id, name)| (Namespace(id), name)))
    }

    pub fn namespace_named(&self, wanted: &str) -> Option<Namespace> {
        let is_wanted = |name: &str| match name.is_ascii() {
            true => name.eq_ignore_ascii_case(wanted),
            false => name.to_lowercase() == wanted.to_lowercase(),
        };
        self.names().find(|(_, name)| is_wanted(name)).map(|(id, _)| id)
    }

    pub fn name_of(&self, namespace: Namespace) -> &str {
        self.names().find(|(id, _)| *id == namespace).map_or("", |(_, name)| name)
    }

    /// Each namespace once, in order.
    pub fn listed(&self) -> Vec<(Namespace, &str)> {
        let mut all: Vec<_> = self.names().chain([(Namespace::MAIN, "")]).collect();
        all.sort_by_key(|(id, _)| *id);
        all.dedup_by_key(|(id, _)| *id);
        all
    }

    /// Learns another wiki's name for a namespace, and leaves the titles that this one shows as they are.
    pub fn learn(&mut self, theirs: Namespace, name: &str) {
        if self.namespace_named(name).is_some() {
            return;
        }
        let shown = self.name_of(theirs).to_owned();
        let id = if shown.is_empty() {
            theirs
        } else if theirs < Namespace::FIRST_CUSTOM {
            self.namespaces.push((theirs, shown));
            theirs
        } else {
            // Another wiki has used the number. Talk pages keep to the odd ones.
            let highest = self.names().map(|(id, _)| id.0).max().unwrap_or_default();
            Namespace(highest.saturating_add(if highest % 2 == theirs.0 % 2 { 2 } else { 1 }))
        };
        self.namespaces.push((id, name.to_owned()));
    }
}
