//! The character sheet.

use fablehowl_campaign::{
    Command, Who,
    view::{EntryList, GearLine, NumberGroup, Offer, SheetFacts},
};
use fablehowl_rules::{
    Id,
    prose::{capitalised, counted},
};

use super::{catalog, figures, offers};
use crate::{
    Lens, Move, Stage, body::Makeup, character, gear, numbers::Category, pack::AbilityKind, source::Source, terms::Slot,
};

pub(super) fn facts(lens: &Lens<'_>, who: Who) -> SheetFacts {
    let (stage, content, body) = (lens.stage, lens.stage.content, &lens.stage[who].body);
    let (story, notices) = match &body.makeup {
        Makeup::Block(id) => {
            let block = content.creatures.get(*id);
            (
                block.map(|block| &block.text),
                block.is_none().then(|| content.creatures.lacks(*id)).into_iter().collect(),
            )
        }
        Makeup::Built { choices, level } => (
            body.ready_made.and_then(|id| content.heroes.get(id)).map(|hero| &hero.text),
            character::problems(content, choices, *level).into_iter().map(|it| it.message).collect(),
        ),
    };
    let groups = [
        ("Combat", figures::combat(stage, who)),
        ("Stats", figures::stats(stage, who)),
        ("Saving throws", figures::listed(stage, who, false)),
        ("Trained checks", figures::listed(stage, who, true)),
    ];
    let groups = groups.into_iter().filter(|(_, numbers)| !numbers.is_empty());
    SheetFacts {
        groups: groups.map(|(title, numbers)| NumberGroup { title: title.to_owned(), numbers }).collect(),
        lists: lists(stage, who),
        gear: gear(lens, who),
        progress: None,
        notices,
        given_story: story.cloned().unwrap_or_default(),
    }
}

fn lists(stage: &Stage<'_>, who: Who) -> Vec<EntryList> {
    let (content, outfit) = (stage.content, &stage.profile(who).outfit);
    let abilities = |kind: AbilityKind| {
        let cards = outfit.counting(content).filter_map(|held| {
            let Source::Ability(ability) = held.source else { return None };
            let mut card = (content.abilities[ability].kind == kind)
                .then(|| catalog::ability(content, &content.abilities[ability]))?;
            card.facts.extend((held.passing.extra > 0).then(|| counted(held.passing.extra, "boost")));
            Some(card)
        });
        cards.collect::<Vec<_>>()
    };
    let system = outfit.system.map(|system| &content.systems[system]);
    let origins = outfit.gained.iter().filter_map(|held| catalog::origin(content, held.source));
    let readied = stage[who].body.readied.iter().map(|id| catalog::item_or_lost(content, *id));
    let lists = [
        (system.map_or("Special actions".to_owned(), |it| capitalised(&it.noun[1])), abilities(AbilityKind::Special)),
        (format!("Readied {}", outfit.readies(content).map_or("things", |it| &it.name)), readied.collect()),
        ("Features".to_owned(), abilities(AbilityKind::Feature)),
        ("Skills".to_owned(), abilities(AbilityKind::Skill)),
        (
            "Training".to_owned(),
            outfit.trainings.iter().map(|it| catalog::training(content, &content.trainings[*it])).collect(),
        ),
        ("Nature and calling".to_owned(), origins.chain(system.map(catalog::system)).collect()),
        ("Basic actions".to_owned(), abilities(AbilityKind::Basic)),
    ];
    let lists = lists.into_iter().filter(|(_, entries)| !entries.is_empty());
    lists.map(|(title, entries)| EntryList { title, empty: String::new(), entries }).collect()
}

fn gear(lens: &Lens<'_>, who: Who) -> Vec<GearLine> {
    let (stage, creature, terms) = (lens.stage, &lens.stage[who], &lens.stage.content.terms);
    let using = |item: Id| {
        let it = Move::find(stage, who, item).filter(|it| it.action.category != Category::Reaction)?;
        Some(Offer { label: "Use".to_owned(), ..offers::of_move(lens, who, &it) })
    };
    let changing = |label: &str, slot: Slot, item: Option<Id>, command: Command| Offer {
        facts: stage.world().is_fighting(who).then(|| Category::Utility.label().to_owned()).into_iter().collect(),
        barred: offers::reason(lens, who, gear::bar(stage, who, slot, item)),
        ..Offer::new(label, "Gear", command)
    };
    let worn = Slot::ALL.iter().filter_map(|&slot| {
        let item = creature.worn_in(terms.slot(slot))?;
        let put_away = changing("Put away", slot, None, Command::Unequip { who: creature.id, slot: terms.slot(slot) });
        let offers = using(item).into_iter().chain([put_away]).collect();
        Some(GearLine { entry: lens.item_card(item), count: 1, slot: Some(slot.label().to_owned()), offers })
    });
    let carried = creature.carried.iter().map(|stack| {
        let (item, id) = (stack.item, creature.id);
        let equip = gear::slot_for(stage, who, item)
            .map(|slot| changing("Equip", slot, Some(item), Command::Equip { who: id, item, slot: None }));
        let drop = Offer::new("Drop", "Gear", Command::Drop { who: id, item, count: 1 });
        let offers = equip.or_else(|| using(item)).into_iter().chain([drop]).collect();
        GearLine { entry: lens.item_card(item), count: stack.count, slot: None, offers }
    });
    worn.chain(carried).collect()
}
