//! Spending points as a ready-made hero would.

use fablehowl_campaign::view::Problem;
use fablehowl_rules::Id;

use super::{Choices, Part, new_problems, problems};
use crate::{
    numbers::{Skill, Stat},
    pack::{Content, Hero},
};

/// A ready-made hero, a level at a time.
pub(crate) fn grown(content: &Content, hero: &Hero, level: i32) -> Choices {
    let mut choices = Choices::read(content, &hero.build).0;
    (2..=level).for_each(|level| Grower { content, choices: &mut choices, level }.spend(hero));
    choices
}

/// For a new hero, the ready-made one of their class, keeping their race. For one that has `committed` choices, the
/// rest of their points spent its way.
pub(crate) fn suggestion(content: &Content, choices: &Choices, committed: bool, level: i32) -> Option<Choices> {
    let class = choices.class?;
    let hero = content.heroes.iter().find(|hero| hero.build.picks(Part::Class.key()) == [class])?;
    let mut suggested = if committed { choices.clone() } else { grown(content, hero, level) };
    if let Some(race) = choices.race.filter(|race| !committed && content.races.get(*race).is_some()) {
        let mut subraces = content.subraces.iter().filter(|subrace| subrace.race == race).map(|subrace| subrace.id);
        suggested.race = Some(race);
        suggested.subrace = subraces.clone().find(|id| Some(*id) == choices.subrace).or_else(|| subraces.next());
        // What the race gives for nothing, or cannot live up to, is spent on something else.
        while let Some(Problem { option: Some(id), .. }) = problems(content, &suggested, level)
            .into_iter()
            .find(|it| it.option.is_some_and(|id| suggested.abilities.contains(&id) || suggested.spells.contains(&id)))
        {
            suggested.abilities.retain(|each| *each != id);
            suggested.spells.retain(|each| *each != id);
        }
    }
    Grower { content, choices: &mut suggested, level }.spend(hero);
    Some(suggested)
}

struct Grower<'a> {
    content: &'a Content,
    choices: &'a mut Choices,
    level: i32,
}

#[derive(PartialEq)]
enum Tried {
    Taken,
    TooDear,
    Barred,
}

impl Grower<'_> {
    fn try_to(&mut self, part: Part, id: Id, value: i32) -> Tried {
        let mut after = self.choices.clone();
        if after.set(&self.content.settings, part, id, value).is_err() {
            return Tried::Barred;
        }
        match &new_problems(self.content, self.choices, &after, self.level)[..] {
            [] => {
                *self.choices = after;
                Tried::Taken
            }
            [Problem { option: None, .. }] => Tried::TooDear,
            _ => Tried::Barred,
        }
    }

    /// Points are saved for the next thing on a list rather than spent further down it.
    fn spend(&mut self, hero: &Hero) {
        let (content, growth) = (self.content, &hero.growth);
        let first = Choices::read(content, &hero.build).0;
        self.raise_stats(&growth.stats, &first);
        for skill in growth.skills.iter().chain(first.skills.keys()).chain(Skill::ALL) {
            let mut tried = Tried::Taken;
            while tried == Tried::Taken {
                tried = self.try_to(Part::Skills, Id::known(skill.key()), self.choices.skill(*skill) + 1);
            }
            if tried == Tried::TooDear {
                break;
            }
        }
        for &id in first.abilities.iter().chain(&growth.abilities) {
            if !self.choices.abilities.contains(&id) && self.try_to(Part::Abilities, id, 1) == Tried::TooDear {
                break;
            }
        }
        let others = content.spells.iter().rev().map(|spell| spell.id);
        for id in first.spells.iter().chain(&growth.spells).copied().chain(others) {
            if !self.choices.spells.contains(&id) && self.try_to(Part::Spells, id, 1) == Tried::TooDear {
                break;
            }
        }
    }

    /// The rotation goes on from level to level: its place is the number of increases since the `first` build.
    fn raise_stats(&mut self, rotation: &[Stat], first: &Choices) {
        let settings = &self.content.settings;
        let sum = |choices: &Choices| Stat::ALL.iter().map(|stat| choices.stat(settings, *stat)).sum::<i32>();
        loop {
            let place = (sum(self.choices) - sum(first)).unsigned_abs() as usize;
            let next = rotation.iter().cycle().skip(place).take(rotation.len()).chain(Stat::ALL);
            let mut tries = next
                .map(|stat| self.try_to(Part::Stats, Id::known(stat.key()), self.choices.stat(settings, *stat) + 1));
            if tries.find(|tried| *tried != Tried::Barred) != Some(Tried::Taken) {
                return;
            }
        }
    }
}
