//! The running program, and the browsers that talk to it.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use reqwest::{Client, header};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, tungstenite::client::IntoClientRequest};

use crate::table::Room;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Program {
    process: Child,
    pub host: Browser,
    games: Value,
}

#[derive(Clone)]
pub struct Browser {
    client: Client,
    origin: String,
    cookie: String,
}

impl Program {
    pub async fn start(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fablehowl"));
        command
            .args(["--port", "0", "--no-open", "--data-dir"])
            .arg(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (origin, secret) = line.rsplit(' ').next().unwrap().split_once("/host#").unwrap();
        let client = Client::builder().no_proxy().build().unwrap();
        let stranger = Browser { client, origin: origin.to_owned(), cookie: String::new() };
        let host = stranger.sign_in("/api/session", json!({ "secret": secret })).await;
        let games = host.get::<Value>("/api/home").await["games"].take();
        Self { process, host, games }
    }

    /// A game's sample fight, each game in turn. Returns its path too.
    pub async fn new_campaign(&self, number: usize) -> (String, Room) {
        let game = self.games.as_array().unwrap().iter().cycle().nth(number).unwrap();
        let sample = game["samples"].as_array().unwrap().iter().find(|it| it["adventure"] == false).unwrap();
        let order = json!({ "name": "Load", "game": game["id"], "sample": sample["id"] });
        let made: Value = self.host.post("/api/campaigns", &order).await.json().await.unwrap();
        let path = format!("/api/campaigns/{}", made["id"].as_str().unwrap());
        let room = self.host.get(&path).await;
        (path, room)
    }

    pub fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(format!("{} MB", kilobytes >> 10))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}

impl Browser {
    /// Another browser, with the cookie that this request earns.
    pub async fn sign_in(&self, path: &str, body: Value) -> Self {
        let response = Self { cookie: String::new(), ..self.clone() }.post(path, &body).await;
        let cookie = response.headers()[header::SET_COOKIE].to_str().unwrap().split(';').next().unwrap();
        Self { cookie: cookie.to_owned(), ..self.clone() }
    }

    async fn exchange(&self, request: reqwest::RequestBuilder) -> reqwest::Response {
        let request = request.header(header::ORIGIN, &self.origin).header(header::COOKIE, &self.cookie);
        let response = request.send().await.unwrap();
        assert!(response.status().is_success(), "{}", response.text().await.unwrap());
        response
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> T {
        self.exchange(self.client.get(format!("{}{path}", self.origin))).await.json().await.unwrap()
    }

    async fn post(&self, path: &str, body: &Value) -> reqwest::Response {
        self.exchange(self.client.post(format!("{}{path}", self.origin)).json(body)).await
    }

    /// With a key of its own.
    pub async fn send(&self, path: &str, mut body: Value) -> Room {
        body["key"] = json!(rand::random::<u64>().to_string());
        self.post(path, &body).await.json().await.unwrap()
    }

    pub async fn command(&self, campaign: &str, command: Value) -> Room {
        self.send(&format!("{campaign}/commands"), json!({ "command": command })).await
    }

    pub async fn listen(&self, campaign: &str) -> Socket {
        let mut request =
            format!("{}{campaign}/live", self.origin.replacen("http", "ws", 1)).into_client_request().unwrap();
        for (name, value) in [(header::ORIGIN, &self.origin), (header::COOKIE, &self.cookie)] {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        tokio_tungstenite::connect_async(request).await.unwrap().0
    }
}
