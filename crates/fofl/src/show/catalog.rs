//! The packs' entries, as cards to read.

use fablehowl_campaign::view::{Catalog, Difficulty, EntryCard, EntryKind, Named, belongings};
use fablehowl_rules::{
    Id,
    pack::Entry,
    prose::{capitalised, listed},
};

use super::reading;
use crate::{
    character::{Choices, Part},
    gear,
    numbers::Category,
    pack::{
        Ability, AbilityKind, Background, Block, Class, Content, Features, Hero, Item, Lineage, Per, Species, Subclass,
        System, Training, Weapon,
    },
    rest::Rest,
    rolls::Listed,
    source::Source,
};

const DIFFICULTIES: [&str; 5] = ["Easy", "Moderate", "Hard", "Very hard", "Legendary"];

pub(super) fn of(content: &Content) -> Catalog {
    let effects = content.effects.iter().map(|effect| EntryCard {
        rules: reading::effect(content, effect),
        ..EntryCard::of(EntryKind::Effect, effect, if effect.harmful { "Harmful status" } else { "Status" })
    });
    let entries = (content.references.iter().map(|rule| EntryCard::of(EntryKind::Rule, rule, "Rule")))
        .chain(content.systems.iter().map(system))
        .chain(content.species.iter().map(|it| species(content, it)))
        .chain(content.lineages.iter().map(|it| lineage(content, it)))
        .chain(content.backgrounds.iter().map(|it| background(content, it)))
        .chain(content.classes.iter().map(|it| class(content, it)))
        .chain(content.subclasses.iter().map(|it| subclass(content, it)))
        .chain(content.abilities.iter().map(|it| ability(content, it)))
        .chain(content.trainings.iter().map(|it| training(content, it)))
        .chain(content.items.iter().map(|it| item(content, it)))
        .chain(effects)
        .chain(content.creatures.iter().map(|it| creature(content, it)))
        .chain(content.heroes.iter().map(|it| hero(content, it)))
        .chain(content.setting_entries.iter().map(EntryCard::setting));
    let difficulties = DIFFICULTIES.into_iter().zip(content.settings.difficulties);
    Catalog {
        entries: entries.collect(),
        tests: Listed::all(content).map(|test| Named { id: test.id, name: test.name.to_owned() }).collect(),
        difficulties: difficulties.map(|(name, value)| Difficulty { name: name.to_owned(), value }).collect(),
        costs: Category::ALL.iter().map(|cost| Named::new(cost.key(), cost.label())).collect(),
        rests: Rest::ALL.iter().map(|rest| Named::new(rest.key(), rest.label())).collect(),
        graded_rests: vec![Id::known(Rest::Long.key())],
        top_level: content.settings.top_level,
        uses_experience: false,
        uses_opener: false,
        uses_workshop: content.gazetteer.customs.workshop.is_some(),
    }
}

/// The card of one of a step's options.
pub(super) fn option(content: &Content, part: Part, id: Id) -> EntryCard {
    let card = match part {
        Part::Species => content.species.get(id).map(|it| species(content, it)),
        Part::Lineage => content.lineages.get(id).map(|it| lineage(content, it)),
        Part::Background => content.backgrounds.get(id).map(|it| background(content, it)),
        Part::Class => content.classes.get(id).map(|it| class(content, it)),
        Part::Subclass => content.subclasses.get(id).map(|it| subclass(content, it)),
        Part::System => content.systems.get(id).map(system),
        Part::Trainings => content.trainings.get(id).map(|it| training(content, it)),
        Part::Readied => content.items.get(id).map(|it| item(content, it)),
        Part::Skills | Part::Charms | Part::Specials | Part::Pinnacle => {
            content.abilities.get(id).map(|it| ability(content, it))
        }
        Part::Method | Part::Stats | Part::Increases | Part::Pools => {
            part.find(content, id).map(|name| EntryCard::bare(EntryKind::Rule, id, name, ""))
        }
    };
    card.unwrap_or_else(|| EntryCard::lost(EntryKind::Rule, id))
}

/// The card of what a creature is, if this is such an entry.
pub(super) fn origin(content: &Content, source: Source) -> Option<EntryCard> {
    match source {
        Source::Species(it) => Some(species(content, &content.species[it])),
        Source::Lineage(it) => Some(lineage(content, &content.lineages[it])),
        Source::Background(it) => Some(background(content, &content.backgrounds[it])),
        Source::Class(it) => Some(class(content, &content.classes[it])),
        Source::Subclass(it) => Some(subclass(content, &content.subclasses[it])),
        Source::Block(it) => Some(creature(content, &content.creatures[it])),
        Source::Ability(_) | Source::Item(_) | Source::Effect(_) => None,
    }
}

pub(super) fn system(system: &Entry<System>) -> EntryCard {
    let [one, several] = &system.noun;
    let pools = system.pools.iter().filter(|pool| !pool.size.terms().is_empty()).map(|pool| {
        let milestone =
            pool.milestone.map_or(String::new(), |it| format!(", and {} more every {} levels", it.adds, it.every));
        let opens = if pool.opens > 1 { format!(", from level {}", pool.opens) } else { String::new() };
        format!(
            "{}: {}{milestone}{opens}{}.",
            pool.name,
            pool.size,
            pool.most.map_or(String::new(), |most| format!(", at most {most}"))
        )
    });
    let rules =
        [format!("Picks among {several}: {}. A pick learns a new {one}, or improves one that is known.", system.known)]
            .into_iter();
    let placed = (!system.placed.terms().is_empty())
        .then(|| format!("{} to place for good: {}.", capitalised(&system.unit), system.placed));
    let readied =
        system.readies.iter().map(|it| format!("{} readied at a long rest: {}.", capitalised(&it.name), it.count));
    EntryCard {
        facts: vec![format!("Key stat: {}", system.stat.label())],
        rules: rules.chain(placed).chain(pools).chain(readied).collect(),
        ..EntryCard::of(EntryKind::Rule, system, "Special action system")
    }
}

fn species(content: &Content, species: &Entry<Species>) -> EntryCard {
    EntryCard {
        facts: species
            .tags
            .iter()
            .map(|tag| capitalised(tag.as_str()))
            .chain([format!("Speed {} ft", species.speed)])
            .collect(),
        rules: reading::traits(content, &species.traits),
        ..EntryCard::of(EntryKind::Ancestry, species, "Species")
    }
}

fn lineage(content: &Content, lineage: &Entry<Lineage>) -> EntryCard {
    let caption = format!("{} lineage", content.species.name(lineage.species));
    EntryCard {
        rules: reading::traits(content, &lineage.traits),
        ..EntryCard::of(EntryKind::Ancestry, lineage, caption)
    }
}

fn background(content: &Content, it: &Entry<Background>) -> EntryCard {
    EntryCard {
        facts: vec![format!("{} gold", it.gold)],
        rules: reading::traits(content, &it.traits)
            .into_iter()
            .chain(belongings(&content.items, &[], &it.carried))
            .collect(),
        ..EntryCard::of(EntryKind::Background, it, "Background")
    }
}

fn features<'a>(content: &'a Content, features: &'a Features) -> impl Iterator<Item = String> + 'a {
    features
        .iter()
        .map(|(level, ids)| format!("Level {level}: {}.", listed(ids.iter().map(|id| content.abilities.name(*id)))))
}

fn class(content: &Content, class: &Entry<Class>) -> EntryCard {
    let systems = class.systems.iter().map(|id| content.systems.name(*id)).collect::<Vec<_>>().join(" or ");
    let pinnacles = listed(class.pinnacles.iter().map(|id| content.abilities.name(*id)));
    EntryCard {
        facts: ([format!("Hit die d{}", class.hit_die), format!("AC {:+}", class.defence), systems].into_iter())
            .chain(class.stat.map(|stat| format!("Key stat: {}", stat.label())))
            .chain(class.covers.iter().map(|need| need.label().to_owned()))
            .collect(),
        rules: (reading::traits(content, &class.traits).into_iter().chain(belongings(
            &content.items,
            &class.worn,
            &class.carried,
        )))
        .chain(features(content, &class.features))
        .chain((!pinnacles.is_empty()).then(|| format!("Level {}: one of {pinnacles}.", content.settings.top_level)))
        .collect(),
        ..EntryCard::of(EntryKind::Class, class, "Class")
    }
}

fn subclass(content: &Content, it: &Entry<Subclass>) -> EntryCard {
    EntryCard {
        rules: reading::traits(content, &it.traits).into_iter().chain(features(content, &it.features)).collect(),
        ..EntryCard::of(EntryKind::Class, it, format!("{} subclass", content.classes.name(it.class)))
    }
}

pub(super) fn ability(content: &Content, ability: &Entry<Ability>) -> EntryCard {
    let noun = match ability.system.and_then(|id| content.systems.get(id)) {
        _ if ability.charm => "charm".to_owned(),
        Some(system) => system.noun[0].clone(),
        None => ability.kind.label().to_lowercase(),
    };
    let caption = if ability.level > 1 { format!("Level {} {noun}", ability.level) } else { capitalised(&noun) };
    let kind = if ability.kind == AbilityKind::Special { EntryKind::Spell } else { EntryKind::Ability };
    let (action, system) = (ability.action.iter(), ability.system);
    EntryCard {
        facts: action.clone().flat_map(|action| reading::action_facts(content, action, system)).collect(),
        rules: (action
            .flat_map(|action| reading::action(content, action, system))
            .chain(reading::traits(content, &ability.traits)))
        .chain(ability.replaces.map(|id| format!("Takes the place of {}.", content.abilities.name(id))))
        .chain(
            (ability.improvable > 0)
                .then(|| format!("Later picks can add up to {} to its boosts.", ability.improvable)),
        )
        .collect(),
        ..EntryCard::of(kind, ability, caption)
    }
}

pub(super) fn training(content: &Content, training: &Entry<Training>) -> EntryCard {
    let weapons =
        content.items.iter().filter(|item| item.weapon.is_some() && training.weapons.iter().any(|word| item.is(*word)));
    let weapons = Some(listed(weapons.map(|item| &item.name))).filter(|list| !list.is_empty());
    let check = training.stat.map(|stat| format!("Adds the Level Bonus to checks of {} in it.", stat.label()));
    EntryCard {
        rules: check
            .into_iter()
            .chain(weapons.map(|list| format!("Gives proficiency and the trained actions with {list}.")))
            .collect(),
        ..EntryCard::of(EntryKind::Ability, training, training.kind.label())
    }
}

fn weapon_facts(weapon: &Weapon) -> impl Iterator<Item = String> {
    let range = weapon.range.map(|range| format!("{} {range} ft", if weapon.thrown { "Thrown" } else { "Range" }));
    ([format!("{} {}", weapon.dice, weapon.kind.label())].into_iter())
        .chain((weapon.reach > 5).then(|| format!("Reach {} ft", weapon.reach)))
        .chain(range)
        .chain(weapon.two_handed.then(|| "Two-handed".to_owned()))
        .chain(reading::exclusions(Category::bits(&weapon.excludes), &[]))
}

pub(super) fn item(content: &Content, item: &Entry<Item>) -> EntryCard {
    let caption = item.armor.map_or(item.kind.label().to_owned(), |armor| format!("{} armour", armor.burden.label()));
    let spell = item.spell.and_then(|id| content.abilities.get(id));
    let casts = spell.iter().map(|spell| {
        let per = item.per.unwrap_or(Per::LongRest).label();
        format!(
            "Casts {} at no cost, {}.",
            spell.name,
            item.charges.map_or("without limit".to_owned(), |it| format!("{it} × {per}"))
        )
    });
    let made = item.made_from.map(|base| format!("Made by casting that into {}.", content.items.name(base)));
    let actions = item
        .weapon
        .iter()
        .flat_map(|it| [("Gives", &it.actions), ("With training, gives", &it.trained)])
        .filter(|(_, ids)| !ids.is_empty());
    let action = item.action.as_ref().or(spell.and_then(|spell| spell.action.as_ref()));
    EntryCard {
        facts: (item
            .weapon
            .iter()
            .flat_map(weapon_facts)
            .chain(item.armor.map(|armor| format!("AC {:+}", armor.bonus))))
        .chain(gear::strength_for(content, item).map(|needs| format!("Needs Strength {needs}")))
        .chain(item.action.iter().flat_map(|action| reading::action_facts(content, action, None)))
        .chain((item.weight > 0).then(|| format!("{} lb", item.weight)))
        .chain([format!("Worth {} gold", item.value)])
        .collect(),
        rules: (actions
            .map(|(verb, ids)| format!("{verb} {}.", listed(ids.iter().map(|id| content.abilities.name(*id))))))
        .chain(casts)
        .chain(
            action
                .iter()
                .flat_map(|action| reading::action(content, action, None))
                .filter(|it| spell.is_none() || !it.starts_with("Up-casting")),
        )
        .chain(reading::traits(content, &item.traits))
        .chain(made)
        .chain(content.gazetteer.ware(item.id).into_iter().flat_map(|ware| ware.rules()))
        .collect(),
        ..EntryCard::of(EntryKind::Item, item, caption)
    }
}

fn creature(content: &Content, block: &Entry<Block>) -> EntryCard {
    let tags: String = block.tags.iter().map(|tag| format!(" {tag}")).collect();
    let weapon = block
        .weapon
        .iter()
        .map(|it| format!("{}: {}.", it.name.as_deref().unwrap_or("Weapon"), listed(weapon_facts(it))));
    EntryCard {
        facts: vec![
            format!("{} hit points", block.health),
            format!("AC {}", block.ac),
            format!("Speed {} ft", block.speed),
        ],
        rules: weapon
            .chain(reading::traits(content, &block.traits))
            .chain(belongings(&content.items, &block.worn, &block.carried))
            .collect(),
        ..EntryCard::of(EntryKind::Creature, block, format!("Level {}{tags}", block.level))
    }
}

fn hero(content: &Content, hero: &Entry<Hero>) -> EntryCard {
    let choices = Choices::read(&hero.build).0;
    let class = choices.one(Part::Class).and_then(|id| content.classes.get(id));
    let picks = [Part::Specials, Part::Charms, Part::Readied]
        .into_iter()
        .flat_map(|part| choices.of(part).iter().map(move |(id, _)| part.name_of(content, *id)));
    EntryCard {
        facts: class.iter().flat_map(|class| &class.covers).map(|need| need.label().to_owned()).collect(),
        rules: Some(listed(picks))
            .filter(|list| !list.is_empty())
            .map(|list| format!("Starts with {list}."))
            .into_iter()
            .collect(),
        ..EntryCard::of(EntryKind::Hero, hero, choices.calling(content))
    }
}

pub(super) fn item_or_lost(content: &Content, id: fablehowl_rules::Id) -> EntryCard {
    let Some(entry) = content.items.get(id) else { return EntryCard::lost(EntryKind::Item, id) };
    item(content, entry)
}
