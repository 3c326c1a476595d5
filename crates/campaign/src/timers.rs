//! Whose effects count at which place in the order, so that a turn passing looks at nobody else's.

use fablehowl_rules::Id;

use crate::{Game, Timer, Who, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    /// Places, each with a creature whose effects count there. One that no longer has any is dropped in passing.
    bearers: Vec<(Id, Who)>,
    /// Some may have run out at the place just reached.
    pub run_out: bool,
    /// Some may run out as this turn ends.
    pub end_with_the_turn: bool,
}

impl Timers {
    /// After the list of creatures has changed, or many of their effects.
    pub fn gather<G: Game>(&mut self, world: &World<G>) {
        self.bearers.clear();
        for who in world.everyone() {
            world[who].effects.iter().for_each(|effect| self.note(who, effect.timer));
        }
    }

    #[inline]
    pub fn note(&mut self, bearer: Who, timer: Timer) {
        self.end_with_the_turn |= matches!(timer, Timer::TurnEnd { waiting: false, .. });
        if let Some(place) = timer.place().filter(|place| !self.bearers.contains(&(*place, bearer))) {
            self.bearers.push((place, bearer));
        }
    }

    /// Counts down all that counts at the place that the order has come to.
    #[inline]
    pub fn reach<G: Game>(&mut self, world: &mut World<G>, place: Id) {
        (self.run_out, self.end_with_the_turn) = (false, false);
        for index in (0..self.bearers.len()).rev() {
            let (at, bearer) = self.bearers[index];
            if at != place {
                continue;
            }
            let mut has_any = false;
            for effect in world.creatures[bearer.0].effects.iter_mut().filter(|it| it.timer.place() == Some(place)) {
                effect.timer.reach(place);
                has_any = true;
                self.run_out |= matches!(effect.timer, Timer::Rounds { left: ..=0, .. });
                self.end_with_the_turn |= matches!(effect.timer, Timer::TurnEnd { .. });
            }
            if !has_any {
                self.bearers.swap_remove(index);
            }
        }
    }

    /// The first creature, from this one on, whose effects may count at the place.
    #[inline]
    pub fn next_bearer(&self, place: Id, from: Who) -> Option<Who> {
        self.bearers.iter().filter(|(at, bearer)| *at == place && *bearer >= from).map(|(_, bearer)| *bearer).min()
    }
}
