//! F11: who goes when.

use fablehowl_campaign::{Flow, Opening, Table, Who, tale, view::Tone};

use crate::{Fofl, Play, Stage, about::About, happening::Happening, numbers::Stat, rolls::Test};

fn roll<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let roll = Test::INITIATIVE.roll(play, who, None, &About::NOTHING)?;
    play.tell(|_| tale![who, " rolls initiative."].tone(Tone::Quiet).roll("Initiative", &roll, who));
    play.emit_own_on(who, Happening::InitiativeRolled { who: play.id(who), total: roll.total() });
    Ok(())
}

/// The least goes first. It fits in 48 bits, since a score that the GM has set past 255 counts as that.
fn rank(stage: &Stage<'_>, who: Who) -> i64 {
    let score = |stat: Stat| i64::from(stage.profile(who).numbers.scores[stat as usize].clamp(0, u8::MAX.into()));
    !(i64::from(stage[who].body.initiative) << 16 | score(Stat::Dexterity) << 8 | score(Stat::Insight))
}

pub(crate) fn order_of_battle<T: Table<Fofl>>(play: &mut Play<'_, T>, opening: &Opening) -> Flow<Vec<Who>> {
    opening.fighters.iter().try_for_each(|who| roll(play, *who))?;
    let ranks: Vec<i64> =
        opening.fighters.iter().map(|who| rank(&play.stage, *who) << 16 | who.index() as i64).collect();
    let mut order = opening.fighters.clone();
    // A sort would mispredict a branch for each of them.
    for (who, own) in opening.fighters.iter().zip(&ranks) {
        order[ranks.iter().filter(|other| *other < own).count()] = *who;
    }
    Ok(order)
}

/// Before the first leader whom they beat.
pub(crate) fn place_of_latecomer<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<usize> {
    roll(play, who)?;
    let (stage, world) = (&play.stage, play.world());
    let order = world.fight.as_ref().map_or(&[][..], |fight| &fight.order);
    let is_beaten = |other: Who| world[other].leader.is_none() && rank(stage, who) < rank(stage, other);
    Ok(order.iter().position(|id| world.find(*id).is_some_and(is_beaten)).unwrap_or(order.len()))
}
