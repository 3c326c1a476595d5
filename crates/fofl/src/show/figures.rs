//! A creature's numbers, each with its parts.

use fablehowl_campaign::{Who, view::Number};
use fablehowl_rules::{Id, Part, Silent, Sum, Working};

use super::outlook::Amount;
use crate::{
    Stage,
    about::About,
    attack::weapon_dice,
    doing::Shaping,
    numbers::{Stat, Trait, Value},
    pack::{RollKind, State, Twist},
    rolls::{Listed, Test},
    situation::Situation,
};

fn number(own: Situation<'_, '_>, label: &str, value: Option<Value>, add: impl FnOnce(&mut Sum<Working>)) -> Number {
    let mut sum = Sum::default();
    add(&mut sum);
    Number {
        label: label.to_owned(),
        detail: String::new(),
        value: sum.explained(),
        signed: false,
        test: None,
        key: value.map(|value| Id::known(value.key())),
        overridden: value.is_some_and(|value| own.profile.outfit.fixed(value).is_some()),
    }
}

fn test(own: Situation<'_, '_>, label: &str, value: Option<Value>, test: Test, about: About<'_>) -> Number {
    let about = about.rolling(test.stat);
    let own = Situation::new(own.stage, own.who, None, &about);
    let twists = test.twists(own, &mut Silent);
    let detail: Vec<&str> = Twist::ALL.iter().filter(|it| twists.has(**it)).map(|it| it.label()).collect();
    Number {
        signed: true,
        detail: detail.join(", "),
        ..number(own, label, value, |sum| test.add_bonus(own, twists, sum))
    }
}

/// What a GM wants at a glance.
pub(super) fn glance(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    let (own, outfit) = (Situation::alone(stage, who), &stage.profile(who).outfit);
    let arm = outfit.arm;
    let about = About::NOTHING.with(State::Melee, !arm.ranged).with(State::Weapon, true).dealing(Some(arm.kind));
    let armed = Situation { about: &about, ..own };
    let proficient = armed.twists(RollKind::Attack, &mut Silent).has(Twist::Proficient);
    let mut dice = Amount::default();
    let shaping = Shaping { rank: armed.bonus(Trait::DamageRank), ..Shaping::default() };
    arm.dice.into_iter().for_each(|it| dice.add_dice(weapon_dice(armed, it, shaping)));
    let rolled = if arm.dice.is_some() { format!("Added to {} ", dice.words()) } else { String::new() };
    vec![
        number(own, "AC", Some(Trait::Ac.into()), |sum| own.add_ac(sum)),
        Number {
            signed: true,
            detail: outfit.arm_name(stage.content, arm).to_owned(),
            ..number(own, "Attack", Some(Trait::Attack.into()), |sum| armed.add_attack(Some(arm), proficient, sum))
        },
        Number {
            signed: arm.dice.is_some(),
            detail: rolled + arm.kind.label(),
            ..number(own, "Damage", Some(Trait::Damage.into()), |sum| armed.add_weapon_damage(arm, sum))
        },
        Number {
            detail: "Feet".to_owned(),
            ..number(own, "Speed", Some(Trait::Speed.into()), |sum| own.add_speed(sum))
        },
    ]
}

pub(super) fn combat(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    let (own, profile) = (Situation::alone(stage, who), stage.profile(who));
    let special = About::NOTHING.with(State::Special, true);
    let (casting, numbers) = (Situation { about: &special, ..own }, &profile.numbers);
    let key = |number: Number| Number { detail: numbers.key.label().to_owned(), ..number };
    let more = [
        number(own, "Hit points", Some(Trait::Health.into()), |sum| profile.add_health(stage.content, sum)),
        test(own, "Initiative", Some(Trait::Initiative.into()), Test::INITIATIVE, About::NOTHING),
        test(own, "Dodge", Some(Trait::Dodge.into()), Test::DODGE, About::NOTHING),
        key(Number { signed: true, ..number(own, "Special attack", None, |sum| casting.add_attack(None, true, sum)) }),
        key(number(own, "Save DC", Some(Trait::Dc.into()), |sum| casting.add_dc(sum))),
        Number {
            signed: true,
            ..number(own, "Level Bonus", None, |sum| {
                sum.add(numbers.level_bonus, || Part::house(format!("Level {}", numbers.level)))
            })
        },
        Number {
            detail: format!("Pounds; carrying {}", profile.stock.load),
            ..number(own, "Can carry", Some(Trait::Carry.into()), |sum| own.add_carry(sum))
        },
    ];
    glance(stage, who).into_iter().chain(more).collect()
}

pub(super) fn stats(stage: &Stage<'_>, who: Who) -> Vec<Number> {
    let (own, profile) = (Situation::alone(stage, who), stage.profile(who));
    let stats = Stat::ALL.iter().map(|&stat| {
        let check = test(own, "", None, Test::new(stat, RollKind::Check), About::NOTHING);
        let score = |sum: &mut Sum<Working>| profile.outfit.add_score(stage.content, &profile.effects, stat, sum);
        Number {
            detail: format!("d20 {:+} {}", check.value.total, check.detail).trim_end().to_owned(),
            test: Some(Id::known(stat.key())),
            ..number(own, stat.label(), Some(Value::Stat(stat)), score)
        }
    });
    stats.collect()
}

/// The four saves, or the trainings that are rolled and that the creature has.
pub(super) fn listed(stage: &Stage<'_>, who: Who, trainings: bool) -> Vec<Number> {
    let tests = Listed::all(stage.content).map(|listed| (listed, listed.taken_by(stage, who)));
    let tests = tests.filter(|(_, (test, _))| if trainings { test.proficient } else { test.kind == RollKind::Save });
    let own = Situation::alone(stage, who);
    tests
        .map(|(listed, (it, about))| Number { test: Some(listed.id), ..test(own, listed.name, None, it, about) })
        .collect()
}
