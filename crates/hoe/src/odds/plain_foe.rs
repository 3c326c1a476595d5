//! The yardstick: a foe with the pack's ordinary numbers for a level, and nothing else.

use fablehowl_campaign::{Fight, Presence, Role, Side, Who, World, odds::known_stage};
use fablehowl_rules::{Id, divide_down};

use crate::{
    Creature, Lens, Stage,
    body::FightState,
    character::Choices,
    numbers::{Skill, Stat, Trait, Value},
    pack::Content,
    recruit,
};

pub(crate) fn plain_foe_words(level: i32) -> String {
    format!("a plain level {level} foe")
}

fn plain_foe(content: &Content, level: i32) -> Creature {
    let (first, tenth) = (content.settings.plain_foe_at_first, content.settings.plain_foe_at_tenth);
    let [health, attack, damage, defence, rating, stats] =
        std::array::from_fn(|at| first[at] + divide_down((tenth[at] - first[at]).saturating_mul(level - 1), 9));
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
    let plain = plain_foe(lens.stage.content, lens.stage.profile(own).outfit.level);
    known_stage(lens, own, |real| {
        let mut plain = plain.clone();
        plain.body.poise.off_guard = real.body.poise.off_guard;
        plain
    })
}

/// A creature and a plain foe of its level, in that order, alone and past their first round.
pub(crate) fn sparring<'c>(stage: &Stage<'c>, who: Who) -> Stage<'c> {
    let own = Creature { side: Side::Party, presence: Presence::Present, leader: None, ..stage[who].clone() };
    let creatures = vec![own, plain_foe(stage.content, stage.profile(who).outfit.level)];
    let order = creatures.iter().map(|creature| creature.id).collect();
    let fight = Fight { round: 2, order, turn: 0, practice: None, state: FightState::default() };
    Stage::new(stage.content, World { creatures, fight: Some(fight), ..World::default() })
}
