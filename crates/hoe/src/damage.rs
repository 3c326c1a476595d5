//! From a blow to a wound, and from a wound to a fall.

use fablehowl_campaign::{Event, Flow, Life, Table, Who, Word, tale, view::Tone};
use fablehowl_rules::{Explain, Id, Part, Sum, divide_down, seldom};

use crate::{
    Hoe, Play, magic,
    numbers::{Stat, Trait, Value},
    pack::Moment,
    rolls::percent_off,
    situation::{Blow, Means, Situation},
    triggers::{self, Occasion},
};

/// Damage on its way to someone.
#[derive(Clone, Copy)]
pub(crate) struct Harm<'a> {
    pub target: Who,
    pub blow: &'a Blow,
    /// The action or entry that does it, and its name if the log has yet to say.
    pub with: Id,
    pub cause: Option<&'a str>,
    /// Rating and Constitution do not lessen it.
    pub direct: bool,
    /// It forces Concentration (H42).
    pub jolts: bool,
    pub depth: u8,
}

/// H1, H28: the percentages off damage, which add and then apply once.
#[inline(always)]
pub(crate) fn add_reduction<E: Explain>(target: Situation<'_, '_>, direct: bool, sum: &mut Sum<E>) {
    let (profile, settings) = (target.profile, &target.stage.content.settings);
    let reduction = Value::Trait(Trait::Reduction);
    if !direct && profile.fixed(reduction).is_none() {
        let constitution = profile.stat(Stat::Constitution);
        let percent = constitution.saturating_mul(settings.constitution_percent).min(settings.constitution_percent_cap);
        sum.add(percent.max(0), || Part::house(format!("Constitution {constitution}")));
    }
    target.add(reduction, sum);
}

/// H27, H28: what is left of a blow after armour, then the body, have taken their share.
#[inline(always)]
pub(crate) fn lessen<E: Explain>(stage: &crate::Stage<'_>, harm: Harm<'_>, sum: &mut Sum<E>) {
    let (settings, blow) = (&stage.content.settings, harm.blow);
    let target = Situation::facing(stage, harm.target, blow.by, blow);
    sum.at_least(0);
    if seldom(blow.critical) && !settings.critical_doubles_final {
        sum.add(sum.total(), || "Critical hit");
    }
    sum.why.about(stage[harm.target].id);
    if !harm.direct {
        let rating = target.total(Value::Trait(Trait::Rating)).max(0);
        sum.add(-rating, || "Defence rating");
        let ignored = pierce(Situation::facing(stage, blow.by, harm.target, blow)).clamp(0, rating);
        sum.become_(sum.total().saturating_add(ignored), || "Rating ignored");
        sum.at_least(0);
    }
    let mut percent = Sum::<E>::default();
    add_reduction(target, harm.direct, &mut percent);
    let (whole, points) = (sum.total(), percent.total());
    let left = match points {
        0.. => percent_off(settings, whole, points),
        _ => whole.saturating_add(divide_down(whole.saturating_mul(points.saturating_neg()), 100)),
    };
    sum.become_(left, || {
        let reasons: Vec<_> =
            percent.explained().parts.into_iter().filter(|it| !it.outweighed).map(|it| it.label).collect();
        let way = if points < 0 { "more" } else { "off" };
        Part::house(format!("{}% {way} ({})", points.min(100).saturating_abs(), reasons.join(", ")))
    });
    if blow.critical && settings.critical_doubles_final {
        sum.become_(sum.total().saturating_mul(2), || "Critical hit");
    }
}

#[inline(always)]
fn pierce(attacker: Situation<'_, '_>) -> i32 {
    let (mut sum, pierce) = (Sum::<fablehowl_rules::Silent>::default(), Value::Trait(Trait::Pierce));
    attacker.add(pierce, &mut sum);
    if let Some(Means::Weapon(_, arm)) = attacker.blow.map(|blow| blow.means) {
        attacker.add_weapons_own(arm, pierce, &mut sum);
    }
    sum.total()
}

/// H54: shields take final damage until they are spent.
#[inline]
pub(crate) fn absorb<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, sum: &mut Sum<T::Why>) {
    if seldom(play.stage.profile(who).of_effects.absorbs) {
        spend_shields(play, who, sum);
    }
}

#[inline(never)]
fn spend_shields<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, sum: &mut Sum<T::Why>) {
    // Judged once, so that a weaker shield of the same type does not take over in the middle of a blow.
    let (content, counting) = (play.content(), play.stage.profile(who).counting());
    for index in (0..play.stage[who].effects.len()).rev().filter(|index| counting.has(*index)) {
        let effect = &play.stage[who].effects[index];
        let Some(kind) = content.effects.get(effect.kind).filter(|kind| kind.absorbs && sum.total() > 0) else {
            continue;
        };
        let (taken, timer) = (effect.strength.min(sum.total()), effect.timer);
        let strength = effect.strength - taken;
        sum.become_(sum.total() - taken, || &kind.name);
        if strength > 0 {
            play.emit_on(who, Event::EffectChanged { who: play.id(who), index, strength, timer });
        } else {
            play.end_effect(who, index);
        }
    }
}

/// Returns the health it took, or would have taken from someone who had enough.
#[inline]
pub(crate) fn inflict<T: Table<Hoe>>(play: &mut Play<'_, T>, harm: Harm<'_>, mut sum: Sum<T::Why>) -> Flow<i32> {
    let (target, by) = (harm.target, harm.blow.by);
    lessen(&play.stage, harm, &mut sum);
    absorb(play, target, &mut sum);
    let dealt = sum.total();
    play.tell(|_| {
        let cause = Word::Private(by, harm.cause.map_or(String::new(), |cause| format!(" from {cause}")));
        tale![target, " takes ", dealt, " damage", cause, "."].tone(Tone::Harm).outcome("Damage", &sum, &[by, target])
    });
    let against = |other| Occasion { other: Some(other), blow: Some(harm.blow), dealt, depth: harm.depth };
    if !play.wound(target, dealt, Some(by), Some(harm.with)) && fall(play, target, &against(by))? {
        if by != target {
            triggers::fire(play, Moment::Felled, by, &against(target))?;
        }
        return Ok(dealt);
    }
    if harm.jolts {
        magic::hold_concentration(play, target)?;
    }
    if dealt > 0 && play.stage.profile(target).heeds(Moment::WasHurt) {
        triggers::fire(play, Moment::WasHurt, target, &against(by))?;
    }
    Ok(dealt)
}

/// Takes health for a cause that is no blow: the GM's word, or damage over time.
pub(crate) fn sap<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    amount: i32,
    by: Option<Who>,
    with: Option<Id>,
) -> Flow<()> {
    if !play.wound(who, amount, by, with) {
        fall(play, who, &Occasion { dealt: amount, ..Occasion::default() })?;
    }
    Ok(())
}

/// H34. Returns whether they fell, which they do unless something heals them at the last moment.
#[inline(never)]
fn fall<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, occasion: &Occasion<'_>) -> Flow<bool> {
    let wounds = play.stage[who].wounds;
    triggers::fire(play, Moment::Falling, who, occasion)?;
    if play.stage[who].life != Life::Standing || play.stage[who].wounds < wounds {
        return Ok(false);
    }
    play.emit_on(who, Event::LifeSet { who: play.id(who), life: Life::Fallen });
    play.tell(|_| tale![who, " falls."].tone(Tone::Harm).remembered_by(who));
    magic::interrupt(play, who);
    Ok(true)
}
