//! What a creature can do: its basic actions, abilities and items, in one list.

use fablehowl_campaign::Who;
use fablehowl_rules::{Id, seldom};

use crate::{
    Stage,
    about::{About, Using},
    numbers::Name,
    outfit::Arm,
    pack::{Action, Content, Cue, Per},
    profile::{Numbers, Profile},
    script::{Script, ScriptNumber},
    situation::Situation,
    source::Passing,
};

/// A move, as a profile keeps it. What is read whenever it is made comes first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Known {
    pub id: Id,
    script: ScriptNumber,
    improved: i32,
    /// How often it can be used, where that is limited and no effect can change it.
    pub uses: Option<i32>,
    /// What it answers, if it is a reaction.
    pub cue: Option<Cue>,
    pub used_up: bool,
    /// Its own among the creature's moves that take uses or points. An item that is used up has none, since those come
    /// and go, nor has any move past the 64th.
    pub bit: u64,
}

impl Known {
    pub fn ability(content: &Content, id: Id, numbers: &Numbers, improved: i32) -> Option<Self> {
        Some(Self::new(content, *content.scripts.of_abilities.get(id)?, numbers, improved))
    }

    pub fn item(content: &Content, id: Id, numbers: &Numbers, used_up: bool) -> Option<Self> {
        Some(Self { used_up, ..Self::new(content, *content.scripts.of_items.get(id)?, numbers, 0) })
    }

    fn new(content: &Content, script: ScriptNumber, numbers: &Numbers, improved: i32) -> Self {
        let Script { id, action, charges, .. } = &content.scripts[script];
        let steady = action.uses.as_ref().filter(|uses| uses.names().all(Name::is_steady));
        let uses = steady.map(|uses| numbers.worth(uses, Passing { extra: improved, ..Passing::default() }).max(1));
        Self { id: *id, bit: 0, script, improved, uses: charges.or(uses), cue: action.on, used_up: false }
    }

    #[inline]
    pub fn read<'c>(&self, content: &'c Content) -> Move<'c> {
        let (script, Self { id, improved, uses, used_up, .. }) = (&content.scripts[self.script], *self);
        Move { id, action: &script.action, script, improved, uses, used_up }
    }

    /// A profile keeps the move of an item after the last one is used up.
    #[inline]
    pub fn is_at_hand(&self, stage: &Stage<'_>, who: Who) -> bool {
        !seldom(self.used_up) || stage[who].carries(self.id) > 0
    }
}

/// One thing that one creature can do.
#[derive(Clone, Copy, Debug)]
pub struct Move<'c> {
    pub id: Id,
    pub action: &'c Action,
    pub(crate) script: &'c Script,
    improved: i32,
    uses: Option<i32>,
    used_up: bool,
}

impl<'c> Move<'c> {
    #[inline]
    pub fn all<'s>(stage: &'s Stage<'c>, who: Who) -> impl Iterator<Item = Self> + use<'s, 'c> {
        let known = stage.profile(who).outfit.moves.iter();
        known.filter(move |known| known.is_at_hand(stage, who)).map(|known| known.read(stage.content))
    }

    #[inline]
    pub fn find(stage: &Stage<'c>, who: Who, id: Id) -> Option<Self> {
        let mut known = stage.profile(who).outfit.moves.iter();
        Some(known.find(|known| known.id == id && known.is_at_hand(stage, who))?.read(stage.content))
    }

    /// A creature's reactions are numbered from 0.
    #[inline]
    pub fn reaction(stage: &Stage<'c>, who: Who, number: usize) -> Option<Self> {
        Some(stage.profile(who).outfit.reactions.get(number)?.read(stage.content))
    }

    #[inline]
    pub fn name(&self) -> &'c str {
        &self.script.name
    }

    pub(crate) fn text(&self) -> &'c str {
        &self.script.text
    }

    #[inline]
    pub fn is_basic(&self) -> bool {
        self.script.is_basic
    }

    #[inline]
    pub fn is_special(&self) -> bool {
        self.script.is_special
    }

    #[inline]
    pub(crate) fn costs_points(&self) -> bool {
        !self.script.tariffs.is_empty()
    }

    pub fn most_upcast(&self) -> u8 {
        self.script.tariffs.len().saturating_sub(1) as u8
    }

    #[inline]
    pub(crate) fn is_used_up(&self) -> bool {
        self.used_up
    }

    #[inline]
    pub(crate) fn about(&self) -> About<'c> {
        About { facts: self.script.facts, using: Using::Move(self.script), ..About::NOTHING }
    }

    #[inline]
    pub(crate) fn passing(&self, upcast: u8) -> Passing {
        Passing { extra: self.improved + i32::from(upcast), ..Passing::default() }
    }

    #[inline]
    pub(crate) fn arm<'p>(&self, user: &'p Profile) -> &'p Arm {
        self.script.arm(&user.outfit)
    }

    /// Bits by category: its delayed exclusions.
    #[inline]
    pub(crate) fn delays(&self) -> u8 {
        self.script.delays
    }

    /// Bits by category: its immediate exclusions, with those of the weapon it strikes with.
    #[inline]
    pub(crate) fn exclusions(&self, user: &Profile) -> u8 {
        self.script.excludes | if self.script.strikes { self.arm(user).excludes } else { 0 }
    }

    /// In feet.
    #[inline]
    pub fn range(&self, user: &Profile) -> i32 {
        if let Some(range) = self.action.range {
            return range;
        }
        if !self.script.strikes && !self.script.watches_reach {
            return if self.action.on.is_some() { i32::MAX } else { 5 };
        }
        let arm = self.arm(user);
        arm.range.filter(|_| !self.script.watches_reach).map_or_else(|| user.reach(arm), i32::from)
    }

    /// When its uses start afresh, if they are limited.
    #[inline]
    pub(crate) fn per(&self) -> Option<Per> {
        self.script.per.filter(|_| !self.used_up)
    }

    /// How often it can be used, and when that starts afresh.
    #[inline(always)]
    pub fn limit(&self, stage: &Stage<'_>, who: Who) -> Option<(i32, Per)> {
        let per = self.per()?;
        Some((self.uses.or_else(|| self.uses_now(stage, who))?, per))
    }

    #[cold]
    fn uses_now(&self, stage: &Stage<'_>, who: Who) -> Option<i32> {
        Some(Situation::alone(stage, who).worth(self.action.uses.as_ref()?, self.passing(0)).max(1))
    }

    #[inline]
    pub fn times_used(&self, stage: &Stage<'_>, who: Who, per: Per) -> i32 {
        match per {
            Per::Round => stage[who].body.this_round.iter().filter(|id| **id == self.id).count() as i32,
            _ => stage[who].has_spent(self.id),
        }
    }
}
