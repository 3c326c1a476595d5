//! Sharing many fights among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fablehowl_campaign::Game;
use fablehowl_rules::{Silent, seldom};

use super::{Report, Trial, bout::Bout, tally::Tally};

pub const MOST_FIGHTS: u64 = 100_000_000;
/// How many fights a thread takes at a time.
const BATCH: u64 = 32;

/// Why a run gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("The simulation was cancelled.")]
    Cancelled,
    #[error("{0}")]
    Refused(String),
}

/// Lets another thread watch a run, and call it off.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The fights played so far, in every run that was given this.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// Each thread stops within one turn.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[inline(always)]
    pub(super) fn go_on(&self) -> Result<(), Halt> {
        if seldom(self.cancelled.load(Relaxed)) { Err(Halt::Cancelled) } else { Ok(()) }
    }
}

/// A run that is played a stretch at a time. However it is cut up, it finds the same.
pub struct Run<'t, 'c, G: Game> {
    trial: &'t Trial<'c, G>,
    seed: u64,
    played: u64,
    tallies: Vec<Tally>,
}

impl<'c, G: Game> Trial<'c, G> {
    /// One report for each fight of the row. It uses every thread of the current rayon pool: call it within
    /// `ThreadPool::install` to choose which. The result depends on the seed and not on the threads.
    pub fn run(&self, fights: u64, seed: u64, progress: &Progress) -> Result<Vec<Report>, Halt> {
        Ok(self.begin(seed).play(fights, progress)?.reports())
    }

    pub fn begin(&self, seed: u64) -> Run<'_, 'c, G> {
        Run { trial: self, seed, played: 0, tallies: self.tallies() }
    }
}

impl<G: Game> Run<'_, '_, G> {
    /// Plays so many more fights.
    pub fn play(mut self, more: u64, progress: &Progress) -> Result<Self, Halt> {
        let fights = self.played.saturating_add(more);
        if !(1..=MOST_FIGHTS).contains(&fights) {
            return Err(Halt::Refused(format!("The number of fights must be from 1 to {MOST_FIGHTS}.")));
        }
        let (trial, seed, next) = (self.trial, self.seed, AtomicU64::new(self.played + 1));
        let shares = rayon::broadcast(|_| {
            let mut bout = Bout::<G, Silent>::new(trial);
            let call_off = |_: &_| next.store(fights + 1, Relaxed);
            loop {
                let first = next.fetch_add(BATCH, Relaxed);
                if first > fights {
                    return Ok::<_, Halt>(bout.tallies);
                }
                let last = fights.min(first + BATCH - 1);
                (first..=last).try_for_each(|fight| bout.play(seed, fight, progress)).inspect_err(call_off)?;
                progress.played.fetch_add(last - first + 1, Relaxed);
            }
        });
        for share in shares {
            self.tallies.iter_mut().zip(&share?).for_each(|(all, share)| all.absorb(share));
        }
        Ok(Self { played: fights, ..self })
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn reports(&self) -> Vec<Report> {
        let report = |(leg, tally)| self.trial.report(leg, tally, self.played, self.seed);
        self.tallies.iter().enumerate().map(report).collect()
    }
}
