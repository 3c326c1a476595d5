//! Who can be aimed at, and who a step is done to.

use fablehowl_campaign::{Ask, Flow, Life, Presence, Role, Table, Tale, Viewer, Who, tale};
use fablehowl_rules::seldom;
use smallvec::SmallVec;

use crate::{
    Choice, Hoe, Play, Stage,
    choice::option,
    effects,
    pack::{Aim, Flag, To},
};

/// The most targets that one action names.
pub(crate) const MOST_TARGETS: usize = 8;

pub(crate) type Targets = SmallVec<[Who; MOST_TARGETS]>;

/// Why a creature cannot be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfit {
    NotHere,
    Down,
    NotFallen,
    NotAFoe,
    NotAnAlly,
    Themselves,
    Taunted { by: Who },
    Elusive,
}

impl Unfit {
    /// Whether the GM may have it aimed there anyway.
    pub fn is_waivable(self) -> bool {
        !matches!(self, Self::NotHere | Self::Down | Self::NotFallen)
    }

    pub fn tale(self, user: Who, target: Who) -> Tale {
        match self {
            Self::NotHere => tale![target, " is not taking part."],
            Self::Down => tale![target, " is down, and is no target."],
            Self::NotFallen => tale![target, " has not fallen."],
            Self::NotAFoe => tale![target, " is no foe of ", user, "."],
            Self::NotAnAlly => tale![target, " is no ally of ", user, "."],
            Self::Themselves => tale![user, " must aim this at someone else."],
            Self::Taunted { by } => tale![user, " is taunted, and can aim only at ", by, "."],
            Self::Elusive => tale![target, " cannot be singled out while another target stands."],
        }
    }
}

impl Aim {
    /// Whether its targets are named one by one.
    #[inline]
    pub(crate) fn is_named(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::OtherAlly | Self::Fallen)
    }
}

/// At the table and, if there is a fight, in it.
#[inline]
fn is_here(stage: &Stage<'_>, who: Who) -> bool {
    stage[who].presence == Presence::Present && (stage.world().fight.is_none() || stage.is_fighting(who))
}

#[inline]
fn are_foes(stage: &Stage<'_>, one: Who, other: Who) -> bool {
    stage[one].side != stage[other].side && stage[other].side != fablehowl_campaign::Side::Bystanders
}

#[inline]
fn foes(stage: &Stage<'_>, user: Who) -> impl Iterator<Item = Who> {
    stage.foes_of(stage[user].side).iter().copied()
}

#[inline]
fn allies(stage: &Stage<'_>, user: Who) -> impl Iterator<Item = Who> {
    stage.standing(stage[user].side).iter().copied()
}

#[inline]
pub(crate) fn unfit(stage: &Stage<'_>, user: Who, aim: Aim, target: Who) -> Option<Unfit> {
    let creature = &stage[target];
    let is_ally = creature.side == stage[user].side;
    match aim {
        _ if target != user && !is_here(stage, target) => Some(Unfit::NotHere),
        Aim::Fallen if creature.life == Life::Standing => Some(Unfit::NotFallen),
        Aim::Fallen if creature.role == Role::Summon => Some(Unfit::NotHere),
        Aim::Fallen => (!is_ally).then_some(Unfit::NotAnAlly),
        _ if creature.life != Life::Standing => Some(Unfit::Down),
        Aim::Foe if !are_foes(stage, user, target) => Some(Unfit::NotAFoe),
        Aim::Foe => shunned(stage, user, target),
        Aim::OtherAlly if target == user => Some(Unfit::Themselves),
        _ => (!is_ally).then_some(Unfit::NotAnAlly),
    }
}

#[inline]
pub(crate) fn shunned(stage: &Stage<'_>, user: Who, foe: Who) -> Option<Unfit> {
    let may_be = stage.profile(user).has(Flag::Taunted) || stage.profile(foe).has(Flag::Elusive);
    if seldom(may_be) { taunted_or_covered(stage, user, foe) } else { None }
}

/// The hidden neither taunt nor give cover, since either would give them away (P10).
fn taunted_or_covered(stage: &Stage<'_>, user: Who, foe: Who) -> Option<Unfit> {
    let is_elusive = |who: Who| stage.profile(who).has(Flag::Elusive);
    let seen = || foes(stage, user).filter(|who| !stage[*who].veil.hidden);
    match taunter(stage, user) {
        Some(by) => (by != foe).then_some(Unfit::Taunted { by }),
        None => (is_elusive(foe) && seen().any(|who| !is_elusive(who))).then_some(Unfit::Elusive),
    }
}

/// The one foe whom they can aim at, if they are taunted by someone who stands in plain sight.
#[inline(always)]
pub(crate) fn taunter(stage: &Stage<'_>, user: Who) -> Option<Who> {
    if seldom(stage.profile(user).has(Flag::Taunted)) { find_the_taunter(stage, user) } else { None }
}

#[inline(never)]
fn find_the_taunter(stage: &Stage<'_>, user: Who) -> Option<Who> {
    let source = effects::with_flag(stage, user, Flag::Taunted)?.source?;
    foes(stage, user).find(|who| stage[*who].id == source && !stage[*who].veil.hidden)
}

/// Everyone who could be named.
#[inline]
pub(crate) fn candidates(stage: &Stage<'_>, user: Who, aim: Aim) -> impl Iterator<Item = Who> {
    stage.world().everyone().filter(move |who| unfit(stage, user, aim, *who).is_none())
}

/// The targets of an action whose aim names none.
#[inline]
pub(crate) fn implied(stage: &Stage<'_>, user: Who, aim: Aim) -> Targets {
    match aim {
        Aim::AllFoes => gather(foes(stage, user)),
        Aim::AllAllies => gather(allies(stage, user)),
        _ => gather([user].into_iter()),
    }
}

/// Those whom a step is done to, and who still stand.
#[inline(never)]
pub(crate) fn of_step(stage: &Stage<'_>, user: Who, to: To, targets: &[Who], whom: &mut Targets) {
    let lost = |who: &Who| i64::from(stage[*who].wounds) * 10_000 / i64::from(stage.profile(*who).most_health());
    let side = stage[user].side;
    let weakest;
    let among = match to {
        To::Targets => targets,
        To::User => std::slice::from_ref(&user),
        To::AllAllies => stage.standing(side),
        To::AllFoes | To::OtherFoes => stage.foes_of(side),
        To::WeakestAlly => {
            weakest = allies(stage, user).min_by_key(|who| -lost(who));
            weakest.as_slice()
        }
    };
    let counts = |who: &&Who| stage[**who].is_up() && (to != To::OtherFoes || !targets.contains(who));
    among.iter().filter(counts).for_each(|who| whom.push(*who));
}

/// For a few, this is much quicker than `collect`.
#[inline(always)]
pub(crate) fn gather(those: impl Iterator<Item = Who>) -> Targets {
    let mut targets = Targets::new();
    those.for_each(|who| targets.push(who));
    targets
}

/// H29, H41: someone in place of a target who is gone, if anyone is left.
pub(crate) fn choose_another<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    user: Who,
    aim: Aim,
    taken: &[Who],
) -> Flow<Option<Who>> {
    let stage = &play.stage;
    let viewer = if Viewer::Onlooker.knows_numbers_of(&stage[user]) { Viewer::Onlooker } else { Viewer::Gm };
    let open = gather(candidates(stage, user, aim).filter(|who| !taken.contains(who) && viewer.sees(&stage[*who])));
    let Some(&advised) = open.first() else { return Ok(None) };
    let answer =
        play.choose(Choice::Target { chooser: user, aim, is_the_only_one: taken.is_empty(), advised }, |stage| Ask {
            of: Some(user),
            habit: "target",
            prompt: tale![user, "'s target is gone. Who instead?"],
            options: open
                .iter()
                .map(|who| option(stage[*who].id, who.index(), viewer.name_of(&stage[*who]), ""))
                .collect(),
            advised: Some(advised.index() as i32),
        })?;
    Ok(open.iter().copied().find(|who| who.index() as i32 == answer))
}
