//! What a move is worth now, on one target.

use fablehowl_campaign::{Effect, Life, Role, Tactics, Timer, Who, lesser};

use super::{
    Playbook,
    field::Field,
    playbook::Ploy,
    reading::{A_FACE, Against, Gain, HITS, Part},
};
use crate::{
    Stage, dying, effects,
    numbers::DamageType,
    pack::To,
    situation::{Situation, is_called},
};

/// What it is worth to bring someone to their feet, in turns of their own damage.
const A_LIFE: f32 = 2.5;
/// Damage to anyone but the mark fells nobody soon.
const SCATTERED: f32 = 0.75;
/// Harm to an ally counts for this much more than harm to a foe.
const FRIENDLY_FIRE: f32 = 2.0;

/// To the user's side. What a move does to its user counts with the `first` of its targets only.
#[inline(always)]
pub(super) fn worth(stage: &Stage<'_>, field: &Field, ploy: &Ploy, target: Who, is_first: bool) -> f32 {
    let mut sum = 0.0;
    for part in &ploy.parts {
        sum += if part.only_if.is_empty() && matches!(part.to, To::Targets | To::Ally) {
            worth_on(stage, field, part, target)
        } else {
            worth_otherwise(stage, field, part, target, is_first)
        };
    }
    sum
}

/// The same for a loop over a few, which would cost more to set up around it than the call does.
#[inline(never)]
pub(super) fn worth_apart(stage: &Stage<'_>, field: &Field, ploy: &Ploy, target: Who, is_first: bool) -> f32 {
    worth(stage, field, ploy, target, is_first)
}

/// Of a part that has conditions, or is done to others than the target.
#[inline(never)]
fn worth_otherwise(stage: &Stage<'_>, field: &Field, part: &Part, target: Who, is_first: bool) -> f32 {
    match part.to {
        _ if !applies(stage, field, part, target) => 0.0,
        To::Targets | To::Ally => worth_on(stage, field, part, target),
        _ if !is_first => 0.0,
        To::User => worth_on(stage, field, part, field.who),
        To::Allies(feet) | To::Foes(feet) | To::FoesByTarget(feet) => worth_around(stage, field, part, target, feet),
    }
}

#[inline]
fn applies(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> bool {
    let facing = Situation { other: Some(target), ..Situation::alone(stage, field.who) };
    part.only_if.iter().all(|(conditions, holds)| facing.meets(conditions, None) == *holds)
}

#[inline(never)]
fn worth_around(stage: &Stage<'_>, field: &Field, part: &Part, target: Who, feet: i32) -> f32 {
    let side = field.one_side(stage, !matches!(part.to, To::Allies(_)));
    let middle = if matches!(part.to, To::FoesByTarget(_)) { target } else { field.who };
    let is_near = |each: &Who| stage.world().feet_between(middle, *each).is_none_or(|far| far <= feet);
    let others = side.filter(is_near).filter(|each| *each != middle || middle == field.who);
    others.map(|each| worth_on(stage, field, part, each)).sum()
}

/// Each kind of gain has a function of its own, so that none pays for what another needs.
#[inline(always)]
fn worth_on(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let creature = &stage[target];
    let is_ally = creature.side == field.side;
    let to_the_target = match part.gain {
        Gain::Damage { .. } if is_ally => -part.amount * FRIENDLY_FIRE,
        _ if creature.life != Life::Standing => worth_to_the_fallen(stage, part, target),
        Gain::Damage { kind, against } if field.tactics == Tactics::Sharp => {
            -to_the_sharp(stage, field, target, part.amount * gets_through(stage, target, kind), against)
        }
        Gain::Damage { kind, .. } => -harm(stage, field, target, part.amount * gets_through(stage, target, kind)),
        Gain::Effect { .. } => worth_of_an_effect(stage, field, part, target),
        _ => worth_of_the_rest(stage, field, part, target),
    };
    if is_ally { to_the_target } else { -to_the_target }
}

#[inline(never)]
fn worth_to_the_fallen(stage: &Stage<'_>, part: &Part, target: Who) -> f32 {
    match part.gain {
        Gain::Heal | Gain::Revive => part.amount + A_LIFE * Playbook::of(stage, target).threat,
        Gain::Steady if dying::is_dying(&stage[target]) => part.amount,
        _ => 0.0,
    }
}

/// Of so much damage to a foe who stands.
#[inline(always)]
fn harm(stage: &Stage<'_>, field: &Field, foe: Who, dealt: f32) -> f32 {
    lesser(dealt, stage.health(foe) as f32) * if field.mark == Some(foe) { 1.0 } else { SCATTERED }
}

/// They also know a foe's AC and saves, and what it is worth to fell them.
#[inline(never)]
fn to_the_sharp(stage: &Stage<'_>, field: &Field, foe: Who, dealt: f32, against: Against) -> f32 {
    let dealt = dealt * past_defences(stage, field, foe, against);
    harm(stage, field, foe, dealt)
        + if dealt >= stage.health(foe) as f32 { Playbook::of(stage, foe).threat / 2.0 } else { 0.0 }
}

#[inline(never)]
fn worth_of_an_effect(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let Gain::Effect { kind, cover, turns } = part.gain else { return 0.0 };
    let is_borne = || stage[target].effects.iter().any(|it| it.kind == kind && !is_lapsing(it));
    if (stage.profile(target).may_bear(kind) && is_borne())
        || (field.tactics == Tactics::Sharp && effects::is_immune(stage, target, kind))
    {
        return 0.0;
    }
    let struck = match stage[target].side == field.side {
        _ if cover == 0.0 => 0.0,
        true => field.exposure(stage, target),
        false if field.mark == Some(target) => 1.0,
        false => SCATTERED,
    };
    part.amount + cover * struck + if turns == 0.0 { 0.0 } else { turns * Playbook::of(stage, target).threat }
}

/// To a target who stands, of what is neither damage nor an effect.
#[inline(never)]
fn worth_of_the_rest(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let creature = &stage[target];
    match part.gain {
        Gain::Heal => lesser(part.amount, creature.wounds as f32) * urgency(stage, field, target),
        Gain::Remove(what) if !stage.profile(target).may_bear(what) => 0.0,
        Gain::Turns(turns) => part.amount + turns * Playbook::of(stage, target).threat,
        Gain::Remove(what) => {
            let ended = creature.effects.iter().filter(|effect| is_called(stage.content, effect.kind, what));
            let kinds = ended.filter(|it| !is_lapsing(it)).filter_map(|it| stage.content.effects.get(it.kind));
            kinds.map(|kind| if kind.harmful { part.amount } else { -part.amount }).sum()
        }
        Gain::Restore(what) => {
            let is_spent = |(of, spent): &(_, i32)| *spent > 0 && (*of == what || what == stage.content.terms.any);
            if creature.spent.iter().any(is_spent) { part.amount } else { 0.0 }
        }
        Gain::Summon => {
            let is_theirs = |ally: Who| (stage[ally].role, stage[ally].leader) == (Role::Summon, Some(creature.id));
            if creature.role == Role::Summon || field.allies(stage).any(is_theirs) { 0.0 } else { part.amount }
        }
        Gain::Encore => part.amount,
        Gain::Move { can_flee } => {
            let would_flee = field.at.is_some() && field.is_engaged && Playbook::of(stage, target).shoots();
            if field.gap > 0 || (can_flee && would_flee) { part.amount } else { 0.0 }
        }
        _ => 0.0,
    }
}

/// It ends with the turn in progress.
#[inline]
fn is_lapsing(effect: &Effect) -> bool {
    matches!(effect.timer, Timer::TurnEnd { waiting: false, .. })
}

/// Anyone notices what a foe resists.
#[inline(always)]
fn gets_through(stage: &Stage<'_>, foe: Who, kind: Option<DamageType>) -> f32 {
    let (marks, bit) = (&stage.profile(foe).tally.marks, kind.map_or(0, |kind| 1 << kind as u16));
    match bit {
        _ if (marks.ignores | marks.resists | marks.vulnerable) & bit == 0 => 1.0,
        _ if marks.ignores & bit != 0 => 0.0,
        _ if marks.resists & bit != 0 => 0.5,
        _ => 2.0,
    }
}

fn past_defences(stage: &Stage<'_>, field: &Field, foe: Who, against: Against) -> f32 {
    let above_par = match against {
        Against::Nothing => 0,
        Against::Ac => {
            let par = 11 + stage.profile(field.who).numbers.level_bonus;
            Situation::alone(stage, foe).figure(Situation::add_ac).saturating_sub(par)
        }
        Against::Save(stat) => (stage.profile(foe).numbers.modifier(stat) - 1) / 2,
    };
    (1.0 - above_par as f32 * A_FACE / HITS).clamp(0.1, 1.5)
}

/// What one of their hit points is worth beside one of a foe's.
#[inline]
fn urgency(stage: &Stage<'_>, field: &Field, who: Who) -> f32 {
    match (stage.health_share(who), field.tactics) {
        _ if stage[who].role == Role::Summon => 0.2,
        (..=0.25, _) => 1.6,
        (_, Tactics::Careless) => 0.1,
        (..=0.5, _) => 1.0,
        _ => 0.4,
    }
}
