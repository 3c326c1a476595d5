//! The character sheet (H18).

use fablehowl_campaign::{
    Command, Who,
    view::{EntryCard, EntryList, GearLine, NumberGroup, Offer, Progress, SheetFacts},
};
use fablehowl_rules::Id;

use super::{catalog, figures, offers};
use crate::{
    Lens, Stage,
    body::Makeup,
    character, experience,
    moves::Move,
    numbers::{Skill, Stat},
    source::Source,
    terms::Slot,
};

pub(super) fn facts(lens: &Lens<'_>, who: Who) -> SheetFacts {
    let stage = lens.stage;
    let (content, body, outfit) = (stage.content, &stage[who].body, &stage.profile(who).outfit);
    let settings = &content.settings;
    let story = match &body.makeup {
        Makeup::Block(id) => content.creatures.get(*id).map(|block| &block.text),
        Makeup::Built(_) => body.ready_made.and_then(|id| content.heroes.get(id)).map(|hero| &hero.text),
    };
    SheetFacts {
        groups: groups(stage, who),
        lists: lists(stage, who),
        gear: gear(lens, who),
        progress: body.choices().map(|_| Progress {
            experience: body.experience,
            from: experience::threshold(settings, outfit.level),
            next: (outfit.level < settings.top_level).then(|| experience::threshold(settings, outfit.level + 1)),
        }),
        notices: match &body.makeup {
            Makeup::Built(choices) => {
                character::problems(content, choices, outfit.level).into_iter().map(|it| it.message).collect()
            }
            Makeup::Block(id) => outfit.block.is_none().then(|| content.creatures.lacks(*id)).into_iter().collect(),
        },
        given_story: story.cloned().unwrap_or_default(),
    }
}

fn groups(stage: &Stage<'_>, who: Who) -> Vec<NumberGroup> {
    let groups = [
        ("Combat", figures::combat(stage, who)),
        ("Stats", Stat::ALL.iter().map(|stat| figures::stat(stage, who, *stat)).collect()),
        ("Skills", Skill::ALL.iter().map(|skill| figures::skill(stage, who, *skill)).collect()),
        ("Other", figures::extras(stage, who)),
    ];
    let groups = groups.into_iter().filter(|(_, numbers)| !numbers.is_empty());
    groups.map(|(title, numbers)| NumberGroup { title: title.to_owned(), numbers }).collect()
}

fn lists(stage: &Stage<'_>, who: Who) -> Vec<EntryList> {
    let (content, outfit) = (stage.content, &stage.profile(who).outfit);
    let origins = outfit.sources.iter().filter_map(|source| match *source {
        Source::Race(race) => Some(catalog::race(content, &content.races[race])),
        Source::Subrace(subrace) => Some(catalog::subrace(content, &content.subraces[subrace])),
        Source::Class(class) => Some(catalog::class(content, &content.classes[class])),
        Source::Block(block) => Some(catalog::creature(content, &content.creatures[block])),
        _ => None,
    });
    let list = |title: &str, empty: &str, entries: Vec<EntryCard>| EntryList {
        title: title.to_owned(),
        empty: empty.to_owned(),
        entries,
    };
    let abilities = outfit.abilities(content).map(|ability| catalog::ability(content, ability));
    let spells: Vec<_> = outfit.spells.iter().map(|spell| catalog::spell(content, &content.spells[*spell])).collect();
    let is_caster = !spells.is_empty() || character::known_magic(content, outfit).next().is_some();
    [list("Abilities", "Abilities are bought with ability points.", abilities.collect())]
        .into_iter()
        .chain(is_caster.then(|| list("Spells", "Spells are learnt when levelling up.", spells)))
        .chain([list("Nature and calling", "The packs no longer say.", origins.collect())])
        .collect()
}

fn gear(lens: &Lens<'_>, who: Who) -> Vec<GearLine> {
    let (stage, creature) = (lens.stage, &lens.stage[who]);
    let using = |item: Id| {
        let offer = Move::find(stage, who, item).map(|it| offers::of_move(lens, who, it));
        offer.map(|offer| Offer { label: "Use".to_owned(), ..offer })
    };
    let worn = Slot::ALL.iter().filter_map(|&slot| {
        let worn = creature.worn.iter().find(|worn| worn.slot == stage.content.terms.slot(slot))?;
        let offers = using(worn.item).into_iter().chain([offers::put_away(lens, who, slot)]).collect();
        Some(GearLine { entry: lens.worn_card(worn), count: 1, slot: Some(slot.label().to_owned()), offers })
    });
    let carried = creature.carried.iter().map(|stack| {
        let readying = offers::readying(lens, who, stack.item);
        let drop = Offer::new("Drop", "Gear", Command::Drop { who: creature.id, item: stack.item, count: 1 });
        let offers =
            using(stack.item).filter(|_| readying.is_empty()).into_iter().chain(readying).chain([drop]).collect();
        GearLine { entry: lens.item_card(stack.item), count: stack.count, slot: None, offers }
    });
    worn.chain(carried).collect()
}
