//! The cheapest way from one square to another.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::{Grid, Ground, SIDES, Squad, Square};
use crate::Lanes;

const MOST_SQUARES: usize = (*SIDES.end() * *SIDES.end()) as usize;
/// The dearest walk, in open squares.
const LONGEST: usize = 120;
const UNREACHED: u8 = u8::MAX;

/// A walk, and what it costs in all.
#[derive(Clone, Debug)]
pub struct Route {
    pub from: Square,
    pub to: Square,
    pub feet: i32,
    /// Its steps, unless it is a straight line over open ground.
    winding: Vec<(Square, u8)>,
}

impl Route {
    #[inline]
    pub fn is_straight(&self) -> bool {
        self.winding.is_empty()
    }

    /// The squares entered, in order and each with its feet.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = (Square, u8)> {
        let line = self.from.line_to(if self.is_straight() { self.to } else { self.from });
        line.map(|at| (at, Square::FEET as u8)).chain(self.winding.iter().copied())
    }

    /// As far along it as so many feet take one, to a square that it `may_end` on.
    pub fn cut_short(&self, most: i32, may_end: impl Fn(Square) -> bool) -> Option<Self> {
        let (mut winding, mut feet, mut end) = (Vec::new(), 0, None);
        for (at, toll) in self.steps() {
            winding.push((at, toll));
            feet += i32::from(toll);
            if feet <= most && may_end(at) {
                end = Some((at, feet, winding.len()));
            }
        }
        let (to, feet, steps) = end?;
        winding.truncate(steps);
        Some(Self { from: self.from, to, feet, winding })
    }

    /// Those who stand and watch any of its squares. It errs toward yes.
    #[inline(always)]
    pub fn watchers(&self, squad: &Squad) -> Lanes {
        let beyond =
            |at: Lanes, from: i16, to: i16| (Lanes::splat(from.min(to)) - at).max(at - Lanes::splat(from.max(to)));
        let squares = beyond(squad.x, self.from.x, self.to.x).max(beyond(squad.y, self.from.y, self.to.y));
        let feet =
            squares.max(Lanes::default()) * Lanes::splat(if self.is_straight() { Square::FEET as i16 } else { 0 });
        feet.simd_le(squad.watches) & squad.standing() & squad.placed()
    }
}

/// The walks open to one creature from where it stands.
pub struct Routes<'g, B> {
    grid: &'g Grid,
    from: Square,
    /// In open squares.
    budget: u8,
    ignores_difficult: bool,
    is_barred: B,
    /// The cost of each square, worked out only if a straight line will not do.
    costs: OnceCell<Box<[u8; MOST_SQUARES]>>,
}

impl<'g, B: Fn(Square) -> bool> Routes<'g, B> {
    /// `is_barred` names the squares that cannot be passed through, besides the blocked ones.
    #[inline]
    pub fn new(grid: &'g Grid, from: Square, feet: i32, ignores_difficult: bool, is_barred: B) -> Self {
        let budget = (feet / Square::FEET).clamp(0, LONGEST as i32) as u8;
        Self { grid, from, budget, ignores_difficult, is_barred, costs: OnceCell::new() }
    }

    /// What a step between neighbours costs, in open squares. Nobody squeezes between two blocked corners.
    #[inline(always)]
    fn toll(&self, from: Square, to: Square) -> Option<u8> {
        if self.grid.ground.is_empty() {
            return (self.grid.holds(to) && !(self.is_barred)(to)).then_some(1);
        }
        self.toll_over_ground(from, to)
    }

    #[inline(never)]
    fn toll_over_ground(&self, from: Square, to: Square) -> Option<u8> {
        let is_blocked = |x, y| self.grid.ground(Square { x, y }) == Ground::Blocked;
        match self.grid.ground(to) {
            Ground::Blocked => None,
            _ if (is_blocked(from.x, to.y) && is_blocked(to.x, from.y)) || (self.is_barred)(to) => None,
            Ground::Difficult if !self.ignores_difficult => Some(2),
            _ => Some(1),
        }
    }

    /// `None` when it cannot be reached with the feet given.
    #[inline]
    pub fn to(&self, goal: Square) -> Option<Route> {
        if !self.grid.holds(goal) || self.from.feet_to(goal) > i32::from(self.budget) * Square::FEET {
            return None;
        }
        self.straight_to(goal).or_else(|| self.winding(goal))
    }

    /// If the straight line to a square of the grid is all open ground, however long it is.
    #[inline]
    pub fn straight_to(&self, goal: Square) -> Option<Route> {
        let (mut here, mut line) = (self.from, self.from.line_to(goal));
        let is_open = if self.grid.ground.is_empty() {
            line.all(|next| !(self.is_barred)(next))
        } else {
            line.all(|next| self.toll_over_ground(std::mem::replace(&mut here, next), next) == Some(1))
        };
        is_open.then(|| Route { from: self.from, to: goal, feet: self.from.feet_to(goal), winding: Vec::new() })
    }

    /// The cheapest walk to any square that will do.
    pub fn to_nearest(&self, will_do: impl Fn(Square) -> bool) -> Option<Route> {
        let costs = self.costs.get_or_init(|| self.flood());
        let reached = self
            .grid
            .around(self.from, i32::from(self.budget) * Square::FEET)
            .squares()
            .filter(|at| costs[self.grid.index(*at)] != UNREACHED);
        self.winding(reached.filter(|at| will_do(*at)).min_by_key(|at| costs[self.grid.index(*at)])?)
    }

    #[inline(never)]
    fn winding(&self, goal: Square) -> Option<Route> {
        let costs = self.costs.get_or_init(|| self.flood());
        let cost = |at: Square| Some(at).filter(|at| self.grid.holds(*at)).map(|at| costs[self.grid.index(at)]);
        let total = cost(goal).filter(|cost| *cost != UNREACHED)?;
        let (mut here, mut winding) = (goal, Vec::new());
        while here != self.from {
            let leads_here = |before: &Square| {
                cost(*before).zip(self.toll(*before, here)).map(|(cost, toll)| cost.saturating_add(toll)) == cost(here)
            };
            let before = Square::WAYS.iter().map(|way| here.step(*way)).find(leads_here)?;
            winding.push((here, self.toll(before, here)? * Square::FEET as u8));
            here = before;
        }
        winding.reverse();
        Some(Route { from: self.from, to: goal, feet: i32::from(total) * Square::FEET, winding })
    }

    /// A step's toll depends only on the square entered, so the first way found to a square is its cheapest.
    fn flood(&self) -> Box<[u8; MOST_SQUARES]> {
        let mut costs = Box::new([UNREACHED; MOST_SQUARES]);
        let mut waves: [ArrayVec<Square, MOST_SQUARES>; 3] = Default::default();
        costs[self.grid.index(self.from)] = 0;
        waves[0].push(self.from);
        for spent in 0..self.budget {
            while let Some(here) = waves[usize::from(spent % 3)].pop() {
                for next in Square::WAYS.map(|way| here.step(way)) {
                    if self.grid.holds(next)
                        && costs[self.grid.index(next)] == UNREACHED
                        && let Some(cost) = self.toll(here, next).map(|toll| spent + toll)
                        && cost <= self.budget
                    {
                        costs[self.grid.index(next)] = cost;
                        waves[usize::from(cost % 3)].push(next);
                    }
                }
            }
        }
        costs
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// F13, against relaxing every step until nothing gets cheaper.
    #[test]
    fn every_route_is_a_walk_and_the_cheapest_there_is() {
        let mut rng = Pcg64Mcg::seed_from_u64(13);
        for _ in 0..20 {
            let kinds = [Ground::Open, Ground::Open, Ground::Difficult, Ground::Blocked];
            let ground: Vec<Ground> = (0..64).map(|_| kinds[rng.random_range(0..4)]).collect();
            let grid = Grid::redrawn(true, 8, 8, |at| ground[(at.y * 8 + at.x) as usize]);
            let (from, foe) = (Square { x: 3, y: 3 }, Square { x: 4, y: 4 });
            let is_wall = |x, y| grid.ground(Square { x, y }) == Ground::Blocked;
            let feet = |a: Square, b: Square| {
                let is_shut = is_wall(b.x, b.y) || b == foe || (is_wall(a.x, b.y) && is_wall(b.x, a.y));
                (a.feet_to(b) == 5 && !is_shut).then(|| if grid.ground(b) == Ground::Difficult { 10 } else { 5 })
            };
            let mut best = HashMap::from([(from, 0)]);
            for _ in 0..7 {
                for (a, so_far) in best.clone() {
                    for (b, step) in grid.whole().squares().filter_map(|b| Some((b, feet(a, b)?))) {
                        best.entry(b)
                            .and_modify(|it: &mut i32| *it = (*it).min(so_far + step))
                            .or_insert(so_far + step);
                    }
                }
            }
            let routes = Routes::new(&grid, from, 34, false, |at| at == foe);
            for goal in grid.whole().squares() {
                let route = routes.to(goal);
                assert_eq!(route.as_ref().map(|it| it.feet), best.get(&goal).copied().filter(|feet| *feet <= 34));
                let Some(route) = route else { continue };
                let end = route.steps().fold(from, |here, (next, cost)| {
                    assert_eq!(feet(here, next), Some(i32::from(cost)));
                    assert!(route.watchers(&Squad::watching_only(next)).all());
                    next
                });
                assert_eq!(end, goal);
            }
        }
    }
}
