use fablehowl_rules::{
    Id,
    pack::{Entry, Origin, Setting, Shelf, Standing},
    prose::{capitalised, listed},
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::Stack;

/// The tag of a creature that only a summons brings.
const SUMMONED: &str = "summoned";
/// The tag of an entry that players cannot look up.
const SECRET: &str = "secret";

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
    Recipe,
    /// Only the GM is sent these four.
    Creature,
    Trap,
    Disease,
    EncounterTable,
    /// A ready-made hero; also a role for an NPC made on the spot.
    Hero,
}

impl EntryKind {
    pub fn is_for_the_gm(self) -> bool {
        matches!(self, Self::Creature | Self::Trap | Self::Disease | Self::EncounterTable)
    }
}

/// A pack entry, for reading.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EntryCard {
    pub kind: EntryKind,
    /// The kind of entry as a pack writes it. It is empty for what is no pack entry.
    pub section: &'static str,
    pub standing: Standing,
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
    /// A creature that only a summons brings, and that no encounter is built from.
    pub summoned: bool,
    #[serde(skip)]
    pub secret: bool,
}

impl EntryCard {
    pub fn of<T>(kind: EntryKind, entry: &Entry<T>, caption: impl Into<String>) -> Self {
        let Entry { section, standing, origin, .. } = *entry;
        let summoned = kind == EntryKind::Creature && entry.tags.iter().any(|tag| tag.as_str() == SUMMONED);
        let secret = entry.tags.iter().any(|tag| tag.as_str() == SECRET);
        let bare = Self::bare(kind, entry.id, &entry.name, caption);
        Self { section, standing, text: entry.text.clone(), origin, summoned, secret, ..bare }
    }

    /// A card for something that is no pack entry.
    pub fn bare(kind: EntryKind, id: Id, name: &str, caption: impl Into<String>) -> Self {
        let (name, caption, text) = (name.to_owned(), caption.into(), String::new());
        let (section, standing, origin) = ("", Standing::Offered, Origin::Book);
        let (facts, rules) = (Vec::new(), Vec::new());
        Self { kind, section, standing, id, name, caption, text, origin, facts, rules, summoned: false, secret: false }
    }

    /// Something a creature has that the packs no longer do.
    pub fn lost(kind: EntryKind, id: Id) -> Self {
        Self::bare(kind, id, &capitalised(&id.as_str().replace(['-', '_'], " ")), "No longer in the packs")
    }

    pub fn setting(entry: &Entry<Setting>) -> Self {
        Self { facts: vec![setting_in_words(&entry.value)], ..Self::of(EntryKind::Setting, entry, "Setting") }
    }
}

pub fn setting_in_words(value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "On" } else { "Off" }.to_owned(),
        Value::Array(values) => values.iter().map(Value::to_string).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// An entry's gear, as lines for its `rules`.
pub fn belongings<I>(items: &Shelf<I>, worn: &[Id], carried: &[Stack]) -> impl Iterator<Item = String> + use<I> {
    let named = |Stack { item, count }: &Stack| match count {
        1 => items.name(*item).to_owned(),
        _ => format!("{} × {count}", items.name(*item)),
    };
    let lists =
        [("Uses", listed(worn.iter().map(|id| items.name(*id)))), ("Carries", listed(carried.iter().map(named)))];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(verb, list)| format!("{verb} {list}."))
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
    /// The rests for which it matters how well they went.
    pub graded_rests: Vec<Id>,
    pub top_level: i32,
    /// Heroes grow by experience; otherwise the GM grants levels.
    pub uses_experience: bool,
    /// A fight starts with an opener or with sneakers; otherwise the game rolls for the order.
    pub uses_opener: bool,
    /// Gear can be upgraded, enchanted and identified.
    pub uses_workshop: bool,
}
