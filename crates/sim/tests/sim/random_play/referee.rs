//! What must be true after any input at all.

use std::sync::Arc;

use fablehowl_campaign::{
    Campaign, Entry, Event, History, Input, Lens, MemoryHistory, Sender, Seq, Shows, Step, Viewer, World,
    view::{Odds, Question, Sheet, TableView},
};
use fablehowl_rules::Explained;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Serialize, de::DeserializeOwned};

pub struct Referee<G: Shows> {
    pub campaign: Campaign<G>,
    pub history: MemoryHistory<G>,
    pub entries: Vec<Entry<G>>,
    /// The world after each step in force, and after each undone one.
    worlds: Vec<World<G>>,
    undone: Vec<World<G>>,
    dice: Pcg64Mcg,
}

impl<G: Shows> Referee<G> {
    pub fn new(content: Arc<G::Content>, seed: u64) -> Self {
        Self {
            campaign: Campaign::new(content),
            history: MemoryHistory::default(),
            entries: Vec::new(),
            worlds: vec![World::default()],
            undone: Vec::new(),
            dice: Pcg64Mcg::seed_from_u64(seed),
        }
    }

    pub fn view(&self, viewer: Viewer) -> TableView {
        self.campaign.view_with(Odds::LeftOut, &self.campaign.stage(), viewer, &self.history.recent(viewer, 3))
    }

    pub fn open_question(&self) -> Option<Question> {
        self.campaign.questions(&self.campaign.stage(), Viewer::Gm).pop()
    }

    /// What would come of an input, which is not kept.
    pub fn try_out(&self, input: Input, sender: &Sender) -> Result<(), String> {
        let handled = self.campaign.handle(input, sender, &self.history, &mut self.dice.clone());
        handled.map(drop).map_err(|why| why.to_string())
    }

    /// Play always goes on from a campaign and a log that were saved and read back.
    pub fn send(&mut self, input: Input, sender: &Sender) -> Result<Vec<Event<G>>, String> {
        println!("{input:?}");
        let handled = self.campaign.handle(input, sender, &self.history, &mut self.dice);
        let mut handled = handled.map_err(|why| why.to_string())?;
        let mut events = Vec::new();
        for entry in &mut handled.entries {
            match entry {
                Entry::Step(step) => {
                    assert_eq!(reloaded(&step.events), step.events);
                    self.follow(step);
                    events.extend(step.events.clone());
                }
                Entry::Undo(_) => self.undone.extend(self.worlds.pop()),
                Entry::Redo(_) => self.worlds.extend(self.undone.pop()),
            }
        }
        let Campaign { content, world, desk } = handled.next;
        assert_eq!(Some(&world), self.worlds.last(), "the log leads somewhere else");
        self.entries.extend(handled.entries.clone());
        self.history.append(handled.entries);
        self.campaign = Campaign { content, world: reloaded(&world), desk: reloaded(&desk) };
        assert_eq!((&self.campaign.world, &self.campaign.desk), (&world, &desk), "saving changed something");
        Ok(events)
    }

    fn follow(&mut self, step: &Step<G>) {
        for viewer in [Viewer::Gm, Viewer::Onlooker] {
            let lines = step.record.lines.iter().filter_map(|told| told.heard_by(viewer));
            lines.flat_map(|line| &line.figures).for_each(|figure| check_parts(&figure.label, &figure.value));
        }
        let mut world = self.worlds.last().unwrap().clone();
        if self.dice.random_bool(0.1) {
            self.check_cached_totals(world.clone(), &step.events);
        }
        step.events.iter().for_each(|event| world.evolve(event));
        self.worlds.push(world);
        self.undone.clear();
    }

    /// Totals that were kept up event by event are those that would be worked out afresh.
    fn check_cached_totals(&self, world: World<G>, events: &[Event<G>]) {
        let before = Campaign { world, ..self.campaign.clone() };
        let mut kept_up = before.stage();
        events.iter().for_each(|event| kept_up.apply(event));
        let after = Campaign { world: kept_up.world().clone(), ..self.campaign.clone() };
        let afresh = after.stage();
        for who in after.world.everyone() {
            let [kept_up, afresh] = [&kept_up, &afresh].map(|stage| Lens { stage, viewer: Viewer::Gm }.card(who));
            assert_eq!(kept_up, afresh);
            assert!((Some(0)..=afresh.health.most).contains(&afresh.health.now), "{afresh:?}");
        }
    }

    pub fn check_replay(&self) {
        assert_eq!(self.history.world_before(Seq::MAX).unwrap(), self.campaign.world);
    }
}

pub fn check_sheet(sheet: &Sheet) {
    let numbers = sheet.facts.groups.iter().flat_map(|group| &group.numbers).chain(&sheet.card.facts.glance);
    numbers.for_each(|number| check_parts(&number.label, &number.value));
}

fn check_parts(label: &str, value: &Explained) {
    let parts: i32 = value.parts.iter().filter(|part| !part.outweighed).map(|part| part.amount).sum();
    assert_eq!(parts, value.total, "{label}: {value:?}");
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}
