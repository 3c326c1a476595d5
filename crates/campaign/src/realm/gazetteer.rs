//! What packs say of the world between fights. It is written the same way for every game.

use std::collections::BTreeMap;

use fablehowl_rules::{
    Id, IdMap, Percent,
    pack::{Entry, Fault, Place, Reader, Shelf},
    unknown_word,
};
use serde::Deserialize;

use super::MOST_DAYS;
use crate::Stack;

const MOST_IN_STOCK: i32 = 9999;

/// `[[shop]]`
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShopPlan {
    /// What it has each morning.
    pub stock: Vec<Stack>,
    /// Kinds of item. With none, it buys any.
    #[serde(default)]
    pub buys: Vec<Id>,
    /// The difficulty of stealing from it.
    pub watch: u16,
}

/// `[[economic_event]]`
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpheavalPlan {
    /// Percent on the prices of each kind of item; below 0 they fall.
    #[serde(default)]
    pub prices: BTreeMap<Id, i32>,
    /// Kinds of item that are not for sale.
    #[serde(default)]
    pub shortages: Vec<Id>,
    pub days: i32,
}

/// `[[arcanum]]`: a card that a side quest may draw (H71). It acts until the quest ends.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arcanum {
    /// 0 to 21 have pictures.
    pub number: u8,
    /// For the GM: how it bends the story.
    #[serde(default)]
    pub omen: String,
    /// An effect on every hero, and one on every foe in a fight.
    pub party: Option<Id>,
    pub foes: Option<Id>,
    /// Percent on all prices, and on the quest's experience and gold.
    #[serde(default)]
    pub prices: i32,
    #[serde(default)]
    pub reward: i32,
}

#[derive(Clone, Debug)]
pub struct Plans {
    pub arcana: Shelf<Arcanum>,
    pub shops: Shelf<ShopPlan>,
    pub upheavals: Shelf<UpheavalPlan>,
}

impl Plans {
    pub fn read(reader: &mut Reader<'_>) -> Self {
        Self { arcana: reader.shelf("arcanum"), shops: reader.shelf("shop"), upheavals: reader.shelf("economic_event") }
    }
}

/// An item as trade sees it.
#[derive(Clone, Debug)]
pub struct Ware {
    pub name: String,
    pub kind: Id,
    pub value: i32,
}

impl Ware {
    pub fn of<T>(item: &Entry<T>, kind: &str, value: u32) -> (Id, Self) {
        (item.id, Self { name: item.name.clone(), kind: Id::known(kind), value: value.try_into().unwrap_or(i32::MAX) })
    }
}

/// The morning's roll for the day's discount (H60).
#[derive(Clone, Copy, Debug)]
pub struct Discount {
    pub test: Id,
    pub most: Percent,
    /// H1's switch.
    pub remainder_rounds_up: bool,
}

/// How a game does business, from its settings.
#[derive(Clone, Copy, Debug)]
pub struct Customs {
    /// The share of its price that an item sells for.
    pub resale: Percent,
    pub discount: Option<Discount>,
    pub stealing_test: Id,
    pub diplomacy_test: Id,
    /// So much reputation is worth a point in a talk.
    pub reputation_step: i32,
}

impl Customs {
    /// H68: a point for each full step, up or down.
    pub(crate) fn sway(self, reputation: i32) -> i32 {
        reputation / self.reputation_step.max(1)
    }
}

#[derive(Clone, Debug)]
pub struct Gazetteer {
    pub plans: Plans,
    pub customs: Customs,
    /// Every kind of item, with its name.
    kinds: Vec<(Id, &'static str)>,
    wares: IdMap<Ware>,
}

impl Gazetteer {
    pub fn new(
        plans: Plans,
        customs: Customs,
        kinds: impl Iterator<Item = (&'static str, &'static str)>,
        wares: impl Iterator<Item = (Id, Ware)>,
    ) -> Self {
        let mut index = IdMap::default();
        wares.for_each(|(id, ware)| drop(index.insert(id, ware)));
        Self { plans, customs, kinds: kinds.map(|(id, name)| (Id::known(id), name)).collect(), wares: index }
    }

    pub fn ware(&self, item: Id) -> Option<&Ware> {
        self.wares.get(item)
    }

    pub fn kind_name(&self, kind: Id) -> &str {
        self.kinds.iter().find(|(id, _)| *id == kind).map_or(kind.as_str(), |(_, name)| name)
    }

    /// The shelves are the game's, which these entries refer to.
    pub fn faults<I, E>(&self, items: &Shelf<I>, effects: &Shelf<E>) -> Vec<Fault> {
        let mut faults = Vec::new();
        let unless = |holds: bool, place: &Place, word, message: String| (!holds).then(|| place.fault(word, message));
        let unknown_kind = |kind: &Id, place: &Place| {
            let known = || self.kinds.iter().map(|(id, _)| id.as_str());
            unless(
                known().any(|each| each == kind.as_str()),
                place,
                kind.as_str(),
                unknown_word(kind.as_str(), known()),
            )
        };
        for shop in self.plans.shops.iter() {
            faults.extend(shop.stock.iter().filter_map(|stack| items.dangling(stack.item, &shop.place)));
            faults.extend(shop.buys.iter().filter_map(|kind| unknown_kind(kind, &shop.place)));
            let is_countable = shop.stock.iter().all(|stack| (1..=MOST_IN_STOCK).contains(&stack.count));
            faults.extend(unless(is_countable, &shop.place, "count", format!("A count is from 1 to {MOST_IN_STOCK}.")));
        }
        for event in self.plans.upheavals.iter() {
            let place = &event.place;
            faults.extend(event.prices.keys().chain(&event.shortages).filter_map(|kind| unknown_kind(kind, place)));
            let is_sane = event.prices.values().all(|percent| (-90..=1000).contains(percent));
            faults.extend(unless(is_sane, place, "prices", "A price moves by -90 to 1000 percent.".to_owned()));
            let message = format!("An event lasts from 1 to {MOST_DAYS} days.");
            faults.extend(unless((1..=MOST_DAYS).contains(&event.days), place, "days", message));
        }
        for card in self.plans.arcana.iter() {
            faults.extend(
                card.party.into_iter().chain(card.foes).filter_map(|effect| effects.dangling(effect, &card.place)),
            );
            for (word, percent) in [("prices", card.prices), ("reward", card.reward)] {
                faults.extend(unless(
                    (-100..=1000).contains(&percent),
                    &card.place,
                    word,
                    "It is from -100 to 1000 percent.".to_owned(),
                ));
            }
        }
        faults
    }
}
