//! `fablehowl serve` and the other commands that use a data folder, as a host runs them.

mod mishaps;
mod running;
mod saved;
mod transfer;

use std::{fs, net::TcpListener, process::Command};

use running::{Running, fablehowl, refusal};
use serde_json::{Value, json};
use tempfile::TempDir;

#[test]
fn with_no_command_it_serves_and_makes_its_folder() {
    let folder = TempDir::new().unwrap();
    let running = Running::of(fablehowl(&["--port", "0", "--no-open"], &folder.path().join("new/Žofie's games")));
    assert!(running.is_host(&running.sign_in(&running.link).unwrap()));
}

/// `xdg-open` is the first opener that is tried, and here it is a script that passes on what it was given.
#[cfg(target_os = "linux")]
#[test]
fn it_opens_the_link_that_it_prints() {
    let folder = TempDir::new().unwrap();
    let script = r#"printf '#!/bin/sh\nprintf %%s "$1" >"${0%%/*}/opened"\n' >xdg-open && chmod +x xdg-open"#;
    assert!(Command::new("sh").args(["-c", script]).current_dir(&folder).status().unwrap().success());
    let mut command = fablehowl(&["--port", "0"], folder.path());
    command.env("PATH", folder.path());
    let running = Running::of(command);
    let opened = (0..3000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(folder.path().join("opened")).ok().filter(|link| !link.is_empty())
    });
    assert_eq!(opened.as_ref(), Some(&running.link));
}

#[test]
fn whatever_was_answered_survives_being_killed() {
    let folder = TempDir::new().unwrap();
    let running = Running::start(folder.path());
    let cookie = running.sign_in(&running.link).unwrap();
    let sample = json!({ "name": "Thursdays", "game": "hoe", "sample": "first-fight" });
    let campaign =
        format!("/api/campaigns/{}", running.ask("POST /api/campaigns", &cookie, &sample).1["id"].as_str().unwrap());
    let fight = json!({ "key": "1", "command": { "do": "start_fight" } });
    let (_, answered) = running.ask(&format!("POST {campaign}/commands"), &cookie, &fight);
    assert_eq!(answered["table"]["fight"]["round"], 1);
    drop(running);

    let (_, found) = Running::start(folder.path()).ask(&format!("GET {campaign}"), &cookie, &Value::Null);
    assert_eq!(found["table"], answered["table"]);
}

#[test]
fn the_hosts_link_can_be_reissued_and_the_earlier_ones_stopped() {
    let folder = TempDir::new().unwrap();
    let reissue = |args| String::from_utf8(fablehowl(args, folder.path()).output().unwrap().stdout).unwrap();
    let first = Running::start(folder.path()).link.clone();
    let second = reissue(&["host-link"]);
    let running = Running::start(folder.path());
    let cookie = running.sign_in(&first).unwrap();
    assert!(running.sign_in(second.trim()).is_some());
    drop(running);

    let third = reissue(&["host-link", "--reset", "--public-url", "https://table.example"]);
    assert!(third.starts_with("https://table.example/host#"), "{third}");
    let running = Running::start(folder.path());
    assert!(!running.is_host(&cookie));
    assert_eq!([&first, &second, &third].map(|link| running.sign_in(link.trim()).is_some()), [false, false, true]);
}

#[test]
fn a_port_in_use_is_named() {
    let (folder, taken) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let message = refusal(&["--no-open", "--port", &port], folder.path());
    assert!(message.contains(&format!("Port {port} is in use")) && message.contains("--port"), "{message}");
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a file"), "").unwrap();
    let data_dir = folder.path().join("a file").join("games");
    let message = refusal(&["--no-open", "--port", "0"], &data_dir);
    assert!(message.contains(&format!("{} cannot be written to", data_dir.display())), "{message}");
}

#[test]
fn a_second_copy_on_the_same_folder_is_refused_and_the_first_goes_on() {
    let folder = TempDir::new().unwrap();
    let running = Running::start(folder.path());
    assert!(refusal(&["--no-open", "--port", "0"], folder.path()).contains("Another fablehowl is using"));
    assert!(running.sign_in(&running.link).is_some());
}

#[test]
fn a_public_url_that_cannot_work_is_refused() {
    let folder = TempDir::new().unwrap();
    let message = refusal(&["--no-open", "--port", "0", "--public-url", "https://example.org/table"], folder.path());
    assert!(message.contains("a name of its own"), "{message}");
}
