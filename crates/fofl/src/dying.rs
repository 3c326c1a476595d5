//! F35: dropping to 0 hit points, and what comes of it.

use fablehowl_campaign::{Event, Flow, Life, Role, Table, Who, tale, view::Tone};

use crate::{
    Creature, Fofl, Play,
    about::About,
    body::{Dying, Reaction},
    forced_movement,
    happening::Happening,
    numbers::Stat,
    pack::RollKind,
    rolls::Test,
    turn,
};

#[inline]
pub(crate) fn is_dying(creature: &Creature) -> bool {
    creature.life == Life::Fallen && !creature.body.dying.steady
}

/// Only heroes linger.
#[inline(never)]
pub(crate) fn fall<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    if play.stage[who].role == Role::Hero {
        play.emit_on(who, Event::LifeSet { who: play.id(who), life: Life::Fallen });
        play.emit_own_on(who, Happening::DyingSet { who: play.id(who), dying: Dying::default() });
        play.tell(|_| tale![who, " drops, dying."].tone(Tone::Critical).remembered_by(who));
    } else {
        die(play, who);
    }
    if matches!(play.stage[who].body.turn.reaction, Reaction::Prepared(_)) {
        turn::set_reaction(play, who, Reaction::Ready);
    }
    forced_movement::loosen_grips(play);
}

pub(crate) fn die<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    play.emit_on(who, Event::LifeSet { who: play.id(who), life: Life::Dead });
    play.tell(|_| tale![who, " dies."].tone(Tone::Critical).remembered_by(who));
}

pub(crate) fn confirm_death<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    if play.stage[who].life != Life::Fallen {
        return Err(play.refuse(tale![who, " is not dying."]));
    }
    die(play, who);
    Ok(())
}

fn fail<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    let before = play.stage[who].body.dying;
    let dying = Dying { failures: before.failures + 1, steady: false, ..before };
    play.emit_own_on(who, Happening::DyingSet { who: play.id(who), dying });
    if dying.failures >= play.content().settings.death_saves {
        die(play, who);
    }
}

pub(crate) fn take_damage<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    if play.stage[who].life == Life::Fallen {
        play.tell(|_| tale!["For ", who, " that counts as a failed save against death."].tone(Tone::Harm));
        fail(play, who);
    }
}

pub(crate) fn steady<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    if is_dying(&play.stage[who]) {
        play.emit_own_on(
            who,
            Happening::DyingSet { who: play.id(who), dying: Dying { steady: true, ..Dying::default() } },
        );
        play.tell(|_| tale![who, " is steady."].tone(Tone::Help));
    }
}

#[inline(never)]
pub(crate) fn save<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (settings, test) = (&play.content().settings, Test::new(Stat::Fortitude, RollKind::DeathSave));
    let roll = test.roll(play, who, None, &About::NOTHING)?;
    let saved = roll.total() >= settings.death_save_dc;
    play.tell(|_| {
        let tale = tale![
            who,
            if saved { " makes" } else { " fails" },
            " a save against death, DC ",
            settings.death_save_dc,
            "."
        ];
        tale.tone(if saved { Tone::Help } else { Tone::Harm }).roll(test.name(), &roll, who)
    });
    let before = play.stage[who].body.dying;
    match before.successes + 1 {
        _ if !saved => fail(play, who),
        successes if successes >= settings.death_saves => steady(play, who),
        successes => {
            play.emit_own_on(who, Happening::DyingSet { who: play.id(who), dying: Dying { successes, ..before } })
        }
    }
    Ok(())
}
