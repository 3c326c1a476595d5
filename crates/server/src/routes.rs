//! The API. A handler parses, authorises, calls and replies: its first argument says who may call it.

mod backdrop;
mod builder;
mod campaigns;
mod chat;
mod creatures;
mod encounters;
mod home;
mod invitations;
mod library;
mod live;
mod odds;
mod places;
mod realm;
mod seats;
mod simulations;
mod table;
mod transfer;
mod wiki;
mod wiki_files;

use std::sync::Arc;

use fablehowl_rules::Id;
use serde::Deserialize;
use utoipa::{IntoParams, OpenApi};
use utoipa_axum::router::OpenApiRouter;

use crate::{house::House, openapi::Frame};

type Routes = OpenApiRouter<Arc<House>>;

pub fn all() -> Routes {
    Routes::with_openapi(Frame::openapi())
        .merge(home::routes())
        .merge(campaigns::routes())
        .merge(transfer::routes())
        .merge(invitations::routes())
        .merge(seats::routes())
        .merge(table::routes())
        .merge(live::routes())
        .merge(builder::routes())
        .merge(realm::routes())
        .merge(places::routes())
        .merge(chat::routes())
        .merge(creatures::routes())
        .merge(odds::routes())
        .merge(wiki::routes())
        .merge(wiki_files::routes())
        .merge(backdrop::routes())
        .merge(encounters::routes())
        .merge(library::routes())
        .merge(simulations::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct InCampaign {
    pub campaign: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SeenAs {
    /// For the GM only: a seat whose view to take, or `anyone` for what every player sees.
    #[serde(rename = "as")]
    #[param(value_type = Option<String>)]
    seat: Option<Id>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// The id of the oldest entry already held.
    before: Option<String>,
}
