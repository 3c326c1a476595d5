//! Titles, in the one spelling under which a page is kept.

use std::{borrow::Cow, fmt};

use unicode_normalization::UnicodeNormalization;

use crate::{Namespace, Site, escape, limits::LONGEST_TITLE};

const GAME_KINDS: [&str; 4] = ["Character", "Quest", "Place", "Library"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Title {
    full: String,
    namespace: Namespace,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TitleError {
    #[error("A page needs a title.")]
    Empty,
    #[error("A title cannot contain {0:?}.")]
    Forbidden(String),
    #[error("A title can have at most {LONGEST_TITLE} bytes.")]
    TooLong,
    #[error("A title cannot begin with a colon, or have a part that is only dots.")]
    Relative,
    #[error("No page can be kept under \"{0}:\".")]
    Reserved(String),
}

impl Title {
    /// The title of a page that could be kept.
    pub fn of_page(text: &str, site: &Site) -> Result<Self, TitleError> {
        match Self::with_fragment(text, Namespace::MAIN, site)? {
            _ if escape::decode(text).contains('#') => Err(TitleError::Forbidden("#".to_owned())),
            (title, _) if title.namespace < Namespace::MAIN => Err(TitleError::Reserved(title.prefix().to_owned())),
            (title, _) => Ok(title),
        }
    }

    /// One that was read earlier, and kept.
    pub fn known(full: String, namespace: Namespace) -> Self {
        Self { full, namespace }
    }

    pub(crate) fn parse(text: &str, usual: Namespace, site: &Site) -> Option<Self> {
        Self::with_fragment(text, usual, site).ok().map(|(title, _)| title)
    }

    /// A link's target, and what follows its `#`.
    pub(crate) fn with_fragment(text: &str, usual: Namespace, site: &Site) -> Result<(Self, String), TitleError> {
        let tidy = single_spaced(&escape::decode(text));
        let (whole, fragment) = tidy.split_once('#').unwrap_or((&tidy, ""));
        let (whole, usual) = whole.strip_prefix(':').map_or((whole, usual), |rest| (rest, Namespace::MAIN));
        let prefixed = whole.split_once(':').and_then(|(word, name)| Some((site.namespace_named(word.trim())?, name)));
        let (namespace, name) = prefixed.unwrap_or((usual, whole));
        check(name.trim())?;
        Ok((Self::new(namespace, name.trim(), site), fragment.to_owned()))
    }

    pub(crate) fn new(namespace: Namespace, name: &str, site: &Site) -> Self {
        let name = if site.case_sensitive { name.into() } else { capitalised(name) };
        match site.name_of(namespace) {
            "" => Self { full: name.into_owned(), namespace: Namespace::MAIN },
            prefix => Self { full: [prefix, ":", &name].concat(), namespace },
        }
    }

    pub fn as_str(&self) -> &str {
        &self.full
    }

    pub fn namespace(&self) -> Namespace {
        self.namespace
    }

    fn halves(&self) -> (&str, &str) {
        self.full.split_once(':').filter(|_| self.namespace != Namespace::MAIN).unwrap_or(("", &self.full))
    }

    /// The namespace's name.
    pub fn prefix(&self) -> &str {
        self.halves().0
    }

    /// Without the namespace.
    pub fn name(&self) -> &str {
        self.halves().1
    }

    /// For a link to a part of the game, such as `Quest:The Drowned Bell`, its name there.
    pub fn name_in_game(&self) -> Option<&str> {
        let (kind, name) = self.full.split_once(':')?;
        GAME_KINDS.iter().any(|it| it.eq_ignore_ascii_case(kind.trim())).then_some(name)
    }

    /// The page that this is a subpage of.
    pub fn parent(&self) -> Option<Self> {
        let (parent, _) = self.full.rsplit_once('/').filter(|_| self.namespace.has_subpages())?;
        let parent = Self { full: parent.trim_end().to_owned(), namespace: self.namespace };
        (!parent.name().is_empty()).then_some(parent)
    }

    /// Resolves `/Child` and `../Sibling`, giving the target and, if it differs from what was written, the label.
    pub(crate) fn resolve<'t>(&self, target: &'t str) -> (Cow<'t, str>, Option<String>) {
        let (path, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
        let (mut path, mut base) = (path.trim(), None::<Self>);
        while let Some(rest) = path.strip_prefix("../") {
            let Some(parent) = base.as_ref().unwrap_or(self).parent() else { return (target.into(), None) };
            (path, base) = (rest, Some(parent));
        }
        let (base, is_child) = match (&base, path.strip_prefix('/')) {
            (Some(base), _) => (base, false),
            (None, Some(rest)) if self.namespace.has_subpages() => {
                path = rest;
                (self, true)
            }
            _ => return (target.into(), None),
        };
        let name = path.trim_end_matches('/').trim();
        let whole = format!("{base}{}{name}{fragment}", if name.is_empty() { "" } else { "/" });
        let label = match path.ends_with('/') {
            true => Some(format!("{name}{fragment}")),
            false => (!is_child).then(|| whole.clone()),
        };
        (whole.into(), label)
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.full)
    }
}

fn single_spaced(text: &str) -> String {
    let text: Cow<'_, str> = if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() };
    let mut tidy = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            _ if letter == '_' || letter.is_whitespace() && !letter.is_control() => {
                if !tidy.is_empty() && !tidy.ends_with(' ') {
                    tidy.push(' ');
                }
            }
            _ => tidy.push(letter),
        }
    }
    tidy.truncate(tidy.trim_end_matches(' ').len());
    tidy
}

/// A letter whose capital is two letters, such as ß, stays as it is.
pub(crate) fn capitalised(text: &str) -> Cow<'_, str> {
    match text.chars().next() {
        Some(first) if first.is_lowercase() && first.to_uppercase().len() == 1 => {
            format!("{}{}", first.to_uppercase(), &text[first.len_utf8()..]).into()
        }
        _ => text.into(),
    }
}

pub(crate) fn is_forbidden(letter: char) -> bool {
    matches!(letter, '<' | '>' | '[' | ']' | '{' | '}' | '|' | '\u{fffd}'..='\u{ffff}') || letter.is_ascii_control()
}

fn check(name: &str) -> Result<(), TitleError> {
    let escaped = name.match_indices('%').filter_map(|(at, _)| name.get(at..at + 3));
    let escaped = escaped.filter(|three| three[1..].bytes().all(|digit| digit.is_ascii_hexdigit()));
    let entities = name.match_indices('&').filter_map(|(at, _)| escape::reference_at(&name[at..]));
    if name.is_empty() {
        Err(TitleError::Empty)
    } else if name.len() > LONGEST_TITLE {
        Err(TitleError::TooLong)
    } else if let Some(found) = name.matches(is_forbidden).chain(escaped).chain(entities).next() {
        Err(TitleError::Forbidden(found.to_owned()))
    } else if name.contains("~~~") {
        Err(TitleError::Forbidden("~~~".to_owned()))
    } else if name.starts_with(':') || name.split('/').any(|part| part == "." || part == "..") {
        Err(TitleError::Relative)
    } else {
        Ok(())
    }
}
