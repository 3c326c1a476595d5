//! What happens by itself at a moment: triggers fire, and effects lapse.

use fablehowl_campaign::{Flow, Table, Who};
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
fn judge<'c>(own: Situation<'_, 'c>, moments: u32, depth: Depth, dues: &mut Dues<'c>) {
    let profile = own.profile;
    if profile.tally.marks.conditional.triggers & moments == 0 || depth.triggers >= Depth::DEEPEST {
        return;
    }
    profile.search(
        |it| it.triggers & moments != 0,
        |held| {
            for trigger in &held.source.page(own.stage.content).traits.triggers {
                if trigger.on.bit() & moments != 0 && own.meets(&trigger.conditions, held.cause) {
                    dues.push((*held, trigger));
                }
            }
        },
    );
}

fn run<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    dues: &[(Held, &'c Trigger)],
    (who, target): (Who, Who),
    cause: &Doing<'c>,
) -> Flow<()> {
    for (held, trigger) in dues {
        let (creature, per) = (&play.stage[who], trigger.once.map(Per::from));
        let entry = held.source.page(play.content()).id;
        let is_spent = match per {
            None => false,
            Some(Per::Round) => creature.body.this_round.contains(&entry),
            Some(_) => creature.has_spent(entry) > 0,
        };
        let is_saved = trigger.on == Moment::Falling && creature.wounds < play.stage.profile(who).most_health;
        if creature.is_up() && !is_spent && !is_saved {
            per.into_iter().for_each(|per| cost::count_use(play, who, entry, per));
            steps::run(play, &mut cause.sets_off(&play.stage, who, *held), &trigger.steps, &[target])?;
        }
    }
    Ok(())
}

/// Ends the effects that end at any of these moments.
#[inline]
pub(crate) fn lapse<T: Table<Fofl>>(play: &mut Play<'_, T>, moments: u32, who: Who) {
    if play.stage.profile(who).tally.marks.endings & moments != 0 {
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
    (tally.marks.conditional.triggers | tally.marks.endings) & moments != 0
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
    if heeds(&play.stage, moments, who) { fire_ending(play, moments, moments, who, other, cause) } else { Ok(()) }
}

/// The same, but effects lapse only for the `endings`.
#[inline(never)]
pub(crate) fn fire_ending<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    moments: u32,
    endings: u32,
    who: Who,
    other: Option<Who>,
    cause: &Doing<'c>,
) -> Flow<()> {
    let mut dues = Dues::new();
    judge(Situation::new(&play.stage, who, other, &cause.about), moments, cause.depth, &mut dues);
    lapse(play, endings, who);
    run(play, &dues, (who, other.unwrap_or(who)), cause)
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
    if play.stage.profile(who).tally.marks.endings & Moment::Rolled.bit() != 0 {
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
