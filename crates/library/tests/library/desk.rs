//! A GM at the Library of a campaign that is stored nowhere.

use fablehowl_campaign::{Input, MemoryHistory, Sender, Shows, Viewer, view::Sheet};
use fablehowl_library::{Change, Library, Preview, Slip};
use fablehowl_rules::Id;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

pub struct Desk<G: Shows>(pub Library<G>);

pub fn change(json: Value) -> Change {
    serde_json::from_value(json).unwrap()
}

pub fn rng() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(1)
}

impl<G: Shows> Desk<G> {
    pub fn new() -> Self {
        Self(Library::fresh().unwrap())
    }

    #[track_caller]
    pub fn make(&mut self, json: Value) {
        self.0 = self.0.after(self.0.propose(&change(json), None).unwrap());
    }

    pub fn preview(&self, json: Value) -> Preview {
        self.0.preview(&change(json), None)
    }

    #[track_caller]
    pub fn refuses(&self, json: Value, passages: &[&str]) {
        let said = self.preview(json).slips.iter().map(Slip::to_string).collect::<Vec<_>>().join("\n");
        passages.iter().for_each(|words| assert!(said.contains(words), "no \"{words}\" in:\n{said}"));
    }

    #[track_caller]
    pub fn order(&mut self, command: Value) {
        let input = Input::Command { command: serde_json::from_value(command).unwrap(), waive: false };
        let handled = self.0.campaign.handle(input, &Sender::Gm, &MemoryHistory::default(), &mut rng());
        self.0.campaign = handled.unwrap().next;
    }

    pub fn sheet(&self, who: &str) -> Sheet {
        self.0.campaign.sheet(Viewer::Gm, Id::known(who)).unwrap()
    }

    /// Null if there is none.
    pub fn entry(&self, section: &str, id: &str) -> Value {
        json!(self.0.entry(Id::known(section), Id::known(id)))
    }

    pub fn offers(&self, section: &str, id: &str) -> bool {
        self.0.campaign.catalog(Viewer::Gm).entries.iter().any(|it| it.section == section && it.id.as_str() == id)
    }
}
