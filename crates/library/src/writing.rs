//! Writing a pack as TOML, one field to a line.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::pack::{Key, Table, Written};

const FIRST: [&str; 5] = ["id", "name", "text", "tags", "origin"];

/// The text, and the line on which each entry starts.
pub(crate) fn pack(written: &Written) -> (String, Vec<(usize, &Key)>) {
    let (mut text, mut starts) = (block("[pack]", &written.manifest), Vec::new());
    let tables = [
        ("[settings]", written.settings.clone()),
        ("[hide]", lists(&written.hidden)),
        ("[kept]", lists(&written.kept)),
    ];
    text.extend(tables.iter().filter(|(_, table)| !table.is_empty()).map(|(head, table)| block(head, table)));
    let mut line = text.lines().count() + 1;
    for (key, entry) in &written.entries {
        let block = block(&format!("[[{}]]", quoted(&key.0)), entry);
        starts.push((line, key));
        line += block.lines().count();
        text += &block;
    }
    (text, starts)
}

fn lists(keys: &BTreeSet<Key>) -> Table {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    keys.iter().for_each(|(section, id)| lists.entry(section).or_default().push(id.as_str()));
    lists.into_iter().map(|(section, ids)| (section.clone(), ids.into())).collect()
}

fn block(head: &str, table: &Table) -> String {
    let lines: String = fields(table).map(|field| field + "\n").collect();
    format!("{head}\n{lines}\n")
}

fn fields(table: &Table) -> impl Iterator<Item = String> {
    let mut fields: Vec<_> = table.iter().filter(|(_, value)| !value.is_null()).collect();
    fields.sort_by_key(|(key, value)| {
        let place = FIRST.iter().chain(&["do", "on"]).position(|first| first == key);
        (place.unwrap_or(usize::MAX), value.is_array() || value.is_object())
    });
    fields.into_iter().map(|(key, value)| format!("{} = {}", quoted(key), inline(value)))
}

fn quoted(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'));
    if is_bare { key.to_owned() } else { inline(&key.into()) }
}

pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => toml::Value::from(text.as_str()).to_string(),
        Value::Array(values) => {
            format!("[{}]", values.iter().filter(|it| !it.is_null()).map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) => format!("{{ {} }}", fields(table).collect::<Vec<_>>().join(", ")),
        plain => plain.to_string(),
    }
}
