//! A campaign with the scenes' own pack, for what a scene cannot say.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Input, MemoryHistory, Sender, Viewer, view::TableView};
use fablehowl_fofl::{
    Fofl,
    pack::{Content, starter},
};
use fablehowl_rules::{
    Id,
    pack::{Faults, PackFile, PackSource},
};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

static SCENES: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../scenes/fofl/pack");

pub fn content_with(text: &str) -> Result<Content, Faults> {
    let own = PackSource { files: vec![PackFile { path: "own.toml".to_owned(), text: text.to_owned() }] };
    Content::load(&[starter(), PackSource::embedded(&SCENES), own])
}

pub fn mira() -> Viewer {
    Viewer::Player(Id::known("mira"))
}

pub struct Table(pub Campaign<Fofl>, MemoryHistory<Fofl>);

impl Table {
    pub fn with(text: &str) -> Self {
        Self(Campaign::new(Arc::new(content_with(text).unwrap())), MemoryHistory::default())
    }

    pub fn with_the_starter_pack_alone() -> Self {
        Self(Campaign::new(Arc::new(Content::load(&[starter()]).unwrap())), MemoryHistory::default())
    }

    pub fn commands(&mut self, commands: Value) {
        for command in commands.as_array().unwrap() {
            let input = Input::Command { command: serde_json::from_value(command.clone()).unwrap(), waive: false };
            let handled = self.0.handle(input, &Sender::Gm, &self.1, &mut Pcg64Mcg::seed_from_u64(0)).unwrap();
            self.1.append(handled.entries);
            self.0 = handled.next;
        }
    }

    /// Mira's Ann at (1, 1) has the first turn, with 4 Elemental and 2 Spirit mana. Bob, a guard, stands at (2, 1).
    pub fn fighting(text: &str) -> Self {
        let mut table = Self::with(text);
        let build = json!({
            "species": "t-folk", "background": "t-drifter", "class": "t-scholar", "stats": { "intellect": 14 },
            "pools": { "elemental": 4, "spirit": 2 }, "specials": ["t-flare", "t-mend"],
        });
        table.commands(json!([
            { "do": "set_grid", "on": true, "width": 10, "height": 5 },
            { "do": "add_hero", "id": "ann", "name": "Ann", "level": 2, "build": build },
            { "do": "assign", "who": "ann", "player": "mira" },
            { "do": "override", "who": "ann", "number": "initiative", "to": 100 },
            { "do": "add_creatures", "creature": "t-guard", "id": "bob", "veil": { "alias": "Shape", "numbers": true } },
            { "do": "place", "who": "ann", "at": { "x": 1, "y": 1 } },
            { "do": "place", "who": "bob", "at": { "x": 2, "y": 1 } },
            { "do": "start_fight" },
        ]));
        table
    }

    pub fn view(&self, viewer: Viewer) -> TableView {
        self.0.view(&self.0.stage(), viewer, &[])
    }
}
