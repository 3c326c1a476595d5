//! The grid, in a game that has one: rough ground, walking, aiming at squares, and opportunities with it off.

use fablehowl_campaign::{
    Command, Ground, Input, Sender, Shows, Square, Viewer,
    view::{Aiming, Offer},
};
use fablehowl_rules::Id;
use rand::RngExt;

use super::RandomTable;

const SIDE: i16 = 7;

impl<G: Shows> RandomTable<'_, G> {
    pub fn lay_a_grid(&mut self) {
        if !G::USES_GRID || self.rng.random_bool(0.6) {
            return;
        }
        self.command(Command::SetGrid { on: true, width: Some(SIDE.into()), height: Some(SIDE.into()) }, false)
            .unwrap();
        for ground in [Ground::Difficult, Ground::Blocked] {
            let squares = (0..4)
                .map(|_| Square { x: self.rng.random_range(0..SIDE), y: self.rng.random_range(0..SIDE) })
                .collect();
            self.command(Command::PaintGround { squares, ground }, false).unwrap();
        }
    }

    /// Now and then trades a slot for movement, walks, or is interrupted. Returns whether it did.
    pub fn move_about(&mut self, who: Id) -> bool {
        if !G::USES_GRID || self.rng.random_bool(0.8) {
            return false;
        }
        let view = self.referee.view(Viewer::Gm);
        let movement = view.turn.unwrap().movement.unwrap();
        let offer = self.pick(&[movement.trades, view.interruptions].concat()).unwrap();
        let command = self.aimed(&offer);
        let tried = self.referee.try_out(Input::Command { command: command.clone(), waive: false }, &Sender::Gm);
        assert_eq!(tried.is_ok(), offer.barred.is_none(), "{offer:?}\ncame to {tried:?}");
        drop(self.command(command, false));
        let turn = self.referee.view(Viewer::Gm).turn.filter(|turn| turn.who == who);
        if let Some(to) = turn.and_then(|turn| self.pick(&turn.movement?.destinations)) {
            let command = Command::Move { who, to: to.at };
            self.referee.try_out(Input::Command { command: command.clone(), waive: false }, &Sender::Gm).unwrap();
            drop(self.command(command, false));
        }
        true
    }

    pub fn a_square_for(&mut self, who: Id, offer: &Offer, aiming: &Aiming) -> Option<Square> {
        let world = &self.referee.campaign.world;
        let from = world.square(world.find(who)?)?;
        let squares: Vec<Square> = match aiming {
            Aiming::Fixed { footprints } => footprints.iter().map(|footprint| footprint.at).collect(),
            Aiming::Spot { spread } => {
                let is_taken = |at| world.creatures.iter().any(|it| it.square == Some(at) && it.is_up());
                let is_free = |at| world.grid.ground(at) != Ground::Blocked && !is_taken(at);
                let is_open = |at: &Square| world.grid.in_sight(from, *at) && (*spread > 0 || is_free(*at));
                offer.range?.squares().filter(is_open).collect()
            }
        };
        self.pick(&squares)
    }
}
