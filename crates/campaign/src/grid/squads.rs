//! Each side of a fight in eights, so that a tactic measures to all of them at once.

use std::hint::select_unpredictable;

use fablehowl_rules::set_bits;

use super::Square;
use crate::{Game, Lanes, Life, Presence, Ranked, Role, Side, Stage, Who, lanes::WIDTH};

const ABSENT: u16 = u16::MAX;

/// What may be true of a member.
const UP: i16 = 1;
const FALLEN: i16 = 2;
const HIDDEN: i16 = 4;
const SUMMONED: i16 = 8;
const PLACED: i16 = 16;

/// In feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Of the weapon in hand.
    pub strikes: i32,
    /// The furthest that a step can be answered.
    pub watches: Option<i32>,
}

/// Up to eight of one side, in the order of the world's creatures.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub struct Squad {
    pub members: Lanes,
    pub(super) x: Lanes,
    pub(super) y: Lanes,
    facts: Lanes,
    /// The health of whoever is at half or less. For the rest it is [`Self::NOTHING`].
    pub frailty: Lanes,
    /// These two are as [`Reach`] has them. Whoever watches nothing has -1.
    pub strikes: Lanes,
    pub(super) watches: Lanes,
}

impl Squad {
    pub const WIDTH: usize = WIDTH;
    /// More than any other number, it stands for a member who is left out.
    pub const NOTHING: Lanes = Lanes::splat(i16::MAX);
    /// Greater health or reach counts as this.
    pub const MOST: i16 = 30_000;

    #[inline(always)]
    fn having(&self, facts: i16, without: i16) -> Lanes {
        (self.facts & Lanes::splat(facts | without)).simd_eq(Lanes::splat(facts))
    }

    #[inline(always)]
    pub fn standing(&self) -> Lanes {
        self.having(UP, 0)
    }

    #[inline(always)]
    pub fn fallen(&self) -> Lanes {
        self.having(FALLEN, 0)
    }

    /// Those who stand and are known to be there.
    #[inline(always)]
    pub fn seen(&self) -> Lanes {
        self.having(UP, HIDDEN)
    }

    #[inline(always)]
    pub(super) fn placed(&self) -> Lanes {
        self.having(PLACED, 0)
    }

    /// Those who stand at half their health or less, and are no summons.
    #[inline(always)]
    pub fn needy(&self) -> Lanes {
        self.having(UP, SUMMONED) & self.frailty.simd_lt(Self::NOTHING)
    }

    #[inline(always)]
    pub fn besides(&self, who: Option<Who>) -> Lanes {
        self.members.simd_ne(Lanes::splat(who.map_or(-1, |who| who.index() as i16)))
    }

    /// The feet to each who is [`Self::seen`]. Off the grid, everyone is beside everyone.
    #[inline(always)]
    pub fn feet_from(&self, at: Option<Square>) -> Lanes {
        let apart =
            |at: Square| (squares_between(at, self.x, self.y) * Lanes::splat(Square::FEET as i16)) & self.placed();
        self.seen().select(at.map_or(Lanes::default(), apart), Self::NOTHING)
    }

    /// The feet to the nearest who is [`Self::seen`] and has a token.
    #[inline(always)]
    pub fn clearance(&self, at: Square) -> i32 {
        self.placed().select(self.feet_from(Some(at)), Self::NOTHING).reduce_min().into()
    }

    /// Those on the square or beside it. It means nothing for one who has no token.
    #[inline(always)]
    pub fn beside(&self, at: Square) -> Lanes {
        squares_between(at, self.x, self.y).simd_le(Lanes::splat(1))
    }

    /// The first member with the least of these numbers.
    #[inline(always)]
    pub fn least(&self, numbers: Lanes) -> Ranked {
        let least = numbers.reduce_min();
        let lane = numbers.simd_eq(Lanes::splat(least)).to_bitmask().trailing_zeros() as usize;
        select_unpredictable(least == i16::MAX, Ranked::NOBODY, Ranked::new(least.into(), self.member(lane)))
    }

    #[inline(always)]
    fn member(&self, lane: usize) -> Who {
        Who::at(self.members.as_array()[lane % WIDTH] as usize)
    }

    #[inline(always)]
    pub fn each(&self, chosen: Lanes) -> impl Iterator<Item = Who> {
        set_bits(chosen.to_bitmask()).map(|lane| self.member(lane))
    }

    /// Those of the chosen who pass a test.
    #[inline(never)]
    pub fn sift(&self, mut chosen: Lanes, passes: impl Fn(Who) -> bool) -> Lanes {
        for (lane, member) in chosen.as_mut_array().iter_mut().zip(self.members.to_array()) {
            *lane = -i16::from(*lane != 0 && passes(Who::at(member as usize)));
        }
        chosen
    }
}

/// From a square of the grid to others.
#[inline(always)]
pub(super) fn squares_between(from: Square, x: Lanes, y: Lanes) -> Lanes {
    let (across, down) = (x - Lanes::splat(from.x), y - Lanes::splat(from.y));
    across.max(down).max(-across.min(down))
}

/// They are kept only in a fight, and only in a game that has a grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Squads {
    by_side: [Vec<Squad>; Side::PLACES],
    /// By creature, its number within its side.
    numbers: Vec<u16>,
}

impl<G: Game> Stage<'_, G> {
    /// Those of a side who are in the fight.
    #[inline(always)]
    pub fn squads(&self, side: Side) -> &[Squad] {
        &self.squads.by_side[side as usize]
    }

    #[inline(always)]
    pub fn squads_against(&self, side: Side) -> &[Squad] {
        &self.squads.by_side[side.place_of_foes()]
    }

    pub(crate) fn form_squads(&mut self) {
        self.squads.numbers.clear();
        self.squads.by_side.iter_mut().for_each(Vec::clear);
        if !G::USES_GRID || self.world().fight.is_none() {
            return;
        }
        let mut counts = [0; Side::PLACES];
        for who in self.world().everyone() {
            let (side, fights) = (self[who].side as usize, self.is_fighting(who));
            self.squads.numbers.push(if fights { counts[side] } else { ABSENT });
            counts[side] += u16::from(fights);
            self.squads.by_side[side].resize_with(usize::from(counts[side]).div_ceil(WIDTH), Squad::default);
            self.enrol(who);
        }
    }

    #[inline(always)]
    fn lane(&mut self, who: Who) -> Option<(&mut Squad, usize)> {
        let (side, number) = (self[who].side, usize::from(*self.squads.numbers.get(who.index())?));
        Some((self.squads.by_side[side as usize].get_mut(number / WIDTH)?, number % WIDTH))
    }

    /// Brings all that its squad knows of a creature up to date.
    #[inline(never)]
    pub(crate) fn enrol(&mut self, who: Who) {
        if !G::USES_GRID {
            return;
        }
        let (creature, Reach { strikes, watches }) = (&self[who], G::reach(self.profile(who)));
        let (at, is_present) = (creature.square.unwrap_or_default(), creature.presence == Presence::Present);
        let facts = [
            (UP, is_present & (creature.life == Life::Standing)),
            (FALLEN, is_present & (creature.life == Life::Fallen)),
            (HIDDEN, creature.veil.hidden),
            (SUMMONED, creature.role == Role::Summon),
            (PLACED, creature.square.is_some()),
        ];
        let frailty = self.frailty(who);
        let Some((squad, lane)) = self.lane(who) else { return };
        let feet = |feet: i32| feet.clamp(-1, Squad::MOST.into()) as i16;
        squad.members.as_mut_array()[lane] = who.index() as i16;
        (squad.x.as_mut_array()[lane], squad.y.as_mut_array()[lane]) = (at.x, at.y);
        squad.facts.as_mut_array()[lane] = facts.iter().map(|(fact, holds)| fact * i16::from(*holds)).sum();
        squad.strikes.as_mut_array()[lane] = feet(strikes);
        squad.watches.as_mut_array()[lane] = feet(watches.unwrap_or(-1));
        squad.frailty.as_mut_array()[lane] = frailty;
    }

    #[inline(always)]
    pub(crate) fn enrol_square(&mut self, who: Who, at: Square) {
        let Some((squad, lane)) = self.lane(who) else { return };
        (squad.x.as_mut_array()[lane], squad.y.as_mut_array()[lane]) = (at.x, at.y);
        squad.facts.as_mut_array()[lane] |= PLACED;
    }

    #[inline(always)]
    pub(crate) fn enrol_health(&mut self, who: Who) {
        let frailty = self.frailty(who);
        let Some((squad, lane)) = self.lane(who) else { return };
        squad.frailty.as_mut_array()[lane] = frailty;
    }

    #[inline(always)]
    fn frailty(&self, who: Who) -> i16 {
        let wounds = self[who].wounds;
        let health = G::most_health(self, who).wrapping_sub(wounds);
        select_unpredictable(health <= wounds, health.clamp(i16::MIN.into(), Squad::MOST.into()) as i16, i16::MAX)
    }
}

#[cfg(test)]
impl Squad {
    /// All of it stands on this square, and watches no further.
    pub(super) fn watching_only(at: Square) -> Self {
        Self { x: Lanes::splat(at.x), y: Lanes::splat(at.y), facts: Lanes::splat(UP | PLACED), ..Self::default() }
    }
}
