//! Getting away: from a fight, and from a grip.

use fablehowl_campaign::{
    Degree, Flow, Outcome, Side, Table, Who, Word,
    odds::{Oddsmaker, percent},
    tale,
    view::Tone,
};

use crate::{
    Hoe, Play,
    choice::ask_difficulty,
    effects,
    happening::Happening,
    numbers::{Skill, Stat, Test},
    pack::Flag,
    rolls,
};

pub(crate) const TEST: Test = Test::Skill(Skill::Stealth);

/// H31
pub(crate) fn flee<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (settings, side) = (&play.content().settings, play.stage[who].side);
    let difficulty = ask_difficulty(play, who, TEST, || tale![who, " tries to escape. How hard is that?"])?;
    play.tell(|stage| {
        let chance = Oddsmaker::new(stage.clone()).chances_to_pass(who, TEST.id(), &[difficulty]);
        let chance = chance.map_or(String::new(), |chance| format!(" (chance: {})", percent(chance[0])));
        tale![who, " needs ", difficulty, " to get away", Word::Private(who, chance), "."].tone(Tone::Quiet)
    });
    let roll = rolls::roll(play, who, TEST, None, None)?;
    let degree = rolls::degree(settings, roll.total(), difficulty);
    play.tell(|_| {
        tale![who, " tries to escape against ", difficulty, ": ", degree.words(), "."].roll(
            Skill::Stealth.label(),
            &roll,
            who,
        )
    });
    if degree == Degree::CriticalSuccess {
        play.tell(|_| tale![who, " may come away with an item or a piece of news."].tone(Tone::Note).for_the_gm());
    }
    if degree.succeeds() {
        return play.end_fight(if side == Side::Party { Outcome::Escaped } else { Outcome::FoesEscaped });
    }
    let opens = play.world().fight.as_ref().map_or(0, |fight| fight.round.saturating_add(settings.escape_wait));
    play.emit_own(Happening::EscapeFailed { side, opens });
    if degree == Degree::CriticalFailure {
        play.emit_own(Happening::GuardSet { who: play.id(who), off: true });
        play.tell(|_| tale![who, " is caught off guard, and cannot make their next defence."].tone(Tone::Harm));
    }
    Ok(())
}

/// H54: against the holder's Strength, or against the GM's number when nobody does the holding.
pub(crate) fn break_free<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (content, strength) = (play.content(), Test::Stat(Stat::Strength));
    let source = effects::with_flag(&play.stage, who, Flag::Grappled).and_then(|grip| grip.source);
    let holder = source.and_then(|id| play.world().find(id)).filter(|holder| play.stage[*holder].is_up());
    let said = |is_free| tale![who, if is_free { " breaks free." } else { " struggles, and stays held." }];
    let is_free = match (source, holder) {
        (Some(_), None) => {
            play.tell(|_| said(true));
            true
        }
        (_, Some(holder)) => {
            let own = rolls::roll(play, who, strength, Some(holder), None)?;
            let other = rolls::roll(play, holder, strength, Some(who), None)?;
            let is_free = own.total() >= other.total();
            play.tell(|_| said(is_free).roll("Strength", &own, who).roll("Holder's Strength", &other, holder));
            is_free
        }
        (None, None) => {
            let difficulty =
                ask_difficulty(play, who, strength, || tale![who, " tries to break free. How hard is that?"])?;
            let own = rolls::roll(play, who, strength, None, None)?;
            play.tell(|_| said(own.total() >= difficulty).roll("Strength", &own, who));
            own.total() >= difficulty
        }
    };
    if is_free {
        play.end_effects(who, |effect| effect.source == source && effects::has_flag(content, effect, Flag::Grappled));
    }
    Ok(())
}
