//! The campaign's packs, and changes to them.

use fablehowl_campaign::{PACKS, Viewer};
use fablehowl_library::Change;
use fablehowl_rules::Id;

use super::{Hall, RoomJson, owner};
use crate::{
    error::Result,
    library::Librarian,
    view::{LogPage, Me},
};

impl Hall {
    pub fn librarian(&self) -> Box<dyn Librarian> {
        self.playing.librarian()
    }

    pub fn pack_changes(&self, before: Option<&str>) -> Result<LogPage> {
        self.ledger.page(Viewer::Gm, Some(Id::known(PACKS)), before)
    }

    pub fn change_packs(&mut self, me: &Me, key: String, change: &Change) -> Result<RoomJson> {
        if !self.is_used(me, &key)? {
            self.playing.change_packs(change, (owner(me).to_owned(), key))?;
        }
        self.broadcast_and_answer(me)
    }
}
