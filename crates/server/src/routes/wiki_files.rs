//! The wiki's pictures, imports and exports.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek},
    iter,
};

use axum::{
    Json,
    body::{Body, BodyDataStream, Bytes},
    extract::{DefaultBodyLimit, rejection::BytesRejection},
    http::header,
    response::{IntoResponse, Response},
};
use fablehowl_store::wiki::WikiImported;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Routes, SeenAs, wiki::WikiTitle};
use crate::{
    access::{Gm, Seated},
    error::Result,
    extract::{Path, Query},
    hall::picture_of,
    limits::{LARGEST_WIKI_IMPORT, LARGEST_WIKI_PICTURE},
};

const CHUNK: u64 = 1 << 16;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(save_wiki_picture))
        .layer(DefaultBodyLimit::max(LARGEST_WIKI_PICTURE))
        .routes(routes!(wiki_picture))
        .routes(routes!(import_wiki))
        .routes(routes!(wiki_backlog))
        .routes(routes!(export_wiki))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PictureVersion {
    version: String,
}

/// A picture, at the address that its page gives.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/pictures/{version}", params(InCampaign, PictureVersion),
    responses((status = OK, content(("image/png"), ("image/jpeg"), ("image/webp")))))]
async fn wiki_picture(seated: Seated, Path(path): Path<PictureVersion>) -> Result<Response> {
    let picture = seated.read_wiki(None, move |wiki| wiki.picture(&path.version)).await?;
    let kept = (header::CACHE_CONTROL, "private, max-age=86400".to_owned());
    Ok(([(header::CONTENT_TYPE, picture.media_type), kept], picture.bytes).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileName {
    /// With or without `File:`.
    title: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Secrecy {
    /// What this brings in is the GM's alone.
    secret: Option<bool>,
}

/// Adds or replaces a picture. The body is its file, of at most 4 MB.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/wiki/pictures", params(InCampaign, FileName, Secrecy),
    request_body(content(("image/png"), ("image/jpeg"), ("image/webp"))), responses((status = OK, body = WikiTitle)))]
async fn save_wiki_picture(
    Gm(gm): Gm,
    Query(name): Query<FileName>,
    Query(Secrecy { secret }): Query<Secrecy>,
    file: Result<Bytes, BytesRejection>,
) -> Result<Json<WikiTitle>> {
    let picture = picture_of(file?.to_vec())?;
    let saved = gm.change_wiki(move |wiki, by| wiki.set_picture(&name.title, picture, secret == Some(true), by));
    Ok(Json(WikiTitle { title: saved.await? }))
}

/// A request's body as it arrives, for a thread that may block.
struct Upload {
    runtime: Handle,
    chunks: BodyDataStream,
    unread: Bytes,
    room: u64,
}

impl Read for Upload {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some(chunk) = self.runtime.block_on(self.chunks.next()) else { return Ok(0) };
            self.unread = chunk.map_err(io::Error::other)?;
            self.room = self.room.saturating_sub(self.unread.len() as u64);
        }
        if self.room == 0 {
            return Err(io::Error::other(format!("it is larger than {} GB", LARGEST_WIKI_IMPORT >> 30)));
        }
        (&self.unread.split_to(buffer.len().min(self.unread.len()))[..]).read(buffer)
    }
}

/// Takes in what is new in a MediaWiki XML export or a contributions feed, which is the body: all of it, or nothing.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/wiki/import", params(InCampaign, Secrecy),
    request_body(content(("application/xml"))), responses((status = OK, body = WikiImported)))]
async fn import_wiki(Gm(gm): Gm, Query(Secrecy { secret }): Query<Secrecy>, file: Body) -> Result<Json<WikiImported>> {
    let (chunks, is_secret) = (file.into_data_stream(), secret == Some(true));
    let mut upload = Upload { runtime: Handle::current(), chunks, unread: Bytes::new(), room: LARGEST_WIKI_IMPORT };
    let imported = gm.change_wiki(move |wiki, _| {
        let summary = wiki.import(&mut upload, is_secret);
        // A browser reads no answer, not even a refusal, until it has sent the whole file.
        drop(io::copy(&mut upload, &mut io::sink()));
        summary.map(|it| (it.clone(), it.changed_pages > 0 || it.new_revisions > 0 && !is_secret))
    });
    imported.await.map(Json)
}

#[derive(Serialize, ToSchema)]
struct WikiBacklog {
    pages: u32,
}

/// How many pages are still to be linked and indexed after a large change.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/backlog", params(InCampaign),
    responses((status = OK, body = WikiBacklog)))]
async fn wiki_backlog(Gm(gm): Gm) -> Result<Json<WikiBacklog>> {
    Ok(Json(WikiBacklog { pages: gm.read_wiki(None, |wiki| wiki.backlog()).await? }))
}

/// The pages and revisions that the viewer may see, as MediaWiki XML.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/export", params(InCampaign, SeenAs),
    responses((status = OK, content(("application/xml")))))]
async fn export_wiki(seated: Seated, Query(seen): Query<SeenAs>) -> Result<Response> {
    // By way of a file, so that a slow download holds neither memory nor one of the store's readers.
    let written = seated.read_wiki(seen.seat, |wiki| {
        let mut file = tempfile::tempfile()?;
        wiki.export(BufWriter::new(&file))?;
        file.rewind()?;
        Ok(file)
    });
    let headers =
        [(header::CONTENT_TYPE, "application/xml"), (header::CONTENT_DISPOSITION, "attachment; filename=wiki.xml")];
    Ok((headers, Body::from_stream(stream::iter(chunks_of(written.await?)))).into_response())
}

fn chunks_of(file: File) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    iter::from_fn(move || {
        let mut chunk = Vec::new();
        (&file).take(CHUNK).read_to_end(&mut chunk).map(|length| (length > 0).then_some(chunk)).transpose()
    })
}
