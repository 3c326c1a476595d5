//! The finishing touches that make the OpenAPI document say exactly what is sent.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use utoipa::{OpenApi, openapi};

use crate::error::ApiError;

const SCHEMAS: &str = "#/components/schemas/";

#[derive(OpenApi)]
#[openapi(
    info(title = "fablehowl", description = "See docs/api.md for signing in, live updates and limits."),
    components(schemas(ApiError))
)]
pub struct Frame;

/// Gives every operation its error, and marks the fields of answers as always present, since a missing value is sent
/// as null. Whatever can also come in a request keeps its optional fields.
pub fn finish(declared: &openapi::OpenApi) -> Value {
    let mut document = json!(declared);
    let mut requested = BTreeSet::new();
    let schemas = document["components"]["schemas"].clone();
    for operation in children(&mut document["paths"]).flat_map(children) {
        if let Some(body) = operation.get("requestBody") {
            follow(body, &schemas, &mut requested);
        }
        operation["responses"]["default"] = json!({
            "description": "Refused",
            "content": { "application/json": { "schema": { "$ref": format!("{SCHEMAS}ApiError") } } },
        });
    }
    for (name, schema) in document["components"]["schemas"].as_object_mut().into_iter().flatten() {
        if !requested.contains(name) {
            require_every_field(schema);
        }
    }
    document
}

fn children(value: &mut Value) -> impl Iterator<Item = &mut Value> {
    value.as_object_mut().into_iter().flat_map(|object| object.values_mut())
}

/// Collects the names of the schemas that `value` leads to.
fn follow(value: &Value, schemas: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => {
            if let Some(name) = text.strip_prefix(SCHEMAS)
                && found.insert(name.to_owned())
            {
                follow(&schemas[name], schemas, found);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| follow(item, schemas, found)),
        Value::Object(fields) => fields.values().for_each(|field| follow(field, schemas, found)),
        _ => {}
    }
}

fn require_every_field(schema: &mut Value) {
    if let Some(fields) = schema.get("properties").and_then(Value::as_object) {
        schema["required"] = fields.keys().cloned().collect();
    }
    schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten().for_each(require_every_field);
}
