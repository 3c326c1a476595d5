//! Making a creature from a build, a ready-made hero or a stat block, and what beating one is worth.

use std::sync::Arc;

use fablehowl_campaign::{Build, Recruit, Spoils, Stack, Strength, Who, view::Problem};
use fablehowl_rules::Id;

use crate::{
    Creature, Hoe, Stage,
    body::{Body, Makeup},
    character::{self, Choices},
    experience, gear,
    numbers::{Stat, Trait},
    pack::Content,
};

/// H10
pub(crate) fn built(content: &Content, choices: Choices, level: i32) -> Recruit<Hoe> {
    let kit = choices.kit.and_then(|kit| content.kits.get(kit));
    Recruit {
        name: String::new(),
        gold: kit.map_or(0, |kit| whole(kit.gold)),
        carried: kit.map(|kit| Stack::merged(kit.carried.iter().copied())).unwrap_or_default(),
        worn: kit.and_then(|kit| gear::dress(content, &kit.worn).ok()).unwrap_or_default(),
        body: Body::new(Makeup::Built(Arc::new(choices)), experience::threshold(&content.settings, level)),
    }
}

fn check_level(content: &Content, level: i32) -> Result<(), String> {
    let top = content.settings.top_level;
    if level > top { Err(format!("The top level is {top}.")) } else { Ok(()) }
}

pub(crate) fn hero(content: &Content, build: &Build, level: i32) -> (Option<Recruit<Hoe>>, Vec<Problem>) {
    let (choices, mut problems) = Choices::read(content, build);
    problems.extend(check_level(content, level).err().map(|message| character::Part::Class.problem(None, message)));
    let can_be_made = problems.is_empty() && choices.class.is_some_and(|class| content.classes.get(class).is_some());
    problems.extend(character::problems(content, &choices, level));
    (can_be_made.then(|| built(content, choices, level)), problems)
}

pub(crate) fn ready_made(content: &Content, id: Id, level: i32) -> Result<Recruit<Hoe>, String> {
    let hero = content.heroes.get(id).ok_or_else(|| content.heroes.lacks(id))?;
    check_level(content, level)?;
    let mut recruit = built(content, character::grown(content, hero, level), level);
    (recruit.name, recruit.body.ready_made) = (hero.name.clone(), Some(id));
    Ok(recruit)
}

pub(crate) fn creature(content: &Content, id: Id) -> Result<Recruit<Hoe>, String> {
    let block = content.creatures.get(id).ok_or_else(|| content.creatures.lacks(id))?;
    Ok(Recruit {
        name: block.name.clone(),
        body: Body::new(Makeup::Block(id), 0),
        gold: whole(block.gold),
        carried: Stack::merged(block.carried.iter().copied()),
        worn: gear::dress(content, &block.worn).map_err(|(_, cause)| cause)?,
    })
}

/// Power is in the stats that blows and spells draw on, so that buffs and debuffs still tell.
pub(crate) fn strengthened(stage: &Stage<'_>, who: Who, Strength { health, power }: Strength) -> Vec<(Id, i32)> {
    let profile = stage.profile(who);
    let stats = [Stat::Strength, Stat::Dexterity, Stat::Intelligence, Stat::Wisdom];
    let numbers = stats.map(|stat| (stat.key(), profile.stat(stat), power));
    let numbers = numbers.into_iter().chain([(Trait::Health.key(), profile.most_health(), health)]);
    let changed = numbers.filter(|(.., percent)| *percent != 100);
    changed.map(|(key, number, percent)| (Id::known(key), Strength::scale(number, percent).max(1))).collect()
}

/// H33
pub(crate) fn spoils(content: &Content, foe: &Creature) -> Spoils {
    let experience = match foe.body.makeup {
        Makeup::Block(id) => content.creatures.get(id).map_or(0, |block| whole(block.experience)),
        Makeup::Built(_) => 0,
    };
    Spoils { experience, gold: foe.gold, items: foe.carried.clone() }
}

fn whole(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}
