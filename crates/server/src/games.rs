//! The games on offer, and their loaded packs.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Game, Handled, Input, MemoryHistory, Sample, Sender, Shows};
use fablehowl_rules::{
    Id,
    pack::{Entry, Faults, PackSource, Reader, Shelf},
};
use fablehowl_store::{CampaignRow, Pack, Store};

use crate::{
    editions::Editions,
    error::{ApiError, Result},
    ledger::Ledger,
    playing::{Played, Playing},
    view::{GameInfo, SampleInfo},
};

/// The one place that names a game.
pub fn all() -> Result<Vec<Box<dyn Ruleset>>, Faults> {
    Ok(vec![Box::new(Library::<fablehowl_hoe::Hoe>::load()?), Box::new(Library::<fablehowl_fofl::Fofl>::load()?)])
}

#[derive(Clone, Copy)]
pub struct Title {
    pub id: &'static str,
    pub name: &'static str,
}

/// A game, whichever it is.
pub trait Ruleset: Send + Sync {
    fn title(&self) -> Title;
    fn info(&self) -> GameInfo;
    /// Stores a new campaign with today's starter pack and its sample's: all of it, sample included, or nothing.
    fn create(&self, store: &Arc<Store>, row: CampaignRow, sample: Option<Id>) -> Result<()>;
    fn open(&self, ledger: Ledger) -> Result<Box<dyn Playing>>;
}

struct Library<G: Game> {
    editions: Arc<Editions<G>>,
    /// The samples of the optional packs, each with its pack.
    adventures: Vec<(Entry<Sample>, PackSource)>,
}

impl<G: Game> Library<G> {
    fn load() -> Result<Self, Faults> {
        let adventures = G::optional_packs().into_iter().flat_map(|pack| {
            let samples: Shelf<Sample> = Reader::open(std::slice::from_ref(&pack)).shelf("sample");
            samples.iter().map(|sample| (sample.clone(), pack.clone())).collect::<Vec<_>>()
        });
        Ok(Self { editions: Arc::new(Editions::new()?), adventures: adventures.collect() })
    }

    fn play_sample(content: Arc<G::Content>, sample: Option<Id>) -> Result<Handled<G>> {
        let mut made = Handled { next: Campaign::new(content.clone()), entries: Vec::new() };
        let Some(id) = sample else { return Ok(made) };
        let samples = G::samples(&content);
        for command in &samples.get(id).ok_or_else(|| ApiError::bad_input(samples.lacks(id)))?.commands {
            let input = Input::Command { command: command.clone(), waive: false };
            let handled = made.next.handle(input, &Sender::Gm, &MemoryHistory::default(), &mut rand::rng())?;
            made.next = handled.next;
            made.entries.extend(handled.entries);
        }
        Ok(made)
    }
}

impl<G: Shows> Ruleset for Library<G> {
    fn title(&self) -> Title {
        Title { id: G::ID, name: G::NAME }
    }

    fn info(&self) -> GameInfo {
        let fights = G::samples(&self.editions.starter).iter().map(|sample| (sample, false));
        let samples = self.adventures.iter().map(|(sample, _)| (sample, true)).chain(fights);
        let samples = samples.map(|(it, adventure)| SampleInfo {
            id: it.id,
            name: it.name.clone(),
            text: it.text.clone(),
            adventure,
        });
        GameInfo { id: G::ID.to_owned(), name: G::NAME.to_owned(), samples: samples.collect() }
    }

    fn create(&self, store: &Arc<Store>, row: CampaignRow, sample: Option<Id>) -> Result<()> {
        let ledger = Ledger { store: store.clone(), campaign: row.id.clone() };
        let adventure = self.adventures.iter().find(|(it, _)| Some(it.id) == sample).map(|(_, pack)| pack.clone());
        let sources: Vec<PackSource> = [G::starter_pack()].into_iter().chain(adventure).collect();
        let change = ledger.change(&Self::play_sample(self.editions.load(&sources)?, sample)?, None)?;
        let packs = sources.iter().map(|it| serde_json::to_string(it).map(Pack::new)).collect::<Result<Vec<_>, _>>()?;
        Ok(store.write(move |writer| writer.add_campaign(&row, &packs).and_then(|()| writer.apply(&change)))?)
    }

    fn open(&self, ledger: Ledger) -> Result<Box<dyn Playing>> {
        Ok(Box::new(Played::<G>::open(self.editions.clone(), ledger)?))
    }
}
