//! The WebSocket's door.

use axum::{
    extract::{WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    response::Response,
};
use utoipa_axum::routes;

use super::{InCampaign, Routes, SeenAs};
use crate::{access::Seated, error::Result, extract::Query};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(live))
}

/// A WebSocket that sends the whole `Room` at once, and again whenever this viewer's has changed.
///
/// It also sends the text `ping` every 20 seconds. Close code 4401 means that this browser has no seat.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/live", params(InCampaign, SeenAs),
    responses((status = SWITCHING_PROTOCOLS)))]
async fn live(
    seated: Result<Seated>,
    Query(seen): Query<SeenAs>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    match upgrade {
        Ok(upgrade) => crate::socket::accept(upgrade, seated, seen.seat).await,
        Err(rejection) => Err(seated.err().unwrap_or_else(|| rejection.into())),
    }
}
