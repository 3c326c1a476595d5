//! A creature's numbers, each with its parts.

use fablehowl_campaign::{Who, view::Number};
use fablehowl_rules::{Id, Sum, Working};

use super::capitalised;
use crate::{
    Stage,
    attack::{Style, Swing, add_defence, combat_dice},
    damage::add_reduction,
    numbers::{Skill, Stat, TIERS, Test, Trait, Value},
    rolls::{add_test_bonus, test_dice},
    situation::Situation,
};

fn number(own: Situation<'_, '_>, label: &str, value: Value, add: impl FnOnce(&mut Sum<Working>)) -> Number {
    let mut sum = Sum::default();
    add(&mut sum);
    Number {
        label: capitalised(label),
        detail: String::new(),
        value: sum.explained(),
        signed: false,
        test: None,
        key: Some(Id::known(value.key())),
        overridden: own.stage.profile(own.who).outfit.fixed(value).is_some(),
    }
}

fn plain(own: Situation<'_, '_>, label: &str, value: Value) -> Number {
    number(own, label, value, |sum| own.add(value, sum))
}

/// The attack bonus and the damage of each weapon in hand.
pub(super) fn weapons(stage: &Stage<'_>, who: Who) -> Vec<[Number; 2]> {
    let outfit = &stage.profile(who).outfit;
    let numbers =
        outfit.arms.iter().zip([["Attack", "Damage"], ["Second attack", "Second damage"]]).map(|(&arm, labels)| {
            let swing = Swing { arm, paired: outfit.arms.is_full() };
            let blow = swing.blow(who);
            let own = Situation { blow: Some(&blow), ..Situation::alone(stage, who) };
            let detail = outfit.arm_name(stage.content, arm).to_owned();
            let attack = number(own, labels[0], Value::Trait(Trait::Attack), |sum| swing.add_attack(own, None, sum));
            let damage = number(own, labels[1], Value::Trait(Trait::Damage), |sum| swing.add_damage(own, sum));
            [Number { signed: true, detail: detail.clone(), ..attack }, Number { detail, ..damage }]
        });
    numbers.collect()
}

/// What a GM wants at a glance.
pub(super) fn glance(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    weapons(stage, who).into_iter().take(1).flatten().chain(defences(stage, who)).collect()
}

fn defences(stage: &Stage<'_>, who: Who) -> impl Iterator<Item = Number> {
    let own = Situation::alone(stage, who);
    let defences = [(Style::Maneuvers, "Maneuvers"), (Style::Dodge, "Dodge")].map(|(style, label)| Number {
        signed: true,
        detail: format!("Defence, {}", combat_dice(stage, who, style.skill())),
        ..number(own, label, Value::Skill(style.skill()), |sum| add_defence(own, style, sum))
    });
    let rating = Number { detail: "Off each blow".to_owned(), ..plain(own, "Rating", Value::Trait(Trait::Rating)) };
    defences.into_iter().chain([rating])
}

pub(super) fn combat(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    let own = Situation::alone(stage, who);
    let toughness = number(own, "Toughness", Value::Trait(Trait::Reduction), |sum| add_reduction(own, false, sum));
    let mut numbers: Vec<Number> = weapons(stage, who).into_iter().flatten().chain(defences(stage, who)).collect();
    numbers.push(Number { detail: "% off damage".to_owned(), ..toughness });
    numbers.push(Number { detail: "At most".to_owned(), ..plain(own, "Health", Value::Trait(Trait::Health)) });
    numbers
}

/// The numbers that most creatures do not have, for those that do.
pub(super) fn extras(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    let extras = [
        (Trait::SpellDamage, "Spell damage", ""),
        (Trait::Healing, "Healing given", ""),
        (Trait::Pierce, "Pierce", "Rating ignored"),
        (Trait::Resist, "Resists", "% off harmful strength"),
        (Trait::Endure, "Endures", "% off harmful duration"),
        (Trait::CastingTime, "Casting time", "Rounds"),
        (Trait::Cooldown, "Cooldowns", "Turns"),
    ];
    let numbers = extras.into_iter().map(|(extra, label, detail)| Number {
        signed: !matches!(extra, Trait::Resist | Trait::Endure | Trait::Pierce),
        detail: detail.to_owned(),
        ..plain(Situation::alone(stage, who), label, Value::Trait(extra))
    });
    numbers.filter(|number| number.overridden || !number.value.parts.is_empty()).collect()
}

pub(super) fn stat(stage: &Stage<'_>, who: Who, stat: Stat) -> Number {
    let (own, test, mut bonus) = (Situation::alone(stage, who), Test::Stat(stat), Sum::<Working>::default());
    add_test_bonus(own, test, &mut bonus);
    let detail = format!("{} {:+}", test_dice(stage, who, test), bonus.total());
    Number { detail, test: Some(Id::known(stat.key())), ..plain(own, stat.label(), Value::Stat(stat)) }
}

pub(super) fn skill(stage: &Stage<'_>, who: Who, skill: Skill) -> Number {
    let tier = TIERS[stage.profile(who).outfit.skill_levels[skill as usize].clamp(0, 5) as usize];
    Number {
        signed: true,
        detail: format!("{tier}, {}", test_dice(stage, who, Test::Skill(skill))),
        test: Some(Id::known(skill.key())),
        ..plain(Situation::alone(stage, who), skill.label(), Value::Skill(skill))
    }
}
