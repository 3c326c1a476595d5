//! What a schema cannot say of a form: its labels, which fields come first, and which entries a field names.
//!
//! `wording.toml` has what every game shares, and each game lays its own over that. A field that neither mentions still
//! has its place in the form, under a label made from its key.

use std::collections::BTreeMap;

use fablehowl_campaign::Shows;
use fablehowl_rules::prose::capitalised;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Library, Slip, Table};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Wording {
    /// Ids that the rules themselves give meaning to.
    pub reserved: Vec<String>,
    /// How formulas are written.
    pub formulas: String,
    pub section: Vec<SectionWording>,
    /// The fields that are on show from the start, by section, by type, or by `Type.variant`.
    pub shown: BTreeMap<String, Vec<String>>,
    /// By `key`, or by `record.key` for one record alone.
    pub field: BTreeMap<String, Said>,
    /// The names of steps, of the verbs of conditions, and of the words of lists that have no labels of their own.
    pub word: BTreeMap<String, String>,
    /// The two creatures of a tryout.
    pub tester: Table,
    pub dummy: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SectionWording {
    pub id: String,
    pub name: String,
    pub plural: String,
    /// What a new entry starts with. With nothing, the section has no form.
    pub start: Option<Table>,
    #[serde(default)]
    pub sheet: bool,
    pub trial: Option<Trial>,
}

/// How an entry is brought into a tryout.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trial {
    Grant,
    Carry,
    /// The tester takes on its standing rules.
    Borrow,
    Afflict,
    Fight,
    Spring,
    Infect,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Said {
    pub label: Option<String>,
    pub hint: String,
    /// The word for one of a list's things.
    pub one: Option<String>,
    /// The menus of its values, and of its keys. See `form::menus`.
    pub names: Vec<String>,
    pub keys: Vec<String>,
    pub when: Option<Occasion>,
    /// What it holds when it is added.
    pub start: Option<serde_json::Value>,
}

/// A field belongs only while its neighbour `key` has one of these values.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = FormOccasion)]
pub struct Occasion {
    pub key: String,
    pub is: Vec<String>,
}

pub(crate) fn spelt_out(key: &str) -> String {
    capitalised(&key.replace(['_', '-'], " "))
}

impl Wording {
    pub fn said(&self, record: &str, key: &str) -> Said {
        self.field.get(&format!("{record}.{key}")).or(self.field.get(key)).cloned().unwrap_or_default()
    }

    pub fn label(&self, record: &str, key: &str) -> String {
        self.said(record, key).label.unwrap_or_else(|| spelt_out(key))
    }

    pub fn word(&self, word: &str) -> String {
        self.word.get(word).cloned().unwrap_or_else(|| spelt_out(word))
    }

    pub fn form_of(&self, section: &str) -> Result<&SectionWording, Slip> {
        let found = self.section.iter().find(|it| it.id == section && it.start.is_some());
        found.ok_or_else(|| Slip::plain(format!("There is no form for a \"{section}\".")))
    }
}

impl<G: Shows> Library<G> {
    pub(crate) fn wording() -> Wording {
        let read = |text| toml::from_str::<Wording>(text).expect("the wording is compiled in, and tested");
        let (shared, mut own) = (read(include_str!("wording.toml")), read(G::FORMS));
        own.section.extend(shared.section);
        own.shown = shared.shown.into_iter().chain(own.shown).collect();
        own.field = shared.field.into_iter().chain(own.field).collect();
        own.word = shared.word.into_iter().chain(own.word).collect();
        own
    }
}
