//! Reading steps into what they are likely to do, against nobody in particular.

use fablehowl_campaign::Who;
use fablehowl_rules::{Id, Silent, Sum};

use super::effect_worth;
use crate::{
    Stage,
    attack::Swing,
    magic,
    moves::Move,
    numbers::{Formula, Skill, Stat, Trait, Value},
    pack::{Aim, Condition, Spell, Step, To, Until},
    rolls::skill_dice,
    situation::{Passing, Situation},
    terms::Basic,
};

/// Rules of thumb. They only rank moves: the fight itself is played by the real rules.
const GETS_PAST_ARMOUR: f32 = 0.75;
/// Counting a critical hit as two.
pub(super) const HITS: f32 = 0.75;
pub(super) const HITS_PER_POINT: f32 = 0.06;
const FAILS_A_CHECK: f32 = 0.5;
/// Of a caster keeping a spell, and its target, for a round.
const HOLDS_A_ROUND: f32 = 0.9;
/// How many rounds of anything lasting are counted on.
const HORIZON: u16 = 3;

/// One thing that a move does.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub to: To,
    pub gain: Gain,
    /// In health, already weighed by its chance. For what has no size, that chance.
    pub amount: f32,
    /// The `if` steps that it lies within, and whether each must hold.
    pub only_if: Vec<(Vec<Condition>, bool)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Gain {
    Damage {
        split: bool,
    },
    Heal,
    Revive,
    /// To its bearer, it is worth `amount` and so many turns of their own damage.
    Effect {
        kind: Id,
        turns: f32,
        draws_fire: bool,
    },
    Remove(Id),
    Interrupt,
    Hasten,
    Summon,
}

/// Where in a move's steps the reading is.
#[derive(Clone)]
pub(super) struct Context<'c> {
    /// Who `targets` means.
    pub to: To,
    pub chance: f32,
    pub only_if: Vec<(Vec<Condition>, bool)>,
    pub passing: Passing,
    pub spell: Option<&'c Spell>,
    /// Within an effect's trigger, further effects' triggers are not read.
    pub in_an_effect: bool,
}

impl Context<'_> {
    pub fn new(passing: Passing) -> Self {
        Self { to: To::Targets, chance: 1.0, only_if: Vec::new(), passing, spell: None, in_an_effect: false }
    }
}

pub(super) struct Reader<'s, 'c> {
    pub user: Situation<'s, 'c>,
    /// What an ordinary turn does, in a fight that this creature belongs in.
    pub par: f32,
}

impl<'s, 'c> Reader<'s, 'c> {
    pub fn new(stage: &'s Stage<'c>, who: Who) -> Self {
        let mut reader = Self { user: Situation::alone(stage, who), par: 0.0 };
        let attack = (reader.weapon().1 as f32 * GETS_PAST_ARMOUR * HITS).max(1.0);
        reader.par = (stage.profile(who).most_health() as f32 / 6.0).clamp(attack, 2.0 * attack);
        reader
    }

    /// The main hand's attack bonus and damage.
    pub fn weapon(&self) -> (i32, i32) {
        self.swing(Swing { arm: self.user.stage.profile(self.user.who).outfit.arms[0], paired: false })
    }

    fn swing(&self, swing: Swing) -> (i32, i32) {
        let (blow, mut attack, mut damage) =
            (swing.blow(self.user.who), Sum::<Silent>::default(), Sum::<Silent>::default());
        let attacker = Situation { blow: Some(&blow), ..self.user };
        swing.add_attack(attacker, None, &mut attack);
        swing.add_damage(attacker, &mut damage);
        (attack.total(), damage.total())
    }

    /// Its parts, and the chance that it comes off, shared among the main actions that it takes.
    pub fn read(&self, chosen: Move<'c>) -> (Vec<Part>, f32) {
        let (mut parts, mut context, mut rate) = (Vec::new(), Context::new(Passing::default()), 1.0);
        context.to =
            if chosen.aim(self.user.stage, self.user.who).0 == Aim::AllFoes { To::AllFoes } else { To::Targets };
        if let Move::Spell(spell) | Move::Scroll(_, spell) = chosen {
            (context.passing.magic_roll, rate) = self.casting(spell, matches!(chosen, Move::Scroll(..)));
            context.spell = Some(spell);
        }
        match (chosen, chosen.action()) {
            (Move::Basic(Basic::Attack), _) => {
                let arms = &self.user.stage.profile(self.user.who).outfit.arms;
                let swings = arms.iter().map(|arm| self.swing(Swing { arm: *arm, paired: arms.is_full() }));
                let own = self.weapon().0;
                let amount = swings.map(|(attack, damage)| hits(attack - own) * damage as f32 * GETS_PAST_ARMOUR).sum();
                parts.push(Part { to: To::Targets, gain: Gain::Damage { split: false }, amount, only_if: Vec::new() });
            }
            (_, Some(action)) => self.steps(&action.steps, &context, &mut parts),
            (_, None) => {}
        }
        (parts, rate)
    }

    /// A likely Magic roll for one that starts the spell, and the spell's rate.
    fn casting(&self, spell: &Spell, from_scroll: bool) -> (i32, f32) {
        let Situation { stage, who, .. } = self.user;
        let (settings, dice) = (&stage.content.settings, skill_dice(stage, who, Skill::Magic));
        let bonus = Situation { blow: Some(&magic::blow(who, spell)), ..self.user }.total(Value::Skill(Skill::Magic));
        let (count, sides) = (dice.count as f32, dice.sides as f32);
        let penalty = if from_scroll { settings.scroll_penalty } else { 0 };
        let mean = count * (sides + 1.0) / 2.0 + bonus.saturating_sub(penalty) as f32;
        let (needed, spread) = (magic::by_tier(settings.spell_minimums, spell), (count * sides * sides / 12.0).sqrt());
        let starts = (0.5 + (mean - needed as f32 + 0.5) / (3.0 * spread)).clamp(0.0, 1.0);
        let rounds = magic::casting_time(stage, who, spell);
        // A fumble costs one main action, whatever the casting time.
        let actions = 1.0 + starts * (rounds - 1).max(0) as f32;
        ((mean as i32).max(needed), starts * HOLDS_A_ROUND.powi(rounds) / actions)
    }

    pub fn worth(&self, formula: &Formula, passing: Passing) -> f32 {
        formula.typical(|name| self.user.named(name, passing)) as f32
    }

    pub fn steps(&self, steps: &[Step], outer: &Context<'c>, parts: &mut Vec<Part>) {
        for step in steps {
            let to = step.to().filter(|to| *to != To::Targets).unwrap_or(outer.to);
            self.step(step, &Context { to, ..outer.clone() }, parts);
        }
    }

    fn step(&self, step: &Step, context: &Context<'c>, parts: &mut Vec<Part>) {
        let worth = |formula| self.worth(formula, context.passing);
        let part = |to, gain, amount: f32| Part {
            to,
            gain,
            amount: amount * context.chance,
            only_if: context.only_if.clone(),
        };
        let sometimes = |chance: f32| Context { chance: context.chance * chance, ..context.clone() };
        let to = context.to;
        match step {
            Step::Attack { bonus, damage, then, .. } => {
                let hits = hits(worth(bonus) as i32);
                let dealt = (self.weapon().1 as f32 * GETS_PAST_ARMOUR + worth(damage)).max(0.0);
                parts.push(part(to, Gain::Damage { split: false }, hits * dealt));
                let passing = Passing { dealt: dealt as i32, ..context.passing };
                self.steps(then, &Context { passing, ..sometimes(hits.min(1.0) * 0.8) }, parts);
            }
            Step::Damage { amount, split, flat, direct, drain, .. } => {
                let empowerment = context.spell.filter(|_| !flat).map_or(0.0, |spell| self.empowerment(spell, context));
                let dealt = (worth(amount) + empowerment) * if *direct { 1.0 } else { GETS_PAST_ARMOUR };
                parts.push(part(to, Gain::Damage { split: *split }, dealt));
                parts.extend(
                    (drain.points() > 0).then(|| part(To::User, Gain::Heal, drain.of_down(dealt as i32) as f32)),
                );
            }
            Step::Heal { amount, .. } => parts.push(part(to, Gain::Heal, worth(amount))),
            Step::Apply { effect, strength, rounds, until, .. } => {
                let Some(kind) = self.user.stage.content.effects.get(*effect) else { return };
                let rounds = rounds.unwrap_or(if *until == Some(Until::NextTurn) { 1 } else { HORIZON }).min(HORIZON);
                let found = effect_worth::of(self, kind, worth(strength) as i32, rounds.into(), context.in_an_effect);
                let gain =
                    Gain::Effect { kind: *effect, turns: found.turns * context.chance, draws_fire: found.draws_fire };
                parts.extend((found.health != 0.0 || found.turns != 0.0).then(|| part(to, gain, found.health)));
                parts.extend((found.healing > 0.0).then(|| part(to, Gain::Heal, found.healing)));
                parts.extend(found.interrupts.then(|| part(to, Gain::Interrupt, 1.0)));
            }
            Step::Remove { what, .. } => parts.push(part(to, Gain::Remove(*what), self.par / 2.0)),
            Step::Check { failed, passed, .. } => {
                self.steps(failed, &sometimes(FAILS_A_CHECK), parts);
                self.steps(passed, &sometimes(1.0 - FAILS_A_CHECK), parts);
            }
            Step::If { conditions, then, otherwise, .. } => {
                for (branch, holds) in [(then, true), (otherwise, false)] {
                    let mut inner = context.clone();
                    inner.only_if.push((conditions.clone(), holds));
                    self.steps(branch, &inner, parts);
                }
            }
            Step::Interrupt { .. } => parts.push(part(to, Gain::Interrupt, 1.0)),
            Step::Hasten { rounds, .. } => {
                parts.push(part(to, Gain::Hasten, f32::from(HORIZON.min(*rounds)) * self.par / 20.0))
            }
            Step::Revive { amount } => parts.push(part(To::Targets, Gain::Revive, worth(amount))),
            Step::Summon { creature, count } => {
                let health = self.user.stage.content.creatures.get(*creature).map_or(0, |block| block.health);
                parts.push(part(To::User, Gain::Summon, health as f32 * *count as f32));
            }
            Step::Note { .. } => {}
        }
    }

    /// H43
    fn empowerment(&self, spell: &Spell, context: &Context<'c>) -> f32 {
        let Situation { stage, who, .. } = self.user;
        let caster = Situation { blow: Some(&magic::blow(who, spell)), ..self.user };
        let bonuses = [stage.profile(who).stat(Stat::Intelligence), caster.total(Value::Trait(Trait::SpellDamage))];
        bonuses.into_iter().chain([context.passing.magic_roll]).map(|bonus| bonus as f32).sum()
    }
}

fn hits(bonus: i32) -> f32 {
    (HITS + HITS_PER_POINT * bonus as f32).clamp(0.05, 2.0)
}
