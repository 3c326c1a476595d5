//! This game's customs of trade and talk, and how much a pack holds.

use fablehowl_campaign::{
    Tale, Who,
    realm::{Customs, Discount, Gazetteer, Plans, Ware},
    tale,
};
use fablehowl_rules::{Id, Percent, pack::Shelf};

use crate::{
    Stage,
    numbers::{Skill, Stat},
    pack::{Item, ItemKind, Settings},
};

/// H60, H61
pub(crate) fn gazetteer(plans: Plans, settings: &Settings, items: &Shelf<Item>) -> Gazetteer {
    let discount = Discount {
        test: Id::known(Skill::Trading.key()),
        most: Percent::clamped(settings.discount_cap),
        remainder_rounds_up: settings.remainder_rounds_up,
    };
    let customs = Customs {
        resale: Percent::clamped(settings.resale_percent),
        discount: Some(discount),
        stealing_test: Id::known(Skill::Thievery.key()),
        diplomacy_test: Id::known(Skill::Diplomacy.key()),
        reputation_step: settings.reputation_step,
    };
    let wares = items.iter().map(|item| Ware::of(item, item.kind.key(), item.value));
    Gazetteer::new(plans, customs, ItemKind::ALL.iter().map(|kind| (kind.key(), kind.label())), wares)
}

/// H64: more of something already carried takes no more room.
pub(crate) fn lack_of_room(stage: &Stage<'_>, who: Who, item: Id) -> Option<Tale> {
    let (creature, base) = (&stage[who], stage.content.settings.carried_stacks);
    let most = base.saturating_add(stage.profile(who).stat(Stat::Strength)).max(0);
    (creature.carries(item) == 0 && creature.carried.len() as i32 >= most)
        .then(|| tale![who, "'s pack is full: it holds ", most, " kinds of thing."])
}
