use fablehowl_rules::{Id, pack::Standing};
use serde::Serialize;
use utoipa::ToSchema;

use super::{EntryCard, Offer, Sheet};
use crate::Build;

/// A mistake in a build, to be shown at its step and, if it has one, its option.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Problem {
    pub step: Id,
    pub option: Option<Id>,
    pub message: String,
}

/// How a step is chosen, and so how it is written in a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    /// One id.
    One,
    /// A list of ids.
    Many,
    /// Ids with numbers.
    Points,
    /// Ids with numbers, where each option is given one of the step's `deal`, and each of those is given once.
    Deal,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Budget {
    /// "stat points", "spells".
    pub unit: String,
    /// Below 0 when too much is spent.
    pub left: i32,
    pub total: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct BuildOption {
    /// Its id is what goes into the build.
    pub entry: EntryCard,
    /// The heading it goes under, if any.
    pub group: String,
    /// For a pick, 1 or 0; for points, the number bought.
    pub value: i32,
    /// The value in words, where it has some: "Trained", "13, and 15 with your race".
    pub value_label: String,
    /// What picking or raising it costs: "2 points".
    pub cost: String,
    /// What picking or raising it would change on the sheet: "Dodge 6 → 8".
    pub changes: Vec<String>,
    /// Why it cannot be picked or raised.
    pub barred: Option<String>,
    /// It can be unpicked or lowered.
    pub can_lower: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct BuildStep {
    pub id: Id,
    pub title: String,
    pub help: String,
    pub kind: StepKind,
    pub budget: Option<Budget>,
    /// Includes whatever is chosen and no longer fits, so that it can be unpicked.
    pub options: Vec<BuildOption>,
    /// What to say when there are no options.
    pub empty: String,
    /// The numbers to deal out, highest first. An option whose `value` is 0 has none yet.
    pub deal: Vec<i32>,
    /// A command that this step waits for, such as rolling scores. Once it is sent, ask for the builder again.
    pub offer: Option<Offer>,
}

impl BuildStep {
    /// Leaves out hidden entries, unless they are chosen or the step could not be taken without them.
    pub(crate) fn drop_hidden(&mut self) {
        let is_offered = |option: &BuildOption| option.entry.standing == Standing::Offered;
        if self.kind != StepKind::One || self.options.iter().any(is_offered) {
            self.options.retain(|option| is_offered(option) || option.value != 0);
        }
    }

    /// With no options yet.
    pub fn new(id: &str, title: impl Into<String>, kind: StepKind) -> Self {
        Self {
            id: Id::known(id),
            title: title.into(),
            help: String::new(),
            kind,
            budget: None,
            options: Vec::new(),
            empty: String::new(),
            deal: Vec::new(),
            offer: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct PartyMember {
    pub name: String,
    pub summary: String,
    /// Their player is still building them.
    pub draft: bool,
}

/// Something a party wants, and who supplies it. Nobody is a gap; several are an overlap.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct PartyNeed {
    pub name: String,
    pub covered_by: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct LaterLevel {
    pub level: i32,
    pub gains: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct BuilderView {
    /// The build as it was sent or, if none was, as it starts.
    pub build: Build,
    pub level: i32,
    pub steps: Vec<BuildStep>,
    /// The build can be sent once there are none. Unspent points are no problem.
    pub problems: Vec<Problem>,
    /// The sheet this build would give, once enough is chosen.
    pub sheet: Option<Sheet>,
    pub strengths: Vec<String>,
    pub weak_spots: Vec<String>,
    pub party: Vec<PartyMember>,
    pub needs: Vec<PartyNeed>,
    pub later: Vec<LaterLevel>,
    /// A whole build for the chosen class, or a way to spend a level's points.
    pub suggested: Option<Build>,
}
