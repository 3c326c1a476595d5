//! One value of a row, to JSON and back.

use base64::{Engine, prelude::BASE64_STANDARD};
use rusqlite::types::Value;
use serde_json::Value as Json;

use super::tables::Column;

const PICTURES: [&str; 3] = ["image/png", "image/jpeg", "image/webp"];

pub fn written(column: &Column, value: Value) -> Json {
    match value {
        Value::Null => Json::Null,
        _ if column.is_secret() => "".into(),
        Value::Integer(number) => number.into(),
        Value::Real(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::Blob(bytes) => BASE64_STANDARD.encode(bytes).into(),
    }
}

/// The table's own types and checks judge the rest.
pub fn read(column: &Column, cell: Json, new_secret: fn() -> String) -> Option<Value> {
    match cell {
        Json::Null => Some(Value::Null),
        _ if column.is_secret() => Some(new_secret().into()),
        Json::Number(number) => number.as_i64().map(Value::Integer).or(number.as_f64().map(Value::Real)),
        Json::String(text) if column.is_blob => BASE64_STANDARD.decode(text).ok().map(Value::Blob),
        // It is sent as a header, and anything else could be run as a page.
        Json::String(text) if column.name == "media_type" && !PICTURES.contains(&text.as_str()) => None,
        Json::String(text) => Some(text.into()),
        Json::Bool(_) | Json::Array(_) | Json::Object(_) => None,
    }
}
