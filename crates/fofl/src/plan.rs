//! Whether an action is open (F12 to F18): the one check that offers, actions and tactics share.

use fablehowl_campaign::{How, Who};

use crate::{
    Bar, Move, Stage,
    body::{Reaction, Spending, Turn},
    cost,
    numbers::Category,
    pack::Flag,
    reactions, runes,
    situation::Situation,
};

/// How an action would fit into a turn.
#[derive(Clone, Copy, Debug)]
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
#[inline]
pub(crate) fn readiness(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    let world = stage.world();
    match &world.fight {
        _ if !stage[who].is_up() => Some(Bar::Down),
        Some(fight) if fight.acting() != Some(stage[who].id) => {
            Some(if world.is_fighting(who) { Bar::NotTheirTurn } else { Bar::NotInTheFight })
        }
        _ => stage.profile(who).has(Flag::NoActions).then_some(Bar::Flagged(Flag::NoActions)),
    }
}

impl Turn {
    /// What keeps one of the three slots from being used or traded.
    #[inline]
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
    #[inline]
    pub fn new(stage: &Stage<'_>, who: Who, it: &Move<'_>, mut how: How, on_self: bool) -> Self {
        let (turn, exclusions) = (&stage[who].body.turn, it.exclusions(stage, who));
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

    #[inline]
    pub fn upcast(&self) -> u8 {
        self.how.upcast.unwrap_or(0)
    }

    /// What bars it, whoever it is aimed at. For a reaction, what bars preparing it.
    pub fn bar<'c>(&self, stage: &Stage<'c>, who: Who, it: &Move<'c>) -> Option<Bar> {
        let in_a_fight = stage.world().fight.is_some();
        readiness(stage, who)
            .or_else(
                || if in_a_fight { self.turn_bar(stage, who, it) } else { it.summons().then_some(Bar::OnlyInAFight) },
            )
            .or_else(|| {
                (it.is_special() && stage.profile(who).has(Flag::NoSpecials)).then_some(Bar::Flagged(Flag::NoSpecials))
            })
            .or_else(|| runes::bar(stage, who, it))
            .or_else(|| if self.category == Category::Reaction { None } else { unmet(stage, who, it) })
            .or_else(|| if self.continues { None } else { cost::bar(stage, who, it, self.how) })
    }

    #[inline]
    fn turn_bar(&self, stage: &Stage<'_>, who: Who, it: &Move<'_>) -> Option<Bar> {
        let (body, action) = (&stage[who].body, it.action);
        let own = match (self.category, self.slot) {
            _ if action.minutes.is_some() => Some(Bar::TakesTooLong),
            (Category::Reaction, _) => return reactions::spent(stage, who),
            (Category::Free, _) => body.this_round.contains(&it.id).then_some(Bar::OncePerTurn),
            (_, None) => Some(Bar::NothingToTrade),
            _ if self.continues => None,
            (_, Some(slot)) if self.category == Category::Social && self.exclusions & slot.bit() != 0 => {
                Some(Bar::Excluded { slot, by: it.id })
            }
            (_, Some(slot)) => body.turn.slot_bar(slot),
        };
        own.or_else(|| self.clash(stage, &body.turn, it)).or_else(|| {
            let (needed, left) = (self.feet(stage, who, it), body.turn.feet);
            (needed > left).then_some(Bar::Feet { needed, left })
        })
    }

    /// F16 binds both ways.
    #[inline]
    fn clash(&self, stage: &Stage<'_>, turn: &Turn, it: &Move<'_>) -> Option<Bar> {
        if self.exclusions | it.delays() == 0 {
            return None;
        }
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
    #[inline]
    pub(crate) fn feet(&self, stage: &Stage<'_>, who: Who, it: &Move<'_>) -> i32 {
        let feet = it.action.feet.as_ref().filter(|_| !self.continues);
        feet.map_or(0, |feet| Situation::alone(stage, who).worth(feet, it.passing(self.upcast())).max(0))
    }
}

/// The first of an action's conditions on its user that does not hold.
#[inline]
pub(crate) fn unmet<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>) -> Option<Bar> {
    let mut own = it.action.conditions.iter().filter(|condition| !condition.of_target);
    own.find(|condition| !Situation::alone(stage, who).judge(**condition, None)).copied().map(Bar::Unmet)
}
