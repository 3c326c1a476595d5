//! Making, naming and putting away campaigns.

use axum::{Json, response::NoContent};
use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::{Gm, Host},
    error::Result,
    extract::{Body, Path},
    view::CampaignSummary,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_campaign))
        .routes(routes!(rename_campaign, archive_campaign))
        .routes(routes!(restore_campaign))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewCampaign {
    name: String,
    game: String,
    /// One of the game's samples, to start from.
    sample: Option<Id>,
}

/// Starts a campaign, empty or from a sample.
#[utoipa::path(post, path = "/api/campaigns", request_body = NewCampaign,
    responses((status = OK, body = CampaignSummary)))]
async fn create_campaign(Host(house): Host, Body(new): Body<NewCampaign>) -> Result<Json<CampaignSummary>> {
    Ok(Json(house.create(new.name, new.game, new.sample).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CampaignChange {
    name: String,
}

/// Renames the campaign.
#[utoipa::path(patch, path = "/api/campaigns/{campaign}", params(InCampaign), request_body = CampaignChange,
    responses((status = NO_CONTENT)))]
async fn rename_campaign(Gm(gm): Gm, Body(change): Body<CampaignChange>) -> Result<NoContent> {
    gm.run(move |hall, _| hall.rename(&change.name)).await?;
    Ok(NoContent)
}

/// Puts the campaign away. Nothing of it is deleted.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}", params(InCampaign), responses((status = NO_CONTENT)))]
async fn archive_campaign(Host(house): Host, Path(path): Path<InCampaign>) -> Result<NoContent> {
    house.set_archived(path.campaign, true).await?;
    Ok(NoContent)
}

/// Brings back a campaign that was put away.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/restore", params(InCampaign), responses((status = NO_CONTENT)))]
async fn restore_campaign(Host(house): Host, Path(path): Path<InCampaign>) -> Result<NoContent> {
    house.set_archived(path.campaign, false).await?;
    Ok(NoContent)
}
