//! What the GM says of a fight that is yet to come.

use fablehowl_campaign::{Group, Side, Start, Tactics};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub foes: Vec<Group>,
    #[serde(default)]
    pub start: Start,
    /// One of the catalog's rests, which the party takes first.
    pub rest_before: Option<Id>,
}

/// How the fights are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Style {
    pub party: Tactics,
    pub foes: Tactics,
    /// A fight still undecided after so many rounds is stopped: 1 to 1000.
    pub round_limit: i32,
}

impl Style {
    pub(crate) fn check_round_limit(limit: i32) -> Result<i32, String> {
        if (1..=1000).contains(&limit) { Ok(limit) } else { Err("The round limit must be from 1 to 1000.".to_owned()) }
    }

    #[inline]
    pub(super) fn of(self, side: Side) -> Tactics {
        if side == Side::Party { self.party } else { self.foes }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self { party: Tactics::default(), foes: Tactics::default(), round_limit: 100 }
    }
}
