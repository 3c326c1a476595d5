//! The form for each kind of entry, made from the pack's JSON Schema and the game's wording.

mod menus;

use std::collections::BTreeMap;

use fablehowl_campaign::Shows;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    Library, Table,
    wording::{Occasion, Said, Wording, spelt_out},
};

/// The field that says which kind of step a step is.
const STEP_TAG: &str = "do";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct FormOption {
    pub value: String,
    pub label: String,
}

/// What a field holds. Menus and records are named, and found in the [`Forms`].
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "is", rename_all = "snake_case")]
#[schema(as = FormShape, no_recursion)]
pub enum Shape {
    Text {
        long: bool,
    },
    Number {
        least: Option<i64>,
        most: Option<i64>,
    },
    Switch,
    /// A whole number, or text.
    Formula,
    Choice {
        menus: Vec<String>,
    },
    /// One of the menus' values, perhaps after `not` and then `target`.
    Condition {
        menus: Vec<String>,
    },
    /// One of the `words`, or a table of one of the `counts` with its number.
    Span {
        words: Vec<FormOption>,
        counts: Vec<FormOption>,
    },
    List {
        of: Box<Shape>,
    },
    /// With no menus of `keys`, its keys are whole numbers.
    Map {
        keys: Vec<String>,
        of: Box<Shape>,
    },
    Record {
        record: String,
    },
    /// A table whose `do` is one of the `kinds`. Its other fields are those of the record `{record}.{do}`.
    Step {
        record: String,
        kinds: Vec<FormOption>,
    },
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FormField {
    pub key: String,
    pub label: String,
    pub hint: String,
    /// For a list, the word for one of its things.
    pub one: String,
    pub shape: Shape,
    pub required: bool,
    /// It is on show even while it is empty. The rest are added from a menu.
    pub shown: bool,
    /// What counts while it is empty, where that is known, and what it holds when it is added.
    pub default: Value,
    pub start: Value,
    pub when: Option<Occasion>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FormSection {
    /// It names the section's record too.
    pub id: String,
    pub name: String,
    pub plural: String,
    /// A new entry. With none, the section has no form and is written in a pack's file.
    #[schema(value_type = Option<HashMap<String, Value>>)]
    pub start: Option<Table>,
    /// It can be exported and imported as a spreadsheet.
    pub sheet: bool,
    /// It can be tried out.
    pub trial: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Forms {
    pub sections: Vec<FormSection>,
    pub records: BTreeMap<String, Vec<FormField>>,
    pub menus: BTreeMap<String, Vec<FormOption>>,
    /// How formulas are written.
    pub formulas: String,
}

impl Shape {
    fn record(&self) -> Option<&str> {
        match self {
            Self::Record { record } | Self::Step { record, .. } => Some(record),
            Self::List { of } | Self::Map { of, .. } => of.record(),
            _ => None,
        }
    }
}

impl Forms {
    /// The labels along a path of keys. A path does not say which kind of step it means, so the first with the key stands in.
    pub(crate) fn labels<'f>(&'f self, mut record: &'f str, path: &[&str]) -> Vec<String> {
        let label = |key: &&str| {
            let kinds =
                self.records.iter().filter(|(name, _)| *name == record || name.starts_with(&format!("{record}.")));
            let Some(field) = kinds.flat_map(|(_, fields)| fields).find(|it| it.key == *key) else {
                return spelt_out(key);
            };
            record = field.shape.record().unwrap_or_default();
            field.label.clone()
        };
        path.iter().map(label).collect()
    }

    pub fn options<'f>(&'f self, menus: &'f [String]) -> impl Iterator<Item = &'f FormOption> + Clone {
        menus.iter().filter_map(|menu| self.menus.get(menu)).flatten()
    }
}

impl<G: Shows> Library<G> {
    pub fn forms(&self) -> Forms {
        let (schema, wording) = (self.schema(), Self::wording());
        let mut drafter =
            Drafter { schema: &schema, wording: &wording, records: BTreeMap::new(), menus: BTreeMap::new() };
        let mut sections = Vec::new();
        for section in &wording.section {
            let (id, name, plural) = (section.id.clone(), section.name.clone(), section.plural.clone());
            if section.start.is_some() {
                drafter.record(&id, &schema["properties"][&id]["items"], true);
            }
            let (start, sheet, trial) = (section.start.clone(), section.sheet, section.trial.is_some());
            sections.push(FormSection { id, name, plural, start, sheet, trial });
        }
        let Drafter { records, mut menus, .. } = drafter;
        self.fill_menus(&mut menus, &wording);
        Forms { sections, records, menus, formulas: wording.formulas.clone() }
    }
}

struct Drafter<'a> {
    schema: &'a Value,
    wording: &'a Wording,
    records: BTreeMap<String, Vec<FormField>>,
    menus: BTreeMap<String, Vec<FormOption>>,
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn words(list: &Value) -> impl Iterator<Item = &str> {
    each(list).filter_map(Value::as_str)
}

impl<'a> Drafter<'a> {
    /// Looks through references and past "or null". Gives the name of the type too, if it has one.
    fn resolve(&self, schema: &'a Value) -> (Option<&'a str>, &'a Value) {
        match schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            Some(name) => (Some(name), &self.schema["definitions"][name]),
            None => each(&schema["anyOf"]).next().map_or((None, schema), |first| self.resolve(first)),
        }
    }

    fn option(&self, word: &str) -> FormOption {
        FormOption { value: word.to_owned(), label: self.wording.word(word) }
    }

    fn record(&mut self, name: &str, schema: &'a Value, is_entry: bool) {
        if self.records.contains_key(name) {
            return;
        }
        // A step may hold steps.
        self.records.insert(name.to_owned(), Vec::new());
        let listed = self.wording.shown.get(name).into_iter().flatten().map(String::as_str);
        let first: Vec<&str> = is_entry.then_some("name").into_iter().chain(listed).collect();
        let required: Vec<&str> = words(&schema["required"]).collect();
        let order: Vec<&str> = first.iter().chain(&required).copied().chain(is_entry.then_some("text")).collect();
        let mut fields = Vec::new();
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            if key == STEP_TAG || (is_entry && key == "id") {
                continue;
            }
            let (said, label) = (self.wording.said(name, key), self.wording.label(name, key));
            let shape = self.shape(field, key, &said, name);
            fields.push(FormField {
                key: key.clone(),
                one: said.one.unwrap_or_else(|| label.to_lowercase()),
                label,
                hint: said.hint,
                shape,
                required: required.contains(&key.as_str()),
                shown: order.contains(&key.as_str()),
                default: field["default"].clone(),
                start: said.start.unwrap_or_default(),
                when: said.when,
            });
        }
        fields.sort_by_cached_key(|it| {
            (order.iter().position(|key| *key == it.key).unwrap_or(usize::MAX), it.label.clone())
        });
        self.records.insert(name.to_owned(), fields);
    }

    /// The menus that the wording names, after one of the schema's own words if it has any.
    fn menus(&mut self, name: Option<&str>, schema: &Value, named: &[String]) -> Vec<String> {
        let labels: Vec<&str> = words(&schema["x-labels"]).collect();
        let variants = each(&schema["oneOf"]).flat_map(|it| words(&it["enum"]).chain(it["const"].as_str()));
        let own = words(&schema["enum"]).chain(variants).chain(words(&schema["examples"])).enumerate();
        let own = own.map(|(place, word)| match labels.get(place) {
            Some(label) => FormOption { value: word.to_owned(), label: fablehowl_rules::prose::capitalised(label) },
            None => self.option(word),
        });
        let own: Vec<_> = own.collect();
        let name = name.filter(|_| !own.is_empty());
        self.menus.extend(name.map(|name| (name.to_owned(), own)));
        for menu in named {
            self.menus.entry(menu.clone()).or_default();
        }
        name.map(str::to_owned).into_iter().chain(named.iter().cloned()).collect()
    }

    fn shape(&mut self, schema: &'a Value, key: &str, said: &Said, within: &str) -> Shape {
        let (name, schema) = self.resolve(schema);
        let variants: Vec<&Value> = each(&schema["oneOf"]).filter(|it| it["type"] == "object").collect();
        let record = name.map_or_else(|| format!("{within}.{key}"), str::to_owned);
        let values = schema["patternProperties"].as_object().and_then(|it| it.values().next());
        let values = values.or(Some(&schema["additionalProperties"]).filter(|it| it.is_object()));
        match (schema["x-is"].as_str().or(schema["type"].as_str()).or(schema["type"][0].as_str()), values) {
            (Some("formula"), _) => Shape::Formula,
            (Some("condition"), _) => Shape::Condition { menus: self.menus(name, schema, &said.names) },
            (Some("boolean"), _) => Shape::Switch,
            (Some("integer"), _) => {
                Shape::Number { least: schema["minimum"].as_i64(), most: schema["maximum"].as_i64() }
            }
            (Some("array"), _) => Shape::List { of: Box::new(self.shape(&schema["items"], key, said, within)) },
            (Some("object"), Some(values)) => Shape::Map {
                keys: self.menus(None, &Value::Null, &said.keys),
                of: Box::new(self.shape(values, key, said, within)),
            },
            (Some("object"), None) => {
                self.record(&record, schema, false);
                Shape::Record { record }
            }
            _ if variants.iter().any(|it| it["properties"].get(STEP_TAG).is_some()) => {
                let mut kinds = Vec::new();
                for variant in variants {
                    let kind = variant["properties"][STEP_TAG]["const"].as_str().unwrap_or_default();
                    self.record(&format!("{record}.{kind}"), variant, false);
                    let label = self.wording.word.get(&format!("{STEP_TAG} {kind}")).cloned();
                    kinds.push(FormOption { value: kind.to_owned(), label: label.unwrap_or_else(|| spelt_out(kind)) });
                }
                Shape::Step { record, kinds }
            }
            _ if !variants.is_empty() => {
                let plain = each(&schema["oneOf"]).flat_map(|it| words(&it["enum"]).chain(it["const"].as_str()));
                let counts = variants.iter().flat_map(|it| words(&it["required"]));
                Shape::Span {
                    words: plain.map(|it| self.option(it)).collect(),
                    counts: counts.map(|it| self.option(it)).collect(),
                }
            }
            _ => match self.menus(name, schema, &said.names) {
                menus if menus.is_empty() => Shape::Text { long: ["text", "note", "omen"].contains(&key) },
                menus => Shape::Choice { menus },
            },
        }
    }
}
