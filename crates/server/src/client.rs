//! Serving the web client, which the binary holds.

use std::borrow::Cow;

use axum::{
    http::{Method, Uri, header},
    response::{IntoResponse, Response},
};

use crate::error::{ApiError, Result};

/// The client's files under here have a hash in their names.
const IMMUTABLE: &str = "_app/immutable/";

pub struct Asset {
    pub media_type: String,
    pub bytes: Cow<'static, [u8]>,
}

/// Finds one of the client's files by its path, which has no leading slash.
pub type Client = fn(&str) -> Option<Asset>;

/// Answers whatever no route does. The client has its own router, so any page is its `index.html`.
pub fn serve(client: Client, method: &Method, uri: &Uri) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    if path.split('/').next() == Some("api") || !matches!(*method, Method::GET | Method::HEAD) {
        return Err(ApiError::not_found("The API has no such route. It is described at /api/openapi.json."));
    }
    let (asset, caching) = if path.starts_with(IMMUTABLE) {
        let missing = || ApiError::not_found("That file belongs to another version of fablehowl. Reload the page.");
        (client(path).ok_or_else(missing)?, "public, max-age=31536000, immutable")
    } else {
        let missing = || ApiError::not_found("The web client has not been built. Run `npm run build` in web/.");
        (client(path).or_else(|| client("index.html")).ok_or_else(missing)?, "no-cache")
    };
    let headers = [(header::CONTENT_TYPE, asset.media_type.as_str()), (header::CACHE_CONTROL, caching)];
    Ok((headers, asset.bytes).into_response())
}
