//! Just enough of a browser: cookies, plain HTTP and a WebSocket. It keeps every byte that it is sent.

use std::{
    collections::BTreeMap,
    io::{Read, Write},
    net::{Ipv4Addr, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU16, AtomicU64, Ordering},
    },
    time::Duration,
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

/// Only so that a test that is going to fail does not hang.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug, PartialEq)]
pub struct Response {
    pub status: u16,
    /// By lower-case name, without the date.
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(matches!(self.status, 200 | 204), "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let error: Value = serde_json::from_slice(&self.body).unwrap();
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
}

pub struct Browser {
    /// The site's, which changes with each restart.
    pub port: Arc<AtomicU16>,
    pub address: Ipv4Addr,
    /// A path that does not begin with `/api` lies under this campaign.
    pub campaign: String,
    pub cookies: Mutex<BTreeMap<String, String>>,
}

pub fn new_key() -> String {
    static KEYS: AtomicU64 = AtomicU64::new(0);
    format!("key-{}", KEYS.fetch_add(1, Ordering::Relaxed))
}

/// What follows the `#`.
pub fn secret_in(link: &Value) -> &str {
    link.as_str().unwrap().split_once('#').unwrap().1
}

impl Browser {
    pub fn connect(&self) -> std::io::Result<TcpStream> {
        let stream = TcpStream::connect((self.address, self.port.load(Ordering::Relaxed)))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(stream)
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.address, self.port.load(Ordering::Relaxed))
    }

    fn whole(&self, path: &str) -> String {
        if path.starts_with("/api") { path.to_owned() } else { format!("/api/campaigns/{}{path}", self.campaign) }
    }

    fn headers(&self, changed: &[(&'static str, &str)]) -> BTreeMap<&'static str, String> {
        let cookies: Vec<_> = self.cookies.lock().unwrap().iter().map(|(name, it)| format!("{name}={it}")).collect();
        let usual = [
            ("host", self.authority()),
            ("origin", format!("http://{}", self.authority())),
            ("cookie", cookies.join("; ")),
            ("content-type", "application/json".to_owned()),
        ];
        usual.into_iter().chain(changed.iter().map(|(name, value)| (*name, value.to_string()))).collect()
    }

    /// In HTTP/1.0, whose answers come in one piece. `path` is taken as it is.
    pub fn exchange(&self, method: &str, path: &str, headers: &[(&'static str, &str)], body: &[u8]) -> Response {
        let headers: String = self.headers(headers).iter().map(|(name, it)| format!("{name}: {it}\r\n")).collect();
        let head = format!("{method} {path} HTTP/1.0\r\n{headers}content-length: {}\r\n\r\n", body.len());
        let (mut stream, mut bytes) = (self.connect().unwrap(), Vec::new());
        // A server that has refused a body hangs up on the rest of it.
        drop(stream.write_all(&[head.as_bytes(), body].concat()));
        drop(stream.read_to_end(&mut bytes));
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("no answer");
        let head = std::str::from_utf8(&bytes[..end]).unwrap();
        let headers = head.lines().filter_map(|line| line.split_once(": ")).filter(|(name, _)| *name != "date");
        let headers: BTreeMap<_, _> = headers.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        if let Some((name, value)) = headers.get("set-cookie").and_then(|it| it.split(';').next()?.split_once('=')) {
            self.cookies.lock().unwrap().insert(name.to_owned(), value.to_owned());
        }
        Response { status: head[9..12].parse().unwrap(), headers, body: bytes[end + 4..].to_vec() }
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Response {
        self.exchange(method, &self.whole(path), &[], body)
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, b"")
    }

    pub fn delete(&self, path: &str) -> Response {
        self.send("DELETE", path, b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.send("POST", path, body.to_string().as_bytes())
    }

    pub fn put(&self, path: &str, body: Value) -> Response {
        self.send("PUT", path, body.to_string().as_bytes())
    }

    pub fn sign_in(&self, link: &Value) -> Response {
        self.post("/api/session", json!({ "secret": secret_in(link) }))
    }

    pub fn command(&self, command: Value) -> Response {
        self.post("/commands", json!({ "key": new_key(), "command": command }))
    }

    pub fn answer(&self, question: &Value, reply: Value) -> Response {
        self.post("/answers", json!({ "key": new_key(), "question": question["id"], "reply": reply }))
    }

    /// Presses `undo` or `redo`.
    pub fn press(&self, button: &str) -> Response {
        self.post(&format!("/{button}"), json!({ "key": new_key(), "step": self.table()[button]["id"] }))
    }

    #[track_caller]
    pub fn table(&self) -> Value {
        self.get("").ok()["table"].take()
    }

    #[track_caller]
    pub fn card(&self, who: &str) -> Value {
        card_in(&self.table(), who).clone()
    }

    #[track_caller]
    pub fn health(&self, who: &str) -> i64 {
        self.card(who)["health"]["now"].as_i64().unwrap()
    }

    pub fn seat(&self) -> String {
        self.get("").ok()["me"]["seat"].as_str().unwrap().to_owned()
    }

    /// The error is the status with which the upgrade was refused.
    pub fn open_socket(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{}", self.authority(), self.whole(path)).into_client_request().unwrap();
        for (name, value) in self.headers(headers) {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.connect().unwrap()) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(it))) => Err(it.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn listen(&self) -> Socket {
        self.open_socket("/live", &[]).unwrap()
    }
}

#[track_caller]
pub fn card_in<'t>(table: &'t Value, who: &str) -> &'t Value {
    list(&table["cards"]).iter().find(|card| card["id"] == who).expect(who)
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// The next room as it was sent, or the code that the socket was closed with.
    pub fn hear(&mut self) -> Result<String, u16> {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) if text != "ping" => return Ok(text.to_string()),
                Message::Close(frame) => return Err(frame.unwrap().code.into()),
                _ => {}
            }
        }
    }

    pub fn room(&mut self) -> Value {
        serde_json::from_str(&self.hear().unwrap()).unwrap()
    }

    pub fn room_where(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.room()).find(holds).unwrap()
    }

    pub fn close_code(&mut self) -> u16 {
        std::iter::repeat_with(|| self.hear()).find_map(Result::err).unwrap()
    }
}
