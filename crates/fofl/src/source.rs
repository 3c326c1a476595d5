//! The entries that a creature's standing rules come from.

use fablehowl_rules::{Id, pack::Handle};

use crate::{
    marks::Bearing,
    pack::{Ability, Background, Block, Class, Content, EffectKind, Item, Lineage, Species, Subclass, Traits},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Species(Handle<Species>),
    Lineage(Handle<Lineage>),
    Background(Handle<Background>),
    Class(Handle<Class>),
    Subclass(Handle<Subclass>),
    Block(Handle<Block>),
    Ability(Handle<Ability>),
    Item(Handle<Item>),
    Effect(Handle<EffectKind>),
}

/// An entry, whatever its kind.
#[derive(Clone, Copy)]
pub(crate) struct Page<'c> {
    pub id: Id,
    pub name: &'c str,
    pub tags: &'c [Id],
    pub traits: &'c Traits,
}

impl Source {
    #[inline(always)]
    pub fn page(self, content: &Content) -> Page<'_> {
        macro_rules! page {
            ($entry:expr) => {{
                let entry = &$entry;
                Page { id: entry.id, name: &entry.name, tags: &entry.tags, traits: &entry.rules.traits }
            }};
        }
        match self {
            Self::Species(handle) => page!(content.species[handle]),
            Self::Lineage(handle) => page!(content.lineages[handle]),
            Self::Background(handle) => page!(content.backgrounds[handle]),
            Self::Class(handle) => page!(content.classes[handle]),
            Self::Subclass(handle) => page!(content.subclasses[handle]),
            // A stat block is not named, since the creature may go by another name.
            Self::Block(handle) => Page { name: "Nature", ..page!(content.creatures[handle]) },
            Self::Ability(handle) => page!(content.abilities[handle]),
            Self::Item(handle) => page!(content.items[handle]),
            Self::Effect(handle) => page!(content.effects[handle]),
        }
    }
}

/// The names in a formula that belong to one use or one effect, not to the creature.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passing {
    pub extra: i32,
    pub power: i32,
    pub dealt: i32,
}

/// An entry as one creature has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub source: Source,
    pub passing: Passing,
    /// Who caused it, if it is an effect.
    pub cause: Option<Id>,
    /// Once it is in a profile, a search passes over it unread unless this says otherwise.
    pub bearing: Bearing,
}

impl Held {
    pub fn new(source: Source) -> Self {
        Self { source, passing: Passing::default(), cause: None, bearing: Bearing::default() }
    }
}
