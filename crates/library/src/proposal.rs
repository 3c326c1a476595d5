//! The one path of every change: load the packs that it would leave, and say what it would do.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Shows, Tale, view::EntryCard};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    Change, Library, Packs, Revision, Slip,
    effects::{self, Consequence},
    kept,
    news::{self, EntryNews, News},
    pack::Key,
};

/// A change that loads. The campaign is as yet untouched.
pub struct Proposal<G: Shows> {
    pub packs: Packs,
    pub content: Arc<G::Content>,
    pub(crate) subject: Option<Key>,
    news: Vec<News>,
}

impl<G: Shows> Proposal<G> {
    /// What the log is to say. With nothing, the change changes nothing.
    pub fn tales(&self) -> Vec<Tale> {
        self.news.iter().map(News::tale).collect()
    }
}

/// What a change would do. With any `slips`, it cannot be made and the rest is empty.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Preview {
    pub slips: Vec<Slip>,
    /// What the log would say. With nothing, it changes nothing.
    pub lines: Vec<String>,
    /// The entry that is being saved, as it would read.
    pub subject: Option<EntryCard>,
    pub entries: Vec<EntryNews>,
    /// Everyone whose sheet it would change.
    pub characters: Vec<Consequence>,
}

impl<G: Shows> Library<G> {
    /// `revision` is that of the step which a roll back names.
    pub fn propose(&self, change: &Change, revision: Option<&Revision>) -> Result<Proposal<G>, Vec<Slip>> {
        let edit = self.edit(change, revision)?;
        let load = |packs: Packs| G::load(&packs.sources()).map(|content| (packs, Arc::new(content)));
        let plain = edit.packs();
        // What was kept may clash with what is new. The preview then tells what each character would lose.
        let keeping = kept::pack(&self.packs, &plain, &self.campaign.world)
            .and_then(|kept| load(Packs([plain.0.clone(), vec![kept]].concat())).ok());
        let (packs, content) =
            keeping.map_or_else(|| load(plain), Ok).map_err(|faults| Slip::located(faults, &edit, &self.forms()))?;
        Ok(Proposal { news: news::between(&self.packs, &packs), packs, content, subject: edit.subject })
    }

    pub fn preview(&self, change: &Change, revision: Option<&Revision>) -> Preview {
        let proposal = match self.propose(change, revision) {
            Ok(proposal) => proposal,
            Err(slips) => return Preview { slips, ..Preview::default() },
        };
        let (lines, subject) = (proposal.news.iter().map(|it| it.text.clone()).collect(), proposal.subject.clone());
        let next = self.after(proposal);
        let cards = next.cards();
        Preview {
            slips: Vec::new(),
            lines,
            subject: cards.iter().find(|card| subject == Some((card.section.to_owned(), card.id))).cloned(),
            entries: news::of_entries(&self.packs, &next.packs, cards),
            characters: effects::between(&self.campaign, &next.campaign),
        }
    }

    /// The library as a proposal would leave it.
    pub fn after(&self, Proposal { packs, content, .. }: Proposal<G>) -> Self {
        Self { campaign: Campaign { content, ..self.campaign.clone() }, packs, bundled: self.bundled.clone() }
    }
}
