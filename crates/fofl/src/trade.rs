//! This game's customs between fights. It has no daily discount, and a heavy load slows rather than stops (F35).

use fablehowl_campaign::realm::{Customs, Gazetteer, Plans, Referents, Ware};
use fablehowl_rules::{
    Id, Percent,
    pack::{Faults, Shelf},
};

use crate::{
    numbers::Stat,
    pack::{Content, Item, ItemKind, Settings},
    rolls::Listed,
};

pub(crate) fn gazetteer(plans: Plans, settings: &Settings, items: &Shelf<Item>) -> Gazetteer {
    let customs = Customs {
        resale: Percent::clamped(settings.resale_percent),
        discount: None,
        stealing_test: Id::known(Stat::Dexterity.key()),
        diplomacy_test: Id::known(Stat::Charisma.key()),
        searching_test: Id::known(Stat::Insight.key()),
        disarming_test: Id::known(Stat::Dexterity.key()),
        avoiding_test: Listed::save_id(Stat::Dexterity),
        crafting_test: Id::known(Stat::Intellect.key()),
        tending_test: Id::known(Stat::Knowledge.key()),
        resisting_test: Listed::save_id(Stat::Fortitude),
        difficulties: settings.difficulties,
        workshop: None,
        hours_of_march: settings.hours_of_march,
        hunger: Percent::clamped(settings.hunger_percent),
        reputation_step: settings.reputation_step,
    };
    let wares = items.iter().map(|item| {
        (
            item.id,
            Ware { spoils_in: item.spoils_in, travel: item.travel, ..Ware::of(item, item.kind.key(), item.value) },
        )
    });
    Gazetteer::new(plans, customs, ItemKind::ALL.iter().map(|kind| (kind.key(), kind.label())), wares)
}

pub(crate) fn faults(content: &Content) -> Faults {
    let (Content { items, effects, creatures, .. }, tests) = (content, Listed::all(content).map(|it| it.id).collect());
    let mut faults = content.gazetteer.faults(Referents { items, effects, creatures, tests });
    for item in items.iter().filter(|item| item.spoils_in.is_some()) {
        let is_inert = item.kind == ItemKind::Gear && item.action.is_none() && item.spell.is_none();
        faults.unless(is_inert, &item.place, "spoils_in", "Only plain gear, with no rules of its own, can spoil.");
    }
    faults
}
