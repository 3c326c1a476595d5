//! The entries that a creature's standing rules come from.

use fablehowl_rules::{Id, pack::Handle};

use crate::pack::{Ability, Block, Class, Content, EffectKind, Item, Race, Subrace, Traits};

/// What explanations call a property that has not been identified (H66).
pub(crate) const UNKNOWN: &str = "Unknown property";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fitting {
    pub item: Handle<Item>,
    /// If it is a weapon or is on one: which of its bearer's arms that is.
    pub arm: Option<u8>,
    pub known: bool,
    /// It is on armour or a shield that is worn out, and so gives no rating (H65).
    pub broken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Race(Handle<Race>),
    Subrace(Handle<Subrace>),
    Class(Handle<Class>),
    Block(Handle<Block>),
    Ability(Handle<Ability>),
    /// Something worn or held, or an enchantment on it.
    Item(Fitting),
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
            Source::Item(fitting) => of_entry!($content.items[fitting.item], $entry, $read),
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
        match self {
            Self::Block(_) => "Its own nature",
            Self::Item(Fitting { known: false, .. }) => UNKNOWN,
            _ => of_entry!(self, content, |entry| &entry.name),
        }
    }

    #[inline]
    pub fn power(self) -> i32 {
        if let Self::Effect(_, strength) = self { strength } else { 0 }
    }

    /// The arm that it is, or is an enchantment on.
    #[inline]
    pub fn arm(self) -> Option<u8> {
        if let Self::Item(fitting) = self { fitting.arm } else { None }
    }

    /// Whether the two are one entry, which counts once (H51). Each weapon's counts for that weapon.
    pub fn repeats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Item(one), Self::Item(other)) => (one.item, one.arm) == (other.item, other.arm),
            _ => self == other,
        }
    }
}
