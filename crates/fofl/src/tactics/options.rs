//! Which ploys are open just now. For those that are not fussy it is all that the rules would ask, bar the target.

use std::{cell::Cell, hint::select_unpredictable};

use fablehowl_campaign::{Tactics, Who};
use fablehowl_rules::seldom;

use super::{
    Playbook,
    field::Field,
    footwork::{ANY_SLOT, Legs},
    ploy::Ploy,
};
use crate::{
    Stage,
    body::{Reaction, Spending},
    marks::Mark,
    numbers::Category,
    pack::Flag,
};

/// Each set has a bit for the place of a ploy in the playbook.
#[derive(Default)]
pub(super) struct Options {
    pub open: u64,
    /// Something unusual is afoot, so the rules are asked about every move.
    pub is_hampered: bool,
    considered: u64,
    /// The stock's, when the ploys that it rules out were last looked up.
    spent_out: u64,
    unpaid: u64,
    legs: Cell<Option<Legs>>,
}

impl Options {
    #[inline(always)]
    pub fn begin(&mut self, stage: &Stage<'_>, field: &Field, playbook: &Playbook) {
        self.considered = match field.tactics {
            tactics if seldom(tactics == Tactics::Careless) => remembered(playbook, field.whim),
            _ => select_unpredictable(field.is_sharp, u64::MAX, playbook.worth_the_bother),
        };
        self.rule_out(stage.profile(field.who).stock.spent_out, playbook);
        self.review(stage, field.who, playbook);
    }

    #[inline(always)]
    fn rule_out(&mut self, spent_out: u64, playbook: &Playbook) {
        (self.spent_out, self.unpaid) = (spent_out, playbook.of_moves(spent_out));
    }

    /// With any slot to trade.
    #[inline]
    pub fn legs(&self, stage: &Stage<'_>, who: Who) -> Legs {
        let legs = self.legs.get().unwrap_or_else(|| Legs::of(stage, who, ANY_SLOT));
        self.legs.set(Some(legs));
        legs
    }

    #[inline(always)]
    pub fn update(&mut self, stage: &Stage<'_>, who: Who, playbook: &Playbook) {
        let spent_out = stage.profile(who).stock.spent_out;
        if seldom(spent_out != self.spent_out) {
            self.rule_out(spent_out, playbook);
        }
        self.review(stage, who, playbook);
    }

    #[inline(always)]
    fn review(&mut self, stage: &Stage<'_>, who: Who, playbook: &Playbook) {
        let turn = &stage[who].body.turn;
        let spent = |slot: usize| {
            select_unpredictable(matches!(turn.slots[slot], Spending::Open), 0, playbook.need_unspent[slot])
        };
        self.legs.set(None);
        self.open = self.considered & !(self.unpaid | spent(0) | spent(1) | spent(2));
        if seldom(turn.excluded.iter().fold(false, |any, by| any | by.is_some())) {
            let excluded = |slot: usize| select_unpredictable(turn.excluded[slot].is_none(), 0, playbook.take[slot]);
            self.open &= !(excluded(0) | excluded(1) | excluded(2));
        }
        self.is_hampered = is_hampered(stage, who) | matches!(turn.reaction, Reaction::Prepared(_));
    }
}

/// The careless overlook half of what they could do, but never a basic action.
#[inline(never)]
fn remembered(playbook: &Playbook, whim: usize) -> u64 {
    let recalls = |ploy: &&Ploy| {
        (ploy.is_basic && ploy.category != Category::Defensive)
            || (whim >> (8 + ploy.known.id.as_str().len() % 16)) & 1 == 0
    };
    playbook.each(playbook.worth_the_bother).filter(recalls).fold(0, |bits, ploy| bits | ploy.bit)
}

#[inline(always)]
pub(super) fn is_hampered(stage: &Stage<'_>, who: Who) -> bool {
    let (profile, hampers) = (stage.profile(who), [Flag::NoActions, Flag::NoSpecials, Flag::NoMagic, Flag::Charmed]);
    let is_flagged = hampers.iter().fold(false, |is_flagged, flag| is_flagged | profile.has(*flag));
    is_flagged | profile.tally.marks.has(Mark::RunsDeep) | !stage[who].is_up()
}
