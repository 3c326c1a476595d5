//! A character from another campaign.

use fablehowl_campaign::Crossing;

use crate::{
    Creature,
    body::{Makeup, Poise},
    character::Choices,
    pack::Content,
};

/// A build that the rules here would not allow still comes in, as one that the GM waived would.
pub(crate) fn settle_in(content: &Content, creature: &mut Creature, crossing: &mut Crossing) {
    let body = &mut creature.body;
    body.poise = Poise::default();
    crossing.within("Experience", body.experience, 0..=i32::MAX);
    crossing.need(&content.effects, creature.effects.iter().map(|effect| effect.kind));
    match &body.makeup {
        Makeup::Block(kind) => crossing.need(&content.creatures, [*kind]),
        Makeup::Built(choices) => {
            crossing.need(&content.races, choices.race);
            crossing.need(&content.subraces, choices.subrace);
            crossing.need(&content.classes, choices.class);
            crossing.need(&content.abilities, choices.abilities.iter().copied());
            crossing.need(&content.spells, choices.spells.iter().copied());
            Choices::read(content, &choices.to_build()).1.into_iter().for_each(|it| crossing.object(it.message));
        }
    }
}
