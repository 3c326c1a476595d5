//! Signing in, and what a browser finds before it enters a campaign.

use axum::Json;
use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    access::{Browser, Host},
    error::Result,
    extract::Body,
    view::{Home, Network},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sign_in)).routes(routes!(home)).routes(routes!(set_network))
}

/// What follows the `#` in a link.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkSecret {
    pub secret: String,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    /// Null for the host.
    campaign: Option<String>,
}

/// Trades the secret of the host's link, or of a seat's, for a cookie.
#[utoipa::path(post, path = "/api/session", request_body = LinkSecret, responses((status = OK, body = SignedIn)))]
async fn sign_in(
    browser: Browser,
    Body(LinkSecret { secret }): Body<LinkSecret>,
) -> Result<(CookieJar, Json<SignedIn>)> {
    let campaign = browser.house.opened_by(&secret).await?;
    Ok((browser.keep(campaign.as_deref(), secret), Json(SignedIn { campaign })))
}

/// The campaigns that this browser may enter, and the games on offer.
#[utoipa::path(get, path = "/api/home", responses((status = OK, body = Home)))]
async fn home(browser: Browser) -> Result<Json<Home>> {
    Ok(Json(browser.house.home(browser.is_host, browser.seat_fingerprints()).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NetworkChange {
    open: bool,
}

/// Opens to phones, or closes again. The choice is remembered over a restart.
#[utoipa::path(put, path = "/api/network", request_body = NetworkChange, responses((status = OK, body = Network)))]
async fn set_network(Host(house): Host, Body(change): Body<NetworkChange>) -> Result<Json<Network>> {
    Ok(Json(house.set_open(change.open).await?))
}
