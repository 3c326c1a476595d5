//! How far to up-cast the move that has been chosen, and whom else to name.

use fablehowl_campaign::{How, Tactics};

use super::{appraisal::worth_among, areas::Net, field::Field, intent::Intent, ploy::Ploy};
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
    let name = |names: usize, named: &mut Targets| {
        if (1..names).contains(&named.len()) && plain.aim != Aim::User {
            name_others(stage, field, it, names, named);
        }
    };
    name(plain.names, named);
    let (mut best, mut most, mut caught) = (None, None, None);
    for ploy in plain.upcasts.iter().take_while(|_| field.tactics != Tactics::Careless) {
        let (upcast, named_so_far) = (Some(ploy.upcast), named.len());
        if cost::bar(stage, field.who, it, How { upcast, ..How::default() }).is_some() {
            break;
        }
        let caught =
            caught.get_or_insert_with(|| intent.at.and_then(|at| Some(Net::of(stage, field, plain)?.catch(at))));
        let gain = |ploy: &Ploy, named: &Targets| {
            worth_among(stage, field, &ploy.parts, caught.as_ref().unwrap_or(named)) - ploy.terms(field).price
        };
        let so_far = *most.get_or_insert_with(|| gain(plain, named));
        name(if plain.area.is_some() { plain.names } else { ploy.names }, named);
        match gain(ploy, named) {
            gain if gain > so_far => (best, most) = (upcast, Some(gain)),
            _ => {
                named.truncate(named_so_far);
                break;
            }
        }
    }
    best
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
