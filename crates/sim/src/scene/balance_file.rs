//! A party and a fair fight for it at each of some levels. `docs/simulator.md` gives the format.

use fablehowl_campaign::{Game, Shows, view::EntryKind};
use fablehowl_rules::{
    Id,
    pack::{Fault, Faults, PackFile},
};
use serde::Deserialize;
use toml::{Spanned, de::DeTable};

use super::{
    Scene,
    script::{Form, Script, Spot},
};
use crate::simulator::{Balance, Encounter, Group, Progress, Scales};

const BALANCE: Form = Form { noun: "balance file", keys: &["title", "game", "packs", "given", "party", "fight"] };
const LARGEST_PARTY: usize = 8;
const MOST_LEVELS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenFight {
    level: std::num::NonZeroU8,
    foes: Vec<Group>,
}

pub struct BalanceFile {
    pub scene: Scene,
    party: (Vec<Id>, Spot),
    fights: Vec<(i32, Encounter, Spot)>,
}

impl BalanceFile {
    pub fn read(file: &PackFile) -> Result<Self, Faults> {
        let (scene, script, mut table) = Scene::read_as(file, &BALANCE)?;
        Self::complete(scene, &script, &mut table).map_err(|fault| Faults(vec![fault]))
    }

    fn complete(scene: Scene, script: &Script, table: &mut DeTable<'_>) -> Result<Self, Fault> {
        let top = script.spot(0, "");
        let party: (Vec<Id>, Spot) = script.take(table, "party")?.unwrap_or((Vec::new(), top.clone()));
        if !(1..=LARGEST_PARTY).contains(&party.0.len()) {
            return Err(party.1.fault(format!("`party` lists 1 to {LARGEST_PARTY} ready-made heroes.")));
        }
        let (fights, spot): (Vec<Spanned<WrittenFight>>, Spot) =
            script.take(table, "fight")?.unwrap_or((Vec::new(), top));
        if !(1..=MOST_LEVELS).contains(&fights.len()) {
            return Err(spot.fault(format!("Give 1 to {MOST_LEVELS} of [[fight]], each with its `level` and `foes`.")));
        }
        let fights = fights.into_iter().map(|fight| {
            let (spot, WrittenFight { level, foes }) = (script.spot(fight.span().start, "fight"), fight.into_inner());
            (level.get().into(), Encounter { foes, ..Encounter::default() }, spot)
        });
        Ok(Self { scene, party, fights: fights.collect() })
    }

    /// Plays each party `fights` times. `watch` is given the number of fights in all, and the work to run.
    pub fn weigh<G: Shows>(
        &self,
        (fights, seed): (u64, u64),
        watch: impl FnOnce(u64, &(dyn Fn(&Progress) -> Result<Vec<Balance>, Faults> + Sync)) -> Result<Vec<Balance>, Faults>,
    ) -> Result<Vec<Balance>, Faults> {
        let (content, world) = self.scene.set_up::<G>()?;
        let (party, party_spot) = &self.party;
        if let Some(cause) = party.iter().find_map(|hero| <G as Game>::ready_made(&content, *hero, 1).err()) {
            return Err(Faults(vec![party_spot.fault(cause)]));
        }
        let entries = G::catalog(&content).entries.into_iter();
        let heroes: Vec<Id> = entries.filter(|entry| entry.kind == EntryKind::Hero).map(|entry| entry.id).collect();
        let scales = Scales { content: &*content, world: &world, party, heroes: &heroes, fights, seed };
        watch(fights * (scales.runs() * self.fights.len()) as u64, &|progress| {
            let weigh = |(level, encounter, spot): &(i32, Encounter, Spot)| {
                scales.weigh(*level, encounter, progress).map_err(|halt| Faults(vec![spot.fault(halt.to_string())]))
            };
            self.fights.iter().map(weigh).collect()
        })
    }
}
