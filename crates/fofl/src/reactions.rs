//! F15: one reaction between turns, prepared beforehand or chosen in the moment.

use fablehowl_campaign::{Ask, AskOption, Flow, How, Side, Table, Tale, Who, tale, view::Tone};
use fablehowl_rules::{Explain, seldom};

use crate::{
    Bar, Choice, Fofl, Move, Play, Stage,
    about::About,
    body::Reaction,
    choice,
    cost::{self, Bill},
    doing::{Depth, Doing},
    moves::Known,
    numbers::Stat,
    odds,
    pack::{Cue, Flag},
    response::{Reply, Response},
    situation::{Situation, can_see},
    source::Passing,
    steps, targets, turn,
};

/// Something that may be reacted to.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub cue: Cue,
    /// Who caused it.
    pub other: Option<Who>,
    pub ally: Option<Who>,
    pub about: &'a About<'a>,
    pub depth: Depth,
    pub dealt: i32,
    pub attack_roll: i32,
    /// For a step on the grid, the feet between the two before and after it.
    pub stride: Option<(i32, i32)>,
}

impl<'a> Occasion<'a> {
    #[inline]
    pub fn new(cue: Cue, about: &'a About<'a>, depth: Depth) -> Self {
        Self { cue, other: None, ally: None, about, depth, dealt: 0, attack_roll: 0, stride: None }
    }

    #[inline]
    pub fn reply(&self, so_far: &Response) -> Reply {
        Reply { ally: self.ally, attack_roll: self.attack_roll, response: (*so_far).into() }
    }

    #[inline]
    pub fn reacting<'d>(&self, who: Who, it: &Move<'d>, reply: &'d Reply) -> Doing<'d> {
        let depth = Depth { reactions: self.depth.reactions + 1, ..self.depth };
        let passing = Passing { dealt: self.dealt, ..it.passing(0) };
        Doing { depth, passing, reply: Some(reply), ..Doing::of(who, it, 0) }
    }
}

/// What keeps a creature from reacting just now, whatever it has prepared or used.
#[inline]
pub(crate) fn bar(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    match stage.profile(who) {
        _ if !stage[who].is_up() => Some(Bar::Down),
        profile if profile.has(Flag::NoReactions) => Some(Bar::Flagged(Flag::NoReactions)),
        _ if turn::is_theirs(stage, who) => Some(Bar::OwnTurn),
        _ => (!targets::is_at_hand(stage, who)).then_some(Bar::NotInTheFight),
    }
}

/// What has become of the one reaction, if it is no longer free to choose.
#[inline]
pub(crate) fn spent(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    let turn = &stage[who].body.turn;
    match (turn.reactions_excluded, turn.reaction) {
        ([Some(by), later], _) => Some(Bar::ReactionExcluded { by, turns: 1 + u8::from(later.is_some()) }),
        (_, Reaction::Used(_)) => Some(Bar::ReactionUsed),
        (_, Reaction::Prepared(_)) => Some(Bar::ReactionPrepared),
        (_, Reaction::Ready) => None,
    }
}

/// Whether anyone still has their reaction, free or prepared.
pub(crate) fn anyone_may(stage: &Stage<'_>) -> bool {
    stage.world().everyone().any(|who| matches!(spent(stage, who), None | Some(Bar::ReactionPrepared)))
}

/// Whether the party can tell that someone outside it has prepared something.
pub(crate) fn party_has_the_insight(stage: &Stage<'_>) -> bool {
    let has_it = |who: Who| {
        stage.profile(who).numbers.scores[Stat::Insight as usize] >= stage.content.settings.insight_to_notice
    };
    stage.world().everyone().any(|who| stage[who].side == Side::Party && stage[who].is_up() && has_it(who))
}

pub(crate) fn prepare<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, it: &Move<'_>) {
    turn::set_reaction(play, who, Reaction::Prepared(it.id));
    let is_open = play.stage[who].side == Side::Party;
    play.tell(|_| {
        if is_open {
            tale![who, " prepares ", it.name(), "."]
        } else {
            tale![who, " prepares ", it.name(), "."].for_the_gm()
        }
    });
    if T::Why::LISTENS && !is_open && party_has_the_insight(&play.stage) {
        play.tell(|_| tale![who, " is seen to be preparing something."]);
    }
}

/// Whether a reaction to this cue answers the occasion, and can be paid for.
#[inline(never)]
fn answers(stage: &Stage<'_>, who: Who, known: &Known, is_prepared: bool, occasion: &Occasion<'_>) -> bool {
    let it = &known.read(stage.content);
    let range = it.range(stage.profile(who));
    let in_range = match (occasion.cue, occasion.stride, occasion.ally.or(occasion.other)) {
        (Cue::LeavesReach, Some((before, after)), _) => before <= range && range < after,
        (Cue::EntersReach, Some((before, after)), _) => after <= range && range < before,
        (Cue::LeavesReach, None, _) => true,
        _ if range == i32::MAX => true,
        (.., concerned) => {
            concerned.is_some_and(|it| targets::distance_bar(stage, who, stage[it].square, range).is_none())
        }
    };
    let must_be_seen = matches!(occasion.cue, Cue::LeavesReach | Cue::EntersReach | Cue::FoeSpecial | Cue::Teleport);
    let may_face =
        |other| !targets::is_charmed_against(stage, who, it, other) && (!must_be_seen || can_see(stage, who, other));
    in_range
        && (is_prepared || !it.action.steps.is_empty())
        && occasion.other.is_none_or(may_face)
        && !(it.is_special() && stage.profile(who).has(Flag::NoSpecials))
        && Situation::new(stage, who, occasion.other, occasion.about).meets(&it.action.conditions, None)
        && cost::bar(stage, who, it, How::default()).is_none()
}

/// Bits by the number of each reaction that is open, and whether that is because it was prepared.
pub(crate) fn open(stage: &Stage<'_>, who: Who, occasion: &Occasion<'_>) -> (u32, bool) {
    let prepared = match (spent(stage, who), stage[who].body.turn.reaction) {
        (None, _) => None,
        (Some(Bar::ReactionPrepared), Reaction::Prepared(id)) => Some(id),
        _ => return (0, false),
    };
    let outfit = &stage.profile(who).outfit;
    let (mut open, mut unasked) = (0, outfit.answers[occasion.cue as usize]);
    while let Some(known) = outfit.reactions.get(unasked.trailing_zeros() as usize) {
        let bit = 1 << unasked.trailing_zeros();
        if prepared.is_none_or(|id| id == known.id) && answers(stage, who, known, prepared.is_some(), occasion) {
            open |= bit;
        }
        unasked ^= bit;
    }
    let is_able = open != 0 && occasion.depth.reactions < Depth::DEEPEST && bar(stage, who).is_none();
    if is_able { (open, prepared.is_some()) } else { (0, false) }
}

#[inline]
pub(crate) fn has_cue(stage: &Stage<'_>, who: Who, cue: Cue) -> bool {
    stage.profile(who).has_cue(cue)
}

/// A glance that spares asking most of those who could not react.
#[inline(always)]
fn is_alert(stage: &Stage<'_>, who: Who, cue: Cue) -> bool {
    has_cue(stage, who, cue) && !matches!(stage[who].body.turn.reaction, Reaction::Used(_))
}

#[inline(always)]
pub(crate) fn ask<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, occasion: Occasion<'_>) -> Flow<()> {
    if !is_alert(&play.stage, who, occasion.cue) {
        return Ok(());
    }
    offer(play, who, &{ occasion }, &mut { Response::NONE }, &|_| false)
}

/// The creature itself, and then its allies under their own cue, until `is_settled`.
#[inline(always)]
pub(crate) fn ask_side<'a, 'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    [own_cue, allies_cue]: [Cue; 2],
    occasion: impl FnOnce(Cue) -> Occasion<'a>,
    so_far: &mut Response,
    is_settled: impl Fn(&Response) -> bool,
) -> Flow<()> {
    let stage = &play.stage;
    let (oneself, allies) =
        (is_alert(stage, who, own_cue), stage.anyone_heeds(Some(stage[who].side), allies_cue.bit()));
    if !seldom(oneself | allies) {
        return Ok(());
    }
    let mut occasion = occasion(own_cue);
    if oneself {
        offer(play, who, &occasion, so_far, &is_settled)?;
    }
    if allies {
        (occasion.cue, occasion.ally) = (allies_cue, Some(who));
        go_round_allies(play, &occasion, who, so_far, &is_settled)?;
    }
    Ok(())
}

#[inline]
pub(crate) fn ask_allies<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, occasion: &Occasion<'_>) -> Flow<()> {
    if !play.stage.anyone_heeds(Some(play.stage[who].side), occasion.cue.bit()) {
        return Ok(());
    }
    go_round_allies(play, &Occasion { ally: Some(who), ..*occasion }, who, &mut { Response::NONE }, &|_| false)
}

#[inline(never)]
fn go_round_allies<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    occasion: &Occasion<'_>,
    of: Who,
    so_far: &mut Response,
    is_settled: &dyn Fn(&Response) -> bool,
) -> Flow<()> {
    // Nobody steps in for someone whom they do not know to be there.
    if play.stage[of].veil.hidden {
        return Ok(());
    }
    go_round(play, occasion, so_far, |stage, each| each != of && !targets::are_foes(stage, of, each), is_settled)
}

/// Everyone whom it `concerns`, until it is cancelled or followed.
#[inline]
pub(crate) fn ask_around<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    occasion: &Occasion<'_>,
    concerns: impl Fn(&Stage<'c>, Who) -> bool,
) -> Flow<Response> {
    let mut so_far = Response::NONE;
    if play.stage.anyone_heeds(None, occasion.cue.bit()) {
        go_round(play, occasion, &mut so_far, concerns, &|so_far| so_far.cancelled || so_far.followed_by.is_some())?;
    }
    Ok(so_far)
}

#[inline]
fn go_round<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    occasion: &Occasion<'_>,
    so_far: &mut Response,
    concerns: impl Fn(&Stage<'c>, Who) -> bool,
    is_settled: &dyn Fn(&Response) -> bool,
) -> Flow<()> {
    let mut next = 0;
    while let Some(ahead) = play.stage.profiles()[next..].iter().position(|it| it.has_cue(occasion.cue)) {
        let each = Who::at(next + ahead);
        next = each.index() + 1;
        if is_alert(&play.stage, each, occasion.cue)
            && occasion.other != Some(each)
            && concerns(&play.stage, each)
            && so_far.intercepted_by.is_none()
            && !is_settled(so_far)
        {
            offer(play, each, occasion, so_far, is_settled)?;
        }
    }
    Ok(())
}

#[inline]
fn offer<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    occasion: &Occasion<'_>,
    response: &mut Response,
    is_settled: &dyn Fn(&Response) -> bool,
) -> Flow<()> {
    match open(&play.stage, who, occasion) {
        (0, _) => Ok(()),
        open => react(play, who, occasion, open, response, is_settled),
    }
}

#[inline(never)]
fn react<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    who: Who,
    occasion: &Occasion<'_>,
    (open, is_prepared): (u32, bool),
    response: &mut Response,
    is_settled: &dyn Fn(&Response) -> bool,
) -> Flow<()> {
    // Basic reactions come first, so the last that is open is the likeliest to be strong.
    let best = open.ilog2() as i32;
    let Occasion { cue, other, ally, .. } = *occasion;
    let gives_them_away =
        play.stage[who].veil.hidden && ally.is_some() | matches!(cue, Cue::LeavesReach | Cue::EntersReach);
    let is_friendly = cue == Cue::Teleport && other.is_some_and(|other| !targets::are_foes(&play.stage, who, other));
    let advised = if gives_them_away || is_friendly { Choice::DECLINE } else { best };
    let choice = Choice::React { who, cue, other, ally, open, advised };
    let number = if is_prepared && !is_friendly {
        best
    } else {
        play.choose(choice, |stage| {
            let odds = |it: &Move<'_>| odds::of_reaction(stage, who, it, occasion, response, &is_settled);
            question(stage, who, occasion, open, advised, odds)
        })?
    };
    let Some(it) = usize::try_from(number).ok().and_then(|number| Move::reaction(&play.stage, who, number)) else {
        return Ok(());
    };

    play.tell(|stage| {
        let bill = Bill::of(stage, who, &it, How::default());
        let price = if bill.points.is_empty() { String::new() } else { format!(", for {}", bill.words(stage.content)) };
        let verb = if is_prepared { " has prepared " } else { " reacts with " };
        tale![who, verb, it.name(), fablehowl_campaign::Word::Private(who, price), "."].tone(Tone::Plain)
    });
    if play.world().fight.is_some() {
        turn::set_reaction(play, who, Reaction::Used(Some(it.id)));
        turn::exclude(play, who, it.id, it.exclusions(play.stage.profile(who)), it.delays());
    } else {
        turn::set_reaction(play, who, Reaction::Ready);
    }
    cost::pay(play, who, &it, How::default());
    let (reply, steps) = (occasion.reply(response), if is_prepared { &it.action.prepared } else { &it.action.steps });
    steps::run(play, &occasion.reacting(who, &it, &reply), steps, other.as_slice())?;
    *response = reply.response.get();
    Ok(())
}

fn question<'c>(
    stage: &Stage<'c>,
    who: Who,
    occasion: &Occasion<'_>,
    open: u32,
    advised: i32,
    odds: impl Fn(&Move<'c>) -> Option<String>,
) -> Ask {
    let habit = match occasion.cue {
        Cue::Hit | Cue::Damage => choice::DEFENDING,
        Cue::LeavesReach | Cue::EntersReach => choice::OPPORTUNITY,
        _ => choice::REACTING,
    };
    let options = (0..32).filter(|number| open & (1 << number) != 0).filter_map(|number| {
        let it = Move::reaction(stage, who, number)?;
        let odds = odds(&it).map_or(String::new(), |odds| format!("{odds} · "));
        let detail = odds + &crate::show::reaction_in_brief(stage, who, &it);
        Some(AskOption { id: it.id, value: number as i32, label: it.name().to_owned(), detail })
    });
    let options = options.chain([choice::declining("Keep the reaction")]).collect();
    let prompt = prompt(occasion, occasion.ally.unwrap_or(who)).then(tale![" Does ", who, " react?"]);
    Ask { of: Some(who), habit, prompt, options, advised: Some(advised) }
}

fn prompt(occasion: &Occasion<'_>, concerned: Who) -> Tale {
    let other = occasion.other.map_or(tale!["Something"], |other| tale![other]);
    match occasion.cue {
        Cue::Hit | Cue::AllyHit => other.then(tale![" is about to hit ", concerned, "."]),
        Cue::Missed => other.then(tale![" has missed ", concerned, "."]),
        Cue::Damage | Cue::AllyDamage => other.then(tale![" is about to hurt ", concerned, "."]),
        Cue::Hurt | Cue::AllyHurt => other.then(tale![" has hurt ", concerned, "."]),
        Cue::AllyFalls => tale![concerned, " has dropped."],
        Cue::FailsSave | Cue::AllyFailsSave => tale![concerned, " has failed a save."],
        Cue::LeavesReach => other.then(tale![" is leaving ", concerned, "'s reach."]),
        Cue::EntersReach => other.then(tale![" has come within ", concerned, "'s reach."]),
        Cue::FoeSpecial => other.then(tale![" is using a special action."]),
        Cue::Teleport => other.then(tale![" is about to teleport."]),
    }
}
