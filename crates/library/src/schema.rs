//! A JSON Schema for a pack's files, derived from the types that read them.

use fablehowl_campaign::Shows;
use fablehowl_rules::pack::Manifest;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{Library, Table, pack::text_of};

impl<G: Shows> Library<G> {
    pub fn schema(&self) -> Value {
        let mut generator = SchemaSettings::draft07().into_generator();
        let sections = G::sections(&self.campaign.content);
        let mut properties = Table::new();
        for section in sections {
            let [mut entry, mut rules] = section.schemas(&mut generator).map(|schema| schema.to_value());
            // One that is read by way of another type only points to it.
            if let Some(name) = rules["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
                rules = generator.definitions()[name].clone();
            }
            let fields = rules["properties"].as_object().into_iter().flatten();
            fields.for_each(|(key, field)| entry["properties"][key] = field.clone());
            let required = [&entry, &rules].into_iter().filter_map(|it| it["required"].as_array()).flatten();
            entry["required"] = required.cloned().collect();
            entry["additionalProperties"] = false.into();
            properties.insert(section.name.to_owned(), json!({ "type": "array", "items": entry }));
        }
        let closed = |fields: Table| json!({ "type": "object", "properties": fields, "additionalProperties": false });
        let ids =
            sections.iter().map(|it| (it.name.to_owned(), json!({ "type": "array", "items": { "type": "string" } })));
        let entries = self.packs.entries();
        let settings =
            entries.iter().filter(|(key, _)| key.0 == "setting").map(|(key, (it, _))| (key.1.to_string(), setting(it)));
        properties.insert("settings".to_owned(), closed(settings.collect()));
        properties.insert("hide".to_owned(), closed(ids.collect()));
        properties.insert("pack".to_owned(), generator.subschema_for::<Manifest>().to_value());
        let mut schema = closed(properties);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = format!("A file of a pack for {}", G::NAME).into();
        schema["definitions"] = generator.take_definitions(false).into();
        schema
    }
}

fn setting(entry: &Table) -> Value {
    let mut number = json!({ "type": "integer", "minimum": entry.get("least").unwrap_or(&json!(0)) });
    entry.get("most").into_iter().for_each(|most| number["maximum"] = most.clone());
    let mut schema = match entry.get("value") {
        Some(Value::Bool(_)) => json!({ "type": "boolean" }),
        Some(Value::Array(_)) => json!({ "type": "array", "items": number }),
        _ => number,
    };
    schema["title"] = text_of(entry, "name").into();
    schema["description"] = text_of(entry, "text").into();
    schema["default"] = entry.get("value").cloned().into();
    schema
}
