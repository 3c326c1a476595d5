//! Who an action can be aimed at, and who an area catches.

use fablehowl_campaign::{Life, Presence, Shape, Side, Square, Who};
use fablehowl_rules::seldom;
use smallvec::SmallVec;

use crate::{
    Bar, Move, Stage,
    doing::Doing,
    pack::{Aim, Condition, Flag, To},
    situation::{Situation, is_under},
};

pub(crate) const MOST_NAMED: i32 = 12;

pub type Targets = SmallVec<[Who; 8]>;

/// At the table and, while there is a fight, in it.
#[inline]
pub(crate) fn is_at_hand(stage: &Stage<'_>, who: Who) -> bool {
    let (world, creature) = (stage.world(), &stage[who]);
    creature.presence == Presence::Present
        && (seldom(world.fight.is_none()) || (creature.side != Side::Bystanders && stage.is_fighting(who)))
}

#[inline]
pub(crate) fn are_foes(stage: &Stage<'_>, one: Who, other: Who) -> bool {
    stage[one].side != stage[other].side
}

#[inline]
pub(crate) fn in_sight(stage: &Stage<'_>, one: Who, other: Who) -> bool {
    let world = stage.world();
    world.square(one).zip(world.square(other)).is_none_or(|(from, to)| world.grid.in_sight(from, to))
}

#[inline(always)]
pub(crate) fn fits(stage: &Stage<'_>, who: Who, aim: Aim, target: Who) -> bool {
    let [oneself, ally, foe] = [1_u8, 2, 4];
    let suited = match aim {
        Aim::User | Aim::Square => oneself,
        Aim::Foe => foe,
        Aim::Ally | Aim::Dead => oneself | ally,
        Aim::OtherAlly => ally,
        Aim::Creature => ally | foe,
    };
    let is = if are_foes(stage, who, target) {
        foe
    } else if target == who {
        oneself
    } else {
        ally
    };
    suited & is != 0 && (stage[target].life == Life::Dead) == (aim == Aim::Dead) && is_at_hand(stage, target)
}

/// What keeps a square from being reached from where the user stands. With the grid off, nothing does.
#[inline(always)]
pub(crate) fn distance_bar(stage: &Stage<'_>, who: Who, to: Option<Square>, range: i32) -> Option<Bar> {
    let (from, to) = (stage.world().square(who)?, to?);
    match from.feet_to(to) {
        feet if feet > range => Some(Bar::OutOfRange { feet, range }),
        _ => (!stage.world().grid.in_sight(from, to)).then_some(Bar::OutOfSight),
    }
}

/// F36
#[inline]
pub(crate) fn is_charmed_against(stage: &Stage<'_>, who: Who, it: &Move<'_>, target: Who) -> bool {
    it.script.attacks && is_under(stage, who, Flag::Charmed, target)
}

#[inline(always)]
fn unwelcome<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, target: Who) -> Option<Bar> {
    if !fits(stage, who, it.action.targets, target) {
        return Some(Bar::NotATarget(target, it.action.targets));
    }
    if is_charmed_against(stage, who, it, target) {
        return Some(Bar::Charmed(target));
    }
    if !seldom(it.script.has_conditions) {
        return None;
    }
    known_to_be_unmet(stage, who, it, target)
}

/// P9: whether a veiled creature is of the right kind is found out by trying.
#[inline(never)]
fn known_to_be_unmet<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, target: Who) -> Option<Bar> {
    let veil = &stage[target].veil;
    let is_veiled = (veil.numbers || veil.alias.is_some()) && stage[who].side == Side::Party;
    unmet(stage, who, it, target).find(|condition| !(is_veiled && condition.fact.can_be_secret())).map(Bar::Unmet)
}

/// An action's conditions on its targets that this one does not meet.
#[inline]
pub(crate) fn unmet<'s, 'c>(
    stage: &'s Stage<'c>,
    who: Who,
    it: &Move<'c>,
    target: Who,
) -> impl Iterator<Item = Condition> + use<'s, 'c> {
    let facing = Situation { other: Some(target), ..Situation::alone(stage, who) };
    it.action.conditions.iter().copied().filter(move |condition| condition.of_target && !facing.judge(condition, None))
}

/// What keeps this creature from being named as a target.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn bar<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, target: Who) -> Option<Bar> {
    match unwelcome(stage, who, it, target) {
        None => distance_bar(stage, who, stage[target].square, it.range(stage.profile(who))),
        bar => bar,
    }
}

/// Whether it is aimed at a square, and not at creatures.
#[inline]
pub fn is_aimed_at_a_square(stage: &Stage<'_>, who: Who, it: &Move<'_>) -> bool {
    (it.action.area.is_some() || it.action.targets == Aim::Square) && stage.world().square(who).is_some()
}

/// What keeps it from being aimed at this square of the grid.
pub fn square_bar(stage: &Stage<'_>, who: Who, it: &Move<'_>, at: Square) -> Option<Bar> {
    let in_range = || distance_bar(stage, who, Some(at), it.range(stage.profile(who)));
    match it.action.area.map(|area| area.shape) {
        Some(Shape::Around) => None,
        Some(Shape::Burst) => in_range(),
        Some(Shape::Cone | Shape::Line) => (stage[who].square == Some(at)).then_some(Bar::SquareTaken),
        None => in_range().or_else(|| (!stage.is_free(at)).then_some(Bar::SquareTaken)),
    }
}

/// Those whom its area would catch, if it were aimed at this square.
pub fn caught<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, aim: Square) -> Targets {
    let (world, mut caught) = (stage.world(), Targets::new());
    let Some((area, user)) = it.action.area.zip(world.square(who)) else { return caught };
    let spread = world.grid.spread(area.shape, area.feet, user, aim);
    let mut catch = |each: Who| {
        if unwelcome(stage, who, it, each).is_none() {
            caught.push(each);
        }
    };
    if seldom(world.fight.is_none()) {
        world.everyone().filter(|each| world[*each].square.is_some_and(|at| spread.covers(at))).for_each(catch);
        return caught;
    }
    for side in [Side::Party, Side::Foes] {
        stage.squads(side).iter().for_each(|squad| squad.each(spread.catches(squad)).for_each(&mut catch));
    }
    caught.sort_unstable();
    caught
}

/// How many creatures may be named.
#[inline]
pub fn most(stage: &Stage<'_>, who: Who, it: &Move<'_>, upcast: u8) -> usize {
    let most = match (&it.action.up_to, it.action.targets) {
        (_, Aim::User | Aim::Square) => 0,
        _ if it.action.area.is_some() => MOST_NAMED,
        (Some(up_to), _) => Situation::alone(stage, who).worth(up_to, it.passing(upcast)).clamp(1, MOST_NAMED),
        (None, _) => 1,
    };
    most as usize
}

/// Who a step is done to.
#[inline(never)]
pub(crate) fn of_step(stage: &Stage<'_>, doing: &Doing<'_>, to: To, targets: &[Who]) -> Targets {
    let user = doing.user;
    match to {
        To::Targets => Targets::from_slice(targets),
        To::User => Targets::from_slice(&[user]),
        To::Ally => doing.reply.and_then(|reply| reply.ally).into_iter().collect(),
        To::Allies(feet) => near(stage, user, Aim::Ally, user, feet),
        To::Foes(feet) => near(stage, user, Aim::Foe, user, feet),
        To::FoesByTarget(feet) => {
            targets.first().map(|first| near(stage, user, Aim::Foe, *first, feet)).unwrap_or_default()
        }
    }
}

fn near(stage: &Stage<'_>, user: Who, aim: Aim, middle: Who, feet: i32) -> Targets {
    let world = stage.world();
    let suited = world.everyone().filter(|each| fits(stage, user, aim, *each) && (aim == Aim::Ally || *each != middle));
    match world.square(middle) {
        Some(at) => suited.filter(|each| world[*each].square.is_some_and(|it| it.feet_to(at) <= feet)).collect(),
        None if aim == Aim::Ally => suited.collect(),
        None => suited
            .filter(|it| world[*it].is_up() && !world[*it].veil.hidden)
            .take((feet / Square::FEET) as usize)
            .collect(),
    }
}
