//! How a creature plays itself. It knows no entry by its id, and judges each by what its steps do.
//!
//! A [`playbook`] says once what each move is worth in general. Each turn, the [`field`] is surveyed, [`appraisal`] says
//! what a move is worth against it, and [`choosing`] picks one for each slot. All worth is counted in hit points.

mod answers;
mod appraisal;
mod choosing;
mod effect_worth;
mod field;
mod footwork;
mod notes;
mod playbook;
mod reading;

pub(crate) use answers::answer;
use fablehowl_campaign::{Flow, How, Table, Tactics, Who};
pub(crate) use notes::unmodelled;
pub(crate) use playbook::Playbook;

use self::{
    choosing::{Intent, Leeway},
    field::Field,
    footwork::{ANY_SLOT, Legs},
    playbook::Purpose,
};
use crate::{Fofl, Plan, Play, action, body::Spending, numbers::Category, targets};

#[inline]
pub(crate) fn play_turn<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    let mut player = Player { field: Field::survey(&play.stage, who, tactics), play, who };
    if tactics == Tactics::AttacksOnly { player.only_attack() } else { player.take_the_turn() }
}

struct Player<'p, 'c, T> {
    play: &'p mut Play<'c, T>,
    who: Who,
    field: Field,
}

impl<'c, T: Table<Fofl>> Player<'_, 'c, T> {
    fn take_the_turn(&mut self) -> Flow<()> {
        if !self.play.stage[self.who].effects.is_empty() {
            self.pursue(Purpose::Relief, Leeway::ON_THE_SPOT)?;
        }
        if self.field.is_in_trouble {
            self.pursue(Purpose::Cure, Leeway::WALKING)?;
        }
        let mut attack = self.close_in()?;
        if attack.is_some() && footwork::keep_distance(self.play, &self.field)? {
            self.look_again();
        }
        let helped = self.pursue(Purpose::Utility, Leeway::before(attack.as_ref()))?;
        if attack.is_none() && helped {
            attack = self.close_in()?;
        }
        if attack.is_none() {
            self.advance(ANY_SLOT)?;
        }
        self.pursue(Purpose::Defence, Leeway::before(attack.as_ref()))?;
        if let Some(attack) = &attack {
            self.strike(attack)?;
            self.strike_again()?;
        }
        answers::prepare(self.play, &self.field);
        Ok(())
    }

    #[inline(never)]
    fn only_attack(&mut self) -> Flow<()> {
        self.advance(Category::Defensive.bit() | Category::Utility.bit())?;
        match self.best(Purpose::Staple, Leeway::ON_THE_SPOT) {
            Some(attack) => self.carry_out(&attack),
            None => self.advance(ANY_SLOT),
        }
    }

    #[inline]
    fn look_again(&mut self) {
        self.field.look(&self.play.stage);
    }

    #[inline]
    fn best(&self, purpose: Purpose, leeway: Leeway) -> Option<Intent<'c>> {
        choosing::best(&self.play.stage, &self.field, purpose, leeway)
    }

    /// Walks until the mark is within range.
    fn advance(&mut self, trades: u8) -> Flow<()> {
        let Some(mark) = self.field.mark else { return Ok(()) };
        let range = Playbook::of(&self.play.stage, self.who).range;
        if footwork::approach(self.play, self.who, mark, range, trades)? {
            self.look_again();
        }
        Ok(())
    }

    /// Makes the walk that a move needs, and returns the best move from there.
    #[inline(never)]
    fn walk_for(&mut self, intent: &Intent<'c>, purpose: Purpose) -> Flow<Option<Intent<'c>>> {
        let range = intent.it.range(&self.play.stage, self.who);
        footwork::approach(self.play, self.who, intent.target, range, intent.trades)?;
        self.look_again();
        Ok(self.best(purpose, Leeway::ON_THE_SPOT))
    }

    #[inline]
    fn close_in(&mut self) -> Flow<Option<Intent<'c>>> {
        match self.best(Purpose::Attack, Leeway::WALKING) {
            Some(ref intent) if intent.needs_a_walk => self.walk_for(intent, Purpose::Attack),
            intent => Ok(intent),
        }
    }

    /// Returns whether anything was worth doing.
    #[inline]
    fn pursue(&mut self, purpose: Purpose, leeway: Leeway) -> Flow<bool> {
        self.best(purpose, leeway).as_ref().map_or(Ok(false), |intent| self.follow(intent, purpose))
    }

    #[inline(never)]
    fn follow(&mut self, intent: &Intent<'c>, purpose: Purpose) -> Flow<bool> {
        if intent.needs_a_walk {
            return self.walk_for(intent, purpose)?.map_or(Ok(false), |intent| self.follow(&intent, purpose));
        }
        if intent.feet > 0 {
            Legs::of(&self.play.stage, self.who, intent.trades).buy(self.play, self.who, intent.feet);
        }
        self.carry_out(intent)?;
        if purpose == Purpose::Cure || self.field.is_stale(&self.play.stage) {
            self.look_again();
        }
        Ok(true)
    }

    /// The turn has gone on since the attack was chosen, so another may have to do.
    #[inline]
    fn strike(&mut self, chosen: &Intent<'c>) -> Flow<()> {
        if chosen.is_open(&self.play.stage, self.who) {
            return self.carry_out(chosen);
        }
        self.best(Purpose::Attack, Leeway::ON_THE_SPOT).map_or(Ok(()), |attack| self.carry_out(&attack))
    }

    /// With whatever gives the Offensive action back.
    #[inline]
    fn strike_again(&mut self) -> Flow<()> {
        if Playbook::of(&self.play.stage, self.who).ploys(Purpose::Encore).is_empty() {
            return Ok(());
        }
        if self.field.is_stale(&self.play.stage) {
            self.look_again();
        }
        if self.field.gap == 0 && self.pursue(Purpose::Encore, Leeway::ON_THE_SPOT)? {
            self.pursue(Purpose::Attack, Leeway::ON_THE_SPOT)?;
        }
        Ok(())
    }

    /// F12: with all its parts, for as long as there is someone to aim them at.
    #[inline(never)]
    fn carry_out(&mut self, intent: &Intent<'c>) -> Flow<()> {
        action::take(self.play, self.who, &intent.it, intent.how(), intent.named())?;
        if intent.it.action.parts.is_some() && !intent.named().is_empty() { self.go_on_with(intent) } else { Ok(()) }
    }

    #[inline(never)]
    fn go_on_with(&mut self, intent: &Intent<'c>) -> Flow<()> {
        let (who, it) = (self.who, &intent.it);
        let is_unfinished = |spending: &Spending| matches!(spending, Spending::Used { action, parts_left: 1.., .. } if *action == Some(it.id));
        while self.play.stage[who].body.turn.slots.iter().any(is_unfinished) {
            let stage = &self.play.stage;
            let is_open = |each: &Who| stage[*each].is_up() && targets::bar(stage, who, it, *each).is_none();
            let others = self.field.foes.iter().filter(|_| targets::are_foes(stage, who, intent.target));
            let Some(next) = intent.named().iter().chain(others).copied().find(is_open) else { break };
            let plan = Plan::new(stage, who, it, How::default(), next == who);
            if !plan.continues || plan.bar(stage, who, it).is_some() {
                break;
            }
            action::take(self.play, who, it, How::default(), &[next])?;
        }
        Ok(())
    }
}
