//! What happens by itself as fights and turns begin and end.

use fablehowl_campaign::{Flow, Life, Outcome, Role, Side, Table, Who, tale, view::Tone};
use fablehowl_rules::Explain;

use crate::{
    Hoe, Play,
    body::Poise,
    effects,
    happening::Happening,
    magic,
    pack::{Flag, Moment},
    triggers::{self, Occasion},
};

pub(crate) fn fight_starts<T: Table<Hoe>>(play: &mut Play<'_, T>) -> Flow<()> {
    for who in play.world().everyone() {
        if play.stage.is_fighting(who) {
            show_notes(play, who);
            triggers::fire(play, Moment::FightStart, who, &Occasion::default())?;
        }
    }
    Ok(())
}

/// Reminds the GM of what a foe does that the program does not apply. Heroes have theirs on their sheets.
fn show_notes<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) {
    if !T::Why::LISTENS || play.stage[who].role == Role::Hero {
        return;
    }
    let (content, outfit) = (play.content(), play.stage.profile(who).outfit.clone());
    for note in outfit.sources.iter().filter_map(|source| source.traits(content).note.as_deref()) {
        play.tell(|_| tale![who, ": ", note].tone(Tone::Note).for_the_gm());
    }
}

/// H22, H54. Returns whether they get to act.
#[inline]
pub(crate) fn starts<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<bool> {
    effects::tick(play, who)?;
    triggers::fire(play, Moment::TurnStart, who, &Occasion::default())?;
    if play.stage[who].body.poise.counts_turns() {
        play.emit_own_on(who, Happening::TurnCounted { who: play.id(who) });
        magic::finish(play, who)?;
    }
    let is_stunned = play.stage.profile(who).has(Flag::Stunned);
    if is_stunned && play.stage[who].is_up() {
        play.tell(|_| tale![who, " can do nothing this turn."].tone(Tone::Quiet));
    }
    Ok(!is_stunned)
}

/// H32, H34
pub(crate) fn fight_ends<T: Table<Hoe>>(play: &mut Play<'_, T>, fighters: &[Who], outcome: Outcome) {
    for &who in fighters {
        if play.stage[who].body.poise != Poise::default() {
            play.emit_own(Happening::Calmed { who: play.id(who) });
        }
        let creature = &play.stage[who];
        if creature.life != Life::Fallen || creature.side != Side::Party || creature.role == Role::Summon {
            continue;
        }
        if outcome == Outcome::Defeat {
            play.tell(|_| {
                tale![who, " lies at death's door. Confirm the death, or revive them."].tone(Tone::Note).for_the_gm()
            });
        } else {
            play.raise(who, play.content().settings.rise_health);
            play.tell(|_| tale![who, " gets back up, barely."].tone(Tone::Help));
        }
    }
}
