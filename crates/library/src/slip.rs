//! Faults, told by the place where the GM made them: a file's line, a form's field or a spreadsheet's cell.

use std::fmt;

use fablehowl_rules::{
    Id,
    pack::{Fault, Faults},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    Forms,
    change::Edit,
    pack::{OWN_FILE, text_of},
    writing,
};

pub(crate) const MOST_SLIPS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Slip {
    /// "frost.toml, line 3, spell.tier", "Row 4, column value", "Weapon › Damage". It may be empty.
    pub place: String,
    /// The field of the entry being saved, or the setting, that it lies in. Otherwise it is empty.
    pub field: String,
    pub message: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.place, if self.place.is_empty() { "" } else { ": " }, self.message)
    }
}

impl From<Slip> for Vec<Slip> {
    fn from(slip: Slip) -> Self {
        vec![slip]
    }
}

impl Slip {
    pub(crate) fn plain(message: impl Into<String>) -> Self {
        Self::at("", message)
    }

    pub(crate) fn at(place: impl Into<String>, message: impl Into<String>) -> Self {
        Self { place: place.into(), field: String::new(), message: message.into() }
    }

    fn in_file(Fault { file, line, field, message }: Fault) -> Self {
        Self::at(format!("{file}, line {line}{}{field}", if field.is_empty() { "" } else { ", " }), message)
    }

    pub(crate) fn in_files(faults: Faults) -> Vec<Self> {
        faults.0.into_iter().take(MOST_SLIPS).map(Self::in_file).collect()
    }

    pub(crate) fn located(faults: Faults, edit: &Edit, forms: &Forms) -> Vec<Self> {
        let starts = writing::pack(&edit.own).1;
        let locate = |fault: Fault| {
            if let Some(id) = fault.field.strip_prefix("settings.").filter(|_| fault.file == OWN_FILE) {
                let setting = edit.beneath.entry(&("setting".to_owned(), Id::known(id)));
                let place = setting.map_or(id, |setting| text_of(setting, "name")).to_owned();
                return Self { place, field: id.to_owned(), message: fault.message };
            }
            let start = starts.iter().rfind(|(line, _)| fault.file == OWN_FILE && *line <= fault.line);
            let Some(&(_, key)) = start else { return Self::in_file(fault) };
            let mut path: Vec<_> = fault.field.split('.').skip(1).filter_map(|it| it.split('[').next()).collect();
            let missing = fault.message.strip_prefix("missing field `").and_then(|rest| rest.split('`').next());
            path.extend(missing);
            let message = missing.map_or(fault.message.as_str(), |_| "This has to be filled in.");
            if let Some(place) = edit.rows.as_ref().and_then(|rows| rows.place(key.1, &key.0, &path)) {
                return Self::at(place, message);
            }
            let labels = forms.labels(&key.0, &path);
            if edit.subject.as_ref() == Some(key) {
                let field = path.first().copied().unwrap_or_default().to_owned();
                return Self { field, ..Self::at(labels.join(" › "), message) };
            }
            let entry = format!("Your homebrew {}", text_of(&edit.own.entries[key], "name"));
            Self::at([entry].into_iter().chain(labels).collect::<Vec<_>>().join(" › "), message)
        };
        faults.0.into_iter().take(MOST_SLIPS).map(locate).collect()
    }
}
