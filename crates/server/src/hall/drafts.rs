//! The builder, and each seat's heroes in the making.

use fablehowl_campaign::{Build, view::BuilderView};
use fablehowl_rules::Id;

use super::{Hall, Topic, owner};
use crate::{
    error::{ApiError, Result},
    limits::{LONGEST_KEY, LONGEST_NAME, LONGEST_TEXT, check_length},
    view::{Draft, Me},
};

/// In place of a hero's id, the draft of a new one.
const NEW: &str = "new";

impl Hall {
    pub fn builder(&self, me: &Me, build: Option<&Build>, level: Option<i32>, who: Option<Id>) -> Result<BuilderView> {
        who.map(|who| self.check_runs(me, who)).transpose()?;
        let mut others = Vec::new();
        for player in self.players().into_iter().filter(|player| Some(player.id) != me.seat) {
            if let Some(Draft { name, build, .. }) = self.draft_of(player.id.as_str(), NEW)? {
                others.push((if name.trim().is_empty() { player.name } else { name }, build));
            }
        }
        let view = self.playing.builder(me.viewer(), build, level, who, &others);
        view.ok_or_else(|| ApiError::forbidden("You can only build your own characters."))
    }

    fn draft_of(&self, owner: &str, hero: &str) -> Result<Option<Draft>> {
        let json = self.read(|reader, campaign| reader.draft(campaign, owner, hero))?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    pub fn draft(&self, me: &Me, hero: Id) -> Result<Option<Draft>> {
        self.draft_of(owner(me), hero.as_str())
    }

    /// Saves a draft or, given none, throws it away.
    pub fn set_draft(&mut self, me: &Me, hero: Id, draft: Option<Draft>) -> Result<()> {
        let is_new = hero.as_str() == NEW;
        if let Some(Draft { name, story, step, .. }) = &draft {
            check_length("A name", name, LONGEST_NAME)?;
            check_length("A story", story, LONGEST_TEXT)?;
            check_length("A step's id", step, LONGEST_KEY)?;
            if !is_new {
                self.check_runs(me, hero)?;
            }
        }
        let (owner, json) = (owner(me), draft.as_ref().map(serde_json::to_string).transpose()?);
        // The other builders show a player's new hero by name and build, so typing a story disturbs nobody.
        let shown = |draft: Option<Draft>| draft.map(|draft| (draft.name, draft.build));
        let is_news = is_new && !me.is_gm() && shown(self.draft(me, hero)?) != shown(draft);
        self.save(move |writer, campaign| writer.set_draft(campaign, owner, hero.as_str(), json.as_deref()))?;
        if let Some(seat) = me.seat.filter(|_| is_news) {
            self.touch(Topic::Draft(seat));
            self.broadcast()?;
        }
        Ok(())
    }
}
