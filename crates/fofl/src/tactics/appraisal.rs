//! What a move is worth now, on one target.

use std::hint::select_unpredictable;

use fablehowl_campaign::{Effect, Life, Role, Tactics, Timer, Who, lesser};
use fablehowl_rules::{Id, seldom};

use super::{
    Playbook,
    field::Field,
    reading::{A_FACE, Against, Blow, Boon, Gain, HITS, Part},
};
use crate::{
    Stage, dying, effects,
    pack::To,
    profile::Profile,
    situation::{Situation, is_called},
};

/// What it is worth to bring someone to their feet, in turns of their own damage.
const A_LIFE: f32 = 2.5;
/// Damage to anyone but the mark fells nobody soon.
const SCATTERED: f32 = 0.75;
/// Harm to an ally counts for this much more than harm to a foe.
const FRIENDLY_FIRE: f32 = 2.0;

/// Most moves hurt their target, put an effect on it or heal it. Those parts are kept apart, and weighed directly.
#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// Each with its amount.
    blow: Option<(Blow, f32)>,
    boon: Option<(Boon, f32)>,
    healing: Option<f32>,
    pub rest: Box<[Part]>,
}

impl Parts {
    pub fn of(all: Vec<Part>) -> Self {
        let (mut parts, mut rest) = (Self::default(), Vec::new());
        for part in all {
            match part.gain {
                _ if !part.only_if.is_empty() || part.to != To::Targets => rest.push(part),
                Gain::Damage(it) if parts.blow.is_none() => parts.blow = Some((it, part.amount)),
                Gain::Effect(it) if parts.boon.is_none() => parts.boon = Some((it, part.amount)),
                Gain::Heal if parts.healing.is_none() => parts.healing = Some(part.amount),
                _ => rest.push(part),
            }
        }
        Self { rest: rest.into(), ..parts }
    }
}

/// Someone whom moves are weighed on.
pub(super) struct Target<'s, 'c> {
    stage: &'s Stage<'c>,
    field: &'s Field,
    pub who: Who,
    profile: &'s Profile,
    health: f32,
    is_ally: bool,
    /// What each point of damage to a foe is worth.
    point: f32,
}

impl<'s, 'c> Target<'s, 'c> {
    #[inline(always)]
    pub fn new(stage: &'s Stage<'c>, field: &'s Field, who: Who) -> Self {
        Self { is_ally: stage[who].side == field.side, ..Self::foe(stage, field, who) }
    }

    #[inline(always)]
    pub fn ally(stage: &'s Stage<'c>, field: &'s Field, who: Who) -> Self {
        Self { is_ally: true, ..Self::foe(stage, field, who) }
    }

    #[inline(always)]
    pub fn foe(stage: &'s Stage<'c>, field: &'s Field, who: Who) -> Self {
        Self {
            stage,
            field,
            who,
            profile: stage.profile(who),
            health: stage.health(who) as f32,
            is_ally: false,
            point: select_unpredictable(field.mark == Some(who), 1.0, SCATTERED),
        }
    }

    /// To the user's side. What a move does to its user counts with the `first` of its targets only.
    #[inline(always)]
    pub fn worth(&self, Parts { blow, boon, healing, rest }: &Parts, is_first: bool) -> f32 {
        let mut worth = if let Some((blow, amount)) = blow { self.of_a_blow(blow, *amount) } else { 0.0 };
        if let Some((boon, amount)) = boon {
            worth += self.of_an_effect(boon, *amount);
        }
        if seldom(healing.is_some())
            && let Some(amount) = healing
        {
            let gain = worth_of_healing(self.stage, self.field, *amount, self.who);
            worth += if self.is_ally { gain } else { -gain };
        }
        if seldom(!rest.is_empty()) {
            worth + worth_of_parts(self.stage, self.field, rest, self.who, is_first)
        } else {
            worth
        }
    }

    /// Anyone notices what a creature resists.
    #[inline(always)]
    fn of_a_blow(&self, blow: &Blow, amount: f32) -> f32 {
        let marks = &self.profile.tally.marks;
        let dealt = match blow.kind {
            bit if !seldom((marks.ignores | marks.resists | marks.vulnerable) & bit != 0) => amount,
            bit if marks.ignores & bit != 0 => 0.0,
            bit if marks.resists & bit != 0 => amount / 2.0,
            _ => amount * 2.0,
        };
        match (self.is_ally, seldom(self.field.is_sharp)) {
            (true, _) => dealt * -FRIENDLY_FIRE,
            (false, true) => to_the_sharp(self.stage, self.field, self.who, dealt, blow.against, self.point),
            (false, false) => lesser(dealt, self.health) * self.point,
        }
    }

    #[inline(always)]
    fn of_an_effect(&self, boon: &Boon, amount: f32) -> f32 {
        let &Self { stage, field, who, .. } = self;
        let may_be_wasted = self.profile.may_bear(boon.kind) | field.is_sharp;
        if seldom(may_be_wasted) && is_wasted(stage, field, who, boon.kind) {
            return 0.0;
        }
        let (struck, goodwill) = match self.is_ally {
            true if seldom(stage[who].life != Life::Standing) => return 0.0,
            true if boon.cover == 0.0 => (0.0, 1.0),
            true => (field.exposure(stage, who), 1.0),
            false => (self.point, -1.0),
        };
        let turns = if boon.turns == 0.0 { 0.0 } else { boon.turns * Playbook::of(stage, who).threat };
        (amount + boon.cover * struck + turns) * goodwill
    }
}

/// [`Target::worth`] for one move.
#[inline(never)]
pub(super) fn worth(stage: &Stage<'_>, field: &Field, parts: &Parts, target: Who, is_first: bool) -> f32 {
    Target::new(stage, field, target).worth(parts, is_first)
}

#[inline]
pub(super) fn worth_among(stage: &Stage<'_>, field: &Field, parts: &Parts, those: &[Who], from_the_first: bool) -> f32 {
    let of_each = |(place, each): (usize, &Who)| worth(stage, field, parts, *each, place == 0 && from_the_first);
    those.iter().enumerate().map(of_each).sum()
}

#[inline(never)]
fn worth_of_parts(stage: &Stage<'_>, field: &Field, parts: &[Part], target: Who, is_first: bool) -> f32 {
    let mut sum = 0.0;
    for part in parts {
        sum += match part.to {
            _ if !part.only_if.is_empty() && !applies(stage, field, part, target) => 0.0,
            _ if !is_first && !matches!(part.to, To::Targets | To::Ally) => 0.0,
            To::Targets | To::Ally | To::User => {
                match (part.gain, if part.to == To::User { field.who } else { target }) {
                    (Gain::Remove(what), whom) if !stage.profile(whom).may_bear(what) => 0.0,
                    (_, whom) => worth_on(stage, field, part, whom),
                }
            }
            To::Allies(feet) | To::Foes(feet) | To::FoesByTarget(feet) => {
                worth_around(stage, field, part, target, feet)
            }
        };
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
    let side = field.one_side(stage, !matches!(part.to, To::Allies(_)));
    let middle = if matches!(part.to, To::FoesByTarget(_)) { target } else { field.who };
    let is_near = |each: &Who| stage.world().feet_between(middle, *each).is_none_or(|far| far <= feet);
    let others = side.filter(is_near).filter(|each| *each != middle || middle == field.who);
    others.map(|each| worth_on(stage, field, part, each)).sum()
}

#[inline(never)]
fn worth_on(stage: &Stage<'_>, field: &Field, part: &Part, target: Who) -> f32 {
    let to_the_target = match &part.gain {
        Gain::Damage(blow) => return Target::new(stage, field, target).of_a_blow(blow, part.amount),
        Gain::Effect(boon) => return Target::new(stage, field, target).of_an_effect(boon, part.amount),
        Gain::Heal => worth_of_healing(stage, field, part.amount, target),
        _ if stage[target].life != Life::Standing => worth_to_the_fallen(stage, part, target),
        _ => worth_of_the_rest(stage, field, part, target),
    };
    if stage[target].side == field.side { to_the_target } else { -to_the_target }
}

#[inline(never)]
fn worth_of_healing(stage: &Stage<'_>, field: &Field, amount: f32, target: Who) -> f32 {
    match stage[target].life {
        Life::Standing => lesser(amount, stage[target].wounds as f32) * urgency(stage, field, target),
        _ => amount + worth_of_a_life(stage, target),
    }
}

#[inline]
fn worth_of_a_life(stage: &Stage<'_>, who: Who) -> f32 {
    A_LIFE * Playbook::of(stage, who).threat
}

#[inline]
fn worth_to_the_fallen(stage: &Stage<'_>, part: &Part, target: Who) -> f32 {
    match part.gain {
        Gain::Revive => part.amount + worth_of_a_life(stage, target),
        Gain::Steady if dying::is_dying(&stage[target]) => part.amount,
        _ => 0.0,
    }
}

/// They also know a foe's AC and saves, and what it is worth to fell them.
#[inline(never)]
fn to_the_sharp(stage: &Stage<'_>, field: &Field, foe: Who, dealt: f32, against: Against, point: f32) -> f32 {
    let (dealt, health) = (dealt * past_defences(stage, field, foe, against), stage.health(foe) as f32);
    lesser(dealt, health) * point + if dealt >= health { Playbook::of(stage, foe).threat / 2.0 } else { 0.0 }
}

/// They bear it already or, as only the sharp know, are immune to it.
#[inline(never)]
fn is_wasted(stage: &Stage<'_>, field: &Field, target: Who, kind: Id) -> bool {
    stage[target].effects.iter().any(|it| it.kind == kind && !is_lapsing(it))
        || (field.is_sharp && effects::is_immune(stage, target, kind))
}

/// To a target who stands, of what is not damage, an effect or healing.
#[inline(always)]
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
            let is_theirs = |ally: Who| (stage[ally].role, stage[ally].leader) == (Role::Summon, Some(creature.id));
            if creature.role == Role::Summon || field.allies(stage).any(is_theirs) { 0.0 } else { part.amount }
        }
        Gain::Encore => part.amount,
        Gain::Move { can_flee } => {
            let would_flee = field.at.is_some() && field.is_engaged && Playbook::of(stage, target).shoots();
            if field.gap(stage) > 0 || (can_flee && would_flee) { part.amount } else { 0.0 }
        }
        _ => 0.0,
    }
}

/// It ends with the turn in progress.
#[inline]
fn is_lapsing(effect: &Effect) -> bool {
    matches!(effect.timer, Timer::TurnEnd { waiting: false, .. })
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
