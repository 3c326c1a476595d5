//! The program, run on a data folder and asked over HTTP.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

pub fn fablehowl(args: &[&str], data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fablehowl"));
    command.args(args).arg("--data-dir").arg(data_dir);
    command
}

pub fn refusal(args: &[&str], data_dir: &Path) -> String {
    let done = fablehowl(args, data_dir).output().unwrap();
    assert_eq!((done.status.code(), done.stdout.as_slice()), (Some(2), b"".as_slice()));
    String::from_utf8(done.stderr).unwrap()
}

/// What a command that works prints.
pub fn output(args: &[&str], data_dir: &Path) -> String {
    let done = fablehowl(args, data_dir).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap().trim().to_owned()
}

/// The answer's head and body, if the whole of it comes.
pub fn ask(port: u16, request: &str, cookie: &str, body: &Value) -> Option<(String, Value)> {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
    let (body, mut answer) = (if body.is_null() { String::new() } else { body.to_string() }, String::new());
    let headers = format!("host: localhost\r\ncookie: {cookie}\r\ncontent-type: application/json");
    let request = format!("{request} HTTP/1.0\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).ok()?;
    stream.read_to_string(&mut answer).ok()?;
    let (head, body) = answer.split_once("\r\n\r\n")?;
    Some((head.to_owned(), serde_json::from_str(body).ok()?))
}

/// The host's browser in a campaign, which outlasts any one run of the program.
pub struct Host {
    cookie: String,
    campaign: String,
}

impl Host {
    /// Starts "Thursdays", with the hero Ada.
    pub fn of_a_new_campaign(running: &Running) -> Self {
        let cookie = running.sign_in(&running.link).unwrap();
        let (_, made) = running.ask("POST /api/campaigns", &cookie, &json!({ "name": "Thursdays", "game": "hoe" }));
        let host = Self { cookie, campaign: format!("/api/campaigns/{}", made["id"].as_str().unwrap()) };
        let ada = json!({ "do": "add_hero", "ready_made": "brannoch", "id": "ada", "name": "Ada" });
        host.command(running.port, "ada", &ada).unwrap();
        host
    }

    pub fn get(&self, running: &Running, path: &str) -> Value {
        running.ask(&format!("GET {}{path}", self.campaign), &self.cookie, &Value::Null).1
    }

    /// The room or the refusal, if either comes.
    pub fn command(&self, port: u16, key: &str, command: &Value) -> Option<Value> {
        let body = json!({ "key": key, "command": command });
        Some(ask(port, &format!("POST {}/commands", self.campaign), &self.cookie, &body)?.1)
    }

    /// Gives Ada one gold piece.
    pub fn pay(&self, port: u16, key: &str) -> Option<Value> {
        self.command(port, key, &json!({ "do": "change_gold", "who": "ada", "carried": 1 }))
    }

    pub fn gold(&self, running: &Running) -> i64 {
        self.get(running, "/creatures/ada")["sheet"]["gold"].as_i64().unwrap()
    }
}

/// It is killed when dropped, with no chance to save.
pub struct Running {
    pub program: Child,
    pub port: u16,
    pub link: String,
}

impl Running {
    pub fn start(data_dir: &Path) -> Self {
        Self::of(fablehowl(&["serve", "--port", "0", "--no-open"], data_dir))
    }

    pub fn of(mut command: Command) -> Self {
        let (mut program, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let link = line.trim().strip_prefix("The host's link: ").expect(&line).to_owned();
        let port = link.strip_prefix("http://localhost:").and_then(|rest| rest.split_once("/host#")).unwrap().0;
        Self { program, port: port.parse().unwrap(), link }
    }

    /// The answer's head and body.
    pub fn ask(&self, request: &str, cookie: &str, body: &Value) -> (String, Value) {
        ask(self.port, request, cookie, body).unwrap()
    }

    /// The cookie that the link earns.
    pub fn sign_in(&self, link: &str) -> Option<String> {
        let (head, _) = self.ask("POST /api/session", "", &json!({ "secret": link.split_once('#').unwrap().1 }));
        head.lines().find_map(|line| Some(line.strip_prefix("set-cookie: ")?.split_once(';')?.0.to_owned()))
    }

    pub fn is_host(&self, cookie: &str) -> bool {
        self.ask("GET /api/home", cookie, &Value::Null).1["host"] == true
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}
