//! What a move is worth now, on one target.

use fablehowl_campaign::{Effect, Life, Role, Tactics, Timer, Who};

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
    targets,
};

/// What it is worth to bring someone to their feet, in turns of their own damage.
const A_LIFE: f32 = 2.5;
/// Damage to anyone but the mark fells nobody soon.
const SCATTERED: f32 = 0.75;
/// Harm to an ally counts for this much more than harm to a foe.
const FRIENDLY_FIRE: f32 = 2.0;

/// To the user's side. What a move does to its user counts with the `first` of its targets only.
pub(super) fn worth(stage: &Stage<'_>, field: &Field, ploy: &Ploy, target: Who, is_first: bool) -> f32 {
    let mut sum = 0.0;
    for part in &ploy.parts {
        if !part.only_if.is_empty() && !applies(stage, field, part, target) {
            continue;
        }
        let whom = match part.to {
            To::Targets | To::Ally => target,
            _ if !is_first => continue,
            To::User => field.who,
            To::Allies(feet) | To::Foes(feet) | To::FoesByTarget(feet) => {
                sum += worth_around(stage, field, part, target, feet);
                continue;
            }
        };
        sum += worth_on(stage, field, part, whom);
    }
    sum
}

#[inline(never)]
fn applies(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> bool {
    let facing = Situation { other: Some(target), ..Situation::alone(stage, field.who) };
    part.only_if.iter().all(|(conditions, holds)| facing.meets(conditions, None) == *holds)
}

#[inline(never)]
fn worth_around(stage: &Stage<'_>, field: &Field, part: &Part, target: Who, feet: i32) -> f32 {
    let side = if matches!(part.to, To::Allies(_)) { &field.allies } else { &field.foes };
    let middle = if matches!(part.to, To::FoesByTarget(_)) { target } else { field.who };
    let is_near = |each: &&Who| stage.world().feet_between(middle, **each).is_none_or(|far| far <= feet);
    let others = side.iter().filter(is_near).filter(|each| **each != middle || middle == field.who);
    others.map(|each| worth_on(stage, field, part, *each)).sum()
}

#[inline(always)]
fn worth_on(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let (creature, threat) = (&stage[target], || Playbook::of(stage, target).threat);
    let (is_ally, is_sharp) = (!targets::are_foes(stage, field.who, target), field.tactics == Tactics::Sharp);
    let to_the_target = match part.gain {
        Gain::Damage { .. } if is_ally => -part.amount * FRIENDLY_FIRE,
        _ if creature.life != Life::Standing => match part.gain {
            Gain::Heal | Gain::Revive => part.amount + A_LIFE * threat(),
            Gain::Steady if dying::is_dying(creature) => part.amount,
            _ => 0.0,
        },
        Gain::Damage { kind, against } => {
            let (dealt, health) =
                (part.amount * gets_through(stage, field, target, kind, against), stage.health(target) as f32);
            let fells = if is_sharp && dealt >= health { threat() / 2.0 } else { 0.0 };
            -(dealt.min(health) * if field.mark == Some(target) { 1.0 } else { SCATTERED } + fells)
        }
        Gain::Heal => part.amount.min(creature.wounds as f32) * urgency(stage, field, target),
        Gain::Effect { kind, .. } if creature.effects.iter().any(|it| it.kind == kind && !is_lapsing(it)) => 0.0,
        Gain::Effect { kind, .. } if is_sharp && effects::is_immune(stage, target, kind) => 0.0,
        Gain::Effect { cover, turns, .. } => {
            let struck = match is_ally {
                _ if cover == 0.0 => 0.0,
                true => field.exposure(stage, target),
                false if field.mark == Some(target) => 1.0,
                false => SCATTERED,
            };
            part.amount + cover * struck + if turns == 0.0 { 0.0 } else { turns * threat() }
        }
        _ => worth_of_the_rest(stage, field, part, target),
    };
    if is_ally { to_the_target } else { -to_the_target }
}

/// To a target who stands, of what is neither damage, healing nor an effect.
#[inline(never)]
fn worth_of_the_rest(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let creature = &stage[target];
    match part.gain {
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
            let is_theirs = |ally: &Who| (stage[*ally].role, stage[*ally].leader) == (Role::Summon, Some(creature.id));
            if creature.role == Role::Summon || field.allies.iter().any(is_theirs) { 0.0 } else { part.amount }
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

/// Anyone notices what a foe resists. The sharp also know its AC and saves.
#[inline]
fn gets_through(stage: &Stage<'_>, field: &Field, foe: Who, kind: Option<DamageType>, against: Against) -> f32 {
    let (profile, bit) = (stage.profile(foe), kind.map_or(0, |kind| 1 << kind as u16));
    let by_nature = match profile.tally {
        ref tally if tally.marks.ignores & bit != 0 => 0.0,
        ref tally if tally.marks.resists & bit != 0 => 0.5,
        ref tally if tally.marks.vulnerable & bit != 0 => 2.0,
        _ => 1.0,
    };
    if field.tactics == Tactics::Sharp { by_nature * past_defences(stage, field, foe, against) } else { by_nature }
}

#[inline(never)]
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
