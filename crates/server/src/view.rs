//! What the API answers with, beside the views of the table itself.

use std::collections::BTreeMap;

use fablehowl_campaign::{
    Build, Sender, Viewer,
    view::{Catalog, LogEntry, Sheet, TableView},
};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatRole {
    Gm,
    Player,
}

impl SeatRole {
    pub fn of(is_gm: bool) -> Self {
        if is_gm { Self::Gm } else { Self::Player }
    }
}

/// Whose view this is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
pub struct Me {
    /// Null for the host, and for the GM's look at what any player sees.
    pub seat: Option<Id>,
    pub name: String,
    pub role: SeatRole,
}

impl Me {
    pub fn is_gm(&self) -> bool {
        self.role == SeatRole::Gm
    }

    pub fn viewer(&self) -> Viewer {
        if self.is_gm() { Viewer::Gm } else { self.seat.map_or(Viewer::Onlooker, Viewer::Player) }
    }

    /// `None` for an onlooker, who can send nothing.
    pub fn sender(&self) -> Option<Sender> {
        if self.is_gm() {
            Some(Sender::Gm)
        } else {
            self.seat.map(|seat| Sender::Player { seat, name: self.name.clone() })
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SeatView {
    pub id: Id,
    pub name: String,
    pub role: SeatRole,
    pub online: bool,
}

/// Someone on a new phone who says that a seat is theirs.
#[derive(Serialize, ToSchema)]
pub struct ReclaimView {
    pub id: String,
    pub seat: Id,
    pub name: String,
    /// Their screen shows it too.
    pub code: String,
}

/// A campaign as one viewer may see it.
#[derive(Serialize, ToSchema)]
pub struct Room {
    // It comes first, so that two rooms' JSON can be compared without it.
    /// Counts this viewer's own changes, and starts again with the server.
    pub revision: u64,
    pub id: String,
    pub name: String,
    pub game: String,
    pub game_name: String,
    pub me: Me,
    pub seats: Vec<SeatView>,
    /// Only the GM is sent any.
    pub reclaims: Vec<ReclaimView>,
    /// The version of each creature's portrait, for those that have one.
    pub portraits: BTreeMap<Id, String>,
    /// The same for the places that this viewer knows.
    pub place_pictures: BTreeMap<Id, String>,
    /// The version of the picture under the grid, if there is one.
    pub backdrop: Option<String>,
    /// Changes with what this viewer may see beside the table: a story, another player's draft.
    pub stamp: String,
    /// The `stamp` that this viewer's catalog now has.
    pub catalog_stamp: String,
    pub table: TableView,
}

#[derive(Serialize, ToSchema)]
pub struct CatalogPage {
    #[serde(flatten)]
    pub catalog: Catalog,
    /// Changes with what this viewer may see of the packs.
    pub stamp: String,
}

#[derive(Serialize, ToSchema)]
pub struct LogPage {
    /// Oldest first.
    pub entries: Vec<LogEntry>,
    /// There are older ones.
    pub more: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ChatMessage {
    pub name: String,
    pub text: String,
}

#[derive(Serialize, ToSchema)]
pub struct SheetPage {
    pub sheet: Sheet,
    /// The story that the creature came with, until someone writes their own.
    pub story: String,
    pub story_revision: u32,
    /// Null for players.
    pub gm_note: Option<String>,
    pub gm_note_revision: u32,
}

/// A hero in the making.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub name: String,
    pub story: String,
    /// Where its player had got to.
    pub step: String,
    pub build: Build,
}

#[derive(Serialize, ToSchema)]
pub struct CampaignSummary {
    pub id: String,
    pub name: String,
    pub game: String,
    pub game_name: String,
    pub role: SeatRole,
    pub heroes: Vec<String>,
    /// In milliseconds since 1970.
    pub played_at: i64,
}

#[derive(Serialize, ToSchema)]
pub struct SampleInfo {
    pub id: Id,
    pub name: String,
    pub text: String,
    /// It is a whole adventure, and not just a fight.
    pub adventure: bool,
}

#[derive(Serialize, ToSchema)]
pub struct GameInfo {
    pub id: String,
    pub name: String,
    pub samples: Vec<SampleInfo>,
}

#[derive(Serialize, ToSchema)]
pub struct Network {
    /// Other devices can connect.
    pub open: bool,
    /// Where they would find it.
    pub addresses: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Home {
    pub host: bool,
    /// Those this browser has a seat in, or all of them for the host. The last played comes first.
    pub campaigns: Vec<CampaignSummary>,
    /// Those that were put away. Only the host is sent any.
    pub archived: Vec<CampaignSummary>,
    pub games: Vec<GameInfo>,
    /// Null for all but the host.
    pub network: Option<Network>,
}

#[derive(Serialize, ToSchema)]
pub struct Invitation {
    pub url: String,
    pub qr_svg: String,
    /// The same invitation at this machine's other addresses.
    pub other_urls: Vec<String>,
    /// Phones can get there.
    pub reachable: bool,
}

/// A link that signs a browser in to one seat. It cannot be shown again.
#[derive(Serialize, ToSchema)]
pub struct SeatLink {
    pub seat: Id,
    pub url: String,
    pub qr_svg: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReclaimState {
    Waiting,
    Approved,
    Declined,
}
