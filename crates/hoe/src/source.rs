//! The entries that a creature's standing rules come from.

use fablehowl_rules::{Id, pack::Handle};

use crate::pack::{Ability, Block, Class, Content, EffectKind, Item, Race, Subrace, Traits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Race(Handle<Race>),
    Subrace(Handle<Subrace>),
    Class(Handle<Class>),
    Block(Handle<Block>),
    Ability(Handle<Ability>),
    Item(Handle<Item>),
    /// With its strength.
    Effect(Handle<EffectKind>, i32),
}

macro_rules! of_entry {
    ($source:expr, $content:expr, |$entry:ident| $read:expr) => {
        match $source {
            Source::Race(handle) => of_entry!($content.races[handle], $entry, $read),
            Source::Subrace(handle) => of_entry!($content.subraces[handle], $entry, $read),
            Source::Class(handle) => of_entry!($content.classes[handle], $entry, $read),
            Source::Block(handle) => of_entry!($content.creatures[handle], $entry, $read),
            Source::Ability(handle) => of_entry!($content.abilities[handle], $entry, $read),
            Source::Item(handle) => of_entry!($content.items[handle], $entry, $read),
            Source::Effect(handle, _) => of_entry!($content.effects[handle], $entry, $read),
        }
    };
    ($found:expr, $entry:ident, $read:expr) => {{
        let $entry = &$found;
        $read
    }};
}

impl Source {
    #[inline]
    pub fn traits(self, content: &Content) -> &Traits {
        of_entry!(self, content, |entry| entry.traits())
    }

    #[inline]
    pub fn id(self, content: &Content) -> Id {
        of_entry!(self, content, |entry| entry.id)
    }

    pub fn tags(self, content: &Content) -> &[Id] {
        of_entry!(self, content, |entry| &entry.tags)
    }

    /// A stat block is not named, since the creature may go by another name.
    #[inline]
    pub fn name(self, content: &Content) -> &str {
        if let Self::Block(_) = self { "Its own nature" } else { of_entry!(self, content, |entry| &entry.name) }
    }

    #[inline]
    pub fn power(self) -> i32 {
        if let Self::Effect(_, strength) = self { strength } else { 0 }
    }

    /// The weapon that it is, if it is one.
    #[inline]
    pub fn weapon(self, content: &Content) -> Option<Handle<Item>> {
        match self {
            Self::Item(item) if content.items[item].weapon.is_some() => Some(item),
            _ => None,
        }
    }
}
