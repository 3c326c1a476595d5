//! A running server, on a port and a data folder of its own.

use std::{
    net::Ipv4Addr,
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering},
    },
    thread::{self, JoinHandle},
};

use fablehowl_server::{Asset, Options, Server};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{runtime, sync::oneshot};

use crate::browser::Browser;

pub struct Site {
    pub folder: TempDir,
    pub lan: bool,
    pub host_link: Value,
    public_url: Option<&'static str>,
    port: Arc<AtomicU16>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

fn client_file(path: &str) -> Option<Asset> {
    let (media_type, text) = match path {
        "index.html" => ("text/html", "the page"),
        "_app/immutable/app.js" => ("text/javascript", "the script"),
        _ => return None,
    };
    Some(Asset { media_type: media_type.to_owned(), bytes: text.as_bytes().into() })
}

impl Site {
    pub fn new() -> Self {
        Self::at(None)
    }

    pub fn at(public_url: Option<&'static str>) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), Arc::default());
        let mut site = Self { folder, lan: false, host_link: Value::Null, public_url, port, running: None };
        site.restart();
        site
    }

    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().unwrap();
        }
    }

    pub fn restart(&mut self) {
        self.stop();
        let (data_dir, public_url) = (self.folder.path().to_owned(), self.public_url.map(|url| url.parse().unwrap()));
        let options = Options { data_dir, port: 0, lan: self.lan, public_url, client: client_file };
        let runtime = runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let server = runtime.block_on(Server::start(options)).unwrap();
        self.port.store(server.port(), Ordering::Relaxed);
        self.host_link = json!(server.host_link());
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || runtime.block_on(server.run(async { drop(stopped.await) })));
        self.running = Some((stop, thread));
    }

    pub fn file(&self) -> Connection {
        Connection::open(self.folder.path().join(fablehowl_store::FILE_NAME)).unwrap()
    }

    /// Changes the file while the server is stopped.
    pub fn restart_after(&mut self, sql: &str) {
        self.stop();
        self.file().execute_batch(sql).unwrap();
        self.restart();
    }

    pub fn stranger(&self, campaign: &str) -> Browser {
        let (port, campaign) = (self.port.clone(), campaign.to_owned());
        Browser { port, address: Ipv4Addr::LOCALHOST, campaign, cookies: Default::default() }
    }

    pub fn host(&self, campaign: &str) -> Browser {
        let host = self.stranger(campaign);
        host.sign_in(&self.host_link).ok();
        host
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.stop();
    }
}
