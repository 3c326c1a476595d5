//! F11: who goes when.

use std::cmp::Reverse;

use fablehowl_campaign::{Flow, Opening, Table, Who, tale, view::Tone};

use crate::{Fofl, Play, Stage, about::About, happening::Happening, numbers::Stat, rolls::Test};

fn roll<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let roll = Test::INITIATIVE.roll_for_gist(play, who, None, &About::NOTHING, |total| total)?;
    play.tell(|_| tale![who, " rolls initiative."].tone(Tone::Quiet).roll("Initiative", &roll, who));
    play.emit_own_on(who, Happening::InitiativeRolled { who: play.id(who), total: roll.total() });
    Ok(())
}

/// The least goes first.
fn rank(stage: &Stage<'_>, who: Who) -> Reverse<(i32, i32, i32)> {
    let score = |stat: Stat| stage.profile(who).numbers.scores[stat as usize];
    Reverse((stage[who].body.initiative, score(Stat::Dexterity), score(Stat::Insight)))
}

pub(crate) fn order_of_battle<T: Table<Fofl>>(play: &mut Play<'_, T>, opening: &Opening) -> Flow<Vec<Who>> {
    opening.fighters.iter().try_for_each(|who| roll(play, *who))?;
    let mut ranked: Vec<_> = opening.fighters.iter().map(|who| (rank(&play.stage, *who), *who)).collect();
    ranked.sort_unstable();
    Ok(ranked.into_iter().map(|(_, who)| who).collect())
}

/// Before the first leader whom they beat.
pub(crate) fn place_of_latecomer<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<usize> {
    roll(play, who)?;
    let (stage, world) = (&play.stage, play.world());
    let order = world.fight.as_ref().map_or(&[][..], |fight| &fight.order);
    let is_beaten = |other: Who| world[other].leader.is_none() && rank(stage, who) < rank(stage, other);
    Ok(order.iter().position(|id| world.find(*id).is_some_and(is_beaten)).unwrap_or(order.len()))
}
