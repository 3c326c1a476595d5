use fablehowl_rules::Id;
use serde::Serialize;
use utoipa::ToSchema;

use super::Offer;
use crate::{Game, Ground, Lens, Presence, Square};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Token {
    /// The id of a card, which has its name, side and health.
    pub who: Id,
    /// Tokens can share a square: with someone who is down, or, for the GM, with someone hidden.
    pub at: Square,
}

/// The grid of 5-ft squares. The GM changes it with `set_grid`, `paint_ground` and `place`.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct GridView {
    /// While it is off, its lists are empty and there is nothing to draw but the GM's switch.
    pub on: bool,
    /// In squares.
    pub width: i32,
    pub height: i32,
    pub difficult: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Fighters who have no token are given one as they enter a fight.
    pub tokens: Vec<Token>,
}

impl GridView {
    pub(crate) fn of<G: Game>(lens: &Lens<'_, G>) -> Self {
        let world = lens.stage.world();
        let grid = &world.grid;
        let with = |ground| grid.whole().squares().filter(|at| grid.on && grid.ground(*at) == ground).collect();
        let shown = world.everyone().filter(|who| lens.sees(*who) && world[*who].presence == Presence::Present);
        Self {
            on: grid.on,
            width: grid.width(),
            height: grid.height(),
            difficult: with(Ground::Difficult),
            blocked: with(Ground::Blocked),
            tokens: shown.filter_map(|who| Some(Token { who: world[who].id, at: world.square(who)? })).collect(),
        }
    }
}

/// A square that can be walked to now, with `move`.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Destination {
    pub at: Square,
    /// What getting there takes from the feet left.
    pub feet: i32,
    /// The way there leaves a foe's reach, and so may draw an attack.
    pub provokes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Movement {
    /// Bought and not yet walked. A turn starts with none.
    pub feet_left: i32,
    /// The ways to get more, one for each slot: "Move 30 ft", with the slot's name as its `group`. They are not among the
    /// turn's own offers.
    pub trades: Vec<Offer>,
    /// Empty with the grid off.
    pub destinations: Vec<Destination>,
    /// Squares behind blocked ones. Nothing can be aimed at them, even within an offer's `range`.
    pub out_of_sight: Vec<Square>,
}

/// One of the few ways to lay an area.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Footprint {
    /// The square to tap for it.
    pub at: Square,
    pub covers: Vec<Square>,
}

/// How an offer is aimed on the grid. The square picked goes into its command as `how.at`.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Aiming {
    /// Any square within the offer's `range`. It covers `spread` squares on every side of that one; 0 is the square alone.
    Spot { spread: i32 },
    /// One of these: eight for a cone or line, and a single one for an area around the user.
    Fixed { footprints: Vec<Footprint> },
}
