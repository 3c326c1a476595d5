//! A campaign being played, with its game's type put out of sight.

use std::sync::Arc;

use fablehowl_campaign::{
    Build, Campaign, Entry, Game, Handled, History, HistoryError, Input, Lens, Record, Sender, Seq, Shows, Viewer,
    view::{BuilderView, CampView, Catalog, JournalView, Sheet, TableView},
};
use fablehowl_rules::Id;

use crate::{
    error::Result,
    ledger::Ledger,
    plan::Plan,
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
    ledger: Ledger,
    players: Vec<Id>,
    /// The end of the log as the GM hears it, and as players do.
    gm_log: Vec<(Record, bool)>,
    public_log: Vec<(Record, bool)>,
}

impl<G: Game> Played<G> {
    pub fn open(content: Arc<G::Content>, ledger: Ledger) -> Result<Self> {
        Ok(Self {
            campaign: Campaign { content, world: ledger.world_before(Seq::MAX)?, desk: ledger.desk()? },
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

impl<G: Shows> Playing for Played<G> {
    fn handle(&mut self, input: Input, sender: &Sender, key: Option<(String, String)>) -> Result<()> {
        let handled = self.campaign.handle(input, sender, &self.ledger, &mut rand::rng())?;
        self.commit(handled, key)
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
