//! The camp, the ledger and the journal. What changes them is commands.

use axum::Json;
use fablehowl_campaign::view::{CampView, JournalView};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Paging, Routes, SeenAs};
use crate::{
    access::{Gm, Seated},
    error::Result,
    extract::Query,
    view::LogPage,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(camp)).routes(routes!(ledger)).routes(routes!(journal)).routes(routes!(recap))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Shopping {
    /// A creature that the viewer runs, whose gold and offers to include.
    #[param(value_type = Option<String>)]
    who: Option<Id>,
}

/// Where the party is, with its shops and today's prices.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/camp", params(InCampaign, Shopping, SeenAs),
    responses((status = OK, body = CampView)))]
async fn camp(seated: Seated, Query(shopping): Query<Shopping>, Query(seen): Query<SeenAs>) -> Result<Json<CampView>> {
    Ok(Json(seated.look(seen.seat, move |hall, eyes| Ok(hall.camp(eyes, shopping.who))).await?))
}

/// A page of the log's lines about gold and goods.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/ledger", params(InCampaign, Paging, SeenAs),
    responses((status = OK, body = LogPage)))]
async fn ledger(seated: Seated, Query(paging): Query<Paging>, Query(seen): Query<SeenAs>) -> Result<Json<LogPage>> {
    Ok(Json(seated.look(seen.seat, move |hall, eyes| hall.accounts(eyes, paging.before.as_deref())).await?))
}

/// Quests, people, places and recaps.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/journal", params(InCampaign, SeenAs),
    responses((status = OK, body = JournalView)))]
async fn journal(seated: Seated, Query(seen): Query<SeenAs>) -> Result<Json<JournalView>> {
    Ok(Json(seated.look(seen.seat, |hall, eyes| Ok(hall.journal(eyes))).await?))
}

#[derive(Serialize, ToSchema)]
struct RecapDraft {
    text: String,
}

/// What the players have heard since the last game night ended, to be edited and sent with `end_night`.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/recap", params(InCampaign),
    responses((status = OK, body = RecapDraft)))]
async fn recap(Gm(gm): Gm) -> Result<Json<RecapDraft>> {
    Ok(Json(RecapDraft { text: gm.run(|hall, _| hall.recap()).await? }))
}
