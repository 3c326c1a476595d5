//! How a scene names creatures: by the id it gave, or else by the name they arrived with ("Wolf 2" is `wolf-2`).

use std::collections::BTreeMap;

use fablehowl_campaign::{Command, Game, World};
use fablehowl_rules::{Id, pack::did_you_mean};
use serde_json::Value;

/// The fields of commands and rulings that name creatures.
const CREATURE_FIELDS: [&str; 10] =
    ["who", "target", "targets", "order", "fighters", "opener", "sneakers", "leader", "carrier", "source"];

#[derive(Default)]
pub(super) struct Cast {
    /// Everyone who has been at the table.
    ids: Vec<Id>,
    by_name: BTreeMap<Id, Id>,
}

impl Cast {
    /// Notes who is new, and returns them.
    pub fn greet<G: Game>(&mut self, world: &World<G>) -> Vec<Id> {
        let new: Vec<_> = world.creatures.iter().filter(|creature| !self.ids.contains(&creature.id)).collect();
        for creature in &new {
            self.ids.push(creature.id);
            if let Ok(name) = creature.name.replace(' ', "-").parse() {
                self.by_name.insert(name, creature.id);
            }
        }
        new.iter().map(|creature| creature.id).collect()
    }

    pub fn find(&self, word: Id) -> Result<Id, String> {
        let found = self.ids.contains(&word).then_some(word).or_else(|| self.by_name.get(&word).copied());
        found.ok_or_else(|| {
            let known = self.ids.iter().chain(self.by_name.keys()).map(|id| id.as_str());
            format!("Nobody in this scene is called \"{word}\".{}", did_you_mean(word.as_str(), known))
        })
    }

    /// A word that names nobody is left for the rules to refuse.
    pub fn resolve(&self, word: Id) -> Id {
        self.find(word).unwrap_or(word)
    }

    pub fn resolve_in(&self, command: &Command) -> Result<Command, String> {
        let mut fields = serde_json::to_value(command).map_err(|error| error.to_string())?;
        self.resolve_within(&mut fields, false);
        serde_json::from_value(fields).map_err(|error| error.to_string())
    }

    fn resolve_within(&self, value: &mut Value, names_creatures: bool) {
        match value {
            Value::String(word) if names_creatures => *word = self.resolve(Id::known(word)).to_string(),
            Value::Array(values) => values.iter_mut().for_each(|value| self.resolve_within(value, names_creatures)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, value)| self.resolve_within(value, CREATURE_FIELDS.contains(&&**key)))
            }
            _ => {}
        }
    }
}
