//! F13: buying movement, and where to walk with it.

use std::hint::select_unpredictable;

use fablehowl_campaign::{Flow, Route, Square, Table, Tactics, Who};

use super::{Playbook, field::Field};
use crate::{Fofl, Play, Stage, movement, numbers::Category, situation::Situation};

const OFFENSIVE: u8 = 1 << Category::Offensive as u8;
const DEFENSIVE: u8 = 1 << Category::Defensive as u8;
const UTILITY: u8 = 1 << Category::Utility as u8;
pub(super) const ANY_SLOT: u8 = OFFENSIVE | DEFENSIVE | UTILITY;
/// A foe this near is stepped away from.
const TOO_CLOSE: i32 = 20;
const A_DETOUR: i32 = 10;

/// How far a creature could still go this turn. It fits in a register.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Legs {
    left: u16,
    /// By slot. One that is not to be traded gives 0.
    feet: [u16; 3],
}

impl Legs {
    /// `trades` has a bit for each slot that may go.
    pub fn of(stage: &Stage<'_>, who: Who, trades: u8) -> Self {
        if movement::stuck(stage, who).is_some() {
            return Self { left: 0, feet: [0; 3] };
        }
        let (turn, mut feet) = (&stage[who].body.turn, movement::feet_by_slot(stage, who));
        for slot in Category::SLOTS {
            if trades & slot.bit() == 0 || turn.slot_bar(slot).is_some() {
                feet[slot as usize] = 0;
            }
        }
        Self { left: turn.feet.clamp(0, u16::MAX.into()) as u16, feet }
    }

    /// With only these slots to trade.
    #[inline]
    pub fn within(self, trades: u8) -> Self {
        Self {
            feet: std::array::from_fn(|slot| select_unpredictable(trades >> slot & 1 == 1, self.feet[slot], 0)),
            ..self
        }
    }

    /// With all its slots traded.
    #[inline]
    fn furthest(&self) -> i32 {
        i32::from(self.left) + self.feet.map(i32::from).iter().sum::<i32>()
    }

    /// Buys what is lacking of so many feet.
    pub fn buy<T: Table<Fofl>>(&self, play: &mut Play<'_, T>, who: Who, feet: i32) {
        let traded = self.trades_for(feet).unwrap_or(0);
        for slot in Category::SLOTS.into_iter().filter(|slot| traded & slot.bit() != 0) {
            debug_assert!(movement::trade_bar(&play.stage, who, slot).is_none());
            movement::trade(play, who, slot, self.feet[slot as usize].into());
        }
    }

    /// The slots that are least missed and give so many feet.
    #[inline]
    pub fn trades_for(&self, feet: i32) -> Option<u8> {
        let ([offensive, defensive, utility], lacking) =
            (self.feet.map(i32::from), feet.saturating_sub(self.left.into()));
        let (first, lacking) =
            if lacking > defensive + utility { (OFFENSIVE, lacking - offensive) } else { (0, lacking) };
        match lacking {
            ..=0 => Some(first),
            _ if lacking <= utility => Some(first | UTILITY),
            _ if lacking <= defensive => Some(first | DEFENSIVE),
            _ => (lacking <= defensive + utility).then_some(first | DEFENSIVE | UTILITY),
        }
    }
}

fn go<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, route: Option<&Route>, legs: &Legs) -> Flow<bool> {
    let Some(route) = route else { return Ok(false) };
    legs.buy(play, who, route.feet);
    debug_assert!(play.stage.is_free(route.to) && route.feet <= movement::feet_left(&play.stage, who));
    movement::follow(play, who, route).map(|()| true)
}

/// Walks until the target is in range and in sight, or as far that way as can be. Returns whether it moved.
pub(super) fn approach<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    target: Who,
    range: i32,
    legs: Legs,
) -> Flow<bool> {
    let (stage, world) = (&play.stage, play.world());
    let Some((from, goal)) = world.square(who).zip(world.square(target)) else { return Ok(false) };
    let gap = from.feet_to(goal) - range;
    if gap <= 0 && world.grid.in_sight(from, goal) {
        return Ok(false);
    }
    let most = legs.furthest();
    if most < Square::FEET {
        return Ok(false);
    }
    match &straight_toward(stage, who, (from, goal), range, most) {
        Some(route) => go(play, who, Some(route), &legs),
        None => go(play, who, round_about(stage, who, goal, range, most).as_ref(), &legs),
    }
}

/// Most walks are straight, to the edge of the range or a square beside that.
#[inline]
fn straight_toward(
    stage: &Stage<'_>,
    who: Who,
    (from, goal): (Square, Square),
    range: i32,
    most: i32,
) -> Option<Route> {
    let (routes, gap) = (movement::routes(stage, who, most)?, from.feet_to(goal) - range);
    let steps = (gap.max(0).min(most) / Square::FEET) as i16;
    let towards = |from: i16, to: i16| from + (to - from).max(-steps).min(steps);
    let edge = Square { x: towards(from.x, goal.x), y: towards(from.y, goal.y) };
    let (near_enough, reached) =
        (goal.vicinity(if gap <= most { range } else { edge.feet_to(goal) }), from.vicinity(most));
    for way in [(0, 0)].iter().chain(&Square::WAYS) {
        let at = Square { x: edge.x + way.0, y: edge.y + way.1 };
        if near_enough.holds(at)
            && reached.holds(at)
            && stage.is_free(at)
            && (gap > most || stage.world().grid.in_sight(at, goal))
            && let Some(route) = routes.straight_to(at)
        {
            return Some(route);
        }
    }
    None
}

/// As much of the shortest way there as can be walked.
#[inline(never)]
fn round_about(stage: &Stage<'_>, who: Who, goal: Square, range: i32, most: i32) -> Option<Route> {
    let will_do = |at: Square| at.feet_to(goal) <= range && stage.world().grid.in_sight(at, goal) && stage.is_free(at);
    // A short search mostly finds it, and costs far less than one of the whole grid.
    let search = |feet| movement::routes(stage, who, feet)?.to_nearest(will_do);
    let route = search(stage[who].square?.feet_to(goal) - range + A_DETOUR).or_else(|| search(i32::MAX))?;
    route.cut_short(most, |at| stage.is_free(at))
}

#[inline]
pub(super) fn clearance(stage: &Stage<'_>, foes: impl Iterator<Item = Who>, at: Square) -> i32 {
    foes.filter_map(|foe| stage[foe].square).map(|foe| foe.feet_to(at)).min().unwrap_or(i32::MAX)
}

/// Of the squares so many feet off from which the mark can still be struck, the furthest from any foe.
fn refuge<R>(stage: &Stage<'_>, field: &Field, feet: i32, way_to: impl Fn(Square) -> Option<R>) -> Option<R> {
    let (world, from, mark) = (stage.world(), field.at?, stage[field.mark?].square?);
    let (in_range, edges) = (mark.vicinity(field.range), world.grid.around(from, feet));
    let foes = stage.squads_against(field.side);
    let (mut best, mut most) = (None, field.clearance);
    for y in [edges.top_left.y, from.y, edges.bottom_right.y] {
        for at in [edges.top_left.x, from.x, edges.bottom_right.x].map(|x| Square { x, y }) {
            let clearance = foes.iter().map(|squad| squad.clearance(at)).min().unwrap_or(i32::MAX);
            if in_range.holds(at) & (clearance > most)
                && stage.is_free(at)
                && world.grid.in_sight(at, mark)
                && let Some(way) = way_to(at)
            {
                (best, most) = (Some(way), clearance);
            }
        }
    }
    best
}

/// Whoever shoots backs away from a foe who has not yet reached them. Returns whether they moved.
#[inline]
pub(super) fn keep_distance<T: Table<Fofl>>(play: &mut Play<'_, T>, field: &Field) -> Flow<bool> {
    let (stage, who) = (&play.stage, field.who);
    let is_wary = field.tactics != Tactics::Careless && !field.is_engaged && field.clearance <= TOO_CLOSE;
    let Some(foe) = field.nearest.filter(|_| is_wary && field.at.is_some() && Playbook::of(stage, who).shoots()) else {
        return Ok(false);
    };
    if Playbook::of(stage, foe).shoots() { Ok(false) } else { back_away(play, field, foe) }
}

#[inline(never)]
fn back_away<T: Table<Fofl>>(play: &mut Play<'_, T>, field: &Field, foe: Who) -> Flow<bool> {
    let (stage, who) = (&play.stage, field.who);
    let legs = Legs::of(stage, who, DEFENSIVE);
    let feet = legs.furthest();
    let route =
        movement::routes(stage, who, feet).and_then(|routes| refuge(stage, field, feet, |at| routes.straight_to(at)));
    // The sharp keep their Defensive action, unless the foe would have to spend more than its own to follow.
    let is_safe = |at: Square| clearance(stage, [foe].into_iter(), at) > Situation::alone(stage, foe).speed();
    let is_worth_it = |route: &&Route| field.tactics != Tactics::Sharp || is_safe(route.to);
    go(play, who, route.as_ref().filter(is_worth_it), &legs)
}

/// Where to teleport: beside a mark who is out of range, or else away.
pub(super) fn landing(stage: &Stage<'_>, field: &Field, feet: i32) -> Option<Square> {
    if field.gap(stage) == 0 {
        return refuge(stage, field, feet, Some);
    }
    let (world, mark) = (stage.world(), stage[field.mark?].square?);
    world.grid.around(field.at?, feet).squares().filter(|at| stage.is_free(*at)).min_by_key(|at| at.feet_to(mark))
}
