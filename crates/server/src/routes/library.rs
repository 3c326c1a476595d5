//! The GM's Library: house rules, homebrew, spreadsheets and packs. Players browse the catalog instead.

use axum::{
    Json,
    extract::DefaultBodyLimit,
    http::header,
    response::{IntoResponse, Response},
};
use fablehowl_library::{Change, LibraryView, Preview, Table, Tryout};
use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Paging, Routes};
use crate::{
    access::{Gm, Seated},
    error::{ApiError, Result},
    extract::{Body, Path, Query},
    hall::RoomJson,
    library::Librarian,
    limits::LARGEST_LIBRARY_CHANGE,
    view::{LogPage, Room},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(preview_change))
        .routes(routes!(pack_changes, change_packs))
        .layer(DefaultBodyLimit::max(LARGEST_LIBRARY_CHANGE))
        .routes(routes!(library))
        .routes(routes!(written_entry))
        .routes(routes!(try_out))
        .routes(routes!(homebrew_file))
        .routes(routes!(schema_file))
        .routes(routes!(sheet_file))
}

/// Works in a copy of the Library, given the campaign's name, while play goes on.
async fn consult<T: Send + 'static>(
    gm: &Seated,
    work: impl FnOnce(&dyn Librarian, &str) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (librarian, name) = gm.run(|hall, _| Ok((hall.librarian(), hall.name().to_owned()))).await?;
    gm.house.work(move |_| work(&*librarian, &name)).await
}

/// The page that links to it names the file.
fn download(media_type: &'static str, text: String) -> Response {
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, "attachment")], text).into_response()
}

/// Every entry, setting and pack, and the form for each kind of entry.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library", params(InCampaign),
    responses((status = OK, body = LibraryView)))]
async fn library(Gm(gm): Gm) -> Result<Json<LibraryView>> {
    consult(&gm, |librarian, _| Ok(Json(librarian.view()))).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfSection {
    /// A kind of entry, as a pack writes it.
    #[param(value_type = String)]
    section: Id,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfEntry {
    #[param(value_type = String)]
    entry: Id,
}

/// An entry's fields, as its pack has them.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library/entries/{section}/{entry}",
    params(InCampaign, OfSection, OfEntry), responses((status = OK, body = HashMap<String, serde_json::Value>)))]
async fn written_entry(Gm(gm): Gm, Path(within): Path<OfSection>, Path(of): Path<OfEntry>) -> Result<Json<Table>> {
    let found = consult(&gm, move |librarian, _| Ok(librarian.entry(within.section, of.entry))).await?;
    found.map(Json).ok_or_else(|| ApiError::not_found("The Library has no such entry."))
}

/// What a change would do, or what is wrong with it. Nothing is changed.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/library/previews", params(InCampaign), request_body = Change,
    responses((status = OK, body = Preview)))]
async fn preview_change(Gm(gm): Gm, Body(change): Body<Change>) -> Result<Json<Preview>> {
    consult(&gm, move |librarian, _| librarian.preview(&change).map(Json)).await
}

/// The steps in force that changed the packs.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library/changes", params(InCampaign, Paging),
    responses((status = OK, body = LogPage)))]
async fn pack_changes(Gm(gm): Gm, Query(paging): Query<Paging>) -> Result<Json<LogPage>> {
    Ok(Json(gm.run(move |hall, _| hall.pack_changes(paging.before.as_deref())).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LibraryChangeRequest {
    /// A random string. Sending it again applies nothing.
    key: String,
    change: Change,
}

/// Makes a change, as one step that can be undone. One that changes nothing is no step.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/library/changes", params(InCampaign),
    request_body = LibraryChangeRequest, responses((status = OK, body = Room)))]
async fn change_packs(
    Gm(gm): Gm,
    Body(LibraryChangeRequest { key, change }): Body<LibraryChangeRequest>,
) -> Result<RoomJson> {
    gm.run(move |hall, me| hall.change_packs(me, key, &change)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TryoutRequest {
    section: Id,
    #[schema(value_type = HashMap<String, serde_json::Value>)]
    entry: Table,
}

/// Plays an entry against a dummy, on a table of its own.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/library/tryouts", params(InCampaign), request_body = TryoutRequest,
    responses((status = OK, body = Tryout)))]
async fn try_out(Gm(gm): Gm, Body(TryoutRequest { section, entry }): Body<TryoutRequest>) -> Result<Json<Tryout>> {
    consult(&gm, move |librarian, _| Ok(Json(librarian.try_out(section, entry)))).await
}

/// The homebrew and house rules, as a pack.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library/homebrew", params(InCampaign),
    responses((status = OK, content(("application/toml")))))]
async fn homebrew_file(Gm(gm): Gm) -> Result<Response> {
    consult(&gm, |librarian, name| Ok(download("application/toml", librarian.homebrew_file(name)))).await
}

/// A JSON Schema for the files of this game's packs.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library/schema", params(InCampaign),
    responses((status = OK, content(("application/schema+json")))))]
async fn schema_file(Gm(gm): Gm) -> Result<Response> {
    consult(&gm, |librarian, _| Ok(download("application/schema+json", format!("{:#}\n", librarian.schema())))).await
}

/// Every entry of one kind, as CSV.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/library/sheets/{section}", params(InCampaign, OfSection),
    responses((status = OK, content(("text/csv")))))]
async fn sheet_file(Gm(gm): Gm, Path(of): Path<OfSection>) -> Result<Response> {
    consult(&gm, move |librarian, _| Ok(download("text/csv; charset=utf-8", librarian.sheet_file(of.section)?))).await
}
