//! A fight to simulate, set up as a scene is. `docs/simulator.md` gives the format.

use fablehowl_campaign::{Shows, Tactics, World};
use fablehowl_rules::pack::{Fault, Faults, PackFile};
use serde::Deserialize;
use toml::de::DeTable;

use super::{
    Scene,
    script::{Form, Script, Spot},
};
use crate::simulator::{Start, Style, Trial};

const FIGHT: Form =
    Form { noun: "fight", keys: &["title", "game", "packs", "given", "start", "round_limit", "party", "foes"] };

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct WrittenSide {
    name: Option<String>,
    tactics: Tactics,
}

pub struct FightFile {
    pub scene: Scene,
    pub party_name: String,
    pub foes_name: String,
    start: Start,
    style: Style,
    top: Spot,
}

impl FightFile {
    pub fn read(file: &PackFile) -> Result<Self, Faults> {
        let (scene, script, mut table) = Scene::read_as(file, &FIGHT)?;
        Self::complete(scene, &script, &mut table).map_err(|fault| Faults(vec![fault]))
    }

    fn complete(scene: Scene, script: &Script, table: &mut DeTable<'_>) -> Result<Self, Fault> {
        let top = script.spot(0, "");
        let mut side = |key: &str| {
            let (WrittenSide { name, tactics }, spot) =
                script.take(table, key)?.unwrap_or_else(|| (WrittenSide::default(), top.clone()));
            Ok::<_, Fault>((name.unwrap_or(key.to_owned()), tactics, spot))
        };
        let ((party_name, party, _), (foes_name, foes, foes_spot)) = (side("party")?, side("foes")?);
        if party_name == foes_name {
            return Err(foes_spot.fault("The two sides need different names."));
        }
        let round_limit = match script.take(table, "round_limit")? {
            None => Style::default().round_limit,
            Some((limit, spot)) => Style::check_round_limit(limit).map_err(|cause| spot.fault(cause))?,
        };
        let start = script.take(table, "start")?.map_or(Start::default(), |(start, _)| start);
        Ok(Self { scene, party_name, foes_name, start, style: Style { party, foes, round_limit }, top })
    }

    pub fn trial<'c, G: Shows>(&self, content: &'c G::Content, world: &World<G>) -> Result<Trial<'c, G>, Faults> {
        Trial::of(content, world, self.start, self.style)
            .map_err(|halt| Faults(vec![self.top.fault(format!("{halt} Add them in `given`."))]))
    }
}
