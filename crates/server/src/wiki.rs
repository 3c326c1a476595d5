//! A seat's way into its campaign's wiki.

use std::{sync::Arc, thread};

use fablehowl_rules::Id;
use fablehowl_store::{
    Store,
    wiki::{self, Audience, Signature, Wiki, WikiError},
};

use crate::{
    access::Seated,
    error::{ApiError, Result},
    ledger::now,
    view::Me,
};

pub struct WikiPass {
    pub store: Arc<Store>,
    pub campaign: String,
    pub me: Me,
}

impl WikiPass {
    fn wiki(&self) -> Wiki<'_> {
        self.store.wiki(&self.campaign, if self.me.is_gm() { Audience::Gm } else { Audience::Players })
    }
}

impl Seated {
    async fn wiki_pass(&self, through: Option<Id>) -> Result<WikiPass> {
        self.look(through, |hall, eyes| Ok(hall.wiki_pass(eyes))).await
    }

    pub async fn read_wiki<T: Send + 'static>(
        &self,
        through: Option<Id>,
        read: impl FnOnce(Wiki<'_>) -> wiki::Result<T> + Send + 'static,
    ) -> Result<T> {
        let pass = self.wiki_pass(through).await?;
        self.house.work(move |_| Ok(read(pass.wiki())?)).await
    }

    /// `change` also says whether players can tell. An ordinary edit has been indexed by the time this returns.
    pub async fn change_wiki<T: Send + 'static>(
        &self,
        change: impl FnOnce(Wiki<'_>, Signature) -> wiki::Result<(T, bool)> + Send + 'static,
    ) -> Result<T> {
        let pass = self.wiki_pass(None).await?;
        let changed = self.house.work(move |_| {
            let outcome = change(pass.wiki(), Signature { author: pass.me.name.clone(), at: now() / 1000 })?;
            if pass.wiki().index_some()? {
                index_backlog(&pass.store, &pass.campaign)?;
            }
            Ok(outcome)
        });
        let (answer, players_can_tell) = changed.await?;
        self.house.enter(self.campaign.clone(), move |hall| hall.announce_wiki(players_can_tell)).await?;
        Ok(answer)
    }
}

/// On a thread of its own, which ends with the backlog or with the server.
pub fn index_backlog(store: &Arc<Store>, campaign: &str) -> Result<()> {
    if store.wiki(campaign, Audience::Gm).backlog()? > 0 {
        let (store, campaign) = (Arc::downgrade(store), campaign.to_owned());
        let failed = |error: &WikiError| tracing::error!("The wiki could not be indexed. {error}");
        let slice = move || store.upgrade()?.wiki(&campaign, Audience::Gm).index_some().inspect_err(failed).ok();
        thread::spawn(move || while slice() == Some(true) {});
    }
    Ok(())
}

impl From<WikiError> for ApiError {
    fn from(error: WikiError) -> Self {
        match error {
            WikiError::Store(error) => error.into(),
            WikiError::Export(error) => Self::fault("The wiki could not be written out.", error),
            WikiError::Title(_) | WikiError::Import(_) => Self::bad_input(error.to_string()),
            WikiError::Missing(_) => Self::not_found(error.to_string()),
            WikiError::Refused(message) => Self::refused(message),
        }
    }
}
