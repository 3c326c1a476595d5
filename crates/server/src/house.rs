//! Everything that one running server holds: the store, the games and the campaigns that are open.

use std::{
    collections::HashMap,
    sync::{self, Arc, PoisonError},
};

use axum::{body::Bytes, http::StatusCode};
use fablehowl_rules::Id;
use fablehowl_store::{CampaignRow, Reader, Store};
use tokio::{
    sync::{Mutex, oneshot},
    task,
};

use crate::{
    address::{Address, qr_svg},
    door::Latch,
    error::{ApiError, Result},
    games::Ruleset,
    hall::Hall,
    ledger::now,
    limits::tidy_name,
    secret,
    simulations::Simulations,
    transfer::campaign,
    view::{CampaignSummary, Home, Invitation, Network, SeatLink, SeatRole},
};

/// A campaign's place in the house. It is empty until someone first enters.
type Slot = Arc<Mutex<Option<Hall>>>;

pub struct House {
    pub installation: String,
    pub address: Address,
    pub latch: Latch,
    pub simulations: Simulations,
    games: Vec<Box<dyn Ruleset>>,
    halls: sync::Mutex<HashMap<String, Slot>>,
    store: Arc<Store>,
    /// Last, so that it is dropped once the store has been.
    _vacated: oneshot::Sender<()>,
}

impl House {
    /// The receiver resolves when the house is gone, and the data folder free.
    pub fn new(
        store: Store,
        games: Vec<Box<dyn Ruleset>>,
        installation: String,
        address: Address,
        latch: Latch,
        simulations: Simulations,
    ) -> (Self, oneshot::Receiver<()>) {
        let (store, (_vacated, vacated)) = (Arc::new(store), oneshot::channel());
        (
            Self { installation, address, latch, simulations, games, halls: sync::Mutex::default(), store, _vacated },
            vacated,
        )
    }

    /// Work on a thread of its own runs to its end even if its request is dropped, so memory and disk never part.
    pub async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let house = self.clone();
        let done = task::spawn_blocking(move || work(&house)).await;
        done.map_err(|panic| ApiError::fault("fablehowl ran into a fault of its own.", panic))?
    }

    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl FnOnce(&Reader<'_>) -> fablehowl_store::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.work(|house| Ok(house.store.read(query)?)).await
    }

    fn slot(&self, campaign: &str) -> Slot {
        self.halls.lock().unwrap_or_else(PoisonError::into_inner).entry(campaign.to_owned()).or_default().clone()
    }

    /// Waits for the campaign's earlier requests, opens it if need be, and works in it.
    pub async fn enter<T: Send + 'static>(
        self: &Arc<Self>,
        campaign: String,
        work: impl FnOnce(&mut Hall) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut slot = self.slot(&campaign).lock_owned().await;
        let done = self.work(move |house| match &mut *slot {
            Some(hall) => work(hall),
            None => work(slot.insert(house.open(&campaign)?)),
        });
        done.await
    }

    fn open(&self, campaign: &str) -> Result<Hall> {
        let row = self.row(campaign)?;
        if row.archived {
            return Err(ApiError::not_found("This campaign has been put away. The host can bring it back."));
        }
        let unknown = || ApiError::refused("This campaign's game needs a newer fablehowl.");
        let game = self.game(&row.game).ok_or_else(unknown)?;
        Hall::open(self.store.clone(), row, game)
    }

    fn row(&self, campaign: &str) -> Result<CampaignRow> {
        let row = self.store.read(|reader| reader.campaign(campaign))?;
        row.ok_or_else(|| ApiError::not_found("There is no such campaign."))
    }

    fn game(&self, id: &str) -> Option<&dyn Ruleset> {
        self.games.iter().map(|game| &**game).find(|game| game.title().id == id)
    }

    fn summary(&self, row: CampaignRow, role: SeatRole) -> Result<CampaignSummary> {
        let CampaignRow { id, name, game, heroes, played_at, .. } = row;
        let game_name = self.game(&game).map_or(game.as_str(), |game| game.title().name).to_owned();
        Ok(CampaignSummary { id, name, game, game_name, role, heroes: serde_json::from_str(&heroes)?, played_at })
    }

    pub async fn home(self: &Arc<Self>, host: bool, fingerprints: Vec<String>) -> Result<Home> {
        let home = self.work(move |house| {
            let mut seats = HashMap::new();
            for fingerprint in &fingerprints {
                seats.extend(house.store.read(|reader| reader.seat_with(fingerprint))?);
            }
            let (mut campaigns, mut archived) = (Vec::new(), Vec::new());
            for row in house.store.read(|reader| reader.campaigns())? {
                match (host, seats.get(&row.id), row.archived) {
                    (true, _, true) => archived.push(house.summary(row, SeatRole::Gm)?),
                    (true, _, false) => campaigns.push(house.summary(row, SeatRole::Gm)?),
                    (false, Some(is_gm), false) => campaigns.push(house.summary(row, SeatRole::of(*is_gm))?),
                    _ => {}
                }
            }
            let games = house.games.iter().map(|game| game.info()).collect();
            Ok(Home { host, campaigns, archived, games, network: host.then(|| house.network()) })
        });
        home.await
    }

    pub async fn create(self: &Arc<Self>, name: String, game: String, sample: Option<Id>) -> Result<CampaignSummary> {
        let created = self.work(move |house| {
            let unknown = || ApiError::bad_input(format!("There is no game \"{game}\"."));
            let (ruleset, id) = (house.game(&game).ok_or_else(unknown)?, secret::name());
            let row = CampaignRow {
                id: id.clone(),
                name: tidy_name(&name)?,
                game,
                invitation: secret::secret(),
                archived: false,
                heroes: "[]".to_owned(),
                played_at: now(),
            };
            ruleset.create(&house.store, row, sample)?;
            house.summary(house.row(&id)?, SeatRole::Gm)
        });
        created.await
    }

    pub async fn export(self: &Arc<Self>, id: String) -> Result<Vec<u8>> {
        let exported = self.work(move |house| {
            let frozen = Store::frozen(house.store.folder());
            campaign::export(&frozen.map_err(|cause| ApiError::fault("The campaign could not be read.", cause))?, &id)
        });
        exported.await
    }

    pub async fn import(self: &Arc<Self>, file: Bytes) -> Result<CampaignSummary> {
        self.work(move |house| house.summary(campaign::import(&house.store, &house.games, &file)?, SeatRole::Gm)).await
    }

    pub async fn set_archived(self: &Arc<Self>, campaign: String, archived: bool) -> Result<()> {
        let mut slot = self.slot(&campaign).lock_owned().await;
        let done = self.work(move |house| {
            house.row(&campaign)?;
            house.store.write(move |writer| writer.set_archived(&campaign, archived))?;
            slot.take_if(|_| archived);
            Ok(())
        });
        done.await
    }

    /// What a secret opens: a seat in some campaign or, with `None`, the host's place.
    pub async fn opened_by(self: &Arc<Self>, secret: &str) -> Result<Option<String>> {
        let fingerprint = secret::fingerprint(secret);
        match self.read(move |reader| Ok((reader.is_host_key(&fingerprint)?, reader.seat_with(&fingerprint)?))).await? {
            (true, _) => Ok(None),
            (false, Some((campaign, _))) => Ok(Some(campaign)),
            (false, None) => Err(ApiError::new(
                StatusCode::UNAUTHORIZED,
                "This link no longer works. The GM can give a seat a new one, and fablehowl prints the host's when it starts.",
            )),
        }
    }

    fn network(&self) -> Network {
        Network { open: self.latch.is_open(), addresses: self.address.for_phones() }
    }

    pub async fn set_open(self: &Arc<Self>, open: bool) -> Result<Network> {
        let runtime = tokio::runtime::Handle::current();
        let moved = self.work(move |house| {
            let refusal = |error| ApiError::refused(format!("Port {} could not be used: {error}.", house.address.port));
            runtime.block_on(house.latch.set_open(open)).map_err(refusal)?;
            house.store.write(move |writer| writer.set_open_to_phones(open))?;
            Ok(house.network())
        });
        moved.await
    }

    /// A page's link at each address, the best first, and whether phones can get there.
    fn links(&self, page: &str, secret: &str) -> (String, Vec<String>, bool) {
        let link = |base: String| format!("{base}/{page}#{secret}");
        let mut links = self.address.for_phones().into_iter().map(link);
        // HTTPS comes through a proxy on this computer, which needs no open door.
        let is_proxied = self.address.public.as_ref().is_some_and(|url| url.is_https());
        match links.next() {
            Some(best) if self.latch.is_open() => (best, links.collect(), true),
            _ => (link(self.address.for_the_host()), Vec::new(), is_proxied),
        }
    }

    pub fn invitation(&self, secret: &str) -> Result<Invitation> {
        let (url, other_urls, reachable) = self.links("join", secret);
        Ok(Invitation { qr_svg: qr_svg(&url)?, url, other_urls, reachable })
    }

    pub fn seat_link(&self, seat: Id, secret: &str) -> Result<SeatLink> {
        let (url, ..) = self.links("seat", secret);
        Ok(SeatLink { seat, qr_svg: qr_svg(&url)?, url })
    }
}
