//! F13, F22: buying movement, walking it, and the opportunities that gives.

use fablehowl_campaign::{Flow, Lanes, Route, Routes, Square, Table, Who, tale, view::Tone};
use fablehowl_rules::{Id, divide_down, mostly_one};
use smallvec::SmallVec;

use crate::{
    Bar, Fofl, Play, Stage,
    about::About,
    action::heed,
    body::{Reaction, Spending},
    doing::Depth,
    forced_movement,
    numbers::Category,
    pack::{Cue, Flag},
    plan,
    reactions::{self, Occasion},
    situation::Situation,
    targets, turn,
};

pub(crate) const SLOT_NAMES: &str = "The slot to trade is \"offensive\", \"defensive\" or \"utility\".";

/// What trading this slot would give.
#[inline]
pub fn feet_for(stage: &Stage<'_>, who: Who, slot: Category) -> i32 {
    feet_by_slot(stage, who).get(slot as usize).map_or(0, |feet| (*feet).into())
}

/// For the Offensive, Defensive and Utility action.
#[inline]
pub(crate) fn feet_by_slot(stage: &Stage<'_>, who: Who) -> [u16; 3] {
    let speed = Situation::alone(stage, who).speed();
    let share = |divisor| divide_down(speed, divisor).min(u16::MAX.into()) as u16;
    [share(1), share(1), share(stage.content.settings.utility_move_divisor)]
}

#[inline(always)]
pub(crate) fn stuck(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    plan::readiness(stage, who).or(stage.profile(who).has(Flag::Immobile).then_some(Bar::Flagged(Flag::Immobile)))
}

/// What keeps one of the three slots from being traded for movement.
#[inline]
pub fn trade_bar(stage: &Stage<'_>, who: Who, slot: Category) -> Option<Bar> {
    stuck(stage, who)
        .or(stage.world().fight.is_none().then_some(Bar::OnlyInAFight))
        .or(stage[who].body.turn.slot_bar(slot))
}

#[inline]
pub(crate) fn buy<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, slot: Option<Id>) -> Flow<()> {
    let slot = slot.and_then(|slot| play.content().terms.category_named(slot)).filter(|slot| slot.is_slot());
    let slot = slot.ok_or_else(|| play.refuse(tale![SLOT_NAMES]))?;
    heed(play, who, trade_bar(&play.stage, who, slot))?;
    trade(play, who, slot, feet_for(&play.stage, who, slot));
    Ok(())
}

/// For so many feet, when nothing bars it.
#[inline]
pub(crate) fn trade<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, slot: Category, feet: i32) {
    if turn::is_theirs(&play.stage, who) {
        turn::spend(play, who, slot, Spending::Movement { feet: feet as u16 });
        turn::add_feet(play, who, feet, play.world().square(who).is_none());
    }
    play.tell(|_| {
        let feet = fablehowl_campaign::Word::Private(who, format!("{feet} ft of "));
        tale![who, " trades their ", slot.label(), " action for ", feet, "movement."].tone(Tone::Quiet)
    });
}

/// The walks of up to so many feet that are open to a creature. Allies can be passed, and foes cannot.
#[inline]
pub fn routes<'s, 'c>(
    stage: &'s Stage<'c>,
    who: Who,
    feet: i32,
) -> Option<Routes<'s, impl Fn(Square) -> bool + use<'s, 'c>>> {
    let (world, side, surefooted) = (stage.world(), stage[who].side, stage.profile(who).has(Flag::Surefooted));
    Some(Routes::new(&world.grid, world.square(who)?, feet, surefooted, move |at| stage.is_held_against(side, at)))
}

/// Outside a fight, walking costs nothing.
pub(crate) fn feet_left(stage: &Stage<'_>, who: Who) -> i32 {
    match stuck(stage, who) {
        Some(_) => 0,
        None if stage.world().fight.is_none() => i32::MAX,
        None => stage[who].body.turn.feet,
    }
}

/// Adds the foes who may have something to say about a walk, each with the furthest they watch.
#[inline(always)]
fn gather_watchers(stage: &Stage<'_>, who: Who, route: &Route, watchers: &mut SmallVec<[(Who, i32); 8]>) {
    mostly_one(
        stage.squads_against(stage[who].side),
        #[inline(always)]
        |squad| {
            // A straight walk that ends beside someone never leaves their reach.
            let mut only_neared =
                if route.is_straight() { squad.beside(route.to) & squad.standing() } else { Lanes::default() };
            if stage.anyone_heeds(None, Cue::EntersReach.bit()) {
                only_neared = squad.sift(only_neared, |foe| !reactions::has_cue(stage, foe, Cue::EntersReach));
            }
            for foe in squad.each(route.watchers(squad) & !only_neared) {
                if !matches!(stage[foe].body.turn.reaction, Reaction::Used(_)) {
                    watchers.extend(stage.profile(foe).watches.map(|furthest| (foe, furthest)));
                }
            }
        },
    );
}

pub(crate) fn walk<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, to: Square) -> Flow<()> {
    if play.world().square(who).is_none() {
        return Err(play.refuse(tale![who, " has no token on the grid."]));
    }
    heed(play, who, stuck(&play.stage, who))?;
    if !play.stage.is_free(to) {
        return Err(play.refuse(Bar::SquareTaken.words(&play.stage, who)));
    }
    let left = feet_left(&play.stage, who);
    let route = |feet| routes(&play.stage, who, feet)?.to(to);
    let Some(route) = &route(left).or_else(|| route(i32::MAX)) else {
        return Err(play.refuse(tale!["There is no way to that square."]));
    };
    heed(play, who, (route.feet > left).then_some(Bar::Feet { needed: route.feet, left }))?;
    follow(play, who, route)
}

/// Walks one of their [`routes`] to a free square, when nothing bars it.
#[inline(never)]
pub(crate) fn follow<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, route: &Route) -> Flow<()> {
    let mut watchers = SmallVec::new();
    gather_watchers(&play.stage, who, route, &mut watchers);
    let walked = match &watchers[..] {
        [] => {
            forced_movement::put(play, who, route.to);
            route.feet
        }
        watchers => walk_past(play, who, watchers, route)?,
    };
    if turn::is_theirs(&play.stage, who) {
        turn::add_feet(play, who, -walked, true);
    }
    if walked > 0 {
        play.tell(|_| tale![who, " moves ", walked, " ft."].tone(Tone::Quiet));
    }
    Ok(())
}

/// Returns the feet that were walked.
#[inline(never)]
fn walk_past<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, watchers: &[(Who, i32)], route: &Route) -> Flow<i32> {
    let is_awaited = watchers.iter().any(|(foe, _)| reactions::has_cue(&play.stage, *foe, Cue::EntersReach));
    let (is_slippery, mut here, mut walked) = (play.stage.profile(who).has(Flag::Slippery), route.from, 0);
    for (next, feet) in route.steps() {
        if !is_slippery && !pass(play, who, watchers, Cue::LeavesReach, here, next)? {
            return Ok(walked);
        }
        let before = std::mem::replace(&mut here, next);
        walked += i32::from(feet);
        if is_awaited && !pass(play, who, watchers, Cue::EntersReach, before, next)? {
            return Ok(walked);
        }
    }
    if play.stage.is_free(here) {
        forced_movement::put(play, who, here);
    }
    Ok(walked)
}

/// Lets the watchers react to one step, and returns whether the walk goes on. The token moves only when one does.
#[inline(always)]
fn pass<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    watchers: &[(Who, i32)],
    cue: Cue,
    from: Square,
    to: Square,
) -> Flow<bool> {
    let stands = if cue == Cue::LeavesReach { from } else { to };
    for &(foe, furthest) in watchers {
        let Some(at) = play.stage[foe].square.filter(|at| at.feet_to(stands) <= furthest) else { continue };
        let (before, after) = (at.feet_to(from), at.feet_to(to));
        if (if cue == Cue::LeavesReach { after <= before } else { after >= before })
            || !reactions::has_cue(&play.stage, foe, cue)
        {
            continue;
        }
        if !pause_for(play, who, foe, cue, stands, (before, after))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns whether the walk goes on.
#[inline(never)]
fn pause_for<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    foe: Who,
    cue: Cue,
    stands: Square,
    stride: (i32, i32),
) -> Flow<bool> {
    forced_movement::put(play, who, stands);
    let occasion =
        Occasion { other: Some(who), stride: Some(stride), ..Occasion::new(cue, &About::NOTHING, Depth::default()) };
    reactions::ask(play, foe, occasion)?;
    let (creature, profile) = (&play.stage[who], play.stage.profile(who));
    Ok(creature.is_up()
        && creature.square == Some(stands)
        && !profile.has(Flag::Immobile)
        && !profile.has(Flag::NoActions))
}

fn leaving(who: Who) -> Occasion<'static> {
    Occasion { other: Some(who), ..Occasion::new(Cue::LeavesReach, &About::NOTHING, Depth::default()) }
}

/// Whether `foe` could take an opportunity against a creature that left their reach.
pub(crate) fn has_an_opportunity(stage: &Stage<'_>, foe: Who, who: Who) -> bool {
    targets::are_foes(stage, who, foe)
        && !stage.profile(who).has(Flag::Slippery)
        && reactions::open(stage, foe, &leaving(who)).0 != 0
}

/// The GM says that `who` is leaving their reach.
pub(crate) fn provoke<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, by: &[Who]) -> Flow<()> {
    if !play.stage[who].is_up() {
        return Err(play.refuse(Bar::Down.words(&play.stage, who)));
    }
    if let Some(&foe) = by.iter().find(|foe| !has_an_opportunity(&play.stage, **foe, who)) {
        let bar = reactions::bar(&play.stage, foe).or_else(|| reactions::spent(&play.stage, foe));
        let reason = bar.map_or(tale![""], |bar| tale![" "].then(bar.words(&play.stage, foe)));
        return Err(play.refuse(tale![foe, " has no opportunity against ", who, "."].then(reason)));
    }
    for &foe in by {
        if play.stage[who].is_up() {
            play.tell(|_| tale![who, " is leaving ", foe, "'s reach."].tone(Tone::Quiet));
            reactions::ask(play, foe, leaving(who))?;
        }
    }
    Ok(())
}
