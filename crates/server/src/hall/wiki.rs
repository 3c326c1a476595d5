//! The wiki is read and written outside the hall, so that no page or import holds up a turn.

use super::{Hall, Topic};
use crate::{error::Result, view::Me, wiki::WikiPass};

impl Hall {
    pub fn wiki_pass(&self, eyes: &Me) -> WikiPass {
        WikiPass { store: self.ledger.store.clone(), campaign: self.id().to_owned(), me: eyes.clone() }
    }

    /// Takes up any indexing that a stop or a restored campaign has left.
    pub(super) fn resume_wiki(&self) -> Result<()> {
        crate::wiki::index_backlog(&self.ledger.store, self.id())
    }

    pub fn announce_wiki(&mut self, players_can_tell: bool) -> Result<()> {
        self.touch(if players_can_tell { Topic::Wiki } else { Topic::WikiSecrets });
        self.broadcast()
    }
}
