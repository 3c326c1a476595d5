//! A game's packs as campaigns use them: read from the store by their hashes, and loaded once for all who share them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use fablehowl_campaign::{Game, World};
use fablehowl_library::{Library, Pack, Packs};
use fablehowl_rules::pack::{Faults, PackSource};

use crate::{
    error::{ApiError, Result},
    ledger::Ledger,
};

/// One list of packs, loaded.
pub struct Edition<G: Game> {
    pub hashes: Arc<[String]>,
    pub packs: Packs,
    pub content: Arc<G::Content>,
    /// A hash of what players are sent of it, once anyone has asked.
    pub public_stamp: OnceLock<String>,
}

pub struct Editions<G: Game> {
    pub bundled: Packs,
    pub starter: Arc<G::Content>,
    in_use: Mutex<Vec<Weak<Edition<G>>>>,
}

impl<G: Game> Editions<G> {
    pub fn new() -> Result<Self, Faults> {
        let Library { campaign, bundled, .. } = Library::<G>::fresh()?;
        Ok(Self { bundled, starter: campaign.content, in_use: Mutex::default() })
    }

    pub fn load(&self, sources: &[PackSource]) -> Result<Arc<G::Content>> {
        let starter = std::slice::from_ref(&self.bundled.0[0].source);
        if sources == starter {
            return Ok(self.starter.clone());
        }
        // An older program's starter pack may lack a setting that this one needs. The campaign must open, to be updated.
        let content = G::load(sources).or_else(|faults| G::load(&[starter, sources].concat()).map_err(|_| faults));
        Ok(Arc::new(content.map_err(|faults| ApiError::fault("The campaign's packs do not load.", faults))?))
    }

    fn hashes(Ledger { store, campaign }: &Ledger, world: &World<G>) -> Result<Arc<[String]>> {
        world.packs.clone().map_or_else(|| Ok(store.read(|reader| reader.pack_hashes(campaign))?.into()), Ok)
    }

    /// The packs that the campaign used when its world was so.
    pub fn packs(&self, ledger: &Ledger, world: &World<G>) -> Result<Packs> {
        let read = |hash: &String| {
            let json = ledger.store.read(|reader| reader.pack_source(hash))?;
            let json = json.ok_or_else(|| ApiError::fault("One of the campaign's packs is missing.", hash))?;
            let source: PackSource = serde_json::from_str(&json)?;
            Ok(self.bundled.0.iter().find(|pack| pack.source == source).cloned().unwrap_or_else(|| Pack::new(source)))
        };
        Self::hashes(ledger, world)?.iter().map(read).collect::<Result<_>>().map(Packs)
    }

    pub fn of(&self, ledger: &Ledger, world: &World<G>) -> Result<Arc<Edition<G>>> {
        let hashes = Self::hashes(ledger, world)?;
        let in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(edition) = in_use.iter().filter_map(Weak::upgrade).find(|edition| edition.hashes == hashes) {
            return Ok(edition);
        }
        let packs = self.packs(ledger, world)?;
        Ok(self.share(hashes, self.load(&packs.sources())?, packs))
    }

    pub fn share(&self, hashes: Arc<[String]>, content: Arc<G::Content>, packs: Packs) -> Arc<Edition<G>> {
        let edition = Arc::new(Edition { hashes, packs, content, public_stamp: OnceLock::new() });
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|edition| edition.strong_count() > 0);
        in_use.push(Arc::downgrade(&edition));
        edition
    }
}
