//! A section's columns. A field that is a table has one for each of its own fields: `weapon.damage`.

use fablehowl_rules::pack::did_you_mean;
use serde_json::Value;

use super::{cells, grid::Row};
use crate::{Forms, Shape, Table};

static ID: Shape = Shape::Text { long: false };

pub(super) struct Column<'f> {
    within: Option<&'f str>,
    key: &'f str,
    label: String,
    pub shape: &'f Shape,
}

pub(super) fn of<'f>(forms: &'f Forms, section: &str) -> Vec<Column<'f>> {
    let columns = forms.records[section].iter().flat_map(|field| match &field.shape {
        Shape::Record { record } => (forms.records[record].iter())
            .map(|it| Column {
                within: Some(&field.key),
                key: &it.key,
                label: format!("{} {}", field.label, it.label),
                shape: &it.shape,
            })
            .collect(),
        shape => vec![Column { within: None, key: &field.key, label: field.label.clone(), shape }],
    });
    [Column { within: None, key: "id", label: "Id".to_owned(), shape: &ID }].into_iter().chain(columns).collect()
}

impl Column<'_> {
    pub fn path(&self) -> Vec<String> {
        self.within.into_iter().chain([self.key]).map(str::to_owned).collect()
    }

    pub fn heading(&self) -> String {
        self.path().join(".")
    }

    pub fn written(&self, entry: &Table) -> String {
        let value = match self.within {
            Some(within) => entry.get(within).and_then(|table| table.get(self.key)),
            None => entry.get(self.key),
        };
        value.map(|value| cells::written(value, self.shape)).unwrap_or_default()
    }

    /// A table whose last field is emptied goes too.
    pub fn set(&self, entry: &mut Table, value: Option<Value>) {
        let put = |table: &mut Table, key: &str, value: Option<Value>| match value {
            Some(value) => drop(table.insert(key.to_owned(), value)),
            None => drop(table.remove(key)),
        };
        let Some(within) = self.within else { return put(entry, self.key, value) };
        let mut table = entry.get(within).and_then(Value::as_object).cloned().unwrap_or_default();
        put(&mut table, self.key, value);
        put(entry, within, (!table.is_empty()).then(|| table.into()));
    }
}

/// Letter case, spaces and punctuation do not tell two words apart.
pub(super) fn folded(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// A row, a heading, and what is wrong there.
type Misfit = (usize, String, String);

/// The column under each heading, by its key or its label in the form.
pub(super) fn matched<'c, 'f>(
    known: &'c [Column<'f>],
    headings: &Row,
    rows: &[Row],
) -> Result<Vec<(usize, &'c Column<'f>)>, Vec<Misfit>> {
    let (mut columns, mut slips) = (Vec::<(usize, &Column)>::new(), Vec::new());
    let keys: Vec<String> = known.iter().map(Column::heading).collect();
    for (place, heading) in headings.cells.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
        let word = folded(heading);
        let found =
            keys.iter().position(|key| folded(key) == word).or(known.iter().position(|it| folded(&it.label) == word));
        let message = match found.map(|found| &known[found]) {
            Some(column) if columns.iter().any(|(_, other)| std::ptr::eq(*other, column)) => {
                "An earlier column is for the same field.".to_owned()
            }
            Some(column) => {
                columns.push((place, column));
                continue;
            }
            None => {
                let hint = did_you_mean(&heading.to_lowercase(), keys.iter().map(String::as_str));
                format!("No field has this name.{hint} Rename or delete the column. An export has every heading.")
            }
        };
        slips.push((headings.number, heading.clone(), message));
    }
    for row in rows {
        let stray = row.cells.iter().enumerate().find(|(place, it)| !it.is_empty() && headings.cell(*place).is_empty());
        slips
            .extend(stray.map(|(place, cell)| {
                (row.number, (place + 1).to_string(), format!("\"{cell}\" is under no heading."))
            }));
    }
    if slips.is_empty() { Ok(columns) } else { Err(slips) }
}
