//! The world between fights: where the party is, and what is going on there.

mod circle;
mod gazetteer;
mod market;
mod passing;
mod quest;

use std::sync::Arc;

pub(crate) use circle::FURTHEST;
pub use circle::{Approach, Circle, CircleKind, CircleOrder, Judgement, Talk};
use fablehowl_rules::Id;
pub use gazetteer::{Arcanum, Customs, Discount, Gazetteer, Plans, Ware};
pub(crate) use market::Market;
pub use quest::{Objective, Quest, QuestKind, QuestOrder, QuestState};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Clock, Stack, fight::restack};

/// The longest that anything in it is given to last.
pub(crate) const MOST_DAYS: i32 = 10_000;

/// It sits behind an [`Arc`] in the world, so that copying the world for a fight does not copy it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    /// Where the party is. `None` is on the road.
    pub here: Option<Id>,
    pub places: Vec<Place>,
    /// The places that the party has been to.
    pub visited: Vec<Id>,
    pub shops: Vec<Shop>,
    pub upheavals: Vec<Upheaval>,
    pub day: MarketDay,
    /// Items that belong to the party, and to nobody in it.
    pub goods: Vec<Stack>,
    pub quests: Vec<Quest>,
    pub circles: Vec<Circle>,
    pub talk: Option<Talk>,
    pub nights: Vec<Night>,
}

/// A game night that has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Night {
    pub clock: Clock,
    pub recap: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Place {
    pub id: Id,
    pub name: String,
    pub text: String,
    /// Economic events can be confined to one.
    pub region: Option<String>,
    pub bank: bool,
    /// Gold a hero a night, where there are beds.
    pub lodging: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shop {
    pub id: Id,
    pub place: Id,
    pub name: String,
    pub text: String,
    /// The kinds of item it buys. With none, it buys any.
    pub buys: Vec<Id>,
    /// The difficulty of stealing from it.
    pub watch: i32,
    pub stock: Vec<Stack>,
    /// What it stocks up to each morning.
    pub usual: Vec<Stack>,
}

impl Shop {
    pub fn has(&self, item: Id) -> i32 {
        self.stock.iter().find(|stack| stack.item == item).map_or(0, |stack| stack.count)
    }

    /// What it lacks of its usual stock.
    fn wants(&self) -> impl Iterator<Item = Stack> {
        let lacking = self.usual.iter().map(|usual| Stack { count: usual.count - self.has(usual.item), ..*usual });
        lacking.filter(|stack| stack.count > 0)
    }
}

/// An economic event under way (H63).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upheaval {
    pub kind: Id,
    /// With none, it is felt everywhere.
    pub region: Option<String>,
    pub ends: Clock,
}

/// What is forgotten each morning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarketDay {
    pub discount: Option<i32>,
    pub deals: Vec<Deal>,
    pub thefts: Vec<Theft>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub who: Id,
    pub place: Id,
    pub shop: Id,
    pub item: Id,
    /// Of one.
    pub price: i32,
    /// Above 0 they bought so many, and below 0 they sold them.
    pub count: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Theft {
    pub who: Id,
    pub shop: Id,
    pub caught: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    PlaceSet(Box<Place>),
    /// Its shops go with it.
    PlaceRemoved(Id),
    Moved(Option<Id>),
    ShopSet(Box<Shop>),
    ShopClosed(Id),
    Stocked {
        shop: Id,
        item: Id,
        by: i32,
    },
    GoodsChanged {
        item: Id,
        by: i32,
    },
    UpheavalBegan(Box<Upheaval>),
    UpheavalEnded {
        index: usize,
    },
    DiscountSet(i32),
    Dealt(Deal),
    /// One of a deal's items goes back.
    DealUndone {
        index: usize,
    },
    TheftTried(Theft),
    MarketDayEnded,
    QuestSet(Box<Quest>),
    QuestRemoved(Id),
    CircleSet(Box<Circle>),
    CircleRemoved(Id),
    TalkSet(Option<Talk>),
    NightEnded(Night),
}

impl Realm {
    pub fn place(&self, id: Id) -> Option<&Place> {
        self.places.iter().find(|place| place.id == id)
    }

    pub fn current_place(&self) -> Option<&Place> {
        self.place(self.here?)
    }

    pub fn shop(&self, id: Id) -> Option<&Shop> {
        self.shops.iter().find(|shop| shop.id == id)
    }

    #[cold]
    pub(crate) fn evolve(shared: &mut Arc<Self>, change: &Change) {
        let realm = Arc::make_mut(shared);
        match change {
            Change::PlaceSet(place) => put(&mut realm.places, place, |it| it.id),
            Change::PlaceRemoved(id) => {
                realm.places.retain(|place| place.id != *id);
                realm.shops.retain(|shop| shop.place != *id);
                realm.visited.retain(|place| place != id);
                realm.here.take_if(|here| here == id);
            }
            Change::Moved(to) => {
                realm.here = *to;
                let new = to.filter(|place| !realm.visited.contains(place));
                realm.visited.extend(new);
            }
            Change::ShopSet(shop) => put(&mut realm.shops, shop, |it| it.id),
            Change::ShopClosed(id) => realm.shops.retain(|shop| shop.id != *id),
            Change::Stocked { shop, item, by } => {
                realm.shops.iter_mut().filter(|it| it.id == *shop).for_each(|it| restack(&mut it.stock, *item, *by));
            }
            Change::GoodsChanged { item, by } => restack(&mut realm.goods, *item, *by),
            Change::UpheavalBegan(upheaval) => realm.upheavals.push(Upheaval::clone(upheaval)),
            Change::UpheavalEnded { index } => {
                drop(realm.upheavals.drain(*index..(index + 1).min(realm.upheavals.len())))
            }
            Change::DiscountSet(percent) => realm.day.discount = Some(*percent),
            Change::Dealt(deal) => realm.day.deals.push(*deal),
            Change::DealUndone { index } => {
                realm.day.deals.get_mut(*index).into_iter().for_each(|deal| deal.count -= deal.count.signum());
                realm.day.deals.retain(|deal| deal.count != 0);
            }
            Change::TheftTried(theft) => realm.day.thefts.push(*theft),
            Change::MarketDayEnded => realm.day = MarketDay::default(),
            Change::QuestSet(quest) => put(&mut realm.quests, quest, |it| it.id),
            Change::QuestRemoved(id) => realm.quests.retain(|quest| quest.id != *id),
            Change::CircleSet(circle) => put(&mut realm.circles, circle, |it| it.id),
            Change::CircleRemoved(id) => {
                realm.circles.retain(|circle| circle.id != *id);
                realm.circles.iter_mut().for_each(|circle| _ = circle.order.within.take_if(|wider| wider == id));
                realm.talk.take_if(|talk| talk.circle == *id);
            }
            Change::TalkSet(talk) => realm.talk.clone_from(talk),
            Change::NightEnded(night) => realm.nights.push(night.clone()),
        }
    }
}

/// In place of the one with its id, or else at the end.
fn put<T: Clone>(list: &mut Vec<T>, new: &T, id: impl Fn(&T) -> Id) {
    match list.iter_mut().find(|old| id(old) == id(new)) {
        Some(old) => old.clone_from(new),
        None => list.push(new.clone()),
    }
}
