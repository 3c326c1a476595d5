//! The invitation, and the two ways in that it offers: a new seat, or an old one on a new phone.

use axum::Json;
use axum_extra::extract::CookieJar;
use fablehowl_campaign::view::Named;
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{InCampaign, Routes, home::LinkSecret};
use crate::{
    access::{Browser, Gm},
    error::Result,
    extract::{Body, Path},
    view::{Invitation, ReclaimState, SeatRole},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(invitation, replace_invitation))
        .routes(routes!(open_invitation))
        .routes(routes!(join))
        .routes(routes!(reclaim))
        .routes(routes!(reclaim_status))
}

/// The link and QR code that seat a player.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/invitation", params(InCampaign),
    responses((status = OK, body = Invitation)))]
async fn invitation(Gm(gm): Gm) -> Result<Json<Invitation>> {
    let secret = gm.run(|hall, _| Ok(hall.invitation().to_owned())).await?;
    Ok(Json(gm.house.invitation(&secret)?))
}

/// Replaces the invitation. The old link stops working, and those already seated stay.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/invitation", params(InCampaign),
    responses((status = OK, body = Invitation)))]
async fn replace_invitation(Gm(gm): Gm) -> Result<Json<Invitation>> {
    let secret = gm.run(|hall, _| hall.replace_invitation()).await?;
    Ok(Json(gm.house.invitation(&secret)?))
}

#[derive(Serialize, ToSchema)]
struct OpenedInvitation {
    campaign: String,
    name: String,
    game: String,
    game_name: String,
    /// This browser can already enter the campaign.
    seated: bool,
    /// The seats that can be reclaimed.
    players: Vec<Named>,
}

/// What an invitation leads to.
#[utoipa::path(post, path = "/api/invitations/open", request_body = LinkSecret,
    responses((status = OK, body = OpenedInvitation)))]
async fn open_invitation(browser: Browser, Body(link): Body<LinkSecret>) -> Result<Json<OpenedInvitation>> {
    let is_host = browser.is_host;
    let opened = browser.invited(link.secret, move |hall, me| {
        Ok(OpenedInvitation {
            campaign: hall.id().to_owned(),
            name: hall.name().to_owned(),
            game: hall.game().id.to_owned(),
            game_name: hall.game().name.to_owned(),
            seated: is_host || me.is_some(),
            players: hall.players(),
        })
    });
    Ok(Json(opened.await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct JoinRequest {
    secret: String,
    name: String,
}

#[derive(Serialize, ToSchema)]
struct Joined {
    campaign: String,
}

/// Takes a new player's seat, and sets its cookie.
#[utoipa::path(post, path = "/api/invitations/join", request_body = JoinRequest,
    responses((status = OK, body = Joined)))]
async fn join(browser: Browser, Body(request): Body<JoinRequest>) -> Result<(CookieJar, Json<Joined>)> {
    let seated = browser.newcomer(request.secret, move |hall| hall.add_seat(&request.name, SeatRole::Player));
    let (campaign, (_, secret)) = seated.await?;
    Ok((browser.keep(Some(&campaign), secret), Json(Joined { campaign })))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReclaimRequest {
    secret: String,
    seat: Id,
}

#[derive(Serialize, ToSchema)]
struct Reclaiming {
    campaign: String,
    /// The GM's screen shows it too.
    code: String,
}

/// Asks for a player's seat back. The cookie starts to work when the GM approves.
#[utoipa::path(post, path = "/api/invitations/reclaim", request_body = ReclaimRequest,
    responses((status = OK, body = Reclaiming)))]
async fn reclaim(browser: Browser, Body(request): Body<ReclaimRequest>) -> Result<(CookieJar, Json<Reclaiming>)> {
    let (campaign, (code, secret)) = browser.newcomer(request.secret, move |hall| hall.reclaim(request.seat)).await?;
    Ok((browser.keep(Some(&campaign), secret), Json(Reclaiming { campaign, code })))
}

#[derive(Serialize, ToSchema)]
struct ReclaimStatus {
    state: ReclaimState,
}

/// What has become of this browser's request for a seat.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/reclaim", params(InCampaign),
    responses((status = OK, body = ReclaimStatus)))]
async fn reclaim_status(browser: Browser, Path(path): Path<InCampaign>) -> Result<Json<ReclaimStatus>> {
    Ok(Json(ReclaimStatus { state: browser.reclaim_state(path.campaign).await? }))
}
