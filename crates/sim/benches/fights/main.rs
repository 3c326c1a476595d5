//! The simulator's turns a second beside a bare loop's, in one run. `docs/performance.md` says how to read it.

mod bare;

use std::{path::Path, thread, time::Instant};

use fablehowl_campaign::Shows;
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_sim::{files, scene::FightFile, simulator::Progress};

const RUNS: usize = 5;
const BARE_FIGHTS: u64 = 1_000_000;

fn main() {
    let limit = [1, 2].map(|threads| best_rate(|| bare_loops(threads)));
    println!("| Fight | Million turns a second | Share of the bare loop | Gain on two threads |\n|---|--:|--:|--:|");
    row("Bare loop", limit, limit);
    for (file, fights) in [("knights-vs-orcs.toml", 150_000), ("hoe-party.toml", 30_000)] {
        row(file, rates::<Hoe>(file, fights), limit);
    }
    row("fofl-party.toml", rates::<Fofl>("fofl-party.toml", 15_000), limit);
}

fn row(name: &str, [one, two]: [f64; 2], limit: [f64; 2]) {
    println!("| {name} | {:.2} | 1/{:.1} | {:.2} |", one / 1e6, limit[0] / one, two / one);
}

/// Turns a second, in the best of some runs.
fn best_rate(mut turns: impl FnMut() -> u64) -> f64 {
    let rate = |_| {
        let start = Instant::now();
        turns() as f64 / start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(rate).fold(0.0, f64::max)
}

fn bare_loops(threads: usize) -> u64 {
    thread::scope(|scope| {
        let loops: Vec<_> = (0..threads).map(|_| scope.spawn(|| bare::play(BARE_FIGHTS))).collect();
        let results = loops.into_iter().map(|each| each.join().unwrap());
        results.inspect(|(wins, _)| assert!(wins.abs_diff(859_100) < 2000, "HX-30")).map(|(_, turns)| turns).sum()
    })
}

/// On one thread, and on two.
fn rates<G: Shows>(file: &str, fights: u64) -> [f64; 2] {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(file);
    let fight = FightFile::read(&files::read(&path).unwrap()).unwrap();
    let (content, world) = fight.scene.set_up::<G>().unwrap();
    let (trial, mut first) = (fight.trial(&*content, &world).unwrap(), None);
    [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        best_rate(|| {
            let report = pool.install(|| trial.run(fights, 1, &Progress::default())).unwrap().remove(0);
            assert_eq!(*first.get_or_insert_with(|| report.clone()), report);
            report.turns
        })
    })
}
