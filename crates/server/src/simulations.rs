//! The simulations under way. Each plays a copy of its campaign, so no table waits for one.

mod request;
mod sandbox;

use std::{
    collections::HashMap,
    num::NonZero,
    sync::{self, Arc, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use axum::http::StatusCode;
use fablehowl_sim::simulator::{Halt, Progress};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::{
    sync::{Mutex, Notify, Semaphore, watch},
    task, time,
};

use request::Findings;
pub use request::{Simulation, SimulationRequest};
pub use sandbox::Sandbox;
use sandbox::Shift;

use crate::{
    error::{ApiError, Result},
    limits::{LONGEST_UNWATCHED, MOST_SIMULATIONS, MOST_SIMULATIONS_A_CAMPAIGN},
    secret,
};

/// How long an answer waits for its simulation to end.
const WAIT: Duration = Duration::from_millis(250);

/// What a simulation has found, and how it ended if it has.
type News = (Findings, Option<Result<(), Halt>>);

/// Dropping it cancels its simulation.
struct Watched {
    progress: Arc<Progress>,
    news: watch::Receiver<News>,
    asked_after: Arc<Notify>,
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// By campaign and id.
type Register = HashMap<(String, String), Watched>;

fn lock(register: &sync::Mutex<Register>) -> MutexGuard<'_, Register> {
    register.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Simulations {
    /// This lock is fair, so simulations take turns and a short one is not kept waiting by a long one.
    pool: Arc<Mutex<ThreadPool>>,
    /// A cancelled simulation keeps its place until it has stopped.
    places: Arc<Semaphore>,
    register: Arc<sync::Mutex<Register>>,
}

impl Simulations {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        let all_cores_but_one = thread::available_parallelism().map_or(1, NonZero::get).max(2) - 1;
        let pool = ThreadPoolBuilder::new().num_threads(all_cores_but_one).thread_name(|_| "simulator".to_owned());
        let places = Arc::new(Semaphore::new(MOST_SIMULATIONS));
        Ok(Self { pool: Arc::new(Mutex::new(pool.build()?)), places, register: Arc::default() })
    }

    /// Returns its id.
    pub fn start(&self, campaign: &str, sandbox: Box<dyn Sandbox>, request: SimulationRequest) -> Result<String> {
        let mut register = lock(&self.register);
        let own = register.iter().filter(|((of, _), it)| of == campaign && it.news.borrow().1.is_none()).count();
        let place = self.places.clone().try_acquire_owned().ok().filter(|_| own < MOST_SIMULATIONS_A_CAMPAIGN);
        let place = place.ok_or_else(|| {
            ApiError::new(StatusCode::TOO_MANY_REQUESTS, "Too many simulations are running. Try again in a moment.")
        })?;

        let (id, (tell, news)) = (secret::name(), watch::channel(News::default()));
        let watched = Watched { progress: Arc::default(), news, asked_after: Arc::default() };
        let (pool, progress, asked_after) = (self.pool.clone(), watched.progress.clone(), watched.asked_after.clone());
        let key = (campaign.to_owned(), id.clone());
        register.insert(key.clone(), watched);
        task::spawn_blocking(move || {
            let publish = |findings| tell.send_modify(|news| news.0 = findings);
            let ending = sandbox.simulate(&request, &Shift { pool: &pool, progress: &progress, publish: &publish });
            drop(place);
            tell.send_modify(|news| news.1 = Some(ending));
        });

        let register = Arc::downgrade(&self.register);
        tokio::spawn(async move {
            while time::timeout(LONGEST_UNWATCHED, asked_after.notified()).await.is_ok() {}
            if let Some(register) = register.upgrade() {
                lock(&register).remove(&key);
            }
        });
        Ok(id)
    }

    pub async fn ask_after(&self, campaign: &str, id: String) -> Result<Simulation> {
        let found = lock(&self.register).get(&(campaign.to_owned(), id.clone())).map(|watched| {
            watched.asked_after.notify_one();
            (watched.news.clone(), watched.progress.clone())
        });
        let gone = || ApiError::not_found("That simulation was cancelled, or left unwatched for too long.");
        let (mut news, progress) = found.ok_or_else(gone)?;
        if let Ok(Err(lost)) = time::timeout(WAIT, news.wait_for(|(_, ending)| ending.is_some())).await {
            self.cancel(campaign, id);
            return Err(ApiError::fault("The simulator ran into a fault of its own.", lost));
        }
        let (findings, ending) = news.borrow().clone();
        match ending {
            Some(Err(Halt::Cancelled)) => Err(gone()),
            Some(Err(Halt::Refused(reason))) => Err(ApiError::refused(reason)),
            _ => Ok(Simulation { id, done: ending.is_some(), played: progress.played(), findings }),
        }
    }

    pub fn cancel(&self, campaign: &str, id: String) {
        lock(&self.register).remove(&(campaign.to_owned(), id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs until the test lets go of its other end.
    struct Endless(sync::mpsc::Receiver<()>);

    impl Sandbox for Endless {
        fn simulate(&self, _: &SimulationRequest, _: &Shift<'_>) -> Result<(), Halt> {
            self.0.recv().map_err(|_| Halt::Cancelled)
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_simulation_that_nobody_asks_after_is_forgotten() {
        let (simulations, (_held, endless)) = (Simulations::new().unwrap(), sync::mpsc::channel());
        let request = serde_json::from_str(r#"{"task": {"kind": "replay", "fight": 1}}"#).unwrap();
        simulations.start("ours", Box::new(Endless(endless)), request).unwrap();
        for (seconds, kept) in [(0, 1), (29, 1), (2, 0)] {
            time::advance(Duration::from_secs(seconds)).await;
            task::yield_now().await;
            assert_eq!(lock(&simulations.register).len(), kept);
        }
    }
}
