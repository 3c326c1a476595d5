//! The table's chat, which everyone reads.

use axum::{Json, response::NoContent};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{access::Seated, error::Result, extract::Body, view::ChatMessage};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(chat, say))
}

/// The latest 200 messages, the oldest first.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/chat", params(InCampaign),
    responses((status = OK, body = Vec<ChatMessage>)))]
async fn chat(seated: Seated) -> Result<Json<Vec<ChatMessage>>> {
    Ok(Json(seated.run(|hall, _| hall.chat()).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ChatRequest {
    /// A random string. Sending it again says nothing.
    key: String,
    text: String,
}

/// Says something, of at most 1,000 characters.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/chat", params(InCampaign), request_body = ChatRequest,
    responses((status = NO_CONTENT)))]
async fn say(seated: Seated, Body(ChatRequest { key, text }): Body<ChatRequest>) -> Result<NoContent> {
    seated.run(move |hall, me| hall.say(me, &key, &text)).await?;
    Ok(NoContent)
}
