//! A character from another campaign.

use fablehowl_campaign::{Crossing, Timer};

use crate::{
    Creature,
    body::{Makeup, Turn},
    character::{Choices, Part},
    pack::Content,
    vampirism::Vampirism,
};

/// A build that the rules here would not allow still comes in, as one that the GM waived would.
pub(crate) fn settle_in(content: &Content, creature: &mut Creature, crossing: &mut Crossing) {
    let body = &mut creature.body;
    (body.turn, body.this_round) = (Turn::default(), Vec::new());
    crossing.need(&content.effects, creature.effects.iter().map(|effect| effect.kind));
    match &body.makeup {
        Makeup::Block(kind) => crossing.need(&content.creatures, [*kind]),
        Makeup::Built { choices, level } => {
            crossing.within("The level", *level, 1..=content.settings.top_level);
            check_choices(content, choices, crossing);
        }
    }

    let retime = |timer: &mut Timer| crossing.retime(timer, creature.id);
    body.rested.iter_mut().for_each(|moment| crossing.shift(moment));
    for paused in &mut body.paused {
        paused.source = None;
        retime(&mut paused.timer);
        crossing.shift(&mut paused.since);
    }
    match &mut body.vampirism {
        Some(Vampirism::Rising(moment)) => crossing.shift(moment),
        Some(Vampirism::Sire(sire)) => {
            sire.fed.iter_mut().chain([&mut sire.next_save]).for_each(|moment| crossing.shift(moment));
            sire.dose.iter_mut().for_each(retime);
        }
        Some(Vampirism::Turned | Vampirism::Perished) | None => {}
    }
}

fn check_choices(content: &Content, choices: &Choices, crossing: &mut Crossing) {
    for &part in Part::ALL {
        for (id, _) in choices.of(part).iter().filter(|(id, _)| part.find(content, *id).is_none()) {
            crossing.object(format!("{}: there is no \"{id}\".", part.label()));
        }
    }
    Choices::read(&choices.to_build()).1.into_iter().for_each(|it| crossing.object(it.message));
}
