//! What entries bring with them, summed up when packs load, so that a turn searches only where there is something to find.

use std::collections::HashMap;

use fablehowl_rules::{
    Id, IdMap,
    pack::{Entry, Handle, Shelf},
};

use crate::{
    numbers::{Skill, Value},
    pack::{EffectKind, Modifier, Moment, Traits},
    profile::is_flat,
    terms::Terms,
};

/// Sets of values, flags and moments, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// The values that some modifier changes only in some situations.
    pub situational: u64,
    pub flags: u32,
    /// The moments at which something fires, and those at which an effect ends.
    pub triggers: u32,
    pub endings: u32,
    /// The [`Id::bits`] of what effects are called, and of their types.
    pub words: u64,
    pub types: u64,
    /// One modifies a number that others are worked out from.
    pub moves_others: bool,
    pub has_immunities: bool,
    pub absorbs: bool,
    /// One lands, or counts down, as its bearer's turn starts.
    pub ticks: bool,
}

impl Marks {
    pub fn of(traits: &Traits) -> Self {
        Self {
            situational: traits.modify.iter().filter(|it| !is_flat(it)).fold(0, |bits, it| bits | it.value.bit()),
            flags: traits.flags.iter().fold(0, |bits, flag| bits | 1 << *flag as u32),
            triggers: traits.triggers.iter().fold(0, |bits, trigger| bits | trigger.on.bit()),
            has_immunities: !traits.immune.is_empty(),
            ..Self::default()
        }
    }

    #[inline]
    pub fn and(self, more: Self) -> Self {
        Self {
            situational: self.situational | more.situational,
            flags: self.flags | more.flags,
            triggers: self.triggers | more.triggers,
            endings: self.endings | more.endings,
            words: self.words | more.words,
            types: self.types | more.types,
            moves_others: self.moves_others | more.moves_others,
            has_immunities: self.has_immunities | more.has_immunities,
            absorbs: self.absorbs | more.absorbs,
            ticks: self.ticks | more.ticks,
        }
    }
}

impl Moment {
    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// All that a profile needs of one kind of effect.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub handle: Handle<EffectKind>,
    pub marks: Marks,
    /// H51: its type, and whether it is harmful.
    pub stacks_as: (Id, bool),
    /// With another kind of effect.
    pub shares_its_type: bool,
    pub flat: Vec<Modifier>,
}

impl Digest {
    pub fn of_each(kinds: &Shelf<EffectKind>, terms: &Terms) -> IdMap<Self> {
        let mut digests = IdMap::default();
        let type_of = |kind: &Entry<EffectKind>| (kind.stacks_as.unwrap_or(kind.id), kind.harmful);
        let mut kinds_of_type = HashMap::<_, usize>::new();
        kinds.iter().for_each(|kind| *kinds_of_type.entry(type_of(kind)).or_default() += 1);
        for (kind, handle) in kinds.iter().filter_map(|kind| Some((kind, kinds.handle(kind.id)?))) {
            let flat: Vec<_> = kind.traits().modify.iter().filter(|it| is_flat(it)).cloned().collect();
            let stacks_as = type_of(kind);
            let shares_its_type = kinds_of_type[&stacks_as] > 1;
            let nature = if kind.harmful { terms.harmful } else { terms.helpful };
            let marks = Marks {
                words: Id::bits(kind.tags.iter().copied().chain([kind.id, nature])),
                types: stacks_as.0.bit(),
                moves_others: flat.iter().any(|it| matches!(it.value, Value::Stat(_) | Value::Skill(Skill::Armor))),
                endings: kind.ends_on.iter().fold(0, |bits, moment| bits | moment.bit()),
                absorbs: kind.absorbs,
                ticks: kind.each_turn.is_some(),
                ..Marks::of(kind.traits())
            };
            digests.insert(kind.id, Self { handle, marks, stacks_as, shares_its_type, flat });
        }
        digests
    }
}
