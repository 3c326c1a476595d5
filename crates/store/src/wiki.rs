//! A campaign's wiki. Undo does not touch it.
//!
//! Everything is asked of a [`Wiki`], which has an [`Audience`]. For players there is no secret page or passage: a
//! change to one changes no answer that they get (P9).

mod editing;
mod history;
mod import;
mod index;
mod lists;
mod reading;
mod rows;
mod views;

use std::{
    io,
    sync::{MutexGuard, PoisonError, mpsc},
};

use fablehowl_wiki::{Site, Title, TitleError, exchange::ReadError};
use rusqlite::{ToSql, types::ToSqlOutput};

pub use editing::{Edit, Move, Signature};
pub(crate) use import::DROP_UNFINISHED_IMPORTS;
pub use reading::Inspection;
pub use views::*;

use crate::{Reader, Store, StoreError, Writer};

pub type Result<T, E = WikiError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum WikiError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Title(#[from] TitleError),
    #[error("Nothing was imported. {0}")]
    Import(ReadError),
    #[error(transparent)]
    Export(#[from] io::Error),
    #[error("There is no {0}.")]
    Missing(String),
    #[error("{0}")]
    Refused(String),
}

/// Not as its source, since the message already has it.
impl From<ReadError> for WikiError {
    fn from(error: ReadError) -> Self {
        Self::Import(error)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm = 1,
    Players = 2,
}

impl ToSql for Audience {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok((*self as i64).into())
    }
}

#[derive(Clone, Copy)]
pub struct Wiki<'w> {
    store: &'w Store,
    campaign: &'w str,
    audience: Audience,
}

impl Store {
    pub fn wiki<'w>(&'w self, campaign: &'w str, audience: Audience) -> Wiki<'w> {
        Wiki { store: self, campaign, audience }
    }
}

/// A wiki being read, as it stands at one moment.
#[derive(Clone, Copy)]
struct Look<'l> {
    reader: &'l Reader<'l>,
    campaign: &'l str,
    audience: Audience,
    site: &'l Site,
}

impl Look<'_> {
    fn title(&self, text: &str) -> Result<Title> {
        Ok(Title::of_page(text, self.site)?)
    }

    fn is_gm(&self) -> bool {
        self.audience == Audience::Gm
    }
}

impl Wiki<'_> {
    fn look<T>(&self, work: impl FnOnce(Look<'_>) -> Result<T>) -> Result<T> {
        self.store.read(|reader| {
            // A frozen store is already at one.
            let _moment = reader.0.is_autocommit().then(|| reader.0.unchecked_transaction()).transpose()?;
            let site = &reader.wiki_site(self.campaign)?;
            Ok(work(Look { reader, campaign: self.campaign, audience: self.audience, site }))
        })?
    }

    fn turn(&self) -> MutexGuard<'_, ()> {
        self.store.wiki_turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Writer<'_>, &str) -> crate::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (campaign, (answer, answered)) = (self.campaign.to_owned(), mpsc::channel());
        self.store.write(move |writer| job(writer, &campaign).map(|it| drop(answer.send(it))))?;
        Ok(answered.recv().map_err(|_| StoreError::Stopped)?)
    }
}
