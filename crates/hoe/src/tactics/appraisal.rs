//! What a move is worth now, and on whom.

use fablehowl_campaign::{Role, Tactics, Who};

use super::{
    Playbook,
    field::{Field, health_share},
    playbook::Ploy,
    reading::{Gain, Part},
};
use crate::{
    Stage,
    pack::{Aim, To},
    situation::{Situation, is_called},
    targets::Targets,
};

/// In turns of the creature's own damage: what felling or raising it is worth, and ruining its spell.
const A_LIFE: f32 = 2.0;
const A_SPELL: f32 = 1.5;
/// Damage to anyone but the mark fells nobody soon.
const SCATTERED: f32 = 0.7;

/// Its worth, with the first target that makes it worth most. `None` when there is nobody to aim it at.
#[inline]
pub(super) fn appraise(stage: &Stage<'_>, field: &Field, ploy: &Ploy) -> Option<(f32, Who)> {
    let on = |target: Who| (worth(stage, field, ploy, target), target);
    let better = |one: (f32, Who), other: (f32, Who)| if other.0 > one.0 { other } else { one };
    let is_sharp = field.tactics == Tactics::Sharp;
    match ploy.aim {
        Aim::User | Aim::AllFoes | Aim::AllAllies => Some(on(field.who)),
        Aim::Fallen => field.fallen.map(on),
        Aim::Foe if is_sharp || ploy.interrupts => {
            let is_tempting = |foe: &Who| is_sharp || stage[*foe].body.poise.casting.is_some();
            let mark = field.mark?;
            let others = field.foes.iter().copied().filter(|foe| *foe != mark && is_tempting(foe));
            Some(others.filter(|foe| is_open(stage, field, ploy, *foe)).map(on).fold(on(mark), better))
        }
        Aim::Foe => field.mark.map(on),
        Aim::Ally | Aim::OtherAlly => {
            let mut open = field.allies.iter().copied().filter(|ally| ploy.aim == Aim::Ally || *ally != field.who);
            match is_sharp {
                true => open.map(on).reduce(better),
                false if ploy.aim == Aim::Ally || field.neediest != field.who => Some(on(field.neediest)),
                false => open.next().map(on),
            }
        }
    }
}

#[inline]
fn is_open(stage: &Stage<'_>, field: &Field, ploy: &Ploy, target: Who) -> bool {
    !stage[target].veil.hidden && field.may_name(stage, ploy.aim, target)
}

/// Calls `each` with everyone whom it would be aimed at, given the first.
#[inline]
fn for_each_target(stage: &Stage<'_>, field: &Field, ploy: &Ploy, first: Who, mut each: impl FnMut(Who)) {
    match ploy.aim {
        Aim::AllAllies => field.allies.iter().copied().for_each(each),
        _ if ploy.names == 1 => each(first),
        _ => {
            each(first);
            let others = stage.world().everyone().filter(|it| *it != first && is_open(stage, field, ploy, *it));
            others.take(ploy.names - 1).for_each(each);
        }
    }
}

#[inline]
pub(super) fn targets(stage: &Stage<'_>, field: &Field, ploy: &Ploy, first: Who) -> Targets {
    let mut targets = Targets::new();
    for_each_target(stage, field, ploy, first, |target| targets.push(target));
    targets
}

fn worth(stage: &Stage<'_>, field: &Field, ploy: &Ploy, first: Who) -> f32 {
    let mut sum = 0.0;
    for part in &ploy.parts {
        let add = |target: Who| sum += worth_on(stage, field, part, target);
        match part.to {
            To::Targets => for_each_target(stage, field, ploy, first, add),
            To::User => [field.who].into_iter().for_each(add),
            To::WeakestAlly => [field.neediest].into_iter().for_each(add),
            To::AllAllies => field.allies.iter().copied().for_each(add),
            To::AllFoes => field.foes.iter().copied().for_each(add),
            To::OtherFoes => field.foes.iter().copied().filter(|foe| *foe != first).for_each(add),
        }
    }
    sum * ploy.rate
}

/// To the user's side.
fn worth_on(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let facing = Situation { other: Some(target), ..Situation::alone(stage, field.who) };
    if part.only_if.iter().any(|(conditions, holds)| facing.meets(conditions) != *holds) {
        return 0.0;
    }
    let (creature, threat) = (&stage[target], || Playbook::of(stage, target).threat);
    let is_ally = creature.side == stage[field.who].side;
    let to_the_target = match part.gain {
        Gain::Damage { .. } if is_ally => -part.amount * urgency(stage, field, target).max(1.0),
        Gain::Damage { split } => {
            let shares = if split && part.to != To::Targets { field.foes.len().max(1) as f32 } else { 1.0 };
            let (dealt, health) = (part.amount / shares, stage.health(target) as f32);
            let fells = if dealt >= health && field.tactics == Tactics::Sharp { threat() / 2.0 } else { 0.0 };
            -(dealt.min(health) * if field.mark == Some(target) { 1.0 } else { SCATTERED } + fells)
        }
        Gain::Heal => part.amount.min(creature.wounds as f32) * urgency(stage, field, target),
        Gain::Revive => part.amount + A_LIFE * threat(),
        Gain::Effect { kind, .. } if creature.effects.iter().any(|effect| effect.kind == kind) => 0.0,
        Gain::Effect { draws_fire: true, .. } if field.neediest == field.who && field.is_in_trouble(stage) => 0.0,
        // What shields or exposes someone tells only on those who are being struck.
        Gain::Effect { turns, .. } => {
            let is_struck = if is_ally { field.neediest == target } else { field.mark == Some(target) };
            part.amount * if is_struck { 1.0 } else { SCATTERED } + turns * threat()
        }
        Gain::Remove(what) => {
            let ended = creature.effects.iter().filter(|effect| is_called(stage.content, effect, what));
            let kinds = ended.filter_map(|effect| stage.content.effects.get(effect.kind));
            kinds.map(|kind| if kind.harmful { part.amount } else { -part.amount }).sum()
        }
        Gain::Interrupt if creature.body.poise.casting.is_some() => -part.amount * A_SPELL * threat(),
        Gain::Interrupt => 0.0,
        Gain::Hasten => part.amount * creature.body.poise.cooldowns.len() as f32,
        Gain::Summon
            if field
                .allies
                .iter()
                .any(|ally| stage[*ally].leader == Some(creature.id) && stage[*ally].role == Role::Summon) =>
        {
            0.0
        }
        Gain::Summon => part.amount,
    };
    if is_ally { to_the_target } else { -to_the_target }
}

/// What a point of their health is worth beside a point of a foe's.
#[inline]
fn urgency(stage: &Stage<'_>, field: &Field, who: Who) -> f32 {
    match (health_share(stage, who), field.tactics) {
        _ if stage[who].role == Role::Summon => 0.2,
        (..=0.25, _) => 1.6,
        (_, Tactics::Careless) => 0.2,
        (..=0.5, _) => 1.0,
        _ => 0.4,
    }
}
