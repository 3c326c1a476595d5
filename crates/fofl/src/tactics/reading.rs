//! Reading steps into what they are likely to do, against nobody in particular.

use fablehowl_campaign::Who;
use fablehowl_rules::{Id, Operand};

use super::effect_worth;
use crate::{
    Move, Stage,
    attack::Swing,
    numbers::{Category, DamageType, Formula, Name, Stat, Trait},
    outfit::Arm,
    pack::{Aim, Condition, Leaves, Step, To, Twist, Until},
    situation::Situation,
    source::Passing,
};

/// Rules of thumb. They only rank moves: the fight itself is played by the real rules.
pub(super) const HITS: f32 = 0.6;
pub(super) const A_FACE: f32 = 0.05;
const FAILS_A_SAVE: f32 = 0.55;
const DODGES: f32 = 0.25;
/// How many rounds of anything lasting are counted on.
const HORIZON: f32 = 3.0;

/// One thing that a move does.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub to: To,
    pub gain: Gain,
    /// In hit points, already weighed by its chance.
    pub amount: f32,
    /// The `if` steps that it lies within, and whether each must hold.
    pub only_if: Vec<(Vec<Condition>, bool)>,
}

/// What stands between damage and its target.
#[derive(Clone, Copy, Debug)]
pub(super) enum Against {
    Nothing,
    Ac,
    Save(Stat),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    /// A bit by type of damage.
    pub kind: u32,
    pub against: Against,
}

/// To its bearer an effect is worth its part's `amount`, `cover` if they are attacked, and so many turns of their own
/// damage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boon {
    pub kind: Id,
    pub cover: f32,
    pub turns: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Gain {
    Damage(Blow),
    Heal,
    Steady,
    Revive,
    Effect(Boon),
    /// To whoever it is done to it is worth `amount`, and so many turns of their own damage.
    Turns(f32),
    Remove(Id),
    Restore(Id),
    Summon,
    Encore,
    /// It takes the user somewhere: toward a foe, or perhaps away.
    Move {
        can_flee: bool,
    },
}

impl Gain {
    fn damage(kind: Option<DamageType>, against: Against) -> Self {
        Self::Damage(Blow { kind: kind.map_or(0, |kind| 1 << kind as u32), against })
    }

    pub fn cures(&self) -> bool {
        matches!(self, Self::Heal | Self::Steady | Self::Revive)
    }
}

impl Part {
    pub fn likely(&self) -> f32 {
        self.amount * 0.5_f32.powi(self.only_if.len() as i32)
    }

    /// About the most that it is worth, for one target.
    pub fn promise(&self, par: f32) -> f32 {
        match self.gain {
            Gain::Damage { .. } if self.to == To::User => 0.0,
            Gain::Effect(Boon { cover, turns, .. }) => (self.amount + cover + turns * par).abs(),
            Gain::Turns(turns) => (self.amount + turns * par).abs(),
            Gain::Heal | Gain::Revive => 1.6 * self.amount + par,
            _ => self.amount,
        }
    }
}

/// Where in a move's steps the reading is.
#[derive(Clone)]
pub(super) struct Context<'c> {
    /// Who `targets` means.
    pub to: To,
    pub chance: f32,
    pub only_if: Vec<(Vec<Condition>, bool)>,
    pub passing: Passing,
    /// Within an effect's trigger there is none, and further effects' triggers are not read.
    pub using: Option<Move<'c>>,
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'s, 'c> {
    pub stage: &'s Stage<'c>,
    pub who: Who,
    /// What an ordinary turn does, in a fight that this creature belongs in.
    pub par: f32,
}

impl<'c> Reader<'_, 'c> {
    pub fn read(&self, it: &Move<'c>, steps: &'c [Step], upcast: u8) -> Vec<Part> {
        let (mut parts, passing) = (Vec::new(), Passing { dealt: (self.par / HITS) as i32, ..it.passing(upcast) });
        let chance = it.action.parts.as_ref().map_or(1.0, |times| self.mean(times, passing).max(1.0));
        self.steps(
            steps,
            &Context { to: To::Targets, chance, only_if: Vec::new(), passing, using: Some(*it) },
            &mut parts,
        );
        parts
    }

    pub fn mean(&self, formula: &Formula, passing: Passing) -> f32 {
        let named = |name| Situation::alone(self.stage, self.who).named(name, passing);
        let die = |sides: u32| (sides as f32 + 1.0) / 2.0;
        let means = formula.terms().iter().map(|term| match term.operand {
            Operand::Number(number) => term.worth(number) as f32,
            Operand::Dice { count, sides } => term.worth(count as i32) as f32 * die(sides),
            Operand::Named(name @ Name::Dice(_, sides)) => term.worth(named(name)) as f32 * die(sides),
            Operand::Named(name) => term.worth(named(name)) as f32,
        });
        means.sum()
    }

    pub fn steps(&self, steps: &'c [Step], outer: &Context<'c>, parts: &mut Vec<Part>) {
        for step in steps {
            let to = if step.to() == To::Targets { outer.to } else { step.to() };
            self.step(step, &Context { to, ..outer.clone() }, parts);
        }
    }

    /// What the creature's own rules add to damage that no weapon deals.
    fn bonus(&self, context: &Context<'c>, damage: Option<DamageType>) -> f32 {
        context.using.map_or(0.0, |it| {
            let about = it.about().dealing(damage);
            Situation { about: &about, ..Situation::alone(self.stage, self.who) }.bonus(Trait::Damage) as f32
        })
    }

    /// The chance that it hits, and its damage if it does.
    fn swing(&self, step: &'c Step, context: &Context<'c>) -> Option<(f32, f32, Option<DamageType>)> {
        let (stage, who) = (self.stage, self.who);
        let arm = context.using.map_or(stage.profile(who).outfit.arm, |it| *it.arm(stage.profile(who)));
        let (swing, own) = (Swing::of(step, arm)?, Situation::alone(stage, who));
        let (twist, rank) = match *step {
            Step::Strike { roll, rank, .. } => (roll, rank),
            Step::Attack { roll, .. } => (roll, 0),
            _ => return None,
        };
        let level_bonus = stage.profile(who).numbers.level_bonus;
        let attack = own.figure(|own, sum| own.add_attack(swing.arm, false, sum)) - level_bonus - 2;
        let hits = (HITS + A_FACE * (attack as f32 + self.mean(swing.bonus, context.passing))).clamp(0.05, 0.95);
        let hits = match twist {
            Some(Twist::Advantage | Twist::Optimistic) => 1.0 - (1.0 - hits).powi(2),
            Some(Twist::Disadvantage | Twist::Pessimistic) => hits.powi(2),
            _ => hits,
        };
        let of_the_weapon = |arm: Arm| {
            let dice = arm.dice.map(|dice| fablehowl_dice::step_rank(dice.count, dice.sides, rank));
            let once = dice.map_or(0.0, |(count, sides)| count as f32 * (sides as f32 + 1.0) / 2.0);
            once * (level_bonus - 1).max(1) as f32 + own.figure(|own, sum| own.add_weapon_damage(arm, sum)) as f32
        };
        let base = swing.arm.map_or_else(|| self.bonus(context, swing.kind), of_the_weapon);
        Some((hits, (base + self.mean(swing.damage, context.passing)).max(0.0), swing.kind))
    }

    fn step(&self, step: &'c Step, context: &Context<'c>, parts: &mut Vec<Part>) {
        let (to, par, [first, second]) = (context.to, self.par, step.inner());
        let mean = |formula| self.mean(formula, context.passing);
        let only_if = || context.only_if.clone();
        let mut add =
            |to, gain, amount: f32| parts.push(Part { to, gain, amount: amount * context.chance, only_if: only_if() });
        let turns = |turns: f32| Gain::Turns(turns * context.chance);
        let (a_blow, mut passing, mut chance) = (par / HITS, context.passing, 0.5);
        match step {
            Step::Strike { .. } | Step::Attack { .. } => {
                let Some((hits, dealt, kind)) = self.swing(step, context) else { return };
                (chance, passing.dealt) = (hits, dealt as i32);
                if kind.is_some() {
                    add(to, Gain::damage(kind, Against::Ac), hits * dealt);
                }
            }
            Step::Save { stat, damage, kind, leaves, .. } => {
                chance = FAILS_A_SAVE;
                if kind.is_some() {
                    let dealt =
                        (mean(damage) + self.bonus(context, *kind)) * (chance + (1.0 - chance) * share(*leaves));
                    add(to, Gain::damage(*kind, Against::Save(*stat)), dealt);
                }
            }
            Step::Damage { amount, kind, drain, .. } => {
                let dealt = mean(amount) + self.bonus(context, *kind);
                add(to, Gain::damage(*kind, Against::Nothing), dealt);
                if drain.points() > 0 {
                    add(To::User, Gain::Heal, drain.of_down(dealt as i32) as f32);
                }
            }
            Step::Heal { amount, .. } => add(to, Gain::Heal, mean(amount)),
            Step::Steady { .. } => add(to, Gain::Steady, par / 2.0),
            Step::Revive { amount } => add(to, Gain::Revive, mean(amount)),
            Step::Apply { effect, strength, rounds, until, .. } => {
                let Some(kind) = self.stage.content.effects.get(*effect) else { return };
                let is_brief = matches!(until, Some(Until::ThisTurn | Until::NextTurn | Until::UsersNextTurn));
                let rounds = rounds.as_ref().map_or(if is_brief { 1.0 } else { HORIZON }, mean).min(HORIZON);
                let found = effect_worth::of(self, kind, mean(strength) as i32, rounds, context.using.is_none());
                let (cover, turns) = (found.cover * context.chance, found.turns * context.chance);
                if [found.health, cover, turns] != [0.0; 3] {
                    add(to, Gain::Effect(Boon { kind: *effect, cover, turns }), found.health);
                }
            }
            Step::Remove { what, .. } => add(to, Gain::Remove(*what), par / 2.0),
            Step::Escape { from, .. } => return add(To::User, Gain::Remove(*from), par / 3.0),
            Step::If { conditions, .. } => {
                for (branch, holds) in [(first, true), (second, false)] {
                    let mut inner = context.clone();
                    inner.only_if.push((conditions.clone(), holds));
                    self.steps(branch, &inner, parts);
                }
                return;
            }
            Step::Chance { sides, at_least, .. } => {
                chance = (1.0 - (*at_least as f32 - 1.0) / *sides as f32).clamp(0.0, 1.0);
            }
            Step::Restore { what, amount, .. } if mean(amount) > 0.0 => add(to, Gain::Restore(*what), par / 4.0),
            Step::Refresh { category: Category::Offensive, .. } => add(To::User, Gain::Encore, par),
            Step::Exclude { category, .. } => add(to, turns(-super::ploy::missed(category.bit())), 0.0),
            Step::Summon { creature, count } => {
                let health = self.stage.content.creatures.get(*creature).map_or(0, |block| block.health);
                add(To::User, Gain::Summon, health as f32 * *count as f32);
            }
            Step::Stride { .. } => add(To::User, Gain::Move { can_flee: false }, par / 2.0),
            Step::Shift { feet: 10.., .. } if to == To::User => add(to, Gain::Move { can_flee: true }, par / 3.0),
            Step::Teleport { swap: false } => {
                let can_flee = context.using.is_some_and(|it| it.action.targets == Aim::Square);
                add(To::User, Gain::Move { can_flee }, par / 2.0);
            }
            Step::Guard { by } => add(To::User, turns(0.0), a_blow * (mean(by) * A_FACE / HITS).min(1.0)),
            Step::Dodge { leaves, .. } => return add(To::User, turns(0.0), a_blow * DODGES * (1.0 - share(*leaves))),
            Step::Soften { by, leaves } => {
                add(To::User, turns(0.0), a_blow - (a_blow - mean(by)).max(0.0) * share(*leaves));
            }
            Step::Boost { by } => add(To::User, turns(0.0), a_blow * (mean(by) * A_FACE / FAILS_A_SAVE).min(1.0)),
            Step::Intercept {} => add(To::User, turns(0.0), a_blow / 4.0),
            Step::Cancel {} => add(To::User, turns(0.0), a_blow),
            _ => {}
        }
        for (branch, chance) in [(first, chance), (second, 1.0 - chance)] {
            self.steps(branch, &Context { chance: context.chance * chance, passing, ..context.clone() }, parts);
        }
    }
}

fn share(leaves: Leaves) -> f32 {
    match leaves {
        Leaves::All => 1.0,
        Leaves::Half => 0.5,
        Leaves::Nothing => 0.0,
    }
}
