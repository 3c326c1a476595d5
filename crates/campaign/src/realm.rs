//! The world between fights: where the party is, and what is going on there.

mod adventure;
mod beast;
mod change;
mod circle;
mod faults;
mod gazetteer;
mod hazard;
mod market;
mod passing;
mod piece;
mod quest;
mod road;
mod site;
mod stores;
mod workshop;

pub use adventure::{Adventure, Chapter, Cue, Progress};
pub use beast::Mood;
pub use change::Change;
pub(crate) use circle::FURTHEST;
pub use circle::{Approach, Circle, CircleKind, CircleOrder, Judgement, Talk};
use fablehowl_rules::Id;
pub use faults::Referents;
pub use gazetteer::{Arcanum, Customs, Discount, Gazetteer, Plans, Ware};
pub use hazard::{Ailment, Disease, DiseaseStage, Handling, Mishap, Snare, Trap};
pub(crate) use market::{Checked, Market};
pub use piece::{MOST_ENCHANTMENTS, Make, Piece, PieceOrder};
pub use quest::{Objective, Quest, QuestKind, QuestOrder, QuestState};
pub(crate) use road::A_DAY;
pub use road::{Conveyance, EncounterTable, Journey, Mode, Occurrence, Road, RoadOrder, Way};
use serde::{Deserialize, Serialize};
pub use site::{Chest, Room, RoomOrder};
pub use stores::Gathered;
pub(crate) use stores::{FODDER, Holder, RATIONS};
use utoipa::ToSchema;
pub(crate) use workshop::Mending;
pub use workshop::{Recipe, Workshop};

use crate::{Clock, Stack};

/// The longest that anything in it is given to last.
pub(crate) const MOST_DAYS: i32 = 10_000;
pub(crate) const MOST_OF_AN_ITEM: i32 = 9999;

/// It sits behind an `Arc` in the world, so that copying the world for a fight does not copy it.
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
    pub pieces: Vec<Piece>,
    pub rooms: Vec<Room>,
    /// The one that the party is in.
    pub room: Option<Id>,
    pub snares: Vec<Snare>,
    pub roads: Vec<Road>,
    pub journey: Option<Journey>,
    pub ailments: Vec<Ailment>,
    pub moods: Vec<(Id, Mood)>,
    pub adventures: Vec<Progress>,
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
    /// For the GM alone.
    pub notes: String,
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
    pub smith: bool,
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
    /// Who has tried what, of the things that can be tried once a day.
    pub tries: Vec<(Id, Id)>,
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
}

/// "Dagger", "Dagger × 3".
pub(crate) fn counted(name: &str, count: i32) -> String {
    if count == 1 { name.to_owned() } else { format!("{name} × {count}") }
}
