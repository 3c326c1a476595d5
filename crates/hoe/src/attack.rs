//! A weapon attack: the choice of defence, the two rolls and the blow.

use fablehowl_campaign::{
    Ask, Degree, Flow, Handful, Role, Table, Trial, Verdict, Viewer, Who, Word, tale, view::Tone,
};
use fablehowl_rules::{Explain, Id, Part, Silent, Sum, seldom, words};

use crate::{
    Choice, Hoe, Play, Stage,
    choice::option,
    damage::{self, Harm},
    gear,
    happening::Happening,
    numbers::{Formula, Skill, Stat, Trait, Value, WeaponType},
    odds::DefenceOdds,
    outfit::Arm,
    pack::{Flag, Moment, Step},
    profile::SET_BY_THE_GM,
    rolls::{percent_off, skill_dice},
    situation::{Blow, Means, Passing, Situation},
    steps::{self, Doing},
    surprise,
    triggers::{self, Occasion},
};

/// The standing answer to "how do you defend?" is kept under this name.
pub(crate) const DEFENCE_HABIT: &str = "defence";

words!(Style { Maneuvers = "Defensive Maneuvers", Dodge = "Dodge" });

impl Style {
    #[inline]
    pub(crate) fn skill(self) -> Skill {
        match self {
            Self::Maneuvers => Skill::Maneuvers,
            Self::Dodge => Skill::Dodge,
        }
    }
}

/// What an entry's `attack` step adds.
#[derive(Clone, Copy)]
pub(crate) struct Flourish<'d, 'c> {
    pub doing: &'d Doing<'c>,
    pub bonus: &'c Formula,
    pub damage: &'c Formula,
    pub then: &'c [Step],
}

/// One weapon, as it is being used.
#[derive(Clone, Copy)]
pub(crate) struct Swing {
    pub arm: Arm,
    /// It is one of two attacks (H29).
    pub paired: bool,
}

impl Swing {
    #[inline]
    pub fn blow(self, by: Who) -> Blow {
        Blow { by, means: Means::Weapon(self.arm.kind, self.arm.place), element: self.arm.element, critical: false }
    }

    /// H24, H29, H30. Without a style, it is what holds against both.
    #[inline(always)]
    pub fn add_attack<E: Explain>(self, attacker: Situation<'_, '_>, style: Option<Style>, sum: &mut Sum<E>) {
        let (Situation { stage, profile, .. }, arm, attack) = (attacker, self.arm, Value::Trait(Trait::Attack));
        let (settings, outfit) = (&stage.content.settings, &profile.outfit);
        if let Some(fixed) = profile.fixed(attack) {
            sum.add(fixed, || SET_BY_THE_GM);
        } else {
            let start = sum.total();
            attacker.add(Value::Skill(arm.kind.skill()), sum);
            attacker.add(attack, sum);
            let own = sum.total();
            if let Some(style) = style {
                let label = || format!("{} against {}", outfit.arm_name(stage.content, arm), style.label());
                sum.add(arm.against[style as usize], label);
            }
            attacker.add_weapons_own(arm.place, attack, sum);
            sum.add(i32::from(arm.upgrades) * settings.upgrade_attack, || Part::house("Upgrades"));
            self.cut(attacker, if settings.pair_cut_takes_everything { start } else { own }, sum);
            let hindrance = match arm.kind {
                WeaponType::Ranged if outfit.shield => settings.shield_ranged_penalty,
                WeaponType::Polearm | WeaponType::Heavy if outfit.shield => settings.shield_heavy_penalty,
                _ => 0,
            };
            sum.add(-hindrance, || Part::house("A shield in the way"));
        }
        add_surprise(attacker, sum);
    }

    /// H28, H29
    #[inline(always)]
    pub fn add_damage<E: Explain>(self, attacker: Situation<'_, '_>, sum: &mut Sum<E>) {
        let (Situation { stage, profile, .. }, arm, damage) = (attacker, self.arm, Value::Trait(Trait::Damage));
        if let Some(fixed) = profile.fixed(damage) {
            return sum.add(fixed, || SET_BY_THE_GM);
        }
        sum.add(arm.damage, || profile.outfit.arm_name(stage.content, arm));
        let start = sum.total();
        let stat = if arm.kind == WeaponType::Ranged { Stat::Dexterity } else { Stat::Strength };
        sum.add(profile.stat(stat), || Part::house(stat.label()));
        attacker.add(damage, sum);
        let own = sum.total();
        attacker.add_weapons_own(arm.place, damage, sum);
        sum.add(i32::from(arm.upgrades) * stage.content.settings.upgrade_damage, || Part::house("Upgrades"));
        self.cut(attacker, if stage.content.settings.pair_cut_takes_everything { start } else { own }, sum);
    }

    /// H29: cuts what the sum has gained since it stood at `since`, if that is a gain.
    #[inline(always)]
    fn cut<E: Explain>(self, attacker: Situation<'_, '_>, since: i32, sum: &mut Sum<E>) {
        let bonuses = sum.total().saturating_sub(since);
        if seldom(self.paired) && bonuses > 0 {
            let percent = attacker.total(Value::Trait(Trait::PairCut));
            let left = percent_off(&attacker.stage.content.settings, bonuses, percent);
            sum.add(left - bonuses, || format!("Two weapons: {percent}% of {bonuses}"));
        }
    }
}

#[inline(always)]
fn add_surprise<E: Explain>(Situation { stage, who, other, .. }: Situation<'_, '_>, sum: &mut Sum<E>) {
    if other.is_some_and(|other| surprise::is_surprised(stage, who, other)) {
        sum.add(-stage.content.settings.surprise_penalty, || "Surprised");
    }
}

/// H25
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn add_defence<E: Explain>(defender: Situation<'_, '_>, style: Style, sum: &mut Sum<E>) {
    let (profile, skill) = (defender.profile, style.skill());
    defender.add(Value::Skill(skill), sum);
    if profile.fixed(Value::Skill(skill)).is_none() {
        defender.add(Value::Trait(Trait::Defence), sum);
        if defender.stage.content.settings.defence_adds_stat {
            sum.add(profile.stat(skill.stat()), || skill.stat().label());
        }
    }
    add_surprise(defender, sum);
}

#[inline(always)]
fn defence_bonus(defender: Situation<'_, '_>, style: Style) -> i32 {
    let mut sum = Sum::<Silent>::default();
    add_defence(defender, style, &mut sum);
    sum.total()
}

/// H24
#[inline(always)]
pub(crate) fn combat_dice(stage: &Stage<'_>, who: Who, skill: Skill) -> Handful {
    let settings = &stage.content.settings;
    if settings.combat_uses_skill_dice {
        skill_dice(stage, who, skill)
    } else {
        Handful::of(1, settings.combat_die.unsigned_abs())
    }
}

/// H25, H26, H54: the style they defend in and their bonus in it, if they can defend.
#[cfg_attr(not(debug_assertions), inline(always))]
fn choose_style<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    defender: Who,
    blow: &Blow,
    swing: Swing,
    flourish: Option<Flourish<'_, 'c>>,
) -> Flow<Option<(Style, i32)>> {
    let (stage, attacker, arm) = (&play.stage, blow.by, swing.arm);
    let profile = stage.profile(defender);
    if seldom(profile.has(Flag::Stunned) || profile.has(Flag::Defenceless) || stage[defender].body.poise.off_guard) {
        if stage[defender].body.poise.off_guard {
            play.emit_own(Happening::GuardSet { who: play.id(defender), off: false });
        }
        return Ok(None);
    }
    let facing = Situation::facing(stage, defender, attacker, blow);
    let bonuses = [defence_bonus(facing, Style::Maneuvers), defence_bonus(facing, Style::Dodge)];
    if seldom(profile.has(Flag::Grappled)) {
        return Ok(Some((Style::Maneuvers, bonuses[Style::Maneuvers as usize])));
    }
    // Advice to someone whom players can read must not rest on a weapon that they cannot (P9).
    let is_open = |who: Who| Viewer::Onlooker.knows_numbers_of(&stage[who]);
    let against = if arm.against == [0, 0] || is_open(attacker) || !is_open(defender) { arm.against } else { [0, 0] };
    let margin =
        |style: Style| (bonuses[style as usize].saturating_sub(against[style as usize]), bonuses[style as usize]);
    let advised = if margin(Style::Dodge) > margin(Style::Maneuvers) { Style::Dodge } else { Style::Maneuvers };
    let answer = play.choose(Choice::Defence { defender, attacker, advised }, |stage| {
        let odds = DefenceOdds::of(stage, (attacker, defender), swing, flourish);
        let options = Style::ALL.iter().map(|&style| {
            let weapon = match against[style as usize] {
                0 => String::new(),
                edge => format!("; their weapon has {edge:+} against it"),
            };
            let odds = odds.as_ref().map_or(String::new(), |odds| format!("{} · ", odds.words(style)));
            let detail =
                format!("{odds}{} {:+}{weapon}", combat_dice(stage, defender, style.skill()), bonuses[style as usize]);
            option(Id::known(style.key()), style as usize, style.label(), detail)
        });
        Ask {
            of: Some(defender),
            habit: DEFENCE_HABIT,
            prompt: tale!["How does ", defender, " defend?"],
            options: options.collect(),
            advised: Some(odds.as_ref().and_then(DefenceOdds::better).unwrap_or(advised) as i32),
        }
    })?;
    let style = if answer == Style::Dodge as i32 { Style::Dodge } else { Style::Maneuvers };
    Ok(Some((style, bonuses[style as usize])))
}

/// H26, H27: `None` is a miss, and otherwise it says whether the hit is critical.
#[inline]
fn contest<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    (attacker, defender): (Who, Who),
    swing: Swing,
    flourish: Option<Flourish<'_, 'c>>,
) -> Flow<Option<bool>> {
    let blow = swing.blow(attacker);
    let Some((style, bonus)) = choose_style(play, defender, &blow, swing, flourish)? else {
        play.tell(|_| tale![defender, " cannot defend, and is hit."]);
        return Ok(Some(false));
    };
    let attack = |play: &mut Play<'c, T>| {
        let mut attack = Sum::of(play.id(attacker));
        play.roll(attacker, combat_dice(&play.stage, attacker, swing.arm.kind.skill()), "Attack", &mut attack)?;
        swing.add_attack(Situation::facing(&play.stage, attacker, defender, &blow), Some(style), &mut attack);
        if let Some(flourish) = flourish {
            flourish.doing.add_formula(play, flourish.bonus, "Attack bonus", &mut attack)?;
        }
        Ok(attack)
    };
    let defence = |play: &mut Play<'c, T>| {
        let mut defence = Sum::of(play.id(defender));
        play.roll(defender, combat_dice(&play.stage, defender, style.skill()), style.label(), &mut defence)?;
        if T::Why::LISTENS {
            add_defence(Situation::facing(&play.stage, defender, attacker, &blow), style, &mut defence);
        } else {
            defence.add(bonus, || "");
        }
        Ok(defence)
    };
    let can_crit = !play.stage.profile(defender).has(Flag::CriticalProof);
    let judge = |attack: &Sum<T::Why>, defence: &Sum<T::Why>| {
        (attack.total() >= defence.total()).then(|| can_crit && attack.total() >= defence.total().saturating_mul(2))
    };
    let (attack, defence) = T::oppose(play, attack, defence, judge)?;
    let result = judge(&attack, &defence);
    play.tell(|_| {
        let tale = match (result, style) {
            (Some(true), _) => tale!["A critical hit on ", defender, "!"].tone(Tone::Critical),
            (Some(false), _) => tale![defender, " is hit."],
            (None, Style::Maneuvers) => tale![defender, " turns the blow aside."],
            (None, Style::Dodge) => tale![defender, " dodges."],
        };
        tale.roll("Attack", &attack, attacker).roll(style.label(), &defence, defender)
    });
    Ok(result)
}

/// One attack with one weapon, and all that it sets off.
#[inline(never)]
pub(crate) fn strike<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    (attacker, defender): (Who, Who),
    swing: Swing,
    flourish: Option<Flourish<'_, 'c>>,
) -> Flow<()> {
    let (content, depth) = (play.content(), flourish.map_or(0, |it| it.doing.depth));
    play.tell(|stage| {
        let weapon = stage.profile(attacker).outfit.arm_name(content, swing.arm);
        let cause = flourish.filter(|_| depth > 0).map_or(String::new(), |it| format!(" ({})", it.doing.name));
        tale![attacker, " attacks ", defender, Word::Private(attacker, format!(" with {weapon}{cause}")), "."]
    });
    let result = contest(play, (attacker, defender), swing, flourish)?;
    let blow = Blow { critical: result == Some(true), ..swing.blow(attacker) };
    let degree = if blow.critical { Degree::CriticalSuccess } else { Degree::plain(result.is_some()) };
    play.table.judged(Verdict { trial: Trial::Attack, by: attacker, target: defender, degree });
    let mut dealt = 0;
    if result.is_some() {
        let mut sum = Sum::of(play.id(attacker));
        swing.add_damage(Situation::facing(&play.stage, attacker, defender, &blow), &mut sum);
        if let Some(flourish) = flourish {
            flourish.doing.add_formula(play, flourish.damage, "Damage", &mut sum)?;
        }
        let with = flourish.map_or(content.terms.basic(crate::terms::Basic::Attack), |it| it.doing.entry);
        let harm = Harm { target: defender, blow: &blow, with, cause: None, direct: false, jolts: true, depth };
        dealt = damage::inflict(play, harm, sum)?;
        if blow.critical && play.stage[defender].role == Role::Hero {
            gear::dent(play, defender);
        }
    }
    let (by_attacker, by_defender) =
        if result.is_some() { (Moment::Hit, Moment::WasHit) } else { (Moment::Missed, Moment::Defended) };
    let against = |other| Occasion { other: Some(other), blow: Some(&blow), dealt, depth };
    let heeds = |who, moment| play.stage.profile(who).heeds(moment);
    if heeds(attacker, by_attacker) | heeds(attacker, Moment::Attacked) | heeds(defender, by_defender) {
        triggers::fire(play, by_attacker, attacker, &against(defender))?;
        triggers::fire(play, by_defender, defender, &against(attacker))?;
        triggers::fire(play, Moment::Attacked, attacker, &against(defender))?;
    }
    match flourish.filter(|it| result.is_some() && !it.then.is_empty()) {
        Some(Flourish { doing, then, .. }) => {
            let passing = Passing { dealt, ..doing.passing };
            steps::perform(
                play,
                &Doing { blow: Some(blow), passing, struck: Some(defender), ..*doing },
                then,
                &[defender],
            )
        }
        None => Ok(()),
    }
}
