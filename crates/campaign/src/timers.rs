//! Whose effects count at which place in the order, so that a turn passing looks at nobody else's.

use fablehowl_rules::Id;

use crate::{Game, Timer, Who, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    /// By place, and in order. One who no longer has any effect that counts there is dropped in passing.
    bearers: Vec<Vec<Who>>,
    /// Some may have run out at the place just reached.
    pub run_out: bool,
    /// Some may run out as this turn ends.
    pub end_with_the_turn: bool,
}

impl Timers {
    /// After the order of turns has changed, the list of creatures, or many of their effects.
    pub fn gather<G: Game>(&mut self, world: &World<G>) {
        let Some(fight) = &world.fight else { return };
        self.bearers.resize_with(fight.order.len(), Vec::new);
        self.bearers.iter_mut().for_each(Vec::clear);
        for who in world.everyone() {
            world[who].effects.iter().for_each(|effect| self.note(world, who, effect.timer));
        }
    }

    #[inline(always)]
    pub fn note<G: Game>(&mut self, world: &World<G>, bearer: Who, timer: Timer) {
        self.end_with_the_turn |= matches!(timer, Timer::TurnEnd { waiting: false, .. });
        let Some((fight, of)) = world.fight.as_ref().zip(timer.place()) else { return };
        let place =
            if fight.acting() == Some(of) { Some(fight.turn) } else { fight.order.iter().position(|it| *it == of) };
        let Some(bearers) = place.map(|place| &mut self.bearers[place]) else { return };
        match bearers.iter().position(|each| *each >= bearer) {
            None => bearers.push(bearer),
            Some(index) if bearers[index] != bearer => bearers.insert(index, bearer),
            Some(_) => {}
        }
    }

    /// Counts down all that counts at the place that the order has come to, which is `of`'s.
    #[inline(always)]
    pub fn reach<G: Game>(&mut self, world: &mut World<G>, place: usize, of: Id) {
        (self.run_out, self.end_with_the_turn) = (false, false);
        if !self.bearers[place].is_empty() {
            self.count_down(world, place, of);
        }
    }

    #[inline(never)]
    fn count_down<G: Game>(&mut self, world: &mut World<G>, place: usize, of: Id) {
        self.bearers[place].retain(|bearer| {
            let mut has_any = false;
            for effect in &mut world.creatures[bearer.index()].effects {
                if effect.timer.place() == Some(of) {
                    effect.timer.reach(of);
                    has_any = true;
                    self.run_out |= matches!(effect.timer, Timer::Rounds { left: ..=0, .. });
                    self.end_with_the_turn |= matches!(effect.timer, Timer::TurnEnd { .. });
                }
            }
            has_any
        });
    }

    /// The first creature after this one whose effects may count at the place.
    #[inline]
    pub fn next_bearer(&self, place: usize, after: Option<Who>) -> Option<Who> {
        self.bearers.get(place)?.iter().copied().find(|bearer| Some(*bearer) > after)
    }
}
