//! Damage from its roll to the wound, and healing.

use fablehowl_campaign::{Event, Flow, Life, Table, Who, tale, view::Tone};
use fablehowl_rules::{Explain, Part, Sum, seldom};

use crate::{
    Fofl, Play, Stage,
    doing::{Doing, Shaping},
    dying,
    marks::Mark,
    numbers::{Formula, Trait},
    pack::{Cue, Flag, Leaves, Moment, RollKind},
    reactions::{self, Occasion},
    response::Response,
    situation::Situation,
    triggers,
};

#[inline]
fn has_own_bonus(doing: &Doing<'_>) -> bool {
    doing.is_chosen() && !doing.after_a_hit
}

pub(crate) fn shaping<E: Explain>(stage: &Stage<'_>, doing: &Doing<'_>, why: &mut E) -> Shaping {
    let own = doing.situation(stage, None);
    // The bearer of a poison does not make it any stronger.
    if doing.is_an_effects() && doing.passing.dealt == 0 {
        return Shaping::default();
    }
    let rank = if has_own_bonus(doing) { own.bonus(Trait::DamageRank) } else { 0 };
    Shaping { twists: own.twists(RollKind::Damage, why), rank, doubled: false }
}

/// Damage that is not an attack's, rolled once for all.
pub(crate) fn roll<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, formula: &Formula) -> Flow<Sum<T::Why>> {
    let mut sum = Sum::of(play.id(doing.user));
    let shaping = shaping(&play.stage, doing, &mut sum.why);
    doing.add_formula(play, formula, shaping, "Damage", &mut sum).map(|()| sum)
}

pub(crate) fn with_bonus<E: Explain>(stage: &Stage<'_>, doing: &Doing<'_>, target: Who, rolled: &Sum<E>) -> Sum<E> {
    let mut sum = rolled.clone();
    if has_own_bonus(doing) && target != doing.user {
        doing.situation(stage, Some(target)).add(Trait::Damage, &mut sum);
    }
    sum.at_least(0);
    sum
}

/// F36: what a creature's own nature takes off.
#[inline]
fn resist<E: Explain>(own: Situation<'_, '_>, sum: &mut Sum<E>) {
    let (profile, bit) = (own.profile, own.about.damage_bit());
    sum.become_(sum.total().saturating_sub(own.bonus(Trait::Reduction)).max(0), || "Damage reduction");
    if seldom(profile.tally.marks.ignores & bit != 0) {
        sum.become_(0, || "Immune");
    }
    if seldom(profile.tally.marks.vulnerable & bit != 0) {
        sum.become_(sum.total().saturating_mul(2), || Part::house("Vulnerable"));
    }
    if seldom(profile.tally.marks.resists & bit != 0 || profile.has(Flag::ResistsAll)) {
        sum.become_(sum.total() / 2, || Part::house("Resistance"));
    }
}

/// Effects that absorb take what they can, the oldest first.
#[inline(never)]
fn absorb<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, sum: &mut Sum<T::Why>) {
    let content = play.content();
    let absorbs = |kind| content.effects.get(kind).is_some_and(|it| it.absorbs);
    while sum.total() > 0
        && let effects = &play.stage[who].effects
        && let Some(index) =
            (0..effects.len()).find(|it| absorbs(effects[*it].kind) && crate::profile::counts(effects, *it))
    {
        let (kind, left, timer) = (effects[index].kind, effects[index].strength - sum.total(), effects[index].timer);
        sum.become_((-left).max(0), || content.effects.name(kind));
        if left > 0 {
            play.emit_on(who, Event::EffectChanged { who: play.id(who), index, strength: left, timer });
        } else {
            play.end_effects(who, |effect| effect.kind == kind);
        }
    }
}

/// Lets damage of the doing's type land, and returns how much did.
pub(crate) fn deal<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    target: Who,
    mut sum: Sum<T::Why>,
) -> Flow<i32> {
    let by = doing.author.filter(|by| *by != target);
    let occasion = |cue, dealt| Occasion { other: by, dealt, ..Occasion::new(cue, &doing.about, doing.depth) };
    sum.why.about(play.id(target));
    if sum.total() > 0 && doing.is_chosen() && by.is_some() {
        let is_stopped = |so_far: &Response| so_far.leaves == Leaves::Nothing;
        let (cues, rolled, mut response) = ([Cue::Damage, Cue::AllyDamage], sum.total(), Response::NONE);
        reactions::ask_side(play, target, cues, |cue| occasion(cue, rolled), &mut response, is_stopped)?;
        response.lessen(play.content(), &mut sum);
    }
    if seldom(play.stage[target].life == Life::Dead) {
        return Ok(0);
    }
    resist(Situation::new(&play.stage, target, by, &doing.about), &mut sum);
    if seldom(play.stage.profile(target).tally.marks.has(Mark::Absorbs)) {
        absorb(play, target, &mut sum);
    }
    let dealt = sum.total();
    play.tell(|stage| {
        let kind = doing.about.damage().map_or(String::new(), |kind| format!(" {}", kind.label()));
        let tale = tale![target, " takes ", dealt, kind, " damage", doing.cause_words(stage), "."];
        tale.tone(Tone::Harm).outcome("Damage", &sum, &[doing.user, target])
    });
    let fell = sap(play, doing, target, dealt, by)?;
    if fell {
        reactions::ask_allies(play, target, &occasion(Cue::AllyFalls, dealt))?;
    } else if dealt > 0 && by.is_some() && doing.is_chosen() {
        let (cues, response) = ([Cue::Hurt, Cue::AllyHurt], &mut { Response::NONE });
        reactions::ask_side(play, target, cues, |cue| occasion(cue, dealt), response, |_| false)?;
    }
    Ok(dealt)
}

/// Takes hit points away, and returns whether that felled them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sap<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    who: Who,
    amount: i32,
    by: Option<Who>,
) -> Flow<bool> {
    if seldom(amount <= 0) {
        return Ok(false);
    }
    if seldom(play.stage[who].life != Life::Standing) {
        dying::take_damage(play, who);
        return Ok(false);
    }
    let stands = play.wound(who, amount, by, doing.chosen().map(|script| script.id));
    if stands && !triggers::heeds(&play.stage, Moment::WasHurt.bit(), who) {
        return Ok(false);
    }
    suffer(play, doing, (who, by), amount, stands)
}

/// What a wound sets off. Returns whether it felled them.
#[inline(never)]
fn suffer<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    (who, by): (Who, Option<Who>),
    amount: i32,
    stands: bool,
) -> Flow<bool> {
    let mut blow = *doing;
    blow.passing.dealt = amount;
    if !stands {
        triggers::fire(play, Moment::Falling.bit(), who, by, &Doing { falling: true, ..blow })?;
        if play.stage[who].life == Life::Standing && play.stage[who].wounds >= play.stage.profile(who).most_health {
            dying::fall(play, who);
            by.map_or(Ok(()), |by| triggers::fire(play, Moment::Felled.bit(), by, Some(who), &blow))?;
            return Ok(true);
        }
    }
    triggers::fire(play, Moment::WasHurt.bit(), who, by, &blow).map(|()| false)
}

/// Damage that the GM names.
pub(crate) fn harm<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, amount: i32) -> Flow<()> {
    play.tell(|_| tale![who, " takes ", amount, " damage."].tone(Tone::Harm).remembered_by(who));
    sap(play, &Doing::idle(who), who, amount, None).map(drop)
}

/// F35: healing brings back the dying, but not the dead.
pub(crate) fn heal<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, who: Who, sum: &Sum<T::Why>) {
    let (life, amount) = (play.stage[who].life, sum.total().max(0));
    if life == Life::Dead {
        return play.tell(|_| tale![who, " is dead, and healing does nothing."]);
    }
    let rises = amount > 0 && (life == Life::Fallen || (doing.falling && who == doing.user));
    play.tell(|stage| {
        let ending = if rises { ", and is on their feet." } else { "." };
        let tale = tale![
            who,
            " regains ",
            fablehowl_rules::prose::counted(amount, "hit point"),
            doing.cause_words(stage),
            ending
        ];
        tale.tone(Tone::Help).outcome("Healing", sum, &[doing.user])
    });
    if rises { play.raise(who, amount) } else { play.mend(who, amount) }
}

#[inline(never)]
pub(crate) fn heal_step<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    formula: &Formula,
    targets: &[Who],
) -> Flow<()> {
    let (user, mut rolled) = (doing.user, Sum::of(play.id(doing.user)));
    let is_own = doing.is_an_abilitys();
    let twists = if is_own {
        doing.situation(&play.stage, None).twists(RollKind::Healing, &mut rolled.why)
    } else {
        Default::default()
    };
    doing.add_formula(play, formula, Shaping { twists, ..Shaping::default() }, "Healing", &mut rolled)?;
    for &target in targets {
        let mut sum = rolled.clone();
        if is_own {
            doing.situation(&play.stage, Some(target)).add(Trait::Healing, &mut sum);
        }
        sum.at_least(0);
        heal(play, doing, target, &sum);
        if target != user && sum.total() > 0 {
            triggers::fire(play, Moment::Healed.bit(), user, Some(target), doing)?;
        }
    }
    Ok(())
}
