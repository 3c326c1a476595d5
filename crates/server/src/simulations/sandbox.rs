//! Playing a copy of a campaign, a short turn at a time.

use std::time::{Duration, Instant};

use fablehowl_campaign::{
    Campaign, Game,
    view::{Line, Tone},
};
use fablehowl_sim::simulator::{Halt, Progress, Run, Start, Trial, tune};
use rayon::ThreadPool;
use tokio::sync::Mutex;

use super::request::{Findings, SimulationRequest, SimulationTask};
use crate::{limits::LONGEST_REPLAY, plan::without};

/// About how long a forecast keeps the pool before the next in line has it. Also the length of one attempt at tuning.
const TURN: Duration = Duration::from_millis(100);
/// The fights of a first turn, when it is not yet known how long one takes.
const FIRST_STRETCH: u64 = 4;
const FEWEST_AN_ATTEMPT: u64 = 30;
const MOST_AN_ATTEMPT: u64 = 4_000;

/// What one simulation works with.
pub struct Shift<'a> {
    pub pool: &'a Mutex<ThreadPool>,
    pub progress: &'a Progress,
    pub publish: &'a dyn Fn(Findings),
}

/// A copy of a campaign, with its game's type put out of sight.
pub trait Sandbox: Send {
    fn simulate(&self, request: &SimulationRequest, shift: &Shift<'_>) -> Result<(), Halt>;
}

impl<G: Game> Sandbox for Campaign<G> {
    fn simulate(&self, request: &SimulationRequest, shift: &Shift<'_>) -> Result<(), Halt> {
        let SimulationRequest { ref encounters, ref sitting_out, style, seed, task } = *request;
        let (content, world, progress) = (&*self.content, without(&self.world, sitting_out), shift.progress);
        let trial = if encounters.is_empty() {
            Trial::of(content, &world, Start::default(), style)?
        } else {
            Trial::row(content, &world, encounters, style)?
        };
        match task {
            SimulationTask::Forecast { fights, milliseconds } => {
                let time = milliseconds.map_or(Duration::MAX, Duration::from_millis);
                let report = |run: &Run<G>| (shift.publish)(Findings { reports: run.reports(), ..Findings::default() });
                shift.play(trial.begin(seed), fights, time, report)?;
            }
            SimulationTask::Replay { fight } => {
                let log = abridged(shift.take_turn(|| trial.replay(seed, fight)).0?);
                (shift.publish)(Findings { log, ..Findings::default() });
            }
            SimulationTask::Tune { wish } => {
                let fights = shift.play(trial.begin(seed), MOST_AN_ATTEMPT, TURN, |_| ())?.max(FEWEST_AN_ATTEMPT);
                let search = || tune((content, &world), (&encounters[0], style), wish, (fights, seed), progress);
                (shift.publish)(Findings { proposals: shift.take_turn(search).0?, ..Findings::default() });
            }
        }
        Ok(())
    }
}

impl Shift<'_> {
    /// Waits for the pool and works in it. Says how long the work took.
    fn take_turn<T: Send>(&self, work: impl FnOnce() -> T + Send) -> (T, Duration) {
        let pool = self.pool.blocking_lock();
        let start = Instant::now();
        (pool.install(work), start.elapsed())
    }

    /// Plays until the fights or the time are used up, and says how many fights that was.
    fn play<G: Game>(
        &self,
        mut run: Run<'_, '_, G>,
        fights: u64,
        mut time: Duration,
        after_each_turn: impl Fn(&Run<'_, '_, G>),
    ) -> Result<u64, Halt> {
        let (mut stretch, progress) = (FIRST_STRETCH, self.progress);
        loop {
            let more = stretch.min(fights - run.played());
            let (played, took) = self.take_turn(|| run.play(more, progress));
            (run, time) = (played?, time.saturating_sub(took));
            after_each_turn(&run);
            if run.played() == fights || time.is_zero() {
                return Ok(run.played());
            }
            stretch = ((stretch as f64 * TURN.div_duration_f64(took)) as u64).clamp(1, stretch * 8);
        }
    }
}

/// A log that is too long loses its middle, so that it still tells how the fight ended.
fn abridged(mut log: Vec<Line>) -> Vec<Line> {
    if log.len() > LONGEST_REPLAY {
        let middle = LONGEST_REPLAY / 2..log.len() - LONGEST_REPLAY / 2 + 1;
        let text = format!("{} lines are left out here.", middle.len());
        log.splice(middle, [Line { text, tone: Tone::Ruling, figures: Vec::new() }]);
    }
    log
}
