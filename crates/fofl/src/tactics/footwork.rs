//! F13: buying movement, and where to walk with it.

use fablehowl_campaign::{Flow, Square, Table, Tactics, Who};

use super::{Playbook, field::Field};
use crate::{Fofl, Play, Stage, movement, numbers::Category, situation::Situation};

const OFFENSIVE: u8 = 1 << Category::Offensive as u8;
const DEFENSIVE: u8 = 1 << Category::Defensive as u8;
const UTILITY: u8 = 1 << Category::Utility as u8;
pub(super) const ANY_SLOT: u8 = OFFENSIVE | DEFENSIVE | UTILITY;
/// A foe this near is stepped away from.
const TOO_CLOSE: i32 = 20;
const A_DETOUR: i32 = 10;

/// How far a creature could still go this turn.
#[derive(Clone, Copy)]
pub(super) struct Legs {
    left: i32,
    /// By slot. One that is not to be traded gives 0.
    feet: [i32; 3],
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
        Self { left: turn.feet, feet }
    }

    /// With only these slots to trade.
    #[inline]
    pub fn within(self, trades: u8) -> Self {
        Self { feet: std::array::from_fn(|slot| if trades >> slot & 1 == 1 { self.feet[slot] } else { 0 }), ..self }
    }

    #[inline]
    fn with(&self, trades: u8) -> i32 {
        let bought = |slot: Category| if trades & slot.bit() != 0 { self.feet[slot as usize] } else { 0 };
        self.left.saturating_add(bought(Category::Offensive) + bought(Category::Defensive) + bought(Category::Utility))
    }

    /// Buys what is lacking of so many feet.
    pub fn buy<T: Table<Fofl>>(&self, play: &mut Play<'_, T>, who: Who, feet: i32) {
        let traded = self.trades_for(feet).unwrap_or(0);
        for slot in Category::SLOTS.into_iter().filter(|slot| traded & slot.bit() != 0) {
            debug_assert!(movement::trade_bar(&play.stage, who, slot).is_none());
            movement::trade(play, who, slot, self.feet[slot as usize]);
        }
    }

    /// The slots that are least missed and give so many feet.
    #[inline]
    pub fn trades_for(&self, feet: i32) -> Option<u8> {
        let least_missed_first = [
            0,
            UTILITY,
            DEFENSIVE,
            DEFENSIVE | UTILITY,
            OFFENSIVE,
            OFFENSIVE | UTILITY,
            OFFENSIVE | DEFENSIVE,
            ANY_SLOT,
        ];
        least_missed_first.iter().copied().find(|trades| self.with(*trades) >= feet)
    }
}

fn go<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, walk: Option<(Square, i32)>, legs: &Legs) -> Flow<bool> {
    let Some((to, feet)) = walk else { return Ok(false) };
    legs.buy(play, who, feet);
    movement::walk(play, who, to).map(|()| true)
}

/// Walks until the target is in range and in sight, or as far that way as can be. Returns whether it moved.
pub(super) fn approach<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    target: Who,
    range: i32,
    trades: u8,
) -> Flow<bool> {
    let (stage, world) = (&play.stage, play.world());
    let Some((from, goal)) = world.square(who).zip(world.square(target)) else { return Ok(false) };
    let will_do = |at: Square| at.feet_to(goal) <= range && world.grid.in_sight(at, goal);
    if will_do(from) {
        return Ok(false);
    }
    let legs = Legs::of(stage, who, trades);
    let most = legs.with(ANY_SLOT);
    let Some(routes) = movement::routes(stage, who, i32::MAX).filter(|_| most >= Square::FEET) else {
        return Ok(false);
    };

    // Most walks are straight, to the edge of the range or a square beside that. Searching the grid is for the rest.
    let steps = ((from.feet_to(goal) - range).clamp(0, most) / Square::FEET) as i16;
    let towards = |from: i16, to: i16| from + (to - from).clamp(-steps, steps);
    let edge = Square { x: towards(from.x, goal.x), y: towards(from.y, goal.y) };
    let can_arrive = from.feet_to(goal) - range <= most;
    let is_good = |at: Square| {
        (if can_arrive { will_do(at) } else { at.feet_to(goal) <= edge.feet_to(goal) })
            && from.feet_to(at) <= most
            && stage.is_free(at)
            && routes.is_straight(at)
    };
    let mut spots =
        (0..=Square::WAYS.len()).map(|way| way.checked_sub(1).map_or(edge, |way| edge.step(Square::WAYS[way])));
    let straight = spots.find(|at| is_good(*at)).map(|at| (at, from.feet_to(at)));

    let walk = straight.or_else(|| {
        // A short search mostly finds it, and costs far less than one of the whole grid.
        let search = |feet| movement::routes(stage, who, feet)?.to_nearest(|at| will_do(at) && stage.is_free(at));
        let route = search(from.feet_to(goal) - range + A_DETOUR).or_else(|| search(i32::MAX))?;
        let stops = route.steps.iter().scan(0, |feet, (at, toll)| {
            *feet += i32::from(*toll);
            Some((*at, *feet))
        });
        stops.filter(|(at, feet)| *feet <= most && stage.is_free(*at)).last()
    });
    drop(routes);
    go(play, who, walk, &legs)
}

#[inline]
pub(super) fn clearance(stage: &Stage<'_>, foes: impl Iterator<Item = Who>, at: Square) -> i32 {
    foes.filter_map(|foe| stage[foe].square).map(|foe| foe.feet_to(at)).min().unwrap_or(i32::MAX)
}

/// Of the squares so many feet off from which the mark can still be struck, the furthest from any foe.
fn refuge(stage: &Stage<'_>, field: &Field, feet: i32, is_open: impl Fn(Square) -> bool) -> Option<Square> {
    let (world, from, mark) = (stage.world(), field.at?, stage[field.mark?].square?);
    let (range, edges) = (field.range, world.grid.around(from, feet));
    let xs = [edges.top_left.x, from.x, edges.bottom_right.x];
    let (mut best, mut most) = (None, field.clearance);
    for at in [edges.top_left.y, from.y, edges.bottom_right.y].into_iter().flat_map(|y| xs.map(|x| Square { x, y })) {
        if at.feet_to(mark) <= range
            && field.foes(stage).all(|foe| stage[foe].square.is_none_or(|foe| foe.feet_to(at) > most))
            && stage.is_free(at)
            && world.grid.in_sight(at, mark)
            && is_open(at)
        {
            (best, most) = (Some(at), clearance(stage, field.foes(stage), at));
        }
    }
    best
}

/// Whoever shoots backs away from a foe who has not yet reached them. Returns whether they moved.
#[inline]
pub(super) fn keep_distance<T: Table<Fofl>>(play: &mut Play<'_, T>, field: &Field) -> Flow<bool> {
    let (stage, who) = (&play.stage, field.who);
    let is_wary = field.tactics != Tactics::Careless && !field.is_engaged && field.clearance <= TOO_CLOSE;
    let Some((from, foe)) = field.at.zip(field.nearest).filter(|_| is_wary && Playbook::of(stage, who).shoots()) else {
        return Ok(false);
    };
    if Playbook::of(stage, foe).shoots() { Ok(false) } else { back_away(play, field, from, foe) }
}

#[inline(never)]
fn back_away<T: Table<Fofl>>(play: &mut Play<'_, T>, field: &Field, from: Square, foe: Who) -> Flow<bool> {
    let (stage, who) = (&play.stage, field.who);
    let legs = Legs::of(stage, who, DEFENSIVE);
    let feet = legs.with(DEFENSIVE);
    let Some(routes) = movement::routes(stage, who, feet) else { return Ok(false) };
    let to = refuge(stage, field, feet, |at| routes.is_straight(at));
    // The sharp keep their Defensive action, unless the foe would have to spend more than its own to follow.
    let is_safe = |at: &Square| clearance(stage, [foe].into_iter(), *at) > Situation::alone(stage, foe).speed();
    let walk = to.filter(|at| field.tactics != Tactics::Sharp || is_safe(at)).map(|at| (at, from.feet_to(at)));
    drop(routes);
    go(play, who, walk, &legs)
}

/// Where to teleport: beside a mark who is out of range, or else away.
pub(super) fn landing(stage: &Stage<'_>, field: &Field, feet: i32) -> Option<Square> {
    if field.gap == 0 {
        return refuge(stage, field, feet, |_| true);
    }
    let (world, mark) = (stage.world(), stage[field.mark?].square?);
    world.grid.around(field.at?, feet).squares().filter(|at| stage.is_free(*at)).min_by_key(|at| at.feet_to(mark))
}
