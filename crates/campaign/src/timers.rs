//! Which effects count at which place in the order, so that a turn passing looks at no others.

use fablehowl_rules::{Id, mostly_one, set_bits};

use crate::{Game, Timer, Who, World};

/// Twice the usual, since a fight often has more than eight effects and seldom more than sixteen.
type Lanes = wide::i16x16;

/// When an effect is to end, unless its timer is changed first.
#[derive(Clone, Copy)]
pub(crate) enum Due {
    Later,
    Now,
    WithTheTurn,
}

impl Due {
    #[inline(always)]
    fn of(timer: Timer) -> Self {
        match timer {
            Timer::Rounds { left: ..=0, .. } => Self::Now,
            Timer::TurnEnd { waiting: false, .. } => Self::WithTheTurn,
            _ => Self::Later,
        }
    }
}

/// A lane holds no more. No fight comes near it.
const LAST: usize = i16::MAX as usize;
/// Of a lane that holds no effect.
const NOWHERE: Lanes = Lanes::splat(-1);

/// Up to sixteen effects, in no order.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Batch {
    places: Lanes,
    dues: Lanes,
    bearers: Lanes,
    /// Among the effects of each bearer.
    indices: Lanes,
}

impl Batch {
    const EMPTY: Self = Self { places: NOWHERE, dues: NOWHERE, bearers: NOWHERE, indices: NOWHERE };

    #[inline(always)]
    fn at(&self, place: usize) -> Lanes {
        self.places.simd_eq(Lanes::splat(place.min(LAST) as i16))
    }

    #[inline(always)]
    fn borne_by(&self, who: Who) -> Lanes {
        self.bearers.simd_eq(Lanes::splat(who.index() as i16))
    }

    /// A lane that holds no effect.
    #[inline(always)]
    fn room(&self) -> Option<usize> {
        set_bits(self.places.simd_eq(NOWHERE).to_bitmask()).next()
    }

    #[inline(always)]
    fn hold(&mut self, lane: usize, place: usize, due: Due, bearer: Who, index: usize) {
        self.places.as_mut_array()[lane] = place as i16;
        self.dues.as_mut_array()[lane] = due as i16;
        self.bearers.as_mut_array()[lane] = bearer.index() as i16;
        self.indices.as_mut_array()[lane] = index as i16;
    }

    #[inline(always)]
    fn effect(&self, lane: usize) -> (Who, usize) {
        (Who::at(self.bearers.as_array()[lane] as usize), self.indices.as_array()[lane] as usize)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    batches: Vec<Batch>,
    /// Bits by [`Due`], for the effects that count at the place whose turn it is.
    dues: u8,
}

impl Timers {
    /// After the order of turns has changed, the list of creatures, or many of their effects.
    pub fn gather<G: Game>(&mut self, world: &World<G>) {
        self.batches.clear();
        self.batches.push(Batch::EMPTY);
        for who in world.everyone() {
            (0..world[who].effects.len()).for_each(|index| self.note(world, who, index));
        }
    }

    /// An effect that is new, or that it was told to [`Self::forget`].
    #[inline(always)]
    pub fn note<G: Game>(&mut self, world: &World<G>, bearer: Who, index: usize) {
        let Some((fight, effect)) = world.fight.as_ref().zip(world[bearer].effects.get(index)) else { return };
        let Some(of) = effect.timer.place() else { return };
        let place =
            if fight.acting() == Some(of) { Some(fight.turn) } else { fight.order.iter().position(|it| *it == of) };
        if let Some(place) = place.filter(|place| (*place).max(index) < LAST) {
            self.add(place, Due::of(effect.timer), bearer, index);
        }
    }

    #[inline(always)]
    fn add(&mut self, place: usize, due: Due, bearer: Who, index: usize) {
        match self.batches.first_mut().and_then(|first| Some((first.room()?, first))) {
            Some((lane, first)) => first.hold(lane, place, due, bearer, index),
            None => self.add_further_on(place, due, bearer, index),
        }
        self.dues |= 1 << due as u8;
    }

    #[cold]
    fn add_further_on(&mut self, place: usize, due: Due, bearer: Who, index: usize) {
        match self.batches.iter_mut().find_map(|batch| Some((batch.room()?, batch))) {
            Some((lane, batch)) => batch.hold(lane, place, due, bearer, index),
            None => self.batches.push_mut(Batch::EMPTY).hold(0, place, due, bearer, index),
        }
    }

    /// If it `has_ended`, the bearer's later effects move up.
    #[inline(always)]
    pub fn forget(&mut self, bearer: Who, index: usize, has_ended: bool) {
        let index = Lanes::splat(index as i16);
        mostly_one(&mut self.batches, |batch| {
            let theirs = batch.borne_by(bearer);
            batch.places |= theirs & batch.indices.simd_eq(index);
            if has_ended {
                batch.indices += theirs & batch.indices.simd_gt(index);
            }
        });
    }

    /// Counts down all that counts at the place that the order has come to, which is `of`'s.
    #[inline(always)]
    pub fn reach<G: Game>(&mut self, world: &mut World<G>, place: usize, of: Id) {
        self.dues = 0;
        mostly_one(
            &mut self.batches,
            #[inline(always)]
            |batch| {
                for lane in set_bits(batch.at(place).to_bitmask()) {
                    let (bearer, index) = batch.effect(lane);
                    let timer = &mut world.creatures[bearer.index()].effects[index].timer;
                    timer.reach(of);
                    let due = Due::of(*timer);
                    batch.dues.as_mut_array()[lane] = due as i16;
                    self.dues |= 1 << due as u8;
                }
            },
        );
    }

    /// It errs toward yes.
    #[inline(always)]
    pub fn has_any(&self, due: Due) -> bool {
        self.dues >> due as u8 & 1 == 1
    }

    /// The first such effect of the first creature who bears any.
    #[inline(always)]
    pub fn first(&self, place: usize, due: Due) -> Option<(Who, usize)> {
        let mut first = None;
        for batch in &self.batches {
            for lane in set_bits((batch.at(place) & batch.dues.simd_eq(Lanes::splat(due as i16))).to_bitmask()) {
                first = Some(first.map_or(batch.effect(lane), |first| batch.effect(lane).min(first)));
            }
        }
        first
    }
}
