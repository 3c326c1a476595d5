use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use toml::de::DeValue;

use super::{Reader, Shelf, in_plain_words};
use crate::Id;

const LARGEST: i64 = 1_000_000;

/// A house number or switch. A game's own pack declares it as `[[setting]]`; any later pack changes it under `[settings]`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub value: Value,
    /// Bounds on the number, or on each number of a list.
    #[serde(default)]
    pub least: i64,
    pub most: Option<i64>,
}

impl Setting {
    fn check(&self, value: &Value) -> Result<(), String> {
        let (least, most) = (self.least.max(-LARGEST), self.most.unwrap_or(LARGEST).min(LARGEST));
        match value {
            Value::Number(number) if !number.as_i64().is_some_and(|number| (least..=most).contains(&number)) => {
                Err(format!("{number} must be a whole number from {least} to {most}."))
            }
            Value::Array(values) if values.is_empty() => Err("The list must not be empty.".to_owned()),
            Value::Array(values) => values.iter().try_for_each(|value| self.check(value)),
            _ => Ok(()),
        }
    }
}

impl Reader<'_> {
    /// The game's settings as one struct, beside their descriptions. `None` comes with a fault.
    pub fn settings<S: DeserializeOwned>(&mut self) -> (Option<S>, Shelf<Setting>) {
        let mut shelf: Shelf<Setting> = self.shelf("setting");
        for (sheet, table) in self.take("settings") {
            let start = table.span().start;
            let DeValue::Table(table) = table.into_inner() else {
                self.faults.push(sheet.fault(
                    start,
                    "settings",
                    "Write [settings], then one `name = value` to a line.",
                ));
                continue;
            };
            for (key, value) in table {
                let field = format!("settings.{}", key.get_ref());
                let place = sheet.place(&value, &field);
                let declared =
                    key.get_ref().parse::<Id>().and_then(|id| shelf.get(id).cloned().ok_or_else(|| shelf.lacks(id)));
                match (declared, sheet.read(value, &field)) {
                    (Ok(mut setting), Ok(value)) => {
                        (setting.rules.value, setting.place) = (value, place);
                        shelf.put(setting);
                    }
                    (Err(message), _) => self.faults.push(sheet.fault(key.span().start, &field, message)),
                    (_, Err(fault)) => self.faults.push(fault),
                }
            }
        }
        let blame = |id: &str, message: String| {
            let setting = shelf.iter().find(|setting| setting.id.as_str() == id).or(shelf.iter().next())?;
            Some(super::Fault { field: format!("settings.{id}"), ..setting.place.fault("value", message) })
        };
        self.faults.extend(
            shelf.iter().filter_map(|setting| blame(setting.id.as_str(), setting.check(&setting.value).err()?)),
        );
        let values: Map<_, _> = shelf.iter().map(|setting| (setting.id.to_string(), setting.value.clone())).collect();
        let settings = serde_path_to_error::deserialize(Value::Object(values)).map_err(|error| {
            let id = error.path().iter().next().map(ToString::to_string).unwrap_or_default();
            self.faults.push(blame(&id, in_plain_words(&error.inner().to_string())).unwrap_or_else(|| super::Fault {
                file: "pack.toml".to_owned(),
                line: 1,
                field: "settings".to_owned(),
                message: "No pack declares the game's settings; load this one on top of the starter pack.".to_owned(),
            }));
        });
        (settings.ok(), shelf)
    }
}
