use fablehowl_rules::{
    Id,
    pack::{Entry, Origin},
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Rule,
    Setting,
    Ancestry,
    Background,
    Class,
    Ability,
    Spell,
    Item,
    Effect,
    /// Only the GM is sent these.
    Creature,
    /// A ready-made hero; also a role for an NPC made on the spot.
    Hero,
}

/// A pack entry, for reading.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EntryCard {
    pub kind: EntryKind,
    pub id: Id,
    pub name: String,
    /// What it is, in the game's own words: "Tier 2 fire spell", "Heavy weapon".
    pub caption: String,
    pub text: String,
    pub origin: Origin,
    /// Short facts: "Cooldown 3", "150 gold".
    pub facts: Vec<String>,
    /// What it does, a sentence each, read from its rules.
    pub rules: Vec<String>,
}

impl EntryCard {
    pub fn of<T>(kind: EntryKind, entry: &Entry<T>, caption: impl Into<String>) -> Self {
        let Entry { id, name, text, origin, .. } = entry;
        Self {
            kind,
            id: *id,
            name: name.clone(),
            caption: caption.into(),
            text: text.clone(),
            origin: *origin,
            facts: Vec::new(),
            rules: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Named {
    pub id: Id,
    pub name: String,
}

impl Named {
    pub fn new(id: &str, name: impl Into<String>) -> Self {
        Self { id: Id::known(id), name: name.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Difficulty {
    pub name: String,
    pub value: i32,
}

/// The campaign's content, and the lists that the GM's dialogs offer.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Catalog {
    pub entries: Vec<EntryCard>,
    /// Skills, stats and saves that can be rolled.
    pub tests: Vec<Named>,
    pub difficulties: Vec<Difficulty>,
    /// What an improvised action can cost.
    pub costs: Vec<Named>,
    pub rests: Vec<Named>,
    pub top_level: i32,
    /// Heroes grow by experience; otherwise the GM grants levels.
    pub uses_experience: bool,
    /// A fight starts with an opener or with sneakers; otherwise the game rolls for the order.
    pub uses_opener: bool,
}
