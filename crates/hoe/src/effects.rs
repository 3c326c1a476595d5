//! Effects landing, and doing their work over time.

use fablehowl_campaign::{Effect, Flow, Table, Timer, Who, Word, tale, view::Tone};
use fablehowl_rules::{Explain, Part, Sum, seldom};

use crate::{
    Hoe, Play, Stage, damage, magic,
    numbers::{Trait, Value},
    pack::{Content, Flag, OverTime},
    rolls::percent_off,
    situation::{Situation, is_called},
};

pub(crate) fn name<'a>(content: &'a Content, effect: &'a Effect) -> &'a str {
    effect.name(&content.effects)
}

/// The effect on `who` that counts and carries this flag.
pub(crate) fn with_flag<'s>(stage: &'s Stage<'_>, who: Who, flag: Flag) -> Option<&'s Effect> {
    let (effects, counting) = (stage[who].effects.iter().enumerate(), stage.profile(who).counting());
    let mut counted = effects.rev().filter(|(index, _)| counting.has(*index)).map(|(_, effect)| effect);
    counted.find(|effect| has_flag(stage.content, effect, flag))
}

pub(crate) fn has_flag(content: &Content, effect: &Effect, flag: Flag) -> bool {
    content.effects.get(effect.kind).is_some_and(|kind| kind.traits().flags.contains(&flag))
}

#[inline(always)]
fn is_immune(stage: &Stage<'_>, who: Who, effect: &Effect) -> bool {
    let (content, profile) = (stage.content, stage.profile(who));
    let shrugs_it_off = |word: &fablehowl_rules::Id| is_called(content, effect, *word);
    let by_an_effect = || {
        let mut sources = profile.effect_sources(content, &stage[who].effects);
        sources.any(|(it, counts)| counts && it.traits(content).immune.iter().any(shrugs_it_off))
    };
    profile.outfit.immune.iter().any(shrugs_it_off) || (profile.of_effects.has_immunities && by_an_effect())
}

/// H53: returns whether it is any shorter.
fn endure(bearer: Situation<'_, '_>, timer: &mut Timer) -> bool {
    let (before, now) = (*timer, bearer.stage.world().clock);
    let percent = bearer.total(Value::Trait(Trait::Endure));
    let shorter = |span: i32| percent_off(&bearer.stage.content.settings, span, percent).max(1);
    match timer {
        Timer::Rounds { left, .. } | Timer::Ticks { left } => *left = shorter(*left),
        Timer::Until(end) => *end = now.after(shorter(end.minutes_since(now).try_into().unwrap_or(i32::MAX)).into()),
        _ => {}
    }
    *timer != before
}

/// H50, H52, H53. `strength` is `None` for an effect that has none; `effect.strength` is ignored.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn land<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    (mut effect, source): (Effect, Option<Who>),
    mut strength: Option<Sum<T::Why>>,
    cause: Option<&str>,
) {
    let content = play.content();
    let Some(kind) = content.effects.get(effect.kind) else { return };
    if is_immune(&play.stage, who, &effect) {
        return play.tell(|_| tale![name(content, &effect), " has no hold on ", who, "."]);
    }
    if let (Some(_), Timer::Rounds { left, .. }) = (kind.each_turn, effect.timer) {
        effect.timer = Timer::Ticks { left };
    }
    let bearer = Situation { other: source, ..Situation::alone(&play.stage, who) };
    let endured = kind.harmful && endure(bearer, &mut effect.timer);
    if let Some(sum) = strength.as_mut().filter(|sum| kind.harmful && sum.total() > 0) {
        let percent = bearer.total(Value::Trait(Trait::Resist));
        sum.why.about(play.id(who));
        sum.become_(percent_off(&content.settings, sum.total(), percent), || {
            Part::house(format!("{percent}% resisted"))
        });
    }
    effect.strength = strength.as_ref().map_or(0, Sum::total);
    if strength.is_some() && effect.strength <= 0 {
        return play.tell(|_| tale![name(content, &effect), " is too weak to take hold of ", who, "."]);
    }
    play.tell(|stage| {
        let shortened = Word::Private(who, if endured { ", shortened by Endurance" } else { "" }.to_owned());
        let lasts = effect.timer.describe(stage.world().clock);
        let cause = Word::Private(source.unwrap_or(who), cause.map_or(String::new(), |cause| format!(" from {cause}")));
        let verb = if kind.harmful { " suffers " } else { " gains " };
        let tale = tale![who, verb, name(content, &effect), cause, " (", lasts, shortened, ")."];
        let tale = tale.tone(if kind.harmful { Tone::Harm } else { Tone::Help });
        let tale = if effect.timer.belongs_to_a_fight() { tale } else { tale.remembered_by(who) };
        match &strength {
            Some(sum) if !stage[who].veil.numbers => {
                tale.outcome(name(content, &effect), sum, &[source.unwrap_or(who), who])
            }
            Some(sum) => tale.roll(name(content, &effect), sum, who),
            None => tale,
        }
    });
    play.add_effect(who, effect);
    // H42
    if play.stage.profile(who).has(Flag::Stunned) {
        magic::interrupt(play, who);
    }
}

/// H50, H54: damage and healing over time land, and count down.
#[inline]
pub(crate) fn tick<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    if seldom(play.stage.profile(who).of_effects.ticks) { land_each_tick(play, who) } else { Ok(()) }
}

#[inline(never)]
fn land_each_tick<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (content, counting) = (play.content(), play.stage.profile(who).counting());
    let effects = play.stage[who].effects.iter().enumerate().filter(|(index, _)| counting.has(*index));
    let due = effects.filter_map(|(_, effect)| Some((content.effects.get(effect.kind)?.each_turn?, effect.clone())));
    for (what, effect) in due.collect::<smallvec::SmallVec<[_; 4]>>() {
        if !play.stage[who].is_up() {
            break;
        }
        let mut sum = Sum::<T::Why>::of(play.id(who));
        sum.add(effect.strength, || name(content, &effect));
        if what == OverTime::Healing {
            play.tell(|_| {
                tale![who, " regains ", effect.strength, " health from ", name(content, &effect), "."].tone(Tone::Help)
            });
            play.mend(who, effect.strength);
            continue;
        }
        damage::absorb(play, who, &mut sum);
        play.tell(|_| {
            let tale = tale![who, " takes ", sum.total(), " damage from ", name(content, &effect), "."];
            tale.tone(Tone::Harm).outcome("Damage", &sum, &[who])
        });
        let by = effect.source.and_then(|source| play.world().find(source));
        damage::sap(play, who, sum.total(), by, Some(effect.kind))?;
    }
    play.count_down(who, |effect| matches!(effect.timer, Timer::Ticks { .. }));
    Ok(())
}

pub(crate) fn outlasts_a_fight(content: &Content, effect: &Effect) -> bool {
    content.effects.get(effect.kind).is_some_and(|kind| kind.outlasts_fights) && effect.timer.rounds_left().is_some()
}

/// H50, H56: outside a fight, poisons run on. Other effects counted in rounds wait for round 1.
pub(crate) fn round_passes<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let content = play.content();
    play.count_down(who, |effect| matches!(effect.timer, Timer::Rounds { .. }) && outlasts_a_fight(content, effect));
    if play.stage[who].is_up() { tick(play, who) } else { Ok(()) }
}

/// An effect that the GM hands out.
pub(crate) fn afflict<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, effect: Effect) -> Flow<()> {
    let effects = &play.content().effects;
    let kind = effects.get(effect.kind).ok_or_else(|| play.refuse(tale![effects.lacks(effect.kind)]))?;
    if kind.has_strength() && effect.strength < 1 {
        return Err(play.refuse(tale![&kind.name, " needs a strength of at least 1."]));
    }
    let strength = kind.has_strength().then(|| {
        let mut sum = Sum::default();
        sum.add(effect.strength, || "Given by the GM");
        sum
    });
    let source = effect.source.and_then(|source| play.world().find(source));
    land(play, who, (effect, source), strength, None);
    Ok(())
}
