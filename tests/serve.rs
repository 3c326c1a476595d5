//! `fablehowl serve` and `fablehowl host-link`, as a host runs them.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

fn fablehowl(args: &[&str], data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fablehowl"));
    command.args(args).arg("--data-dir").arg(data_dir);
    command
}

fn refusal(args: &[&str], data_dir: &Path) -> String {
    let done = fablehowl(args, data_dir).output().unwrap();
    assert_eq!((done.status.code(), done.stdout.as_slice()), (Some(2), b"".as_slice()));
    String::from_utf8(done.stderr).unwrap()
}

/// It is killed when dropped, with no chance to save.
struct Running {
    program: Child,
    port: u16,
    link: String,
}

impl Running {
    fn start(data_dir: &Path) -> Self {
        Self::of(fablehowl(&["serve", "--port", "0", "--no-open"], data_dir))
    }

    fn of(mut command: Command) -> Self {
        let (mut program, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let link = line.trim().strip_prefix("The host's link: ").expect(&line).to_owned();
        let port = link.strip_prefix("http://localhost:").and_then(|rest| rest.split_once("/host#")).unwrap().0;
        Self { program, port: port.parse().unwrap(), link }
    }

    /// The answer's head and body.
    fn ask(&self, request: &str, cookie: &str, body: &Value) -> (String, Value) {
        let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", self.port)).unwrap(), String::new());
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let headers = format!("host: localhost\r\ncookie: {cookie}\r\ncontent-type: application/json");
        let request = format!("{request} HTTP/1.0\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), serde_json::from_str(body).unwrap())
    }

    /// The cookie that the link earns.
    fn sign_in(&self, link: &str) -> Option<String> {
        let (head, _) = self.ask("POST /api/session", "", &json!({ "secret": link.split_once('#').unwrap().1 }));
        head.lines().find_map(|line| Some(line.strip_prefix("set-cookie: ")?.split_once(';')?.0.to_owned()))
    }

    fn is_host(&self, cookie: &str) -> bool {
        self.ask("GET /api/home", cookie, &Value::Null).1["host"] == true
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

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
