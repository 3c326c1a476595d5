//! Who is asking: the cookies, and the extractors with which a handler says whom it serves.

use std::sync::Arc;

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::request::Parts,
};
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};
use fablehowl_campaign::Input;
use fablehowl_rules::Id;

use crate::{
    PublicUrl,
    door::Entrance,
    error::{ApiError, Result},
    extract::Path,
    hall::{Hall, RoomJson},
    house::House,
    routes::InCampaign,
    secret,
    view::{Me, ReclaimState},
};

/// Cookies ignore ports, so each is named after something that no other fablehowl on the machine has.
const HOST_COOKIE: &str = "fablehowl-host-";
const SEAT_COOKIE: &str = "fablehowl-seat-";

/// Anyone at all.
pub struct Browser {
    pub house: Arc<House>,
    pub is_host: bool,
    cookies: CookieJar,
}

impl FromRequestParts<Arc<House>> for Browser {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, house: &Arc<House>) -> Result<Self> {
        let cookies = CookieJar::from_headers(&parts.headers);
        let is_host = match fingerprint_in(&cookies, HOST_COOKIE, &house.installation) {
            Some(key) => house.read(move |reader| reader.is_host_key(&key)).await?,
            None => false,
        };
        Ok(Self { house: house.clone(), is_host, cookies })
    }
}

fn fingerprint_in(cookies: &CookieJar, kind: &str, of: &str) -> Option<String> {
    cookies.get(&format!("{kind}{of}")).map(|cookie| secret::fingerprint(cookie.value()))
}

impl Browser {
    /// The cookie that keeps the secret of a seat in this campaign or, with none, the host's.
    pub fn keep(&self, campaign: Option<&str>, secret: String) -> CookieJar {
        let name = match campaign {
            Some(campaign) => format!("{SEAT_COOKIE}{campaign}"),
            None => format!("{HOST_COOKIE}{}", self.house.installation),
        };
        let is_https = self.house.address.public.as_ref().is_some_and(PublicUrl::is_https);
        let cookie = Cookie::build((name, secret)).path("/").http_only(true).same_site(SameSite::Strict);
        CookieJar::new().add(cookie.secure(is_https).permanent())
    }

    pub fn seat_fingerprints(&self) -> Vec<String> {
        let seats = self.cookies.iter().filter(|cookie| cookie.name().starts_with(SEAT_COOKIE));
        seats.map(|cookie| secret::fingerprint(cookie.value())).collect()
    }

    /// Works in the campaign that this invitation leads to, given the seat that this browser has there.
    pub async fn invited<T: Send + 'static>(
        &self,
        invitation: String,
        work: impl FnOnce(&mut Hall, Option<Me>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let expired = || ApiError::not_found("This invitation no longer works. Ask the GM for the new one.");
        let invitation = invitation.trim().to_owned();
        let asked = invitation.clone();
        let campaign = self.house.read(move |reader| reader.campaign_inviting(&asked)).await?.ok_or_else(expired)?;
        let pass = fingerprint_in(&self.cookies, SEAT_COOKIE, &campaign).map(Pass::Seat);
        let entered = self.house.enter(campaign, move |hall| {
            if hall.invitation() != invitation {
                return Err(expired());
            }
            let me = pass.and_then(|pass| hall.holder_of(&pass));
            if me.is_none() {
                hall.admit_newcomer()?;
            }
            work(hall, me)
        });
        entered.await
    }

    /// The same for work that ends in a new cookie, which must not cost the browser its seat. Gives the campaign too.
    pub async fn newcomer<T: Send + 'static>(
        &self,
        invitation: String,
        work: impl FnOnce(&mut Hall) -> Result<T> + Send + 'static,
    ) -> Result<(String, T)> {
        let entered = self.invited(invitation, |hall, me| match me {
            Some(me) => Err(ApiError::refused(format!("This browser already has a seat here, as {}.", me.name))),
            None => Ok((hall.id().to_owned(), work(hall)?)),
        });
        entered.await
    }

    pub async fn reclaim_state(&self, campaign: String) -> Result<ReclaimState> {
        let fingerprint = fingerprint_in(&self.cookies, SEAT_COOKIE, &campaign).ok_or_else(ApiError::no_seat)?;
        let state = self.house.read(move |reader| {
            // In this order, an approval between the two queries is not taken for a refusal.
            Ok(if reader.is_reclaiming(&fingerprint)? {
                ReclaimState::Waiting
            } else if reader.seat_with(&fingerprint)?.is_some() {
                ReclaimState::Approved
            } else {
                ReclaimState::Declined
            })
        });
        state.await
    }
}

/// The host.
pub struct Host(pub Arc<House>);

impl FromRequestParts<Arc<House>> for Host {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, house: &Arc<House>) -> Result<Self> {
        if Browser::from_request_parts(parts, house).await?.is_host {
            Ok(Self(house.clone()))
        } else {
            Err(ApiError::forbidden("Only the host can do that. fablehowl prints the host's link when it starts."))
        }
    }
}

/// What lets someone into a campaign.
#[derive(Clone)]
pub enum Pass {
    Host,
    /// The fingerprint of a seat's secret.
    Seat(String),
}

/// The host, or someone with a seat in the campaign that the path names.
pub struct Seated {
    pub house: Arc<House>,
    pub entrance: Entrance,
    pub campaign: String,
    pass: Pass,
    is_gm: bool,
}

impl FromRequestParts<Arc<House>> for Seated {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, house: &Arc<House>) -> Result<Self> {
        let Path(InCampaign { campaign }) = Path::from_request_parts(parts, house).await?;
        let browser = Browser::from_request_parts(parts, house).await?;
        let (pass, is_gm) = if browser.is_host {
            (Pass::Host, true)
        } else {
            let fingerprint = fingerprint_in(&browser.cookies, SEAT_COOKIE, &campaign).ok_or_else(ApiError::no_seat)?;
            let pass = Pass::Seat(fingerprint.clone());
            let seat = house.read(move |reader| reader.seat_with(&fingerprint)).await?;
            (pass, seat.filter(|(seated_in, _)| *seated_in == campaign).ok_or_else(ApiError::no_seat)?.1)
        };
        let entrance = parts.extensions.get().map_or(Entrance::Network, |ConnectInfo(entrance)| *entrance);
        Ok(Self { house: browser.house, entrance, campaign, pass, is_gm })
    }
}

impl Seated {
    /// Works in the campaign. The pass is checked again there, since the seat may have gone while this waited its turn.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Hall, &Me) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pass = self.pass.clone();
        let entered = self.house.enter(self.campaign.clone(), move |hall| {
            let me = hall.admit(&pass)?;
            work(hall, &me)
        });
        entered.await
    }

    /// Reads through this seat's eyes or, for a GM who names one, another's.
    pub async fn look<T: Send + 'static>(
        &self,
        through: Option<Id>,
        read: impl FnOnce(&mut Hall, &Me) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let looked = self.run(move |hall, me| {
            let eyes = hall.eyes(me, through)?;
            read(hall, &eyes)
        });
        looked.await
    }

    pub async fn send(&self, key: Option<String>, input: Input) -> Result<RoomJson> {
        self.run(move |hall, me| hall.take(me, key, input)).await
    }
}

/// The host, or someone with a GM's seat in the campaign that the path names.
pub struct Gm(pub Seated);

impl FromRequestParts<Arc<House>> for Gm {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, house: &Arc<House>) -> Result<Self> {
        let seated = Seated::from_request_parts(parts, house).await?;
        if seated.is_gm { Ok(Self(seated)) } else { Err(ApiError::forbidden("Only the GM can do that.")) }
    }
}
