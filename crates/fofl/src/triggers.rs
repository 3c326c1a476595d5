//! What happens by itself at a moment: triggers fire, and effects lapse.

use fablehowl_campaign::{Flow, Table, Who};
use fablehowl_rules::seldom;
use smallvec::SmallVec;

use crate::{
    Fofl, Play, Stage, cost,
    doing::{Depth, Doing},
    numbers::Trait,
    pack::{Moment, Per, RollKind, Trigger},
    situation::Situation,
    source::Held,
    steps,
};

/// The triggers whose conditions held, each with its entry.
type Dues<'c> = SmallVec<[(Held, &'c Trigger); 2]>;

/// `moments` is a set of bits.
#[inline(always)]
fn judge<'c>(own: Situation<'_, 'c>, moments: u32, depth: Depth, dues: &mut Dues<'c>) {
    if own.profile.tally.marks.conditional.triggers & moments != 0 && depth.triggers < Depth::DEEPEST {
        gather(own, moments, dues);
    }
}

#[inline(never)]
fn gather<'c>(own: Situation<'_, 'c>, moments: u32, dues: &mut Dues<'c>) {
    for (held, on, place, conditions) in &own.profile.outfit.triggers {
        if on.bit() & moments != 0 && own.meets(conditions, held.cause) {
            dues.push((*held, &held.source.page(own.stage.content).traits.triggers[*place]));
        }
    }
    if seldom(own.profile.borne.triggers & moments != 0) {
        gather_from_effects(&own, moments, dues);
    }
}

#[inline(never)]
fn gather_from_effects<'c>(own: &Situation<'_, 'c>, moments: u32, dues: &mut Dues<'c>) {
    for held in own.profile.effects.iter().filter(|held| held.bearing.triggers & moments != 0) {
        for trigger in &held.source.page(own.stage.content).traits.triggers {
            if trigger.on.bit() & moments != 0 && own.meets(&trigger.conditions, held.cause) {
                dues.push((*held, trigger));
            }
        }
    }
}

#[inline(always)]
fn run<T: Table<Fofl>>(play: &mut Play<'_, T>, dues: &Dues<'_>, ends: (Who, Who), cause: &Doing<'_>) -> Flow<()> {
    dues.iter().try_for_each(|(held, trigger)| run_one(play, held, trigger, ends, cause))
}

#[inline(never)]
fn run_one<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    held: &Held,
    trigger: &Trigger,
    (who, target): (Who, Who),
    cause: &Doing<'_>,
) -> Flow<()> {
    let creature = &play.stage[who];
    if seldom(
        !creature.is_up() || (trigger.on == Moment::Falling && creature.wounds < play.stage.profile(who).most_health),
    ) {
        return Ok(());
    }
    if let Some(per) = trigger.once.map(Per::from) {
        let entry = held.source.page(play.content()).id;
        let is_spent =
            if per == Per::Round { creature.body.this_round.contains(&entry) } else { creature.has_spent(entry) > 0 };
        if is_spent {
            return Ok(());
        }
        cost::count_use(play, who, entry, per);
    }
    steps::run(play, &cause.sets_off(&play.stage, who, held), &trigger.steps, &[target])
}

/// Ends the effects that end at any of these moments.
#[inline]
pub(crate) fn lapse<T: Table<Fofl>>(play: &mut Play<'_, T>, moments: u32, who: Who) {
    if seldom(play.stage.profile(who).tally.marks.endings & moments != 0) {
        end_at(play, moments, who);
    }
}

#[inline(never)]
fn end_at<T: Table<Fofl>>(play: &mut Play<'_, T>, moments: u32, who: Who) {
    let digests = &play.content().digests;
    play.end_effects(who, |it| digests.get(it.kind).is_some_and(|digest| digest.marks.endings & moments != 0));
}

#[inline]
pub(crate) fn heeds(stage: &Stage<'_>, moments: u32, who: Who) -> bool {
    let tally = &stage.profile(who).tally;
    seldom((tally.marks.conditional.triggers | tally.marks.endings) & moments != 0)
}

/// Effects lapse after their triggers are judged and before any is run, so that what a trigger brings stays.
#[inline]
pub(crate) fn fire<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    moments: u32,
    who: Who,
    other: Option<Who>,
    cause: &Doing<'_>,
) -> Flow<()> {
    if heeds(&play.stage, moments, who) { fire_ending(play, moments, moments, who, other, cause) } else { Ok(()) }
}

/// The same, but effects lapse only for the `endings`.
#[inline(never)]
pub(crate) fn fire_ending<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    moments: u32,
    endings: u32,
    who: Who,
    other: Option<Who>,
    cause: &Doing<'_>,
) -> Flow<()> {
    let mut dues = Dues::new();
    judge(Situation::new(&play.stage, who, other, &cause.about), moments, cause.depth, &mut dues);
    lapse(play, endings, who);
    run(play, &dues, (who, other.unwrap_or(who)), cause)
}

#[inline]
pub(crate) fn fire_alone<T: Table<Fofl>>(play: &mut Play<'_, T>, moment: Moment, who: Who) -> Flow<()> {
    if heeds(&play.stage, moment.bit(), who) { fire(play, moment.bit(), who, None, &Doing::idle(who)) } else { Ok(()) }
}

/// The same for both ends of an attack, each with their moments, when either [`heeds`] them.
#[inline(never)]
pub(crate) fn fire_both<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    (one, own): (Who, u32),
    (other, theirs): (Who, u32),
    cause: &Doing<'_>,
) -> Flow<()> {
    let (mut own_dues, mut their_dues) = (Dues::new(), Dues::new());
    judge(Situation::facing(&play.stage, one, other, &cause.about), own, cause.depth, &mut own_dues);
    judge(Situation::facing(&play.stage, other, one, &cause.about), theirs, cause.depth, &mut their_dues);
    lapse(play, own, one);
    lapse(play, theirs, other);
    run(play, &own_dues, (one, other), cause)?;
    run(play, &their_dues, (other, one), cause)
}

/// F20: an effect that lasts for one d20 roll waits for one that it bears on.
#[inline]
pub(crate) fn rolled<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, rolls: [RollKind; 2], figures: [Trait; 2]) {
    if rolls[0] == RollKind::Save {
        lapse(play, Moment::Saved.bit(), who);
    }
    if seldom(play.stage.profile(who).tally.marks.endings & Moment::Rolled.bit() != 0) {
        end_with_the_roll(play, who, rolls, figures);
    }
}

#[inline(never)]
fn end_with_the_roll<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, rolls: [RollKind; 2], figures: [Trait; 2]) {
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
