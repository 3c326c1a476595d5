//! How a pack's types describe themselves in JSON Schema, for editors and for forms.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::reader::Header;

/// Gives the schema of a type that is read by hand.
#[macro_export]
macro_rules! written_as {
    ($name:ident, $schema:expr) => {
        impl $crate::schemars::JsonSchema for $name {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema(_: &mut $crate::schemars::SchemaGenerator) -> $crate::schemars::Schema {
                $schema
            }
        }
    };
}

/// A kind of entry.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    /// The word between its double brackets.
    pub name: &'static str,
    rules: fn(&mut SchemaGenerator) -> Schema,
}

impl Section {
    pub(super) fn of<T: JsonSchema>(name: &'static str) -> Self {
        Self { name, rules: T::json_schema }
    }

    /// The schemas of what every entry has, and of the rules of this kind.
    pub fn schemas(&self, generator: &mut SchemaGenerator) -> [Schema; 2] {
        [Header::json_schema(generator), (self.rules)(generator)]
    }
}

/// One of a closed list of words, each given with its name on screen.
pub fn words_schema<'a>(words: impl Iterator<Item = (&'a str, &'a str)>) -> Schema {
    let (words, labels): (Vec<_>, Vec<_>) = words.unzip();
    json_schema!({ "type": "string", "enum": words, "x-labels": labels })
}

/// A phrase, of which these are the usual ones.
pub fn suggested_schema(phrases: impl Iterator<Item = (String, String)>) -> Schema {
    let (phrases, labels): (Vec<_>, Vec<_>) = phrases.unzip();
    json_schema!({ "type": "string", "examples": phrases, "x-labels": labels })
}

/// `[not] [target] fact`, given the facts that are a single word.
pub fn condition_schema(facts: impl Iterator<Item = (&'static str, String)>) -> Schema {
    let mut schema = suggested_schema(facts.map(|(word, label)| (word.to_owned(), label)));
    schema.insert("x-is".to_owned(), "condition".into());
    schema
}
