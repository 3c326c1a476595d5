//! Exact odds in play: the rules' own code, run over every way that its dice can fall.

mod checks;
mod known;
mod prospect;
mod scales;
mod tips;
mod weighed;

pub use known::{SPARRERS, in_line, known_stage, sparring};
pub use prospect::{Prospect, Toll, percent};
pub use scales::Scales;
pub use tips::{Measures, Twins, plain_foe_words};
pub use weighed::Weighed;

use crate::{Flow, Game, Play, Stage};
use scales::{MOST_PATHS, Reach};

/// However many share the allowance, each may follow this many ways.
const LEAST_SHARE: usize = 150;

/// Weighs pieces of the rules, each from the same starting point.
pub struct Oddsmaker<'c, G: Game> {
    start: Stage<'c, G>,
    play: Play<'c, G, Scales<G>>,
}

impl<'c, G: Game> Oddsmaker<'c, G> {
    pub fn new(stage: Stage<'c, G>) -> Self {
        Self::after(stage, |_| {})
    }

    /// Starts from what `arrange` makes of the stage.
    pub fn after(stage: Stage<'c, G>, arrange: impl FnOnce(&mut Play<'c, G, Scales<G>>)) -> Self {
        let mut play = Play { stage, table: Scales::default() };
        arrange(&mut play);
        Self { start: play.stage.clone(), play }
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
        self.weigh_within(Reach { paths: MOST_PATHS, past_a_verdict: true }, answer, piece)
    }

    /// The same for one of `among` that share the allowance of ways. If its damage can go too many ways, only the
    /// chances of its first roll are given.
    pub fn prospect(
        &mut self,
        among: usize,
        answer: impl Fn(G::Choice) -> Option<i32> + Copy + 'static,
        piece: impl Fn(&mut Play<'c, G, Scales<G>>) -> Flow<Toll>,
    ) -> Option<Prospect> {
        let paths = (MOST_PATHS / among).max(LEAST_SHARE);
        let mut within = |past_a_verdict| {
            self.weigh_within(Reach { paths, past_a_verdict }, answer, &piece).as_ref().map(Prospect::of)
        };
        within(true).or_else(|| within(false).map(|prospect| Prospect { damage: None, ..prospect }))
    }

    fn weigh_within<R>(
        &mut self,
        reach: Reach,
        answer: impl Fn(G::Choice) -> Option<i32> + 'static,
        piece: impl Fn(&mut Play<'c, G, Scales<G>>) -> Flow<R>,
    ) -> Option<Weighed<R>> {
        self.play.table.begin(reach, Box::new(answer));
        let ends = scales::explore(&mut self.play, |play| {
            play.go_back_to(&self.start);
            piece(play)
        });
        ends.ok().map(|ends| ends.map(|(result, _)| result))
    }
}
