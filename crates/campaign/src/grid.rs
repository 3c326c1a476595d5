//! A plain grid of 5-ft squares, on which a diagonal step is as long as a straight one.

mod footing;
mod routes;
mod squads;
mod tokens;

use std::sync::Arc;

use fablehowl_rules::seldom;
pub(crate) use footing::Footing;
pub use routes::{Route, Routes};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use squads::Squads;
pub use squads::{Reach, Squad};
use utoipa::ToSchema;

use crate::Lanes;

/// The shortest and longest side of a grid, in squares.
pub(crate) const SIDES: std::ops::RangeInclusive<i32> = 5..=40;

/// Counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[repr(align(4))]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    /// The side of a square.
    pub const FEET: i32 = 5;
    /// One step each way, the straight ones first.
    pub const WAYS: [(i16, i16); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

    #[inline]
    pub fn feet_to(self, other: Self) -> i32 {
        let apart = |one: i16, other: i16| (i32::from(one) - i32::from(other)).abs();
        apart(self.x, other.x).max(apart(self.y, other.y)) * Self::FEET
    }

    #[inline]
    pub fn step(self, (x, y): (i16, i16)) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y) }
    }

    /// The one of the eight ways that points most nearly at the other square.
    #[inline]
    pub fn way_to(self, other: Self) -> (i16, i16) {
        let (x, y) = (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y));
        let along = |this: i32, that: i32| if 2 * this.abs() < that.abs() { 0 } else { this.signum() as i16 };
        (along(x, y), along(y, x))
    }

    /// The squares within so many feet of it, whether or not they are on the grid.
    #[inline]
    pub fn vicinity(self, feet: i32) -> Vicinity {
        let squares = feet / Self::FEET;
        Vicinity { left: i32::from(self.x) - squares, top: i32::from(self.y) - squares, span: 2 * squares as u32 }
    }

    /// The squares of the straight line to another on the grid, without this one and with that.
    #[inline]
    fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        // Positions are rounded, not offsets, so that the line is the same from either end. They are in 65,536ths of a
        // square, and start past the middle by more than the longest line loses to its division.
        const START: i32 = (1 << 15) + 2 * *SIDES.end();
        let steps = self.feet_to(other) / Self::FEET;
        let pace = |from: i16, to: i16| ((i32::from(to) - i32::from(from)) << 16) / steps.max(1);
        let (across, down) = (pace(self.x, other.x), pace(self.y, other.y));
        let (mut x, mut y) = ((i32::from(self.x) << 16) + START, (i32::from(self.y) << 16) + START);
        (0..steps).map(move |_| {
            (x, y) = (x.wrapping_add(across), y.wrapping_add(down));
            Self { x: (x >> 16) as i16, y: (y >> 16) as i16 }
        })
    }
}

/// It says whether a square is near another in half the steps that measuring takes.
#[derive(Clone, Copy)]
pub struct Vicinity {
    left: i32,
    top: i32,
    span: u32,
}

impl Vicinity {
    #[inline]
    pub fn holds(self, at: Square) -> bool {
        ((i32::from(at.x) - self.left) as u32).max((i32::from(at.y) - self.top) as u32) <= self.span
    }
}

/// A rectangle of squares, its edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Patch {
    pub top_left: Square,
    pub bottom_right: Square,
}

impl Patch {
    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { top_left: first, bottom_right: last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Square { x, y }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Open,
    /// Entering it costs double.
    Difficult,
    /// It cannot be entered or seen through.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Out from the square aimed at, and around corners.
    Burst,
    /// The same, out from the user.
    Around,
    /// A quarter turn wide, along one of the eight ways.
    Cone,
    /// One square wide, along one of the eight ways.
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub on: bool,
    width: i32,
    height: i32,
    /// Row by row. Empty while all of it is open.
    ground: Arc<[Ground]>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { on: false, width: 16, height: 12, ground: Arc::default() }
    }
}

impl Grid {
    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    pub fn holds(&self, at: Square) -> bool {
        (0..self.width).contains(&at.x.into()) && (0..self.height).contains(&at.y.into())
    }

    #[inline]
    fn index(&self, at: Square) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    /// Whatever is off the grid is blocked.
    #[inline]
    pub fn ground(&self, at: Square) -> Ground {
        if self.holds(at) { self.ground.get(self.index(at)).copied().unwrap_or(Ground::Open) } else { Ground::Blocked }
    }

    /// A grid of this size whose squares have the ground that `ground` gives them.
    pub(crate) fn redrawn(on: bool, width: i32, height: i32, ground: impl Fn(Square) -> Ground) -> Self {
        let bare = Self { on, width, height, ground: Arc::default() };
        let ground: Arc<[Ground]> = bare.whole().squares().map(ground).collect();
        if ground.iter().all(|each| *each == Ground::Open) { bare } else { Self { ground, ..bare } }
    }

    pub fn whole(&self) -> Patch {
        self.around(Square::default(), *SIDES.end() * Square::FEET)
    }

    /// The squares within so many feet of one that is on the grid.
    pub fn around(&self, middle: Square, feet: i32) -> Patch {
        let spread = (feet / Square::FEET).min(*SIDES.end()) as i16;
        let (right, bottom) = (self.width as i16 - 1, self.height as i16 - 1);
        Patch {
            top_left: Square { x: (middle.x - spread).max(0), y: (middle.y - spread).max(0) },
            bottom_right: Square { x: (middle.x + spread).min(right), y: (middle.y + spread).min(bottom) },
        }
    }

    /// Whether nothing blocked lies between two squares of the grid.
    #[inline]
    pub fn in_sight(&self, from: Square, to: Square) -> bool {
        !seldom(!self.ground.is_empty()) || self.is_clear(from, to)
    }

    #[inline(never)]
    fn is_clear(&self, from: Square, to: Square) -> bool {
        from.line_to(to).all(|at| at == to || self.ground(at) != Ground::Blocked)
    }

    /// An area of so many feet, laid from `user` toward `aim`.
    #[inline]
    pub fn spread(&self, shape: Shape, feet: i32, user: Square, aim: Square) -> Spread<'_> {
        let from = if shape == Shape::Burst { aim } else { user };
        let way = matches!(shape, Shape::Cone | Shape::Line).then(|| from.way_to(aim));
        let squares = (feet / Square::FEET).min(*SIDES.end()) as i16;
        Spread { grid: self, from, squares, way, is_wide: shape == Shape::Cone }
    }
}

/// An area as it lies on the grid.
#[derive(Clone, Copy)]
pub struct Spread<'g> {
    grid: &'g Grid,
    from: Square,
    squares: i16,
    /// Of a cone, which is wide, or a line.
    way: Option<(i16, i16)>,
    is_wide: bool,
}

impl Spread<'_> {
    #[inline]
    pub fn covers(&self, at: Square) -> bool {
        let is_within = self.spans(Lanes::splat(at.x), Lanes::splat(at.y)).as_array()[0] != 0;
        if self.may_be_screened() { is_within && self.grid.is_clear(self.from, at) } else { is_within }
    }

    /// The same for each of a squad.
    #[inline(always)]
    pub fn catches(&self, squad: &Squad) -> Lanes {
        let within = self.spans(squad.x, squad.y) & squad.placed();
        if self.may_be_screened() { self.unscreened(squad, within) } else { within }
    }

    #[inline(always)]
    fn may_be_screened(&self) -> bool {
        seldom(!self.grid.ground.is_empty()) && self.way.is_some()
    }

    #[inline(never)]
    fn unscreened(&self, squad: &Squad, within: Lanes) -> Lanes {
        let (within, xs, ys) = (within.to_array(), squad.x.to_array(), squad.y.to_array());
        let is_caught =
            |lane: usize| within[lane] != 0 && self.grid.is_clear(self.from, Square { x: xs[lane], y: ys[lane] });
        Lanes::from_array(std::array::from_fn(|lane| -i16::from(is_caught(lane))))
    }

    /// Whatever stands in the way.
    #[inline(always)]
    fn spans(&self, x: Lanes, y: Lanes) -> Lanes {
        let near = squads::squares_between(self.from, x, y).simd_le(Lanes::splat(self.squares));
        let Some((way_x, way_y)) = self.way.map(|(x, y)| (Lanes::splat(x), Lanes::splat(y))) else { return near };
        let (x, y) = (x - Lanes::splat(self.from.x), y - Lanes::splat(self.from.y));
        let (ahead, aside) = (x * way_x + y * way_y, (x * way_y - y * way_x).abs());
        near & ahead.is_positive() & aside.simd_le(ahead * Lanes::splat(self.is_wide.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_the_squares_nearest_to_the_true_one() {
        let corners = [(0, 0), (39, 0), (0, 39), (39, 39)].map(|(x, y)| Square { x, y });
        let everywhere = Patch { top_left: corners[0], bottom_right: corners[3] };
        for (from, to) in everywhere.squares().flat_map(|to| corners.map(|from| (from, to))) {
            let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
            let nearest = |from: i16, to: i16, step| (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
            let line =
                (1..=steps).map(|step| Square { x: nearest(from.x, to.x, step), y: nearest(from.y, to.y, step) });
            assert!(from.line_to(to).eq(line), "{from:?} to {to:?}");
        }
    }
}
