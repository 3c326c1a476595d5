//! What a creature can do: its basic actions, abilities and items, in one list.

use fablehowl_campaign::Who;
use fablehowl_rules::{Id, pack::Handle};

use crate::{
    Stage,
    numbers::Category,
    outfit::Arm,
    pack::{Ability, AbilityKind, Action, Content, Cue, Item, Per, Step},
    situation::{About, Situation},
    source::Passing,
};

/// A move, as a profile keeps it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub id: Id,
    /// An item that has a spell cast into it has both.
    ability: Option<Handle<Ability>>,
    item: Option<Handle<Item>>,
    pub facts: Facts,
}

/// What is asked of a move on every turn, read once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    improved: i32,
    /// What it answers, if it is a reaction.
    pub cue: Option<Cue>,
    /// Bits by category.
    excludes: u8,
    delays: u8,
    is_basic: bool,
    is_special: bool,
    costs_points: bool,
    used_up: bool,
    strikes: bool,
    summons: bool,
}

impl Facts {
    fn of(action: &Action) -> Self {
        Self {
            improved: 0,
            cue: action.on,
            excludes: Category::bits(&action.excludes),
            delays: Category::bits(&action.delays),
            is_basic: false,
            is_special: false,
            costs_points: !action.cost.is_empty(),
            used_up: false,
            strikes: action.has(|step| matches!(step, Step::Strike { .. })),
            summons: action.has(|step| matches!(step, Step::Summon { .. })),
        }
    }

    #[inline]
    pub fn watches_reach(&self) -> bool {
        matches!(self.cue, Some(Cue::LeavesReach | Cue::EntersReach))
    }
}

impl Known {
    pub fn ability(content: &Content, handle: Handle<Ability>, improved: i32) -> Option<Self> {
        let entry = &content.abilities[handle];
        let (is_basic, is_special) = (entry.kind == AbilityKind::Basic, entry.kind == AbilityKind::Special);
        let facts = Facts { improved, is_basic, is_special, ..Facts::of(entry.action.as_ref()?) };
        Some(Self { id: entry.id, ability: Some(handle), item: None, facts })
    }

    pub fn item(content: &Content, handle: Handle<Item>, used_up: bool) -> Option<Self> {
        let entry = &content.items[handle];
        let ability = entry.spell.and_then(|spell| content.abilities.handle(spell));
        let facts = Facts::of(ability.map_or(&entry.action, |spell| &content.abilities[spell].action).as_ref()?);
        // F40: a spell in an item was paid for when it was cast there.
        let facts = Facts { used_up, costs_points: facts.costs_points && ability.is_none(), ..facts };
        Some(Self { id: entry.id, ability, item: Some(handle), facts })
    }

    #[inline]
    pub fn read<'c>(&self, content: &'c Content) -> Option<Move<'c>> {
        let (ability, item) = (self.ability.map(|it| &content.abilities[it]), self.item.map(|it| &content.items[it]));
        let action = ability.map_or_else(|| item?.action.as_ref(), |ability| ability.action.as_ref())?;
        Some(Move { id: self.id, action, ability, item, facts: self.facts })
    }
}

/// One thing that one creature can do.
#[derive(Clone, Copy, Debug)]
pub struct Move<'c> {
    pub id: Id,
    pub action: &'c Action,
    pub(crate) ability: Option<&'c fablehowl_rules::pack::Entry<Ability>>,
    pub(crate) item: Option<&'c fablehowl_rules::pack::Entry<Item>>,
    facts: Facts,
}

impl<'c> Move<'c> {
    #[inline]
    pub fn all<'s>(stage: &'s Stage<'c>, who: Who) -> impl Iterator<Item = Self> + use<'s, 'c> {
        stage.profile(who).outfit.moves.iter().filter_map(|known| known.read(stage.content))
    }

    #[inline]
    pub fn find(stage: &Stage<'c>, who: Who, id: Id) -> Option<Self> {
        stage.profile(who).outfit.moves.iter().find(|known| known.id == id)?.read(stage.content)
    }

    /// A creature's reactions are numbered from 0.
    #[inline]
    pub fn reaction(stage: &Stage<'c>, who: Who, number: usize) -> Option<Self> {
        stage.profile(who).outfit.reactions.get(number)?.read(stage.content)
    }

    /// The item's, if it is an item's.
    #[inline]
    fn heading(&self) -> (&'c str, &'c str, &'c [Id]) {
        match (self.item, self.ability) {
            (Some(item), _) => (&item.name, &item.text, &item.tags),
            (None, Some(ability)) => (&ability.name, &ability.text, &ability.tags),
            (None, None) => ("", "", &[]),
        }
    }

    #[inline]
    pub fn name(&self) -> &'c str {
        self.heading().0
    }

    pub(crate) fn text(&self) -> &'c str {
        self.heading().1
    }

    #[inline]
    pub fn is_basic(&self) -> bool {
        self.facts.is_basic
    }

    #[inline]
    pub fn is_special(&self) -> bool {
        self.facts.is_special
    }

    #[inline]
    pub(crate) fn costs_points(&self) -> bool {
        self.facts.costs_points
    }

    #[inline]
    pub(crate) fn is_used_up(&self) -> bool {
        self.facts.used_up
    }

    #[inline]
    pub(crate) fn summons(&self) -> bool {
        self.facts.summons
    }

    #[inline]
    pub(crate) fn about(&self) -> About<'c> {
        let (special, reaction) = (self.is_special(), self.action.category == Category::Reaction);
        About { special, reaction, using: Some((self.id, self.heading().2)), ..About::NOTHING }
    }

    #[inline]
    pub(crate) fn passing(&self, upcast: u8) -> Passing {
        Passing { extra: self.facts.improved + i32::from(upcast), ..Passing::default() }
    }

    /// F18, F22, F34: a basic action cannot use a weapon that excludes, nor an opportunity one that shoots.
    #[inline]
    pub(crate) fn arm(&self, stage: &Stage<'_>, who: Who) -> Arm {
        let outfit = &stage.profile(who).outfit;
        let is_unfit =
            (outfit.arm.excludes != 0 && self.is_basic()) || (outfit.arm.ranged && self.facts.watches_reach());
        *if is_unfit { &outfit.spare } else { &outfit.arm }
    }

    /// Bits by category: its delayed exclusions.
    #[inline]
    pub(crate) fn delays(&self) -> u8 {
        self.facts.delays
    }

    /// Bits by category: its immediate exclusions, with those of the weapon it strikes with.
    #[inline]
    pub(crate) fn exclusions(&self, stage: &Stage<'_>, who: Who) -> u8 {
        self.facts.excludes | if self.facts.strikes { self.arm(stage, who).excludes } else { 0 }
    }

    /// In feet.
    #[inline]
    pub fn range(&self, stage: &Stage<'_>, who: Who) -> i32 {
        if let Some(range) = self.action.range {
            return range;
        }
        if !self.facts.strikes && !self.facts.watches_reach() {
            return if self.action.on.is_some() { i32::MAX } else { 5 };
        }
        let arm = self.arm(stage, who);
        arm.range.filter(|_| !self.facts.watches_reach()).unwrap_or_else(|| Situation::alone(stage, who).reach(arm))
    }

    /// How often it can be used, and when that starts afresh.
    #[inline]
    pub fn limit(&self, stage: &Stage<'_>, who: Who) -> Option<(i32, Per)> {
        match self.item {
            _ if self.facts.used_up => None,
            Some(item) if item.spell.is_some() => Some((item.charges?.into(), item.per.unwrap_or(Per::LongRest))),
            _ => {
                let uses = Situation::alone(stage, who).worth(self.action.uses.as_ref()?, self.passing(0));
                Some((uses.max(1), self.action.per))
            }
        }
    }

    #[inline]
    pub fn times_used(&self, stage: &Stage<'_>, who: Who, per: Per) -> i32 {
        match per {
            Per::Round => stage[who].body.this_round.iter().filter(|id| **id == self.id).count() as i32,
            _ => stage[who].has_spent(self.id),
        }
    }
}
