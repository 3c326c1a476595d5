//! How one set of packs differs from another, in words.

use std::collections::BTreeSet;

use fablehowl_campaign::{
    Tale, tale,
    view::{EntryCard, Tone, setting_in_words},
};
use fablehowl_rules::{Id, prose::listed};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    Packs,
    pack::{KEPT, Key, text_of},
};

/// Past so many entries, a line counts them instead of naming them.
const MOST_NAMED: usize = 4;

pub(crate) struct News {
    pub text: String,
    /// Players hear of house rules. An entry or a pack may be the GM's secret (P9).
    is_public: bool,
}

impl News {
    pub fn tale(&self) -> Tale {
        let tale = tale![&self.text];
        if self.is_public { tale.tone(Tone::Ruling) } else { tale.for_the_gm() }
    }
}

pub(crate) fn between(old: &Packs, new: &Packs) -> Vec<News> {
    let (was, is) = (old.beneath(), new.beneath());
    let arriving = is.0.iter().filter_map(|pack| match was.get(pack.id()) {
        None => Some(format!("{} is switched on.", pack.name())),
        Some(earlier) => (earlier != pack).then(|| format!("{} moves to another version.", pack.name())),
    });
    let leaving =
        was.0.iter().filter(|it| is.get(it.id()).is_none()).map(|it| format!("{} is switched off.", it.name()));

    let (before, after) = (old.own(), new.own());
    let name = |key: &Key| new.entry(key).or(old.entry(key)).map_or("", |entry| text_of(entry, "name"));
    let line = |lead: &str, keys: Vec<&Key>| match keys.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("{lead}: {}.", listed(keys.into_iter().map(name)))),
        count => Some(format!("{lead}: {count} entries.")),
    };
    let written = after.entries.iter().filter(|(key, entry)| before.entries.get(key) != Some(entry)).map(|it| it.0);
    let (changed, added) = written.partition(|key| old.entry(key).is_some());
    let removed = before.entries.keys().filter(|key| !after.entries.contains_key(key));
    let (restored, deleted) = removed.partition(|key| is.entry(key).is_some());
    let shown = before
        .hidden
        .difference(&after.hidden)
        .filter(|key| is.entry(key).is_some() || after.entries.contains_key(key));
    let homebrew = [
        line("Added to the Library", added),
        line("Changed in the Library", changed),
        line("Deleted from the Library", deleted),
        line("Back to the original", restored),
        line("Hidden", after.hidden.difference(&before.hidden).collect()),
        line("No longer hidden", shown.collect()),
    ];
    let secret = arriving.chain(leaving).chain(homebrew.into_iter().flatten());

    let entries = new.entries();
    let rules = entries.iter().filter(|((section, _), _)| section == "setting").filter_map(|((_, id), (entry, _))| {
        let (was, is) = old.setting(*id).zip(new.setting(*id)).filter(|(was, is)| was != is)?;
        let (name, was, is) = (text_of(entry, "name"), setting_in_words(was), setting_in_words(is));
        Some(News { text: format!("House rule: {name} goes from {was} to {is}."), is_public: true })
    });
    secret.map(|text| News { text, is_public: false }).chain(rules).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryFate {
    Added,
    Changed,
    Removed,
    /// It leaves the packs, and stays for whoever has it.
    Kept,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EntryNews {
    pub fate: EntryFate,
    pub name: String,
    /// As it would read, unless it is removed.
    pub card: Option<EntryCard>,
}

/// `cards` are those of the new packs.
pub(crate) fn of_entries(old: &Packs, new: &Packs, cards: Vec<EntryCard>) -> Vec<EntryNews> {
    let (was, is, kept) = (old.entries(), new.entries(), Id::known(KEPT));
    let mut told = BTreeSet::new();
    let staying = cards.into_iter().filter_map(|card| {
        let key = (card.section.to_owned(), card.id);
        let fate = match (was.get(&key), is.get(&key)?) {
            (None, _) => EntryFate::Added,
            (Some((_, from)), (_, pack)) if pack.id() == kept && from.id() != kept => EntryFate::Kept,
            (Some((before, _)), (after, _)) if before != after => EntryFate::Changed,
            _ => return None,
        };
        told.insert(key).then(|| EntryNews { fate, name: card.name.clone(), card: Some(card) })
    });
    let gone = was.iter().filter(|(key, _)| !is.contains_key(*key)).map(|(_, (entry, _))| EntryNews {
        fate: EntryFate::Removed,
        name: text_of(entry, "name").to_owned(),
        card: None,
    });
    staying.chain(gone).collect()
}
