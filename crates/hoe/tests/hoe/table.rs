//! A campaign on the scenes' own pack, for what a scene cannot say.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Input, MemoryHistory, Sender};
use fablehowl_hoe::{
    Hoe,
    pack::{Content, starter},
};
use fablehowl_rules::pack::{PackFile, PackSource};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

pub struct Table {
    pub campaign: Campaign<Hoe>,
    pub history: MemoryHistory<Hoe>,
    rng: Pcg64Mcg,
}

impl Table {
    pub fn new() -> Self {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/hoe/pack")).unwrap();
        let files = folder
            .map(|entry| entry.unwrap().path())
            .map(|path| PackFile { text: std::fs::read_to_string(&path).unwrap(), path: path.display().to_string() });
        let content = Content::load(&[starter(), PackSource { files: files.collect() }]).unwrap();
        let campaign = Campaign::new(Arc::new(content));
        Self { campaign, history: MemoryHistory::default(), rng: Pcg64Mcg::seed_from_u64(0) }
    }

    pub fn send(&mut self, input: Input) {
        let handled = self.campaign.handle(input, &Sender::Gm, &self.history, &mut self.rng).unwrap();
        self.history.append(handled.entries);
        self.campaign = handled.next;
    }

    pub fn command(&mut self, command: Value) {
        self.send(Input::Command { command: serde_json::from_value(command).unwrap(), waive: false });
    }
}
