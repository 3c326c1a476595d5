//! A hero's choices (F30 to F32), step by step.

mod budgets;
mod growth;
mod problems;

use std::collections::BTreeMap;

pub(crate) use budgets::score_cost;
use fablehowl_campaign::{
    Build, Chosen,
    view::{Problem, StepKind},
};
use fablehowl_rules::{Id, words};
pub(crate) use growth::{grown, suggestion};
pub(crate) use problems::{Draft, problems, problems_of_growing};
use serde::{Deserialize, Serialize};

use crate::{
    numbers::Stat,
    pack::{Content, Settings},
};

const MOST_PICKS: usize = 200;
const LARGEST: i32 = 1000;

words!(
    /// The steps of the builder, in order.
    Part {
        Species = "Species",
        Lineage = "Lineage",
        Background = "Background",
        Class = "Class",
        Subclass = "Subclass",
        System = "Special action system",
        Method = "How to set stats",
        Stats = "Stats",
        Increases = "Stat increases",
        Trainings = "Training",
        Skills = "Skills",
        Pools = "Points",
        Charms = "Charms",
        Specials = "Special actions",
        Readied = "Readied",
        Pinnacle = "Pinnacle",
    }
);

words!(Method { Points = "Point buy", Array = "Array", Rolled = "Rolled" });

impl Part {
    pub(crate) fn problem(self, option: Option<Id>, message: impl Into<String>) -> Problem {
        Problem { step: Id::known(self.key()), option, message: message.into() }
    }

    pub(crate) fn kind(self) -> StepKind {
        match self {
            Self::Stats | Self::Increases | Self::Pools | Self::Specials => StepKind::Points,
            Self::Trainings | Self::Skills | Self::Charms | Self::Readied => StepKind::Many,
            _ => StepKind::One,
        }
    }

    /// Whether later levels add to it. What is readied changes at long rests instead.
    pub(crate) fn grows(self) -> bool {
        self > Self::Stats && self != Self::Readied
    }
}

/// Ids with their numbers, sorted, by step. A pick counts 1, and a special action 1 more for each improvement.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices(BTreeMap<Part, Vec<(Id, i32)>>);

impl Choices {
    /// With what cannot be read at all.
    pub(crate) fn read(build: &Build) -> (Self, Vec<Problem>) {
        let (mut choices, mut problems) = (Self::default(), Vec::new());
        for step in build.0.keys() {
            let part = match Part::try_from(step.to_string()) {
                Ok(part) => part,
                Err(message) => {
                    problems.push(Problem { step: *step, option: None, message });
                    continue;
                }
            };
            let (picks, most) =
                (build.points(step.as_str()), if part.kind() == StepKind::One { 1 } else { MOST_PICKS });
            if picks.len() > most {
                problems.push(part.problem(None, format!("{}: choose at most {most}.", part.label())));
            }
            for (id, number) in picks.into_iter().take(most) {
                let total = if part.kind() == StepKind::Points {
                    choices.count(part, id).saturating_add(number)
                } else {
                    number.min(1)
                };
                if (0..=LARGEST).contains(&total) {
                    choices.set(part, id, total);
                } else {
                    problems.push(
                        part.problem(Some(id), format!("{}: \"{id}\" must be from 0 to {LARGEST}.", part.label())),
                    );
                }
            }
        }
        (choices, problems)
    }

    pub(crate) fn to_build(&self) -> Build {
        let mut build = Build::default();
        for (part, picks) in &self.0 {
            let chosen = match (part.kind(), &picks[..]) {
                (StepKind::One, [(id, _)]) => Chosen::One(*id),
                (StepKind::Points, _) => Chosen::Points(picks.iter().copied().collect()),
                _ => Chosen::Many(picks.iter().map(|(id, _)| *id).collect()),
            };
            build.set(part.key(), chosen);
        }
        build
    }

    pub(crate) fn of(&self, part: Part) -> &[(Id, i32)] {
        self.0.get(&part).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn one(&self, part: Part) -> Option<Id> {
        self.of(part).first().map(|(id, _)| *id)
    }

    pub(crate) fn count(&self, part: Part, id: Id) -> i32 {
        self.of(part).iter().find(|(each, _)| *each == id).map_or(0, |(_, number)| *number)
    }

    /// 0 takes it out.
    pub(crate) fn set(&mut self, part: Part, id: Id, number: i32) {
        let picks = self.0.entry(part).or_default();
        picks.retain(|(each, _)| *each != id && (number == 0 || part.kind() != StepKind::One));
        picks.extend((number != 0).then_some((id, number)));
        picks.sort();
        self.0.retain(|_, picks| !picks.is_empty());
    }

    pub(crate) fn method(&self) -> Method {
        self.one(Part::Method).and_then(|id| id.as_str().parse().ok()).unwrap_or(Method::Points)
    }

    /// Before increases and modifiers.
    pub(crate) fn score(&self, settings: &Settings, stat: Stat) -> i32 {
        Some(self.count(Part::Stats, Id::known(stat.key()))).filter(|score| *score > 0).unwrap_or(settings.stat_start)
    }

    /// The one chosen, or else the class's usual one.
    pub(crate) fn system(&self, content: &Content) -> Option<Id> {
        self.one(Part::System).or_else(|| content.classes.get(self.one(Part::Class)?)?.systems.first().copied())
    }

    /// "Hill Dwarf Fighter".
    pub(crate) fn calling(&self, content: &Content) -> String {
        let people = [Part::Lineage, Part::Species].into_iter().find(|part| self.one(*part).is_some());
        let names =
            people.into_iter().chain([Part::Class]).filter_map(|part| Some(part.name_of(content, self.one(part)?)));
        names.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn gains_since(&self, content: &Content, before: &Self) -> Vec<String> {
        let picks = Part::ALL.iter().flat_map(|part| self.of(*part).iter().map(|(id, number)| (*part, *id, *number)));
        let gains = picks.filter_map(|(part, id, number)| {
            let (name, had) = (part.name_of(content, id), before.count(part, id));
            (number > had).then(|| match part {
                Part::Pools => crate::cost::points_in_words(content, id, number - had),
                Part::Stats | Part::Increases => format!("+{} {name}", number - had),
                Part::Specials if number > 1 => format!("a better {name}"),
                _ => name.to_owned(),
            })
        });
        gains.collect()
    }
}

impl Part {
    /// What the packs call this option, if they have it.
    pub(crate) fn find(self, content: &Content, id: Id) -> Option<&str> {
        match self {
            Self::Species => content.species.get(id).map(|it| it.name.as_str()),
            Self::Lineage => content.lineages.get(id).map(|it| it.name.as_str()),
            Self::Background => content.backgrounds.get(id).map(|it| it.name.as_str()),
            Self::Class => content.classes.get(id).map(|it| it.name.as_str()),
            Self::Subclass => content.subclasses.get(id).map(|it| it.name.as_str()),
            Self::System => content.systems.get(id).map(|it| it.name.as_str()),
            Self::Method => id.as_str().parse().ok().map(Method::label),
            Self::Stats | Self::Increases => id.as_str().parse().ok().map(Stat::label),
            Self::Trainings => content.trainings.get(id).map(|it| it.name.as_str()),
            Self::Pools => content.pool(id).map(|(pool, ..)| pool.name.as_str()),
            Self::Readied => content.items.get(id).map(|it| it.name.as_str()),
            Self::Skills | Self::Charms | Self::Specials | Self::Pinnacle => {
                content.abilities.get(id).map(|it| it.name.as_str())
            }
        }
    }

    pub(crate) fn name_of(self, content: &Content, id: Id) -> &str {
        self.find(content, id).unwrap_or(id.as_str())
    }
}
