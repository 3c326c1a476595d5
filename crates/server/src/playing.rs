//! A campaign being played, with its game's type put out of sight.

use std::sync::Arc;

use fablehowl_campaign::{
    Build, Campaign, Entry, Game, Handled, History, HistoryError, Input, Lens, Record, Sender, Seq, Shows, Viewer,
    view::{BuilderView, CampView, Catalog, JournalView, Sheet, TableView},
};
use fablehowl_library::{Change, Library};
use fablehowl_rules::Id;
use fablehowl_store::Pack;

use crate::{
    editions::{Edition, Editions},
    error::Result,
    ledger::Ledger,
    library::{Librarian, Stacks},
    plan::Plan,
    secret,
    simulations::Sandbox,
    transfer::{Imported, character},
};

/// How many of the log's entries a table comes with.
const RECENT: usize = 15;

/// What a viewer may do with a creature. For one that is not there, nothing.
#[derive(Clone, Copy, Default)]
pub struct Rights {
    pub opens_sheet: bool,
    pub runs: bool,
}

pub trait Playing: Send {
    /// Decides an input and stores its result with its key. Only then does the campaign in memory change.
    fn handle(&mut self, input: Input, sender: &Sender, key: Option<(String, String)>) -> Result<()>;
    /// The same for the commands that start an encounter: all of them, or none.
    fn start_encounter(&mut self, plan: &Plan, key: (String, String)) -> Result<()>;
    /// The same for a change to the packs.
    fn change_packs(&mut self, change: &Change, key: (String, String)) -> Result<()>;
    fn librarian(&self) -> Box<dyn Librarian>;
    /// A copy of the campaign as it stands.
    fn sandbox(&self) -> Box<dyn Sandbox>;
    /// Says which players' seats there are. Whatever belongs to another is the GM's.
    fn set_players(&mut self, seats: Vec<Id>);

    fn tables(&self, viewers: &[Viewer]) -> Vec<TableView>;
    fn sheet(&self, viewer: Viewer, who: Id) -> Option<Sheet>;
    fn builder(
        &self,
        viewer: Viewer,
        build: Option<&Build>,
        level: Option<i32>,
        who: Option<Id>,
        others: &[(String, Build)],
    ) -> Option<BuilderView>;
    fn camp(&self, viewer: Viewer, shopper: Option<Id>) -> CampView;
    fn journal(&self, viewer: Viewer) -> JournalView;
    fn catalog(&self, viewer: Viewer) -> Catalog;
    /// A player's moves only with their own catalog, so that it tells nothing of the GM's entries (P9).
    fn catalog_stamp(&self, viewer: Viewer) -> String;
    fn check_odds(&self, viewer: Viewer, who: Id, test: Id, difficulties: &[i32]) -> Option<Vec<f64>>;
    fn knows_name(&self, viewer: Viewer, who: Id) -> bool;
    fn knows_place(&self, viewer: Viewer, place: Id) -> bool;
    fn rights(&self, viewer: Viewer, who: Id) -> Rights;

    fn export_character(&self, who: Id) -> Result<Vec<u8>>;
    fn import_character(&mut self, file: &[u8]) -> Result<Imported>;
    /// Reads every step that undo and redo could reach.
    fn check_log(&self) -> Result<()>;
}

pub struct Played<G: Game> {
    campaign: Campaign<G>,
    /// What its content was loaded from.
    edition: Arc<Edition<G>>,
    editions: Arc<Editions<G>>,
    ledger: Ledger,
    players: Vec<Id>,
    /// The end of the log as the GM hears it, and as players do.
    gm_log: Vec<(Record, bool)>,
    public_log: Vec<(Record, bool)>,
}

impl<G: Game> Played<G> {
    pub fn open(editions: Arc<Editions<G>>, ledger: Ledger) -> Result<Self> {
        let world = ledger.world_before(Seq::MAX)?;
        let edition = editions.of(&ledger, &world)?;
        Ok(Self {
            campaign: Campaign { content: edition.content.clone(), world, desk: ledger.desk()? },
            edition,
            editions,
            gm_log: ledger.records(Viewer::Gm, None, Seq::MAX, RECENT)?,
            public_log: ledger.records(Viewer::Onlooker, None, Seq::MAX, RECENT)?,
            players: Vec::new(),
            ledger,
        })
    }

    fn commit(&mut self, handled: Handled<G>, key: Option<(String, String)>) -> Result<()> {
        let change = self.ledger.change(&handled, key)?;
        let record_of = |seq| History::<G>::step(&self.ledger, seq).map(|step| step.record);
        let notes = handled.entries.into_iter().map(|entry| match entry {
            Entry::Step(step) => Ok((step.record, None)),
            Entry::Undo(seq) => Ok((record_of(seq)?, Some(true))),
            Entry::Redo(seq) => Ok((record_of(seq)?, Some(false))),
        });
        let notes = notes.collect::<Result<Vec<_>>>()?;
        self.ledger.store.write(move |writer| writer.apply(&change))?;
        // Nothing from here on can fail.
        self.campaign = handled.next;
        self.campaign.keep_seats(&self.players);
        notes.into_iter().for_each(|(record, undone)| self.note(record, undone));
        Ok(())
    }

    fn note(&mut self, record: Record, undone: Option<bool>) {
        for (log, is_heard) in [(&mut self.gm_log, true), (&mut self.public_log, record.is_heard_by(Viewer::Onlooker))]
        {
            match undone {
                Some(undone) => log.iter_mut().filter(|(it, _)| it.id == record.id).for_each(|(_, was)| *was = undone),
                None if is_heard => log.push((record.clone(), false)),
                None => {}
            }
            log.drain(..log.len().saturating_sub(RECENT));
        }
    }
}

impl<G: Shows> Played<G> {
    fn stacks(&self) -> Stacks<G> {
        let (packs, bundled) = (self.edition.packs.clone(), self.editions.bundled.clone());
        let library = Library { campaign: self.campaign.clone(), packs, bundled };
        Stacks { library, editions: self.editions.clone(), ledger: self.ledger.clone() }
    }
}

impl<G: Shows> Playing for Played<G> {
    fn handle(&mut self, input: Input, sender: &Sender, key: Option<(String, String)>) -> Result<()> {
        let mut handled = self.campaign.handle(input, sender, &self.ledger, &mut rand::rng())?;
        let mut edition = self.edition.clone();
        if handled.next.world.packs != self.campaign.world.packs {
            edition = self.editions.of(&self.ledger, &handled.next.world)?;
            handled.go_on_with(edition.content.clone(), &mut rand::rng());
        }
        self.commit(handled, key)?;
        self.edition = edition;
        Ok(())
    }

    fn change_packs(&mut self, change: &Change, key: (String, String)) -> Result<()> {
        let proposal = self.stacks().propose(change)?;
        let tales = proposal.tales();
        if tales.is_empty() {
            return Ok(());
        }
        let stored = proposal.packs.0.iter().map(|pack| serde_json::to_string(&pack.source).map(Pack::new));
        let (stored, campaign) = (stored.collect::<Result<Vec<_>, _>>()?, self.ledger.campaign.clone());
        let edition = self.editions.share(
            stored.iter().map(|it| it.hash().to_owned()).collect(),
            proposal.content,
            proposal.packs,
        );
        // The packs go first, so that no stored step ever names one that is missing.
        self.ledger.store.write(move |writer| stored.iter().try_for_each(|pack| writer.use_pack(&campaign, pack)))?;
        self.commit(
            self.campaign.repack(edition.hashes.clone(), edition.content.clone(), tales, &mut rand::rng()),
            Some(key),
        )?;
        self.edition = edition;
        Ok(())
    }

    fn librarian(&self) -> Box<dyn Librarian> {
        Box::new(self.stacks())
    }

    fn start_encounter(&mut self, plan: &Plan, key: (String, String)) -> Result<()> {
        self.commit(plan.start(&self.campaign, &self.ledger)?, Some(key))
    }

    fn sandbox(&self) -> Box<dyn Sandbox> {
        Box::new(self.campaign.clone())
    }

    fn set_players(&mut self, seats: Vec<Id>) {
        self.campaign.keep_seats(&seats);
        self.players = seats;
    }

    fn tables(&self, viewers: &[Viewer]) -> Vec<TableView> {
        let stage = self.campaign.stage();
        let log = |viewer| if viewer == Viewer::Gm { &self.gm_log } else { &self.public_log };
        viewers.iter().map(|viewer| self.campaign.view(&stage, *viewer, log(*viewer))).collect()
    }

    fn sheet(&self, viewer: Viewer, who: Id) -> Option<Sheet> {
        self.campaign.sheet(viewer, who)
    }

    fn builder(
        &self,
        viewer: Viewer,
        build: Option<&Build>,
        level: Option<i32>,
        who: Option<Id>,
        others: &[(String, Build)],
    ) -> Option<BuilderView> {
        self.campaign.builder(viewer, build, level, who, others)
    }

    fn camp(&self, viewer: Viewer, shopper: Option<Id>) -> CampView {
        self.campaign.camp(viewer, shopper)
    }

    fn journal(&self, viewer: Viewer) -> JournalView {
        self.campaign.journal(viewer)
    }

    fn catalog(&self, viewer: Viewer) -> Catalog {
        self.campaign.catalog(viewer)
    }

    fn catalog_stamp(&self, viewer: Viewer) -> String {
        if viewer == Viewer::Gm {
            return secret::fingerprint(&self.edition.hashes.concat());
        }
        self.edition.public_stamp.get_or_init(|| secret::fingerprint(&format!("{:?}", self.catalog(viewer)))).clone()
    }

    fn check_odds(&self, viewer: Viewer, who: Id, test: Id, difficulties: &[i32]) -> Option<Vec<f64>> {
        self.campaign.check_odds(viewer, who, test, difficulties)
    }

    fn knows_name(&self, viewer: Viewer, who: Id) -> bool {
        self.campaign.world.find(who).is_some_and(|who| viewer.knows_name_of(&self.campaign.world[who]))
    }

    fn knows_place(&self, viewer: Viewer, place: Id) -> bool {
        viewer.knows_place(&self.campaign.world.realm, place)
    }

    fn rights(&self, viewer: Viewer, who: Id) -> Rights {
        let lens = Lens { stage: &self.campaign.stage(), viewer };
        let rights = |who| Rights { opens_sheet: lens.may_open_sheet(who), runs: lens.runs(who) };
        self.campaign.world.find(who).map(rights).unwrap_or_default()
    }

    fn export_character(&self, who: Id) -> Result<Vec<u8>> {
        character::export(&self.campaign, &self.ledger, who)
    }

    fn import_character(&mut self, file: &[u8]) -> Result<Imported> {
        let (handled, imported) = character::import(&self.campaign, &self.ledger, file)?;
        self.commit(handled, None).map(|()| imported)
    }

    fn check_log(&self) -> Result<()> {
        let last = self.ledger.store.read(|reader| reader.last_seq(&self.ledger.campaign))?;
        if last != self.campaign.desk.last_seq() {
            return Err(HistoryError(format!("it ends at step {last}, and its desk elsewhere")).into());
        }
        Ok((1..=last).try_for_each(|seq| History::<G>::step(&self.ledger, seq).map(drop))?)
    }
}
