//! A creature's pages. One that a viewer may not look at is answered for exactly as one that is not there.

use fablehowl_rules::Id;
use fablehowl_store::Text;

use super::{Hall, Topic};
use crate::{
    error::{ApiError, Result},
    limits::{LONGEST_TEXT, check_length},
    playing::Rights,
    transfer::Imported,
    view::{LogPage, Me, SheetPage},
};

#[derive(Clone, Copy)]
pub enum Writing {
    Story,
    GmNote,
}

impl Writing {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Story => "story",
            Self::GmNote => "gm_note",
        }
    }
}

fn no_sheet() -> ApiError {
    ApiError::not_found("There is no such sheet to open.")
}

impl Hall {
    pub(super) fn check_runs(&self, me: &Me, who: Id) -> Result<()> {
        match self.playing.rights(me.viewer(), who) {
            Rights { opens_sheet: false, .. } => Err(no_sheet()),
            Rights { runs: false, .. } => Err(ApiError::forbidden("You can only change your own characters.")),
            _ => Ok(()),
        }
    }

    fn writing(&self, who: Id, writing: Writing) -> Result<Text> {
        self.read(|reader, campaign| reader.writing(campaign, who.as_str(), writing.kind()))
    }

    pub fn sheet(&self, eyes: &Me, who: Id) -> Result<SheetPage> {
        let sheet = self.playing.sheet(eyes.viewer(), who).ok_or_else(no_sheet)?;
        let story = self.writing(who, Writing::Story)?;
        let note = eyes.is_gm().then(|| self.writing(who, Writing::GmNote)).transpose()?;
        Ok(SheetPage {
            story: if story.revision == 0 { sheet.facts.given_story.clone() } else { story.text },
            story_revision: story.revision,
            gm_note_revision: note.as_ref().map_or(0, |note| note.revision),
            gm_note: note.map(|note| note.text),
            sheet,
        })
    }

    pub fn check_odds(&self, me: &Me, who: Id, test: Id, difficulties: &[i32]) -> Result<Vec<f64>> {
        if !self.playing.rights(me.viewer(), who).opens_sheet {
            return Err(no_sheet());
        }
        let odds = self.playing.check_odds(me.viewer(), who, test, difficulties);
        odds.ok_or_else(|| ApiError::not_found(format!("There are no odds for a roll of \"{test}\".")))
    }

    pub fn timeline(&self, eyes: &Me, who: Id, before: Option<&str>) -> Result<LogPage> {
        if !self.playing.rights(eyes.viewer(), who).opens_sheet {
            return Err(no_sheet());
        }
        self.ledger.page(eyes.viewer(), Some(who), before)
    }

    pub fn export_character(&self, who: Id) -> Result<Vec<u8>> {
        self.playing.export_character(who)
    }

    pub fn import_character(&mut self, file: &[u8]) -> Result<Imported> {
        let imported = self.playing.import_character(file)?;
        let portraits = self.read(|reader, campaign| reader.portrait_versions(campaign))?;
        self.portraits = portraits.into_iter().map(|(who, version)| (Id::known(&who), version)).collect();
        self.broadcast()?;
        Ok(imported)
    }

    /// Saves over the revision that was `edited`, and gives the new one.
    pub fn write(&mut self, me: &Me, who: Id, writing: Writing, text: String, edited: u32) -> Result<u32> {
        self.check_runs(me, who)?;
        check_length("A story or note", &text, LONGEST_TEXT)?;
        let present = self.writing(who, writing)?;
        // A save that is sent twice has overwritten nobody.
        if present.revision > 0 && present.text == text {
            return Ok(present.revision);
        }
        if present.revision != edited {
            return Err(ApiError::refused("Someone else has changed this text since you opened it."));
        }
        let revision = present.revision + 1;
        let text = Text { text, revision };
        self.save(move |writer, campaign| writer.set_writing(campaign, who.as_str(), writing.kind(), &text))?;
        self.touch(match writing {
            Writing::Story => Topic::Story(who),
            Writing::GmNote => Topic::GmNote(who),
        });
        self.broadcast()?;
        Ok(revision)
    }
}
