//! Who begins a fight, and who is caught unawares.

use fablehowl_campaign::{Flow, Opening, Table, Who, tale};
use fablehowl_rules::seldom;

use crate::{
    Hoe, Play, Stage,
    body::FightState,
    numbers::{Skill, Test},
    pack::Flag,
    rolls,
};

/// H20, H21
pub(crate) fn order_of_battle<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    opening: &Opening,
) -> Flow<(Vec<Who>, FightState)> {
    let Opening { fighters, opener, sneakers, .. } = opening;
    let mut order = fighters.clone();
    order.sort_by_key(|who| Some(*who) != *opener);
    let Some(side) = sneakers.first().or(order.first()).map(|who| play.stage[*who].side) else {
        return Ok((order, FightState::default()));
    };
    if sneakers.is_empty() {
        order.sort_by_key(|who| play.stage[*who].side != side);
        return Ok((order, FightState::default()));
    }
    if sneakers.iter().any(|who| play.stage[*who].side != side) {
        return Err(play.refuse(tale!["Only one side can sneak up on the other."]));
    }
    let defenders: Vec<Who> = order.iter().copied().filter(|who| play.stage[*who].side != side).collect();
    let unnoticed = sneak(play, sneakers, &defenders)?;
    order.sort_by_key(|who| (!unnoticed.contains(who), !defenders.contains(who)));
    let world = play.world();
    let is_caught = |who: &Who| {
        let is_defending =
            defenders.iter().any(|defender| *defender == *who || world[*who].leader == Some(world[*defender].id));
        is_defending && !unnoticed.is_empty() && !play.stage.profile(*who).has(Flag::Alert)
    };
    let surprised = world.everyone().filter(is_caught).map(|who| world[who].id).collect();
    let unnoticed = unnoticed.iter().map(|who| world[*who].id).collect();
    Ok((order, FightState { unnoticed, surprised, ..FightState::default() }))
}

/// Those whose Stealth meets the best of the defenders' Perception.
fn sneak<T: Table<Hoe>>(play: &mut Play<'_, T>, sneakers: &[Who], defenders: &[Who]) -> Flow<Vec<Who>> {
    let mut roll_each = |rollers: &[Who], skill: Skill, words: &str| -> Flow<Vec<i32>> {
        let totals = rollers.iter().map(|&who| {
            let roll = rolls::roll(play, who, Test::Skill(skill), None, None)?;
            play.tell(|_| tale![who, words].roll(skill.label(), &roll, who));
            Ok(roll.total())
        });
        totals.collect()
    };
    let stealth = roll_each(sneakers, Skill::Stealth, " creeps closer.")?;
    let best = roll_each(defenders, Skill::Perception, " keeps watch.")?.into_iter().max().unwrap_or(0);
    let mut unnoticed = Vec::new();
    for (&who, total) in sneakers.iter().zip(stealth) {
        play.tell(|_| tale![who, if total >= best { " takes them by surprise." } else { " is noticed." }]);
        unnoticed.extend((total >= best).then_some(who));
    }
    Ok(unnoticed)
}

/// The rounds of surprise that `who` has left, this one included.
#[inline]
pub(crate) fn rounds_left(stage: &Stage<'_>, who: Who) -> Option<i32> {
    let fight =
        stage.world().fight.as_ref().filter(|fight| {
            seldom(!fight.state.surprised.is_empty()) && fight.state.surprised.contains(&stage[who].id)
        })?;
    Some(stage.content.settings.surprise_rounds - fight.round + 1).filter(|left| *left > 0)
}

/// H21: whether `who` has the penalty against `by`.
#[inline]
pub(crate) fn is_surprised(stage: &Stage<'_>, who: Who, by: Who) -> bool {
    rounds_left(stage, who).is_some()
        && match stage.content.settings.surprise_helps_whole_side {
            true => stage[by].side != stage[who].side,
            false => stage.world().fight.iter().any(|fight| fight.state.unnoticed.contains(&stage[by].id)),
        }
}
