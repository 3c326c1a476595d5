//! What an action would come to for one creature, in a few short facts.

use fablehowl_campaign::{Handful, How, Who};
use fablehowl_dice::Edge;
use fablehowl_rules::{Operand, Silent, prose::counted};

use super::{reading, step_reading::Reader};
use crate::{
    Move, Plan, Stage,
    attack::{Swing, weapon_dice},
    body::Spending,
    cost::Bill,
    damage,
    doing::{Doing, Shaping},
    numbers::{Formula, Name, Trait},
    pack::{Aim, Per, Step, Twist},
    situation::Situation,
};

/// Dice and a number: "3d6 + 4".
#[derive(Default)]
pub(super) struct Amount {
    dice: Vec<Handful>,
    pub fixed: i32,
}

impl Amount {
    pub fn add_dice(&mut self, more: Handful) {
        match self.dice.iter_mut().find(|dice| dice.sides == more.sides) {
            Some(dice) => dice.count += more.count,
            None if more.count > 0 => self.dice.push(more),
            None => {}
        }
    }

    fn add(&mut self, own: Situation<'_, '_>, doing: &Doing<'_>, formula: &Formula, shaping: Shaping) {
        for term in formula.terms() {
            match term.operand {
                Operand::Dice { count, sides } => {
                    self.add_dice(shaping.dice(term.worth(1).unsigned_abs().max(1), count, sides))
                }
                Operand::Named(name @ Name::Dice(_, sides)) => {
                    self.add_dice(shaping.dice(term.worth(own.named(name, doing.passing)).unsigned_abs(), 1, sides));
                }
                Operand::Named(name) => {
                    self.fixed = self.fixed.saturating_add(term.worth(own.named(name, doing.passing)))
                }
                Operand::Number(number) => self.fixed = self.fixed.saturating_add(term.worth(number)),
            }
        }
    }

    pub fn words(&self) -> String {
        let dice =
            self.dice.iter().map(|dice| format!("{}d{}", dice.count, dice.sides)).collect::<Vec<_>>().join(" + ");
        match self.fixed {
            fixed if dice.is_empty() => fixed.max(0).to_string(),
            0 => dice,
            fixed => format!("{dice} {} {}", if fixed < 0 { '−' } else { '+' }, fixed.unsigned_abs()),
        }
    }
}

pub(super) fn facts<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, plan: &Plan) -> Vec<String> {
    let (action, doing) = (it.action, Doing::of(who, it, plan.upcast()));
    let parts = match plan.slot.map(|slot| stage[who].body.turn.slots[slot as usize]) {
        Some(Spending::Used { parts_left, .. }) if plan.continues => {
            Some(format!("{parts_left} more, already paid for"))
        }
        _ => {
            let parts = action.parts.as_ref().map(|parts| doing.situation(stage, None).worth(parts, doing.passing));
            parts.filter(|parts| *parts > 1).map(|parts| format!("{parts} times"))
        }
    };
    let is_aimed =
        action.area.map_or(action.targets != Aim::User, |area| area.shape == fablehowl_campaign::Shape::Burst);
    (action.steps.iter().take(2).flat_map(|step| of_step(stage, &doing, step)))
        .chain(parts)
        .chain(price(stage, who, it, plan.how).into_iter().filter(|_| !plan.continues))
        .chain(is_aimed.then(|| format!("{} ft", it.range(stage.profile(who)))))
        .chain(action.area.map(reading::area))
        .chain(action.on_self.map(|own| format!("{} on yourself", own.label())))
        .chain(reading::exclusions(it.exclusions(stage.profile(who)), &action.delays))
        .collect()
}

fn price<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Vec<String> {
    let bill = Bill::of(stage, who, it, how);
    let points = if bill.short.is_some() {
        reading::cost(stage.content, it.action, it.script.system)
    } else {
        bill.words(stage.content)
    };
    let uses = it.limit(stage, who).filter(|(_, per)| *per != Per::Round);
    let uses =
        uses.map(|(most, per)| format!("{} left", counted((most - it.times_used(stage, who, per)).max(0), "use")));
    let carried = it.is_used_up().then(|| format!("{} carried", stage[who].carries(it.id)));
    (!points.is_empty()).then_some(points).into_iter().chain(uses).chain(carried).collect()
}

fn of_step(stage: &Stage<'_>, doing: &Doing<'_>, step: &Step) -> Vec<String> {
    let (own, mut amount) = (doing.situation(stage, None), Amount::default());
    let typed = |amount: Amount, kind: Option<crate::numbers::DamageType>| {
        format!("{} {}", amount.words(), kind.map_or("damage", |it| it.label()))
    };
    if let Some(swing) = Swing::of(step, *doing.arm(stage)) {
        let about = swing.about(stage, doing, None);
        let own = Situation { about: &about, ..own };
        let (twists, shaping) = (swing.twists(own, &mut Silent), swing.shaping(own, &mut Silent));
        let mut bonus = Amount {
            fixed: own.figure(|own, sum| own.add_attack(swing.arm, twists.has(Twist::Proficient), sum)),
            ..Amount::default()
        };
        bonus.add(own, doing, swing.bonus, Shaping::default());
        let edge =
            twists.edge().map_or("", |edge| if edge == Edge::Advantage { ", advantage" } else { ", disadvantage" });
        let bonus = if bonus.dice.is_empty() { format!("{:+}", bonus.fixed) } else { format!("+{}", bonus.words()) };
        swing
            .arm
            .and_then(|arm| arm.dice)
            .into_iter()
            .for_each(|dice| amount.add_dice(weapon_dice(own, dice, shaping)));
        amount.fixed = swing
            .arm
            .map_or_else(|| own.bonus(Trait::Damage), |arm| own.figure(|own, sum| own.add_weapon_damage(arm, sum)));
        amount.add(own, doing, swing.damage, if swing.arm.is_some() { Shaping::default() } else { shaping });
        return [format!("{bonus} to hit{edge}")]
            .into_iter()
            .chain(swing.kind.map(|kind| typed(amount, Some(kind))))
            .collect();
    }
    match step {
        Step::Save { stat, dc, damage, kind, .. } => {
            let dc = dc.as_ref().map_or_else(|| own.figure(Situation::add_dc), |dc| own.worth(dc, doing.passing));
            amount.fixed = own.bonus(Trait::Damage);
            amount.add(own, doing, damage, damage::shaping(stage, doing, &mut Silent));
            [format!("{} save, DC {dc}", stat.label())]
                .into_iter()
                .chain(kind.map(|kind| typed(amount, Some(kind))))
                .collect()
        }
        Step::Damage { amount: formula, kind, .. } => {
            amount.fixed = if step.to() == crate::pack::To::User { 0 } else { own.bonus(Trait::Damage) };
            amount.add(own, doing, formula, damage::shaping(stage, doing, &mut Silent));
            vec![typed(amount, *kind)]
        }
        Step::Heal { amount: formula, .. } => {
            amount.fixed = if doing.is_an_abilitys() { own.bonus(Trait::Healing) } else { 0 };
            amount.add(own, doing, formula, Shaping::default());
            vec![format!("Heals {}", amount.words())]
        }
        _ => Vec::new(),
    }
}

/// What a responsive reaction would do and cost, for the question that offers it.
pub(crate) fn reaction_in_brief<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>) -> String {
    let doing = Doing::of(who, it, 0);
    let steps = Reader { content: stage.content, targets: "them" }.sentence(&it.action.steps);
    let facts = it.action.steps.iter().flat_map(|step| of_step(stage, &doing, step)).chain(price(
        stage,
        who,
        it,
        How::default(),
    ));
    [steps].into_iter().chain(facts).collect::<Vec<_>>().join(" · ")
}
