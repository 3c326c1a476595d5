//! Seeded random campaigns over a game's whole starter pack, checked after every input.

mod coverage;
mod game_master;
mod grid;
mod players;
mod referee;
mod transfer;
mod world;

use std::{collections::BTreeMap, sync::Arc};

use coverage::Coverage;
use fablehowl_campaign::{
    Campaign, Command, Game, Input, Sender, Shows, Viewer,
    view::{BuilderView, Catalog},
};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::{
    Id,
    pack::{PackFile, PackSource, Setting, Shelf},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use referee::Referee;
use serde_json::{Value, json};

#[test]
fn howl_of_eternity_holds_up() {
    let (coverage, catalog) = play::<Hoe>(&[], 14);
    coverage.check(&catalog);
}

#[test]
fn howl_of_eternity_holds_up_with_every_setting_at_a_limit() {
    let content = Hoe::load(&[Hoe::starter_pack()]).unwrap();
    for highest in [false, true] {
        play::<Hoe>(&[at_their_limits(&content.setting_entries, highest)], 1);
    }
}

#[test]
fn fables_of_folly_and_legend_holds_up() {
    let (coverage, catalog) = play::<Fofl>(&[], 34);
    coverage.check(&catalog);
}

#[test]
fn fables_of_folly_and_legend_holds_up_with_every_setting_at_a_limit() {
    let content = Fofl::load(&[Fofl::starter_pack()]).unwrap();
    for highest in [false, true] {
        play::<Fofl>(&[at_their_limits(&content.setting_entries, highest)], 1);
    }
}

/// A pack that turns every switch over, and puts every number at one of its limits.
fn at_their_limits(settings: &Shelf<Setting>, highest: bool) -> PackSource {
    let lines = settings.iter().map(|setting| {
        let limit = if highest { setting.most.unwrap_or(1_000_000) } else { setting.least };
        let value = match &setting.value {
            Value::Bool(on) => json!(!on),
            Value::Array(numbers) => json!(vec![limit; numbers.len()]),
            _ => json!(limit),
        };
        format!("settings.{} = {value}\n", setting.id)
    });
    PackSource { files: vec![PackFile { path: "limits.toml".to_owned(), text: lines.collect() }] }
}

const MOVES: usize = 95;

/// `RANDOM_PLAY_SEED` picks other campaigns, for a longer hunt.
fn seeds(campaigns: u64) -> impl Iterator<Item = u64> {
    let first: u64 = std::env::var("RANDOM_PLAY_SEED").map_or(0, |seed| seed.parse().unwrap());
    (first * campaigns..).take(campaigns as usize).inspect(|seed| println!("Campaign {seed}"))
}

fn play<G: Shows>(packs: &[PackSource], campaigns: u64) -> (Coverage, Catalog) {
    let packs = [&[G::starter_pack()], packs].concat();
    let content = Arc::new(G::load(&packs).unwrap());
    let catalog = G::catalog(&content);
    let builders = game_master::builders(&Campaign::<G>::new(content.clone()), &catalog);
    let mut coverage = Coverage::default();
    for seed in seeds(campaigns) {
        let (referee, rng) = (Referee::new(content.clone(), seed), Pcg64Mcg::seed_from_u64(!seed));
        let mut table =
            RandomTable::<G> { referee, rng, catalog: &catalog, builders: &builders, coverage: &mut coverage };
        table.gather_a_party();
        table.lay_a_grid();
        (0..MOVES).for_each(|_| table.make_a_move());
        table.referee.check_replay();
        transfer::check_campaign(&table.referee, &packs);
        transfer::check_characters(&table.referee.campaign);
    }
    (coverage, catalog)
}

struct RandomTable<'a, G: Shows> {
    referee: Referee<G>,
    rng: Pcg64Mcg,
    catalog: &'a Catalog,
    builders: &'a BTreeMap<Id, BuilderView>,
    coverage: &'a mut Coverage,
}

impl<G: Shows> RandomTable<'_, G> {
    fn make_a_move(&mut self) {
        match (self.rng.random_range(0..100), self.referee.campaign.world.fight.is_some()) {
            (0..4, _) => self.undo_a_while(),
            (4..16, _) | (16..40, false) => self.meddle(),
            (_, true) => self.take_a_turn(),
            (40..65, false) => self.use_a_sheet(),
            (_, false) => self.start_a_fight(),
        }
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> Option<T> {
        from.choose(&mut self.rng).cloned()
    }

    fn send(&mut self, input: Input, sender: &Sender) -> Result<(), String> {
        let events = self.referee.send(input, sender)?;
        events.iter().for_each(|event| self.coverage.note(event));
        Ok(())
    }

    /// Gives a command as the GM and answers its questions.
    fn command(&mut self, command: Command, waive: bool) -> Result<(), String> {
        self.send(Input::Command { command, waive }, &Sender::Gm)?;
        self.answer_everything()
    }

    fn undo_a_while(&mut self) {
        for _ in 0..self.rng.random_range(1..4) {
            if let Some(step) = self.referee.view(Viewer::Gm).undo {
                self.send(Input::Undo { step: step.id }, &Sender::Gm).unwrap();
            }
        }
        while let Some(step) = self.referee.view(Viewer::Gm).redo.filter(|_| self.rng.random_bool(0.8)) {
            self.send(Input::Redo { step: step.id }, &Sender::Gm).unwrap();
        }
    }
}
