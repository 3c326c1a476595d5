//! Exporting and importing with no server, by the names that people know.

use std::{path::Path, sync::Arc};

use fablehowl_campaign::Viewer;
use fablehowl_rules::prose::listed;
use fablehowl_store::{CampaignRow, Store};

use super::campaign;
use crate::{
    StartError,
    error::{ApiError, Result},
    games::{self, Ruleset},
    ledger::Ledger,
    playing::Playing,
};

pub struct DataFolder {
    store: Arc<Store>,
    games: Vec<Box<dyn Ruleset>>,
}

impl DataFolder {
    /// For exports, as it is at this moment. A server may be running.
    pub fn to_read(folder: &Path) -> Result<Self, StartError> {
        Self::of(Store::frozen(folder)?)
    }

    /// For imports. It is refused while a server runs.
    pub fn to_write(folder: &Path) -> Result<Self, StartError> {
        Self::of(Store::open(folder)?)
    }

    fn of(store: Store) -> Result<Self, StartError> {
        Ok(Self { store: Arc::new(store), games: games::all().map_err(StartError::Pack)? })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn campaigns(&self) -> Result<Vec<CampaignRow>> {
        Ok(self.store.read(|reader| reader.campaigns())?)
    }

    /// By its name or id.
    pub fn campaign(&self, wanted: &str) -> Result<CampaignRow> {
        pick("campaign", wanted, self.campaigns()?, |row| (&row.id, &row.name))
    }

    pub fn export(&self, campaign: &CampaignRow) -> Result<Vec<u8>> {
        campaign::export(&self.store, &campaign.id)
    }

    pub fn import(&self, file: &[u8]) -> Result<CampaignRow> {
        campaign::import(&self.store, &self.games, file)
    }

    /// Given their name or id, gives their name and their file.
    pub fn export_character(&self, campaign: &CampaignRow, wanted: &str) -> Result<(String, Vec<u8>)> {
        let playing = self.open(campaign)?;
        let cards = playing.tables(&[Viewer::Gm]).into_iter().flat_map(|table| table.cards).collect();
        let card = pick("character", wanted, cards, |card| (card.id.as_str(), &card.name))?;
        Ok((card.name.to_string(), playing.export_character(card.id)?))
    }

    /// Gives their name.
    pub fn import_character(&self, campaign: &CampaignRow, file: &[u8]) -> Result<String> {
        Ok(self.open(campaign)?.import_character(file)?.name)
    }

    fn open(&self, campaign: &CampaignRow) -> Result<Box<dyn Playing>> {
        let game = self.games.iter().find(|game| game.title().id == campaign.game);
        let game = game.ok_or_else(|| ApiError::refused("This campaign's game needs a newer fablehowl."))?;
        game.open(Ledger { store: self.store.clone(), campaign: campaign.id.clone() })
    }
}

fn pick<T>(kind: &str, wanted: &str, mut all: Vec<T>, id_and_name: impl Fn(&T) -> (&str, &str)) -> Result<T> {
    let folded = wanted.trim().to_lowercase();
    let is_wanted = |each: &mut T| <[&str; 2]>::from(id_and_name(each)).iter().any(|it| it.to_lowercase() == folded);
    let mut found: Vec<T> = all.extract_if(.., is_wanted).collect();
    match found.len() {
        1 => Ok(found.remove(0)),
        0 if all.is_empty() => Err(ApiError::not_found(format!("There is no {kind} here at all."))),
        0 => {
            let names = listed(all.iter().map(|each| format!("\"{}\"", id_and_name(each).1)));
            Err(ApiError::not_found(format!("There is no {kind} \"{wanted}\", only {names}.")))
        }
        _ => {
            let ids = listed(found.iter().map(|each| id_and_name(each).0));
            Err(ApiError::refused(format!(
                "More than one {kind} is called \"{wanted}\". Give one of their ids: {ids}."
            )))
        }
    }
}
