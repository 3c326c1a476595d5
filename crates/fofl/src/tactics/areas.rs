//! Where to lay an area, and whom it would catch as far as its user knows.

use fablehowl_campaign::{Shape, Square, Tactics, Who};
use smallvec::SmallVec;

use super::{field::Field, playbook::Ploy};
use crate::{
    Stage,
    pack::{Aim, Area},
    targets::Targets,
};

/// An area that is about to be laid.
pub(super) struct Net<'s, 'c> {
    stage: &'s Stage<'c>,
    field: &'s Field,
    ploy: &'s Ploy,
    area: Area,
    from: Square,
}

impl<'s, 'c> Net<'s, 'c> {
    /// `None` with the grid off, or for a move that has no area.
    #[inline]
    pub fn of(stage: &'s Stage<'c>, field: &'s Field, ploy: &'s Ploy) -> Option<Self> {
        Some(Self { stage, field, ploy, area: ploy.area?, from: field.at? })
    }

    #[inline]
    fn is_hostile(&self) -> bool {
        matches!(self.ploy.aim, Aim::Foe | Aim::Creature)
    }

    /// Foes first.
    #[inline(never)]
    pub fn catch(&self, aim: Square) -> Targets {
        let &Self { stage, field, ploy, area: Area { shape, feet }, from } = self;
        let (spread, mut caught) = (stage.world().grid.spread(shape, feet, from, aim), Targets::new());
        let is_covered = |each: Who| stage[each].square.is_some_and(|at| spread.covers(at));
        for &foe in if self.is_hostile() { stage.foes_of(field.side) } else { &[] } {
            if is_covered(foe) && !stage[foe].veil.hidden {
                caught.push(foe);
            }
        }
        if ploy.aim != Aim::Foe {
            for &ally in stage.standing(field.side) {
                if is_covered(ally) && (ally != field.who || ploy.aim == Aim::Ally) {
                    caught.push(ally);
                }
            }
            field.fallen(stage).into_iter().filter(|it| is_covered(*it)).for_each(|it| caught.push(it));
        }
        caught
    }

    /// Those whom it is meant for, less two for each of the rest.
    #[inline]
    fn count(&self, aim: Square) -> i32 {
        let is_meant = |each: &Who| (self.stage[*each].side != self.field.side) == self.is_hostile();
        self.catch(aim).iter().map(|each| if is_meant(each) { 1 } else { -2 }).sum()
    }

    /// Where it catches most of those it is meant for, and fewest of the rest.
    #[inline]
    pub fn best_spot(&self) -> Option<Square> {
        let &Self { stage, field, ploy, area, from } = self;
        if self.is_hostile() && area.shape != Shape::Burst && field.clearance > area.feet {
            return None;
        }
        if area.shape == Shape::Around {
            return Some(from);
        }
        let (grid, mut spots) = (&stage.world().grid, SmallVec::<[Square; 8]>::new());
        let is_open = |at: Square| match area.shape {
            Shape::Burst => from.feet_to(at) <= ploy.range && grid.holds(at) && grid.in_sight(from, at),
            _ => at != from && from.feet_to(at) <= area.feet,
        };
        let mut eye = |each: Who| {
            let Some(at) = stage[each].square else { return };
            if is_open(at) {
                spots.push(at);
            }
            // Laid beyond a foe, a burst spares whoever is fighting them.
            if area.shape == Shape::Burst && ploy.aim == Aim::Creature {
                let (reach, (x, y)) = ((area.feet / Square::FEET).min(i16::MAX.into()) as i16, from.way_to(at));
                let beyond = at.step((x * reach, y * reach));
                if is_open(beyond) {
                    spots.push(beyond);
                }
            }
        };
        if field.tactics == Tactics::Sharp || !self.is_hostile() {
            field.one_side(stage, self.is_hostile()).for_each(eye);
        } else {
            let (first, second) = (field.mark.min(field.nearest), field.mark.max(field.nearest));
            [first, second.filter(|_| first != second)].into_iter().flatten().for_each(&mut eye);
        }
        match spots[..] {
            [only] => Some(only),
            _ => spots.iter().copied().max_by_key(|at| self.count(*at)),
        }
    }
}
