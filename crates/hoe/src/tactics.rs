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
pub(crate) use notes::unmodelled;
pub(crate) use playbook::Playbook;

use self::{
    field::Field,
    playbook::{Ploy, Reach},
};
use crate::{
    Choice, Hoe, Play, Stage, action,
    attack::Style,
    moves::{Move, Takes, turn_bar},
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
    if turn_bar(&play.stage, who, Takes::Quick).is_some() {
        return Ok(());
    }
    let (turn, mut field) = (play.turn(), Field::survey(&play.stage, who, tactics));
    let playbook = Playbook::of(&play.stage, who);
    let is_free = |stage: &Stage<'_>, takes| turn_bar(stage, who, takes).is_none();
    // An item takes the whole turn, so it is weighed before anything quick is done.
    if field.is_in_trouble
        && !playbook.items.is_empty()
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
            field = Field::survey(&play.stage, who, tactics);
        }
    }
    if !is_free(&play.stage, Takes::Main) {
        return Ok(());
    }
    let break_free = Move::Basic(Basic::BreakFree);
    match best(&play.stage, &field, &Playbook::of(&play.stage, who).main, 0.0) {
        Some(pick) => pick.make(play, &field),
        None if break_free.bar(&play.stage, who).is_none() => {
            Pick { chosen: break_free, reach: Reach { aim: Aim::User, names: 1 }, target: who }.make(play, &field)
        }
        None => Ok(()),
    }
}

/// A move that has been decided on.
struct Pick<'c> {
    chosen: Move<'c>,
    reach: Reach,
    target: Who,
}

impl<'c> Pick<'c> {
    #[inline(never)]
    fn make<T: Table<Hoe>>(self, play: &mut Play<'c, T>, field: &Field) -> Flow<()> {
        let Self { chosen, reach, target } = self;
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
#[inline]
fn next_quick<'c>(stage: &Stage<'c>, field: &Field, next: &mut usize) -> Option<Pick<'c>> {
    let creature = &stage[field.who];
    while let Some(ploy) = Playbook::of(stage, field.who).quick.get(*next) {
        *next += 1;
        if creature.body.poise.cooldown(ploy.id).is_none()
            && let Some(pick) = best(stage, field, std::slice::from_ref(ploy), WORTH_A_QUICK_ACTION)
        {
            return Some(pick);
        }
    }
    None
}

/// Of those that are open and worth more than so many turns' damage, the one worth most.
#[inline(never)]
fn best<'c>(stage: &Stage<'c>, field: &Field, ploys: &[Ploy], least: f32) -> Option<Pick<'c>> {
    let (creature, mut best, mut most) = (&stage[field.who], None, least * field.threat);
    for ploy in ploys {
        let is_spent = || ploy.is_once_per_rest && creature.has_spent(ploy.id) > 0;
        if ploy.ceiling <= most || creature.body.poise.cooldown(ploy.id).is_some() || is_spent() || field.forgets(ploy)
        {
            continue;
        }
        let least = if ploy.is_once_per_rest { most.max(WORTH_ITS_ONE_USE * field.threat) } else { most };
        if let Some((worth, target)) = appraisal::appraise(stage, field, ploy).filter(|(worth, _)| *worth > least)
            && let Some(chosen) = ploy.open_move(stage, field.who)
        {
            (best, most) = (Some(Pick { chosen, reach: ploy.reach, target }), worth);
        }
    }
    best
}

#[inline]
pub(crate) fn answer(stage: &Stage<'_>, choice: Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32 {
    match choice {
        Choice::Defence { defender, .. } if tactics_of(defender) == Tactics::Careless => {
            if stage.whim(defender).is_multiple_of(4) { Style::Dodge as i32 } else { choice.advised() }
        }
        Choice::Target { chooser, aim, advised, is_the_only_one: true }
            if tactics_of(chooser) != Tactics::AttacksOnly =>
        {
            let field = Field::survey(stage, chooser, tactics_of(chooser));
            let liked = if aim == Aim::Foe { field.mark } else { Some(field.neediest) };
            liked.filter(|it| !stage[*it].veil.hidden && field.may_name(stage, aim, *it)).unwrap_or(advised).0 as i32
        }
        _ => choice.advised(),
    }
}
