//! P11: what the campaign holds stays, whatever its packs drop.

use std::{collections::BTreeSet, sync::Arc};

use fablehowl_campaign::{Game, World};
use serde_json::Value;

use crate::{
    Pack, Packs, Table,
    pack::{KEPT, Written, collect_rules_words, collect_words, list_of},
};

/// The entries that `new` drops and the world names, with those that they name in turn.
///
/// It goes by words, so that it serves every game and every kind of entry. Keeping one too many does no harm, since a
/// kept entry is offered to nobody.
pub(crate) fn pack<G: Game>(old: &Packs, new: &Packs, world: &World<G>) -> Option<Arc<Pack>> {
    let staying = new.entries();
    let mut dropped = old.entries();
    dropped.retain(|key, _| !staying.contains_key(key) && !["sample", "setting"].contains(&key.0.as_str()));
    if dropped.is_empty() {
        return None;
    }
    let (mut held, mut named, mut kept) = (BTreeSet::new(), BTreeSet::new(), Written::default());
    collect_words(&serde_json::to_value(world).ok()?, &mut held);
    let known: BTreeSet<&str> = staying.values().flat_map(|(entry, _)| other_names(entry)).collect();
    loop {
        let found: Vec<_> = (dropped.extract_if(.., |(_, id), (entry, _)| {
            let is_named_otherwise = other_names(entry).any(|it| named.contains(it) && !known.contains(it));
            held.contains(id.as_str()) || named.contains(id.as_str()) || is_named_otherwise
        }))
        .collect();
        if found.is_empty() {
            break;
        }
        for (key, (entry, _)) in found {
            let rules = entry.iter().filter(|(field, _)| *field != "tags").map(|(a, b)| (a.clone(), b.clone()));
            collect_rules_words(&rules.collect(), &mut named);
            kept.entries.insert(key.clone(), entry.clone());
            kept.kept.insert(key.clone());
        }
    }
    (!kept.is_empty()).then(|| kept.titled(KEPT, "Kept entries", G::ID).to_pack("/kept"))
}

/// Its tags, and the ids of its parts, such as a system's pools.
fn other_names(entry: &Table) -> impl Iterator<Item = &str> {
    let parts = entry.values().filter_map(Value::as_array).flatten().filter_map(|part| part.get("id"));
    list_of(entry, "tags").iter().chain(parts).filter_map(Value::as_str)
}
