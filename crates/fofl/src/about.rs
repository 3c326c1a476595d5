//! What is being resolved, as far as conditions ask about it.

use fablehowl_rules::{Id, pack::Entry};

use crate::{
    numbers::{DamageType, Stat},
    pack::{Fact, State, Step, Training},
    script::Script,
};

/// The entry in use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Using<'d> {
    Nothing,
    Move(&'d Script),
    Training(&'d Entry<Training>),
}

impl Using<'_> {
    /// Whether this is its id or one of its tags.
    pub fn is(self, word: Id) -> bool {
        match self {
            Self::Nothing => false,
            Self::Move(script) => script.id == word || script.tags.contains(&word),
            Self::Training(training) => training.is(word),
        }
    }
}

/// What failing the save would bring.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stake<'d> {
    Nothing,
    /// What this `save` step does to those who fail.
    Save(&'d Step),
    /// An effect that stays.
    Effect(Id),
}

impl Stake<'_> {
    #[inline(never)]
    pub fn has_an_effect(self, is_it: impl Fn(Id) -> bool) -> bool {
        match self {
            Self::Save(Step::Save { failed, .. }) => {
                Step::any(failed, &|step| matches!(step, Step::Apply { effect, .. } if is_it(*effect)))
            }
            Self::Effect(kind) => is_it(kind),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct About<'d> {
    /// Each as [`Fact::bit`] has it.
    pub facts: u32,
    pub using: Using<'d>,
    pub at_stake: Stake<'d>,
}

impl About<'_> {
    pub const NOTHING: Self = Self { facts: 0, using: Using::Nothing, at_stake: Stake::Nothing };

    #[inline]
    pub fn is(&self, state: State) -> bool {
        self.facts & Fact::State(state).bit() != 0
    }

    #[inline]
    pub fn set(&mut self, state: State, holds: bool) {
        let bit = Fact::State(state).bit();
        self.facts = self.facts & !bit | if holds { bit } else { 0 };
    }

    #[inline]
    pub fn with(mut self, state: State, holds: bool) -> Self {
        self.set(state, holds);
        self
    }

    /// It is a check or save with this stat.
    #[inline]
    pub fn rolling(self, stat: Stat) -> Self {
        Self { facts: self.facts | Fact::Rolls(stat).bit(), ..self }
    }

    #[inline]
    pub fn set_damage(&mut self, kind: Option<DamageType>) {
        self.facts = self.facts & ((1 << Fact::DAMAGE) - 1) | kind.map_or(0, |kind| Fact::Damage(kind).bit());
    }

    #[inline]
    pub fn dealing(mut self, kind: Option<DamageType>) -> Self {
        self.set_damage(kind);
        self
    }

    /// By type of damage.
    #[inline]
    pub fn damage_bit(&self) -> u32 {
        self.facts >> Fact::DAMAGE
    }

    pub fn damage(&self) -> Option<DamageType> {
        DamageType::ALL.get(self.damage_bit().trailing_zeros() as usize).copied()
    }

    /// For what it sets off, which knows only the type of its damage.
    #[inline]
    pub fn echo(&self) -> About<'static> {
        About { facts: self.damage_bit() << Fact::DAMAGE, ..About::NOTHING }
    }
}
