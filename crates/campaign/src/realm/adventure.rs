//! Adventures: a world that is ready to play, and a guide through it for the GM.

use fablehowl_rules::Id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Command;

/// `[[adventure]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Adventure {
    /// They set up its places, people and quests.
    #[serde(default)]
    pub commands: Vec<Command>,
    #[serde(rename = "chapter")]
    pub chapters: Vec<Chapter>,
}

/// Only the GM is shown one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    /// To read aloud.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub notes: String,
    #[serde(default, rename = "cue")]
    pub cues: Vec<Cue>,
}

/// A button that gives some commands as one step.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    pub label: String,
    pub commands: Vec<Command>,
}

impl Adventure {
    pub(crate) fn all_commands(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().chain(self.chapters.iter().flat_map(|it| &it.cues).flat_map(|cue| &cue.commands))
    }
}

/// How far the GM has come in an adventure that has begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub adventure: Id,
    /// `None` once its guide is put away.
    pub chapter: Option<usize>,
    /// The cues that have been given, each with its chapter.
    pub cued: Vec<(usize, usize)>,
}
