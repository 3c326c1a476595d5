//! This game's customs between fights, and how much a pack holds.

use fablehowl_campaign::{
    Tale, Who,
    realm::{Customs, Discount, Gazetteer, Plans, Referents, Ware, Workshop},
    tale,
};
use fablehowl_rules::{
    Id, Percent,
    pack::{Entry, Faults, Shelf},
};

use crate::{
    Stage,
    numbers::{Skill, Stat, Test, WeaponType},
    pack::{Aim, Content, Item, ItemKind, Settings},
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
        searching_test: Id::known(Skill::Perception.key()),
        disarming_test: Id::known(Skill::Thievery.key()),
        avoiding_test: Id::known(Skill::Dodge.key()),
        crafting_test: Id::known(Skill::Crafting.key()),
        tending_test: Id::known(Skill::Medicine.key()),
        resisting_test: Id::known(Skill::Resistance.key()),
        difficulties: settings.difficulties,
        workshop: Some(Workshop {
            durability: settings.durability,
            most_upgrades: settings.most_upgrades,
            upgrade_price: settings.upgrade_price,
            repair_price: settings.repair_price,
            secret_step: settings.secret_step,
        }),
        hours_of_march: settings.hours_of_march,
        hunger: Percent::clamped(settings.hunger_percent),
        reputation_step: settings.reputation_step,
    };
    let wares = items.iter().map(|item| (item.id, ware(settings, item)));
    Gazetteer::new(plans, customs, ItemKind::ALL.iter().map(|kind| (kind.key(), kind.label())), wares)
}

/// H65
fn ware(settings: &Settings, item: &Entry<Item>) -> Ware {
    let size = match (&item.weapon, item.kind) {
        (Some(weapon), _) => Some(weapon.kind as usize),
        (_, ItemKind::Armor) => Some(WeaponType::COUNT),
        (_, ItemKind::Shield) => Some(WeaponType::COUNT + 1),
        _ => None,
    };
    let is_worn = !item.kind.slots().is_empty();
    Ware {
        is_worn,
        improves: size.is_some(),
        sockets: size.map_or(0, |size| settings.enchantment_slots[size].clamp(0, 3) as usize),
        fits: item.fits.iter().map(|kind| Id::known(kind.key())).collect(),
        is_taken: !is_worn && item.action.as_ref().is_some_and(|it| matches!(it.targets, Aim::User | Aim::Ally)),
        spoils_in: item.spoils_in,
        travel: item.travel,
        ..Ware::of(item, item.kind.key(), item.value)
    }
}

pub(crate) fn faults(content: &Content) -> Faults {
    let Content { items, effects, creatures, .. } = content;
    content.gazetteer.faults(Referents { items, effects, creatures, tests: Test::all().map(Test::id).collect() })
}

/// H64: more of something already carried takes no more room.
pub(crate) fn lack_of_room(stage: &Stage<'_>, who: Who, item: Id) -> Option<Tale> {
    let (creature, base) = (&stage[who], stage.content.settings.carried_stacks);
    let most = base.saturating_add(stage.profile(who).stat(Stat::Strength)).max(0);
    (creature.carries(item) == 0 && creature.carried.len() as i32 >= most)
        .then(|| tale![who, "'s pack is full: it holds ", most, " kinds of thing."])
}
