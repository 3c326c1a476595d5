//! The cheapest way from one square to another.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::{Grid, Ground, SIDES, Square};

const MOST_SQUARES: usize = (*SIDES.end() * *SIDES.end()) as usize;
/// The dearest walk, in open squares.
const LONGEST: usize = 120;
const UNREACHED: u8 = u8::MAX;

/// A walk: the squares entered, in order and each with its feet, and what they cost in all.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub steps: SmallVec<[(Square, u8); 12]>,
    pub feet: i32,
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
        let (mut route, mut here) = (Route { feet: self.from.feet_to(goal), ..Route::default() }, self.from);
        for next in self.from.line_to(goal) {
            if self.toll(std::mem::replace(&mut here, next), next) != Some(1) {
                return self.winding(goal);
            }
            route.steps.push((next, Square::FEET as u8));
        }
        Some(route)
    }

    /// Whether the straight line there is all open ground, however long it is.
    #[inline]
    pub fn is_straight(&self, goal: Square) -> bool {
        let mut here = self.from;
        for next in self.from.line_to(goal) {
            if self.toll(std::mem::replace(&mut here, next), next) != Some(1) {
                return false;
            }
        }
        true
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
        let mut route = Route { feet: i32::from(total) * Square::FEET, ..Route::default() };
        let mut here = goal;
        while here != self.from {
            let leads_here = |before: &Square| {
                cost(*before).zip(self.toll(*before, here)).map(|(cost, toll)| cost.saturating_add(toll)) == cost(here)
            };
            let before = Square::WAYS.iter().map(|way| here.step(*way)).find(leads_here)?;
            route.steps.push((here, self.toll(before, here)? * Square::FEET as u8));
            here = before;
        }
        route.steps.reverse();
        Some(route)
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
                let end = route.steps.iter().fold(from, |here, (next, cost)| {
                    assert_eq!(feet(here, *next), Some(i32::from(*cost)));
                    *next
                });
                assert_eq!(end, goal);
            }
        }
    }
}
