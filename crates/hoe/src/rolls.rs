//! Percentages, skill and stat rolls, and how well they went.

use fablehowl_campaign::{Degree, Flow, Handful, Table, Who};
use fablehowl_rules::{Explain, Part, Percent, Sum, divide_down};

use crate::{
    Hoe, Play, Stage,
    numbers::{Skill, Test, Value},
    pack::Settings,
    situation::{Blow, Situation},
};

/// H1: what is left of `whole` with so many percent off.
#[inline]
pub(crate) fn percent_off(settings: &Settings, whole: i32, points: i32) -> i32 {
    let percent = Percent::clamped(points);
    whole - if settings.remainder_rounds_up { percent.of_down(whole) } else { percent.of_up(whole) }
}

/// H3
#[inline]
pub(crate) fn skill_dice(stage: &Stage<'_>, who: Who, skill: Skill) -> Handful {
    let (settings, level) = (&stage.content.settings, stage.profile(who).outfit.skill_levels[skill as usize]);
    Handful::of(level.max(settings.least_skill_dice).unsigned_abs(), settings.skill_die.unsigned_abs())
}

/// H3, H5
#[inline]
pub(crate) fn test_dice(stage: &Stage<'_>, who: Who, test: Test) -> Handful {
    match test {
        Test::Skill(skill) => skill_dice(stage, who, skill),
        Test::Stat(_) => Handful::of(1, stage.content.settings.stat_die.unsigned_abs()),
    }
}

/// H4, H5
#[inline(always)]
pub(crate) fn add_test_bonus<E: Explain>(situation: Situation<'_, '_>, test: Test, sum: &mut Sum<E>) {
    match test {
        Test::Skill(skill) => situation.add(Value::Skill(skill), sum),
        Test::Stat(stat) => {
            let Situation { stage, who, .. } = situation;
            let (value, by) = (stage.profile(who).stat(stat), stage.content.settings.stat_roll_divisor);
            sum.add(divide_down(value, by), || Part::house(format!("{} {value}/{by}", stat.label())));
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn roll<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    test: Test,
    other: Option<Who>,
    blow: Option<&Blow>,
) -> Flow<Sum<T::Why>> {
    let mut sum = Sum::of(play.id(who));
    play.roll(who, test_dice(&play.stage, who, test), test.value().label(), &mut sum)?;
    add_test_bonus(Situation::new(&play.stage, who, other, blow), test, &mut sum);
    Ok(sum)
}

/// H6
pub(crate) fn degree(settings: &Settings, total: i32, difficulty: i32) -> Degree {
    let against = |percent: i32| (i64::from(total) * 100).cmp(&(i64::from(difficulty) * i64::from(percent)));
    match total >= difficulty {
        true if against(settings.critical_success_percent).is_ge() => Degree::CriticalSuccess,
        true => Degree::Success,
        false if against(settings.critical_failure_percent).is_le() => Degree::CriticalFailure,
        false => Degree::Failure,
    }
}
