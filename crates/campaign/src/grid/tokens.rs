//! Who stands where.

use super::{Ground, Square};
use crate::{Event, Game, Play, Presence, Side, Stage, Table, Who, World};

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
}

impl<G: Game> Stage<'_, G> {
    #[inline]
    pub fn is_free(&self, at: Square) -> bool {
        self.world().grid.ground(at) != Ground::Blocked && !self.footing.is_taken(at, None)
    }

    /// Whether someone who is not of this side is on their feet there.
    #[inline]
    pub fn is_held_against(&self, side: Side, at: Square) -> bool {
        self.footing.is_taken(at, Some(side))
    }

    /// A number that changes whenever anyone moves, falls, rises, comes or goes, in a game that has a grid.
    #[inline]
    pub fn stirs(&self) -> u32 {
        self.footing.stirs
    }

    /// The free square nearest to `wanted`, which may be that one.
    pub fn free_square_near(&self, wanted: Square) -> Option<Square> {
        const NEAREST_FIRST: [(i16, i16); 9] =
            [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        NEAREST_FIRST.iter().map(|way| wanted.step(*way)).find(|at| self.is_free(*at)).or_else(|| {
            let free = self.world().grid.whole().squares().filter(|at| self.is_free(*at));
            free.min_by_key(|at| (at.feet_to(wanted), at.x.abs_diff(wanted.x), at.y.abs_diff(wanted.y)))
        })
    }
}

impl<'c, G: Game, T: Table<G>> Play<'c, G, T> {
    /// Gives a token to each fighter who has none: beside their leader, or else the party's to the left and the foes' to
    /// the right.
    pub fn place_tokens(&mut self, fights: impl Fn(&Stage<'c, G>, Who) -> bool) {
        if !self.world().grid.on {
            return;
        }
        for who in self.world().everyone() {
            let (world, creature) = (self.world(), &self.stage[who]);
            if creature.square.is_some() || creature.presence != Presence::Present || !fights(&self.stage, who) {
                continue;
            }
            let (width, height) = (world.grid.width() as i16, world.grid.height() as i16);
            let x = if creature.side == Side::Party { width / 4 } else { width - 1 - width / 4 };
            let by_leader = creature.leader.and_then(|leader| world[world.find(leader)?].square);
            let at = self.stage.free_square_near(by_leader.unwrap_or(Square { x, y: height / 2 }));
            self.emit_on(who, Event::Placed { who: self.id(who), at });
        }
    }
}
