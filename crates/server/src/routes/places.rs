//! Pictures of places.

use axum::{
    body::Bytes,
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::header,
    response::{IntoResponse, NoContent, Response},
};
use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::{Gm, Seated},
    error::Result,
    extract::Path,
    limits::LARGEST_BACKDROP,
};

pub fn routes() -> Routes {
    let pictures = routes!(place_picture, save_place_picture, drop_place_picture);
    Routes::new().routes(pictures).layer(DefaultBodyLimit::max(LARGEST_BACKDROP))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfPlace {
    #[param(value_type = String)]
    place: Id,
}

/// The picture of a place. A player has it once the party has been there.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/places/{place}/picture", params(InCampaign, OfPlace),
    responses((status = OK, content(("image/png"), ("image/jpeg"), ("image/webp")))))]
async fn place_picture(seated: Seated, Path(of): Path<OfPlace>) -> Result<Response> {
    let picture = seated.run(move |hall, me| hall.place_picture(me, of.place)).await?;
    Ok(([(header::CONTENT_TYPE, picture.media_type)], picture.bytes).into_response())
}

/// Sets the picture of a place. The body is the picture's file, of at most 4 MB.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/places/{place}/picture", params(InCampaign, OfPlace),
    request_body(content(("image/png"), ("image/jpeg"), ("image/webp"))), responses((status = NO_CONTENT)))]
async fn save_place_picture(
    Gm(gm): Gm,
    Path(of): Path<OfPlace>,
    file: Result<Bytes, BytesRejection>,
) -> Result<NoContent> {
    let file = file?.to_vec();
    gm.run(move |hall, me| hall.set_place_picture(me, of.place, Some(file))).await?;
    Ok(NoContent)
}

/// Removes the picture of a place.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/places/{place}/picture", params(InCampaign, OfPlace),
    responses((status = NO_CONTENT)))]
async fn drop_place_picture(Gm(gm): Gm, Path(of): Path<OfPlace>) -> Result<NoContent> {
    gm.run(move |hall, me| hall.set_place_picture(me, of.place, None)).await?;
    Ok(NoContent)
}
