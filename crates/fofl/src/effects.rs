//! Effects landing, waiting and wearing off (F36).

use fablehowl_campaign::{Effect, Event, Flow, Life, Table, Timer, Who, tale, view::Tone};
use fablehowl_rules::{Id, Sum, seldom, warm};
use smallvec::SmallVec;

use crate::{
    Fofl, Play, Stage,
    about::Stake,
    body::Paused,
    doing::Doing,
    dying,
    happening::Happening,
    marks::Mark,
    pack::{Content, Flag, Moment, Step, Until},
    runes, saves,
    situation::is_called,
    source::Source,
    triggers,
};

const MOST_ROUNDS: i32 = 1000;

#[inline]
pub(crate) fn is_immune(stage: &Stage<'_>, who: Who, kind: Id) -> bool {
    let immune = stage.profile(who).tally.marks.immune;
    immune != 0
        && stage.content.digests.get(kind).is_none_or(|digest| digest.marks.words & immune != 0)
        && shrugs_off(stage, who, kind)
}

#[inline(never)]
fn shrugs_off(stage: &Stage<'_>, who: Who, kind: Id) -> bool {
    let mut words = stage.profile(who).held().flat_map(|held| &held.source.page(stage.content).traits.immune);
    words.any(|word| is_called(stage.content, kind, *word))
}

/// `strength` is `None` for an effect that has none.
#[cfg_attr(not(debug_assertions), inline(always))]
fn land<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, effect: Effect, strength: Option<(&Sum<T::Why>, Who)>) {
    let content = play.content();
    if is_immune(&play.stage, who, effect.kind) {
        return play.tell(|_| tale![effect.name(&content.effects), " has no hold on ", who, "."]);
    }
    if strength.is_some() && effect.strength <= 0 {
        return play.tell(|_| tale![effect.name(&content.effects), " is too weak to take hold of ", who, "."]);
    }
    play.tell(|stage| {
        let harmful = content.effects.get(effect.kind).is_some_and(|kind| kind.harmful);
        let tale =
            tale![who, ": ", effect.name(&content.effects), " (", effect.timer.describe(stage.world().clock), ")."];
        let tale = tale.tone(if harmful { Tone::Harm } else { Tone::Help });
        match strength {
            Some((sum, from)) if !stage[who].veil.numbers => tale.outcome("Strength", sum, &[from]),
            Some((sum, _)) => tale.roll("Strength", sum, who),
            None => tale,
        }
    });
    play.add_effect(who, effect);
    if seldom(play.stage.profile(who).has(Flag::Timeless)) {
        pause(play, who);
    }
}

#[inline(never)]
pub(crate) fn apply_step<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    step: &Step,
    targets: &[Who],
) -> Flow<()> {
    let Step::Apply { strength, effect, .. } = step else { return Ok(()) };
    // These two fields lie in different cache lines.
    play.content().digests.get(*effect).into_iter().for_each(|it| warm(it.marks.flags ^ it.plain[1].each as u32));
    let strength = if strength.terms().is_empty() { None } else { Some(doing.reckon(play, strength, "Strength")?) };
    match *targets {
        [who] => apply(play, doing, step, who, strength.as_ref()),
        _ => apply_to_each(play, doing, step, targets, strength.as_ref()),
    }
    Ok(())
}

/// A loop costs much to set up, and mostly there is one target.
#[inline(never)]
fn apply_to_each<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    step: &Step,
    targets: &[Who],
    strength: Option<&Sum<T::Why>>,
) {
    targets.iter().for_each(|who| apply(play, doing, step, *who, strength));
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn apply<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    step: &Step,
    who: Who,
    strength: Option<&Sum<T::Why>>,
) {
    let Step::Apply { effect: kind, rounds, minutes, until, .. } = step else { return };
    let (user, source) = (play.id(doing.user), doing.author.map(|author| play.id(author)));
    let timer = match (rounds, minutes, until) {
        _ if play.stage[who].life == Life::Dead => return,
        (Some(rounds), ..) => {
            let rounds = doing.situation(&play.stage, None).worth(rounds, doing.passing);
            play.rounds(rounds.clamp(1, MOST_ROUNDS), Some(doing.user))
        }
        (.., Some(Until::Removed)) if runes::is_carved(play.content(), *kind) => {
            Timer::Until(play.world().clock.after_days(play.content().settings.days_to_permanence))
        }
        (_, Some(minutes), _) => Timer::Until(play.world().clock.after((*minutes).into())),
        (.., Some(Until::ThisTurn)) => {
            let acting = play.world().fight.as_ref().and_then(|fight| fight.acting());
            Timer::TurnEnd { of: acting.unwrap_or(user), waiting: acting.is_none() }
        }
        (.., Some(Until::NextTurn)) => Timer::TurnEnd { of: play.id(who), waiting: true },
        (.., Some(Until::UsersNextTurn)) => Timer::TurnEnd { of: user, waiting: true },
        (.., Some(Until::FightEnds)) => Timer::Fight,
        (.., Some(Until::Rest)) => Timer::Rest,
        _ => Timer::Lasting,
    };
    let effect = Effect { kind: *kind, label: None, source, strength: strength.map_or(0, Sum::total), timer };
    land(play, who, effect, strength.map(|sum| (sum, doing.user)));
}

/// An effect that the GM hands out.
pub(crate) fn afflict<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, effect: Effect) -> Flow<()> {
    let kinds = &play.content().effects;
    let Some(kind) = kinds.get(effect.kind) else { return Err(play.refuse(tale![kinds.lacks(effect.kind)])) };
    match (kind.has_strength(), effect.strength) {
        (true, ..=0) => return Err(play.refuse(tale![&kind.name, " needs a strength of at least 1."])),
        (true, _) => land(play, who, effect, None),
        (false, _) => land(play, who, Effect { strength: 0, ..effect }, None),
    }
    Ok(())
}

/// F60: puts on whatever follows the effects whose minutes have run out.
pub(crate) fn bring_aftermaths<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    let (content, now) = (play.content(), play.world().clock);
    for old in play.stage[who].effects.clone() {
        let has_run_out = matches!(old.timer, Timer::Until(end) if end <= now) && play.stage[who].life != Life::Dead;
        if let Some(then) = content.effects.get(old.kind).and_then(|kind| kind.then).filter(|_| has_run_out) {
            let timer = Timer::Until(now.after(then.minutes.into()));
            land(play, who, Effect { kind: then.effect, label: None, timer, ..old }, None);
        }
    }
}

/// Returns whether that ended it.
pub(crate) fn weaken<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, kind: Id, by: i32) -> bool {
    let effects = &play.stage[who].effects;
    let counts = |index: &usize| effects[*index].kind == kind && crate::profile::counts(effects, *index);
    let Some(index) = (0..effects.len()).find(counts) else { return false };
    let (strength, timer) = (effects[index].strength.saturating_sub(by), effects[index].timer);
    if strength > 0 {
        play.emit_on(who, Event::EffectChanged { who: play.id(who), index, strength, timer });
    } else {
        play.end_effect(who, index);
    }
    strength <= 0
}

/// Takes the timers off all that a timeless effect keeps waiting.
#[cold]
fn pause<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    let (content, since, mut paused) = (play.content(), play.world().clock, play.stage[who].body.paused.clone());
    for index in 0..play.stage[who].effects.len() {
        let Effect { kind, source, strength, timer, .. } = play.stage[who].effects[index];
        let is_timeless = content.effects.get(kind).is_some_and(|it| it.traits.flags.contains(&Flag::Timeless));
        if !is_timeless && matches!(timer, Timer::Rounds { .. } | Timer::TurnEnd { .. } | Timer::Until(_)) {
            paused.push(Paused { kind, source, timer, since });
            play.emit_on(who, Event::EffectChanged { who: play.id(who), index, strength, timer: Timer::Lasting });
        }
    }
    play.emit_own(Happening::PausedSet { who: play.id(who), paused });
}

/// Gives them back, once nothing timeless is left.
#[inline]
pub(crate) fn resume<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    if !play.stage[who].body.paused.is_empty() && !play.stage.profile(who).has(Flag::Timeless) {
        unpause(play, who);
    }
}

#[cold]
fn unpause<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    let (paused, now) = (play.stage[who].body.paused.clone(), play.world().clock);
    play.emit_own(Happening::PausedSet { who: play.id(who), paused: Vec::new() });
    for Paused { kind, source, timer, since } in paused {
        let effects = &play.stage[who].effects;
        let waits = |it: &Effect| (it.kind, it.source, it.timer) == (kind, source, Timer::Lasting);
        let Some(index) = effects.iter().position(waits) else { continue };
        let timer =
            if let Timer::Until(end) = timer { Timer::Until(now.after(end.minutes_since(since))) } else { timer };
        if timer.belongs_to_a_fight() && !play.world().is_fighting(who) {
            play.end_effect(who, index);
        } else {
            play.emit_on(
                who,
                Event::EffectChanged { who: play.id(who), index, strength: effects[index].strength, timer },
            );
        }
    }
}

/// What happens to a creature's effects as its turn ends.
#[inline(always)]
pub(crate) fn turn_passes<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let has_work = play.stage.profile(who).tally.marks.has(Mark::ShakenOff)
        || triggers::heeds(&play.stage, Moment::TurnEnd.bit(), who);
    if seldom(has_work) { work_and_shake_off(play, who) } else { Ok(()) }
}

#[inline(never)]
fn work_and_shake_off<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (content, profile) = (play.content(), play.stage.profile(who));
    let is_timeless = profile.has(Flag::Timeless);
    let shaken = profile.effects.iter().filter_map(|held| {
        let Source::Effect(kind) = held.source else { return None };
        let kind = &content.effects[kind];
        Some((*held, kind.shake_off.filter(|_| !is_timeless || kind.traits.flags.contains(&Flag::Timeless))?))
    });
    let shaken: SmallVec<[_; 2]> = shaken.collect();
    if !is_timeless {
        triggers::fire_alone(play, Moment::TurnEnd, who)?;
    }
    for (held, stat) in shaken {
        let mut doing = Doing::idle(who).sets_off(&play.stage, who, &held);
        let kind = doing.id(&play.stage);
        doing.about.at_stake = Stake::Effect(kind);
        if play.stage[who].is_up() && saves::save(play, &doing, who, stat, None)? {
            play.end_effects(who, |effect| effect.kind == kind);
        }
    }
    Ok(())
}

pub(crate) fn outlasts_a_fight(content: &Content, effect: &Effect) -> bool {
    content.effects.get(effect.kind).is_some_and(|kind| kind.outlasts_fights) && effect.timer.rounds_left().is_some()
}

/// A round outside a fight: the dying save, and effects work and wear off.
pub(crate) fn round_passes<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    if dying::is_dying(&play.stage[who]) {
        dying::save(play, who)?;
    }
    if play.stage[who].is_up() && !play.stage[who].effects.is_empty() {
        if !play.stage.profile(who).has(Flag::Timeless) {
            triggers::fire_alone(play, Moment::TurnStart, who)?;
        }
        turn_passes(play, who)?;
    }
    play.count_down(who, |effect| matches!(effect.timer, Timer::Rounds { .. }));
    play.end_effects(who, |effect| matches!(effect.timer, Timer::TurnEnd { .. }));
    Ok(())
}
