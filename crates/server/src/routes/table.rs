//! Play: the room, and all that changes it.

use axum::Json;
use fablehowl_campaign::{Command, Input, Reply};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{InCampaign, Paging, Routes, SeenAs};
use crate::{
    access::Seated,
    error::Result,
    extract::{Body, Query},
    hall::RoomJson,
    view::{CatalogPage, LogPage, Room},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(room))
        .routes(routes!(command))
        .routes(routes!(answer))
        .routes(routes!(withdraw))
        .routes(routes!(undo))
        .routes(routes!(redo))
        .routes(routes!(set_real_dice))
        .routes(routes!(log))
        .routes(routes!(catalog))
}

/// The campaign as this viewer may see it.
#[utoipa::path(get, path = "/api/campaigns/{campaign}", params(InCampaign, SeenAs),
    responses((status = OK, body = Room)))]
async fn room(seated: Seated, Query(seen): Query<SeenAs>) -> Result<RoomJson> {
    seated.look(seen.seat, |hall, eyes| hall.room(eyes)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CommandRequest {
    /// A random string. Sending it again applies nothing.
    key: String,
    command: Command,
    /// For the GM only: do it whatever rule forbids it.
    #[serde(default)]
    waive: bool,
}

/// Does something. It may stop at a question, which the room then lists.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/commands", params(InCampaign), request_body = CommandRequest,
    responses((status = OK, body = Room)))]
async fn command(
    seated: Seated,
    Body(CommandRequest { key, command, waive }): Body<CommandRequest>,
) -> Result<RoomJson> {
    seated.send(Some(key), Input::Command { command, waive }).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AnswerRequest {
    key: String,
    question: String,
    reply: Reply,
}

/// Answers an open question.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/answers", params(InCampaign), request_body = AnswerRequest,
    responses((status = OK, body = Room)))]
async fn answer(seated: Seated, Body(AnswerRequest { key, question, reply }): Body<AnswerRequest>) -> Result<RoomJson> {
    seated.send(Some(key), Input::Answer { question, reply }).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WithdrawRequest {
    key: String,
    question: String,
}

/// Drops the command that a question belongs to.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/withdraw", params(InCampaign), request_body = WithdrawRequest,
    responses((status = OK, body = Room)))]
async fn withdraw(seated: Seated, Body(WithdrawRequest { key, question }): Body<WithdrawRequest>) -> Result<RoomJson> {
    seated.send(Some(key), Input::Withdraw { question }).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StepRequest {
    key: String,
    /// The id that the table gives under `undo` or `redo`.
    step: String,
}

/// Undoes the newest step.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/undo", params(InCampaign), request_body = StepRequest,
    responses((status = OK, body = Room)))]
async fn undo(seated: Seated, Body(StepRequest { key, step }): Body<StepRequest>) -> Result<RoomJson> {
    seated.send(Some(key), Input::Undo { step }).await
}

/// Puts back the step last undone, rolling nothing anew.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/redo", params(InCampaign), request_body = StepRequest,
    responses((status = OK, body = Room)))]
async fn redo(seated: Seated, Body(StepRequest { key, step }): Body<StepRequest>) -> Result<RoomJson> {
    seated.send(Some(key), Input::Redo { step }).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RealDiceChange {
    on: bool,
}

/// Says whether this seat types in real dice.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/real-dice", params(InCampaign), request_body = RealDiceChange,
    responses((status = OK, body = Room)))]
async fn set_real_dice(seated: Seated, Body(RealDiceChange { on }): Body<RealDiceChange>) -> Result<RoomJson> {
    seated.send(None, Input::SetRealDice { on }).await
}

/// A page of the log.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/log", params(InCampaign, Paging, SeenAs),
    responses((status = OK, body = LogPage)))]
async fn log(seated: Seated, Query(paging): Query<Paging>, Query(seen): Query<SeenAs>) -> Result<Json<LogPage>> {
    Ok(Json(seated.look(seen.seat, move |hall, eyes| hall.log(eyes, paging.before.as_deref())).await?))
}

/// The campaign's content.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/catalog", params(InCampaign, SeenAs),
    responses((status = OK, body = CatalogPage)))]
async fn catalog(seated: Seated, Query(seen): Query<SeenAs>) -> Result<Json<CatalogPage>> {
    Ok(Json(seated.look(seen.seat, |hall, eyes| Ok(hall.catalog(eyes))).await?))
}
