//! The Library as the GM sees it.

use std::collections::BTreeSet;

use fablehowl_campaign::{
    Shows,
    view::{EntryCard, EntryKind},
};
use fablehowl_rules::{
    Id,
    pack::{Origin, Standing},
};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    Forms, Library, Pack, Shape, Table,
    pack::{Key, OWN, list_of, text_of},
    wording::spelt_out,
};

#[derive(Debug, Serialize, ToSchema)]
pub struct LibraryEntry {
    pub card: EntryCard,
    /// The name of the pack that it is from.
    pub pack: String,
    pub homebrew: bool,
    /// It is homebrew that stands in the place of a pack's entry.
    pub replaces: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct HouseRule {
    pub id: Id,
    pub name: String,
    pub text: String,
    pub origin: Origin,
    /// The heading that it stands under, from its first tag.
    pub group: String,
    /// True or false, a whole number, or a list of them.
    pub value: Value,
    /// What the packs make it.
    pub default: Value,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PackView {
    pub id: Id,
    pub name: String,
    pub text: String,
    pub entries: usize,
    pub on: bool,
    /// It comes with this program.
    pub bundled: bool,
    /// The campaign's version is not this program's.
    pub differs: bool,
    /// The names of the packs that it requires.
    pub requires: Vec<String>,
    /// Why it cannot be switched off.
    pub needed: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct LibraryView {
    /// Hidden ones too, but no settings.
    pub entries: Vec<LibraryEntry>,
    pub rules: Vec<HouseRule>,
    /// Those in use, in the order they load, and then those that could be.
    pub packs: Vec<PackView>,
    pub forms: Forms,
    /// The campaign has entries, house rules or hidden entries of its own.
    pub has_homebrew: bool,
}

impl<G: Shows> Library<G> {
    pub fn entry(&self, section: Id, id: Id) -> Option<&Table> {
        self.packs.entry(&(section.to_string(), id))
    }

    /// A card for every entry but the samples.
    pub(crate) fn cards(&self) -> Vec<EntryCard> {
        self.cards_by(&self.forms())
    }

    fn cards_by(&self, forms: &Forms) -> Vec<EntryCard> {
        let mut cards = self.campaign.whole_catalog().entries;
        let read: BTreeSet<Key> = cards.iter().map(|card| (card.section.to_owned(), card.id)).collect();
        let entries = self.packs.entries();
        for section in G::sections(&self.campaign.content) {
            let Some(form) = forms.sections.iter().find(|it| it.id == section.name) else { continue };
            for (key, (entry, _)) in entries.iter().filter(|(key, _)| key.0 == section.name && !read.contains(key)) {
                let origin = entry.get("origin").and_then(|origin| serde_json::from_value(origin.clone()).ok());
                cards.push(EntryCard {
                    section: section.name,
                    standing: self.standing(key),
                    text: text_of(entry, "text").trim().to_owned(),
                    origin: origin.unwrap_or_default(),
                    rules: field_by_field(forms, section.name, entry),
                    ..EntryCard::bare(EntryKind::Rule, key.1, text_of(entry, "name"), &form.name)
                });
            }
        }
        cards
    }

    fn standing(&self, key: &Key) -> Standing {
        let said = self.packs.0.iter().rev().map(|pack| pack.written()).find_map(|pack| match () {
            () if pack.kept.contains(key) => Some(Standing::Kept),
            () if pack.hidden.contains(key) => Some(Standing::Hidden),
            () => pack.entries.contains_key(key).then_some(Standing::Offered),
        });
        said.unwrap_or_default()
    }

    pub fn view(&self) -> LibraryView {
        let (forms, beneath, written) = (self.forms(), self.packs.beneath(), self.packs.entries());
        let (settings, cards): (Vec<_>, _) =
            self.cards_by(&forms).into_iter().partition(|it| it.kind == EntryKind::Setting);
        let entries = cards.into_iter().filter_map(|card| {
            let key = (card.section.to_owned(), card.id);
            let pack = written.get(&key)?.1;
            let homebrew = pack.id().as_str() == OWN;
            let replaces = homebrew && beneath.entry(&key).is_some();
            Some(LibraryEntry { card, pack: pack.name().to_owned(), homebrew, replaces })
        });
        let rules = settings.into_iter().filter_map(|EntryCard { id, name, text, origin, .. }| {
            let value = self.packs.setting(id)?;
            let tag =
                written.get(&("setting".to_owned(), id)).and_then(|(it, _)| list_of(it, "tags").first()?.as_str());
            let group = spelt_out(tag.unwrap_or("other"));
            Some(HouseRule {
                id,
                name,
                text,
                origin,
                group,
                value: value.clone(),
                default: beneath.setting(id).unwrap_or(value).clone(),
            })
        });
        let idle = self.bundled.0.iter().filter(|pack| beneath.get(pack.id()).is_none());
        let packs = beneath.0.iter().chain(idle).map(|pack| self.pack_view(pack)).collect();
        LibraryView {
            entries: entries.collect(),
            rules: rules.collect(),
            packs,
            forms,
            has_homebrew: !self.packs.own().is_empty(),
        }
    }

    fn pack_view(&self, pack: &Pack) -> PackView {
        let (id, ours) = (pack.id(), self.bundled.get(pack.id()));
        let name = |id: Id| self.packs.get(id).or(self.bundled.get(id)).map_or(id.as_str(), |it| it.name()).to_owned();
        let needer = self.packs.0.iter().find(|other| other.requires().any(|needed| needed == id));
        PackView {
            id,
            name: pack.name().to_owned(),
            text: text_of(&pack.written().manifest, "text").trim().to_owned(),
            entries: pack.written().entries.len(),
            on: self.packs.get(id).is_some(),
            bundled: ours.is_some(),
            differs: ours.is_some_and(|ours| **ours != *pack),
            requires: pack.requires().map(name).collect(),
            needed: match needer {
                _ if self.packs.0.first().is_some_and(|first| first.id() == id) => {
                    Some("Everything builds on it".to_owned())
                }
                needer => needer.map(|other| format!("{} requires it", other.name())),
            },
        }
    }
}

/// The reading of an entry that its game has no card for.
fn field_by_field(forms: &Forms, section: &str, entry: &Table) -> Vec<String> {
    let fields = forms.records.get(section).into_iter().flatten();
    let fields = fields.filter(|field| !["name", "text", "origin"].contains(&field.key.as_str()));
    let read = fields.filter_map(|field| Some((&field.label, in_words(forms, &field.shape, entry.get(&field.key)?))));
    read.map(|(label, words)| format!("{label}: {}.", words.trim_end_matches('.'))).collect()
}

fn in_words(forms: &Forms, shape: &Shape, value: &Value) -> String {
    let named = |menus: &[String], word: &str| {
        forms.options(menus).find(|option| option.value == word).map_or(word, |option| &option.label).to_owned()
    };
    match (shape, value) {
        (Shape::Choice { menus }, Value::String(word)) => named(menus, word),
        (Shape::List { of }, Value::Array(values)) => {
            values.iter().map(|value| in_words(forms, of, value)).collect::<Vec<_>>().join(", ")
        }
        (Shape::Map { keys, of }, Value::Object(table)) => {
            let pairs = table.iter().map(|(key, value)| format!("{} {}", named(keys, key), in_words(forms, of, value)));
            pairs.collect::<Vec<_>>().join(", ")
        }
        (Shape::Record { record }, Value::Object(table)) => {
            let fields =
                forms.records[record].iter().filter_map(|it| Some(in_words(forms, &it.shape, table.get(&it.key)?)));
            fields.collect::<Vec<_>>().join(" × ")
        }
        (_, Value::String(text)) => text.clone(),
        (_, Value::Bool(on)) => if *on { "yes" } else { "no" }.to_owned(),
        _ => value.to_string(),
    }
}
