//! The rooms of a place (H73).

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Market, PieceOrder, Realm, market::Checked};
use crate::{Game, Group, Side, Stack, Start, Who, tale};

/// A room to add or, with the id of one, what it should become. Its traps and foes count when it is first entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomOrder {
    pub id: Option<Id>,
    /// The first room of a place is its way in.
    pub place: Id,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// For the GM alone.
    #[serde(default)]
    pub notes: String,
    /// Other rooms of the place. A way leads both ways, so one end need name it.
    #[serde(default)]
    pub exits: Vec<Id>,
    #[serde(default)]
    pub traps: Vec<Id>,
    #[serde(default)]
    pub foes: Vec<Group>,
    #[serde(default)]
    pub start: Start,
    pub chest: Option<Chest>,
    /// In a game with a grid, its rows: `.` is open, `~` difficult and `#` blocked.
    #[serde(default)]
    pub map: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Chest {
    pub gold: i32,
    pub items: Vec<Stack>,
    pub pieces: Vec<PieceOrder>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SiteRoom)]
pub struct Room {
    pub id: Id,
    pub order: RoomOrder,
    pub revealed: bool,
    /// Its foes have come to the table.
    pub roused: bool,
    pub looted: bool,
}

impl Realm {
    pub fn find_room(&self, id: Id) -> Option<&Room> {
        self.rooms.iter().find(|room| room.id == id)
    }

    pub fn current_room(&self) -> Option<&Room> {
        self.find_room(self.room?)
    }

    pub fn rooms_of(&self, place: Id) -> impl Iterator<Item = &Room> {
        self.rooms.iter().filter(move |room| room.order.place == place)
    }

    /// The rooms that the party could step into: those next to its own or, from outside, the way in.
    pub fn rooms_ahead(&self) -> Vec<&Room> {
        let rooms = self.here.into_iter().flat_map(|place| self.rooms_of(place));
        match self.current_room() {
            Some(own) => {
                rooms.filter(|it| own.order.exits.contains(&it.id) || it.order.exits.contains(&own.id)).collect()
            }
            None => rooms.take(1).collect(),
        }
    }
}

impl<'a, G: Game> Market<'a, G> {
    /// What keeps the party where it is: having nobody to walk, or a known trap that someone has yet to get by.
    pub fn check_moving_on(&self) -> Checked<()> {
        self.heroes().next().ok_or_else(|| tale!["No hero is here and on their feet."])?;
        let stuck = self.realm.snares_here().filter(|snare| snare.found).find_map(|snare| {
            Some((self.heroes().find(|who| !snare.passed.contains(&self.stage[*who].id))?, snare.kind))
        });
        stuck.map_or(Ok(()), |(who, kind)| {
            Err(tale![who, " is not yet past ", self.gazetteer.plans.traps.name(kind), "."])
        })
    }

    pub fn check_looting(&self, who: Who) -> Checked<(&'a Room, &'a Chest)> {
        self.can_trade(who)?;
        let room = self.realm.current_room().filter(|room| !room.looted);
        let found = room.and_then(|room| Some((room, room.order.chest.as_ref()?)));
        let found = found.ok_or_else(|| tale!["There is no chest to open here."])?;
        match self.stage.standing(Side::Foes).iter().find(|foe| !self.stage[**foe].veil.hidden) {
            Some(foe) => Err(tale![*foe, " is in the way."]),
            None => self.check_moving_on().map(|()| found),
        }
    }
}
