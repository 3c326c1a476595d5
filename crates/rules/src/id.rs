use std::{
    borrow::Cow,
    cmp::Ordering,
    collections::HashMap,
    fmt,
    num::NonZeroU32,
    str::FromStr,
    sync::{LazyLock, PoisonError, RwLock},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::openapi::{RefOr, schema::Schema};

const LONGEST: usize = 64;

/// Of every id so far, by its number less one. Reading it takes no lock.
static TEXTS: boxcar::Vec<Box<str>> = boxcar::Vec::new();
static BY_TEXT: LazyLock<RwLock<HashMap<&str, Id>>> = LazyLock::new(RwLock::default);

/// The permanent name of a pack entry, creature or seat.
///
/// It is text on disk and a small number in memory, so copying and comparing cost nothing. Letter case is ignored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(NonZeroU32);

/// By text, since numbers differ from run to run.
impl Ord for Id {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Id {
    /// An id that the program itself wrote. What people type goes through [`str::parse`].
    pub fn known(text: &str) -> Self {
        let found = BY_TEXT.read().unwrap_or_else(PoisonError::into_inner).get(text).copied();
        found.unwrap_or_else(|| Self::enter(text))
    }

    /// Another thread may just have done so.
    fn enter(text: &str) -> Self {
        let mut by_text = BY_TEXT.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(id) = by_text.get(text) {
            return *id;
        }
        let number = u32::try_from(TEXTS.push(text.into()) + 1).ok().and_then(NonZeroU32::new);
        let id = Self(number.expect("memory runs out before numbers do"));
        by_text.insert(id.as_str(), id);
        id
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        &TEXTS[self.number() as usize - 1]
    }

    /// It is never 0, and is its own for as long as the program runs.
    #[inline]
    pub fn number(self) -> u32 {
        self.0.get()
    }

    /// One of 64 bits. A set of them can say quickly that an id is not among some others, but never that it is.
    /// Which ids share a bit differs from run to run, so no result may rest on it.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.number() % 64)
    }

    pub fn bits(ids: impl IntoIterator<Item = Self>) -> u64 {
        ids.into_iter().fold(0, |bits, id| bits | id.bit())
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() || text.len() > LONGEST {
            return Err(format!("an id has 1 to {LONGEST} characters"));
        }
        if !text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')) {
            return Err(format!("\"{text}\" is not an id: use letters, digits, - and _ only"));
        }
        Ok(Self::known(&text.to_lowercase()))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Cow::<str>::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

crate::written_as!(Id, schemars::json_schema!({ "type": "string" }));

impl utoipa::PartialSchema for Id {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl utoipa::ToSchema for Id {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_sort_by_their_text_whichever_was_made_first() {
        let mut ids = ["sorted-c", "sorted-a", "sorted-b"].map(Id::known);
        ids.sort();
        assert_eq!(ids.map(Id::as_str), ["sorted-a", "sorted-b", "sorted-c"]);
    }

    #[test]
    fn threads_that_make_the_same_ids_at_once_agree() {
        let texts: Vec<String> = (0..2000).map(|number| format!("raced-{number}")).collect();
        let make = || texts.iter().map(|text| Id::known(text)).collect::<Vec<_>>();
        let made = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(make)).map(|it| it.join().unwrap()));
        assert!(made.iter().all(|ids| *ids == made[0]));
        assert!(made[0].iter().map(|id| id.as_str()).eq(&texts));
    }
}
