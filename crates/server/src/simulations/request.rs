//! What a simulation is asked, and what it answers.

use fablehowl_campaign::view::Line;
use fablehowl_rules::Id;
use fablehowl_sim::simulator::{Encounter, Proposal, Report, Style, Wish};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    error::{ApiError, Result},
    limits::MOST_FIGHTS_A_SIMULATION,
    plan::check_size,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SimulationRequest {
    /// Fought one after another, with wounds carried over. With none, it is the fight that is waiting or under way at
    /// the table.
    #[serde(default)]
    pub encounters: Vec<Encounter>,
    /// Those of the party who take no part.
    #[serde(default)]
    pub sitting_out: Vec<Id>,
    #[serde(default)]
    pub style: Style,
    #[serde(default)]
    pub seed: u64,
    pub task: SimulationTask,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum SimulationTask {
    /// Plays so many fights, or as many as it can in about so many milliseconds of its own turns.
    Forecast { fights: u64, milliseconds: Option<u64> },
    /// Tells one of the fights that a forecast with this seed plays. They are numbered from 1.
    Replay { fight: u64 },
    /// Proposes foes for one encounter. Each attempt plays as many fights as keep the whole to a few seconds.
    Tune { wish: Wish },
}

impl SimulationRequest {
    pub fn check(&self) -> Result<()> {
        match self.task {
            SimulationTask::Forecast { fights: number, .. } | SimulationTask::Replay { fight: number }
                if !(1..=MOST_FIGHTS_A_SIMULATION).contains(&number) =>
            {
                Err(ApiError::bad_input(format!("A simulation's fights go from 1 to {MOST_FIGHTS_A_SIMULATION}.")))
            }
            SimulationTask::Tune { .. } if self.encounters.len() != 1 => {
                Err(ApiError::bad_input("Tuning takes exactly one encounter."))
            }
            _ => self.encounters.iter().try_for_each(check_size),
        }
    }
}

/// Each task fills one of these.
#[derive(Clone, Default, Serialize, ToSchema)]
pub struct Findings {
    /// One for each fight of the row. They grow surer as it runs.
    pub reports: Vec<Report>,
    pub log: Vec<Line>,
    /// The closest first.
    pub proposals: Vec<Proposal>,
}

#[derive(Serialize, ToSchema)]
pub struct Simulation {
    pub id: String,
    pub done: bool,
    /// The fights played so far.
    pub played: u64,
    pub findings: Findings,
}
