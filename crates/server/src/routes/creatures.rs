//! One creature's pages: sheet, timeline, story, the GM's note, portrait and standing answers.

use axum::{
    Json,
    body::Bytes,
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::header,
    response::{IntoResponse, NoContent, Response},
};
use fablehowl_campaign::Input;
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Paging, Routes, SeenAs};
use crate::{
    access::{Gm, Seated},
    error::Result,
    extract::{Body, Path, Query},
    hall::{RoomJson, Writing},
    limits::LARGEST_PORTRAIT,
    view::{LogPage, Room, SheetPage},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(portrait, save_portrait, drop_portrait))
        .layer(DefaultBodyLimit::max(LARGEST_PORTRAIT))
        .routes(routes!(sheet))
        .routes(routes!(timeline))
        .routes(routes!(save_story))
        .routes(routes!(save_gm_note))
        .routes(routes!(set_habit))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct OfCreature {
    #[param(value_type = String)]
    pub who: Id,
}

/// A creature's sheet and what is written about it.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/creatures/{who}", params(InCampaign, OfCreature, SeenAs),
    responses((status = OK, body = SheetPage)))]
async fn sheet(seated: Seated, Path(path): Path<OfCreature>, Query(seen): Query<SeenAs>) -> Result<Json<SheetPage>> {
    Ok(Json(seated.look(seen.seat, move |hall, eyes| hall.sheet(eyes, path.who)).await?))
}

/// A page of the moments that a creature remembers.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/creatures/{who}/timeline",
    params(InCampaign, OfCreature, Paging, SeenAs), responses((status = OK, body = LogPage)))]
async fn timeline(
    seated: Seated,
    Path(path): Path<OfCreature>,
    Query(paging): Query<Paging>,
    Query(seen): Query<SeenAs>,
) -> Result<Json<LogPage>> {
    Ok(Json(seated.look(seen.seat, move |hall, eyes| hall.timeline(eyes, path.who, paging.before.as_deref())).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TextChange {
    text: String,
    /// The revision that was edited. If someone has saved since, this is refused.
    revision: u32,
}

#[derive(Serialize, ToSchema)]
struct Saved {
    revision: u32,
}

/// Saves the story of a creature that this seat runs.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/creatures/{who}/story", params(InCampaign, OfCreature),
    request_body = TextChange, responses((status = OK, body = Saved)))]
async fn save_story(seated: Seated, Path(path): Path<OfCreature>, Body(new): Body<TextChange>) -> Result<Json<Saved>> {
    let saved = seated.run(move |hall, me| hall.write(me, path.who, Writing::Story, new.text, new.revision));
    Ok(Json(Saved { revision: saved.await? }))
}

/// Saves the GM's private note on a creature.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/creatures/{who}/gm-note", params(InCampaign, OfCreature),
    request_body = TextChange, responses((status = OK, body = Saved)))]
async fn save_gm_note(Gm(gm): Gm, Path(path): Path<OfCreature>, Body(new): Body<TextChange>) -> Result<Json<Saved>> {
    let saved = gm.run(move |hall, me| hall.write(me, path.who, Writing::GmNote, new.text, new.revision));
    Ok(Json(Saved { revision: saved.await? }))
}

/// The portrait of a creature whose name this seat knows.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/creatures/{who}/portrait", params(InCampaign, OfCreature),
    responses((status = OK, content(("image/png"), ("image/jpeg"), ("image/webp")))))]
async fn portrait(seated: Seated, Path(path): Path<OfCreature>) -> Result<Response> {
    let picture = seated.run(move |hall, me| hall.portrait(me, path.who)).await?;
    Ok(([(header::CONTENT_TYPE, picture.media_type)], picture.bytes).into_response())
}

/// Sets the portrait of a creature that this seat runs. The body is the picture's file, of at most 1 MB.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/creatures/{who}/portrait", params(InCampaign, OfCreature),
    request_body(content(("image/png"), ("image/jpeg"), ("image/webp"))), responses((status = NO_CONTENT)))]
async fn save_portrait(
    seated: Seated,
    Path(path): Path<OfCreature>,
    file: Result<Bytes, BytesRejection>,
) -> Result<NoContent> {
    let file = file?.to_vec();
    seated.run(move |hall, me| hall.set_portrait(me, path.who, Some(file))).await?;
    Ok(NoContent)
}

/// Removes the portrait of a creature that this seat runs.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/creatures/{who}/portrait", params(InCampaign, OfCreature),
    responses((status = NO_CONTENT)))]
async fn drop_portrait(seated: Seated, Path(path): Path<OfCreature>) -> Result<NoContent> {
    seated.run(move |hall, me| hall.set_portrait(me, path.who, None)).await?;
    Ok(NoContent)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfHabit {
    #[param(value_type = String)]
    who: Id,
    #[param(value_type = String)]
    habit: Id,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HabitChange {
    answer: Id,
}

/// Sets a standing answer for a creature that this seat runs.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/creatures/{who}/habits/{habit}", params(InCampaign, OfHabit),
    request_body = HabitChange, responses((status = OK, body = Room)))]
async fn set_habit(seated: Seated, Path(path): Path<OfHabit>, Body(change): Body<HabitChange>) -> Result<RoomJson> {
    seated.send(None, Input::SetHabit { who: path.who, habit: path.habit, answer: change.answer }).await
}
