//! Exporting and importing a campaign or a character. The files hold the GM's secrets, so no player gets one.

use axum::{
    Json,
    body::Bytes,
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use fablehowl_store::LARGEST_EXPORT;
use utoipa_axum::routes;

use super::{InCampaign, Routes, creatures::OfCreature};
use crate::{
    access::{Gm, Host},
    error::{ApiError, Result},
    extract::Path,
    limits::LARGEST_CHARACTER,
    transfer::Imported,
    view::CampaignSummary,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(export_campaign))
        .routes(routes!(export_character))
        .merge(Routes::new().routes(routes!(import_campaign)).layer(DefaultBodyLimit::max(LARGEST_EXPORT)))
        .merge(Routes::new().routes(routes!(import_character)).layer(DefaultBodyLimit::max(LARGEST_CHARACTER)))
}

fn download(media_type: &'static str, file: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, "attachment")], file).into_response()
}

fn uploaded(file: Result<Bytes, BytesRejection>, limit: &str) -> Result<Bytes> {
    file.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(status, format!("Nothing was imported. {limit}")),
        _ => rejection.into(),
    })
}

/// The whole campaign as one file.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/export", params(InCampaign),
    responses((status = OK, content(("application/gzip")))))]
async fn export_campaign(Gm(gm): Gm) -> Result<Response> {
    // It counts against the seat's allowance, and then holds up nobody.
    gm.run(|_, _| Ok(())).await?;
    Ok(download("application/gzip", gm.house.export(gm.campaign).await?))
}

/// Makes a new campaign from an export. The body is the file, of at most 200 MB.
#[utoipa::path(post, path = "/api/import", request_body(content(("application/gzip"))),
    responses((status = OK, body = CampaignSummary)))]
async fn import_campaign(Host(house): Host, file: Result<Bytes, BytesRejection>) -> Result<Json<CampaignSummary>> {
    let file = uploaded(file, "A campaign's file may be 200 MB here. `fablehowl import` takes a larger one.")?;
    Ok(Json(house.import(file).await?))
}

/// A character who is in no fight, with their companions, as one file.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/creatures/{who}/export", params(InCampaign, OfCreature),
    responses((status = OK, content(("application/json")))))]
async fn export_character(Gm(gm): Gm, Path(path): Path<OfCreature>) -> Result<Response> {
    Ok(download("application/json", gm.run(move |hall, _| hall.export_character(path.who)).await?))
}

/// Brings in an exported character, as a step that can be undone. The body is the file, of at most 16 MB.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/import", params(InCampaign),
    request_body(content(("application/octet-stream"))), responses((status = OK, body = Imported)))]
async fn import_character(Gm(gm): Gm, file: Result<Bytes, BytesRejection>) -> Result<Json<Imported>> {
    let file = uploaded(file, "A character's file may be 16 MB.")?;
    Ok(Json(gm.run(move |hall, _| hall.import_character(&file)).await?))
}
