//! Death and its cost, and the rest that brings everyone back.

use fablehowl_campaign::{Clock, Event, Flow, Life, Role, Table, Timer, Who, Word, tale, view::Tone};
use fablehowl_rules::{Id, Percent};

use crate::{Hoe, Play, experience, happening::Happening, rolls::percent_off};

/// The one kind of rest there is.
pub(crate) const REST: &str = "rest";

/// H35
pub(crate) fn confirm<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    match play.stage[who].life {
        Life::Standing => return Err(play.refuse(tale![who, " has not fallen."])),
        Life::Dead => return Err(play.refuse(tale![who, " is already dead."])),
        Life::Fallen if play.world().fight.as_ref().is_some_and(|fight| fight.practice.is_some()) => {
            return Err(play.refuse(tale!["Nobody dies in a practice fight."]));
        }
        Life::Fallen if play.stage.is_fighting(who) => {
            play.forbid(tale![who, "'s fate hangs on how the fight ends."])?
        }
        Life::Fallen => {}
    }
    let (settings, creature) = (&play.content().settings, &play.stage[who]);
    let (id, had, carried) = (creature.id, creature.body.experience, creature.gold);
    let floor = experience::threshold(settings, play.stage.profile(who).outfit.level).min(had);
    let kept = percent_off(settings, had, settings.death_experience_loss).max(floor);
    let lost_gold = carried - percent_off(settings, carried, settings.death_gold_loss);
    play.emit(Event::LifeSet { who: id, life: Life::Dead });
    play.emit_own(Happening::ExperienceSet { who: id, to: kept });
    play.emit(Event::GoldChanged { who: id, carried: -lost_gold, banked: 0 });
    play.tell(|stage| {
        let cost = format!(" It costs {} experience and {lost_gold} gold; they return at the next rest.", had - kept);
        let cost = Word::Private(who, if stage[who].role == Role::Hero { cost } else { String::new() });
        tale![who, " dies.", cost].tone(Tone::Harm).remembered_by(who).booked()
    });
    play.end_effects(who, |effect| effect.timer != Timer::Lasting);
    Ok(())
}

/// H35, H36
pub(crate) fn rest<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    resting: &[Who],
    kind: Option<Id>,
    quality: Percent,
) -> Flow<()> {
    if let Some(kind) = kind.filter(|kind| kind.as_str() != REST) {
        return Err(play.refuse(tale![fablehowl_rules::unknown_word(kind.as_str(), [REST].into_iter())]));
    }
    for &who in resting {
        if play.stage[who].life == Life::Fallen {
            play.forbid(tale![who, " has fallen. Confirm the death or revive them before the party rests."])?;
        }
    }
    let now = play.world().clock;
    play.tell(|_| {
        let poorly =
            if quality < Percent::ALL { format!(", and regains {quality} of its health") } else { String::new() };
        tale![format!("The party rests until {}{poorly}.", now.next_morning())].tone(Tone::Heading)
    });
    for &who in resting {
        play.end_effects(who, |effect| match effect.timer {
            Timer::Lasting => false,
            Timer::Until(end) => end.minutes_since(now) < Clock::MINUTES_A_DAY,
            _ => true,
        });
        while let Some((of, _)) = play.stage[who].spent.first().copied() {
            play.emit(Event::Spent { who: play.id(who), of, total: 0 });
        }
        let health = quality.of_down(play.stage.profile(who).most_health());
        match (play.stage[who].life, play.stage[who].role) {
            (Life::Standing, _) => play.mend(who, health),
            (Life::Fallen, _) | (Life::Dead, Role::Hero) => {
                play.raise(who, health);
                play.tell(|_| tale![who, " returns to the party."].tone(Tone::Help).remembered_by(who));
            }
            (Life::Dead, _) => {}
        }
    }
    play.move_clock(now.next_morning())
}
