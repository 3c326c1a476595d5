//! The games, as the commands that work on files see them.

use fablehowl_campaign::{Shows, view::EntryCard};
use fablehowl_library::{Change, Library};
use fablehowl_rules::{
    Id,
    pack::{Faults, PackSource},
    unknown_word,
};
use fablehowl_sim::{
    pack_check,
    scene::{BalanceFile, FightFile, Played, Scene},
    simulator::Balance,
};

use crate::{
    balance::{self, BalanceArgs},
    pack,
    simulate::{self, SimulateArgs},
};

const GAMES: &[Rules] = &[Rules::of::<fablehowl_hoe::Hoe>(), Rules::of::<fablehowl_fofl::Fofl>()];

pub struct Rules {
    id: &'static str,
    pub play: fn(&Scene) -> Played,
    pub simulate: fn(&FightFile, &SimulateArgs) -> anyhow::Result<()>,
    pub balance: fn(&BalanceFile, &BalanceArgs) -> Result<Vec<Balance>, Faults>,
    pub check_packs: fn(&[PackSource]) -> Result<Vec<EntryCard>, Faults>,
    pub schema: fn() -> Result<serde_json::Value, Faults>,
    /// The pack that a change to an empty campaign leaves, under this name.
    pub brew: fn(&Change, &str) -> anyhow::Result<String>,
}

impl Rules {
    const fn of<G: Shows>() -> Self {
        Self {
            id: G::ID,
            play: Scene::play::<G>,
            simulate: simulate::in_game::<G>,
            balance: balance::in_game::<G>,
            check_packs: pack_check::check::<G>,
            schema: || Ok(Library::<G>::fresh()?.schema()),
            brew: pack::brew::<G>,
        }
    }

    pub fn named(game: Id) -> Result<&'static Self, String> {
        let found = GAMES.iter().find(|rules| rules.id == game.as_str());
        found.ok_or_else(|| unknown_word(game.as_str(), GAMES.iter().map(|rules| rules.id)))
    }
}
