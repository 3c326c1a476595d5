//! Loads the real program over loopback, beside a bare loop of durable commits. It takes about three minutes.
//!
//!     cargo bench --bench load
//!
//! It holds 3,000 connections, so raise `ulimit -n` above that.

mod program;
mod table;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::join_all, stream};
use program::Program;
use rusqlite::Connection;
use serde_json::json;
use table::Table;
use tokio::time;

const TABLES: u32 = 500;
const BARE_FOR: Duration = Duration::from_secs(3);
const PACE: Duration = Duration::from_secs(5);
const PACED_TURNS: u32 = 8;
const FLAT_OUT_FOR: Duration = Duration::from_secs(15);
const REQUESTS_AT_ONCE: usize = 500;
const OPENINGS: usize = 9;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let bare = bare_commit(folder.path());
    println!("A bare commit: {bare:.2?}, or {:.0} a second", 1.0 / bare.as_secs_f64());
    many_tables(&folder.path().join("many"), bare).await;
    long_campaigns(&folder.path().join("long")).await;
}

/// The program refuses to start unless it has these same settings.
fn bare_commit(folder: &Path) -> Duration {
    let file = Connection::open(folder.join("bare.sqlite")).unwrap();
    file.execute_batch("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE steps (json BLOB)").unwrap();
    assert_eq!(file.pragma_query_value(None, "synchronous", |row| row.get(0)), Ok(2));
    let (start, mut commits) = (Instant::now(), 0);
    while start.elapsed() < BARE_FOR {
        commits += file.execute("INSERT INTO steps VALUES (randomblob(1000))", []).unwrap() as u32;
    }
    start.elapsed() / commits
}

async fn many_tables(folder: &Path, bare: Duration) {
    let program = Program::start(folder).await;
    let seating = stream::iter(0..TABLES).map(|number| Table::seat(&program, number as usize));
    let mut tables: Vec<Table> = seating.buffered(8).collect().await;
    join_all(tables.iter_mut().map(Table::catch_up)).await;

    let start = time::Instant::now();
    let paced = tables.iter_mut().zip(0..).map(async |(table, number)| {
        let mut waits = Vec::new();
        for turn in 0..PACED_TURNS {
            // From when it was due, so that a slow answer cannot hide the commands that it holds up.
            let due = start + PACE * turn + PACE * number / TABLES;
            time::sleep_until(due).await;
            table.play().await;
            waits.push(due.elapsed());
        }
        waits
    });
    let mut waits = join_all(paced).await.concat();
    waits.sort();
    let (median, slow) = (waits[waits.len() / 2], waits[waits.len() * 99 / 100]);
    println!("From command to last screen, at one a table every {PACE:?}: median {median:.1?}");
    println!("  99th percentile {slow:.1?} (aim: {:.1?})", (20 * bare).max(Duration::from_millis(50)));

    let start = Instant::now();
    let flat_out = tables.iter_mut().map(async |table| {
        let mut commands = 0.0;
        while start.elapsed() < FLAT_OUT_FOR {
            table.play().await;
            commands += 1.0;
        }
        commands
    });
    let rate = join_all(flat_out).await.iter().sum::<f64>() / start.elapsed().as_secs_f64();
    println!("Flat out: {rate:.0} commands a second (aim: {:.0})", (0.5 / bare.as_secs_f64()).min(1000.0));
    println!("Peak memory: {} (aim: 500 MB)", program.peak_memory().as_deref().unwrap_or("not known on this system"));
}

async fn long_campaigns(folder: &Path) {
    let mut campaigns = Vec::new();
    for events in [10_000, 100_000] {
        let (path, room) = Program::start(folder).await.new_campaign(0).await;
        let heroes = room.heroes();
        // Each start gives the host a fresh allowance of requests.
        for _ in 0..events / heroes.len() / REQUESTS_AT_ONCE {
            let program = Program::start(folder).await;
            for verb in ["wound", "heal"].into_iter().cycle().take(REQUESTS_AT_ONCE) {
                program.host.command(&path, json!({ "do": verb, "who": heroes, "amount": 1 })).await;
            }
        }
        campaigns.push((path, heroes, Vec::new()));
    }
    let sql = "SELECT sum(json_array_length(events)) FROM steps";
    let file = Connection::open(folder.join(fablehowl_store::FILE_NAME)).unwrap();
    assert!(file.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap() >= 110_000);
    drop(file);

    for opening in 0..2 * OPENINGS {
        let (program, (path, heroes, times)) = (Program::start(folder).await, &mut campaigns[opening % 2]);
        let start = Instant::now();
        let room = program.host.command(path, json!({ "do": "wound", "who": heroes, "amount": 1 })).await;
        program.host.send(&format!("{path}/undo"), json!({ "step": room.table.undo.unwrap().id })).await;
        times.push(start.elapsed());
    }
    let [short, long] = [0, 1].map(|which| *campaigns[which].2.select_nth_unstable(OPENINGS / 2).1);
    println!("Open, command and undo: {short:.1?} at 10,000 events, {long:.1?} at 100,000");
    println!("  {:.2} times as long (aim: 2)", long.div_duration_f64(short));
}
