//! The GM's say over who sits at the table.

use axum::{Json, response::NoContent};
use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::Gm,
    error::Result,
    extract::{Body, Path},
    view::{SeatLink, SeatRole},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(add_seat))
        .routes(routes!(reissue_seat))
        .routes(routes!(revoke_seat))
        .routes(routes!(settle_reclaim))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfSeat {
    #[param(value_type = String)]
    seat: Id,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSeat {
    name: String,
    role: SeatRole,
}

/// Makes a seat with a link of its own, as for a second GM.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/seats", params(InCampaign), request_body = NewSeat,
    responses((status = OK, body = SeatLink)))]
async fn add_seat(Gm(gm): Gm, Body(new): Body<NewSeat>) -> Result<Json<SeatLink>> {
    let (seat, secret) = gm.run(move |hall, _| hall.add_seat(&new.name, new.role)).await?;
    Ok(Json(gm.house.seat_link(seat, &secret)?))
}

/// Gives a seat a new link, and signs out whoever held it.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/seats/{seat}/reissue", params(InCampaign, OfSeat),
    responses((status = OK, body = SeatLink)))]
async fn reissue_seat(Gm(gm): Gm, Path(OfSeat { seat }): Path<OfSeat>) -> Result<Json<SeatLink>> {
    let secret = gm.run(move |hall, _| hall.reissue(seat)).await?;
    Ok(Json(gm.house.seat_link(seat, &secret)?))
}

/// Takes a seat away. Its heroes pass to the GM, and are free to claim.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/seats/{seat}", params(InCampaign, OfSeat),
    responses((status = NO_CONTENT)))]
async fn revoke_seat(Gm(gm): Gm, Path(OfSeat { seat }): Path<OfSeat>) -> Result<NoContent> {
    gm.run(move |hall, _| hall.revoke(seat)).await?;
    Ok(NoContent)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfReclaim {
    reclaim: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Verdict {
    approve: bool,
}

/// Answers a request for a seat. Approval signs the old phone out.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/reclaims/{reclaim}", params(InCampaign, OfReclaim),
    request_body = Verdict, responses((status = NO_CONTENT)))]
async fn settle_reclaim(Gm(gm): Gm, Path(path): Path<OfReclaim>, Body(verdict): Body<Verdict>) -> Result<NoContent> {
    gm.run(move |hall, _| hall.settle_reclaim(&path.reclaim, verdict.approve)).await?;
    Ok(NoContent)
}
