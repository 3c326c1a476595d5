use std::{fmt, sync::Arc};

use serde::Serialize;

use super::reader::HEADER_KEYS;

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

/// The words of an entry, which are its keys and text values. There are thousands in a pack, so they share one text.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    text: String,
    /// Where each one's field ends in the text and where its word does, and its line.
    ends: Vec<[u32; 3]>,
}

struct Mark<'m> {
    field: &'m str,
    word: &'m str,
    line: usize,
}

impl Marks {
    pub fn add(&mut self, field: &str, word: &str, line: usize) {
        self.text.extend([field, word]);
        self.ends.push([self.text.len() - word.len(), self.text.len(), line].map(|number| number as u32));
    }

    fn iter(&self) -> impl Iterator<Item = Mark<'_>> {
        self.ends.iter().scan(0, |start, ends| {
            let [field, word, line] = ends.map(|number| number as usize);
            Some(Mark { field: &self.text[std::mem::replace(start, word)..field], word: &self.text[field..word], line })
        })
    }
}

/// Where an entry was written, kept so that a later check can point into it.
#[derive(Clone, Debug)]
pub struct Place {
    /// Which of the packs loaded together, from 0.
    pub pack: usize,
    pub(super) file: Arc<str>,
    pub(super) line: usize,
    pub(super) marks: Marks,
}

impl Place {
    /// A fault at the first key or value of the entry's rules that has `word` in it, or else at the entry itself.
    pub fn fault(&self, word: &str, message: impl Into<String>) -> Fault {
        let is_header = |mark: &Mark<'_>| mark.field.split_once('.').is_some_and(|(_, key)| HEADER_KEYS.contains(&key));
        let mark = self
            .marks
            .iter()
            .filter(|mark| !is_header(mark) || HEADER_KEYS.contains(&word))
            .find(|mark| mark.word.to_lowercase().split_whitespace().any(|each| each == word));
        Fault {
            file: self.file.to_string(),
            line: mark.as_ref().map_or(self.line, |mark| mark.line),
            field: mark.map(|mark| mark.field.to_owned()).unwrap_or_default(),
            message: message.into(),
        }
    }
}

/// ` Did you mean "x"?` when one of the known words is close, otherwise nothing.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let scored = known.into_iter().map(|each| (strsim::jaro_winkler(word, each), each));
    let closest = scored.filter(|(score, _)| *score > 0.82).max_by(|a, b| a.0.total_cmp(&b.0));
    closest.map(|(_, each)| format!(" Did you mean \"{each}\"?")).unwrap_or_default()
}
