//! Spending a build's picks for it: for ready-made heroes, and as the builder's suggestion.

use fablehowl_rules::Id;

use super::{Choices, Draft, Part};
use crate::pack::{Content, Growth};

/// Whatever is left to spend goes where `growth` says, and then on the first thing that fits.
pub(crate) fn grown(content: &Content, mut choices: Choices, growth: &Growth, level: i32) -> Choices {
    let stats = growth.stats.iter().map(|stat| Id::known(stat.key())).collect();
    let placed = choices.of(Part::Pools).iter().map(|(pool, _)| *pool).collect();
    let wishes: [(Part, Vec<Id>); 8] = [
        (Part::Pinnacle, growth.pinnacle.into_iter().collect()),
        (Part::Increases, stats),
        (Part::Skills, growth.skills.clone()),
        (Part::Trainings, Vec::new()),
        (Part::Pools, if growth.pools.is_empty() { placed } else { growth.pools.clone() }),
        (Part::Charms, growth.charms.clone()),
        (Part::Specials, growth.specials.clone()),
        (Part::Readied, growth.readied.clone()),
    ];
    for (part, wishes) in wishes {
        let mut outfit = Draft::new(content, &choices, level).outfit;
        let mut used = vec![false; wishes.len()];
        loop {
            let draft = Draft { content, choices: &choices, outfit };
            let Some(spent) = draft.budget(part).filter(|budget| budget.left() > 0).map(|budget| budget.spent) else {
                break;
            };
            let options = draft.options(part);
            let fits = |id: &Id| options.contains(id) && draft.can_raise(part, *id);
            let in_rotation = matches!(part, Part::Increases | Part::Pools);
            let first = if in_rotation { spent as usize } else { 0 };
            let wished = (first..first + wishes.len())
                .map(|place| place % wishes.len())
                .find(|it| !used[*it] && fits(&wishes[*it]));
            let Some(id) = wished.map(|place| wishes[place]).or_else(|| options.iter().copied().find(fits)) else {
                break;
            };
            wished.into_iter().for_each(|place| used[place] = !in_rotation);
            outfit = draft.outfit;
            choices.set(part, id, choices.count(part, id) + 1);
            if !in_rotation {
                outfit = Draft::new(content, &choices, level).outfit;
            }
        }
    }
    choices
}

/// For a new hero, the class's ready-made build with the people chosen; for one who has levelled up, a way to spend it.
pub(crate) fn suggestion(content: &Content, choices: &Choices, is_made: bool, level: i32) -> Option<Choices> {
    let class = choices.one(Part::Class)?;
    let heroes = content.heroes.iter().map(|hero| (Choices::read(&hero.build).0, &hero.growth));
    // A homebrew class has no ready-made hero, and borrows one that has its system.
    let model = heroes.min_by_key(|(build, _)| {
        (build.one(Part::Class) != Some(class), build.system(content) != choices.system(content))
    });
    if is_made {
        let mut grown = grown(content, choices.clone(), model.map_or(&Growth::default(), |(_, growth)| growth), level);
        grown.0.remove(&Part::Readied);
        choices.of(Part::Readied).iter().for_each(|(id, _)| grown.set(Part::Readied, *id, 1));
        return (grown != *choices).then_some(grown);
    }
    let (mut build, growth) = model?;
    build.set(Part::Class, class, 1);
    if choices.one(Part::Species).is_some() {
        build.0.remove(&Part::Lineage);
    }
    for part in [Part::Species, Part::Lineage, Part::Background, Part::Subclass, Part::System] {
        let options = Draft::new(content, &build, level).options(part);
        let own = choices.one(part).or(build.one(part)).filter(|id| options.contains(id));
        own.or(options.first().copied()).into_iter().for_each(|id| build.set(part, id, 1));
    }
    // What the player's own people or system have made unfit is chosen afresh.
    while let Some(problem) = Draft::new(content, &build, 1).problems().into_iter().next() {
        let part = Part::try_from(problem.step.to_string()).ok()?;
        let id = problem.option.or(build.one(part)).filter(|id| build.count(part, *id) > 0)?;
        build.set(part, id, 0);
    }
    Some(grown(content, build, growth, level))
}
