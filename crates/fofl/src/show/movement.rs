//! Where the acting creature can go, and the GM's call for opportunity attacks.

use fablehowl_campaign::{
    Command, Ground, How, Route, Square, Who,
    view::{Destination, Movement, Offer, Targeting},
};

use super::offers::{candidate, reason};
use crate::{Lens, movement, numbers::Category, pack::Flag, reactions, targets};

pub(super) fn of(lens: &Lens<'_>, who: Who) -> Movement {
    let (stage, world) = (lens.stage, lens.stage.world());
    let trades = Category::SLOTS.map(|slot| {
        let how = How { slot: Some(stage.content.terms.category(slot)), ..How::default() };
        let command =
            Command::Act { who: world[who].id, action: stage.content.terms.movement, targets: Vec::new(), how };
        Offer {
            text: format!("Trade your {} action for movement, which can be spent in parts this turn.", slot.label()),
            barred: reason(lens, who, movement::trade_bar(stage, who, slot)),
            ..Offer::new(format!("Move {} ft", movement::feet_for(stage, who, slot)), slot.label(), command)
        }
    });
    let mut view = Movement { feet_left: world[who].body.turn.feet, trades: trades.into(), ..Movement::default() };
    let feet = movement::feet_left(stage, who);
    let Some((from, routes)) = world.square(who).zip(movement::routes(stage, who, feet)) else { return view };
    let threats = threats(lens, who);
    let provokes = |route: &Route| {
        let stood = [from].into_iter().chain(route.steps().map(|(at, _)| at));
        stood.zip(route.steps()).any(|(here, (next, _))| {
            threats.iter().any(|(at, reach)| at.feet_to(here) <= *reach && at.feet_to(next) > *reach)
        })
    };
    let free = world.grid.around(from, feet).squares().filter(|at| *at != from && stage.is_free(*at));
    view.destinations = free
        .filter_map(|at| routes.to(at).map(|it| Destination { at, feet: it.feet, provokes: provokes(&it) }))
        .collect();
    let is_unseen = |at: &Square| world.grid.ground(*at) != Ground::Blocked && !world.grid.in_sight(from, *at);
    view.out_of_sight = world.grid.whole().squares().filter(is_unseen).collect();
    view
}

/// Each foe's square and reach, as far as the viewer can tell: of one whose numbers are secret, only that it stands there.
fn threats(lens: &Lens<'_>, who: Who) -> Vec<(Square, i32)> {
    let stage = lens.stage;
    let is_foe = |foe: &Who| {
        lens.sees(*foe)
            && stage[*foe].is_up()
            && targets::are_foes(stage, who, *foe)
            && targets::is_at_hand(stage, *foe)
    };
    let threats = stage.world().everyone().filter(is_foe).filter_map(|foe| {
        let at = stage[foe].square.filter(|_| !stage.profile(who).has(Flag::Slippery))?;
        if !lens.knows_numbers(foe) {
            return Some((at, Square::FEET));
        }
        // What a foe has prepared is not plain to see.
        let is_spent = reactions::bar(stage, foe)
            .or(reactions::spent(stage, foe))
            .is_some_and(|bar| bar != crate::Bar::ReactionPrepared);
        (!is_spent).then(|| (at, stage.profile(foe).reach(&stage.profile(foe).outfit.arm)))
    });
    threats.collect()
}

/// F22 with the grid off.
pub(super) fn opportunities(lens: &Lens<'_>) -> Option<Offer> {
    let (stage, world) = (lens.stage, lens.stage.world());
    let who = world.acting().filter(|who| world.square(*who).is_none())?;
    let foes = world.everyone().filter(|foe| movement::has_an_opportunity(stage, *foe, who));
    let candidates: Vec<_> = foes.map(|foe| candidate(lens, who, foe, false)).collect();
    Some(Offer {
        text: format!("{} is leaving someone's melee reach. Pick who may attack.", lens.name(who)),
        barred: candidates.is_empty().then(|| "No foe has a reaction to spare for it.".to_owned()),
        targeting: Some(Targeting { least: 1, most: candidates.len().max(1), repeats: false, candidates }),
        ..Offer::new(
            "Provoke an attack",
            Category::Reaction.label(),
            Command::Provoke { who: world[who].id, targets: Vec::new() },
        )
    })
}
