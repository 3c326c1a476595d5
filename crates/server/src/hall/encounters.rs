//! The GM's prepared fights.

use fablehowl_rules::Id;

use super::{Hall, RoomJson, Topic, owner};
use crate::{
    error::{ApiError, Result},
    limits::MOST_ENCOUNTERS,
    plan::{Plan, SavedPlan},
    simulations::Sandbox,
    view::Me,
};

impl Hall {
    pub fn encounters(&self) -> Result<Vec<SavedPlan>> {
        let rows = self.read(|reader, campaign| reader.encounters(campaign))?;
        rows.iter().map(|(id, json)| Ok(SavedPlan { id: Id::known(id), plan: serde_json::from_str(json)? })).collect()
    }

    /// Saves a plan or, given none, throws it away.
    pub fn set_encounter(&mut self, id: Id, plan: Option<Plan>) -> Result<()> {
        if let Some(plan) = &plan {
            plan.check()?;
            if self.encounters()?.iter().filter(|other| other.id != id).count() >= MOST_ENCOUNTERS {
                let message = format!("A campaign keeps at most {MOST_ENCOUNTERS} encounters. Delete some first.");
                return Err(ApiError::refused(message));
            }
        }
        let json = plan.as_ref().map(serde_json::to_string).transpose()?;
        self.save(move |writer, campaign| writer.set_encounter(campaign, id.as_str(), json.as_deref()))?;
        self.touch(Topic::Encounters);
        self.broadcast()
    }

    pub fn start_encounter(&mut self, me: &Me, key: String, id: Id) -> Result<RoomJson> {
        if !self.is_used(me, &key)? {
            let saved = self.encounters()?.into_iter().find(|saved| saved.id == id);
            let saved = saved.ok_or_else(|| ApiError::not_found("There is no such encounter."))?;
            self.playing.start_encounter(&saved.plan, (owner(me).to_owned(), key))?;
        }
        self.broadcast_and_answer(me)
    }

    pub fn sandbox(&self) -> Box<dyn Sandbox> {
        self.playing.sandbox()
    }
}
