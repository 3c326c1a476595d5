//! A hero's choices (H10).

mod growth;
mod points;
mod problems;

use std::collections::BTreeMap;

use fablehowl_campaign::{Build, Chosen, view::Problem};
use fablehowl_rules::{Id, words};
pub(crate) use growth::{grown, suggestion};
pub(crate) use points::{Budgets, known_magic, stat_cost};
pub(crate) use problems::{in_a_row, new_problems, problems, problems_of_growing};
use serde::{Deserialize, Serialize};

use crate::{
    numbers::{Skill, Stat, TIERS},
    pack::{Content, Settings},
};

/// The most abilities, or spells, that a build may list.
const MOST_PICKS: usize = 200;
const HIGHEST_STAT: i32 = 1000;

words!(
    /// The steps of the builder.
    Part {
        Race = "Race",
        Subrace = "Subrace",
        Class = "Class",
        Stats = "Stats",
        Skills = "Skills",
        Abilities = "Abilities",
        Spells = "Spells",
        Kit = "Gear",
    }
);

impl Part {
    pub(crate) fn problem(self, option: Option<Id>, message: impl Into<String>) -> Problem {
        Problem { step: Id::known(self.key()), option, message: message.into() }
    }
}

/// Stats and skills are listed only where something was bought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub race: Option<Id>,
    pub subrace: Option<Id>,
    pub class: Option<Id>,
    pub stats: BTreeMap<Stat, i32>,
    pub skills: BTreeMap<Skill, i32>,
    pub abilities: Vec<Id>,
    pub spells: Vec<Id>,
    pub kit: Option<Id>,
}

impl Choices {
    /// With what could not be read at all. Whether the rules allow the rest is for [`problems()`] to say.
    pub(crate) fn read(content: &Content, build: &Build) -> (Self, Vec<Problem>) {
        let (mut choices, mut faults) = (Self::default(), Vec::new());
        for step in build.0.keys() {
            let part = match Part::try_from(step.to_string()) {
                Ok(part) => part,
                Err(message) => {
                    faults.push(Problem { step: *step, option: None, message });
                    continue;
                }
            };
            let points = build.points(part.key());
            let most =
                if matches!(part, Part::Race | Part::Subrace | Part::Class | Part::Kit) { 1 } else { MOST_PICKS };
            if points.len() > most {
                faults.push(part.problem(None, format!("{} takes at most {most}.", part.label())));
            }
            for (id, value) in points.into_iter().take(most) {
                faults.extend(
                    choices.set(&content.settings, part, id, value).err().map(|cause| part.problem(Some(id), cause)),
                );
            }
        }
        (choices, faults)
    }

    /// Picks an option, unpicks it with 0, or gives a stat or skill its number.
    pub(crate) fn set(&mut self, settings: &Settings, part: Part, id: Id, value: i32) -> Result<(), String> {
        let within = |what: &str, least: i32, most: i32| match (least..=most).contains(&value) {
            true => Ok(value),
            false => Err(format!("{what} cannot be {value}: it runs from {least} to {most}.")),
        };
        let list = |picks: &mut Vec<Id>| {
            picks.retain(|each| *each != id);
            picks.extend((value > 0).then_some(id));
        };
        let one = (value > 0).then_some(id);
        match part {
            Part::Race => self.race = one,
            Part::Subrace => self.subrace = one,
            Part::Class => self.class = one,
            Part::Kit => self.kit = one,
            Part::Abilities => list(&mut self.abilities),
            Part::Spells => list(&mut self.spells),
            Part::Stats => {
                let stat = Stat::try_from(id.to_string())?;
                self.set_stat(settings, stat, within(stat.label(), settings.stat_start, HIGHEST_STAT)?);
            }
            Part::Skills => {
                let skill = Skill::try_from(id.to_string())?;
                self.set_skill(skill, within(&format!("The level of {}", skill.label()), 0, 5)?);
            }
        }
        Ok(())
    }

    pub(crate) fn stat(&self, settings: &Settings, stat: Stat) -> i32 {
        self.stats.get(&stat).copied().unwrap_or(settings.stat_start)
    }

    pub(crate) fn skill(&self, skill: Skill) -> i32 {
        self.skills.get(&skill).copied().unwrap_or(0)
    }

    pub(crate) fn set_stat(&mut self, settings: &Settings, stat: Stat, value: i32) {
        self.stats.insert(stat, value);
        self.stats.retain(|_, value| *value != settings.stat_start);
    }

    pub(crate) fn set_skill(&mut self, skill: Skill, level: i32) {
        self.skills.insert(skill, level);
        self.skills.retain(|_, level| *level != 0);
    }

    pub(crate) fn to_build(&self) -> Build {
        let mut build = Build::default();
        for (part, id) in
            [(Part::Race, self.race), (Part::Subrace, self.subrace), (Part::Class, self.class), (Part::Kit, self.kit)]
        {
            id.into_iter().for_each(|id| build.set(part.key(), Chosen::One(id)));
        }
        build.set(
            Part::Stats.key(),
            Chosen::Points(self.stats.iter().map(|(it, value)| (Id::known(it.key()), *value)).collect()),
        );
        build.set(
            Part::Skills.key(),
            Chosen::Points(self.skills.iter().map(|(it, level)| (Id::known(it.key()), *level)).collect()),
        );
        build.set(Part::Abilities.key(), Chosen::Many(self.abilities.clone()));
        build.set(Part::Spells.key(), Chosen::Many(self.spells.clone()));
        build
    }

    /// "Strength 15", "Dodge Expert", "Cleave".
    pub(crate) fn gains_since(&self, content: &Content, before: &Self) -> Vec<String> {
        let settings = &content.settings;
        let stats = Stat::ALL.iter().filter(|it| self.stat(settings, **it) != before.stat(settings, **it));
        let skills = Skill::ALL.iter().filter(|it| self.skill(**it) != before.skill(**it));
        let abilities = self.abilities.iter().filter(|id| !before.abilities.contains(id));
        let spells = self.spells.iter().filter(|id| !before.spells.contains(id));
        let gains: Vec<String> = (stats.map(|it| format!("{} {}", it.label(), self.stat(settings, *it))))
            .chain(skills.map(|it| format!("{} in {}", TIERS[self.skill(*it) as usize], it.label())))
            .chain(abilities.map(|id| content.abilities.name(*id).to_owned()))
            .chain(spells.map(|id| content.spells.name(*id).to_owned()))
            .collect();
        if gains.is_empty() { vec!["a changed build".to_owned()] } else { gains }
    }
}
