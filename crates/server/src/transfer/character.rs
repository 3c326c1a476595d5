//! One character as a JSON file: a [`Traveller`], with what people have written and pictured of them.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use fablehowl_campaign::{Campaign, Game, Handled, Shows, Traveller, Viewer};
use fablehowl_rules::Id;
use fablehowl_store::{Picture, Reader, Text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::not_imported;
use crate::{
    error::{ApiError, Result},
    hall::{Writing, picture_of},
    ledger::{FORMAT, Ledger},
    limits::{LARGEST_CHARACTER, LARGEST_PORTRAIT, LONGEST_TEXT, check_length},
};

const KIND: &str = "character";
const GZIP: &[u8] = &[0x1f, 0x8b];

/// What every version begins with.
#[derive(Deserialize)]
struct Header {
    fablehowl: String,
    version: u32,
    #[serde(default)]
    game: String,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct File<G: Game> {
    fablehowl: String,
    version: u32,
    game: String,
    character: Traveller<G>,
    /// By creature.
    pages: BTreeMap<Id, Pages>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pages {
    story: Option<String>,
    gm_note: Option<String>,
    /// In Base64.
    portrait: Option<String>,
}

struct CheckedPages {
    texts: Vec<(Writing, Text)>,
    portrait: Option<Picture>,
}

impl Pages {
    fn of(reader: &Reader<'_>, campaign: &str, who: &str) -> fablehowl_store::Result<Self> {
        let written = |writing: Writing| {
            reader.writing(campaign, who, writing.kind()).map(|it| (it.revision > 0).then_some(it.text))
        };
        let portrait = reader.portrait(campaign, who)?.map(|picture| BASE64_STANDARD.encode(picture.bytes));
        Ok(Self { story: written(Writing::Story)?, gm_note: written(Writing::GmNote)?, portrait })
    }

    fn checked(self) -> Result<CheckedPages> {
        let mut texts = Vec::new();
        for (writing, text) in [(Writing::Story, self.story), (Writing::GmNote, self.gm_note)] {
            let Some(text) = text else { continue };
            check_length("A story or note", &text, LONGEST_TEXT)?;
            texts.push((writing, Text { text, revision: 1 }));
        }
        let portrait = self.portrait.map(|text| {
            let bytes = BASE64_STANDARD.decode(text).ok().filter(|bytes| bytes.len() <= LARGEST_PORTRAIT);
            let picture = bytes.and_then(|bytes| picture_of(bytes).ok());
            picture.ok_or_else(|| ApiError::bad_input("A portrait is a PNG, JPEG or WebP of at most 1 MB, in Base64."))
        });
        Ok(CheckedPages { texts, portrait: portrait.transpose()? })
    }
}

/// A character who has just arrived.
#[derive(Serialize, ToSchema)]
pub struct Imported {
    pub id: Id,
    pub name: String,
}

pub fn export<G: Game>(campaign: &Campaign<G>, ledger: &Ledger, who: Id) -> Result<Vec<u8>> {
    let character = campaign.world.traveller(who).map_err(ApiError::refused)?;
    let pages = ledger.store.read(|reader| {
        character.ids().map(|who| Ok((who, Pages::of(reader, &ledger.campaign, who.as_str())?))).collect()
    })?;
    let file = File { fablehowl: KIND.to_owned(), version: FORMAT, game: G::ID.to_owned(), character, pages };
    Ok(serde_json::to_vec_pretty(&file)?)
}

/// Gives the step that brings them in. Their pages are stored already, under ids that lead nowhere without that step.
pub fn import<G: Shows>(campaign: &Campaign<G>, ledger: &Ledger, file: &[u8]) -> Result<(Handled<G>, Imported)> {
    let File { character, mut pages, .. } = read::<G>(file).map_err(not_imported)?;
    let pages = character.ids().map(|who| pages.remove(&who).unwrap_or_default().checked());
    let pages = pages.collect::<Result<Vec<_>>>().map_err(not_imported)?;
    let handled = campaign.welcome(character, &mut rand::rng()).map_err(not_imported)?;

    let arrived = &handled.next.world.creatures[campaign.world.creatures.len()..];
    let (ids, id): (Vec<Id>, _) = (arrived.iter().map(|it| it.id).collect(), ledger.campaign.clone());
    // If an edited file holds a number that the rules cannot work with, that shows before anything is stored.
    ids.iter().for_each(|who| drop(handled.next.sheet(Viewer::Gm, *who)));
    let imported = Imported { id: arrived[0].id, name: arrived[0].name.to_string() };
    ledger.store.write(move |writer| {
        ids.iter().zip(&pages).try_for_each(|(who, CheckedPages { texts, portrait })| {
            texts.iter().try_for_each(|(writing, text)| writer.set_writing(&id, who.as_str(), writing.kind(), text))?;
            writer.set_portrait(&id, who.as_str(), portrait.as_ref())
        })
    })?;
    Ok((handled, imported))
}

fn read<G: Game>(file: &[u8]) -> Result<File<G>, String> {
    if file.starts_with(GZIP) {
        return Err("It looks like a whole campaign, not a character.".to_owned());
    }
    if file.len() > LARGEST_CHARACTER {
        return Err("A character's file may be 16 MB.".to_owned());
    }
    let text = str::from_utf8(file).map_err(|_| "It is not text in UTF-8, as a character's file is.")?;
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |cause| format!("It is damaged: {cause}.");
    match serde_json::from_str::<Header>(text) {
        Ok(Header { fablehowl, version, game }) if fablehowl == KIND => match version {
            FORMAT if game == G::ID => serde_json::from_str(text).map_err(damaged),
            FORMAT => Err(format!("It is a character of another game, and this campaign plays {}.", G::NAME)),
            _ => Err(format!("It is in format {version}, which needs a newer fablehowl.")),
        },
        Err(cause) if text.contains("\"fablehowl\"") => Err(damaged(cause)),
        _ => Err("It is not a character that fablehowl exported.".to_owned()),
    }
}
