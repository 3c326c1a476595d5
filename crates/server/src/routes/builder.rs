//! Building a hero, and keeping the draft.

use axum::{Json, response::NoContent};
use fablehowl_campaign::{Build, view::BuilderView};
use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::Seated,
    error::Result,
    extract::{Body, Path},
    view::Draft,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(builder)).routes(routes!(draft, save_draft, drop_draft))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BuilderRequest {
    build: Option<Build>,
    /// Counts only for the GM. Players build at the party's level.
    level: Option<i32>,
    /// The hero to level up.
    who: Option<Id>,
}

/// What a build gives and what is left to choose. It changes nothing.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/builder", params(InCampaign), request_body = BuilderRequest,
    responses((status = OK, body = BuilderView)))]
async fn builder(seated: Seated, Body(asked): Body<BuilderRequest>) -> Result<Json<BuilderView>> {
    Ok(Json(seated.run(move |hall, me| hall.builder(me, asked.build.as_ref(), asked.level, asked.who)).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfDraft {
    /// `new`, or the id of the hero who is levelling up.
    #[param(value_type = String)]
    draft: Id,
}

/// This seat's draft, or null.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/drafts/{draft}", params(InCampaign, OfDraft),
    responses((status = OK, body = Option<Draft>)))]
async fn draft(seated: Seated, Path(path): Path<OfDraft>) -> Result<Json<Option<Draft>>> {
    Ok(Json(seated.run(move |hall, me| hall.draft(me, path.draft)).await?))
}

/// Saves this seat's draft.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/drafts/{draft}", params(InCampaign, OfDraft),
    request_body = Draft, responses((status = NO_CONTENT)))]
async fn save_draft(seated: Seated, Path(path): Path<OfDraft>, Body(draft): Body<Draft>) -> Result<NoContent> {
    seated.run(move |hall, me| hall.set_draft(me, path.draft, Some(draft))).await?;
    Ok(NoContent)
}

/// Throws this seat's draft away.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/drafts/{draft}", params(InCampaign, OfDraft),
    responses((status = NO_CONTENT)))]
async fn drop_draft(seated: Seated, Path(path): Path<OfDraft>) -> Result<NoContent> {
    seated.run(move |hall, me| hall.set_draft(me, path.draft, None)).await?;
    Ok(NoContent)
}
