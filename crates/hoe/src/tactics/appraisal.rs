//! What a move is worth now, and on whom.

use std::slice;

use fablehowl_campaign::{Role, Tactics, Who, lesser};
use fablehowl_rules::{Id, seldom};

use super::{
    Playbook,
    field::Field,
    playbook::{Ploy, Reach},
    reading::{Gain, Part},
};
use crate::{
    Stage,
    pack::{Aim, To},
    situation::{Situation, is_called},
    targets::{self, Targets},
};

/// In turns of the creature's own damage: what felling or raising it is worth, and ruining its spell.
const A_LIFE: f32 = 2.0;
const A_SPELL: f32 = 1.5;
/// Damage to anyone but the mark fells nobody soon.
const SCATTERED: f32 = 0.7;
/// A finishing blow counts as so many times the health that it takes, to the sharp.
const FINISHING: f32 = 1.3;
const MOST_URGENT: f32 = 1.6;

/// Its worth, with the first target that makes it worth most. `None` when there is nobody to aim it at.
#[inline(always)]
pub(super) fn appraise(stage: &Stage<'_>, field: &Field, ploy: &Ploy) -> Option<(f32, Who)> {
    match ploy.blow {
        Some(dealt) if field.tactics != Tactics::Sharp => {
            field.mark.map(|mark| (lesser(dealt, stage.health(mark) as f32) * ploy.rate, mark))
        }
        _ => appraise_each_part(stage, field, ploy),
    }
}

#[inline(never)]
fn appraise_each_part(stage: &Stage<'_>, field: &Field, ploy: &Ploy) -> Option<(f32, Who)> {
    let is_met = |kind: Id| stage.foes_of(field.side).iter().any(|foe| stage.profile(*foe).outfit.tags.contains(&kind));
    if ploy.only_against.is_some_and(|kind| !is_met(kind)) {
        return None;
    }
    let likeliest = match ploy.reach.aim {
        Aim::User | Aim::AllFoes | Aim::AllAllies => field.who,
        Aim::Fallen => field.fallen?,
        Aim::Foe => field.mark?,
        Aim::OtherAlly if field.neediest == field.who => {
            *stage.standing(field.side).iter().find(|ally| **ally != field.who)?
        }
        Aim::Ally | Aim::OtherAlly => field.neediest,
    };
    let best = (worth(stage, field, ploy, likeliest), likeliest);
    Some(if seldom(field.tactics == Tactics::Sharp || ploy.interrupts) {
        look_further(stage, field, ploy, best)
    } else {
        best
    })
}

#[inline(never)]
fn look_further(stage: &Stage<'_>, field: &Field, ploy: &Ploy, mut best: (f32, Who)) -> (f32, Who) {
    let (aim, likeliest) = (ploy.reach.aim, best.1);
    let others = match aim {
        Aim::Foe => stage.foes_of(field.side),
        Aim::Ally | Aim::OtherAlly => stage.standing(field.side),
        _ => &[],
    };
    let is_tempting = |other: &&Who| field.tactics == Tactics::Sharp || stage[**other].body.poise.casting.is_some();
    for &other in others.iter().filter(is_tempting).filter(|it| **it != likeliest && is_open(stage, field, aim, **it)) {
        let worth = worth(stage, field, ploy, other);
        best = if worth > best.0 { (worth, other) } else { best };
    }
    best
}

/// No appraisal of these parts comes to more. Only plain damage and healing are easy to bound.
pub(super) fn ceiling(parts: &[Part], reach: Reach) -> f32 {
    let of_a_part = |part: &Part| match (part.gain, part.to, reach.aim) {
        (Gain::Damage { .. }, To::Targets, Aim::Foe) => part.amount * FINISHING * f32::from(reach.names),
        (Gain::Heal, To::Targets, Aim::Ally | Aim::OtherAlly | Aim::User) => {
            part.amount * MOST_URGENT * f32::from(reach.names)
        }
        _ => f32::MAX,
    };
    parts.iter().map(of_a_part).sum::<f32>().min(f32::MAX)
}

#[inline]
fn is_open(stage: &Stage<'_>, field: &Field, aim: Aim, target: Who) -> bool {
    !stage[target].veil.hidden && field.may_name(stage, aim, target)
}

/// Everyone whom it would name, given the first.
pub(super) fn targets(stage: &Stage<'_>, field: &Field, Reach { aim, names }: Reach, first: Who) -> Targets {
    let mut targets = targets::gather([first].into_iter());
    let mut add = |other: Who| {
        if targets.len() < names.into() && other != first && is_open(stage, field, aim, other) {
            targets.push(other);
        }
    };
    match aim {
        Aim::Foe => stage.foes_of(field.side).iter().copied().for_each(add),
        Aim::Fallen => stage.world().everyone().for_each(add),
        _ => stage.standing(field.side).iter().for_each(|ally| add(*ally)),
    }
    targets
}

#[inline(always)]
fn worth(stage: &Stage<'_>, field: &Field, ploy: &Ploy, first: Who) -> f32 {
    if ploy.is_for_one { worth_on_one(stage, field, ploy, first) } else { worth_on_many(stage, field, ploy, first) }
}

#[inline(always)]
fn worth_on_one(stage: &Stage<'_>, field: &Field, ploy: &Ploy, target: Who) -> f32 {
    let mut sum = 0.0;
    for part in &ploy.parts {
        let whom = if part.to == To::User { field.who } else { target };
        if applies(stage, field, part, whom) {
            sum += worth_on(stage, field, part, whom);
        }
    }
    sum * ploy.rate
}

#[inline(never)]
fn worth_on_many(stage: &Stage<'_>, field: &Field, ploy: &Ploy, first: Who) -> f32 {
    let several;
    let named = match ploy.reach {
        Reach { aim: Aim::AllAllies, .. } => stage.standing(field.side),
        Reach { names: 1, .. } => slice::from_ref(&first),
        reach => {
            several = targets(stage, field, reach, first);
            &several
        }
    };
    let mut sum = 0.0;
    for part in &ploy.parts {
        let whom = match part.to {
            To::Targets => named,
            To::User => slice::from_ref(&field.who),
            To::WeakestAlly => slice::from_ref(&field.neediest),
            To::AllAllies => stage.standing(field.side),
            To::AllFoes | To::OtherFoes => stage.foes_of(field.side),
        };
        for &target in whom {
            if (part.to != To::OtherFoes || target != first) && applies(stage, field, part, target) {
                sum += worth_on(stage, field, part, target);
            }
        }
    }
    sum * ploy.rate
}

#[inline(always)]
fn applies(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> bool {
    !seldom(!part.only_if.is_empty()) || meets_its_conditions(stage, field, part, target)
}

#[inline(never)]
fn meets_its_conditions(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> bool {
    let facing = Situation::new(stage, field.who, Some(target), None);
    part.only_if.iter().all(|(conditions, holds)| facing.meets(conditions) == *holds)
}

/// To the user's side. Each kind of gain has a function of its own, so that none pays for what another needs.
#[inline(always)]
fn worth_on(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    match part.gain {
        Gain::Damage { split } if stage[target].side != field.side => {
            worth_of_damage(stage, field, part, target, split)
        }
        Gain::Effect { .. } => worth_of_an_effect(stage, field, part, target),
        Gain::Interrupt if stage[target].body.poise.casting.is_none() => 0.0,
        _ => for_the_side(stage, field, target, worth_of_the_rest(stage, field, part, target)),
    }
}

#[inline(always)]
fn for_the_side(stage: &Stage<'_>, field: &Field, target: Who, to_the_target: f32) -> f32 {
    if stage[target].side == field.side { to_the_target } else { -to_the_target }
}

#[inline(always)]
fn worth_of_damage(stage: &Stage<'_>, field: &Field, part: &Part, foe: Who, split: bool) -> f32 {
    let is_shared = split && part.to != To::Targets;
    let dealt = if is_shared { part.amount / stage.foes_of(field.side).len() as f32 } else { part.amount };
    let health = stage.health(foe) as f32;
    match field.tactics {
        Tactics::Sharp if dealt >= health => (health * FINISHING).max(dealt * SCATTERED),
        _ if field.mark == Some(foe) => lesser(dealt, health),
        _ => lesser(dealt, health) * SCATTERED,
    }
}

#[inline(never)]
fn worth_of_an_effect(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let Gain::Effect { kind, turns, draws_fire } = part.gain else { return 0.0 };
    let is_borne =
        seldom(stage.profile(target).may_bear(kind)) && stage[target].effects.iter().any(|it| it.kind == kind);
    if is_borne || (draws_fire && field.neediest == field.who && field.is_in_trouble) {
        return 0.0;
    }
    // What shields or exposes someone tells only on those who are being struck.
    let is_struck =
        if stage[target].side == field.side { field.neediest == target } else { field.mark == Some(target) };
    let of_their_turns = if turns == 0.0 { 0.0 } else { turns * Playbook::of(stage, target).threat };
    for_the_side(stage, field, target, part.amount * if is_struck { 1.0 } else { SCATTERED } + of_their_turns)
}

/// To the target, of what is neither damage to a foe nor an effect.
#[inline(never)]
fn worth_of_the_rest(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let (creature, threat) = (&stage[target], || Playbook::of(stage, target).threat);
    match part.gain {
        Gain::Damage { .. } => -part.amount * urgency(stage, field, target).max(1.0),
        Gain::Heal if creature.wounds > 0 => {
            lesser(part.amount, creature.wounds as f32) * urgency(stage, field, target)
        }
        Gain::Revive => part.amount + A_LIFE * threat(),
        Gain::Remove(what) => {
            let ended = creature.effects.iter().filter(|effect| is_called(stage.content, effect, what));
            let kinds = ended.filter_map(|effect| stage.content.effects.get(effect.kind));
            kinds.map(|kind| if kind.harmful { part.amount } else { -part.amount }).sum()
        }
        Gain::Interrupt if creature.body.poise.casting.is_some() => -part.amount * A_SPELL * threat(),
        Gain::Hasten => part.amount * creature.body.poise.cooldowns.len() as f32,
        Gain::Summon
            if stage
                .standing(field.side)
                .iter()
                .any(|ally| stage[*ally].leader == Some(creature.id) && stage[*ally].role == Role::Summon) =>
        {
            0.0
        }
        Gain::Summon => part.amount,
        _ => 0.0,
    }
}

/// What a point of their health is worth beside a point of a foe's.
#[inline]
fn urgency(stage: &Stage<'_>, field: &Field, who: Who) -> f32 {
    match (stage.health_share(who), field.tactics) {
        _ if stage[who].role == Role::Summon => 0.2,
        (..=0.25, _) => MOST_URGENT,
        (_, Tactics::Careless) => 0.2,
        (..=0.5, _) => 1.0,
        _ => 0.4,
    }
}
