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

use self::{field::Field, playbook::Ploy};
use crate::{
    Choice, Hoe, Play, Stage, action,
    attack::Style,
    moves::Move,
    pack::Aim,
    targets::{self, Targets},
    terms::Basic,
};

/// What a move must be worth to be made at all, in turns of its user's best damage.
const WORTH_A_QUICK_ACTION: f32 = 0.03;
const WORTH_ITS_ONE_USE: f32 = 0.3;
const WORTH_AN_ITEM: f32 = 1.5;

#[inline]
pub(crate) fn play_turn<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    if tactics == Tactics::AttacksOnly {
        let (attack, first) = (Move::Basic(Basic::Attack), targets::candidates(&play.stage, who, Aim::Foe).next());
        return match first.filter(|_| attack.bar(&play.stage, who).is_none()) {
            Some(target) => action::take(play, who, attack, &[target]),
            None => Ok(()),
        };
    }
    let (turn, mut field) = (play.turn(), Field::survey(&play.stage, who, tactics));
    let playbook = Playbook::of(&play.stage, who);
    // An item takes the whole turn, so it is weighed before anything quick is done.
    let items = if field.is_in_trouble(&play.stage) { &playbook.items[..] } else { &[] };
    if let Some((chosen, named)) = best(&play.stage, &field, items, WORTH_AN_ITEM) {
        return action::take(play, who, chosen, &named);
    }
    for place in 0..playbook.quick.len() {
        let Some(ploy) = Playbook::of(&play.stage, who).quick.get(place..=place) else { break };
        if let Some((chosen, named)) = best(&play.stage, &field, ploy, WORTH_A_QUICK_ACTION) {
            action::take(play, who, chosen, &named)?;
            if play.turn() != turn {
                return Ok(());
            }
            field = Field::survey(&play.stage, who, tactics);
        }
    }
    let break_free = Move::Basic(Basic::BreakFree);
    match best(&play.stage, &field, &Playbook::of(&play.stage, who).main, 0.0) {
        Some((chosen, named)) => action::take(play, who, chosen, &named),
        None if break_free.bar(&play.stage, who).is_none() => action::take(play, who, break_free, &[]),
        None => Ok(()),
    }
}

/// Of those that are open and worth more than so many turns' damage, the one worth most, with the targets to name.
fn best<'c>(stage: &Stage<'c>, field: &Field, ploys: &[Ploy], least: f32) -> Option<(Move<'c>, Targets)> {
    let mut best = None;
    let mut most = least * field.threat;
    for (place, ploy) in ploys.iter().enumerate() {
        if stage[field.who].body.poise.cooldown(ploy.id).is_some() || field.forgets(ploy, place) {
            continue;
        }
        let Some((worth, target)) = appraisal::appraise(stage, field, ploy) else { continue };
        if worth <= most || (ploy.is_once_per_rest && worth < WORTH_ITS_ONE_USE * field.threat) {
            continue;
        }
        if let Some(open) = ploy.open_move(stage, field.who) {
            (best, most) = (Some((open, ploy, target)), worth);
        }
    }
    let (chosen, ploy, target) = best?;
    Some((chosen, if ploy.aim.is_named() { appraisal::targets(stage, field, ploy, target) } else { Targets::new() }))
}

#[inline]
pub(crate) fn answer(stage: &Stage<'_>, choice: Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32 {
    match choice {
        Choice::Defence { defender, .. } if tactics_of(defender) == Tactics::Careless => {
            if field::whim(stage, defender).is_multiple_of(4) { Style::Dodge as i32 } else { choice.advised() }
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
