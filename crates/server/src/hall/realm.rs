//! Reading the world between fights.

use fablehowl_campaign::{
    LEDGER, STORY, Seq, Viewer,
    view::{CampView, JournalView},
};
use fablehowl_rules::Id;

use super::Hall;
use crate::{
    error::Result,
    view::{LogPage, Me},
};

/// A recap is drafted from so many of the story's latest steps.
const LONGEST_NIGHT: usize = 200;

impl Hall {
    pub fn camp(&self, eyes: &Me, shopper: Option<Id>) -> CampView {
        self.playing.camp(eyes.viewer(), shopper)
    }

    pub fn accounts(&self, eyes: &Me, before: Option<&str>) -> Result<LogPage> {
        self.ledger.page(eyes.viewer(), Some(Id::known(LEDGER)), before)
    }

    pub fn journal(&self, eyes: &Me) -> JournalView {
        self.playing.journal(eyes.viewer())
    }

    pub fn recap(&self) -> Result<String> {
        let story = self.ledger.records(Viewer::Onlooker, Some(Id::known(STORY)), Seq::MAX, LONGEST_NIGHT)?;
        Ok(fablehowl_campaign::recap(story.iter().map(|(record, _)| record)))
    }
}
