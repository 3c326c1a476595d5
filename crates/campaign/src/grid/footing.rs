//! Which squares are taken, and by which side, kept so that a step looks it up and does not search the tokens.

use fablehowl_rules::seldom;

use super::{SIDES, Square};
use crate::{Creature, Game, Side, Who, World};

#[derive(Clone, Debug)]
pub(crate) struct Footing {
    /// For each row and side, a bit for each column.
    rows: [[u64; 3]; *SIDES.end() as usize],
    /// Two may stand on one square, so that one of them leaving does not free it.
    is_crowded: bool,
    pub stirs: u32,
}

impl Default for Footing {
    fn default() -> Self {
        Self { rows: [[0; 3]; _], is_crowded: false, stirs: 0 }
    }
}

impl<G: Game> Creature<G> {
    /// The square that it takes up. Someone hidden is in nobody's way, since being in it would give them away.
    #[inline]
    pub(crate) fn token(&self) -> Option<Square> {
        self.square.filter(|_| self.is_up() && !self.veil.hidden)
    }
}

/// Of a square that is on the grid.
#[inline]
fn column(at: Square) -> u64 {
    1_u64.wrapping_shl(at.x as u32)
}

impl Footing {
    pub fn survey<G: Game>(&mut self, world: &World<G>) {
        if G::USES_GRID {
            *self = Self { stirs: self.stirs.wrapping_add(1), ..Self::default() };
            world.creatures.iter().for_each(|creature| self.enter(creature));
        }
    }

    /// After one creature, whose token `stood` there, has moved, fallen or risen.
    pub fn follow<G: Game>(&mut self, world: &World<G>, who: Who, stood: Option<Square>) {
        if seldom(self.is_crowded) {
            return self.survey(world);
        }
        self.stirs = self.stirs.wrapping_add(1);
        if let Some((at, row)) = stood.and_then(|at| Some((at, self.rows.get_mut(at.y as usize)?))) {
            row[world[who].side as usize] &= !column(at);
        }
        self.enter(&world[who]);
    }

    #[inline]
    fn enter<G: Game>(&mut self, creature: &Creature<G>) {
        if let Some((at, row)) = creature.token().and_then(|at| Some((at, self.rows.get_mut(at.y as usize)?))) {
            self.is_crowded |= row[creature.side as usize] & column(at) != 0;
            row[creature.side as usize] |= column(at);
        }
    }

    /// By anyone who is not of the side `besides`.
    #[inline]
    pub fn is_taken(&self, at: Square, besides: Option<Side>) -> bool {
        let of = |row: &[u64; 3], side: Side| row[side as usize] & if Some(side) == besides { 0 } else { u64::MAX };
        let taken = |row| of(row, Side::Party) | of(row, Side::Foes) | of(row, Side::Bystanders);
        self.rows.get(at.y as usize).is_some_and(|row| taken(row) & column(at) != 0)
    }
}
