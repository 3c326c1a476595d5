//! What entries bring with them, summed up beforehand, so that a turn searches only where there is something to find.

use fablehowl_rules::{
    Id, IdMap,
    pack::{Handle, Shelf},
};

use crate::{
    numbers::{Formula, Name, Quantity, Trait, Value},
    pack::{EffectKind, Modifier, RollKind, Traits, Twist},
    rolls::Twists,
    terms::Terms,
};

/// Where an entry has rules that are judged when they matter. Each is a set of bits, by its own list of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Bearing {
    pub bonuses: u32,
    pub triggers: u32,
    pub twists: u32,
}

impl Bearing {
    #[inline]
    pub fn add(&mut self, more: &Self) {
        self.bonuses |= more.bonuses;
        self.triggers |= more.triggers;
        self.twists |= more.twists;
    }
}

/// What may be true of an effect.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Absorbs,
    ShakenOff,
    /// It moves a score, the maximum of hit points or reach, from which other numbers follow.
    RunsDeep,
}

/// Standing rules that are either there or not, as bits. Words of a size lie together, so that they are added together.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Marks {
    pub conditional: Bearing,
    pub flags: u32,
    pub resists: u32,
    pub vulnerable: u32,
    pub ignores: u32,
    /// Bits by the moments at which an effect ends.
    pub endings: u32,
    /// Bits by [`Mark`].
    of_effects: u64,
    /// Five bits, by twist, for each kind of roll.
    twists: u64,
    /// The [`Id::bits`] of the words for the effects that cannot land, and for those that are borne.
    pub immune: u64,
    pub words: u64,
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
                marks.twists |= 1 << (rule.on as usize * Twist::COUNT + rule.is as usize);
            } else {
                marks.conditional.twists |= 1 << rule.on as u32;
            }
        }
        traits.flags.iter().for_each(|flag| marks.flags |= 1 << *flag as u32);
        traits.resists.iter().for_each(|kind| marks.resists |= 1 << *kind as u32);
        traits.vulnerable.iter().for_each(|kind| marks.vulnerable |= 1 << *kind as u32);
        traits.ignores.iter().for_each(|kind| marks.ignores |= 1 << *kind as u32);
        traits.triggers.iter().for_each(|trigger| marks.conditional.triggers |= trigger.on.bit());
        marks.immune = Id::bits(traits.immune.iter().copied());
        marks
    }

    #[inline]
    pub fn add(&mut self, more: &Self) {
        self.conditional.add(&more.conditional);
        self.flags |= more.flags;
        self.resists |= more.resists;
        self.vulnerable |= more.vulnerable;
        self.ignores |= more.ignores;
        self.endings |= more.endings;
        self.of_effects |= more.of_effects;
        self.twists |= more.twists;
        self.immune |= more.immune;
        self.words |= more.words;
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.of_effects >> mark as u32 & 1 == 1
    }

    /// Those that have no conditions.
    #[inline]
    pub fn twists(&self, kind: RollKind) -> Twists {
        Twists((self.twists >> (kind as usize * Twist::COUNT)) as u8 & ((1 << Twist::COUNT) - 1))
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
    pub kind: Handle<EffectKind>,
    pub marks: Marks,
    /// Its first modifiers that have no conditions, as far as they are plain. One that it lacks adds 0.
    pub plain: [Plain; 2],
    pub others: Box<[(Trait, Formula)]>,
}

/// A modifier of a number, and of another for each point of the effect's strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain {
    pub figure: Trait,
    pub fixed: i32,
    pub each: i32,
}

impl Digest {
    pub fn of_each(kinds: &Shelf<EffectKind>, terms: &Terms) -> IdMap<Self> {
        let mut digests = IdMap::default();
        for (kind, handle) in kinds.iter().filter_map(|kind| Some((kind, kinds.handle(kind.id)?))) {
            let runs_deep =
                |it: &Modifier| matches!(it.value, Value::Stat(_) | Value::Trait(Trait::Health | Trait::Reach));
            let of_effects = [
                (Mark::Absorbs, kind.absorbs),
                (Mark::ShakenOff, kind.shake_off.is_some()),
                (Mark::RunsDeep, kind.traits.modify.iter().any(runs_deep)),
            ];
            let nature = if kind.harmful { terms.harmful } else { terms.helpful };
            let marks = Marks {
                words: Id::bits(kind.tags.iter().copied().chain([kind.id, nature])),
                endings: kind.ends_on.iter().fold(0, |bits, moment| bits | moment.bit()),
                of_effects: of_effects.iter().fold(0, |bits, (mark, is)| bits | u64::from(*is) << *mark as u32),
                ..Marks::of(&kind.traits)
            };
            let mut flat = flat_modifiers(&kind.traits).peekable();
            let plain = std::array::from_fn(|_| {
                let next = flat.next_if_map(|(figure, by)| match by.in_terms_of(Name::Quantity(Quantity::Power)) {
                    Some((fixed, each)) => Ok(Plain { figure, fixed, each }),
                    None => Err((figure, by)),
                });
                next.unwrap_or(Plain { figure: Trait::Health, fixed: 0, each: 0 })
            });
            let others = flat.map(|(figure, by)| (figure, by.clone())).collect();
            digests.insert(kind.id, Self { kind: handle, marks, plain, others });
        }
        digests
    }
}
