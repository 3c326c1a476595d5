//! Whether an action is open (F12 to F18): the one check that offers, actions and tactics share.

use fablehowl_campaign::{How, Who};
use fablehowl_rules::seldom;

use crate::{
    Bar, Move, Stage,
    body::{Reaction, Spending, Turn},
    cost,
    numbers::Category,
    pack::{Aim, Flag},
    reactions, runes,
    situation::Situation,
    targets,
};

/// How an action would fit into a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub category: Category,
    /// The slot that it takes, if it takes one.
    pub slot: Option<Category>,
    /// It is a later part of a split action, and so is already paid for.
    pub continues: bool,
    pub how: How,
    /// Bits by category.
    pub(crate) exclusions: u8,
}

/// What keeps a creature from doing anything at all just now.
#[inline(always)]
pub(crate) fn readiness(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    let world = stage.world();
    match &world.fight {
        _ if seldom(!stage[who].is_up()) => Some(Bar::Down),
        Some(_) if stage.acting() != Some(who) => {
            Some(if world.is_fighting(who) { Bar::NotTheirTurn } else { Bar::NotInTheFight })
        }
        _ => stage.profile(who).has(Flag::NoActions).then_some(Bar::Flagged(Flag::NoActions)),
    }
}

#[inline(always)]
fn unless(bar: Option<Bar>) -> Result<(), Bar> {
    bar.map_or(Ok(()), Err)
}

impl Turn {
    /// What keeps one of the three slots from being used or traded.
    #[inline(always)]
    pub(crate) fn slot_bar(&self, slot: Category) -> Option<Bar> {
        match (self.excluded[slot as usize], self.slots[slot as usize]) {
            (Some(by), _) => Some(Bar::Excluded { slot, by }),
            (None, Spending::Open) => None,
            (None, _) => Some(Bar::Spent(slot)),
        }
    }

    /// F14: the open slot that is least missed.
    #[inline]
    pub(crate) fn spare_slot(&self, exclusions: u8) -> Option<Category> {
        Category::SLOTS.into_iter().rev().find(|slot| self.slot_bar(*slot).is_none() && exclusions & slot.bit() == 0)
    }
}

impl Plan {
    /// `on_self` is whether the user is its only target.
    #[inline(always)]
    pub fn new(stage: &Stage<'_>, who: Who, it: &Move<'_>, mut how: How, on_self: bool) -> Self {
        let (turn, exclusions) = (&stage[who].body.turn, it.exclusions(stage.profile(who)));
        let category = it.action.on_self.filter(|_| on_self).unwrap_or(it.action.category);
        let named = how.slot.and_then(|slot| stage.content.terms.category_named(slot)).filter(|slot| slot.is_slot());
        let slot = match category {
            Category::Social => named.or_else(|| turn.spare_slot(exclusions)),
            _ => Some(category).filter(|slot| slot.is_slot()),
        };
        let mut continues = false;
        if let Some(Spending::Used { action, parts_left: 1.., upcast }) = slot.map(|slot| turn.slots[slot as usize])
            && action == Some(it.id)
        {
            (continues, how.upcast) = (true, Some(upcast));
        }
        Self { category, slot, continues, how, exclusions }
    }

    /// The plan for a move that nothing bars, on the first who is named or else the square that it is aimed at.
    #[inline(never)]
    pub(crate) fn aimed<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How, named: &[Who]) -> Result<Self, Bar> {
        let is_for_the_user = it.action.targets == Aim::User;
        let plan = Self::new(stage, who, it, how, is_for_the_user || named == [who]);
        plan.check(stage, who, it)?;
        match (how.at, named.first()) {
            (Some(at), _) => unless(targets::square_bar(stage, who, it, at))?,
            (None, Some(target)) if !is_for_the_user => unless(targets::bar(stage, who, it, *target))?,
            (None, _) => {}
        }
        Ok(plan)
    }

    /// Becomes what [`Self::aimed`] gives, and returns whether that gave any.
    #[inline(never)]
    pub(crate) fn review<'c>(&mut self, stage: &Stage<'c>, who: Who, it: &Move<'c>, named: &[Who]) -> bool {
        Self::aimed(stage, who, it, self.how, named).map(|plan| *self = plan).is_ok()
    }

    #[inline]
    pub fn upcast(&self) -> u8 {
        self.how.upcast.unwrap_or(0)
    }

    /// What bars it, whoever it is aimed at. For a reaction, what bars preparing it.
    pub fn bar<'c>(&self, stage: &Stage<'c>, who: Who, it: &Move<'c>) -> Option<Bar> {
        self.check(stage, who, it).err()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check<'c>(&self, stage: &Stage<'c>, who: Who, it: &Move<'c>) -> Result<(), Bar> {
        unless(readiness(stage, who))?;
        match stage.world().fight {
            Some(_) => self.check_the_turn(stage, who, it)?,
            None => unless(it.script.summons.then_some(Bar::OnlyInAFight))?,
        }
        if stage.profile(who).has(Flag::NoSpecials) && it.is_special() {
            return Err(Bar::Flagged(Flag::NoSpecials));
        }
        unless(runes::bar(stage, who, it))?;
        if self.category != Category::Reaction {
            unless(unmet(stage, who, it))?;
        }
        if self.continues { Ok(()) } else { unless(cost::bar(stage, who, it, self.how)) }
    }

    #[inline(always)]
    fn check_the_turn(&self, stage: &Stage<'_>, who: Who, it: &Move<'_>) -> Result<(), Bar> {
        let (body, action) = (&stage[who].body, it.action);
        unless(match (self.category, self.slot) {
            _ if action.minutes.is_some() => Some(Bar::TakesTooLong),
            (Category::Reaction, _) => return unless(reactions::spent(stage, who)),
            (Category::Free, _) => body.this_round.contains(&it.id).then_some(Bar::OncePerTurn),
            (_, None) => Some(Bar::NothingToTrade),
            _ if self.continues => None,
            (_, Some(slot)) if self.category == Category::Social && self.exclusions & slot.bit() != 0 => {
                Some(Bar::Excluded { slot, by: it.id })
            }
            (_, Some(slot)) => body.turn.slot_bar(slot),
        })?;
        if self.exclusions | it.delays() != 0 {
            unless(self.clash(stage, &body.turn, it))?;
        }
        let (needed, left) = (self.feet(stage, who, it), body.turn.feet);
        unless((needed > left).then_some(Bar::Feet { needed, left }))
    }

    /// F16 binds both ways.
    #[inline(never)]
    fn clash(&self, stage: &Stage<'_>, turn: &Turn, it: &Move<'_>) -> Option<Bar> {
        let has_had = |slot: &Category| Some(*slot) != self.slot && turn.slots[*slot as usize] != Spending::Open;
        let slot = Category::SLOTS.into_iter().filter(|slot| self.exclusions & slot.bit() != 0).find(has_had);
        let bars_reactions = || {
            self.exclusions & Category::Reaction.bit() != 0
                || (stage.content.settings.delay_bars_reactions_at_once && it.delays() & Category::Reaction.bit() != 0)
        };
        let reaction =
            (matches!(turn.reaction, Reaction::Prepared(_)) && bars_reactions()).then_some(Category::Reaction);
        slot.or(reaction).map(Bar::WouldExclude)
    }

    /// The bought movement that it uses up.
    #[inline(always)]
    pub(crate) fn feet(&self, stage: &Stage<'_>, who: Who, it: &Move<'_>) -> i32 {
        if !seldom(it.script.takes_feet) || self.continues {
            return 0;
        }
        let Some(feet) = &it.action.feet else { return 0 };
        Situation::alone(stage, who).worth(feet, it.passing(self.upcast())).max(0)
    }
}

/// The first of an action's conditions on its user that does not hold.
#[inline(always)]
pub(crate) fn unmet<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>) -> Option<Bar> {
    let mut own = it.action.conditions.iter().filter(|condition| !condition.of_target);
    own.find(|condition| !Situation::alone(stage, who).judge(condition, None)).copied().map(Bar::Unmet)
}
