//! F60 to F64: from vampire blood to a cure, death or turning.

use fablehowl_campaign::{
    Ask, AskOption, Clock, Effect, Flow, Handful, Life, Stack, Table, Tale, Timer, Who, realm::Gathered, tale,
    view::Tone,
};
use fablehowl_rules::{Id, Sum, prose::listed};
use serde::{Deserialize, Serialize};

use crate::{
    Choice, Fofl, Play, Stage,
    about::About,
    choice, dying,
    happening::Happening,
    numbers::Stat,
    pack::{Flag, RollKind, Settings},
    rolls::Test,
};

/// The kinds of creature that rise.
const MORTALS: [&str; 3] = ["humanoid", "evolved", "beast"];
const HOURS_TO_RISE: Handful = Handful::of(2, 12);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Vampirism {
    /// Dead, with the blood in them.
    Rising(Clock),
    Sire(Box<Sire>),
    Turned,
    /// The struggle killed them, and the blood raises nobody twice.
    Perished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sire {
    pub score: i32,
    pub next_save: Clock,
    /// When they last drank. A Sire who ever has is dependent.
    pub fed: Option<Clock>,
    /// The timer of the latest dose that has been taken note of.
    pub dose: Option<Timer>,
    /// One for each point below 0, the oldest first.
    pub penalties: Vec<Stat>,
}

impl Sire {
    /// F62, F63
    pub(crate) fn dc(&self, settings: &Settings, now: Clock) -> i32 {
        let is_unfed = self.fed.is_some_and(|fed| now > fed.after_days(settings.days_unfed));
        settings.struggle_dcs[usize::from(is_unfed)]
    }

    pub(crate) fn dies_at(&self, settings: &Settings) -> i32 {
        -settings.struggle_ends_at[if self.fed.is_some() { 2 } else { 1 }]
    }
}

fn set<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, to: Option<Vampirism>) {
    play.emit_own(Happening::VampirismSet { who: play.id(who), to });
}

/// Only the GM hears of it in someone whose numbers are secret.
fn tell<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, line: Tale) {
    play.tell(|stage| if stage[who].veil.numbers { line.for_the_gm() } else { line.remembered_by(who) });
}

fn dose(stage: &Stage<'_>, who: Who) -> Option<Timer> {
    let is_blood = |it: &&Effect| {
        stage.content.effects.get(it.kind).is_some_and(|it| it.traits.flags.contains(&Flag::VampireBlood))
    };
    stage[who].effects.iter().rev().find(is_blood).map(|effect| effect.timer)
}

pub(crate) fn next_due(stage: &Stage<'_>) -> Option<Clock> {
    let dues = stage.world().creatures.iter().filter_map(|creature| match creature.body.vampirism.as_ref()? {
        Vampirism::Rising(at) => Some(*at),
        Vampirism::Sire(sire) => Some(sire.next_save),
        Vampirism::Turned | Vampirism::Perished => None,
    });
    dues.min()
}

/// F61, F63: takes note of a death with the blood in the body, and of a Sire's drinking it.
pub(crate) fn keep_up<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (now, dose, is_dead) = (play.world().clock, dose(&play.stage, who), play.stage[who].life == Life::Dead);
    let is_mortal = || MORTALS.iter().any(|kind| play.stage.profile(who).outfit.kinds.contains(&Id::known(kind)));
    match play.stage[who].body.vampirism.clone() {
        None if is_dead && dose.is_some() && is_mortal() => {
            let mut hours = Sum::<T::Why>::default();
            play.roll(who, HOURS_TO_RISE, "Hours until rising", &mut hours)?;
            let at = now.after(i64::from(hours.total()) * 60);
            play.tell(|_| tale![who, format!(" will rise on {at}.")].outcome("Hours", &hours, &[]).for_the_gm());
            set(play, who, Some(Vampirism::Rising(at)));
        }
        Some(Vampirism::Rising(_) | Vampirism::Perished) if !is_dead => set(play, who, None),
        Some(Vampirism::Sire(_)) if is_dead => set(play, who, Some(Vampirism::Perished)),
        Some(Vampirism::Sire(sire)) if dose.is_some() && dose != sire.dose => {
            let news = if sire.fed.is_some() { " feeds." } else { " feeds, and from now on depends on the blood." };
            tell(play, who, tale![who, news]);
            set(play, who, Some(Vampirism::Sire(Box::new(Sire { fed: Some(now), dose, ..*sire }))));
        }
        _ => {}
    }
    Ok(())
}

pub(crate) fn falls_due<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let now = play.world().clock;
    let next_save = now.after_days(play.content().settings.days_between_struggles);
    match play.stage[who].body.vampirism.clone() {
        Some(Vampirism::Rising(at)) if at <= now => {
            play.raise(who, 1);
            play.tell(|_| {
                tale![format!("{now}: "), who, " wakes, a Vampire Sire."].tone(Tone::Critical).remembered_by(who)
            });
            let sire = Sire { score: 0, next_save, fed: None, dose: dose(&play.stage, who), penalties: Vec::new() };
            set(play, who, Some(Vampirism::Sire(Box::new(sire))));
            Ok(())
        }
        Some(Vampirism::Sire(sire)) if sire.next_save <= now => struggle(play, who, Sire { next_save, ..*sire }),
        _ => Ok(()),
    }
}

/// F62, F63
fn struggle<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, mut sire: Sire) -> Flow<()> {
    let (settings, now, test) =
        (&play.content().settings, play.world().clock, Test::new(Stat::Fortitude, RollKind::Save));
    let (dc, (roll, natural)) = (sire.dc(settings, now), test.roll_with_its_face(play, who, &About::NOTHING)?);
    let margin = if sire.fed.is_some() { settings.dependent_margin } else { 0 };
    sire.score += match (natural, roll.total() - dc) {
        (20, _) => 2,
        (1, _) => -2,
        (_, ..0) => -1,
        (_, over) => i32::from(over >= margin),
    };
    let line = tale![
        format!("{now}: "),
        who,
        format!(" struggles with the blood against DC {dc}, and stands at {}.", sire.score)
    ];
    tell(play, who, line.roll(test.name(), &roll, who));
    if sire.score >= settings.struggle_ends_at[0] {
        turn(play, who);
    } else if sire.score <= sire.dies_at(settings) {
        set(play, who, Some(Vampirism::Perished));
        dying::die(play, who);
    } else {
        let owed = (-sire.score).max(0) as usize;
        sire.penalties.truncate(owed);
        while sire.penalties.len() < owed {
            sire.penalties.push(wither(play, who)?);
        }
        set(play, who, Some(Vampirism::Sire(Box::new(sire))));
    }
    Ok(())
}

fn wither<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<Stat> {
    let scores = play.stage.profile(who).numbers.scores;
    // Fortitude would make the next save harder.
    let spare =
        Stat::SAVES.into_iter().filter(|stat| *stat != Stat::Fortitude).max_by_key(|stat| scores[*stat as usize]);
    let advised = spare.unwrap_or(Stat::Strength);
    let picked = play.choose(Choice::Wither { who }, |_| {
        let option = |stat: Stat| AskOption {
            id: Id::known(stat.key()),
            value: stat as i32,
            label: stat.label().to_owned(),
            detail: format!("Now {}", scores[stat as usize]),
        };
        Ask {
            of: Some(who),
            habit: choice::WITHERING,
            prompt: tale!["The blood takes a point from one of ", who, "'s scores. Which?"],
            options: Stat::SAVES.map(option).into(),
            advised: Some(advised as i32),
        }
    })?;
    let stat = Stat::SAVES.into_iter().find(|stat| *stat as i32 == picked).unwrap_or(advised);
    tell(play, who, tale![who, " loses a point of ", stat.label(), "."].tone(Tone::Harm));
    Ok(stat)
}

fn turn<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    set(play, who, Some(Vampirism::Turned));
    tell(play, who, tale![who, " becomes a vampire."].tone(Tone::Critical));
    for kind in play.content().effects.iter().filter(|kind| kind.traits.flags.contains(&Flag::Vampire)) {
        play.add_effect(who, Effect { kind: kind.id, label: None, source: None, strength: 0, timer: Timer::Lasting });
    }
}

/// One of each item with the cure's tag.
pub(crate) fn ingredients(stage: &Stage<'_>) -> Vec<Stack> {
    let items = stage.content.items.iter().filter(|item| item.tags.contains(&stage.content.terms.cure));
    items.map(|item| Stack { item: item.id, count: 1 }).collect()
}

/// F64
pub(crate) fn check_cure(stage: &Stage<'_>, who: Who) -> Result<Gathered, Tale> {
    match &stage[who].body.vampirism {
        _ if stage.world().fight.is_some() => Err(tale!["That has to wait until the fight is over."]),
        Some(Vampirism::Sire(_)) => Gathered::ingredients(stage, who, &ingredients(stage)),
        Some(Vampirism::Turned) => Err(tale![who, " is a full vampire, and only a god could cure that."]),
        _ => Err(tale![who, " is no Vampire Sire."]),
    }
}

pub(crate) fn cure<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let used = check_cure(&play.stage, who).map_err(|reason| play.refuse(reason))?;
    let names = listed(ingredients(&play.stage).iter().map(|stack| play.content().items.name(stack.item)));
    play.consume(&used);
    set(play, who, None);
    tell(play, who, tale![who, " is cured with ", names, "."].tone(Tone::Help));
    Ok(())
}
