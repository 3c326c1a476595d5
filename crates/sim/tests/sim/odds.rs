//! Odds in play, held against the rules' examples, against counting every face, and against real rolls.

mod counting;
mod fofl;
mod hoe;

use std::{path::Path, sync::Arc};

use fablehowl_campaign::{
    Campaign, Event, Input, MemoryHistory, Sender, Shows, Viewer, Who,
    view::{Asking, Offer, QuestionOption, TableView},
};
use fablehowl_rules::{
    Id,
    pack::{PackFile, PackSource},
};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

#[derive(Clone)]
struct Bout<G: Shows> {
    campaign: Campaign<G>,
    dice: Pcg64Mcg,
}

impl<G: Shows> Bout<G> {
    fn content() -> Arc<G::Content> {
        Self::content_with(None)
    }

    /// The starter pack and the plain entries that the scenes use, and perhaps one more pack.
    fn content_with(more: Option<&str>) -> Arc<G::Content> {
        let plain = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes").join(G::ID).join("pack");
        let mut packs = vec![G::starter_pack(), fablehowl_sim::files::pack(&plain).unwrap()];
        packs.extend(more.map(|text| PackSource { files: vec![PackFile { path: "more".into(), text: text.into() }] }));
        Arc::new(G::load(&packs).unwrap())
    }

    fn new(content: &Arc<G::Content>, commands: Value) -> Self {
        let mut bout = Self { campaign: Campaign::new(content.clone()), dice: Pcg64Mcg::seed_from_u64(1) };
        commands.as_array().unwrap().iter().for_each(|command| bout.command(command.clone()));
        bout
    }

    fn send(&mut self, input: Input) -> Vec<Event<G>> {
        let handled = self.campaign.handle(input.clone(), &Sender::Gm, &MemoryHistory::default(), &mut self.dice);
        let handled = handled.unwrap_or_else(|why| panic!("{input:?}: {why}"));
        self.campaign = handled.next;
        let steps = handled.entries.into_iter().filter_map(|entry| match entry {
            fablehowl_campaign::Entry::Step(step) => Some(step.events),
            _ => None,
        });
        steps.flatten().collect()
    }

    fn command(&mut self, command: Value) {
        self.send(Input::Command { command: serde_json::from_value(command).unwrap(), waive: false });
    }

    fn use_real_dice(&mut self, sender: &Sender) {
        let (input, history) = (Input::SetRealDice { on: true }, MemoryHistory::default());
        self.campaign = self.campaign.handle(input, sender, &history, &mut self.dice).unwrap().next;
    }

    fn who(&self, id: &str) -> Who {
        self.campaign.world.find(Id::known(id)).unwrap()
    }

    fn view(&self, viewer: Viewer) -> TableView {
        self.campaign.view(&self.campaign.stage(), viewer, &[])
    }

    fn offer(&self, viewer: Viewer, label: &str) -> Offer {
        let offers = self.view(viewer).turn.unwrap().offers;
        offers.into_iter().find(|offer| offer.label == label).unwrap_or_else(|| panic!("no offer of {label}"))
    }

    fn hints(&self, viewer: Viewer, label: &str) -> Vec<String> {
        let candidates = self.offer(viewer, label).targeting.unwrap().candidates;
        candidates.into_iter().map(|candidate| candidate.hint.unwrap_or_default()).collect()
    }

    fn options(&self, viewer: Viewer) -> Vec<QuestionOption> {
        match self.view(viewer).questions.remove(0).asking {
            Some(Asking::Choice { options, .. }) => options,
            other => panic!("{other:?} is no choice"),
        }
    }
}

fn ann() -> Viewer {
    Viewer::Player(Id::known("ann"))
}

fn give_to_ann(who: &str) -> Value {
    json!({ "do": "assign", "who": who, "player": "ann" })
}

fn fix(who: &str, number: &str, to: i32) -> Value {
    json!({ "do": "override", "who": who, "number": number, "to": to })
}
