use std::sync::Arc;

use fablehowl_campaign::{Tactics, World};
use fablehowl_hoe::{Hoe, pack::Content};
use fablehowl_rules::pack::PackFile;
use fablehowl_sim::{
    scene::FightFile,
    simulator::{Progress, Report, Start, Style, Trial},
};

pub const MELEE: &str = include_str!("../../../../../examples/knights-vs-orcs.toml");
pub const PARTY: &str = include_str!("../../../../../examples/hoe-party.toml");

pub struct Arena {
    pub content: Arc<Content>,
    pub world: World<Hoe>,
}

impl Arena {
    pub fn of(text: &str) -> Self {
        let file = PackFile { path: "fight.toml".to_owned(), text: text.to_owned() };
        let set_up = FightFile::read(&file).and_then(|fight| fight.scene.set_up::<Hoe>());
        let (content, world) = set_up.unwrap_or_else(|faults| panic!("{faults}"));
        Self { content, world }
    }

    /// These commands, with the melee's knight and orc and any further entries.
    pub fn given(commands: &str, entries: &str) -> Self {
        let blocks = &MELEE[MELEE.find("[[creature]]").unwrap()..];
        Self::of(&format!("title = \"A test\"\ngame = \"hoe\"\ngiven = [{commands}]\n{blocks}\n{entries}"))
    }

    pub fn trial(&self, style: Style) -> Trial<'_, Hoe> {
        Trial::of(&*self.content, &self.world, Start::PartyFirst, style).unwrap()
    }

    pub fn run(&self, style: Style, fights: u64) -> Report {
        self.trial(style).run(fights, 1, &Progress::default()).unwrap().remove(0)
    }
}

pub fn style(party: Tactics, foes: Tactics) -> Style {
    Style { party, foes, ..Style::default() }
}

pub fn plain() -> Style {
    style(Tactics::AttacksOnly, Tactics::AttacksOnly)
}

/// Within four standard errors of a known chance.
#[track_caller]
pub fn assert_near(found: f64, known: f64, fights: u64) {
    assert!((found - known).abs() < 4.0 * (known * (1.0 - known) / fights as f64).sqrt(), "{found}, not {known}");
}
