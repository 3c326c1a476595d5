//! What an effect is worth to whoever bears it. Harm counts below 0.

use super::reading::{Context, Gain, HITS, HITS_PER_POINT, Reader};
use crate::{
    numbers::{Skill, Stat, Trait, Value},
    pack::{EffectKind, Flag, Moment, OverTime, To},
    situation::Passing,
};

/// Of a modifier's conditions holding, or a trigger's moment coming, in a round.
const SOMETIMES: f32 = 0.5;

#[derive(Default)]
pub(super) struct Worth {
    pub health: f32,
    /// In turns of the bearer's own damage.
    pub turns: f32,
    /// What is worth nothing to someone unhurt.
    pub healing: f32,
    pub interrupts: bool,
    /// It turns the bearer on whoever caused it.
    pub draws_fire: bool,
}

pub(super) fn of(reader: &Reader<'_, '_>, kind: &EffectKind, power: i32, rounds: f32, is_nested: bool) -> Worth {
    let (traits, passing, par) = (kind.traits(), Passing { power, ..Passing::default() }, reader.par);
    let rounds = if kind.ends_on.is_empty() { rounds } else { rounds.min(1.0) };
    let mut worth = Worth::default();
    let mut add = |(health, turns): (f32, f32), times: f32| {
        worth.health += health * times;
        worth.turns += turns * times;
    };
    for modifier in &traits.modify {
        let applies = if modifier.conditions.is_empty() { 1.0 } else { SOMETIMES };
        add(of_a_point(modifier.value, par), reader.worth(&modifier.by, passing) * applies * rounds);
    }
    traits.flags.iter().for_each(|flag| add(of_a_flag(*flag, par), rounds));
    for trigger in traits.triggers.iter().filter(|_| !is_nested) {
        let mut parts = Vec::new();
        reader.steps(&trigger.steps, &Context { in_an_effect: true, ..Context::new(passing) }, &mut parts);
        for part in parts {
            let to_whoever_gets_it = match part.gain {
                Gain::Damage { .. } => -part.amount,
                Gain::Heal | Gain::Effect { .. } => part.amount,
                _ => 0.0,
            };
            let is_friendly = matches!(part.to, To::User | To::AllAllies | To::WeakestAlly);
            let times = if trigger.on == Moment::Falling { SOMETIMES } else { SOMETIMES * rounds };
            add((if is_friendly { to_whoever_gets_it } else { -to_whoever_gets_it }, 0.0), times);
        }
    }
    match kind.each_turn {
        Some(OverTime::Damage) => worth.health -= power as f32 * rounds,
        Some(OverTime::Healing) => worth.healing = power as f32 * rounds,
        None => {}
    }
    worth.health += if kind.absorbs { power as f32 * SOMETIMES } else { 0.0 };
    Worth {
        interrupts: traits.flags.contains(&Flag::Stunned),
        draws_fire: traits.flags.contains(&Flag::Taunted),
        ..worth
    }
}

/// For one round: in health, and in turns of the bearer's damage.
fn of_a_point(value: Value, par: f32) -> (f32, f32) {
    let on_a_roll = HITS_PER_POINT / HITS;
    match value {
        Value::Trait(Trait::Attack) => (0.0, on_a_roll),
        Value::Trait(Trait::Defence) => (on_a_roll * par, 0.0),
        Value::Skill(Skill::Dodge | Skill::Maneuvers) => (on_a_roll * par / 3.0, 0.0),
        Value::Trait(Trait::Damage | Trait::Rating | Trait::Pierce) => (HITS, 0.0),
        Value::Trait(Trait::SpellDamage | Trait::Healing | Trait::Health) => (0.2, 0.0),
        Value::Stat(Stat::Strength | Stat::Dexterity | Stat::Intelligence | Stat::Constitution) => (0.4, 0.0),
        Value::Trait(Trait::Reduction) => (par / 100.0, 0.0),
        Value::Trait(Trait::CastingTime) => (0.0, -0.5),
        Value::Trait(Trait::Cooldown) => (0.0, -0.1),
        Value::Skill(Skill::Magic | Skill::Concentration) => (0.0, 0.02),
        _ => (0.0, 0.0),
    }
}

fn of_a_flag(flag: Flag, par: f32) -> (f32, f32) {
    match flag {
        Flag::Stunned => (-0.3 * par, -1.0),
        Flag::Disarmed => (0.0, -0.8),
        Flag::Defenceless => (-0.3 * par, 0.0),
        Flag::Grappled => (-0.2 * par, 0.0),
        Flag::Silenced => (0.0, -0.05),
        Flag::Taunted => (0.0, -0.15),
        Flag::Elusive | Flag::CriticalProof => (0.15 * par, 0.0),
        Flag::Unshakable => (0.0, 0.05),
        Flag::RuneUse | Flag::Alert | Flag::BeastSpeech => (0.0, 0.0),
    }
}
