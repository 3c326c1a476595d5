//! The odds of this game's rolls, each found by weighing the code that makes it.

mod plain_foe;
mod reactions;

use fablehowl_campaign::{
    Who,
    odds::{Oddsmaker, Prospect, Twins},
};
pub(crate) use plain_foe::{known, sparring};
pub(crate) use reactions::of_reaction;

use crate::{
    Choice, Fofl, Move, Stage,
    body::{Reaction, Turn},
    doing::Doing,
    pack::Step,
    steps, turn,
};

/// What one creature's moves are likely to do, if nobody reacts. What a foe has prepared is a secret (F15).
pub(crate) struct Forecast<'c> {
    maker: Oddsmaker<'c, Fofl>,
    pub who: Who,
    twins: Twins,
}

impl<'c> Forecast<'c> {
    pub fn new(stage: Stage<'c>, who: Who) -> Self {
        let maker = Oddsmaker::after(stage, |play| {
            for each in play.world().everyone() {
                turn::set(play, each, Turn { reaction: Reaction::Used(None), ..play.stage[each].body.turn });
            }
        });
        Self { twins: Twins::among(maker.stage(), |each| each == who), maker, who }
    }

    pub fn stage(&self) -> &Stage<'c> {
        self.maker.stage()
    }

    /// Against each target, were it the only one. `None` where there are too many ways to follow.
    pub fn against_each(&mut self, it: &Move<'c>, upcast: u8, targets: &[Who]) -> Vec<Option<Prospect>> {
        let (who, doing) = (self.who, Doing::of(self.who, it, upcast));
        self.twins.each(targets, |target, among| {
            self.maker.prospect(among, decline, |play| {
                steps::run(play, &doing, &it.action.steps, &[target]).map(|()| play.toll(who, &[target]))
            })
        })
    }
}

fn decline(_: Choice) -> Option<i32> {
    Some(Choice::DECLINE)
}

/// Whether it attacks, damages or makes its target roll.
pub(crate) fn is_hostile(it: &Move<'_>) -> bool {
    Step::any(&it.action.steps, &|step| {
        matches!(
            step,
            Step::Strike { .. } | Step::Attack { .. } | Step::Save { .. } | Step::Damage { .. } | Step::Contest { .. }
        )
    })
}
