//! Making a creature from a build, a ready-made hero or a stat block, and a hero's growth afterwards (F31, F32).

use fablehowl_campaign::{
    Build, Flow, Recruit, Stack, Strength, Table, Who, tale,
    view::{Problem, Tone},
};
use fablehowl_rules::{Id, prose::listed};

use crate::{
    Fofl, Play, Stage,
    attack::weapon_dice,
    body::{Body, Makeup},
    character::{self, Choices, Part},
    doing::Shaping,
    gear,
    happening::Happening,
    numbers::{Stat, Trait},
    outfit::Outfit,
    pack::Content,
    situation::Situation,
};

fn gold(written: u32) -> i32 {
    written.try_into().unwrap_or(i32::MAX)
}

pub(crate) fn built(content: &Content, choices: Choices, level: i32) -> Recruit<Fofl> {
    let outfit = Outfit::built(content, &choices, level);
    let class = outfit.class.map(|class| &content.classes[class]);
    let background = choices.one(Part::Background).and_then(|id| content.backgrounds.get(id));
    let strength = outfit.numbers.scores[Stat::Strength as usize];
    let can_bear = |id: &Id| content.items.get(*id).and_then(|it| gear::strength_for(content, it)) <= Some(strength);
    let (worn, too_heavy): (Vec<Id>, Vec<Id>) = class.iter().flat_map(|class| &class.worn).copied().partition(can_bear);
    let carried = (class.iter().flat_map(|class| &class.carried)).chain(background.iter().flat_map(|it| &it.carried));
    let readied = choices.of(Part::Readied).iter().map(|(id, _)| *id).collect();
    Recruit {
        name: String::new(),
        gold: background.map_or(0, |background| gold(background.gold)),
        carried: Stack::merged(carried.copied().chain(too_heavy.into_iter().map(|item| Stack { item, count: 1 }))),
        worn: gear::dress(content, &worn).unwrap_or_default(),
        body: Body { readied, ..Body::new(Makeup::Built { choices: choices.into(), level }) },
    }
}

fn check_level(content: &Content, level: i32) -> Result<(), String> {
    let top = content.settings.top_level;
    if level > top { Err(format!("The top level is {top}.")) } else { Ok(()) }
}

pub(crate) fn hero(content: &Content, build: &Build, level: i32) -> (Option<Recruit<Fofl>>, Vec<Problem>) {
    let (choices, mut problems) = Choices::read(build);
    problems.extend(check_level(content, level).err().map(|message| Part::Class.problem(None, message)));
    let can_be_made =
        problems.is_empty() && choices.one(Part::Class).is_some_and(|id| content.classes.get(id).is_some());
    problems.extend(character::problems(content, &choices, level));
    (can_be_made.then(|| built(content, choices, level)), problems)
}

pub(crate) fn ready_made(content: &Content, id: Id, level: i32) -> Result<Recruit<Fofl>, String> {
    let hero = content.heroes.get(id).ok_or_else(|| content.heroes.lacks(id))?;
    check_level(content, level)?;
    let mut recruit =
        built(content, character::grown(content, Choices::read(&hero.build).0, &hero.growth, level), level);
    (recruit.name, recruit.body.ready_made) = (hero.name.clone(), Some(id));
    Ok(recruit)
}

pub(crate) fn creature(content: &Content, id: Id) -> Result<Recruit<Fofl>, String> {
    let block = content.creatures.get(id).ok_or_else(|| content.creatures.lacks(id))?;
    let worn = gear::dress(content, &block.worn).map_err(|(_, cause)| cause)?;
    let (name, carried) = (block.name.clone(), Stack::merged(block.carried.iter().copied()));
    Ok(Recruit { name, body: Body::new(Makeup::Block(id)), gold: gold(block.gold), carried, worn })
}

/// Power scales the mean of a weapon's damage, by what is added to its dice.
pub(crate) fn strengthened(stage: &Stage<'_>, who: Who, Strength { health, power }: Strength) -> Vec<(Id, i32)> {
    let (own, profile) = (Situation::alone(stage, who), stage.profile(who));
    let dice = profile.outfit.arm.dice.map(|dice| weapon_dice(own, dice, Shaping::default()));
    let rolled = dice.map_or(0, |dice| (dice.count * (dice.sides + 1) / 2) as i32);
    let mean = rolled.saturating_add(own.figure(|own, sum| own.add_weapon_damage(profile.outfit.arm, sum)));
    let numbers = [
        (Trait::Health, health, Strength::scale(profile.most_health, health).max(1)),
        (Trait::Damage, power, Strength::scale(mean, power) - rolled),
    ];
    numbers.into_iter().filter(|(_, percent, _)| *percent != 100).map(|(it, _, to)| (Id::known(it.key()), to)).collect()
}

fn build_of<T: Table<Fofl>>(play: &Play<'_, T>, who: Who) -> Flow<(std::sync::Arc<Choices>, i32)> {
    match &play.stage[who].body.makeup {
        Makeup::Built { choices, level } => Ok((choices.clone(), *level)),
        Makeup::Block(_) => Err(play.refuse(tale![who, " is a stat block, and has no levels to gain."])),
    }
}

/// F32: the GM grants levels.
pub(crate) fn advance<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, experience: i32, levels: i32) -> Flow<()> {
    if experience > 0 {
        return Err(play.refuse(tale!["There is no experience in this game. Grant levels instead."]));
    }
    let (choices, was) = build_of(play, who)?;
    let level = (was + levels).min(play.content().settings.top_level).max(was);
    play.emit_own(Happening::Remade { who: play.id(who), makeup: Makeup::Built { choices, level } });
    play.tell(|stage| {
        let tale = if level > was {
            tale![who, " reaches level ", level, "!"]
        } else {
            tale![who, " stays at level ", level, "."]
        };
        if stage[who].veil.numbers { tale.for_the_gm() } else { tale.tone(Tone::Help).remembered_by(who) }
    });
    Ok(())
}

pub(crate) fn level_up<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, build: &Build) -> Flow<()> {
    let (content, (before, level)) = (play.content(), build_of(play, who)?);
    let in_a_row =
        |problems: &[Problem]| tale![problems.iter().map(|it| it.message.as_str()).collect::<Vec<_>>().join(" ")];
    let (choices, unreadable) = Choices::read(build);
    if !unreadable.is_empty() {
        return Err(play.refuse(in_a_row(&unreadable)));
    }
    if choices == *before {
        return Err(play.refuse(tale!["Nothing new is chosen."]));
    }
    let problems = character::problems_of_growing(content, &before, &choices, level);
    if !problems.is_empty() {
        play.forbid(in_a_row(&problems))?;
    }
    if play.world().is_fighting(who) {
        play.forbid(tale![who, " cannot grow until the fight ends."])?;
    }
    play.tell(|stage| {
        let gains = listed(choices.gains_since(content, &before));
        let tale = if gains.is_empty() { tale![who, " is remade."] } else { tale![who, " gains ", gains, "."] };
        if stage[who].veil.numbers { tale.for_the_gm() } else { tale.tone(Tone::Help).remembered_by(who) }
    });
    play.emit_own(Happening::Remade { who: play.id(who), makeup: Makeup::Built { choices: choices.into(), level } });
    Ok(())
}
