//! What is wrong with a build. It is judged as a whole, so the order of choosing never matters (P15).

use fablehowl_campaign::view::Problem;
use fablehowl_rules::{
    Id,
    pack::{Entry, Shelf},
};

use super::{Budgets, Choices, Part, known_magic};
use crate::{
    numbers::{Skill, Stat, TIERS, Value},
    outfit::Outfit,
    pack::{Ability, Content, Spell},
    source::Source,
};

struct Judge<'a> {
    content: &'a Content,
    choices: &'a Choices,
    outfit: Outfit,
    problems: Vec<Problem>,
}

pub(crate) fn problems(content: &Content, choices: &Choices, level: i32) -> Vec<Problem> {
    let mut judge = Judge { content, choices, outfit: Outfit::built(content, choices, level), problems: Vec::new() };
    judge.foundation();
    judge.numbers();
    for &id in &choices.abilities {
        let reason =
            content.abilities.get(id).map_or_else(|| Some(content.abilities.lacks(id)), |it| judge.against_ability(it));
        judge.note(Part::Abilities, id, reason);
    }
    for &id in &choices.spells {
        let reason =
            content.spells.get(id).map_or_else(|| Some(content.spells.lacks(id)), |it| judge.against_spell(it));
        judge.note(Part::Spells, id, reason);
    }
    for budget in Budgets::of(content, choices, &judge.outfit).0.into_iter().filter(|budget| budget.left() < 0) {
        let message = format!("That is {} more than level {level} gives.", budget.counted(-budget.left()));
        judge.problems.push(budget.part.problem(None, message));
    }
    judge.problems
}

/// What a change brings. A fault that the GM once allowed, or that a changed pack made, is not held against it.
pub(crate) fn new_problems(content: &Content, before: &Choices, after: &Choices, level: i32) -> Vec<Problem> {
    let old = problems(content, before, level);
    let mut new = problems(content, after, level);
    new.retain(|problem| !old.contains(problem));
    new
}

/// H16: levelling up only adds.
pub(crate) fn problems_of_growing(content: &Content, before: &Choices, after: &Choices, level: i32) -> Vec<Problem> {
    let settings = &content.settings;
    let fixed = [
        (Part::Race, before.race != after.race),
        (Part::Subrace, before.subrace != after.subrace),
        (Part::Class, before.class != after.class),
        (Part::Kit, before.kit != after.kit),
    ];
    let fixed = fixed.into_iter().filter(|(_, changed)| *changed);
    let taken_back =
        |part: Part, id, name: &str| part.problem(Some(id), format!("Only a potion of change can take {name} back."));
    let stats = Stat::ALL.iter().filter(|it| after.stat(settings, **it) < before.stat(settings, **it));
    let skills = Skill::ALL.iter().filter(|it| after.skill(**it) < before.skill(**it));
    let abilities = before.abilities.iter().filter(|id| !after.abilities.contains(id));
    let spells = before.spells.iter().filter(|id| !after.spells.contains(id));
    (fixed.map(|(part, _)| part.problem(None, format!("{} is chosen once, and cannot be changed.", part.label()))))
        .chain(stats.map(|it| taken_back(Part::Stats, Id::known(it.key()), it.label())))
        .chain(skills.map(|it| taken_back(Part::Skills, Id::known(it.key()), it.label())))
        .chain(abilities.map(|id| taken_back(Part::Abilities, *id, content.abilities.name(*id))))
        .chain(spells.map(|id| taken_back(Part::Spells, *id, content.spells.name(*id))))
        .chain(new_problems(content, before, after, level))
        .collect()
}

pub(crate) fn in_a_row(problems: &[Problem]) -> String {
    problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join(" ")
}

impl<'a> Judge<'a> {
    fn note(&mut self, part: Part, id: Id, reason: Option<String>) {
        self.problems.extend(reason.map(|reason| part.problem(Some(id), reason)));
    }

    /// A step that takes one entry. `misfit` says why an entry does not go with the earlier steps.
    fn one<T>(
        &mut self,
        part: Part,
        shelf: &Shelf<T>,
        chosen: Option<Id>,
        misfit: impl Fn(&Entry<T>) -> Option<String>,
    ) {
        match chosen {
            Some(id) => self.note(part, id, shelf.get(id).map_or_else(|| Some(shelf.lacks(id)), misfit)),
            None if shelf.iter().any(|entry| misfit(entry).is_none()) => {
                let what = if part == Part::Kit { "starting gear".to_owned() } else { format!("a {}", part.key()) };
                self.problems.push(part.problem(None, format!("Choose {what}.")));
            }
            None => {}
        }
    }

    fn foundation(&mut self) {
        let (content, choices) = (self.content, self.choices);
        self.one(Part::Race, &content.races, choices.race, |_| None);
        self.one(Part::Subrace, &content.subraces, choices.subrace, |subrace| {
            let race = content.races.name(subrace.race);
            (Some(subrace.race) != choices.race).then(|| format!("{} is a subrace of {race}.", subrace.name))
        });
        self.one(Part::Class, &content.classes, choices.class, |_| None);
        self.one(Part::Kit, &content.kits, choices.kit, |kit| other_classes(content, choices, &kit.name, &kit.classes));
    }

    /// H11, H12
    fn numbers(&mut self) {
        let settings = &self.content.settings;
        let highest = settings.stat_cost_limits.iter().copied().max().unwrap_or(settings.stat_start);
        for (stat, _) in self.choices.stats.iter().filter(|(_, value)| **value > highest) {
            self.note(
                Part::Stats,
                Id::known(stat.key()),
                Some(format!("{} can be bought up to {highest}.", stat.label())),
            );
        }
        for (skill, level) in &self.choices.skills {
            let tier = (*level).clamp(1, 5) as usize;
            let opens = settings.skill_levels_open_at[tier - 1];
            let reason = (opens > self.outfit.level)
                .then(|| format!("{} in {} opens at level {opens}.", TIERS[tier], skill.label()));
            self.note(Part::Skills, Id::known(skill.key()), reason);
        }
    }

    fn giver_of(&self, id: Id) -> Option<&'a str> {
        let giver = self.outfit.sources.iter().find(|source| source.traits(self.content).grants.contains(&id));
        giver.map(|source| source.name(self.content))
    }

    /// With racial bonuses, and without gear.
    fn stat(&self, stat: Stat) -> i32 {
        let racial = self.outfit.sources.iter().filter(|source| matches!(source, Source::Race(_) | Source::Subrace(_)));
        let modifiers = racial
            .flat_map(|source| source.traits(self.content).modify.iter())
            .filter(|it| it.value == Value::Stat(stat));
        modifiers
            .map(|it| it.by.typical(|_| self.outfit.level))
            .fold(self.outfit.stats[stat as usize], i32::saturating_add)
    }

    fn against_ability(&self, ability: &Entry<Ability>) -> Option<String> {
        let (content, name, requires) = (self.content, &ability.name, &ability.requires);
        if ability.level > self.outfit.level {
            return Some(format!("{name} opens at level {}.", ability.level));
        }
        if let Some(giver) = self.giver_of(ability.id) {
            return Some(format!("{name} already comes with {giver}."));
        }
        if ability.innate {
            return Some(format!("{name} is innate, and cannot be bought."));
        }
        let abilities = requires.abilities.iter().filter(|id| self.outfit.abilities(content).all(|it| it.id != **id));
        let skills = requires.skills.iter().filter(|(skill, level)| self.choices.skill(**skill) < **level);
        let stats = requires.stats.iter().filter(|(stat, least)| self.stat(**stat) < **least);
        let missing: Vec<String> = (abilities.map(|id| content.abilities.name(*id).to_owned()))
            .chain(skills.map(|(skill, level)| format!("{} at level {level}", skill.label())))
            .chain(stats.map(|(stat, least)| format!("{} {least}", stat.label())))
            .collect();
        other_classes(content, self.choices, name, &ability.classes)
            .or_else(|| (!missing.is_empty()).then(|| format!("{name} needs {}.", missing.join(" and "))))
    }

    /// H44
    fn against_spell(&self, spell: &Entry<Spell>) -> Option<String> {
        let (name, tier, archetype) = (&spell.name, spell.tier, spell.archetype.label());
        if let Some(giver) = self.giver_of(spell.id) {
            return Some(format!("{name} already comes with {giver}."));
        }
        let access =
            known_magic(self.content, &self.outfit).filter(|magic| magic.archetypes.contains(&spell.archetype));
        match access.filter_map(|magic| magic.tiers.get(usize::from(tier) - 1)).min() {
            _ if spell.innate => Some(format!("{name} cannot be learnt.")),
            None => Some(format!("{name} is tier {tier} {archetype} magic, which this hero has no way into.")),
            Some(opens) if *opens > self.outfit.level => {
                Some(format!("{name} is of tier {tier}, which opens at level {opens}."))
            }
            Some(_) => None,
        }
    }
}

fn other_classes(content: &Content, choices: &Choices, name: &str, classes: &[Id]) -> Option<String> {
    let is_open = classes.is_empty() || choices.class.is_some_and(|class| classes.contains(&class));
    (!is_open).then(|| {
        let classes: Vec<&str> = classes.iter().map(|class| content.classes.name(*class)).collect();
        format!("{name} is for another class: {}.", classes.join(", "))
    })
}
