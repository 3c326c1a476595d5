//! Exact odds against icepool, which must give the same answers.
//!
//!     pip install icepool
//!     cargo bench -p fablehowl-dice --bench odds
//!
//! `PYTHON` names the interpreter that has icepool. Since icepool caches, every timing on both sides comes from a
//! fresh process, and covers the computation only.

use std::env;
use std::process::Command;
use std::time::Instant;

use fablehowl_dice::Expression;
use num_bigint::BigUint;

const RUNS: usize = 7;
const CASES: [(&str, &str); 7] = [
    ("100d6", "100 @ d(6)"),
    ("300d6", "300 @ d(6)"),
    ("100d20", "100 @ d(20)"),
    ("20d10kh5", "d(10).highest(20, 5)"),
    ("50d20kh10", "d(20).highest(50, 10)"),
    ("100d10kh50", "d(10).highest(100, 50)"),
    ("10d6!", "10 @ d(6).explode(depth=9)"),
];

/// Prints what [`time_ours`] does: the seconds, then each total and its weight.
const TIME_ICEPOOL: &str = "
import sys, time
from icepool import d
code = compile(sys.argv[1], 'case', 'eval')
start = time.perf_counter()
die = eval(code)
print(time.perf_counter() - start)
for value, weight in die.items():
    print(value, weight)
";

fn main() {
    if let Some(text) = env::args().skip_while(|arg| arg != "--case").nth(1) {
        return time_ours(&text);
    }
    let python = || Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
    let version = output(python().args(["-c", "import icepool; print(icepool.__version__)"]));
    println!("| Dice | fablehowl, ms | icepool {}, ms | Times faster |\n|---|--:|--:|--:|", version.trim());
    let mut product = 1.0;
    for (text, icepool) in CASES {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let (our_time, our_odds) = timed(Command::new(env::current_exe().unwrap()).args(["--case", text]));
            let (their_time, their_odds) = timed(python().args(["-c", TIME_ICEPOOL, icepool]));
            assert!(agree(&our_odds, &their_odds), "{text}: the odds differ from icepool's");
            ours.push(our_time);
            theirs.push(their_time);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("| `{text}` | {:.3} | {:.1} | {:.0} |", ours * 1e3, theirs * 1e3, theirs / ours);
        product *= theirs / ours;
    }
    println!("| Geometric mean | | | {:.0} |", product.powf(1.0 / CASES.len() as f64));
}

fn time_ours(text: &str) {
    let start = Instant::now();
    let odds = Expression::parse(text).unwrap().odds().unwrap();
    println!("{}", start.elapsed().as_secs_f64());
    for outcome in odds.outcomes() {
        println!("{} {}", outcome.value, outcome.weight);
    }
}

fn output(command: &mut Command) -> String {
    let done = command.output().expect("could not start the process; is PYTHON right?");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn timed(command: &mut Command) -> (f64, Vec<(i64, BigUint)>) {
    let output = output(command);
    let mut lines = output.lines();
    let seconds = lines.next().unwrap().parse().unwrap();
    let pairs = lines.map(|line| line.split_once(' ').unwrap());
    (seconds, pairs.map(|(value, weight)| (value.parse().unwrap(), weight.parse().unwrap())).collect())
}

fn agree(ours: &[(i64, BigUint)], theirs: &[(i64, BigUint)]) -> bool {
    let scaled = |odds: &[(i64, BigUint)], other: &[(i64, BigUint)]| {
        let whole: BigUint = other.iter().map(|(_, weight)| weight).sum();
        odds.iter().map(|(value, weight)| (*value, weight * &whole)).collect::<Vec<_>>()
    };
    !ours.is_empty() && scaled(ours, theirs) == scaled(theirs, ours)
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}
