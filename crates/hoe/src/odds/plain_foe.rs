//! The yardstick: a foe with the pack's ordinary numbers for a level, and nothing else.

use fablehowl_campaign::{Role, Side, Who, odds};
use fablehowl_rules::Id;

use crate::{
    Creature, Lens, Stage,
    body::FightState,
    character::Choices,
    numbers::{Skill, Stat, Trait, Value},
    recruit,
};

fn plain_foe(stage: &Stage<'_>, facing: Who) -> Creature {
    let (content, level) = (stage.content, stage.profile(facing).outfit.level);
    let [health, attack, damage, defence, rating, stats] =
        odds::in_line(content.settings.plain_foe_at_first, (10, content.settings.plain_foe_at_tenth), level);
    let numbers = [
        (Value::Trait(Trait::Health), health),
        (Value::Trait(Trait::Attack), attack),
        (Value::Trait(Trait::Damage), damage),
        (Value::Skill(Skill::Maneuvers), defence),
        (Value::Skill(Skill::Dodge), defence),
        (Value::Trait(Trait::Rating), rating),
    ];
    let numbers = numbers.into_iter().chain(Stat::ALL.iter().map(|stat| (Value::Stat(*stat), stats)));
    Creature {
        overrides: numbers.map(|(value, number)| (Id::known(value.key()), number)).collect(),
        ..Creature::new(Id::known("plain-foe"), recruit::built(content, Choices::default(), 1), Side::Foes, Role::Npc)
    }
}

/// P9: the stage as this viewer knows it, with plain foes of `own`'s level for those whom they cannot read.
pub(crate) fn known<'c>(lens: &Lens<'c>, own: Who) -> Stage<'c> {
    let plain = plain_foe(lens.stage, own);
    odds::known_stage(lens, own, |real| {
        let mut plain = plain.clone();
        plain.body.poise.off_guard = real.body.poise.off_guard;
        plain
    })
}

pub(crate) fn sparring<'c>(stage: &Stage<'c>, who: Who) -> Stage<'c> {
    odds::sparring(stage, who, plain_foe(stage, who), FightState::default())
}
