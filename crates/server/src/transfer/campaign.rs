//! A whole campaign. The store makes and unpacks the file; here it is tried out before it is let in.

use std::sync::Arc;

use fablehowl_campaign::Viewer;
use fablehowl_store::{CampaignRow, ExportError, ImportError, Staged, Store};

use super::not_imported;
use crate::{
    error::{ApiError, Result},
    games::Ruleset,
    ledger::Ledger,
    limits::{LONGEST_NAME, tidy_name},
    secret,
};

pub fn export(frozen: &Store, campaign: &str) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    match frozen.read(|reader| Ok(reader.export(campaign, &mut file)))? {
        Ok(()) => Ok(file),
        Err(ExportError::Store(error)) => Err(error.into()),
        Err(ExportError::Write(cause)) => Err(ApiError::fault("The export could not be made.", cause)),
    }
}

/// It becomes a new campaign, and replaces none.
pub fn import(store: &Store, games: &[Box<dyn Ruleset>], file: &[u8]) -> Result<CampaignRow> {
    let id = secret::name();
    let staged = Staged::unpack(file, &id, secret::secret).map_err(|error| match error {
        ImportError::Scratch(_) => ApiError::fault("Nothing was imported, since it could not be unpacked.", error),
        _ => not_imported(error),
    })?;
    let row = staged.store.read(|reader| reader.campaign(&id))?;
    let row = row.ok_or_else(|| not_imported(ImportError::Damaged("it holds no campaign".to_owned())))?;
    let game = games.iter().find(|game| game.title().id == row.game).ok_or_else(|| not_imported(ImportError::Newer))?;
    let name = try_out(&**game, &staged.store, &row)
        .map_err(|_| not_imported(ImportError::Damaged("its name, log or packs cannot be read".to_owned())))?;

    let row = CampaignRow { name: unused(&name, &store.read(|reader| reader.campaigns())?), archived: false, ..row };
    let name = row.name.clone();
    store.write(move |writer| {
        writer.import(&staged)?;
        writer.rename_campaign(&id, &name)?;
        writer.set_archived(&id, false)
    })?;
    Ok(row)
}

/// Reads it as listing, opening and undoing would, and gives its name.
fn try_out(game: &dyn Ruleset, store: &Arc<Store>, row: &CampaignRow) -> Result<String> {
    serde_json::from_str::<Vec<String>>(&row.heroes)?;
    let playing = game.open(Ledger { store: store.clone(), campaign: row.id.clone() })?;
    playing.check_log()?;
    playing.tables(&[Viewer::Gm, Viewer::Onlooker]);
    tidy_name(&row.name)
}

/// "Thursdays", or "Thursdays (2)" beside another.
fn unused(name: &str, others: &[CampaignRow]) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while others.iter().any(|other| other.name == candidate) {
        number += 1;
        let ending = format!(" ({number})");
        candidate = name.chars().take(LONGEST_NAME - ending.len()).chain(ending.chars()).collect();
    }
    candidate
}
