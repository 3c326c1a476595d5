//! Reading and editing the wiki. Titles go in the query or the body, since they can hold slashes.

use axum::{Json, extract::DefaultBodyLimit, response::NoContent};
use fablehowl_store::wiki::{
    Edit, Move, WikiBody, WikiList, WikiListKind, WikiPage, WikiRevisions, WikiSaved, WikiVersion,
};
use fablehowl_wiki::limits::LARGEST_PAGE;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{InCampaign, Routes, SeenAs};
use crate::{
    access::{Gm, Seated},
    error::Result,
    extract::{Body, Query},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(wiki_page, save_wiki_page, drop_wiki_page))
        .routes(routes!(preview_wiki_page))
        .routes(routes!(set_wiki_secrecy))
        .routes(routes!(reveal_wiki_passage))
        // An edit holds the page twice, and JSON doubles some of its characters.
        .layer(DefaultBodyLimit::max(4 * LARGEST_PAGE))
        .routes(routes!(move_wiki_page))
        .routes(routes!(wiki_list))
        .routes(routes!(wiki_revisions))
        .routes(routes!(wiki_revision))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Titled {
    title: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Following {
    /// With `false`, a redirect is shown rather than followed.
    redirect: Option<bool>,
}

/// A page. One that has not been written, or that the viewer may not see, has no text.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/page", params(InCampaign, Titled, Following, SeenAs),
    responses((status = OK, body = WikiPage)))]
async fn wiki_page(
    seated: Seated,
    Query(page): Query<Titled>,
    Query(following): Query<Following>,
    Query(seen): Query<SeenAs>,
) -> Result<Json<WikiPage>> {
    seated.read_wiki(seen.seat, move |wiki| wiki.page(&page.title, following.redirect != Some(false))).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WikiEdit {
    title: String,
    text: String,
    /// The text that the editor began with. Empty for a new page.
    #[serde(default)]
    base: String,
    /// Players see it, except for any secret passage in it.
    #[serde(default)]
    comment: String,
    /// A new page is to be the GM's alone.
    #[serde(default)]
    secret: bool,
}

/// Saves a page, merged with any edits made since `base`. Restoring a version is saving its text.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/wiki/page", params(InCampaign), request_body = WikiEdit,
    responses((status = OK, body = WikiSaved)))]
async fn save_wiki_page(seated: Seated, Body(edit): Body<WikiEdit>) -> Result<Json<WikiSaved>> {
    let saved = seated.change_wiki(move |wiki, by| {
        let WikiEdit { title, text, base, comment, secret } = &edit;
        wiki.save(&Edit { title, text, base, comment, is_secret: *secret }, by)
    });
    saved.await.map(Json)
}

/// Deletes a page and its history for good.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/wiki/page", params(InCampaign, Titled),
    responses((status = NO_CONTENT)))]
async fn drop_wiki_page(Gm(gm): Gm, Query(page): Query<Titled>) -> Result<NoContent> {
    gm.change_wiki(move |wiki, _| Ok((NoContent, wiki.delete(&page.title)?))).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WikiDraft {
    title: String,
    text: String,
}

/// Renders a text without saving it.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/wiki/preview", params(InCampaign), request_body = WikiDraft,
    responses((status = OK, body = WikiBody)))]
async fn preview_wiki_page(seated: Seated, Body(draft): Body<WikiDraft>) -> Result<Json<WikiBody>> {
    seated.read_wiki(None, move |wiki| wiki.preview(&draft.title, &draft.text)).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WikiSecrecy {
    title: String,
    secret: bool,
}

/// Makes a page the GM's alone, or reveals it.
#[utoipa::path(put, path = "/api/campaigns/{campaign}/wiki/secrecy", params(InCampaign), request_body = WikiSecrecy,
    responses((status = NO_CONTENT)))]
async fn set_wiki_secrecy(Gm(gm): Gm, Body(page): Body<WikiSecrecy>) -> Result<NoContent> {
    gm.change_wiki(move |wiki, by| Ok((NoContent, wiki.set_secret(&page.title, page.secret, by)?))).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WikiReveal {
    title: String,
    /// One of the page's `passages`.
    passage: String,
}

/// Makes a secret passage part of its page for everyone.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/wiki/reveal", params(InCampaign), request_body = WikiReveal,
    responses((status = NO_CONTENT)))]
async fn reveal_wiki_passage(Gm(gm): Gm, Body(it): Body<WikiReveal>) -> Result<NoContent> {
    gm.change_wiki(move |wiki, by| Ok((NoContent, wiki.reveal(&it.title, &it.passage, by)?))).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WikiMove {
    from: String,
    to: String,
    /// Leave a redirect at the old title.
    redirect: bool,
    /// Move its subpages too.
    subpages: bool,
}

#[derive(Serialize, ToSchema)]
pub struct WikiTitle {
    pub title: String,
}

/// Gives a page and its history a new title.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/wiki/move", params(InCampaign), request_body = WikiMove,
    responses((status = OK, body = WikiTitle)))]
async fn move_wiki_page(Gm(gm): Gm, Body(order): Body<WikiMove>) -> Result<Json<WikiTitle>> {
    let moved = gm.change_wiki(move |wiki, by| {
        let WikiMove { from, to, redirect, subpages } = &order;
        wiki.move_page(&Move { from, to, leaves_redirect: *redirect, takes_subpages: *subpages }, by)
    });
    Ok(Json(WikiTitle { title: moved.await? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Listing {
    #[param(inline)]
    kind: WikiListKind,
    /// The words or the title that this kind of list asks for.
    of: Option<String>,
    /// How many entries are already held.
    skip: Option<u32>,
}

/// Search, all pages, categories, a category's members, wanted pages, backlinks or mentions.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/list", params(InCampaign, Listing, SeenAs),
    responses((status = OK, body = WikiList)))]
async fn wiki_list(seated: Seated, Query(it): Query<Listing>, Query(seen): Query<SeenAs>) -> Result<Json<WikiList>> {
    let (subject, skip) = (it.of.unwrap_or_default(), it.skip.unwrap_or(0));
    seated.read_wiki(seen.seat, move |wiki| wiki.list(it.kind, &subject, skip)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Changes {
    title: Option<String>,
    /// How many revisions are already held.
    skip: Option<u32>,
}

/// A page's history or, with no title, the recent changes.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/revisions", params(InCampaign, Changes, SeenAs),
    responses((status = OK, body = WikiRevisions)))]
async fn wiki_revisions(
    seated: Seated,
    Query(Changes { title, skip }): Query<Changes>,
    Query(seen): Query<SeenAs>,
) -> Result<Json<WikiRevisions>> {
    seated.read_wiki(seen.seat, move |wiki| wiki.revisions(title.as_deref(), skip.unwrap_or(0))).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Comparing {
    title: String,
    number: u32,
    /// The version to compare it with, if not the one before.
    against: Option<u32>,
}

/// One version of a page, and what it changed.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/wiki/revision", params(InCampaign, Comparing, SeenAs),
    responses((status = OK, body = WikiVersion)))]
async fn wiki_revision(
    seated: Seated,
    Query(it): Query<Comparing>,
    Query(seen): Query<SeenAs>,
) -> Result<Json<WikiVersion>> {
    seated.read_wiki(seen.seat, move |wiki| wiki.version(&it.title, it.number, it.against)).await.map(Json)
}
