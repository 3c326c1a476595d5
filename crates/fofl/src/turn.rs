//! A turn starting and ending, and what exclusions do to the turns ahead.

use fablehowl_campaign::{Flow, Life, Table, Who, tale, view::Tone};
use fablehowl_rules::Id;

use crate::{
    Bar, Fofl, Play, Stage,
    body::{Reaction, Turn},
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

#[inline]
pub(crate) fn set<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, turn: Turn) {
    if play.stage[who].body.turn != turn {
        play.emit_own(Happening::TurnSet { who: play.id(who), turn });
    }
}

impl Turn {
    /// F16, F17. Between turns, both kinds of exclusion fall on the turn to come.
    #[inline]
    pub(crate) fn exclude(&mut self, settings: &Settings, by: Id, immediate: u8, delayed: u8, in_own_turn: bool) {
        if immediate | delayed == 0 {
            return;
        }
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
        if play.world().is_fighting(who) {
            triggers::fire_alone(play, Moment::FightStart, who)?;
        }
    }
    Ok(())
}

/// F15. Returns whether they can act.
#[inline]
pub(crate) fn starts<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<bool> {
    let turn = play.stage[who].body.turn;
    set(play, who, Turn { reaction: Reaction::Ready, reactions_excluded: [turn.reactions_excluded[1], None], ..turn });
    if !play.stage[who].body.this_round.is_empty() {
        play.emit_own(Happening::RoundRenewed { who: play.id(who) });
    }
    if play.stage[who].life == Life::Fallen {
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

#[inline]
pub(crate) fn ends<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    if play.stage[who].is_up() {
        effects::turn_passes(play, who)?;
    }
    let Turn { delayed, reaction, reactions_excluded, .. } = play.stage[who].body.turn;
    set(play, who, Turn { excluded: delayed, reaction, reactions_excluded, ..Turn::default() });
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
