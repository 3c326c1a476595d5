//! What entries bring with them, summed up beforehand, so that a turn searches only where there is something to find.

use fablehowl_rules::{IdMap, pack::Shelf};

use crate::{
    numbers::{Formula, Trait, Value},
    pack::{EffectKind, RollKind, Traits},
    source::{Held, Source},
};

/// Where an entry has rules that are judged when they matter. Each is a set of bits, by its own list of words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bearing {
    pub bonuses: u32,
    pub triggers: u32,
    pub twists: u16,
    pub immunities: bool,
}

/// Standing rules that are either there or not, as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub conditional: Bearing,
    /// By kind of roll, bits by twist.
    pub twists: [u8; RollKind::COUNT],
    pub flags: u32,
    pub resists: u16,
    pub vulnerable: u16,
    pub ignores: u16,
    /// The rest come from effects: the moments at which one ends, and whether any is of these kinds.
    pub endings: u32,
    pub harmed: bool,
    pub absorbs: bool,
    pub shakes_off: bool,
}

impl Marks {
    pub fn of(traits: &Traits) -> Self {
        let mut marks = Self::default();
        for modifier in traits.modify.iter().filter(|it| !it.conditions.is_empty()) {
            if let Value::Trait(it) = modifier.value {
                marks.conditional.bonuses |= 1 << it as u32;
            }
        }
        for rule in &traits.rolls {
            if rule.conditions.is_empty() {
                marks.twists[rule.on as usize] |= 1 << rule.is as u8;
            } else {
                marks.conditional.twists |= 1 << rule.on as u16;
            }
        }
        traits.flags.iter().for_each(|flag| marks.flags |= 1 << *flag as u32);
        traits.resists.iter().for_each(|kind| marks.resists |= 1 << *kind as u16);
        traits.vulnerable.iter().for_each(|kind| marks.vulnerable |= 1 << *kind as u16);
        traits.ignores.iter().for_each(|kind| marks.ignores |= 1 << *kind as u16);
        traits.triggers.iter().for_each(|trigger| marks.conditional.triggers |= trigger.on.bit());
        marks.conditional.immunities = !traits.immune.is_empty();
        marks
    }

    #[inline]
    pub fn add(&mut self, more: &Self) {
        self.conditional.bonuses |= more.conditional.bonuses;
        self.conditional.triggers |= more.conditional.triggers;
        self.conditional.twists |= more.conditional.twists;
        self.conditional.immunities |= more.conditional.immunities;
        self.twists = std::array::from_fn(|kind| self.twists[kind] | more.twists[kind]);
        self.flags |= more.flags;
        self.resists |= more.resists;
        self.vulnerable |= more.vulnerable;
        self.ignores |= more.ignores;
        self.endings |= more.endings;
        self.harmed |= more.harmed;
        self.absorbs |= more.absorbs;
        self.shakes_off |= more.shakes_off;
    }
}

/// The modifiers to figures that have no conditions.
pub(crate) fn flat_modifiers(traits: &Traits) -> impl Iterator<Item = (Trait, &Formula)> {
    traits.modify.iter().filter_map(|it| match it.value {
        Value::Trait(figure) if it.conditions.is_empty() => Some((figure, &it.by)),
        _ => None,
    })
}

/// All that a profile needs of one kind of effect.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub held: Held,
    pub marks: Marks,
    pub flat: Vec<(Trait, Formula)>,
    pub moves_a_score: bool,
}

impl Digest {
    pub fn of_each(kinds: &Shelf<EffectKind>) -> IdMap<Self> {
        let mut digests = IdMap::default();
        for (kind, handle) in kinds.iter().filter_map(|kind| Some((kind, kinds.handle(kind.id)?))) {
            let marks = Marks {
                endings: kind.ends_on.iter().fold(0, |bits, moment| bits | moment.bit()),
                harmed: kind.harmful,
                absorbs: kind.absorbs,
                shakes_off: kind.shake_off.is_some(),
                ..Marks::of(&kind.traits)
            };
            let digest = Self {
                held: Held { bearing: marks.conditional, ..Held::new(Source::Effect(handle)) },
                marks,
                flat: flat_modifiers(&kind.traits).map(|(figure, by)| (figure, by.clone())).collect(),
                moves_a_score: kind.traits.modify.iter().any(|it| matches!(it.value, Value::Stat(_))),
            };
            digests.insert(kind.id, digest);
        }
        digests
    }
}
