//! The yardstick: a foe with the pack's ordinary numbers for a level, and nothing else.

use fablehowl_campaign::{Role, Side, Who, odds};
use fablehowl_rules::Id;

use crate::{
    Creature, Lens, Stage,
    character::Choices,
    numbers::{Stat, Trait, Value},
    recruit,
};

fn plain_foe(stage: &Stage<'_>, facing: Who) -> Creature {
    let (settings, level) = (&stage.content.settings, stage.profile(facing).numbers.level);
    let [health, ac, attack, damage, score] =
        odds::in_line(settings.plain_foe_at_first, (20, settings.plain_foe_at_twentieth), level);
    let figures = [(Trait::Health, health), (Trait::Ac, ac), (Trait::Attack, attack), (Trait::Damage, damage)];
    let numbers = figures.map(|(figure, number)| (Value::Trait(figure), number));
    let numbers = numbers.into_iter().chain(Stat::ALL.iter().map(|stat| (Value::Stat(*stat), score)));
    let recruit = recruit::built(stage.content, Choices::default(), level);
    Creature {
        overrides: numbers.map(|(value, number)| (Id::known(value.key()), number)).collect(),
        ..Creature::new(Id::known("plain-foe"), recruit, Side::Foes, Role::Npc)
    }
}

/// P9: the stage as this viewer knows it, with plain foes of `own`'s level for those whom they cannot read.
pub(crate) fn known<'c>(lens: &Lens<'c>, own: Who) -> Stage<'c> {
    let plain = plain_foe(lens.stage, own);
    odds::known_stage(lens, own, |_| plain.clone())
}

pub(crate) fn sparring<'c>(stage: &Stage<'c>, who: Who) -> Stage<'c> {
    odds::sparring(stage, who, plain_foe(stage, who), ())
}
