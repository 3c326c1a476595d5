//! Exact odds in play: the rules' own code, run over every way that its dice can fall.

mod checks;
mod known;
mod prospect;
mod scales;
mod weighed;

pub use known::known_stage;
pub use prospect::{Prospect, Toll, percent};
pub use scales::Scales;
pub use weighed::Weighed;

use crate::{Flow, Game, Play, Stage};

/// Weighs pieces of the rules, each from the same starting point.
pub struct Oddsmaker<'c, G: Game> {
    start: Stage<'c, G>,
    play: Play<'c, G, Scales<G>>,
}

impl<'c, G: Game> Oddsmaker<'c, G> {
    pub fn new(stage: Stage<'c, G>) -> Self {
        Self { play: Play { stage: stage.clone(), table: Scales::default() }, start: stage }
    }

    pub fn stage(&self) -> &Stage<'c, G> {
        &self.start
    }

    /// What a piece returns, over every way that it can go. `None` if any way is refused, or there are too many.
    ///
    /// `answer` makes its choices. Where it gives none, the advice that a person would be shown is taken.
    pub fn weigh<R>(
        &mut self,
        answer: impl Fn(G::Choice) -> Option<i32> + 'static,
        piece: impl Fn(&mut Play<'c, G, Scales<G>>) -> Flow<R>,
    ) -> Option<Weighed<R>> {
        self.play.table.begin(Box::new(answer));
        let ends = scales::explore(&mut self.play, |play| {
            if play.table.clear() {
                play.stage.restore(&self.start);
            }
            piece(play)
        });
        ends.ok().map(|ends| ends.map(|(result, _)| result))
    }
}
