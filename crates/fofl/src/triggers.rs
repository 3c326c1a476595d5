//! What happens by itself at a moment: triggers fire, and effects lapse.

use fablehowl_campaign::{Flow, Table, Who};
use smallvec::SmallVec;

use crate::{
    Fofl, Play, Stage, cost,
    doing::{Depth, Doing},
    numbers::Trait,
    pack::{Moment, Per, RollKind, Trigger},
    situation::Situation,
    steps,
};

/// A trigger whose conditions held, with the creature its steps are aimed at.
pub(crate) struct Due<'c> {
    doing: Doing<'c>,
    trigger: &'c Trigger,
    target: Who,
}

/// Nearly always empty, and then it costs nothing to make.
pub(crate) type Dues<'c> = SmallVec<[Due<'c>; 1]>;

/// `moments` is a set of bits.
pub(crate) fn due<'c>(stage: &Stage<'c>, moments: u32, who: Who, other: Option<Who>, cause: &Doing<'c>) -> Dues<'c> {
    let (profile, mut dues) = (stage.profile(who), Dues::new());
    if profile.tally.triggers & moments == 0 || cause.depth.triggers >= Depth::DEEPEST {
        return dues;
    }
    let own = Situation { stage, who, other, about: &cause.about };
    for held in profile.held().filter(|held| held.triggers & moments != 0) {
        for trigger in held.source.page(stage.content).traits.triggers.iter().filter(|it| it.on.bit() & moments != 0) {
            if own.meets(&trigger.conditions, held.cause) {
                dues.push(Due { doing: cause.sets_off(stage, who, *held), trigger, target: other.unwrap_or(who) });
            }
        }
    }
    dues
}

pub(crate) fn run<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, dues: Dues<'c>) -> Flow<()> {
    for Due { mut doing, trigger, target } in dues {
        let (creature, per) = (&play.stage[doing.user], trigger.once.map(Per::from));
        let is_spent = match per {
            None => false,
            Some(Per::Round) => creature.body.this_round.contains(&doing.id),
            Some(_) => creature.has_spent(doing.id) > 0,
        };
        let is_saved = trigger.on == Moment::Falling && creature.wounds < play.stage.profile(doing.user).most_health;
        if creature.is_up() && !is_spent && !is_saved {
            per.into_iter().for_each(|per| cost::count_use(play, doing.user, doing.id, per));
            steps::run(play, &mut doing, &trigger.steps, &[target])?;
        }
    }
    Ok(())
}

/// Ends the effects that end at any of these moments.
#[inline]
pub(crate) fn lapse<T: Table<Fofl>>(play: &mut Play<'_, T>, moments: u32, who: Who) {
    if play.stage.profile(who).tally.endings & moments != 0 {
        let kinds = &play.content().effects;
        play.end_effects(who, |it| {
            kinds.get(it.kind).is_some_and(|kind| kind.ends_on.iter().any(|at| at.bit() & moments != 0))
        });
    }
}

#[inline]
fn heeds(stage: &Stage<'_>, moments: u32, who: Who) -> bool {
    let tally = &stage.profile(who).tally;
    (tally.triggers | tally.endings) & moments != 0
}

/// Effects lapse after their triggers are judged and before any is run, so that what a trigger brings stays.
#[inline]
pub(crate) fn fire<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    moments: u32,
    who: Who,
    other: Option<Who>,
    cause: &Doing<'c>,
) -> Flow<()> {
    if !heeds(&play.stage, moments, who) {
        return Ok(());
    }
    let dues = due(&play.stage, moments, who, other, cause);
    lapse(play, moments, who);
    run(play, dues)
}

#[inline]
pub(crate) fn fire_alone<T: Table<Fofl>>(play: &mut Play<'_, T>, moment: Moment, who: Who) -> Flow<()> {
    if heeds(&play.stage, moment.bit(), who) {
        fire(play, moment.bit(), who, None, &Doing::idle(&play.stage, who))
    } else {
        Ok(())
    }
}

/// The same for both ends of an attack, each with their moments.
#[inline]
pub(crate) fn fire_both<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    (one, own): (Who, u32),
    (other, theirs): (Who, u32),
    cause: &Doing<'c>,
) -> Flow<()> {
    if !heeds(&play.stage, own, one) && !heeds(&play.stage, theirs, other) {
        return Ok(());
    }
    let dues = [due(&play.stage, own, one, Some(other), cause), due(&play.stage, theirs, other, Some(one), cause)];
    lapse(play, own, one);
    lapse(play, theirs, other);
    dues.into_iter().try_for_each(|dues| run(play, dues))
}

/// F20: an effect that lasts for one d20 roll waits for one that it bears on.
#[inline]
pub(crate) fn rolled<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, rolls: [RollKind; 2], figures: [Trait; 2]) {
    if rolls[0] == RollKind::Save {
        lapse(play, Moment::Saved.bit(), who);
    }
    if play.stage.profile(who).tally.endings & Moment::Rolled.bit() == 0 {
        return;
    }
    let kinds = &play.content().effects;
    play.end_effects(who, |effect| {
        kinds.get(effect.kind).filter(|kind| kind.ends_on.contains(&Moment::Rolled)).is_some_and(|kind| {
            let traits = &kind.traits;
            traits
                .rolls
                .iter()
                .any(|rule| rolls.contains(&rule.on) && (rule.on == rolls[1] || rule.conditions.is_empty()))
                || traits.modify.iter().any(|it| figures.map(Into::into).contains(&it.value))
                || (traits.rolls.is_empty() && traits.modify.is_empty())
        })
    });
}
