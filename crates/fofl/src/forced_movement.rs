//! F22: movement that is not walked, and so provokes nothing.

use fablehowl_campaign::{Ask, AskOption, Effect, Event, Flow, Square, Table, Who, tale, view::Tone};
use fablehowl_rules::Id;

use crate::{
    Choice, Fofl, Play, choice,
    doing::Doing,
    pack::{Cue, Flag},
    reactions::{self, Occasion},
};

/// In the order of `Square::WAYS`.
const WAYS: [&str; 8] = ["Up", "Right", "Down", "Left", "Up-right", "Down-right", "Down-left", "Up-left"];

/// What a creature heeds besides its cues: whoever holds it may let go.
pub(crate) const IS_HELD: u32 = 1 << Cue::COUNT;

#[inline]
pub(crate) fn put<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, at: Square) {
    if play.stage[who].square != Some(at) {
        play.emit_on(who, Event::Placed { who: play.id(who), at: Some(at) });
        loosen_grips(play);
    }
}

/// Nobody stays held by someone who is down or out of reach.
#[inline]
pub(crate) fn loosen_grips<T: Table<Fofl>>(play: &mut Play<'_, T>) {
    if play.stage.anyone_heeds(None, IS_HELD) && play.stage.profiles().iter().any(|it| it.has(Flag::Held)) {
        free_the_unheld(play);
    }
}

#[inline(never)]
fn free_the_unheld<T: Table<Fofl>>(play: &mut Play<'_, T>) {
    for who in play.world().everyone() {
        while play.stage.profile(who).has(Flag::Held) {
            let (stage, world) = (&play.stage, play.world());
            let has_let_go = |holder: Who| {
                let reach = stage.profile(holder).reach(&stage.profile(holder).outfit.arm);
                !world[holder].is_up() || world.feet_between(who, holder).is_some_and(|feet| feet > reach)
            };
            let is_loose = |effect: &Effect| {
                stage.content.effects.get(effect.kind).is_some_and(|kind| kind.traits.flags.contains(&Flag::Held))
                    && effect.source.is_some_and(|id| world.find(id).is_none_or(has_let_go))
            };
            let Some(index) = world[who].effects.iter().position(is_loose) else { break };
            play.end_effect(who, index);
        }
    }
}

/// With fewer than 0 feet, it pulls.
pub(crate) fn push<T: Table<Fofl>>(play: &mut Play<'_, T>, user: Who, who: Who, feet: i32) {
    if play.stage.profile(who).has(Flag::Immovable) {
        return play.tell(|_| tale![who, " does not budge."]);
    }
    let (world, mut moved) = (play.world(), feet.saturating_abs());
    if let Some((from, mut at)) = world.square(user).zip(world.square(who)) {
        let (most, away) = (moved, from.way_to(at));
        moved = 0;
        while moved + Square::FEET <= most
            && let next = at.step(if feet < 0 { at.way_to(from) } else { away })
            && next != at
            && play.stage.is_free(next)
        {
            (at, moved) = (next, moved + Square::FEET);
        }
        put(play, who, at);
    }
    play.tell(|_| tale![who, if feet < 0 { " is pulled " } else { " is pushed " }, moved, " ft."]);
}

/// F21
pub(crate) fn shift<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, feet: i32) -> Flow<()> {
    if !play.stage[who].is_up() || play.stage.profile(who).has(Flag::Immobile) {
        return Ok(());
    }
    let Some(mut at) = play.world().square(who) else {
        play.tell(|_| tale![who, " may move ", feet, " ft, provoking nothing."].tone(Tone::Note));
        return Ok(());
    };
    for _ in 0..feet / Square::FEET {
        let is_open = |way: &usize| play.stage.is_free(at.step(Square::WAYS[*way]));
        let open = (0..WAYS.len()).filter(is_open).fold(0, |open, way| open | 1 << way);
        let way = play.choose(Choice::Sidestep { who, open }, |_| {
            let ways = (0..WAYS.len()).filter(|way| open & (1 << way) != 0).map(|way| AskOption {
                id: Id::known(&WAYS[way].to_lowercase()),
                value: way as i32,
                label: WAYS[way].to_owned(),
                detail: String::new(),
            });
            Ask {
                of: Some(who),
                habit: choice::SIDESTEP,
                prompt: tale![who, " may step 5 ft, provoking nothing. Which way?"],
                options: [choice::declining("Stay")].into_iter().chain(ways).collect(),
                advised: Some(Choice::DECLINE),
            }
        })?;
        let Some(way) = usize::try_from(way).ok().and_then(|way| Square::WAYS.get(way)) else { break };
        at = at.step(*way);
        put(play, who, at);
        play.tell(|_| tale![who, " steps 5 ft."].tone(Tone::Quiet));
    }
    Ok(())
}

fn put_near<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, wanted: Option<Square>) {
    let is_on_the_grid = play.world().square(who).is_some();
    if let Some(at) = wanted.filter(|_| is_on_the_grid).and_then(|at| play.stage.free_square_near(at)) {
        put(play, who, at);
    }
}

/// F39
pub(crate) fn teleport<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    target: Option<Who>,
    swap: bool,
) -> Flow<()> {
    let (user, target) = (doing.user, target.filter(|target| *target != doing.user));
    let occasion = Occasion { other: Some(user), ..Occasion::new(Cue::Teleport, &doing.about, doing.depth) };
    let response = reactions::ask_around(play, &occasion, |_, _| true)?;
    if response.cancelled || !play.stage[user].is_up() {
        play.tell(|_| tale![user, " fails to teleport."]);
        return Ok(());
    }
    play.tell(|_| match target {
        Some(target) => tale![user, if swap { " changes places with " } else { " teleports beside " }, target, "."],
        None => tale![user, " teleports."],
    });
    let (from, theirs) = (play.world().square(user), target.and_then(|target| play.world().square(target)));
    match (from, target, theirs) {
        (Some(from), Some(target), Some(theirs)) if swap => {
            put(play, user, theirs);
            put(play, target, from);
        }
        _ => put_near(play, user, theirs.or(doing.at)),
    }
    if let Some(follower) = response.followed_by {
        play.tell(|_| tale![follower, " follows ", user, " through."]);
        put_near(play, follower, play.world().square(user));
    }
    Ok(())
}
