//! How a creature plays itself. It knows no entry by its id, and judges each by what its steps do.
//!
//! A [`playbook`] says once what each move is worth in general. Each turn, the [`field`] is surveyed, [`appraisal`] says
//! what a move is worth against it, and [`choosing`] picks one for each slot. All worth is counted in hit points.

mod answers;
mod appraisal;
mod areas;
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
    choosing::{Chooser, Intent, Leeway},
    field::Field,
    footwork::{ANY_SLOT, Legs},
    playbook::Purpose,
};
use crate::{Fofl, Move, Play, action, body::Spending, numbers::Category, targets};

#[inline]
pub(crate) fn play_turn<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    let playbook = Playbook::shared(&play.stage, who).clone();
    let mut player = Player { field: Field::survey(&play.stage, who, tactics), play, who, playbook: &playbook };
    if tactics == Tactics::AttacksOnly { player.only_attack() } else { player.take_the_turn() }
}

struct Player<'p, 'c, T> {
    play: &'p mut Play<'c, T>,
    who: Who,
    playbook: &'p Playbook,
    field: Field,
}

impl<'p, 'c, T: Table<Fofl>> Player<'p, 'c, T> {
    fn take_the_turn(&mut self) -> Flow<()> {
        if !self.play.stage[self.who].effects.is_empty() {
            self.pursue(Purpose::Relief, Leeway::ON_THE_SPOT)?;
        }
        self.pursue(Purpose::Cure, Leeway::WALKING)?;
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
        answers::prepare(self.play, &self.field, self.playbook);
        Ok(())
    }

    #[inline(never)]
    fn only_attack(&mut self) -> Flow<()> {
        self.advance(Category::Defensive.bit() | Category::Utility.bit())?;
        if self.make_do(Purpose::Staple)? { Ok(()) } else { self.advance(ANY_SLOT) }
    }

    #[inline]
    fn look_again(&mut self) {
        self.field.look(&self.play.stage);
    }

    #[inline(always)]
    fn best(&self, purpose: Purpose, leeway: Leeway) -> Option<Intent<'p>> {
        Chooser::new(&self.play.stage, &self.field).best(self.playbook.ploys(purpose), purpose, leeway)
    }

    /// Walks until the mark is within range.
    fn advance(&mut self, trades: u8) -> Flow<()> {
        let Some(mark) = self.field.mark else { return Ok(()) };
        if footwork::approach(self.play, self.who, mark, self.field.range, trades)? {
            self.look_again();
        }
        Ok(())
    }

    /// Makes the walk that a move needs, and returns the best move from there.
    #[inline(never)]
    fn walk_for(&mut self, intent: &Intent<'p>, purpose: Purpose) -> Flow<Option<Intent<'p>>> {
        let range = intent.ploy.known.read(self.play.content()).range(self.play.stage.profile(self.who));
        footwork::approach(self.play, self.who, intent.target, range, intent.ploy.trades())?;
        self.look_again();
        Ok(self.best(purpose, Leeway::ON_THE_SPOT))
    }

    #[inline(always)]
    fn close_in(&mut self) -> Flow<Option<Intent<'p>>> {
        match self.best(Purpose::Attack, Leeway::WALKING) {
            Some(ref intent) if intent.needs_a_walk => self.walk_for(intent, Purpose::Attack),
            intent => Ok(intent),
        }
    }

    /// Returns whether anything was worth doing.
    #[inline(always)]
    fn pursue(&mut self, purpose: Purpose, leeway: Leeway) -> Flow<bool> {
        self.best(purpose, leeway).as_ref().map_or(Ok(false), |intent| self.follow(intent, purpose))
    }

    #[inline(never)]
    fn follow(&mut self, intent: &Intent<'p>, purpose: Purpose) -> Flow<bool> {
        if intent.needs_a_walk {
            return self.walk_for(intent, purpose)?.map_or(Ok(false), |intent| self.follow(&intent, purpose));
        }
        if intent.feet > 0 {
            Legs::of(&self.play.stage, self.who, intent.ploy.trades()).buy(self.play, self.who, intent.feet);
        }
        let is_done = self.carry_out(intent)?;
        if self.field.is_stale(&self.play.stage) {
            self.look_again();
        }
        Ok(is_done)
    }

    /// The turn has gone on since the attack was chosen, so another may have to do.
    #[inline]
    fn strike(&mut self, chosen: &Intent<'p>) -> Flow<()> {
        if !(self.play.stage[chosen.target].is_up() && self.carry_out(chosen)?) {
            self.make_do(Purpose::Attack)?;
        }
        Ok(())
    }

    /// With the best move that the rules allow from here.
    #[inline(never)]
    fn make_do(&mut self, purpose: Purpose) -> Flow<bool> {
        self.pursue(purpose, Leeway::CAREFUL)
    }

    /// With whatever gives the Offensive action back.
    #[inline]
    fn strike_again(&mut self) -> Flow<()> {
        if self.playbook.ploys(Purpose::Encore).is_empty() {
            return Ok(());
        }
        if self.field.is_stale(&self.play.stage) {
            self.look_again();
        }
        if self.field.gap == 0 && self.pursue(Purpose::Encore, Leeway::ON_THE_SPOT)? {
            self.make_do(Purpose::Attack)?;
        }
        Ok(())
    }

    /// Returns whether the rules allowed it.
    #[inline(never)]
    fn carry_out(&mut self, intent: &Intent<'p>) -> Flow<bool> {
        let it = intent.ploy.known.read(self.play.content());
        let (mut how, mut named) = intent.plainly();
        if intent.ploy.names > 1 || !intent.ploy.upcasts.is_empty() {
            how = Chooser::new(&self.play.stage, &self.field).make_the_most_of(intent, &it, &mut named);
        }
        let is_done = action::attempt(self.play, self.who, &it, how, &named)?;
        if is_done && it.action.parts.is_some() && self.has_parts_left(&it) {
            self.go_on_with(&it, &named)?;
        }
        Ok(is_done)
    }

    #[inline]
    fn has_parts_left(&self, it: &Move<'c>) -> bool {
        let is_unfinished = |spending: &Spending| matches!(spending, Spending::Used { action, parts_left: 1.., .. } if *action == Some(it.id));
        self.play.stage[self.who].body.turn.slots.iter().any(is_unfinished)
    }

    /// F12: with all its parts, for as long as there is someone to aim them at.
    #[inline(never)]
    fn go_on_with(&mut self, it: &Move<'c>, named: &[Who]) -> Flow<()> {
        let (who, Some(&first)) = (self.who, named.first()) else { return Ok(()) };
        while self.has_parts_left(it) {
            let stage = &self.play.stage;
            let is_open = |each: &Who| stage[*each].is_up() && targets::bar(stage, who, it, *each).is_none();
            let others = self.field.foes(stage).filter(|_| targets::are_foes(stage, who, first));
            let Some(next) = named.iter().copied().chain(others).find(is_open) else { break };
            if !action::attempt(self.play, who, it, How::default(), &[next])? {
                break;
            }
        }
        Ok(())
    }
}
