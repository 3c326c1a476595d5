//! Exact odds: of dice notation, and of a creature's checks.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use fablehowl_campaign::view::DiceOdds;
use fablehowl_dice::Expression;
use fablehowl_rules::Id;
use serde::Deserialize;
use tokio::{sync::Semaphore, task};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{InCampaign, Routes, creatures::OfCreature};
use crate::{
    access::Seated,
    error::{ApiError, Result},
    extract::{Body, Path},
    limits::MOST_DIFFICULTIES,
};

/// One expression is worked out at a time, so that the tables keep the other cores.
static RECKONER: Semaphore = Semaphore::const_new(1);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(dice_odds)).routes(routes!(check_odds))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DiceOddsRequest {
    /// Dice notation.
    dice: String,
    /// Sends null for the weights, which are most of a large answer.
    #[serde(default)]
    chances_only: bool,
}

/// The chance of every total. It changes nothing.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/odds", params(InCampaign), request_body = DiceOddsRequest,
    responses((status = OK, body = DiceOdds)))]
async fn dice_odds(seated: Seated, Body(asked): Body<DiceOddsRequest>) -> Result<Response> {
    // Counts against the seat's allowance. The work itself does not hold the campaign up.
    seated.run(|_, _| Ok(())).await?;
    let expression = Expression::parse(&asked.dice).map_err(|error| ApiError::bad_input(error.message))?;
    expression.check_odds_limits().map_err(|error| ApiError::bad_input(error.to_string()))?;
    let turn = RECKONER.acquire().await;
    let worked_out = task::spawn_blocking(move || {
        let _turn = turn;
        DiceOdds::of(&expression, !asked.chances_only).map(|odds| Json(odds).into_response())
    });
    let answer = worked_out.await.map_err(|panic| ApiError::fault("The odds could not be worked out.", panic))?;
    answer.map_err(|error| ApiError::bad_input(error.to_string()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CheckOddsRequest {
    /// One of the catalog's tests.
    test: Id,
    difficulties: Vec<i32>,
}

/// The creature's chance to pass, from 0 to 1, at each difficulty. It changes nothing.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/creatures/{who}/odds", params(InCampaign, OfCreature),
    request_body = CheckOddsRequest, responses((status = OK, body = Vec<f64>)))]
async fn check_odds(
    seated: Seated,
    Path(OfCreature { who }): Path<OfCreature>,
    Body(CheckOddsRequest { test, difficulties }): Body<CheckOddsRequest>,
) -> Result<Json<Vec<f64>>> {
    if difficulties.len() > MOST_DIFFICULTIES {
        return Err(ApiError::bad_input(format!("Ask about at most {MOST_DIFFICULTIES} difficulties at once.")));
    }
    Ok(Json(seated.run(move |hall, me| hall.check_odds(me, who, test, &difficulties)).await?))
}
