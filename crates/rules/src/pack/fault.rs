use std::fmt;

use serde::Serialize;

/// Something wrong in a file that a person wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Fault {
    pub file: String,
    pub line: usize,
    /// Empty when the fault is not in one field.
    pub field: String,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, field, message } = self;
        write!(out, "{file}, line {line}{}{field}: {message}", if field.is_empty() { "" } else { ", " })
    }
}

/// Every fault found, one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

/// ` Did you mean "x"?` when one of the known words is close, otherwise nothing.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let scored = known.into_iter().map(|each| (strsim::jaro_winkler(word, each), each));
    let closest = scored.filter(|(score, _)| *score > 0.82).max_by(|a, b| a.0.total_cmp(&b.0));
    closest.map(|(_, each)| format!(" Did you mean \"{each}\"?")).unwrap_or_default()
}
