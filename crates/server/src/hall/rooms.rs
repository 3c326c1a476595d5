//! Each viewer's room, built here and nowhere else, and the sockets that carry it.

use axum::{
    body::Bytes,
    extract::ws::Utf8Bytes,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use fablehowl_campaign::view::{Card, TableView};
use fablehowl_rules::Id;
use tokio::sync::watch;

use super::Hall;
use crate::{
    error::{ApiError, Result},
    limits::MOST_SOCKETS_A_SEAT,
    view::{Me, ReclaimView, Room, SeatRole, SeatView},
};

/// A [`Room`], written out once for all who are sent it.
#[derive(Clone, Default)]
pub struct RoomJson(pub Utf8Bytes);

impl RoomJson {
    fn after_the_revision(&self) -> Option<&str> {
        self.0.split_once(',').map(|(_, rest)| rest)
    }
}

impl IntoResponse for RoomJson {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], Bytes::from(self.0)).into_response()
    }
}

/// The room that was last built for a viewer.
#[derive(Clone, Default)]
pub(super) struct Shown {
    revision: u64,
    json: RoomJson,
}

/// What a socket is to do next. Only the newest counts, so a slow socket skips rooms and holds nobody up.
#[derive(Clone)]
pub enum Signal {
    Show(RoomJson),
    Unseated,
}

pub(super) struct Socket {
    /// The seat that opened it. `None` is the host.
    holder: Option<Id>,
    eyes: Me,
    /// The revision that it was last given.
    revision: u64,
    signal: watch::Sender<Signal>,
}

/// Something beside the table, which a client fetches for itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Story(Id),
    GmNote(Id),
    Habits(Id),
    /// Of this seat.
    Draft(Id),
    Encounters,
    Wiki,
    /// A change to the wiki that players cannot tell.
    WikiSecrets,
    Chat,
}

impl Topic {
    fn concerns(self, eyes: &Me, cards: &[Card]) -> bool {
        let card = |who| cards.iter().find(|card| card.id == who);
        match self {
            Self::Story(who) => card(who).is_some_and(|card| card.has_sheet),
            Self::GmNote(_) | Self::Encounters | Self::WikiSecrets => eyes.is_gm(),
            Self::Wiki => true,
            Self::Habits(who) => card(who).is_some_and(|card| card.yours),
            Self::Chat => true,
            Self::Draft(seat) => eyes.seat != Some(seat),
        }
    }
}

impl Hall {
    pub(super) fn touch(&mut self, topic: Topic) {
        *self.changes.entry(topic).or_default() += 1;
    }

    fn build(&self, eyes: &Me, table: TableView, revision: u64) -> Room {
        let seats = self.seats.iter().map(|seat| {
            let id = Id::known(&seat.id);
            let online = self.sockets.iter().any(|socket| socket.holder == Some(id));
            SeatView { id, name: seat.name.clone(), role: SeatRole::of(seat.is_gm), online }
        });
        let reclaims = self.reclaims.iter().filter(|_| eyes.is_gm()).filter_map(|reclaim| {
            let seat = Id::known(&reclaim.seat);
            let name = self.seat(seat).ok()?.name.clone();
            Some(ReclaimView { id: reclaim.id.clone(), seat, name, code: reclaim.code.clone() })
        });
        let portraits = self.portraits.iter().filter(|(who, _)| self.playing.knows_name(eyes.viewer(), **who));
        let places = self.place_pictures.iter().filter(|(place, _)| self.playing.knows_place(eyes.viewer(), **place));
        let changes = self.changes.iter().filter(|(topic, _)| topic.concerns(eyes, &table.cards));
        Room {
            id: self.id().to_owned(),
            name: self.name.clone(),
            game: self.game.id.to_owned(),
            game_name: self.game.name.to_owned(),
            me: eyes.clone(),
            seats: seats.collect(),
            reclaims: reclaims.collect(),
            portraits: portraits.map(|(who, version)| (*who, version.clone())).collect(),
            place_pictures: places.map(|(place, version)| (*place, version.clone())).collect(),
            backdrop: self.backdrop.clone(),
            revision,
            stamp: changes.map(|(_, count)| count).sum::<u64>().to_string(),
            catalog_stamp: self.playing.catalog_stamp(eyes.viewer()),
            table,
        }
    }

    /// Builds these viewers' rooms. A revision moves only when its room has, so that it tells nothing of secrets.
    fn rebuild(&mut self, viewers: Vec<Me>) -> Result<()> {
        if viewers.is_empty() {
            return Ok(());
        }
        let tables = self.playing.tables(&viewers.iter().map(Me::viewer).collect::<Vec<_>>());
        for (eyes, table) in viewers.into_iter().zip(tables) {
            let last = self.last_shown(&eyes);
            let room = self.build(&eyes, table, last.revision + 1);
            // A copy sheds the spare capacity, which the allocator would keep through `shrink_to_fit`.
            let json = RoomJson(serde_json::to_string(&room)?.as_str().into());
            if json.after_the_revision() != last.json.after_the_revision() {
                self.shown.insert(eyes, Shown { revision: room.revision, json });
            }
        }
        Ok(())
    }

    fn last_shown(&self, eyes: &Me) -> Shown {
        self.shown.get(eyes).cloned().unwrap_or_default()
    }

    pub fn room(&mut self, eyes: &Me) -> Result<RoomJson> {
        self.rebuild(vec![eyes.clone()])?;
        Ok(self.last_shown(eyes).json)
    }

    /// Sends each socket its room, if that has changed. With no sockets, it builds nothing.
    pub fn broadcast(&mut self) -> Result<()> {
        self.broadcast_building(Vec::new())
    }

    pub(super) fn broadcast_and_answer(&mut self, me: &Me) -> Result<RoomJson> {
        self.broadcast_building(vec![me.clone()])?;
        Ok(self.last_shown(me).json)
    }

    fn broadcast_building(&mut self, mut viewers: Vec<Me>) -> Result<()> {
        self.sockets.retain(|socket| !socket.signal.is_closed());
        for socket in &self.sockets {
            if !viewers.contains(&socket.eyes) {
                viewers.push(socket.eyes.clone());
            }
        }
        self.rebuild(viewers)?;
        for socket in &mut self.sockets {
            if let Some(shown) = self.shown.get(&socket.eyes).filter(|shown| shown.revision != socket.revision) {
                socket.revision = shown.revision;
                socket.signal.send_replace(Signal::Show(shown.json.clone()));
            }
        }
        Ok(())
    }

    /// The receiver starts with the present room unread. Drop it and [broadcast](Self::broadcast) to leave.
    pub fn listen(&mut self, me: &Me, eyes: Me) -> Result<watch::Receiver<Signal>> {
        let own = self.sockets.iter().filter(|socket| socket.holder == me.seat && !socket.signal.is_closed());
        if own.count() >= MOST_SOCKETS_A_SEAT {
            let message = format!("A seat can have {MOST_SOCKETS_A_SEAT} tabs open. Close some.");
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        let (signal, signals) = watch::channel(Signal::Unseated);
        self.sockets.push(Socket { holder: me.seat, eyes, revision: 0, signal });
        self.broadcast()?;
        Ok(signals)
    }

    /// Closes the sockets that this seat opened.
    pub(super) fn dismiss(&mut self, seat: Id) {
        for socket in self.sockets.extract_if(.., |socket| socket.holder == Some(seat)) {
            socket.signal.send_replace(Signal::Unseated);
        }
    }

    /// Closes the GM's views through a seat that is gone.
    pub(super) fn forget(&mut self, seat: Id) {
        self.sockets.retain(|socket| socket.eyes.seat != Some(seat));
        self.shown.retain(|eyes, _| eyes.seat != Some(seat));
    }
}
