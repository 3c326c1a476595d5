use std::{fmt, marker::PhantomData, ops::Deref};

use serde::{Deserialize, Serialize};

use super::{Fault, Place, did_you_mean};
use crate::{Id, IdMap};

/// Who an entry or a number comes from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Book,
    Wiki,
    #[default]
    House,
}

/// Whether an entry is on offer. Whoever already has it can use it either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    Offered,
    Hidden,
    /// Its pack is gone or has dropped it, and the campaign still holds it.
    Kept,
}

/// One race, spell, item or the like: what every entry has, around the rules of its kind.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    /// The word between its double brackets.
    pub section: &'static str,
    pub standing: Standing,
    pub id: Id,
    pub name: String,
    pub text: String,
    pub tags: Vec<Id>,
    pub origin: Origin,
    pub place: Place,
    pub rules: T,
}

impl<T> Entry<T> {
    /// Whether this is its id or one of its tags.
    #[inline]
    pub fn is(&self, word: Id) -> bool {
        self.id == word || self.tags.contains(&word)
    }
}

impl<T> Deref for Entry<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.rules
    }
}

/// An entry's position on its shelf. It holds for one loading of the packs, and so is never stored.
pub struct Handle<T>(u32, PhantomData<fn() -> T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{}", self.0)
    }
}

/// All entries of one kind, in the order written.
#[derive(Clone, Debug)]
pub struct Shelf<T> {
    kind: &'static str,
    entries: Vec<Entry<T>>,
    index: IdMap<Handle<T>>,
}

impl<T> Shelf<T> {
    pub(super) fn new(kind: &'static str) -> Self {
        Self { kind, entries: Vec::new(), index: IdMap::default() }
    }

    /// Adds the entry, in place of an earlier one with its id.
    pub(super) fn put(&mut self, entry: Entry<T>) {
        match self.handle(entry.id) {
            Some(earlier) => self.entries[earlier.0 as usize] = entry,
            None => {
                self.index.insert(entry.id, Handle(self.entries.len() as u32, PhantomData));
                self.entries.push(entry);
            }
        }
    }

    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut Entry<T>> {
        self.handle(id).map(|handle| &mut self.entries[handle.0 as usize])
    }

    #[inline]
    pub fn handle(&self, id: Id) -> Option<Handle<T>> {
        self.index.get(id).copied()
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Entry<T>> {
        self.handle(id).map(|handle| &self[handle])
    }

    /// The entry's name, or its id when the pack no longer has it.
    pub fn name(&self, id: Id) -> &str {
        self.get(id).map_or(id.as_str(), |entry| &entry.name)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Entry<T>> {
        self.entries.iter()
    }

    /// Every entry's id and tags.
    pub fn words(&self) -> impl Iterator<Item = Id> + Clone {
        self.iter().flat_map(|entry| entry.tags.iter().copied().chain([entry.id]))
    }

    /// How many entries it has, under the name of their kind.
    pub fn count(&self) -> (&'static str, usize) {
        (self.kind, self.entries.len())
    }

    /// What to say of an id that is not on this shelf.
    pub fn lacks(&self, id: Id) -> String {
        let hint = did_you_mean(id.as_str(), self.iter().map(|entry| entry.id.as_str()));
        format!("There is no {} \"{id}\".{hint}", self.kind)
    }

    /// The fault, if the entry written at `from` refers to an id that is not here.
    pub fn dangling(&self, id: Id, from: &Place) -> Option<Fault> {
        self.handle(id).is_none().then(|| from.fault(id.as_str(), self.lacks(id)))
    }
}

impl<T> std::ops::Index<Handle<T>> for Shelf<T> {
    type Output = Entry<T>;

    #[inline]
    fn index(&self, handle: Handle<T>) -> &Entry<T> {
        &self.entries[handle.0 as usize]
    }
}
