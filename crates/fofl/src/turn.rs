//! A turn starting and ending, and what exclusions do to the turns ahead.

use fablehowl_campaign::{Flow, Life, Table, Who, tale, view::Tone};
use fablehowl_rules::{Id, seldom};

use crate::{
    Bar, Fofl, Play, Stage,
    body::{Reaction, Spending, Turn},
    cost, dying, effects,
    happening::Happening,
    numbers::Category,
    pack::{Flag, Moment, Per, Settings},
    triggers,
};

#[inline]
pub(crate) fn is_theirs(stage: &Stage<'_>, who: Who) -> bool {
    stage.acting() == Some(who)
}

#[inline(never)]
pub(crate) fn set<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, turn: Turn) {
    if play.stage[who].body.turn != turn {
        play.emit_own_on(who, Happening::TurnSet { who: play.id(who), turn });
    }
}

#[inline]
pub(crate) fn spend<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, slot: Category, on: Spending) {
    play.emit_own_on(who, Happening::SlotSpent { who: play.id(who), slot, on });
}

/// Adds to or takes from the movement that is bought and not yet walked.
#[inline]
pub(crate) fn add_feet<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, feet: i32, moves: bool) {
    let turn = &play.stage[who].body.turn;
    let (feet, moved) = (turn.feet.saturating_add(feet).max(0), turn.moved || moves);
    play.emit_own_on(who, Happening::FeetSet { who: play.id(who), feet, moved });
}

#[inline]
pub(crate) fn set_reaction<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, reaction: Reaction) {
    if play.stage[who].body.turn.reaction != reaction {
        play.emit_own_on(who, Happening::ReactionSet { who: play.id(who), reaction });
    }
}

/// Both kinds of exclusion are bits by category.
#[inline]
pub(crate) fn exclude<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, by: Id, immediate: u8, delayed: u8) {
    if seldom(immediate | delayed != 0) {
        let mut turn = play.stage[who].body.turn;
        turn.exclude(&play.content().settings, by, immediate, delayed, is_theirs(&play.stage, who));
        set(play, who, turn);
    }
}

impl Turn {
    /// F16, F17. Between turns, both kinds of exclusion fall on the turn to come.
    fn exclude(&mut self, settings: &Settings, by: Id, immediate: u8, delayed: u8, in_own_turn: bool) {
        for slot in Category::SLOTS {
            let (now, later) = (immediate & slot.bit() != 0, delayed & slot.bit() != 0);
            if now || (later && !in_own_turn) {
                self.excluded[slot as usize] = Some(by);
            }
            if later && in_own_turn {
                self.delayed[slot as usize] = Some(by);
            }
        }
        let (now, later) = (immediate & Category::Reaction.bit() != 0, delayed & Category::Reaction.bit() != 0);
        if now || (later && settings.delay_bars_reactions_at_once) {
            self.reactions_excluded[0] = Some(by);
        }
        if later {
            self.reactions_excluded[1] = Some(by);
        }
    }
}

pub(crate) fn fight_starts<T: Table<Fofl>>(play: &mut Play<'_, T>) -> Flow<()> {
    for who in play.world().everyone() {
        if play.stage.is_fighting(who) {
            triggers::fire_alone(play, Moment::FightStart, who)?;
        }
    }
    Ok(())
}

/// F15. Returns whether they can act.
#[inline]
pub(crate) fn starts<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<bool> {
    play.emit_own_on(who, Happening::TurnStarted { who: play.id(who) });
    if seldom(play.stage[who].life == Life::Fallen) {
        return dying::save(play, who).map(|()| false);
    }
    if !play.stage.profile(who).has(Flag::Timeless) {
        triggers::fire_alone(play, Moment::TurnStart, who)?;
    }
    if play.stage[who].is_up() && play.stage.profile(who).has(Flag::NoActions) {
        play.tell(|stage| Bar::Flagged(Flag::NoActions).words(stage, who).tone(Tone::Quiet));
        return Ok(false);
    }
    Ok(play.stage[who].is_up())
}

#[inline(always)]
pub(crate) fn ends<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    if play.stage[who].is_up() {
        effects::turn_passes(play, who)?;
    }
    play.emit_own_on(who, Happening::TurnEnded { who: play.id(who) });
    Ok(())
}

pub(crate) fn fight_ends<T: Table<Fofl>>(play: &mut Play<'_, T>, fighters: &[Who]) {
    for &who in fighters {
        set(play, who, Turn::default());
        play.emit_own(Happening::RoundRenewed { who: play.id(who) });
        cost::renew(play, who, Per::Fight);
        effects::resume(play, who);
        if dying::is_dying(&play.stage[who]) {
            play.tell(|_| {
                tale![who, " is still dying. Heal them, or let rounds pass to see how it ends."].tone(Tone::Note)
            });
        }
    }
}
