//! What the GM can ask for, and the packs that each leaves.

use std::{collections::BTreeSet, sync::Arc};

use fablehowl_campaign::Shows;
use fablehowl_rules::{
    Id,
    pack::{PackFile, PackSource},
};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    Library, Pack, Packs, Slip, Table,
    pack::{Key, OWN, OWN_FILE, Written, text_of},
    sheet::{self, Rows},
};

const MOST_PACKS: usize = 32;
const LONGEST_SLUG: usize = 48;

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = LibraryChange)]
pub enum Change {
    /// Settings by id. One given as null goes back to its default.
    SetRules {
        #[schema(value_type = HashMap<String, serde_json::Value>)]
        values: Table,
    },
    /// An entry's fields, as a pack has them. With no `id` it is a new entry; with one, it takes that entry's place.
    SaveEntry {
        section: Id,
        #[schema(value_type = HashMap<String, serde_json::Value>)]
        entry: Table,
    },
    /// Takes an entry out of the homebrew. If it stood in another's place, that one is back.
    DeleteEntry {
        section: Id,
        id: Id,
    },
    SetHidden {
        section: Id,
        ids: Vec<Id>,
        hidden: bool,
    },
    /// CSV with a row for each entry.
    ImportSheet {
        section: Id,
        file: PackFile,
    },
    /// Adds a pack or replaces the one with its id. With `as_homebrew`, its contents are copied into the homebrew instead.
    ImportPack {
        files: Vec<PackFile>,
        #[serde(default)]
        as_homebrew: bool,
    },
    /// Switches on one of this program's packs, or moves to this program's version of it.
    UsePack {
        id: Id,
    },
    RemovePack {
        id: Id,
    },
    /// Takes back what one earlier step did to the packs, and leaves what came after.
    RollBack {
        step: String,
    },
}

/// The packs on either side of a step of the log.
pub struct Revision {
    pub before: Packs,
    pub after: Packs,
}

/// A change that is worked out and not yet loaded.
pub(crate) struct Edit {
    pub beneath: Packs,
    pub own: Written,
    /// The one entry that a form is about.
    pub subject: Option<Key>,
    pub rows: Option<Rows>,
}

impl Edit {
    pub fn packs(&self) -> Packs {
        let own = (!self.own.is_empty()).then(|| self.own.to_pack(OWN_FILE));
        Packs(self.beneath.0.iter().cloned().chain(own).collect())
    }

    /// Homebrew that says just what is beneath it would only stand in the way of that pack's next version.
    pub fn write(&mut self, key: Key, entry: Table) {
        if self.beneath.entry(&key) == Some(&entry) {
            self.own.entries.remove(&key);
        } else {
            self.own.entries.insert(key, entry);
        }
    }

    fn roll_back(&mut self, Revision { before, after }: &Revision) {
        let ids: Vec<Id> = [before, after].iter().flat_map(|it| it.beneath().0).map(|pack| pack.id()).collect();
        for id in ids.into_iter().filter(|id| before.get(*id) != after.get(*id)) {
            match before.get(id) {
                Some(pack) => self.beneath.put(pack.clone()),
                None => self.beneath.remove(id),
            }
        }
        let (before, after, own) = (before.own(), after.own(), &mut self.own);
        own.entries.retain(|key, _| before.entries.get(key) == after.entries.get(key));
        own.entries.extend(before.entries.into_iter().filter(|(key, it)| after.entries.get(key) != Some(it)));
        own.settings.retain(|id, _| before.settings.get(id) == after.settings.get(id));
        own.settings.extend(before.settings.into_iter().filter(|(id, it)| after.settings.get(id) != Some(it)));
        own.hidden.retain(|key| before.hidden.contains(key) || !after.hidden.contains(key));
        own.hidden.extend(before.hidden.difference(&after.hidden).cloned());
    }
}

/// Lower-case words joined by hyphens, or else `otherwise`.
pub(crate) fn slug(name: &str, otherwise: &str) -> String {
    let plain: String =
        deunicode::deunicode(name).to_lowercase().replace('\'', "").chars().take(LONGEST_SLUG).collect();
    let words: Vec<_> = plain.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { words.join("-") }
}

/// Gives out ids that nothing has.
pub(crate) struct Mint(BTreeSet<String>);

impl Mint {
    pub fn next(&mut self, name: &str) -> Id {
        let stem = slug(name, "entry");
        let id = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        Id::known(&id.into_iter().find(|id| self.0.insert(id.clone())).unwrap_or_default())
    }

    pub fn reserve(&mut self, id: Id) {
        self.0.insert(id.to_string());
    }
}

impl<G: Shows> Library<G> {
    /// Some sections share one list of ids with others, with pools or with the game's own words.
    pub(crate) fn mint(&self) -> Mint {
        let entries = self.packs.entries();
        let inner = entries.values().flat_map(|(entry, _)| entry.values().filter_map(|it| it.as_array()).flatten());
        let inner = inner.filter_map(|it| it.get("id")?.as_str()).map(str::to_owned);
        let ids = entries.keys().map(|(_, id)| id.to_string());
        Mint(ids.chain(inner).chain(Self::wording().reserved).collect())
    }

    fn key(&self, section: Id, id: Id) -> Result<Key, Slip> {
        let key = (section.to_string(), id);
        self.packs.entry(&key).ok_or_else(|| Slip::plain(format!("There is no {section} \"{id}\".")))?;
        Ok(key)
    }

    pub(crate) fn edit(&self, change: &Change, revision: Option<&Revision>) -> Result<Edit, Vec<Slip>> {
        let mut edit = Edit { beneath: self.packs.beneath(), own: self.packs.own(), subject: None, rows: None };
        match change {
            Change::SetRules { values } => {
                for (id, value) in values {
                    let id: Id = id.parse().map_err(Slip::plain)?;
                    if value.is_null() || edit.beneath.setting(id) == Some(value) {
                        edit.own.settings.remove(id.as_str());
                    } else {
                        edit.own.settings.insert(id.to_string(), value.clone());
                    }
                }
            }
            Change::SaveEntry { section, entry } => {
                Self::wording().form_of(section.as_str())?;
                let id = match text_of(entry, "id") {
                    "" => self.mint().next(text_of(entry, "name")),
                    id => id.parse().map_err(Slip::plain)?,
                };
                let mut entry = entry.clone();
                entry.insert("id".to_owned(), id.as_str().into());
                edit.write((section.to_string(), id), entry);
                edit.subject = Some((section.to_string(), id));
            }
            Change::DeleteEntry { section, id } => {
                let deleted = edit.own.entries.remove(&self.key(*section, *id)?);
                deleted.ok_or_else(|| Slip::plain("Only homebrew can be deleted. A pack's entry can be hidden."))?;
            }
            Change::SetHidden { section, ids, hidden } => {
                for id in ids {
                    let key = self.key(*section, *id)?;
                    if *hidden {
                        edit.own.hidden.insert(key);
                    } else if !edit.own.hidden.remove(&key) && self.is_withdrawn_by_a_pack(&key) {
                        edit.own.entries.extend(self.packs.entry(&key).cloned().map(|entry| (key, entry)));
                    }
                }
            }
            Change::ImportSheet { section, file } => edit.rows = Some(sheet::import(self, *section, file, &mut edit)?),
            Change::ImportPack { files, as_homebrew } => self.import(files, *as_homebrew, &mut edit)?,
            Change::UsePack { id } => {
                let pack =
                    self.bundled.get(*id).ok_or_else(|| Slip::plain(format!("This program has no pack \"{id}\".")))?;
                self.switch_on(pack, &mut edit.beneath);
            }
            Change::RemovePack { id } => match edit.beneath.0.iter().position(|pack| pack.id() == *id) {
                Some(0) => {
                    return Err(Slip::plain("The starter pack stays. Its entries can be hidden or replaced.").into());
                }
                Some(_) => edit.beneath.remove(*id),
                None => return Err(Slip::plain(format!("The campaign has no pack \"{id}\".")).into()),
            },
            Change::RollBack { .. } => {
                edit.roll_back(revision.ok_or_else(|| Slip::plain("The log has no such change."))?)
            }
        }
        if edit.beneath.0.len() > MOST_PACKS {
            return Err(Slip::plain(format!("A campaign has at most {MOST_PACKS} packs.")).into());
        }
        edit.beneath = edit.beneath.in_order();
        let Written { entries, hidden, .. } = &mut edit.own;
        hidden.retain(|key| entries.contains_key(key) || edit.beneath.entry(key).is_some());
        edit.own = edit.own.titled(OWN, "Homebrew", G::ID);
        Ok(edit)
    }

    fn is_withdrawn_by_a_pack(&self, key: &Key) -> bool {
        self.packs.0.iter().any(|pack| pack.written().hidden.contains(key) || pack.written().kept.contains(key))
    }

    /// Those of this program's packs that it requires come with it.
    fn switch_on(&self, pack: &Arc<Pack>, packs: &mut Packs) {
        packs.put(pack.clone());
        for needed in pack.requires().filter_map(|id| self.bundled.get(id)) {
            if packs.get(needed.id()).is_none() {
                self.switch_on(needed, packs);
            }
        }
    }

    fn import(&self, files: &[PackFile], as_homebrew: bool, edit: &mut Edit) -> Result<(), Vec<Slip>> {
        let mut source = PackSource { files: files.to_vec() };
        source.files.sort_by(|a, b| a.path.cmp(&b.path));
        let (manifest, pack) = (source.manifest().map_err(Slip::in_files)?, Pack::new(source));
        if manifest.game.as_str() != G::ID {
            let message = format!(
                "{} is for the game \"{}\", and this campaign plays {}.",
                manifest.name,
                manifest.game,
                G::NAME
            );
            return Err(Slip::plain(message).into());
        }
        if !as_homebrew && pack.is_the_campaigns() {
            return Err(Slip::plain(format!("The id \"{}\" is taken. Give the pack another.", manifest.id)).into());
        }
        if !as_homebrew {
            self.switch_on(&pack, &mut edit.beneath);
            return Ok(());
        }
        // Loaded as a pack first, so that its faults are told by its own lines.
        G::load(&[edit.packs().sources(), vec![pack.source.clone()]].concat()).map_err(Slip::in_files)?;
        let Written { entries, settings, hidden, .. } = pack.written().clone();
        entries.into_iter().for_each(|(key, entry)| edit.write(key, entry));
        edit.own.settings.extend(settings);
        edit.own.hidden.extend(hidden);
        Ok(())
    }
}
