//! How far to up-cast the move that has been chosen, and whom else to name.

use fablehowl_campaign::{How, Tactics, Who};

use super::{
    appraisal::{worth, worth_among},
    field::Field,
    intent::Intent,
};
use crate::{
    Move, Stage, cost,
    pack::Aim,
    targets::{self, Targets},
};

/// Names all who may be named, and up-casts for as long as each step is worth its price and can be paid for.
#[inline(never)]
pub(super) fn make_the_most_of<'c>(
    stage: &Stage<'c>,
    field: &Field,
    intent: &Intent<'_>,
    it: &Move<'c>,
    named: &mut Targets,
) -> Option<u8> {
    let plain = intent.ploy;
    if intent.at.is_none() {
        named.push(intent.target);
    }
    let (mut best, mut most) = (None, f32::MIN);
    let upcasts = if field.tactics == Tactics::Careless { &[][..] } else { &plain.upcasts };
    let (mut ploy, mut dearer) = (plain, upcasts.iter());
    loop {
        let (names, named_so_far) = (usize::from(if plain.area.is_some() { plain } else { ploy }.names), named.len());
        if (1..names).contains(&named_so_far) && plain.aim != Aim::User {
            name_others(stage, field, it, names, named);
        }
        let next = dearer.next().filter(|next| can_pay(stage, field.who, it, next.upcast));
        if ploy.upcast == 0 && next.is_none() {
            return None;
        }
        let on_the_first = worth(stage, field, &ploy.parts, intent.target, true);
        let mut gain = on_the_first * f32::from(intent.crowd) - ploy.terms(field).price;
        if let [_, others @ ..] = &named[..]
            && !others.is_empty()
        {
            gain += worth_among(stage, field, &ploy.parts, others, false);
        }
        if gain <= most {
            named.truncate(named_so_far);
            return best;
        }
        (best, most) = (Some(ploy.upcast).filter(|upcast| *upcast > 0), gain);
        let Some(next) = next else { return best };
        ploy = next;
    }
}

#[inline(never)]
fn can_pay<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, upcast: u8) -> bool {
    cost::bar(stage, who, it, How { upcast: Some(upcast), ..How::default() }).is_none()
}

/// Adds others of the first target's side, until there are so many.
#[inline(never)]
fn name_others<'c>(stage: &Stage<'c>, field: &Field, it: &Move<'c>, names: usize, named: &mut Targets) {
    for each in field.one_side(stage, stage[named[0]].side != field.side) {
        if named.len() < names && !named.contains(&each) && targets::bar(stage, field.who, it, each).is_none() {
            named.push(each);
        }
    }
}
