//! One field as a cell's text, and back.

use serde_json::Value;

use super::columns::folded;
use crate::{Forms, Shape, writing};

/// A spreadsheet takes text that starts with one of these for a formula, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

pub(super) fn guarded(text: String) -> String {
    if text.trim_start_matches(' ').starts_with(FORMULA_STARTS) && text.parse::<i64>().is_err() {
        format!("'{text}")
    } else {
        text
    }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.trim_start_matches(' ').starts_with(FORMULA_STARTS))
        .unwrap_or(cell)
        .trim()
}

/// A list of these is written with commas. Anything more is written as in a pack.
fn is_plain(shape: &Shape) -> bool {
    matches!(shape, Shape::Text { .. } | Shape::Number { .. } | Shape::Choice { .. } | Shape::Condition { .. })
}

pub(super) fn written(value: &Value, shape: &Shape) -> String {
    match (value, shape) {
        (Value::String(text), _) => text.clone(),
        (Value::Array(values), Shape::List { of }) if is_plain(of) => {
            values.iter().map(|value| written(value, of)).collect::<Vec<_>>().join(", ")
        }
        _ => writing::inline(value),
    }
}

/// An empty cell leaves its field out.
pub(super) fn read(cell: &str, shape: &Shape, forms: &Forms, delimiter: u8) -> Result<Option<Value>, String> {
    if cell.is_empty() {
        return Ok(None);
    }
    Ok(Some(match shape {
        Shape::Text { .. } | Shape::Condition { .. } => cell.into(),
        Shape::Formula => whole(cell, delimiter).map_or(cell.into(), Value::from),
        Shape::Number { .. } => whole(cell, delimiter)?.into(),
        Shape::Switch => match cell.to_lowercase().as_str() {
            "true" | "yes" | "y" | "x" | "1" => true.into(),
            "false" | "no" | "n" | "0" => false.into(),
            _ => return Err(format!("\"{cell}\" must be yes or no.")),
        },
        Shape::Choice { menus } => {
            let options = forms.options(menus);
            let by_value = options.clone().find(|it| it.value == cell.to_lowercase());
            let named: Vec<_> =
                options.filter(|it| [&it.label, &it.value].map(|it| folded(it)).contains(&folded(cell))).collect();
            match (by_value, &named[..]) {
                (Some(option), _) | (None, &[option]) => option.value.as_str().into(),
                // Loading the pack says what else it could be.
                (None, []) => cell.into(),
                (None, several) => {
                    let ids: Vec<_> = several.iter().map(|it| it.value.as_str()).collect();
                    return Err(format!("Several things are called {cell}. Write one of: {}.", ids.join(", ")));
                }
            }
        }
        Shape::List { of } if is_plain(of) && !cell.starts_with('[') => {
            let parts =
                cell.split([',', ';', '\n']).filter_map(|part| read(part.trim(), of, forms, delimiter).transpose());
            parts.collect::<Result<Vec<_>, _>>()?.into()
        }
        _ => toml::de::ValueDeserializer::parse(cell).and_then(serde::Deserialize::deserialize).map_err(|error| {
            let cause = fablehowl_rules::pack::syntax_slip(cell, &error);
            format!("Write this as in a pack, with its brackets: {cause}")
        })?,
    }))
}

/// A whole number as a spreadsheet may dress it. "1.200" could be either of two, and "1,200" too unless commas part
/// the cells, which they do only where the decimal mark is a point.
fn whole(cell: &str, delimiter: u8) -> Result<i64, String> {
    let text = cell.replace('−', "-");
    let (digits, fraction) = text.rsplit_once(['.', ',']).filter(|(_, end)| end.len() != 3).unwrap_or((&text, ""));
    let is_a_gap =
        |letter: char| letter.is_whitespace() || "'’".contains(letter) || (letter == ',' && delimiter == b',');
    let groups: Vec<_> = digits.split(is_a_gap).collect();
    let is_whole = fraction.bytes().all(|digit| digit == b'0') && groups[1..].iter().all(|group| group.len() == 3);
    let number = groups.concat().parse().ok().filter(|_| is_whole);
    number.ok_or_else(|| format!("\"{cell}\" must be a whole number, written with digits alone."))
}
