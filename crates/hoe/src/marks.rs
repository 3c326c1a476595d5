//! What entries bring with them, summed up when packs load, so that a turn searches only where there is something to find.

use fablehowl_rules::{
    Id, IdMap,
    pack::{Handle, Shelf},
};

use crate::{
    numbers::{Skill, Value},
    pack::{EffectKind, Modifier, Moment, Traits},
    profile::is_flat,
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
    pub has_immunities: bool,
    pub absorbs: bool,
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
    pub flat: Vec<Modifier>,
    /// It modifies a number that others are worked out from.
    pub moves_others: bool,
}

impl Digest {
    pub fn of_each(kinds: &Shelf<EffectKind>) -> IdMap<Self> {
        let mut digests = IdMap::default();
        for (kind, handle) in kinds.iter().filter_map(|kind| Some((kind, kinds.handle(kind.id)?))) {
            let flat: Vec<_> = kind.traits().modify.iter().filter(|it| is_flat(it)).cloned().collect();
            let marks = Marks {
                endings: kind.ends_on.iter().fold(0, |bits, moment| bits | moment.bit()),
                absorbs: kind.absorbs,
                ticks: kind.each_turn.is_some(),
                ..Marks::of(kind.traits())
            };
            let moves_others = flat.iter().any(|it| matches!(it.value, Value::Stat(_) | Value::Skill(Skill::Armor)));
            let stacks_as = (kind.stacks_as.unwrap_or(kind.id), kind.harmful);
            digests.insert(kind.id, Self { handle, marks, stacks_as, flat, moves_others });
        }
        digests
    }
}
