//! The chance to pass a check, in any game.

use fablehowl_rules::Id;

use super::Oddsmaker;
use crate::{Campaign, Game, Lens, Viewer, Who};

impl<G: Game> Oddsmaker<'_, G> {
    /// The chance that one of the catalog's tests succeeds, against each difficulty.
    pub fn chances_to_pass(&mut self, who: Who, test: Id, difficulties: &[i32]) -> Option<Vec<f64>> {
        let totals = self.weigh(|_| None, |play| Ok(G::test(play, who, test)?.1.total()))?;
        let passes = |total: i32, difficulty: i32| G::degree(self.stage().content, total, difficulty).succeeds();
        Some(difficulties.iter().map(|difficulty| totals.chance(|total| passes(*total, *difficulty))).collect())
    }
}

impl<G: Game> Campaign<G> {
    /// `None` alike for a creature that is not there and one whose sheet this viewer may not open.
    pub fn check_odds(&self, viewer: Viewer, who: Id, test: Id, difficulties: &[i32]) -> Option<Vec<f64>> {
        let stage = self.stage();
        let who = self.world.find(who).filter(|who| Lens { stage: &stage, viewer }.may_open_sheet(*who))?;
        Oddsmaker::new(stage).chances_to_pass(who, test, difficulties)
    }
}
