//! Pieces: items that are no longer just like their entry (H65, H66, F64).
//!
//! A piece has an id of its own, which stands in a [`Stack`](crate::Stack) where a pack's id would. So it is bought, sold
//! and handed over as anything else is.

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Change, Gazetteer, Realm, Ware};
use crate::{Clock, Event, Game, Play, Table, Who, World, Worn};

pub const MOST_ENCHANTMENTS: usize = 3;

/// As much of a piece as bears on its wearer's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Make {
    pub upgrades: u8,
    /// Durability lost. A mount with any is lame.
    pub wear: u8,
    pub(crate) sockets: [Option<Id>; MOST_ENCHANTMENTS],
    /// So many of its enchantments, the last ones, are not yet identified.
    pub(crate) unknown: u8,
    /// Nobody knows which item it is.
    pub disguised: bool,
}

impl Make {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Each with whether it is known.
    pub fn enchantments(self) -> impl Iterator<Item = (Id, bool)> {
        let known = self.sockets.iter().flatten().count().saturating_sub(self.unknown.into());
        self.sockets.into_iter().flatten().enumerate().map(move |(place, item)| (item, place < known))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: Id,
    /// The pack's item.
    pub item: Id,
    pub make: Make,
    pub name: Option<String>,
    /// What it is called while it is disguised.
    pub guise: String,
    /// What has been found out about it beside its rules, and what is still to be.
    pub lore: Vec<String>,
    pub untold: Vec<String>,
    /// Of its next secret.
    pub difficulty: i32,
    pub spoils: Option<Clock>,
}

/// An item with something of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PieceOrder {
    pub id: Option<Id>,
    /// One of the catalog's items.
    pub item: Id,
    pub name: Option<String>,
    /// What it is called until it is identified.
    pub guise: Option<String>,
    #[serde(default)]
    pub upgrades: u8,
    /// Items of that kind. They work, and are unknown until identified.
    #[serde(default)]
    pub enchantments: Vec<Id>,
    /// Facts that identifying reveals last, in order.
    #[serde(default)]
    pub lore: Vec<String>,
    /// Of its first secret. Each later one is harder.
    pub difficulty: Option<i32>,
    /// For something that spoils.
    #[serde(default)]
    pub days_old: i32,
}

impl Piece {
    pub(crate) fn of(id: Id, item: Id) -> Self {
        let (make, guise, lore, untold) = Default::default();
        Self { id, item, make, name: None, guise, lore, untold, difficulty: 0, spoils: None }
    }

    pub fn has_secrets(&self) -> bool {
        self.make.disguised || self.make.unknown > 0 || !self.untold.is_empty()
    }

    pub(crate) fn is_plain(&self) -> bool {
        Self { difficulty: 0, ..self.clone() } == Self::of(self.id, self.item)
    }

    pub fn is_spoiled(&self, now: Clock) -> bool {
        self.spoils.is_some_and(|spoils| spoils <= now)
    }

    /// Its name and worth, from what the party knows of it.
    pub(crate) fn ware(&self, gazetteer: &Gazetteer, now: Clock) -> Option<Ware> {
        let (base, make) = (gazetteer.ware(self.item)?, self.make);
        let name = if make.disguised { &self.guise } else { self.name.as_ref().unwrap_or(&base.name) };
        let upgrades = if make.upgrades > 0 { format!(" +{}", make.upgrades) } else { String::new() };
        let state = match (self.is_spoiled(now), base.travel.is_some() && make.wear > 0) {
            (true, _) => " (spoiled)",
            (_, true) => " (lame)",
            _ => "",
        };
        let known = make.enchantments().filter(|(_, known)| *known).filter_map(|(item, _)| gazetteer.ware(item));
        let work = gazetteer.customs.workshop.map_or(0, |it| {
            (1..=make.upgrades).map(|step| it.price_of_upgrade(step)).sum::<i32>() - it.price_of_repair(make.wear)
        });
        let value = known.fold(base.value.saturating_add(work), |value, it| value.saturating_add(it.value));
        let value = if make.disguised || self.is_spoiled(now) { 0 } else { value.max(0) };
        Some(Ware { name: format!("{name}{upgrades}{state}"), value, ..base.clone() })
    }
}

impl Realm {
    pub fn piece(&self, id: Id) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// The pack's item that this is, or is a piece of.
    pub fn base_of(&self, id: Id) -> Id {
        self.piece(id).map_or(id, |piece| piece.item)
    }
}

impl<G: Game> World<G> {
    /// Something they wear or else carry, as a piece, though it may not be one yet. Wear is counted on its wearer.
    pub fn belonging(&self, who: Who, id: Id) -> Option<Piece> {
        let worn = self[who].worn.iter().find(|worn| worn.id() == id);
        let piece = self.realm.piece(id).cloned().unwrap_or_else(|| Piece::of(id, id));
        match worn {
            Some(worn) => Some(Piece { make: worn.make, ..piece }),
            None => (self[who].carries(id) > 0).then_some(piece),
        }
    }
}

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    /// Puts something carried in a slot, or nothing, and what was there in the pack.
    pub fn wear(&mut self, who: Who, slot: Id, item: Option<Id>) {
        let (id, realm) = (self.id(who), self.world().realm.clone());
        let new = item.map(|item| match realm.piece(item) {
            Some(piece) => Worn { slot, item: piece.item, piece: Some(item), make: piece.make },
            None => Worn::plain(slot, item),
        });
        let old = self.stage[who].worn.iter().find(|worn| worn.slot == slot).copied().map(|worn| {
            if worn.piece.is_none() && worn.make.is_plain() {
                return worn.item;
            }
            let kept = worn.piece.and_then(|piece| realm.piece(piece).cloned());
            let piece = kept.unwrap_or_else(|| Piece::of(self.table.mint(self.stage.world()), worn.item));
            self.change(Change::PieceSet(Box::new(Piece { make: worn.make, ..piece.clone() })));
            piece.id
        });
        for (item, by) in [(item, -1), (old, 1)] {
            item.into_iter().for_each(|item| self.emit(Event::CarriedChanged { who: id, item, by }));
        }
        self.emit(Event::WornSet { who: id, slot, worn: new });
    }
}
