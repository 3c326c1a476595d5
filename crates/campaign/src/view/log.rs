use fablehowl_rules::Explained;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a line should look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    /// A fight or a round begins or ends.
    Heading,
    /// Bookkeeping.
    Quiet,
    Harm,
    Critical,
    Help,
    /// The GM had the last word.
    Ruling,
    /// A rule that the program does not apply: the table has to.
    Note,
}

/// A roll or result within a line. Tapping it shows its parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Figure {
    pub label: String,
    pub value: Explained,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
    pub figures: Vec<Figure>,
}

/// One step of the campaign, as one viewer may read it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct LogEntry {
    /// Random, so that it tells nothing of the steps between.
    pub id: String,
    /// The campaign clock after it.
    pub clock: String,
    pub lines: Vec<Line>,
    pub undone: bool,
    /// Players do not see this step at all.
    pub secret: bool,
}
