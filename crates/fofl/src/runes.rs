//! F55: carved runes, and places where other magic fails.
//!
//! A carved rune is an effect whose timer runs until it becomes permanent.

use fablehowl_campaign::{Effect, Event, Flow, Table, Timer, Who, tale, view::Tone};
use fablehowl_rules::Id;

use crate::{
    Bar, Fofl, Move, Play, Stage, action,
    pack::{Content, Flag, Step},
    plan,
};

#[inline]
pub(crate) fn is_carved(content: &Content, kind: Id) -> bool {
    content.effects.get(kind).is_some_and(|kind| kind.traits.flags.contains(&Flag::Carved))
}

/// The runes that count against this carver, each with who bears it.
pub(crate) fn active<'s>(stage: &'s Stage<'_>, carver: Who) -> impl Iterator<Item = (Who, &'s Effect)> {
    let borne = stage.world().everyone().flat_map(|who| stage[who].effects.iter().map(move |effect| (who, effect)));
    borne.filter(move |(_, it)| {
        it.source == Some(stage[carver].id) && matches!(it.timer, Timer::Until(_)) && is_carved(stage.content, it.kind)
    })
}

#[inline]
pub(crate) fn bar(stage: &Stage<'_>, who: Who, it: &Move<'_>) -> Option<Bar> {
    let is_slow_or_stifled = it.action.minutes.is_some() || stage.profile(who).has(Flag::NoMagic);
    if is_slow_or_stifled { bar_out_of_line(stage, who, it) } else { None }
}

#[cold]
fn bar_out_of_line(stage: &Stage<'_>, who: Who, it: &Move<'_>) -> Option<Bar> {
    let (content, profile) = (stage.content, stage.profile(who));
    let is_magic = it.script.system.and_then(|system| content.systems.get(system)).is_some_and(|it| it.magic);
    if is_magic && profile.has(Flag::NoMagic) {
        return Some(Bar::Flagged(Flag::NoMagic));
    }
    let carves = it.action.has(|step| matches!(step, Step::Apply { effect, .. } if is_carved(content, *effect)));
    let most = profile.numbers.level_bonus + content.settings.extra_carved_runes;
    (carves && active(stage, who).count() as i32 >= most).then_some(Bar::TooManyRunes(most))
}

pub(crate) fn harden<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    let now = play.world().clock;
    for (index, effect) in play.stage[who].effects.clone().into_iter().enumerate() {
        if matches!(effect.timer, Timer::Until(end) if end <= now) && is_carved(play.content(), effect.kind) {
            play.emit(Event::EffectChanged {
                who: play.id(who),
                index,
                strength: effect.strength,
                timer: Timer::Lasting,
            });
            play.tell(|stage| {
                let name = effect.name(&stage.content.effects);
                tale![format!("{now}: {name} on "), who, " has become permanent."].tone(Tone::Help).remembered_by(who)
            });
        }
    }
}

/// A carver may end one of their active runes, wherever it is.
pub(crate) fn erase<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, kind: Id, bearers: &[Who]) -> Flow<()> {
    let found = active(&play.stage, who).find(|(bearer, it)| it.kind == kind && bearers == [*bearer]);
    let (bearer, rune) = found
        .map(|(bearer, it)| (bearer, it.clone()))
        .ok_or_else(|| play.refuse(tale![who, " keeps no such rune."]))?;
    action::heed(play, who, plan::readiness(&play.stage, who))?;
    play.end_effects(bearer, |effect| *effect == rune);
    Ok(())
}
