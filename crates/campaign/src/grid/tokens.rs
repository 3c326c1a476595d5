//! Who stands where.

use super::{Ground, Square};
use crate::{Event, Game, Play, Presence, Side, Table, Who, World};

impl<G: Game> World<G> {
    /// `None` with the grid off, or without a token.
    #[inline]
    pub fn square(&self, who: Who) -> Option<Square> {
        self[who].square.filter(|_| self.grid.on)
    }

    /// `None` when either is off the grid, so that range goes unchecked.
    #[inline]
    pub fn feet_between(&self, one: Who, other: Who) -> Option<i32> {
        Some(self.square(one)?.feet_to(self[other].square?))
    }

    /// Whoever is on their feet there. Someone hidden is in nobody's way, since being in it would give them away.
    #[inline]
    pub fn occupant(&self, at: Square) -> Option<Who> {
        self.creatures.iter().position(|it| it.square == Some(at) && it.is_up() && !it.veil.hidden).map(Who)
    }

    #[inline]
    pub fn is_free(&self, at: Square) -> bool {
        self.grid.ground(at) != Ground::Blocked && self.occupant(at).is_none()
    }

    /// The free square nearest to `wanted`, which may be that one.
    pub fn free_square_near(&self, wanted: Square) -> Option<Square> {
        const NEAREST_FIRST: [(i16, i16); 9] =
            [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        NEAREST_FIRST.iter().map(|way| wanted.step(*way)).find(|at| self.is_free(*at)).or_else(|| {
            let free = self.grid.whole().squares().filter(|at| self.is_free(*at));
            free.min_by_key(|at| (at.feet_to(wanted), at.x.abs_diff(wanted.x), at.y.abs_diff(wanted.y)))
        })
    }
}

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    /// Gives a token to each fighter who has none: beside their leader, or else the party's to the left and the foes' to
    /// the right.
    pub(crate) fn place_fighters(&mut self) {
        if !self.world().grid.on {
            return;
        }
        for who in self.world().everyone() {
            let (world, creature) = (self.world(), &self.stage[who]);
            if creature.square.is_some() || creature.presence != Presence::Present || !self.stage.is_fighting(who) {
                continue;
            }
            let (width, height) = (world.grid.width() as i16, world.grid.height() as i16);
            let x = if creature.side == Side::Party { width / 4 } else { width - 1 - width / 4 };
            let by_leader = creature.leader.and_then(|leader| world[world.find(leader)?].square);
            let at = world.free_square_near(by_leader.unwrap_or(Square { x, y: height / 2 }));
            self.emit_on(who, Event::Placed { who: self.id(who), at });
        }
    }
}
