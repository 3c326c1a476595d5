//! Nothing is lost: kills, backups, a full disk, and a file that is damaged or too new.

use std::{
    fs,
    path::Path,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

use fablehowl_store::FILE_NAME;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::running::{Host, Running, fablehowl, output, refusal};

const SERVE: &[&str] = &["--no-open", "--port", "0"];
const KILLS: usize = 200;

/// Sends commands numbered from `next` on, and leaves it at the first that gets no answer.
fn send_until_unanswered(next: &mut i64, answered: Sender<()>, send: impl Fn(i64) -> Option<Value>) {
    while let Some(answer) = send(*next) {
        assert!(answer["table"].is_object(), "{answer}");
        *next += 1;
        answered.send(()).unwrap();
    }
}

/// The total of each roll in the log, oldest first.
fn rolls(host: &Host, running: &Running) -> Vec<i64> {
    let (mut totals, mut page) = (Vec::new(), host.get(running, "/log"));
    loop {
        let entries = page["entries"].as_array().unwrap();
        totals.splice(..0, entries.iter().filter_map(|it| it["lines"][0]["figures"][0]["value"]["total"].as_i64()));
        if page["more"] == false {
            return totals;
        }
        page = host.get(running, &format!("/log?before={}", entries[0]["id"].as_str().unwrap()));
    }
}

/// One browser pays Ada coin by coin, and another rolls 1, 2, 3 and so on. Each resends only what went unanswered.
#[test]
fn killed_200_times_under_writes_it_has_every_answered_command_once() {
    let (folder, mut rng) = (TempDir::new().unwrap(), Pcg64Mcg::seed_from_u64(1));
    let mut running = Running::start(folder.path());
    let host = &Host::of_a_new_campaign(&running);
    let pay = |port, number| host.pay(port, &format!("pay {number}"));
    let roll = |port, number: i64| {
        host.command(port, &format!("roll {number}"), &json!({ "do": "roll", "dice": number.to_string() }))
    };
    let (start, mut payment, mut rolling, mut saved_unanswered) = (host.gold(&running), 1, 1, 0);
    for _ in 0..KILLS {
        let (port, (answered, answers)) = (running.port, mpsc::channel());
        thread::scope(|scope| {
            let also_answered = answered.clone();
            scope.spawn(|| send_until_unanswered(&mut payment, answered, |number| pay(port, number)));
            scope.spawn(|| send_until_unanswered(&mut rolling, also_answered, |number| roll(port, number)));
            // However slow the machine, each run gets past the two commands that are sent again.
            answers.iter().take(rng.random_range(3..8)).for_each(drop);
            thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
            drop(running);
        });
        running = Running::start(folder.path());
        let unanswered = host.gold(&running) - start - (payment - 1);
        assert!(matches!(unanswered, 0 | 1), "{unanswered} payments more than were answered");
        saved_unanswered += unanswered;
    }
    println!(
        "{} commands. {saved_unanswered} kills fell between a payment's commit and its answer.",
        payment + rolling
    );
    pay(running.port, payment).and(roll(running.port, rolling)).unwrap();
    assert_eq!(host.gold(&running), start + payment);
    assert_eq!(rolls(host, &running), Vec::from_iter(1..=rolling));
}

#[test]
fn a_backup_made_under_writes_brings_a_damaged_folder_back() {
    let (folder, is_done) = (TempDir::new().unwrap(), AtomicBool::new(false));
    let running = Running::start(folder.path());
    let host = Host::of_a_new_campaign(&running);
    host.pay(running.port, "first").unwrap();
    let (least, backup, most) = thread::scope(|scope| {
        let keys = (0..).map(|key: u32| key.to_string()).take_while(|_| !is_done.load(Ordering::Relaxed));
        scope.spawn(|| keys.for_each(|key| drop(host.pay(running.port, &key))));
        let seen = (host.gold(&running), fablehowl(&["backup"], folder.path()).output(), host.gold(&running));
        is_done.store(true, Ordering::Relaxed);
        seen
    });
    let backup = String::from_utf8(backup.unwrap().stdout).unwrap().trim().to_owned();
    host.pay(running.port, "after").unwrap();
    assert!(refusal(&["restore", &backup], folder.path()).contains("Stop it first"));
    drop(running);

    let file = folder.path().join(FILE_NAME);
    fs::write(&file, [7; 8192]).unwrap();
    fs::remove_file(folder.path().join(format!("{FILE_NAME}-wal"))).unwrap();
    let message = refusal(SERVE, folder.path());
    assert!(message.contains("is damaged") && message.contains("`fablehowl restore`"), "{message}");
    assert_eq!(fs::read(&file).unwrap(), [7; 8192]);

    assert!(output(&["restore"], folder.path()).contains(&backup));
    assert!(output(&["restore", &backup], folder.path()).contains("What it replaced is kept in"));
    let running = Running::start(folder.path());
    let restored = host.gold(&running);
    assert!((least..=most).contains(&restored));
    host.pay(running.port, "after").unwrap();
    assert_eq!(host.gold(&running), restored + 1);
}

#[test]
fn a_running_table_backs_itself_up() {
    let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let host = Host::of_a_new_campaign(&Running::start(folder.path()));
    let running = Running::start(folder.path());
    let backup = (0..6000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        fablehowl_store::backups::list(folder.path()).pop()
    });
    output(&["restore", backup.unwrap().to_str().unwrap()], elsewhere.path());
    assert_eq!(host.get(&Running::start(elsewhere.path()), "")["table"], host.get(&running, "")["table"]);
}

#[test]
fn a_newer_database_is_refused_untouched_by_every_command() {
    let folder = TempDir::new().unwrap();
    output(&["host-link"], folder.path());
    let file = folder.path().join(FILE_NAME);
    let mut bytes = fs::read(&file).unwrap();
    // Where SQLite's header has the user version.
    bytes[60..64].copy_from_slice(&1000_u32.to_be_bytes());
    fs::write(&file, &bytes).unwrap();
    for args in [SERVE, &["host-link"], &["backup"], &["export"], &["import", file.to_str().unwrap()]] {
        assert!(refusal(args, folder.path()).contains("saved by a newer fablehowl"), "{args:?}");
    }
    assert!(fs::read(&file).unwrap() == bytes);
}

/// No file of this command's can grow past so many kilobytes.
#[cfg(unix)]
fn with_room_for(kilobytes: u32, args: &[&str], data_dir: &Path) -> std::process::Command {
    let (mut shell, command) = (std::process::Command::new("sh"), fablehowl(args, data_dir));
    shell.args(["-c", &format!(r#"trap '' XFSZ; ulimit -f {}; exec "$0" "$@""#, kilobytes * 2)]);
    shell.arg(command.get_program()).args(command.get_args());
    shell
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_commands_and_backups_and_loses_nothing() {
    let folder = TempDir::new().unwrap();
    let running = Running::of(with_room_for(2000, SERVE, folder.path()));
    let host = Host::of_a_new_campaign(&running);
    let start = host.gold(&running);
    let refusal_of = |number: i64| Some((number, host.pay(running.port, &number.to_string())?.get("message")?.clone()));
    let (paid, message) = (0..1000).find_map(refusal_of).unwrap();
    assert!(paid > 0 && message.as_str().unwrap().contains("disk is full, so nothing was changed"), "{message}");
    assert_eq!(host.gold(&running), start + paid);

    let done = with_room_for(50, &["backup"], folder.path()).output().unwrap();
    assert!(String::from_utf8(done.stderr).unwrap().contains("The disk is full"));
    assert!(
        fs::read_dir(folder.path().join("backups"))
            .unwrap()
            .flatten()
            .all(|it| { !it.file_name().to_string_lossy().starts_with("manual") })
    );
    drop(running);

    let running = Running::start(folder.path());
    assert_eq!(host.gold(&running), start + paid);
    host.pay(running.port, &paid.to_string()).unwrap();
    assert_eq!(host.gold(&running), start + paid + 1);
}
