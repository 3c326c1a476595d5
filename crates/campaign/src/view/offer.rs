use fablehowl_rules::Id;
use serde::Serialize;
use utoipa::ToSchema;

use super::Aiming;
use crate::{Command, Patch};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Candidate {
    pub id: Id,
    pub name: String,
    /// What is known of how it would go against them.
    pub hint: Option<String>,
}

/// Who an offer can be aimed at. The picks go into its command's `targets`, in the order made.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Targeting {
    pub least: usize,
    pub most: usize,
    /// The same creature may be picked more than once, as for two attacks.
    pub repeats: bool,
    pub candidates: Vec<Candidate>,
}

/// One way to take an offer: up-cast, paid from another pool, or in place of another slot.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Variant {
    /// "3 Elemental mana", "In place of Utility".
    pub label: String,
    /// These stand in for the offer's own.
    pub facts: Vec<String>,
    pub barred: Option<String>,
    /// Stands in for the `most` of the offer's `targeting`.
    pub most_targets: usize,
    pub command: Command,
}

/// Whether offers come with their odds, which are most of the work of making them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Odds {
    Exact,
    LeftOut,
}

/// A button: something that can be done, or the reason it cannot.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Offer {
    pub label: String,
    /// The heading it goes under. Offers come in the order to show them.
    pub group: String,
    pub text: String,
    /// Short facts: "+8 to hit", "Cooldown 3".
    pub facts: Vec<String>,
    /// How it is likely to go, as far as the viewer knows: "66% to hit, 20% critical, 14.6 average damage".
    pub odds: Vec<String>,
    /// Why it cannot be done now. The GM may send it anyway, waiving the rule.
    pub barred: Option<String>,
    pub targeting: Option<Targeting>,
    /// With the grid on, its reach or range: the squares to shade while it is being aimed.
    pub range: Option<Patch>,
    /// With the grid on, it is aimed at a square and has no `targeting`.
    pub aiming: Option<Aiming>,
    /// When there are any, one is picked before the targets, and its command is sent. The offer's own command is that of
    /// the first that is not barred.
    pub variants: Vec<Variant>,
    pub command: Command,
}

impl Offer {
    /// Open, with nothing to pick.
    pub fn new(label: impl Into<String>, group: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            group: group.into(),
            text: String::new(),
            facts: Vec::new(),
            odds: Vec::new(),
            barred: None,
            targeting: None,
            range: None,
            aiming: None,
            variants: Vec::new(),
            command,
        }
    }
}
