//! How a creature plays itself. It knows no entry by its id, and judges each by what its steps do.
//!
//! A [`playbook`] says once what each move is worth in general. Each turn, the [`field`] is surveyed, and
//! [`appraisal`] says what the move is worth against it. All worth is counted in points of health.

mod appraisal;
mod effect_worth;
mod field;
mod notes;
mod playbook;
mod reading;

use fablehowl_campaign::{Flow, Table, Tactics, Who};
use fablehowl_rules::seldom;
pub(crate) use notes::unmodelled;
pub(crate) use playbook::Playbook;

use self::{
    field::Field,
    playbook::{Ploy, Reach},
};
use crate::{
    Choice, Hoe, Play, Stage, action,
    attack::Style,
    moves::{Move, MoveKey, Takes, turn_bar},
    pack::Aim,
    targets,
    terms::Basic,
};

/// What a move must be worth to be made at all, in turns of its user's best damage.
const WORTH_A_QUICK_ACTION: f32 = 0.03;
const WORTH_ITS_ONE_USE: f32 = 0.3;
const WORTH_AN_ITEM: f32 = 1.5;

#[inline]
pub(crate) fn play_turn<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    if tactics != Tactics::AttacksOnly {
        return use_everything(play, who, tactics);
    }
    let (stage, attack) = (&play.stage, Move::Basic(Basic::Attack));
    let first = stage.foes_of(stage[who].side).iter().find(|foe| targets::shunned(stage, who, **foe).is_none());
    match first {
        Some(&target) if attack.bar(stage, who).is_none() => action::take(play, who, attack, &[target]),
        _ => Ok(()),
    }
}

#[inline(never)]
fn use_everything<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    let is_free = |stage: &Stage<'_>, takes| turn_bar(stage, who, takes).is_none();
    if !is_free(&play.stage, Takes::Quick) {
        return Ok(());
    }
    let (turn, mut field) = (play.turn(), Field::blank(&play.stage, who, tactics));
    field.look(&play.stage);
    let playbook = Playbook::of(&play.stage, who);
    // An item takes the whole turn, so it is weighed before anything quick is done.
    if !playbook.items.is_empty()
        && field.is_in_trouble
        && is_free(&play.stage, Takes::WholeTurn)
        && let Some(pick) = best(&play.stage, &field, &playbook.items, WORTH_AN_ITEM)
    {
        return pick.make(play, &field);
    }
    let mut next = 0;
    while let Some(pick) = next_quick(&play.stage, &field, &mut next) {
        pick.make(play, &field)?;
        if play.turn() != turn || !is_free(&play.stage, Takes::Quick) {
            return Ok(());
        }
        if !field.still_holds(&play.stage) {
            field.look(&play.stage);
        }
    }
    if !is_free(&play.stage, Takes::Main) {
        return Ok(());
    }
    let break_free = Move::Basic(Basic::BreakFree);
    match best(&play.stage, &field, &Playbook::of(&play.stage, who).main, 0.0) {
        Some(pick) => pick.make(play, &field),
        None if break_free.bar(&play.stage, who).is_none() => {
            Pick { key: MoveKey::Basic(Basic::BreakFree), reach: Reach { aim: Aim::User, names: 1 }, target: who }
                .make(play, &field)
        }
        None => Ok(()),
    }
}

/// A move that has been decided on.
struct Pick {
    key: MoveKey,
    reach: Reach,
    target: Who,
}

impl Pick {
    #[inline]
    fn of(ploy: &Ploy, target: Who) -> Self {
        Self { key: ploy.key, reach: ploy.reach, target }
    }

    #[inline(never)]
    fn make<T: Table<Hoe>>(self, play: &mut Play<'_, T>, field: &Field) -> Flow<()> {
        let Self { key, reach, target } = self;
        let Some(chosen) = key.in_packs(play.content()) else { return Ok(()) };
        let several;
        let named = match reach.names {
            _ if !reach.aim.is_named() => &[],
            1 => std::slice::from_ref(&target),
            _ => {
                several = appraisal::targets(&play.stage, field, reach, target);
                &several
            }
        };
        action::take(play, field.who, chosen, named)
    }
}

/// The first quick move that is worth making, from the `next` on.
#[inline(always)]
fn next_quick(stage: &Stage<'_>, field: &Field, next: &mut usize) -> Option<Pick> {
    let creature = &stage[field.who];
    for ploy in Playbook::of(stage, field.who).quick.get(*next..)? {
        *next += 1;
        if ploy.is_ready(creature)
            && let Some((_, target)) = weigh(stage, field, ploy, WORTH_A_QUICK_ACTION * field.threat)
        {
            return Some(Pick::of(ploy, target));
        }
    }
    None
}

/// Of those that are open and worth more than so many turns' damage, the one worth most.
#[inline(always)]
fn best(stage: &Stage<'_>, field: &Field, ploys: &[Ploy], least: f32) -> Option<Pick> {
    let (creature, mut best, mut most) = (&stage[field.who], None, least * field.threat);
    for ploy in ploys {
        if ploy.ceiling > most
            && ploy.is_ready(creature)
            && let Some((worth, target)) = weigh(stage, field, ploy, most)
        {
            (best, most) = (Some((ploy, target)), worth);
        }
    }
    best.map(|(ploy, target)| Pick::of(ploy, target))
}

/// Its worth and its first target, if it is open and worth more than `least`.
#[inline(always)]
fn weigh(stage: &Stage<'_>, field: &Field, ploy: &Ploy, least: f32) -> Option<(f32, Who)> {
    if field.forgets(ploy) {
        return None;
    }
    let (worth, target) = appraisal::appraise(stage, field, ploy)?;
    let is_worth_it = worth > least && !(seldom(ploy.is_once_per_rest) && worth <= WORTH_ITS_ONE_USE * field.threat);
    (is_worth_it && ploy.is_allowed(stage, field.who)).then_some((worth, target))
}

#[inline]
pub(crate) fn answer(stage: &Stage<'_>, choice: Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32 {
    match choice {
        Choice::Defence { defender, .. } if seldom(tactics_of(defender) == Tactics::Careless) => {
            if stage.whim(defender).is_multiple_of(4) { Style::Dodge as i32 } else { choice.advised() }
        }
        Choice::Target { chooser, aim, advised, is_the_only_one: true }
            if tactics_of(chooser) != Tactics::AttacksOnly =>
        {
            let mut field = Field::blank(stage, chooser, tactics_of(chooser));
            field.look(stage);
            let liked = if aim == Aim::Foe { field.mark } else { Some(field.neediest) };
            liked.filter(|it| !stage[*it].veil.hidden && field.may_name(stage, aim, *it)).unwrap_or(advised).index()
                as i32
        }
        _ => choice.advised(),
    }
}
