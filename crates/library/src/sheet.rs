//! Spreadsheets: a row for each entry, and a column for each field of its form.

mod cells;
mod columns;
mod grid;

use std::collections::BTreeMap;

use columns::Column;
use fablehowl_campaign::Shows;
use fablehowl_rules::{Id, pack::PackFile};
use grid::{Grid, Row};

use crate::{
    Forms, Library, Slip, Table,
    change::Edit,
    pack::{KEPT, text_of},
    slip::MOST_SLIPS,
};

/// Where each entry of an import came from.
pub(crate) struct Rows {
    file: String,
    section: Id,
    rows: BTreeMap<Id, usize>,
    /// Each column's path of fields, and its heading as it was written.
    headings: Vec<(Vec<String>, String)>,
}

impl Rows {
    fn cell(&self, row: usize, heading: &str) -> String {
        format!("{}, row {row}{}{heading}", self.file, if heading.is_empty() { "" } else { ", column " })
    }

    pub fn place(&self, id: Id, section: &str, path: &[&str]) -> Option<String> {
        let row = self.rows.get(&id).filter(|_| section == self.section.as_str())?;
        let found = self.headings.iter().find(|(own, _)| own.len() <= path.len() && *own == path[..own.len()]);
        Some(self.cell(*row, &found.map_or(path.join("."), |(_, heading)| heading.clone())))
    }
}

fn columns_of(forms: &Forms, section: Id) -> Result<Vec<Column<'_>>, Slip> {
    let found = forms.sections.iter().find(|it| it.sheet && it.id == section.as_str());
    found.map(|it| columns::of(forms, &it.id)).ok_or_else(|| {
        let known: Vec<_> = forms.sections.iter().filter(|it| it.sheet).map(|it| it.id.as_str()).collect();
        Slip::plain(format!("A spreadsheet holds one of these: {}.", known.join(", ")))
    })
}

/// Every entry of the section. It starts with the mark by which Excel knows UTF-8.
pub(crate) fn export<G: Shows>(library: &Library<G>, section: Id) -> Result<String, Slip> {
    let (forms, entries) = (library.forms(), library.packs.entries());
    let columns = columns_of(&forms, section)?;
    let entries = entries.iter().filter(|(key, (_, pack))| key.0 == section.as_str() && pack.id().as_str() != KEPT);
    let rows = entries.map(|(_, (entry, _))| columns.iter().map(|it| cells::guarded(it.written(entry))).collect());
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    for row in [columns.iter().map(Column::heading).collect::<Vec<_>>()].into_iter().chain(rows) {
        writer.write_record(row).map_err(|error| Slip::plain(error.to_string()))?;
    }
    let bytes = writer.into_inner().map_err(|error| Slip::plain(error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A row changes the entry with its id or else its name, in the columns that the file has. Any other row is a new entry.
pub(crate) fn import<G: Shows>(
    library: &Library<G>,
    section: Id,
    file: &PackFile,
    edit: &mut Edit,
) -> Result<Rows, Vec<Slip>> {
    let (forms, entries, mut mint) = (library.forms(), library.packs.entries(), library.mint());
    let known = columns_of(&forms, section)?;
    let Grid { delimiter, headings, rows: body } = Grid::read(file)?;
    let mut rows = Rows { file: file.path.clone(), section, rows: BTreeMap::new(), headings: Vec::new() };
    let columns = columns::matched(&known, &headings, &body).map_err(|slips| {
        let slips = slips.into_iter().take(MOST_SLIPS);
        slips.map(|(row, heading, message)| Slip::at(rows.cell(row, &heading), message)).collect::<Vec<_>>()
    })?;
    rows.headings = columns.iter().map(|(place, it)| (it.path(), headings.cell(*place).to_owned())).collect();
    let cell_of = |row: &'_ Row, key: &str| {
        let found = columns.iter().find(|(_, column)| column.heading() == key);
        found.map_or("", |(place, _)| cells::unguarded(row.cell(*place))).to_owned()
    };
    body.iter().filter_map(|row| cell_of(row, "id").parse().ok()).for_each(|id| mint.reserve(id));
    let mut named = BTreeMap::<String, Vec<Id>>::new();
    for ((_, id), (entry, _)) in entries.iter().filter(|(key, _)| key.0 == section.as_str()) {
        named.entry(text_of(entry, "name").to_lowercase()).or_default().push(*id);
    }

    let mut slips = Vec::new();
    for row in &body {
        let name = cell_of(row, "name");
        let id = match (cell_of(row, "id").as_str(), named.get(&name.to_lowercase()).map(Vec::as_slice)) {
            ("", _) if name.is_empty() => Err(("name", "This row has no name.".to_owned())),
            ("", None) => Ok(named.entry(name.to_lowercase()).or_insert(vec![mint.next(&name)])[0]),
            ("", Some([id])) => Ok(*id),
            ("", Some(_)) => Err(("name", format!("Several entries are called {name}. Say which in an id column."))),
            (id, _) => id.parse().map_err(|message| ("id", message)),
        };
        let id = id.and_then(|id| match rows.rows.get(&id) {
            Some(first) => Err(("name", format!("Row {first} is about the same entry."))),
            None => Ok(id),
        });
        let id = match id {
            Ok(id) => id,
            Err((heading, message)) => {
                slips.push(Slip::at(rows.cell(row.number, heading), message));
                continue;
            }
        };
        rows.rows.insert(id, row.number);
        let key = (section.to_string(), id);
        let old = library.packs.entry(&key);
        let mut entry = old.cloned().unwrap_or_else(|| Table::from_iter([("id".to_owned(), id.as_str().into())]));
        for (place, column) in columns.iter().filter(|(place, it)| *place < row.cells.len() && it.heading() != "id") {
            let cell = cells::unguarded(row.cell(*place));
            if cell != column.written(&entry).trim() {
                match cells::read(cell, column.shape, &forms, delimiter) {
                    Ok(value) => column.set(&mut entry, value),
                    Err(message) => slips.push(Slip::at(rows.cell(row.number, headings.cell(*place)), message)),
                }
            }
        }
        if old != Some(&entry) {
            edit.write(key, entry);
        }
        if slips.len() >= MOST_SLIPS {
            break;
        }
    }
    if slips.is_empty() { Ok(rows) } else { Err(slips) }
}
