//! Where to lay an area, and whom it would catch as far as its user knows.

use fablehowl_campaign::{Lanes, Shape, Spread, Squad, Square, Who};
use fablehowl_rules::mostly_one;

use super::{field::Field, ploy::Ploy};
use crate::{
    Stage,
    pack::{Aim, Area},
};

/// A tactic counts no more than this in one area.
const MOST_COUNTED: usize = 15;

pub(super) struct Caught {
    /// Everyone is written here, and then either counted or written over, since whether one is caught is seldom foreseen.
    those: [Who; MOST_COUNTED + Squad::WIDTH],
    count: usize,
}

impl Caught {
    pub const NOBODY: Self = Self { those: [Who::at(0); _], count: 0 };

    #[inline]
    pub fn all(&self) -> &[Who] {
        &self.those[..self.count]
    }

    #[inline(always)]
    fn gather(&mut self, spread: &Spread<'_>, squads: &[Squad], counts: impl Fn(&Squad) -> Lanes) {
        mostly_one(
            squads,
            #[inline(always)]
            |squad| {
                let (mut count, are_caught) = (self.count.min(MOST_COUNTED), spread.catches(squad) & counts(squad));
                for (member, is_caught) in squad.members.as_array().iter().zip(are_caught.to_array()) {
                    self.those[count] = Who::at(*member as usize);
                    count += is_caught as usize & 1;
                }
                self.count = count.min(MOST_COUNTED);
            },
        );
    }
}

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

    /// What starts from its user must at least reach the nearest foe.
    #[inline]
    pub fn may_catch_any(&self) -> bool {
        (self.field.clearance <= self.area.feet) | (self.area.shape == Shape::Burst) | !self.is_hostile()
    }

    /// Returns how many of the `caught` it is meant for, less two for each of the rest. It gives up if those it is meant
    /// for are too few to be worth more than `to_beat`.
    #[inline(never)]
    fn cast(&self, aim: Square, to_beat: f32, caught: &mut Caught) -> Option<i16> {
        let &Self { stage, field, ploy, area: Area { shape, feet }, from } = self;
        let spread = stage.world().grid.spread(shape, feet, from, aim);
        if self.is_hostile() {
            caught.gather(&spread, stage.squads_against(field.side), Squad::seen);
        } else {
            self.gather_allies(&spread, caught);
        }
        let meant = caught.count as i16;
        if meant == 0 || f32::from(meant) * ploy.promise_each <= to_beat {
            return None;
        }
        if ploy.aim == Aim::Creature {
            self.gather_allies(&spread, caught);
        }
        Some(meant - 2 * (caught.count as i16 - meant))
    }

    #[inline(never)]
    fn gather_allies(&self, spread: &Spread<'_>, caught: &mut Caught) {
        let spared = (self.ploy.aim != Aim::Ally).then_some(self.field.who);
        let allies = self.stage.squads(self.field.side);
        caught.gather(spread, allies, |squad| squad.standing() & squad.besides(spared));
        if !self.stage.fallen(self.field.side).is_empty() {
            caught.gather(spread, allies, |squad| squad.fallen() & squad.besides(spared));
        }
    }

    /// Where it catches most of those it is meant for and fewest of the rest, with that count. The `caught` are those it
    /// is meant for, and then the rest.
    #[inline(always)]
    pub fn best_spot(&self, to_beat: f32, caught: &mut Caught) -> Option<(Square, i16)> {
        let &Self { stage, field, ploy, area, from } = self;
        if self.is_hostile() && stage.foes_of(field.side).len() as f32 * ploy.promise_each <= to_beat {
            return None;
        }
        if area.shape == Shape::Around {
            return self.cast(from, to_beat, caught).map(|count| (from, count));
        }
        let (grid, mut best, mut most) = (&stage.world().grid, None, None);
        let mut try_at = |at: Square| {
            let mut here = Caught::NOBODY;
            let count = self.cast(at, to_beat, &mut here);
            if count > most {
                (best, most, *caught) = (Some(at), count, here);
            }
        };
        let within = from.vicinity(if area.shape == Shape::Burst { ploy.range } else { area.feet });
        let is_open = |at: Square| {
            within.holds(at)
                && if area.shape == Shape::Burst { grid.holds(at) && grid.in_sight(from, at) } else { at != from }
        };
        let both = [field.mark?, field.nearest?];
        let eyed = match field.is_sharp {
            _ if !self.is_hostile() => stage.standing(field.side),
            true => stage.foes_of(field.side),
            false => &both[..1 + usize::from(both[0] != both[1])],
        };
        for &each in eyed {
            let Some(at) = stage[each].square.filter(|_| !stage[each].veil.hidden) else { continue };
            if is_open(at) {
                try_at(at);
            }
            // Laid beyond a foe, a burst spares whoever is fighting them.
            if area.shape == Shape::Burst && ploy.aim == Aim::Creature {
                let (reach, (x, y)) = ((area.feet / Square::FEET).min(i16::MAX.into()) as i16, from.way_to(at));
                Some(at.step((x * reach, y * reach))).into_iter().filter(|at| is_open(*at)).for_each(&mut try_at);
            }
        }
        best.zip(most)
    }
}
