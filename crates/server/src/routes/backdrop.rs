//! The picture under the grid.

use axum::{
    body::Bytes,
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::header,
    response::{IntoResponse, NoContent, Response},
};
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::{Gm, Seated},
    error::Result,
    limits::LARGEST_BACKDROP,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(backdrop, save_backdrop, drop_backdrop)).layer(DefaultBodyLimit::max(LARGEST_BACKDROP))
}

/// The picture under the grid.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/backdrop", params(InCampaign),
    responses((status = OK, content(("image/png"), ("image/jpeg"), ("image/webp")))))]
async fn backdrop(seated: Seated) -> Result<Response> {
    let picture = seated.run(|hall, _| hall.backdrop()).await?;
    Ok(([(header::CONTENT_TYPE, picture.media_type)], picture.bytes).into_response())
}

/// Sets the picture under the grid, which is stretched to fit. The body is the picture's file, of at most 4 MB.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/backdrop", params(InCampaign),
    request_body(content(("image/png"), ("image/jpeg"), ("image/webp"))), responses((status = NO_CONTENT)))]
async fn save_backdrop(Gm(gm): Gm, file: Result<Bytes, BytesRejection>) -> Result<NoContent> {
    let file = file?.to_vec();
    gm.run(move |hall, _| hall.set_backdrop(Some(file))).await?;
    Ok(NoContent)
}

/// Removes the picture under the grid.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/backdrop", params(InCampaign),
    responses((status = NO_CONTENT)))]
async fn drop_backdrop(Gm(gm): Gm) -> Result<NoContent> {
    gm.run(|hall, _| hall.set_backdrop(None)).await?;
    Ok(NoContent)
}
