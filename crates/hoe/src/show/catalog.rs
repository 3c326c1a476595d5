//! The packs' entries, as cards to read.

use fablehowl_campaign::view::{Catalog, Difficulty, EntryCard, EntryKind, Named, belongings};
use fablehowl_rules::{Id, pack::Entry, prose::listed};

use super::{capitalised, card, counted, reading::Reader};
use crate::{
    action::COSTS,
    character::Choices,
    death::REST,
    magic,
    numbers::{Skill, Test},
    pack::{Ability, Action, Block, Class, Content, Cost, Hero, Item, Kit, Magic, Race, Spell, Subrace, Weapon},
};

/// H6
const DIFFICULTIES: [&str; 5] = ["Easy", "Ordinary", "Hard", "Very hard", "Heroic"];

pub(super) fn of(content: &Content) -> Catalog {
    let effects = content.effects.iter().map(|effect| EntryCard {
        rules: Reader::new(content).effect(effect, None),
        ..EntryCard::of(EntryKind::Effect, effect, if effect.harmful { "Harmful effect" } else { "Effect" })
    });
    let entries = (content.references.iter().map(|rule| EntryCard::of(EntryKind::Rule, rule, "Rule")))
        .chain(content.races.iter().map(|it| race(content, it)))
        .chain(content.subraces.iter().map(|it| subrace(content, it)))
        .chain(content.classes.iter().map(|it| class(content, it)))
        .chain(content.abilities.iter().map(|it| ability(content, it)))
        .chain(content.spells.iter().map(|it| spell(content, it)))
        .chain(content.items.iter().map(|it| item(content, it)))
        .chain(effects)
        .chain(content.creatures.iter().map(|it| creature(content, it)))
        .chain(content.heroes.iter().map(|it| hero(content, it)))
        .chain(content.setting_entries.iter().map(EntryCard::setting));
    let difficulties = DIFFICULTIES.into_iter().zip(content.settings.difficulties);
    Catalog {
        entries: entries.collect(),
        tests: Test::all().map(|test| Named::new(test.value().key(), test.value().label())).collect(),
        difficulties: difficulties.map(|(name, value)| Difficulty { name: name.to_owned(), value }).collect(),
        costs: COSTS.iter().map(|(id, name, _)| Named::new(id, *name)).collect(),
        rests: vec![Named::new(REST, "Until next morning")],
        graded_rests: vec![Id::known(REST)],
        top_level: content.settings.top_level,
        uses_experience: true,
        uses_opener: true,
        uses_workshop: content.gazetteer.customs.workshop.is_some(),
    }
}

pub(super) fn race(content: &Content, race: &Entry<Race>) -> EntryCard {
    EntryCard { rules: Reader::new(content).traits(race.traits()), ..EntryCard::of(EntryKind::Ancestry, race, "Race") }
}

pub(super) fn subrace(content: &Content, subrace: &Entry<Subrace>) -> EntryCard {
    let caption = format!("{} subrace", content.races.name(subrace.race));
    EntryCard {
        rules: Reader::new(content).traits(subrace.traits()),
        ..EntryCard::of(EntryKind::Ancestry, subrace, caption)
    }
}

fn access(Magic { archetypes, tiers, known }: &Magic) -> String {
    let (archetypes, tiers) =
        (listed(archetypes.iter().map(|it| it.label())), listed(tiers.iter().map(i32::to_string)));
    format!("Learns {known} spells of {archetypes} magic. Tiers open at level {tiers}.")
}

pub(super) fn class(content: &Content, class: &Entry<Class>) -> EntryCard {
    let health = format!("Health {}, +{} a level", class.health, class.health_per_level);
    let hybrid =
        (!class.hybrid.is_empty()).then(|| format!("Hybrid {}", listed(class.hybrid.iter().map(|it| it.label()))));
    EntryCard {
        facts: [health]
            .into_iter()
            .chain(hybrid)
            .chain(class.covers.iter().map(|need| need.label().to_owned()))
            .collect(),
        rules: class.magic.iter().map(access).chain(Reader::new(content).traits(class.traits())).collect(),
        ..EntryCard::of(EntryKind::Class, class, "Class")
    }
}

fn limits(action: &Action) -> impl Iterator<Item = String> {
    let cooldown = (action.cooldown > 0).then(|| format!("Cooldown {}", action.cooldown));
    cooldown.into_iter().chain(action.once_per_rest.then(|| "Once between rests".to_owned()))
}

pub(super) fn ability(content: &Content, ability: &Entry<Ability>) -> EntryCard {
    let caption = if ability.innate { "Innate ability".to_owned() } else { format!("Level {} ability", ability.level) };
    let action = ability.action.as_ref();
    EntryCard {
        facts: action.into_iter().flat_map(|it| [it.cost.label().to_owned()].into_iter().chain(limits(it))).collect(),
        rules: (action.into_iter().flat_map(|action| Reader::new(content).action(action, None)))
            .chain(ability.magic.iter().map(access))
            .chain(Reader::new(content).traits(ability.traits()))
            .collect(),
        ..EntryCard::of(EntryKind::Ability, ability, caption)
    }
}

pub(super) fn spell(content: &Content, spell: &Entry<Spell>) -> EntryCard {
    let time = match spell.casting_time {
        0 => Cost::Quick.label().to_owned(),
        rounds => format!("Casting time {}", counted(rounds.into(), "round")),
    };
    let needs =
        format!("{} magic, needs {}", spell.archetype.label(), magic::by_tier(content.settings.spell_minimums, spell));
    EntryCard {
        facts: [time].into_iter().chain(limits(&spell.action)).chain([needs]).collect(),
        rules: Reader::new(content).action(&spell.action, Some(spell)),
        ..EntryCard::of(EntryKind::Spell, spell, format!("Tier {} {} spell", spell.tier, spell.element.label()))
    }
}

fn weapon_facts(weapon: &Weapon) -> impl Iterator<Item = String> {
    let element = weapon.element.map_or(String::new(), |element| format!(" {}", element.label()));
    let edges =
        [(weapon.vs_maneuvers, "Maneuvers"), (weapon.vs_dodge, "Dodge")].into_iter().filter(|(edge, _)| *edge != 0);
    [format!("{}{element} damage", weapon.damage)]
        .into_iter()
        .chain(edges.map(|(edge, style)| format!("{edge:+} against {style}")))
}

fn item(content: &Content, item: &Entry<Item>) -> EntryCard {
    let caption = item
        .weapon
        .as_ref()
        .map_or(item.kind.label().to_owned(), |it| format!("{} weapon", capitalised(it.kind.label())));
    let written = item.spell.and_then(|spell| content.spells.get(spell)).into_iter().flat_map(|spell| {
        [format!("Casts {} for someone with rune use.", spell.name)]
            .into_iter()
            .chain(Reader::new(content).action(&spell.action, Some(spell)))
    });
    EntryCard {
        facts: (item.weapon.iter().flat_map(weapon_facts).chain(item.action.iter().flat_map(limits)))
            .chain(
                (!item.fits.is_empty())
                    .then(|| format!("For: {}", listed(item.fits.iter().map(|it| it.label().to_lowercase())))),
            )
            .chain([format!("Worth {} gold", item.value)])
            .collect(),
        rules: (item.action.iter().flat_map(|action| Reader::new(content).action(action, None)))
            .chain(written)
            .chain(content.gazetteer.ware(item.id).into_iter().flat_map(|ware| ware.rules()))
            .chain(Reader::new(content).traits(item.traits()))
            .collect(),
        ..EntryCard::of(EntryKind::Item, item, caption)
    }
}

pub(super) fn item_or_lost(content: &Content, id: Id) -> EntryCard {
    content.items.get(id).map_or_else(|| EntryCard::lost(EntryKind::Item, id), |entry| item(content, entry))
}

pub(super) fn kit(content: &Content, kit: &Entry<Kit>) -> EntryCard {
    EntryCard {
        facts: vec![format!("{} gold", kit.gold)],
        rules: belongings(&content.items, &kit.worn, &kit.carried).collect(),
        ..EntryCard::of(EntryKind::Item, kit, "Starting gear")
    }
}

pub(super) fn creature(content: &Content, block: &Entry<Block>) -> EntryCard {
    let tags: String = block.tags.iter().map(|tag| format!(" {tag}")).collect();
    let weapon = block
        .weapon
        .iter()
        .map(|it| format!("{}: {}.", it.name.as_deref().unwrap_or("Weapon"), listed(weapon_facts(it))));
    EntryCard {
        facts: vec![
            format!("Health {}", block.health),
            format!("Attack {:+}", block.attack),
            format!("Maneuvers {:+}", block.maneuvers),
            format!("{} {:+}", Skill::Dodge.label(), block.dodge),
            format!("Rating {}", block.rating),
            format!("{} experience", block.experience),
        ],
        rules: weapon
            .chain(Reader::new(content).traits(block.traits()))
            .chain(belongings(&content.items, &block.worn, &block.carried))
            .collect(),
        ..EntryCard::of(EntryKind::Creature, block, format!("Level {}{tags}", block.level))
    }
}

fn hero(content: &Content, hero: &Entry<Hero>) -> EntryCard {
    let choices = Choices::read(content, &hero.build).0;
    let covers = choices.class.and_then(|id| content.classes.get(id)).into_iter().flat_map(|class| &class.covers);
    let abilities = choices.abilities.iter().map(|id| content.abilities.name(*id));
    let powers = listed(abilities.chain(choices.spells.iter().map(|id| content.spells.name(*id))));
    EntryCard {
        facts: covers.map(|need| need.label().to_owned()).collect(),
        rules: (!powers.is_empty()).then(|| format!("Knows {powers}.")).into_iter().collect(),
        ..EntryCard::of(EntryKind::Hero, hero, card::calling(content, &choices))
    }
}
