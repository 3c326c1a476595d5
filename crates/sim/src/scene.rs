//! Scenes: commands with their dice written in, and what must then be true. `docs/scenes.md` gives the format.

mod balance_file;
mod cast;
mod expect;
mod fight_file;
mod judge;
mod rehearsal;
mod script;
mod shorthand;
mod step;

use std::{collections::BTreeMap, path::Path, sync::Arc};

pub use balance_file::BalanceFile;
use fablehowl_campaign::{Shows, World};
use fablehowl_rules::{
    Id,
    pack::{Faults, PackFile, PackSource},
};
pub use fight_file::FightFile;
use rehearsal::Rehearsal;
use script::Spot;
use step::Step;

use crate::files;

/// A scene that has been read and is well formed. Whether it holds is for [`Scene::play`] to say.
pub struct Scene {
    pub title: String,
    pub game: Id,
    game_spot: Spot,
    /// Paths from the scene's own folder.
    packs: Vec<(String, Spot)>,
    /// The file with everything but its pack entries and settings blanked, so that lines keep their numbers.
    own_pack: PackFile,
    /// Standing answers that every creature has from the moment it arrives.
    habits: BTreeMap<Id, (Id, Spot)>,
    steps: Vec<Step>,
}

/// How a scene went. It stops at the first step that fails.
#[derive(Debug, Default)]
pub struct Played {
    /// Empty if every expectation held.
    pub faults: Faults,
    /// What the GM would have read, with each number's parts.
    pub log: Vec<String>,
}

impl Scene {
    /// The fault to report when no game has this scene's id.
    pub fn game_fault(&self, message: String) -> Faults {
        Faults(vec![self.game_spot.fault(message)])
    }

    pub fn play<G: Shows>(&self) -> Played {
        match self.content::<G>() {
            Ok(content) => Rehearsal::<G>::new(Arc::new(content)).play(self),
            Err(faults) => Played { faults, log: Vec::new() },
        }
    }

    /// Loads its packs and carries out its commands.
    pub fn set_up<G: Shows>(&self) -> Result<(Arc<G::Content>, World<G>), Faults> {
        let mut rehearsal = Rehearsal::<G>::new(Arc::new(self.content::<G>()?));
        rehearsal.play(self).faults.or((rehearsal.campaign.content, rehearsal.campaign.world))
    }

    fn content<G: Shows>(&self) -> Result<G::Content, Faults> {
        let folder = Path::new(&self.own_pack.path).parent().unwrap_or(Path::new(""));
        let mut packs = vec![G::starter_pack()];
        for (path, spot) in &self.packs {
            let refuse = |message: String| Faults(vec![spot.fault(message)]);
            let pack = files::pack(&folder.join(path)).map_err(|error| refuse(error.to_string()))?;
            let game = pack.manifest()?.game;
            if game != self.game {
                return Err(refuse(format!("That pack is for \"{game}\", and this scene for \"{}\".", self.game)));
            }
            packs.push(pack);
        }
        packs.push(PackSource { files: vec![self.own_pack.clone()] });
        G::load(&packs)
    }
}
