//! What an effect is worth to whoever bears it. Harm counts below 0.

use fablehowl_rules::pack::Entry;

use super::reading::{A_FACE, Boon, Context, Gain, HITS, Reader};
use crate::{
    numbers::{Stat, Trait, Value},
    pack::{AbilityKind, Condition, EffectKind, Flag, Moment, RollKind, Step, To, Twist},
    situation::is_called,
    source::Passing,
};

/// Of a rule's conditions holding, or a trigger's moment coming, in a round.
const SOMETIMES: f32 = 0.5;
/// The rounds that it lasts, if a save each turn ends it.
const UNTIL_SHAKEN_OFF: f32 = 1.7;

#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub health: f32,
    /// In hit points too, but only for someone who is attacked.
    pub cover: f32,
    /// In turns of the bearer's own damage.
    pub turns: f32,
}

impl Worth {
    const NONE: Self = Self { health: 0.0, cover: 0.0, turns: 0.0 };

    fn health(health: f32) -> Self {
        Self { health, ..Self::NONE }
    }

    fn cover(cover: f32) -> Self {
        Self { cover, ..Self::NONE }
    }

    fn turns(turns: f32) -> Self {
        Self { turns, ..Self::NONE }
    }

    fn add(&mut self, more: Self, times: f32) {
        self.health += more.health * times;
        self.cover += more.cover * times;
        self.turns += more.turns * times;
    }
}

pub(super) fn of<'c>(
    reader: &Reader<'_, 'c>,
    kind: &'c Entry<EffectKind>,
    power: i32,
    rounds: f32,
    is_nested: bool,
) -> Worth {
    let (content, traits, par) = (reader.stage.content, &kind.traits, reader.par);
    let passing = Passing { power, ..Passing::default() };
    let ends_it = |step: &Step| matches!(step, Step::Remove { what, .. } | Step::Escape { from: what, .. } if is_called(content, kind.id, *what));
    let mut basics = content.abilities.iter().filter(|it| it.kind == AbilityKind::Basic).flat_map(|it| &it.action);
    let ends_itself = traits.triggers.iter().any(|trigger| Step::any(&trigger.steps, &ends_it));
    let rounds = rounds.min(match kind.shake_off {
        _ if !kind.ends_on.is_empty() || ends_itself || basics.any(|action| action.has(ends_it)) => 1.0,
        Some(_) => UNTIL_SHAKEN_OFF,
        None => rounds,
    });
    let lasting = |conditions: &[Condition]| if conditions.is_empty() { rounds } else { SOMETIMES * rounds };

    let mut worth = Worth::cover(if kind.absorbs { power as f32 * 0.8 } else { 0.0 });
    for modifier in &traits.modify {
        worth.add(of_a_point(modifier.value, par), reader.mean(&modifier.by, passing) * lasting(&modifier.conditions));
    }
    traits.rolls.iter().for_each(|rule| worth.add(of_a_twist(rule.on, rule.is, par), lasting(&rule.conditions)));
    traits.flags.iter().for_each(|flag| worth.add(of_a_flag(*flag, par), rounds));
    for trigger in traits.triggers.iter().filter(|_| !is_nested) {
        let is_its_own = matches!(trigger.on, Moment::TurnStart | Moment::TurnEnd);
        let (to, chance) = if is_its_own { (To::User, 1.0) } else { (To::Targets, SOMETIMES) };
        let mut parts = Vec::new();
        reader.steps(&trigger.steps, &Context { to, chance, only_if: Vec::new(), passing, using: None }, &mut parts);
        for part in parts {
            let to_whoever_gets_it = match part.gain {
                Gain::Damage { .. } => -part.likely(),
                Gain::Heal => part.likely() * SOMETIMES,
                Gain::Effect(Boon { cover, turns, .. }) => part.likely() + cover + turns * par,
                _ => 0.0,
            };
            let side = if matches!(part.to, To::User | To::Allies(_)) { 1.0 } else { -1.0 };
            worth.add(Worth::health(to_whoever_gets_it * side), lasting(&trigger.conditions));
        }
    }
    worth
}

/// These three are for one round.
fn of_a_point(value: Value, par: f32) -> Worth {
    match value {
        Value::Trait(Trait::Attack) => Worth::turns(A_FACE / HITS),
        Value::Trait(Trait::Dc | Trait::Critical) | Value::Stat(Stat::Dexterity) => Worth::turns(0.03),
        Value::Trait(Trait::DamageRank) => Worth::turns(0.15),
        Value::Trait(Trait::Damage) => Worth::health(HITS),
        Value::Stat(Stat::Strength | Stat::Fortitude) | Value::Trait(Trait::Health) => Worth::health(0.2),
        Value::Trait(Trait::Ac) => Worth::cover(par * A_FACE / HITS),
        Value::Trait(Trait::Save | Trait::Dodge) => Worth::cover(par * 0.015),
        Value::Trait(Trait::Reduction) => Worth::cover(HITS),
        _ => Worth::NONE,
    }
}

fn of_a_twist(on: RollKind, twist: Twist, par: f32) -> Worth {
    let change = match twist {
        Twist::Advantage => 0.35,
        Twist::Disadvantage => -0.35,
        Twist::Optimistic => 0.55,
        Twist::Pessimistic => -0.7,
        Twist::Proficient => 0.2,
    };
    match on {
        RollKind::Attack => Worth::turns(change),
        RollKind::Damage => Worth::turns(change / 3.0),
        RollKind::Attacked => Worth::cover(-change * par),
        RollKind::Save | RollKind::Dodge => Worth::cover(change * par / 5.0),
        _ => Worth::NONE,
    }
}

fn of_a_flag(flag: Flag, par: f32) -> Worth {
    match flag {
        Flag::NoActions => Worth::turns(-1.2),
        Flag::NoSpecials | Flag::Charmed | Flag::Immobile => Worth::turns(-0.2),
        Flag::Slowed => Worth::turns(-0.08),
        Flag::NoReactions => Worth::cover(-0.1 * par),
        Flag::ResistsAll => Worth::cover(0.5 * par),
        _ => Worth::NONE,
    }
}
