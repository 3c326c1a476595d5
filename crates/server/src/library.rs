//! A campaign's Library, with its game's type put out of sight. It is a copy, so that working in it holds nobody up.

use std::sync::Arc;

use fablehowl_campaign::{History, Shows};
use fablehowl_library::{Change, Library, LibraryView, Preview, Proposal, Revision, Slip, Table, Tryout};
use fablehowl_rules::Id;
use serde_json::Value;

use crate::{
    editions::Editions,
    error::{ApiError, Result},
    ledger::Ledger,
};

pub trait Librarian: Send {
    fn view(&self) -> LibraryView;
    fn entry(&self, section: Id, id: Id) -> Option<Table>;
    fn preview(&self, change: &Change) -> Result<Preview>;
    fn try_out(&self, section: Id, entry: Table) -> Tryout;
    fn homebrew_file(&self, campaign: &str) -> String;
    fn sheet_file(&self, section: Id) -> Result<String>;
    fn schema(&self) -> Value;
}

pub struct Stacks<G: Shows> {
    pub library: Library<G>,
    pub editions: Arc<Editions<G>>,
    pub ledger: Ledger,
}

impl<G: Shows> Stacks<G> {
    /// For a roll back, the packs on either side of its step.
    fn revision(&self, change: &Change) -> Result<Option<Revision>> {
        let (Change::RollBack { step }, ledger) = (change, &self.ledger) else { return Ok(None) };
        let Some(seq) = ledger.store.read(|reader| reader.seq_of(&ledger.campaign, step, false))? else {
            return Ok(None);
        };
        let mut world = History::<G>::world_before(ledger, seq)?;
        let before = self.editions.packs(ledger, &world)?;
        History::<G>::step(ledger, seq)?.events.iter().for_each(|event| world.evolve(event));
        Ok(Some(Revision { before, after: self.editions.packs(ledger, &world)? }))
    }

    pub fn propose(&self, change: &Change) -> Result<Proposal<G>> {
        let refusal =
            |slips: Vec<Slip>| ApiError::refused(slips.iter().map(Slip::to_string).collect::<Vec<_>>().join("\n"));
        self.library.propose(change, self.revision(change)?.as_ref()).map_err(refusal)
    }
}

impl<G: Shows> Librarian for Stacks<G> {
    fn view(&self) -> LibraryView {
        self.library.view()
    }

    fn entry(&self, section: Id, id: Id) -> Option<Table> {
        self.library.entry(section, id).cloned()
    }

    fn preview(&self, change: &Change) -> Result<Preview> {
        Ok(self.library.preview(change, self.revision(change)?.as_ref()))
    }

    fn try_out(&self, section: Id, entry: Table) -> Tryout {
        self.library.try_out(section, entry, &mut rand::rng())
    }

    fn homebrew_file(&self, campaign: &str) -> String {
        self.library.homebrew_file(campaign)
    }

    fn sheet_file(&self, section: Id) -> Result<String> {
        self.library.sheet_file(section).map_err(|slip| ApiError::not_found(slip.message))
    }

    fn schema(&self) -> Value {
        self.library.schema()
    }
}
