//! Pointing into a pack's files.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{Fault, in_plain_words, reader::HEADER_KEYS};

/// One file: enough to turn a position in it into a line.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub pack: usize,
    file: Arc<File>,
}

#[derive(Debug)]
struct File {
    path: String,
    text: String,
    line_ends: Vec<usize>,
    /// Of all that can have a [`Place`], by where it starts and its field. Only a fault needs them.
    marks: OnceLock<HashMap<(usize, String), Marks>>,
}

/// The words of an entry, which are its keys and text values. There are thousands in a pack, so they share one text.
#[derive(Debug, Default)]
struct Marks {
    text: String,
    /// Where each one's field ends in the text and where its word does, and where it is in the file.
    ends: Vec<[u32; 3]>,
}

struct Mark<'m> {
    field: &'m str,
    word: &'m str,
    offset: usize,
}

impl Marks {
    fn gather(&mut self, value: &Spanned<DeValue<'_>>, field: &mut String) {
        match value.get_ref() {
            DeValue::String(word) => self.add(field, word, value.span().start),
            DeValue::Array(values) => values.iter().for_each(|value| self.gather(value, field)),
            DeValue::Table(table) => {
                let outer = field.len();
                for (key, value) in table {
                    field.extend([".", key.get_ref()]);
                    self.gather(value, field);
                    self.add(field, key.get_ref(), key.span().start);
                    field.truncate(outer);
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, field: &str, word: &str, offset: usize) {
        self.text.extend([field, word]);
        self.ends.push([self.text.len() - word.len(), self.text.len(), offset].map(|number| number as u32));
    }

    fn iter(&self) -> impl Iterator<Item = Mark<'_>> {
        self.ends.iter().scan(0, |start, ends| {
            let [field, word, offset] = ends.map(|number| number as usize);
            Some(Mark {
                field: &self.text[std::mem::replace(start, word)..field],
                word: &self.text[field..word],
                offset,
            })
        })
    }
}

impl Sheet {
    pub fn new(pack: usize, path: &str, text: &str) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let file = File { path: path.to_owned(), text: text.to_owned(), line_ends, marks: OnceLock::new() };
        Self { pack, file: file.into() }
    }

    fn line(&self, offset: usize) -> usize {
        self.file.line_ends.partition_point(|end| *end < offset) + 1
    }

    pub fn fault(&self, offset: usize, field: &str, message: impl Into<String>) -> Fault {
        Fault {
            file: self.file.path.clone(),
            line: self.line(offset),
            field: field.to_owned(),
            message: message.into(),
        }
    }

    pub fn read<T: DeserializeOwned>(&self, value: Spanned<DeValue<'_>>, kind: &str) -> Result<T, Fault> {
        let start = value.span().start;
        serde_path_to_error::deserialize(ValueDeserializer::from(value)).map_err(|error| {
            let path = error.path().to_string();
            let field = if path == "." { kind.to_owned() } else { format!("{kind}.{path}") };
            self.fault(
                error.inner().span().map_or(start, |span| span.start),
                &field,
                in_plain_words(error.inner().message()),
            )
        })
    }

    /// Of a top-level table, of one of its values, or of an entry.
    pub fn place(&self, value: &Spanned<DeValue<'_>>, field: &str) -> Place {
        Place { pack: self.pack, sheet: self.clone(), key: (value.span().start, field.to_owned()) }
    }
}

/// It reads the file again, which is cheaper than keeping every word of every pack that has no fault.
fn marks_of(text: &str) -> HashMap<(usize, String), Marks> {
    let mut all = HashMap::new();
    let mut add = |value: &Spanned<DeValue<'_>>, mut field: String| {
        let mut marks = Marks::default();
        marks.gather(value, &mut field);
        all.insert((value.span().start, field), marks);
    };
    for (key, value) in DeTable::parse(text).iter().flat_map(Spanned::get_ref) {
        match value.get_ref() {
            DeValue::Array(entries) => entries.iter().for_each(|entry| add(entry, key.to_string())),
            DeValue::Table(table) => {
                add(value, key.to_string());
                table.iter().for_each(|(inner, value)| add(value, format!("{key}.{inner}")));
            }
            _ => {}
        }
    }
    all
}

/// Where an entry was written, kept so that a later check can point into it.
#[derive(Clone, Debug)]
pub struct Place {
    /// Which of the packs loaded together, from 0.
    pub pack: usize,
    sheet: Sheet,
    /// Where it starts, and its field.
    key: (usize, String),
}

impl Place {
    pub(super) fn file(&self) -> &str {
        &self.sheet.file.path
    }

    pub(super) fn line(&self) -> usize {
        self.sheet.line(self.key.0)
    }

    /// A fault at the first key or value of the entry's rules that has `word` in it, or else at the entry itself.
    pub fn fault(&self, word: &str, message: impl Into<String>) -> Fault {
        let File { text, marks, .. } = &*self.sheet.file;
        let is_header = |mark: &Mark<'_>| mark.field.split_once('.').is_some_and(|(_, key)| HEADER_KEYS.contains(&key));
        let mark = (marks.get_or_init(|| marks_of(text)).get(&self.key).into_iter().flat_map(Marks::iter))
            .filter(|mark| !is_header(mark) || HEADER_KEYS.contains(&word))
            .find(|mark| mark.word.to_lowercase().split_whitespace().any(|each| each == word));
        let (offset, field) = mark.map_or((self.key.0, ""), |mark| (mark.offset, mark.field));
        self.sheet.fault(offset, field, message)
    }
}
