//! This game's customs of trade and talk. It has no daily discount, and a heavy load slows rather than stops (F35).

use fablehowl_campaign::realm::{Customs, Gazetteer, Plans, Ware};
use fablehowl_rules::{Id, Percent, pack::Shelf};

use crate::{
    numbers::Stat,
    pack::{Item, ItemKind, Settings},
};

pub(crate) fn gazetteer(plans: Plans, settings: &Settings, items: &Shelf<Item>) -> Gazetteer {
    let customs = Customs {
        resale: Percent::clamped(settings.resale_percent),
        discount: None,
        stealing_test: Id::known(Stat::Dexterity.key()),
        diplomacy_test: Id::known(Stat::Charisma.key()),
        reputation_step: settings.reputation_step,
    };
    let wares = items.iter().map(|item| Ware::of(item, item.kind.key(), item.value));
    Gazetteer::new(plans, customs, ItemKind::ALL.iter().map(|kind| (kind.key(), kind.label())), wares)
}
