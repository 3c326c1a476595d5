//! The fights that the GM has prepared.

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
    hall::RoomJson,
    plan::{Plan, SavedPlan},
    view::Room,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(encounters))
        .routes(routes!(save_encounter, drop_encounter))
        .routes(routes!(start_encounter))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfEncounter {
    /// An id of the client's choosing.
    #[param(value_type = String)]
    encounter: Id,
}

/// The campaign's encounters, the oldest first.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/encounters", params(InCampaign),
    responses((status = OK, body = Vec<SavedPlan>)))]
async fn encounters(Gm(gm): Gm) -> Result<Json<Vec<SavedPlan>>> {
    Ok(Json(gm.run(|hall, _| hall.encounters()).await?))
}

/// Adds or replaces an encounter.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/encounters/{encounter}", params(InCampaign, OfEncounter),
    request_body = Plan, responses((status = NO_CONTENT)))]
async fn save_encounter(Gm(gm): Gm, Path(of): Path<OfEncounter>, Body(plan): Body<Plan>) -> Result<NoContent> {
    gm.run(move |hall, _| hall.set_encounter(of.encounter, Some(plan))).await?;
    Ok(NoContent)
}

/// Deletes an encounter.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/encounters/{encounter}", params(InCampaign, OfEncounter),
    responses((status = NO_CONTENT)))]
async fn drop_encounter(Gm(gm): Gm, Path(of): Path<OfEncounter>) -> Result<NoContent> {
    gm.run(move |hall, _| hall.set_encounter(of.encounter, None)).await?;
    Ok(NoContent)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StartRequest {
    /// A random string. Sending it again applies nothing.
    key: String,
}

/// Brings its foes to the table and starts the fight, as ordinary steps. If one is refused, none is taken.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/encounters/{encounter}/start", params(InCampaign, OfEncounter),
    request_body = StartRequest, responses((status = OK, body = Room)))]
async fn start_encounter(
    Gm(gm): Gm,
    Path(of): Path<OfEncounter>,
    Body(StartRequest { key }): Body<StartRequest>,
) -> Result<RoomJson> {
    gm.run(move |hall, me| hall.start_encounter(me, key, of.encounter)).await
}
