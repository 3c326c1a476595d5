use fablehowl_rules::Id;
use serde::Serialize;
use utoipa::ToSchema;

use crate::Command;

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

/// A button: something that can be done, or the reason it cannot.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Offer {
    pub label: String,
    /// The heading it goes under. Offers come in the order to show them.
    pub group: String,
    pub text: String,
    /// Short facts: "+8 to hit", "Cooldown 3".
    pub facts: Vec<String>,
    /// Why it cannot be done now. The GM may send it anyway, waiving the rule.
    pub barred: Option<String>,
    pub targeting: Option<Targeting>,
    pub command: Command,
}
