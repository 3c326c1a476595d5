//! Taking an action: the checks, the slot and the price, and then its steps.

use fablehowl_campaign::{Deed, Event, Flow, How, Shape, Table, Tale, Who, Word, tale, view::Tone};
use fablehowl_rules::{Id, pack::Entry, seldom, warm};

use crate::{
    Bar, Fofl, Move, Plan, Play, Stage,
    body::{Reaction, Spending},
    cost::{self, Bill},
    doing::Doing,
    movement,
    numbers::Category,
    pack::{Aim, Cue, Item, Moment},
    plan,
    reactions::{self, Occasion},
    runes,
    situation::Situation,
    steps,
    targets::{self, Targets},
    triggers, turn, vampirism,
};

const MOST_PARTS: i32 = 12;

/// Refuses for this reason, unless the GM has waived the rules. Nobody can act from the ground.
#[inline]
pub(crate) fn heed<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, bar: Option<Bar>) -> Flow<()> {
    match bar {
        None => Ok(()),
        Some(bar) => object(play, who, bar),
    }
}

#[cold]
fn object<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, bar: Bar) -> Flow<()> {
    let reason = bar.words(&play.stage, who);
    if bar == Bar::Down { Err(play.refuse(reason)) } else { play.forbid(reason) }
}

pub(crate) fn act<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    Deed { actor: who, action, targets, how }: Deed<'_>,
) -> Flow<()> {
    if action == play.content().terms.movement {
        return movement::buy(play, who, how.slot);
    }
    let Some(it) = Move::find(&play.stage, who, action) else {
        return act_without_a_move(play, who, action, targets);
    };
    if how != How::default() {
        check_how(play, &it, how)?;
    }
    if let Some(item) = how.into {
        return imbue(play, who, &it, item, how);
    }
    let plan = Plan::new(&play.stage, who, &it, how, targets == [who] || it.action.targets == Aim::User);
    if plan.category == Category::Reaction && it.action.prepared.is_empty() {
        return Err(play.refuse(tale![it.name(), " cannot be prepared. It is offered when its moment comes."]));
    }
    heed(play, who, plan.bar(&play.stage, who, &it))?;
    if plan.category == Category::Reaction {
        reactions::prepare(play, who, &it);
        return Ok(());
    }
    aim_and_carry_out(play, who, &it, &plan, targets)
}

/// For a tactic, which knows that [`Plan::aimed`] gives this plan, and has asked who may be named beside the first.
#[inline(always)]
pub(crate) fn go_ahead<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    named: &[Who],
) -> Flow<()> {
    debug_assert_eq!(Plan::aimed(&play.stage, who, it, plan.how, named), Ok(*plan), "{}", it.id);
    debug_assert!(aim(play, who, it, plan, named).is_ok());
    if seldom(plan.how.at.is_some() || it.script.has_conditions) {
        return aim_and_carry_out(play, who, it, plan, named);
    }
    play.tell(|stage| announce(stage, who, it, plan, named));
    carry_out(play, who, it, plan, named)
}

/// The same for a move without conditions, on one target. It is inlined, so that most of its plan is known beforehand.
#[inline(always)]
pub(crate) fn go_straight_ahead<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    target: Who,
) -> Flow<()> {
    debug_assert_eq!(Plan::aimed(&play.stage, who, it, plan.how, &[target]), Ok(*plan), "{}", it.id);
    debug_assert!(aim(play, who, it, plan, &[target]).is_ok() && it.action.conditions.is_empty());
    play.tell(|stage| announce(stage, who, it, plan, &[target]));
    pay_and_perform(play, who, it, plan, &[target])
}

#[inline(never)]
fn aim_and_carry_out<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    named: &[Who],
) -> Flow<()> {
    let mut aimed = aim(play, who, it, plan, named)?;
    play.tell(|stage| announce(stage, who, it, plan, named));
    if it.action.targets != Aim::User && !play.table.waives() {
        pass_over_the_unfit(play, who, it, &mut aimed);
    }
    carry_out(play, who, it, plan, &aimed)
}

/// P9: a veiled creature may be named, and turn out not to be of the right kind.
fn pass_over_the_unfit<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, who: Who, it: &Move<'c>, aimed: &mut Targets) {
    if !it.script.has_conditions {
        return;
    }
    aimed.retain(|target| {
        let is_fit = targets::unmet(&play.stage, who, it, *target).next().is_none();
        if !is_fit {
            play.tell(|_| tale!["It has no effect on ", *target, "."]);
        }
        is_fit
    });
}

#[inline(never)]
fn carry_out<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    aimed: &[Who],
) -> Flow<()> {
    pay_and_perform(play, who, it, plan, aimed)
}

#[inline(always)]
fn pay_and_perform<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    aimed: &[Who],
) -> Flow<()> {
    it.action.steps.first().into_iter().for_each(|step| warm(std::mem::discriminant(step)));
    take_slot(play, who, it, plan);
    if !plan.continues {
        cost::pay(play, who, it, plan.how);
    }
    if seldom(play.world().fight.is_none())
        && let Some(minutes) = it.action.minutes
    {
        play.move_clock(play.world().clock.after(minutes.into()))?;
    }
    let doing = Doing { at: plan.how.at, ..Doing::of(who, it, plan.upcast()) };
    let moment = if it.is_special() & !plan.continues { Moment::UsedSpecial.bit() } else { 0 };
    if seldom(play.stage.anyone_heeds(None, Cue::FoeSpecial.bit())) && moment != 0 && is_cancelled(play, &doing)? {
        play.tell(|_| tale![it.name(), " comes to nothing."]);
        return Ok(());
    }
    // What the action itself brings must not lapse with it.
    let had_endings = play.stage.profile(who).tally.marks.endings & moment;
    steps::run(play, &doing, &it.action.steps, aimed)?;
    if !triggers::heeds(&play.stage, moment, who) {
        return Ok(());
    }
    triggers::fire_ending(play, moment, had_endings, who, aimed.first().copied(), &doing)
}

#[inline(never)]
fn is_cancelled<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>) -> Flow<bool> {
    let occasion = Occasion { other: Some(doing.user), ..Occasion::new(Cue::FoeSpecial, &doing.about, doing.depth) };
    let response = reactions::ask_around(play, &occasion, |stage, each| targets::are_foes(stage, doing.user, each))?;
    Ok(response.cancelled)
}

#[cold]
fn act_without_a_move<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, action: Id, targets: &[Who]) -> Flow<()> {
    match action {
        _ if action == play.content().terms.cure => vampirism::cure(play, who),
        _ if runes::is_carved(play.content(), action) => runes::erase(play, who, action, targets),
        _ => Err(play.refuse(tale![who, " has no action \"", action.as_str(), "\" at hand."])),
    }
}

fn check_how<'c, T: Table<Fofl>>(play: &Play<'c, T>, it: &Move<'c>, how: How) -> Flow<()> {
    let (content, upcast) = (play.content(), how.upcast.unwrap_or(0));
    let is_slot = |id| content.terms.category_named(id).is_some_and(Category::is_slot);
    let fault = match it.most_upcast() {
        0 if upcast > 0 => tale![it.name(), " cannot be up-cast."],
        most if upcast > most => tale![it.name(), " can be up-cast by at most ", i32::from(most), "."],
        _ if how.pay.is_some_and(|pay| it.payers(upcast).all(|pool| pool != pay)) => {
            tale![it.name(), " cannot be paid for with those points."]
        }
        _ if how.slot.is_some_and(|slot| !is_slot(slot)) => tale![movement::SLOT_NAMES],
        _ if how.at.is_some_and(|at| !play.world().grid.holds(at)) => tale!["That square is off the grid."],
        _ => return Ok(()),
    };
    Err(play.refuse(fault))
}

#[inline]
fn aim<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    it: &Move<'c>,
    plan: &Plan,
    named: &[Who],
) -> Flow<Targets> {
    if targets::is_aimed_at_a_square(&play.stage, who, it) {
        let own = play.stage[who].square.filter(|_| it.action.area.is_some_and(|area| area.shape == Shape::Around));
        let Some(at) = plan.how.at.or(own).filter(|_| named.is_empty()) else {
            return Err(play.refuse(tale!["On the grid, ", it.name(), " is aimed at a square."]));
        };
        heed(play, who, targets::square_bar(&play.stage, who, it, at))?;
        let is_area = it.action.area.is_some();
        return Ok(if is_area { targets::caught(&play.stage, who, it, at) } else { Targets::from_slice(&[who]) });
    }
    let most = targets::most(&play.stage, who, it, plan.upcast());
    if most == 0 && named.iter().all(|target| *target == who) {
        return Ok(Targets::from_slice(&[who]));
    }
    if !(1..=most).contains(&named.len()) || (1..named.len()).any(|place| named[..place].contains(&named[place])) {
        return Err(play.refuse(match most {
            0 => tale![it.name(), " takes no target."],
            1 => tale![it.name(), " takes one target."],
            _ => tale![it.name(), " takes from 1 to ", most, " different targets."],
        }));
    }
    for &target in named {
        heed(play, who, targets::bar(&play.stage, who, it, target))?;
    }
    Ok(Targets::from_slice(named))
}

fn announce<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, plan: &Plan, named: &[Who]) -> Tale {
    let bill = if plan.continues { Bill::default() } else { Bill::of(stage, who, it, plan.how) };
    let mut tale = tale![who, if plan.continues { " goes on with " } else { " uses " }, it.name()];
    for (place, target) in named.iter().filter(|target| **target != who || named.len() > 1).enumerate() {
        tale = tale.then(tale![if place == 0 { " on " } else { ", " }, *target]);
    }
    let upcast =
        if plan.upcast() > 0 && !plan.continues { format!(", up-cast by {}", plan.upcast()) } else { String::new() };
    let price = if bill.points.is_empty() { String::new() } else { format!(", for {}", bill.words(stage.content)) };
    tale.then(tale![Word::Private(who, upcast + &price), "."])
}

/// F12, F14, F16, F17
#[inline(always)]
fn take_slot<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, who: Who, it: &Move<'c>, plan: &Plan) {
    if seldom(!turn::is_theirs(&play.stage, who)) {
        return;
    }
    let feet = plan.feet(&play.stage, who, it);
    if let Some(slot) = plan.slot {
        let parts_left = match (play.stage[who].body.turn.slots[slot as usize], &it.action.parts) {
            _ if !seldom(it.script.is_split) => 0,
            (Spending::Used { parts_left, .. }, _) if plan.continues => parts_left - 1,
            (_, Some(parts)) => {
                Situation::alone(&play.stage, who).worth(parts, it.passing(plan.upcast())).clamp(1, MOST_PARTS) as u8
                    - 1
            }
            (_, None) => 0,
        };
        let on = match plan.category {
            Category::Social => Spending::Social { action: Some(it.id) },
            _ => Spending::Used { action: Some(it.id), parts_left, upcast: plan.upcast() },
        };
        turn::spend(play, who, slot, on);
    }
    if seldom(feet > 0) {
        turn::add_feet(play, who, -feet, false);
    }
    turn::exclude(play, who, it.id, plan.exclusions & !plan.slot.map_or(0, Category::bit), it.delays());
}

/// Half of what it is worth.
pub(crate) fn making_price(item: &Item) -> i32 {
    (item.value / 2).try_into().unwrap_or(i32::MAX)
}

/// F40: what bars casting a spell into the thing that this item is made from.
pub(crate) fn making_bar<'c>(
    stage: &Stage<'c>,
    who: Who,
    spell: &Move<'c>,
    item: &Entry<Item>,
    how: How,
) -> Option<Bar> {
    let (creature, price) = (&stage[who], making_price(item));
    (plan::readiness(stage, who).or(stage.world().fight.is_some().then_some(Bar::TakesTooLong)))
        .or(item.made_from.filter(|base| creature.carries(*base) == 0).map(Bar::Lacks))
        .or((creature.gold < price).then_some(Bar::Gold(price)))
        .or_else(|| cost::bar(stage, who, spell, how))
}

fn imbue<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, who: Who, spell: &Move<'c>, id: Id, how: How) -> Flow<()> {
    let made = play.content().items.get(id).filter(|item| item.spell == Some(spell.id));
    let Some((item, base)) = made.and_then(|item| Some((item, item.made_from?))) else {
        return Err(play.refuse(tale![spell.name(), " cannot be cast into that."]));
    };
    heed(play, who, making_bar(&play.stage, who, spell, item, how))?;
    let maker = play.id(who);
    cost::pay(play, who, spell, how);
    play.emit(Event::GoldChanged { who: maker, carried: -making_price(item).min(play.stage[who].gold), banked: 0 });
    play.emit(Event::CarriedChanged { who: maker, item: base, by: -1 });
    play.emit(Event::CarriedChanged { who: maker, item: id, by: 1 });
    play.tell(|stage| {
        let tale = tale![
            who,
            " casts ",
            spell.name(),
            " into ",
            stage.content.items.name(base),
            ", and makes ",
            &item.name,
            "."
        ];
        tale.tone(Tone::Help).remembered_by(who)
    });
    Ok(())
}

/// What bars spending a slot, or the reaction, on something that is no pack entry.
pub(crate) fn chore_bar(stage: &Stage<'_>, who: Who, cost: Category) -> Option<Bar> {
    let turn = &stage[who].body.turn;
    match cost {
        Category::Reaction => reactions::bar(stage, who).or_else(|| reactions::spent(stage, who)),
        _ if stage.world().fight.is_none() || cost == Category::Free => (!stage[who].is_up()).then_some(Bar::Down),
        Category::Social => plan::readiness(stage, who).or(turn.spare_slot(0).is_none().then_some(Bar::NothingToTrade)),
        _ => plan::readiness(stage, who).or(turn.slot_bar(cost)),
    }
}

pub(crate) fn take_for_a_chore<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, cost: Category) {
    let mut turn = play.stage[who].body.turn;
    match cost {
        Category::Reaction if play.world().is_fighting(who) => turn.reaction = Reaction::Used(None),
        _ if !turn::is_theirs(&play.stage, who) => return,
        Category::Social => {
            turn.spare_slot(0).into_iter().for_each(|it| turn.slots[it as usize] = Spending::Social { action: None })
        }
        _ if cost.is_slot() => turn.slots[cost as usize] = Spending::Used { action: None, parts_left: 0, upcast: 0 },
        _ => return,
    }
    turn::set(play, who, turn);
}

pub(crate) fn improvise<'c, T: Table<Fofl>>(
    play: &mut Play<'c, T>,
    who: Who,
    cost: Id,
    deed: impl FnOnce(&mut Play<'c, T>) -> Flow<()>,
) -> Flow<()> {
    let cost = Category::try_from(cost.to_string()).map_err(|cause| play.refuse(tale![cause]))?;
    heed(play, who, chore_bar(&play.stage, who, cost))?;
    take_for_a_chore(play, who, cost);
    deed(play)
}
