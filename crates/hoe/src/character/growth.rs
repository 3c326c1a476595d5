//! Spending points as a ready-made hero would.

use fablehowl_campaign::view::Problem;
use fablehowl_rules::Id;

use super::{Budgets, Choices, Part, problems};
use crate::{
    numbers::{Skill, Stat},
    outfit::Outfit,
    pack::{Class, Content, Hero},
};

/// A ready-made hero, a level at a time.
pub(crate) fn grown(content: &Content, hero: &Hero, level: i32) -> Choices {
    let mut choices = Choices::read(content, &hero.build).0;
    (2..=level).for_each(|level| Grower::new(content, &mut choices, level).spend(hero));
    choices
}

/// The class's ready-made hero or, for a homebrew class that has none, that of the class most like it.
fn model(content: &Content, class: Id) -> Option<&Hero> {
    let own = content.classes.get(class)?;
    let archetypes = |class: &Class| class.magic.as_ref().map(|magic| magic.archetypes.clone());
    let unlikeness = |hero: &Hero| {
        let other = content.classes.get(*hero.build.picks(Part::Class.key()).first()?)?;
        Some((
            other.id != class,
            archetypes(other) != archetypes(own),
            other.covers != own.covers,
            other.hybrid != own.hybrid,
        ))
    };
    let heroes = content.heroes.iter().filter_map(|hero| Some((unlikeness(hero)?, &hero.rules)));
    heroes.min_by_key(|(unlikeness, _)| *unlikeness).map(|(_, hero)| hero)
}

/// For a new hero, the ready-made one of their class, keeping their race. For one that has `committed` choices, the
/// rest of their points spent its way.
pub(crate) fn suggestion(content: &Content, choices: &Choices, committed: bool, level: i32) -> Option<Choices> {
    let class = choices.class?;
    let hero = model(content, class)?;
    let mut suggested = if committed { choices.clone() } else { grown(content, hero, level) };
    if suggested.class != Some(class) {
        let kits = content.kits.iter().filter(|kit| kit.classes.is_empty() || kit.classes.contains(&class));
        suggested.kit = kits.min_by_key(|kit| kit.classes.is_empty()).map(|kit| kit.id);
        suggested.class = Some(class);
    }
    if let Some(race) = choices.race.filter(|race| !committed && content.races.get(*race).is_some()) {
        let mut subraces = content.subraces.iter().filter(|subrace| subrace.race == race).map(|subrace| subrace.id);
        suggested.race = Some(race);
        suggested.subrace = subraces.clone().find(|id| Some(*id) == choices.subrace).or_else(|| subraces.next());
    }
    if !committed {
        // What the race or class gives for nothing, or cannot live up to, is spent on something else.
        while let Some(Problem { option: Some(id), .. }) = problems(content, &suggested, level)
            .into_iter()
            .find(|it| it.option.is_some_and(|id| suggested.abilities.contains(&id) || suggested.spells.contains(&id)))
        {
            suggested.abilities.retain(|each| *each != id);
            suggested.spells.retain(|each| *each != id);
        }
    }
    Grower::new(content, &mut suggested, level).spend(hero);
    Some(suggested)
}

struct Grower<'a> {
    content: &'a Content,
    choices: &'a mut Choices,
    level: i32,
    /// What was wrong from the start, which no choice is blamed for.
    old_problems: Vec<Problem>,
}

#[derive(PartialEq)]
enum Tried {
    Taken,
    TooDear,
    Barred,
}

impl<'a> Grower<'a> {
    fn new(content: &'a Content, choices: &'a mut Choices, level: i32) -> Self {
        Self { old_problems: problems(content, choices, level), content, choices, level }
    }

    fn try_to(&mut self, part: Part, id: Id, value: i32) -> Tried {
        let mut after = self.choices.clone();
        if after.set(&self.content.settings, part, id, value).is_err() {
            return Tried::Barred;
        }
        let mut brought = problems(self.content, &after, self.level);
        brought.retain(|problem| !self.old_problems.contains(problem));
        match &brought[..] {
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
        let budgets = Budgets::of(content, self.choices, &Outfit::built(content, self.choices, self.level));
        let most = budgets.of_part(Part::Spells).map_or(0, |budget| budget.total) as usize;
        for id in first.spells.iter().chain(&growth.spells).copied().chain(others) {
            if self.choices.spells.len() < most && !self.choices.spells.contains(&id) {
                self.try_to(Part::Spells, id, 1);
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
