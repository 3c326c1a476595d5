//! One open campaign: its seats, its game and its sockets.
//!
//! Every change goes in the same order: check, store, change memory, broadcast.

mod chat;
mod creatures;
mod drafts;
mod encounters;
mod library;
mod pictures;
mod realm;
mod rooms;
mod seats;
mod wiki;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use fablehowl_campaign::{Command, Input};
use fablehowl_rules::Id;
use fablehowl_store::{CampaignRow, Reader, ReclaimRow, SeatRow, Store, Writer};

pub use creatures::Writing;
pub use pictures::picture_of;
pub use rooms::{RoomJson, Signal};
use rooms::{Shown, Socket, Topic};

use crate::{
    error::{ApiError, Result},
    games::{Ruleset, Title},
    ledger::Ledger,
    limits::{Allowance, LONGEST_KEY, check_length, tidy_name},
    playing::Playing,
    secret,
    view::{CatalogPage, LogPage, Me},
};

pub struct Hall {
    ledger: Ledger,
    name: String,
    game: Title,
    invitation: String,
    playing: Box<dyn Playing>,
    seats: Vec<SeatRow>,
    reclaims: Vec<ReclaimRow>,
    portraits: BTreeMap<Id, String>,
    place_pictures: BTreeMap<Id, String>,
    backdrop: Option<String>,
    /// By seat, the host's being `None`.
    allowances: HashMap<Option<Id>, Allowance>,
    /// Shared by all who hold the invitation and have no seat yet.
    newcomers: Allowance,
    sockets: Vec<Socket>,
    shown: HashMap<Me, Shown>,
    /// How often each has changed since the campaign was opened.
    changes: HashMap<Topic, u64>,
}

/// Whose a key or a draft is, in the store. No seat has this id.
fn owner(me: &Me) -> &'static str {
    me.seat.map_or("host", Id::as_str)
}

impl Hall {
    pub fn open(store: Arc<Store>, row: CampaignRow, game: &dyn Ruleset) -> Result<Self> {
        let CampaignRow { id, name, invitation, .. } = row;
        let (seats, reclaims, portraits) =
            store.read(|reader| Ok((reader.seats(&id)?, reader.reclaims(&id)?, reader.portrait_versions(&id)?)))?;
        let backdrop = store.read(|reader| reader.backdrop_version(&id))?;
        let place_pictures = store.read(|reader| reader.place_picture_versions(&id))?;
        let ledger = Ledger { store, campaign: id };
        let mut hall = Self {
            playing: game.open(ledger.clone())?,
            ledger,
            name,
            game: game.title(),
            invitation,
            seats,
            reclaims,
            portraits: portraits.into_iter().map(|(who, version)| (Id::known(&who), version)).collect(),
            place_pictures: place_pictures.into_iter().map(|(place, version)| (Id::known(&place), version)).collect(),
            backdrop,
            allowances: HashMap::new(),
            newcomers: Allowance::default(),
            sockets: Vec::new(),
            shown: HashMap::new(),
            changes: HashMap::new(),
        };
        hall.count_players();
        hall.resume_wiki()?;
        Ok(hall)
    }

    pub fn id(&self) -> &str {
        &self.ledger.campaign
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn game(&self) -> Title {
        self.game
    }

    pub fn invitation(&self) -> &str {
        &self.invitation
    }

    fn read<T>(&self, query: impl FnOnce(&Reader<'_>, &str) -> fablehowl_store::Result<T>) -> Result<T> {
        Ok(self.ledger.store.read(|reader| query(reader, self.id()))?)
    }

    fn save(&self, job: impl FnOnce(&Writer<'_>, &str) -> fablehowl_store::Result<()> + Send + 'static) -> Result<()> {
        let campaign = self.id().to_owned();
        Ok(self.ledger.store.write(move |writer| job(writer, &campaign))?)
    }

    pub fn rename(&mut self, name: &str) -> Result<()> {
        let name = tidy_name(name)?;
        let saved = name.clone();
        self.save(move |writer, campaign| writer.rename_campaign(campaign, &saved))?;
        self.name = name;
        self.broadcast()
    }

    pub fn replace_invitation(&mut self) -> Result<String> {
        let invitation = secret::secret();
        let saved = invitation.clone();
        self.save(move |writer, campaign| writer.set_invitation(campaign, &saved))?;
        self.invitation.clone_from(&invitation);
        Ok(invitation)
    }

    fn is_used(&self, me: &Me, key: &str) -> Result<bool> {
        check_length("A key", key, LONGEST_KEY)?;
        if key.is_empty() {
            return Err(ApiError::bad_input("A key is a random string, and cannot be empty."));
        }
        self.read(|reader, campaign| reader.has_key(campaign, owner(me), key))
    }

    /// Applies an input, unless its key shows that it already has been. Either way the answer is the present room.
    pub fn take(&mut self, me: &Me, key: Option<String>, input: Input) -> Result<RoomJson> {
        if let Some(key) = &key
            && self.is_used(me, key)?
        {
            return self.room(me);
        }
        if let Input::Command { command: Command::Assign { player, stand_in, .. }, .. } = &input
            && me.is_gm()
        {
            player.iter().chain(stand_in).try_for_each(|seat| self.check_is_player(*seat))?;
        }
        let habit_of = if let Input::SetHabit { who, .. } = &input { Some(*who) } else { None };
        let sender = me.sender().ok_or_else(ApiError::no_seat)?;
        self.playing.handle(input, &sender, key.map(|key| (owner(me).to_owned(), key)))?;
        habit_of.into_iter().for_each(|who| self.touch(Topic::Habits(who)));
        self.broadcast_and_answer(me)
    }

    pub fn log(&self, eyes: &Me, before: Option<&str>) -> Result<LogPage> {
        self.ledger.page(eyes.viewer(), None, before)
    }

    pub fn catalog(&self, eyes: &Me) -> CatalogPage {
        CatalogPage { catalog: self.playing.catalog(eyes.viewer()), stamp: self.playing.catalog_stamp(eyes.viewer()) }
    }
}
