//! Taking an action: checking it, doing it, and what it uses up.

use fablehowl_campaign::{Deed, Event, Flow, Table, Tale, Who, tale};
use fablehowl_rules::{Id, seldom};

use crate::{
    Hoe, Play, Stage,
    attack::{self, Swing},
    change, escape,
    happening::Happening,
    magic,
    moves::{Bar, Move, Takes, turn_bar},
    numbers::{Trait, Value},
    pack::{Action, Aim},
    situation::{Blow, Situation},
    steps::{self, Doing},
    targets,
    terms::Basic,
};

/// Refuses, unless nothing bars it or the GM waives what does.
#[inline]
pub(crate) fn heed<T: Table<Hoe>>(play: &mut Play<'_, T>, bar: Option<Bar>, who: Who, name: &str) -> Flow<()> {
    match bar {
        None => Ok(()),
        Some(bar) if bar.is_waivable() => play.forbid(bar.tale(who, name)),
        Some(bar) => Err(play.refuse(bar.tale(who, name))),
    }
}

#[inline]
pub(crate) fn act<T: Table<Hoe>>(play: &mut Play<'_, T>, Deed { actor, action, targets, .. }: Deed<'_>) -> Flow<()> {
    let Some(chosen) = Move::find(&play.stage, actor, action) else {
        return Err(play.refuse(lacks(&play.stage, actor, action)));
    };
    heed(play, chosen.bar(&play.stage, actor), actor, chosen.name())?;
    let named = check_targets(play, actor, chosen, targets)?;
    take_checked(play, actor, chosen, named)
}

/// For a tactic, which has itself asked what bars the move and who may be named.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn take<'c, T: Table<Hoe>>(play: &mut Play<'c, T>, who: Who, chosen: Move<'c>, named: &[Who]) -> Flow<()> {
    debug_assert!(chosen.bar(&play.stage, who).is_none() && check_targets(play, who, chosen, named).is_ok());
    take_checked(play, who, chosen, named)
}

#[inline(always)]
fn take_checked<'c, T: Table<Hoe>>(play: &mut Play<'c, T>, who: Who, chosen: Move<'c>, named: &[Who]) -> Flow<()> {
    let action = chosen.id(&play.stage);
    play.emit(Event::Used { who: play.id(who), action });
    spend(
        play,
        who,
        chosen.takes(),
        action,
        #[inline(always)]
        |play| carry_out(play, who, chosen, named),
    )
}

#[cold]
fn lacks(stage: &Stage<'_>, who: Who, id: Id) -> Tale {
    let content = stage.content;
    let name = content.abilities.get(id).map(|it| &it.name).or(content.spells.get(id).map(|it| &it.name));
    match name.or(content.items.get(id).map(|it| &it.name)) {
        Some(name) => tale![who, " does not have ", name, " ready to use."],
        None => tale![format!("There is no action \"{id}\".")],
    }
}

/// Does something that takes this much of the turn, and ends the turn if that is the last of it.
#[inline(always)]
pub(crate) fn spend<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    takes: Takes,
    action: Id,
    deed: impl FnOnce(&mut Play<'c, T>) -> Flow<()>,
) -> Flow<()> {
    let id = play.id(who);
    let has_the_turn = |play: &Play<'_, T>| play.world().fight.as_ref().is_some_and(|fight| fight.acting() == Some(id));
    if takes == Takes::Quick && has_the_turn(play) {
        play.emit_own_on(who, Happening::QuickUsed { who: id, action });
    }
    deed(play)?;
    if matches!(takes, Takes::Main | Takes::WholeTurn) && has_the_turn(play) { play.end_turn() } else { play.settle() }
}

/// Returns the targets that count as named.
#[inline]
fn check_targets<'t, T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    chosen: Move<'_>,
    named: &'t [Who],
) -> Flow<&'t [Who]> {
    let ((aim, most), is_attack) = (chosen.aim(&play.stage, who), matches!(chosen, Move::Basic(Basic::Attack)));
    if !aim.is_named() {
        let is_implied = named.is_empty() || (aim == Aim::User && named == [who]);
        return if is_implied {
            Ok(&[])
        } else {
            Err(play.refuse(tale![chosen.name(), " is aimed at ", aim.label(), ", and takes no named target."]))
        };
    }
    if named.is_empty() || named.len() > most {
        return Err(play.refuse(match (named.len(), most) {
            (0, _) => tale![chosen.name(), " needs a target: ", aim.label(), "."],
            (2, 1) if is_attack => tale!["Two attacks need a simple or exotic weapon in each hand, and no shield."],
            (_, 1) => tale![chosen.name(), " takes one target."],
            _ => tale![chosen.name(), " takes at most ", most, " targets."],
        }));
    }
    for (place, &target) in named.iter().enumerate() {
        if !is_attack && named[..place].contains(&target) {
            return Err(play.refuse(tale![target, " is named twice."]));
        }
        match targets::unfit(&play.stage, who, aim, target) {
            None => {}
            Some(unfit) if unfit.is_waivable() => play.forbid(unfit.tale(who, target))?,
            Some(unfit) => return Err(play.refuse(unfit.tale(who, target))),
        }
    }
    Ok(named)
}

#[inline(always)]
fn carry_out<'c, T: Table<Hoe>>(play: &mut Play<'c, T>, who: Who, chosen: Move<'c>, named: &[Who]) -> Flow<()> {
    match chosen {
        Move::Basic(Basic::Attack) => attack_with_each_hand(play, who, named),
        Move::Basic(Basic::Escape) => escape::flee(play, who),
        Move::Basic(Basic::BreakFree) => escape::break_free(play, who),
        Move::Basic(Basic::PotionOfChange) => change::drink(play, who),
        Move::Basic(Basic::StopCasting) => {
            magic::interrupt(play, who);
            Ok(())
        }
        Move::Spell(spell) => magic::start(play, who, spell, false, named),
        Move::Scroll(item, spell) => {
            // H46
            play.tell(|_| tale![who, " reads ", &item.name, "."]);
            if !item.reusable {
                play.emit(Event::CarriedChanged { who: play.id(who), item: item.id, by: -1 });
            }
            magic::start(play, who, spell, true, named)
        }
        Move::Item(item, action) => {
            if !item.reusable && item.kind.slots().is_empty() {
                play.emit(Event::CarriedChanged { who: play.id(who), item: item.id, by: -1 });
            }
            use_entry(play, &Doing { from_item: true, ..Doing::new(who, item.id, &item.name) }, action, named)
        }
        Move::Ability(ability, action) => use_entry(play, &Doing::new(who, ability.id, &ability.name), action, named),
    }
}

/// H29: with two weapons and one target, both attacks go there.
#[inline]
pub(crate) fn attack_with_each_hand<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, named: &[Who]) -> Flow<()> {
    let arms = &play.stage.profile(who).outfit.arms;
    let (first, second) = (arms[0], arms.get(1).copied());
    attack::strike(play, (who, named[0]), Swing { arm: first, paired: second.is_some() }, None)?;
    let Some(arm) = second.filter(|_| play.stage[who].is_up()) else { return Ok(()) };
    let target = match named[named.len() - 1] {
        target if play.stage[target].is_up() => Some(target),
        _ => targets::choose_another(play, who, Aim::Foe, &[])?,
    };
    target.map_or(Ok(()), |target| attack::strike(play, (who, target), Swing { arm, paired: true }, None))
}

fn use_entry<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    doing: &Doing<'c>,
    action: &'c Action,
    named: &[Who],
) -> Flow<()> {
    let (who, aim) = (doing.user, action.targets);
    play.tell(|_| tale![who, " uses ", doing.name].then(aimed_at(who, named)).then(tale!["."]));
    use_up(play, who, doing.entry, action, None);
    match aim.is_named() {
        true => steps::perform(play, doing, &action.steps, named),
        false => steps::perform(play, doing, &action.steps, &targets::implied(&play.stage, who, aim)),
    }
}

/// " on A, B and C", or nothing when it is only the user.
pub(crate) fn aimed_at(user: Who, named: &[Who]) -> Tale {
    let named = if named == [user] { &[] } else { named };
    named.iter().enumerate().fold(tale![""], |tale, (place, who)| {
        let joint = if place == 0 {
            " on "
        } else if place + 1 == named.len() {
            " and "
        } else {
            ", "
        };
        tale.then(tale![joint, *who])
    })
}

/// One that has a cooldown keeps at least a turn of it.
#[inline]
pub(crate) fn cooldown(stage: &Stage<'_>, who: Who, action: &Action, blow: Option<&Blow>) -> i32 {
    if action.cooldown == 0 {
        return 0;
    }
    let user = Situation { blow, ..Situation::alone(stage, who) };
    user.total(Value::Trait(Trait::Cooldown)).saturating_add(action.cooldown.into()).max(1)
}

/// H32: cooldowns count only in a fight.
pub(crate) fn use_up<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, id: Id, action: &Action, blow: Option<&Blow>) {
    let turns = cooldown(&play.stage, who, action, blow);
    if turns > 0 && play.stage.is_fighting(who) {
        play.emit_own_on(who, Happening::CooldownStarted { who: play.id(who), action: id, turns });
    }
    if seldom(action.once_per_rest) {
        play.emit(Event::Spent { who: play.id(who), of: id, total: 1 });
    }
}

/// What an improvised action can cost.
pub(crate) const COSTS: [(&str, &str, Takes); 3] = [
    ("main", "The main action", Takes::Main),
    ("quick", "A quick action", Takes::Quick),
    ("free", "Nothing", Takes::Nothing),
];

pub(crate) fn improvise<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    cost: Id,
    deed: impl FnOnce(&mut Play<'c, T>) -> Flow<()>,
) -> Flow<()> {
    let Some(&(.., takes)) = COSTS.iter().find(|(id, ..)| *id == cost.as_str()) else {
        return Err(play.refuse(tale![fablehowl_rules::unknown_word(cost.as_str(), COSTS.iter().map(|(id, ..)| *id))]));
    };
    // What costs nothing may be done out of turn.
    let bar =
        turn_bar(&play.stage, who, takes).filter(|bar| takes != Takes::Nothing || !matches!(bar, Bar::NotTheirTurn));
    heed(play, bar, who, "That")?;
    spend(play, who, takes, Id::known("improvised"), deed)
}
