use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Entry, Fault, Faults, Origin, Place, Section, Shelf, Standing, did_you_mean, sheet::Sheet, syntax_slip,
    withdrawn::Withdrawn,
};
use crate::Id;

/// The most text one pack may hold, in bytes.
const LARGEST_PACK: usize = 4 << 20;
pub(super) const HEADER_KEYS: [&str; 5] = ["id", "name", "text", "tags", "origin"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct PackFile {
    /// The name that faults are reported under.
    pub path: String,
    pub text: String,
}

/// A pack as it was written: TOML files, one of which has the `[pack]` table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackSource {
    pub files: Vec<PackFile>,
}

/// The `[pack]` table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub id: Id,
    pub name: String,
    pub game: Id,
    #[serde(default)]
    pub text: String,
    /// The ids of the packs that it builds on, besides the starter pack.
    #[serde(default)]
    pub requires: Vec<Id>,
}

impl PackSource {
    /// The TOML files of a folder that was compiled in, by name.
    pub fn embedded(folder: &include_dir::Dir<'_>) -> Self {
        let files = folder.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "toml"));
        let files = files.filter_map(|file| {
            Some(PackFile { path: file.path().to_str()?.to_owned(), text: file.contents_utf8()?.to_owned() })
        });
        let mut files: Vec<_> = files.collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { files }
    }

    /// A folder that was compiled in, each of whose files is a pack.
    pub fn each_embedded(folder: &include_dir::Dir<'_>) -> Vec<Self> {
        Self::embedded(folder).files.into_iter().map(|file| Self { files: vec![file] }).collect()
    }

    pub fn manifest(&self) -> Result<Manifest, Faults> {
        let mut reader = Reader::open(std::slice::from_ref(self));
        let mut found = reader.take("pack").into_iter();
        let manifest = found.next().map(|(sheet, value)| {
            let (place, manifest) = (sheet.place(&value, "pack"), sheet.read::<Manifest>(value, "pack")?);
            if manifest.name.trim().is_empty() {
                Err(place.fault("name", "A pack needs a name."))
            } else {
                Ok(manifest)
            }
        });
        if let Some((sheet, second)) = found.next() {
            reader.faults.push(sheet.fault(
                second.span().start,
                "pack",
                "A pack has one [pack] table, and this is a second.",
            ));
        }
        match manifest {
            Some(Ok(manifest)) => return Faults(reader.faults).or(manifest),
            Some(Err(fault)) => reader.faults.push(fault),
            None if reader.faults.is_empty() => reader.faults.push(Fault {
                file: self.files.first().map_or("pack.toml", |file| &file.path).to_owned(),
                line: 1,
                field: String::new(),
                message: "One file of a pack needs a [pack] table with its id, name and game.".to_owned(),
            }),
            None => {}
        }
        Err(Faults(reader.faults))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Header {
    /// Letters, digits, - and _. An entry replaces an earlier pack's of the same kind and id.
    id: Id,
    name: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    tags: Vec<Id>,
    #[serde(default)]
    origin: Origin,
}

/// Reads packs kind by kind. A later pack's entry replaces an earlier pack's with the same id.
pub struct Reader<'s> {
    files: Vec<(Sheet, DeTable<'s>)>,
    kinds: Vec<&'static str>,
    sections: Vec<Section>,
    pub(super) withdrawn: Vec<Withdrawn>,
    pub(super) faults: Vec<Fault>,
}

impl<'s> Reader<'s> {
    pub fn open(packs: &'s [PackSource]) -> Self {
        let mut reader = Self {
            files: Vec::new(),
            kinds: Vec::new(),
            sections: Vec::new(),
            withdrawn: Vec::new(),
            faults: Vec::new(),
        };
        for (pack, source) in packs.iter().enumerate() {
            let mut size = 0;
            for PackFile { path, text } in &source.files {
                let sheet = Sheet::new(pack, path, text);
                size += text.len();
                if size > LARGEST_PACK {
                    reader.faults.push(sheet.fault(
                        0,
                        "",
                        format!("A pack holds at most {} MB of text.", LARGEST_PACK >> 20),
                    ));
                    break;
                }
                match DeTable::parse(text) {
                    Ok(table) => reader.files.push((sheet, table.into_inner())),
                    Err(error) => reader.faults.push(sheet.fault(
                        error.span().map_or(0, |span| span.start),
                        "",
                        syntax_slip(text, &error),
                    )),
                }
            }
        }
        reader.read_withdrawn();
        reader
    }

    /// The kinds of entry that have been read.
    pub fn sections(&self) -> Vec<Section> {
        self.sections.clone()
    }

    pub fn faults_so_far(&self) -> Faults {
        Faults(self.faults.clone())
    }

    /// Takes the top-level key out of every file that has it.
    pub(super) fn take(&mut self, kind: &'static str) -> Vec<(Sheet, Spanned<DeValue<'s>>)> {
        self.kinds.push(kind);
        self.files.iter_mut().filter_map(|(sheet, table)| Some((sheet.clone(), table.remove(kind)?))).collect()
    }

    /// Every `[[kind]]` entry.
    pub fn shelf<T: DeserializeOwned + JsonSchema>(&mut self, kind: &'static str) -> Shelf<T> {
        self.sections.push(Section::of::<T>(kind));
        let mut shelf = Shelf::new(kind);
        let mut written = HashMap::new();
        for (sheet, value) in self.take(kind) {
            let start = value.span().start;
            let DeValue::Array(values) = value.into_inner() else {
                self.faults.push(sheet.fault(
                    start,
                    kind,
                    format!("Start each entry with [[{kind}]], in double brackets."),
                ));
                continue;
            };
            for value in values {
                match entry::<T>(&sheet, value, kind) {
                    Ok(entry) => {
                        let here = format!("{}, line {}", entry.place.file(), entry.place.line());
                        if let Some(first) = written.insert((sheet.pack, entry.id), here) {
                            self.faults.push(
                                entry.place.fault("id", format!("The id \"{}\" is already used at {first}.", entry.id)),
                            );
                        }
                        shelf.put(entry);
                    }
                    Err(fault) => self.faults.push(fault),
                }
            }
        }
        self.withdraw_from(&mut shelf, kind);
        shelf
    }

    /// Each pack must come after those that it requires.
    fn check_requirements(&mut self) {
        let tables = self.take("pack").into_iter();
        let packs = tables.filter_map(|(sheet, it)| Some((sheet.place(&it, "pack"), sheet.read(it, "pack").ok()?)));
        let packs: Vec<(Place, Manifest)> = packs.collect();
        for (number, (place, pack)) in packs.iter().enumerate() {
            for needed in &pack.requires {
                let name = &pack.name;
                let message = match packs.iter().position(|(_, other)| other.id == *needed) {
                    Some(other) if other < number => continue,
                    Some(_) => format!(
                        "{name} requires \"{needed}\", which has to be loaded before it. Packs cannot require each other in a cycle."
                    ),
                    None => format!("{name} requires the pack \"{needed}\", which is not loaded."),
                };
                self.faults.push(place.fault("requires", message));
            }
        }
    }

    /// Ends the reading. Whatever no shelf took is a fault.
    pub fn close(mut self) -> Faults {
        self.check_requirements();
        self.refuse_stray_withdrawals();
        for (sheet, table) in &self.files {
            for key in table.keys() {
                let hint = did_you_mean(&key.get_ref().to_lowercase(), self.kinds.iter().copied());
                let message =
                    format!("A pack has no section of this name.{hint} It may have: {}.", self.kinds.join(", "));
                self.faults.push(sheet.fault(key.span().start, key.get_ref(), message));
            }
        }
        Faults(self.faults)
    }
}

fn entry<T: DeserializeOwned>(
    sheet: &Sheet,
    value: Spanned<DeValue<'_>>,
    kind: &'static str,
) -> Result<Entry<T>, Fault> {
    let (span, place) = (value.span(), sheet.place(&value, kind));
    let DeValue::Table(mut rules) = value.into_inner() else {
        return Err(sheet.fault(span.start, kind, "An entry is a table with an id and a name."));
    };
    let header = HEADER_KEYS.iter().filter_map(|key| rules.remove_entry(*key)).collect();
    // The rules are read first: a misspelt `name` is better reported as an unknown field than as a missing one.
    let rules = sheet.read(Spanned::new(span.clone(), DeValue::Table(rules)), kind)?;
    let Header { id, name, text, tags, origin } = sheet.read(Spanned::new(span, DeValue::Table(header)), kind)?;
    if name.trim().is_empty() {
        return Err(place.fault("name", "An entry needs a name."));
    }
    Ok(Entry {
        section: kind,
        standing: Standing::Offered,
        id,
        name,
        text: text.replace("\r\n", "\n").trim().to_owned(),
        tags,
        origin,
        place,
        rules,
    })
}
