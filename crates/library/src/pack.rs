//! Packs as they were written, before any game has made sense of them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use fablehowl_rules::{
    Id,
    pack::{PackFile, PackSource},
};
use serde_json::Value;

use crate::writing;

/// The id of a campaign's own pack, and of the pack of what it holds that its other packs have dropped.
pub(crate) const OWN: &str = "homebrew";
pub(crate) const KEPT: &str = "kept";
/// The name of the own pack's file, which no file on disk has.
pub(crate) const OWN_FILE: &str = "/homebrew";

/// An entry's fields, as JSON.
pub type Table = serde_json::Map<String, Value>;
/// An entry's section and id.
pub(crate) type Key = (String, Id);

pub(crate) fn text_of<'t>(table: &'t Table, field: &str) -> &'t str {
    table.get(field).and_then(Value::as_str).unwrap_or_default()
}

pub(crate) fn list_of<'t>(table: &'t Table, field: &str) -> &'t [Value] {
    table.get(field).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn id_in(value: &Value) -> Option<Id> {
    value.as_str()?.parse().ok()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Written {
    pub manifest: Table,
    pub entries: BTreeMap<Key, Table>,
    pub settings: Table,
    pub hidden: BTreeSet<Key>,
    pub kept: BTreeSet<Key>,
}

impl Written {
    /// Whatever is malformed is passed over here, since loading the pack reports it.
    fn read(source: &PackSource) -> Self {
        let mut written = Self::default();
        let keys = |lists: &Table| -> Vec<Key> {
            let ids = |section: &String| list_of(lists, section).iter().filter_map(id_in);
            lists.keys().flat_map(|section| ids(section).map(|id| (section.clone(), id))).collect()
        };
        for (key, value) in source.files.iter().filter_map(|file| toml::from_str::<Table>(&file.text).ok()).flatten() {
            match (key.as_str(), value) {
                ("pack", Value::Object(table)) => written.manifest = table,
                ("settings", Value::Object(table)) => {
                    written.settings.extend(table.into_iter().map(|(id, value)| (id.trim().to_lowercase(), value)));
                }
                ("hide", Value::Object(lists)) => written.hidden.extend(keys(&lists)),
                ("kept", Value::Object(lists)) => written.kept.extend(keys(&lists)),
                (_, Value::Array(entries)) => written.entries.extend(entries.into_iter().filter_map(|entry| {
                    let Value::Object(entry) = entry else { return None };
                    Some(((key.clone(), id_in(entry.get("id")?)?), entry))
                })),
                _ => {}
            }
        }
        written
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.settings.is_empty() && self.hidden.is_empty()
    }

    pub fn titled(mut self, id: &str, name: &str, game: &str) -> Self {
        self.manifest =
            [("id", id), ("name", name), ("game", game)].map(|(key, it)| (key.into(), it.into())).into_iter().collect();
        self
    }

    pub fn to_pack(&self, path: &str) -> Arc<Pack> {
        Pack::new(PackSource { files: vec![PackFile { path: path.to_owned(), text: writing::pack(self).0 }] })
    }
}

#[derive(Debug)]
pub struct Pack {
    pub source: PackSource,
    written: OnceLock<Written>,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Pack {
    pub fn new(source: PackSource) -> Arc<Self> {
        Arc::new(Self { source, written: OnceLock::new() })
    }

    pub(crate) fn written(&self) -> &Written {
        self.written.get_or_init(|| Written::read(&self.source))
    }

    pub fn id(&self) -> Id {
        self.written().manifest.get("id").and_then(id_in).unwrap_or_else(|| Id::known("pack"))
    }

    pub fn name(&self) -> &str {
        text_of(&self.written().manifest, "name")
    }

    pub fn requires(&self) -> impl Iterator<Item = Id> {
        list_of(&self.written().manifest, "requires").iter().filter_map(id_in)
    }

    /// It is one of the two that the campaign writes for itself.
    pub(crate) fn is_the_campaigns(&self) -> bool {
        [OWN, KEPT].contains(&self.id().as_str())
    }
}

/// In the order they load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Packs(pub Vec<Arc<Pack>>);

impl Packs {
    pub fn sources(&self) -> Vec<PackSource> {
        self.0.iter().map(|pack| pack.source.clone()).collect()
    }

    pub fn get(&self, id: Id) -> Option<&Arc<Pack>> {
        self.0.iter().find(|pack| pack.id() == id)
    }

    pub(crate) fn own(&self) -> Written {
        self.get(Id::known(OWN)).map(|pack| pack.written().clone()).unwrap_or_default()
    }

    /// Those that the homebrew is laid over.
    pub(crate) fn beneath(&self) -> Self {
        Self(self.0.iter().filter(|pack| !pack.is_the_campaigns()).cloned().collect())
    }

    /// Each entry in force, with the pack it is from.
    pub(crate) fn entries(&self) -> BTreeMap<&Key, (&Table, &Pack)> {
        let of = |pack| Pack::written(pack).entries.iter().map(move |(key, entry)| (key, (entry, pack)));
        self.0.iter().flat_map(|pack| of(pack)).collect()
    }

    pub(crate) fn entry(&self, key: &Key) -> Option<&Table> {
        self.0.iter().rev().find_map(|pack| pack.written().entries.get(key))
    }

    pub(crate) fn setting(&self, id: Id) -> Option<&Value> {
        let changed = self.0.iter().rev().find_map(|pack| pack.written().settings.get(id.as_str()));
        changed.or_else(|| self.entry(&("setting".to_owned(), id))?.get("value"))
    }

    /// Adds a pack, in the place of an earlier version of it.
    pub(crate) fn put(&mut self, pack: Arc<Pack>) {
        match self.0.iter_mut().find(|old| old.id() == pack.id()) {
            Some(old) => *old = pack,
            None => self.0.push(pack),
        }
    }

    pub(crate) fn remove(&mut self, id: Id) {
        self.0.retain(|pack| pack.id() != id);
    }

    /// Each after those that it requires, and otherwise as they were. A cycle is left for loading to report.
    pub(crate) fn in_order(self) -> Self {
        let (mut waiting, mut placed) = (self.0, Vec::new());
        while !waiting.is_empty() {
            let is_ready = |pack: &Arc<Pack>| pack.requires().all(|id| waiting.iter().all(|other| other.id() != id));
            placed.push(waiting.remove(waiting.iter().position(is_ready).unwrap_or(0)));
        }
        Self(placed)
    }
}

/// Every word in a value that could name an entry: keys too, and each word of a condition.
pub(crate) fn collect_words(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => words.extend(text.split_whitespace().map(str::to_lowercase)),
        Value::Array(values) => values.iter().for_each(|value| collect_words(value, words)),
        Value::Object(table) => collect_rules_words(table, words),
        _ => {}
    }
}

pub(crate) fn collect_rules_words(table: &Table, words: &mut BTreeSet<String>) {
    for (key, value) in table.iter().filter(|(key, _)| !["name", "text", "note", "notes"].contains(&key.as_str())) {
        words.insert(key.to_lowercase());
        collect_words(value, words);
    }
}
