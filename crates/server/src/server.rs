//! Starting and stopping.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use axum::{
    Json, Router,
    extract::DefaultBodyLimit,
    http::{Method, StatusCode, Uri},
    middleware,
    routing::get,
};
use fablehowl_rules::pack::Faults;
use fablehowl_store::{OpenError, Store, StoreError};
use tokio::{sync::oneshot, time};
use tower_http::{CompressionLevel, compression::CompressionLayer};

use crate::{
    Client, PublicUrl,
    address::Address,
    client,
    door::{Door, Entrance},
    error::ApiError,
    games, guard,
    house::House,
    limits::LARGEST_BODY,
    openapi, routes, secret,
    simulations::Simulations,
};

/// How long stopping waits for requests under way.
const GRACE: Duration = Duration::from_secs(5);

pub struct Options {
    pub data_dir: PathBuf,
    /// 0 takes any that is free.
    pub port: u16,
    /// Open to phones for this run, whatever the host last chose.
    pub lan: bool,
    pub public_url: Option<PublicUrl>,
    pub client: Client,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Folder(#[from] OpenError),
    #[error("The data folder could not be used: {0}")]
    Store(StoreError),
    #[error("Port {0} is in use. Stop the program that has it, or choose another port with --port.")]
    PortInUse(u16),
    #[error("Port {port} cannot be used: {cause}. Choose another with --port.")]
    Port { port: u16, cause: io::Error },
    #[error("A built-in pack has faults:\n{0}")]
    Pack(Faults),
    #[error("The simulator's threads could not be started: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// A server that is listening, and will answer once it is [run](Self::run).
pub struct Server {
    door: Door,
    house: Arc<House>,
    vacated: oneshot::Receiver<()>,
    client: Client,
    host_link: String,
}

impl Server {
    pub async fn start(options: Options) -> Result<Self, StartError> {
        let Options { data_dir, port, lan, public_url, client } = options;
        let store = Store::open(&data_dir)?;
        let settings = store.read(|reader| Ok((reader.installation()?, reader.is_open_to_phones()?)));
        let (installation, was_open) = settings.map_err(StartError::Store)?;
        let games = games::all().map_err(StartError::Pack)?;
        let (door, latch) = Door::bind(port, lan || was_open).await.map_err(|cause| match cause.kind() {
            ErrorKind::AddrInUse => StartError::PortInUse(port),
            _ => StartError::Port { port, cause },
        })?;
        let address = Address { port: door.port(), public: public_url };
        let host_link = new_host_link(&store, &address, false)?;
        let (house, vacated) = House::new(store, games, installation, address, latch, Simulations::new()?);
        Ok(Self { door, house: Arc::new(house), vacated, client, host_link })
    }

    pub fn port(&self) -> u16 {
        self.door.port()
    }

    /// Signs a browser in as the host. Secrets are stored hashed, so each start makes a new one; earlier ones still work.
    pub fn host_link(&self) -> &str {
        &self.host_link
    }

    /// Answers until `stop` resolves, then finishes what is under way and lets go of the data folder.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { door, house, vacated, client, .. } = self;
        let (latch, (stopping, stopped)) = (house.latch.clone(), oneshot::channel::<()>());
        let service = router(house, client).into_make_service_with_connect_info::<Entrance>();
        let serving = axum::serve(door, service).with_graceful_shutdown(async { drop(stopped.await) });
        let serving = tokio::spawn(serving.into_future());
        stop.await;
        latch.shut();
        drop(stopping);
        drop(time::timeout(GRACE, async { (serving.await, vacated.await) }).await);
    }
}

/// Makes a host's link without starting the server. With `reset`, every earlier one stops working.
pub fn host_link(data_dir: &Path, port: u16, public: Option<PublicUrl>, reset: bool) -> Result<String, StartError> {
    new_host_link(&Store::open(data_dir)?, &Address { port, public }, reset)
}

fn new_host_link(store: &Store, address: &Address, reset: bool) -> Result<String, StartError> {
    let secret = secret::secret();
    let fingerprint = secret::fingerprint(&secret);
    let saved = store.write(move |writer| {
        if reset {
            writer.drop_host_keys()?;
        }
        writer.add_host_key(&fingerprint)
    });
    saved.map_err(StartError::Store)?;
    Ok(format!("{}/host#{secret}", address.for_the_host()))
}

fn router(house: Arc<House>, client: Client) -> Router {
    let (api, declared) = routes::all().split_for_parts();
    let document = Arc::new(openapi::finish(&declared));
    api.route("/api/openapi.json", get(async move || Json(document)))
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "This route takes other methods. See /api/openapi.json.")
        })
        .fallback(async move |method: Method, uri: Uri| client::serve(client, &method, &uri))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(house.clone(), guard::guard))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .with_state(house)
}
