use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ustr::Ustr;
use utoipa::openapi::{RefOr, schema::Schema};

const LONGEST: usize = 64;

/// The permanent name of a pack entry, creature or seat.
///
/// It is text on disk and a pointer in memory, so copying and comparing cost nothing. Letter case is ignored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(Ustr);

impl Hash for Id {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.address());
    }
}

impl Id {
    /// An id that the program itself wrote. What people type goes through [`str::parse`].
    pub fn known(text: &str) -> Self {
        Self(Ustr::from(text))
    }

    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// Where its text lies, which is its own for as long as the program runs.
    #[inline]
    pub fn address(self) -> usize {
        self.as_str().as_ptr().addr()
    }

    /// One of 64 bits. A set of them can say quickly that an id is not among some others, but never that it is.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0.precomputed_hash() % 64)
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

/// A map whose lookups read no text.
#[derive(Clone, Debug)]
pub struct IdMap<V>(FxHashMap<Id, V>);

impl<V> IdMap<V> {
    #[inline]
    pub fn get(&self, id: Id) -> Option<&V> {
        self.0.get(&id)
    }

    pub fn insert(&mut self, id: Id, value: V) -> Option<V> {
        self.0.insert(id, value)
    }
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}
