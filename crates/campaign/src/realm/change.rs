//! The realm's events, and how they change it.

use std::sync::Arc;

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use super::{
    Ailment, Circle, Deal, Journey, MarketDay, Mood, Night, Piece, Place, Progress, Quest, Realm, Road, Room, Shop,
    Snare, Talk, Theft, Upheaval,
};
use crate::fight::restack;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    PlaceSet(Box<Place>),
    /// Its shops, rooms and roads go with it.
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
    /// Something that can be tried once a day.
    Tried {
        who: Id,
        what: Id,
    },
    PieceSet(Box<Piece>),
    PieceGone(Id),
    RoomSet(Box<Room>),
    RoomRemoved(Id),
    /// With none, the party is outside.
    Entered(Option<Id>),
    SnareSet(Box<Snare>),
    SnareGone(Id),
    RoadSet(Box<Road>),
    RoadRemoved(Id),
    JourneySet(Box<Journey>),
    AilmentBegan(Ailment),
    AilmentEnded {
        who: Id,
        kind: Id,
    },
    MoodSet {
        who: Id,
        mood: Option<Mood>,
    },
    ProgressSet(Box<Progress>),
}

impl Realm {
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
                realm.roads.retain(|road| road.leads_from(Some(*id)).is_none());
                realm.journey.take_if(|journey| [journey.from, journey.to].contains(id));
                let rooms: Vec<Id> = realm.rooms_of(*id).map(|room| room.id).collect();
                rooms.into_iter().for_each(|room| realm.remove_room(room));
            }
            Change::Moved(to) => {
                (realm.here, realm.journey) = (*to, None);
                realm.enter(None);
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
            Change::Tried { who, what } => realm.day.tries.push((*who, *what)),
            Change::PieceSet(piece) => put(&mut realm.pieces, piece, |it| it.id),
            Change::PieceGone(id) => realm.pieces.retain(|piece| piece.id != *id),
            Change::RoomSet(room) => put(&mut realm.rooms, room, |it| it.id),
            Change::RoomRemoved(id) => realm.remove_room(*id),
            Change::Entered(room) => realm.enter(*room),
            Change::SnareSet(snare) => put(&mut realm.snares, snare, |it| it.id),
            Change::SnareGone(id) => realm.snares.retain(|snare| snare.id != *id),
            Change::RoadSet(road) => put(&mut realm.roads, road, |it| it.id),
            Change::RoadRemoved(id) => realm.roads.retain(|road| road.id != *id),
            Change::JourneySet(journey) => realm.journey = Some(Journey::clone(journey)),
            Change::AilmentBegan(ailment) => realm.ailments.push(*ailment),
            Change::AilmentEnded { who, kind } => realm.ailments.retain(|it| (it.who, it.kind) != (*who, *kind)),
            Change::MoodSet { who, mood } => {
                realm.moods.retain(|(each, _)| each != who);
                realm.moods.extend(mood.map(|mood| (*who, mood)));
            }
            Change::ProgressSet(progress) => put(&mut realm.adventures, progress, |it| it.adventure),
        }
    }

    fn enter(&mut self, room: Option<Id>) {
        self.room = room;
        self.snares.retain(|snare| snare.room.is_some());
    }

    fn remove_room(&mut self, id: Id) {
        self.rooms.retain(|room| room.id != id);
        self.rooms.iter_mut().for_each(|room| room.order.exits.retain(|exit| *exit != id));
        self.snares.retain(|snare| snare.room != Some(id));
        self.room.take_if(|room| *room == id);
    }
}

/// In place of the one with its id, or else at the end.
fn put<T: Clone>(list: &mut Vec<T>, new: &T, id: impl Fn(&T) -> Id) {
    match list.iter_mut().find(|old| id(old) == id(new)) {
        Some(old) => old.clone_from(new),
        None => list.push(new.clone()),
    }
}
