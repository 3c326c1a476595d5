//! Values that a scene may write in a short or a long way. An untagged enum would lose the line and name of a slip.

use std::{fmt, marker::PhantomData};

use fablehowl_campaign::Reply;
use serde::{
    Deserialize, Deserializer,
    de::{
        self, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer},
    },
};

/// A table that can be written as the value of its main field alone.
pub(super) trait HasMainField {
    const MAIN: &'static str;
}

/// Tables, written as one, as a list, or each by its main field.
#[derive(Clone, Debug)]
pub(super) struct Several<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de> + HasMainField> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(SeveralVisitor(PhantomData))
    }
}

struct SeveralVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + HasMainField> SeveralVisitor<T> {
    fn main_field<E: de::Error>(value: impl IntoDeserializer<'de, E>) -> Result<Several<T>, E> {
        T::deserialize(MapDeserializer::new([(T::MAIN, value)].into_iter())).map(|one| Several(vec![one]))
    }
}

impl<'de, T: Deserialize<'de> + HasMainField> Visitor<'de> for SeveralVisitor<T> {
    type Value = Several<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "its {}, a table, or a list of those", T::MAIN)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Several<T>, E> {
        Self::main_field(number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Several<T>, E> {
        Self::main_field(text)
    }

    fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Several<T>, M::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(|one| Several(vec![one]))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Several<T>, S::Error> {
        let each = Vec::<Several<T>>::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(Several(each.into_iter().flat_map(|several| several.0).collect()))
    }
}

/// An option's id, a number, or a ruling.
pub(super) struct Answer(pub Reply);

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnswerVisitor).map(Self)
    }
}

struct AnswerVisitor;

impl<'de> Visitor<'de> for AnswerVisitor {
    type Value = Reply;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an option in quotes, a whole number, or a ruling as a table")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Reply, E> {
        i32::deserialize(number.into_deserializer()).map(Reply::Number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Reply, E> {
        text.parse().map(Reply::Option).map_err(E::custom)
    }

    fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Reply, M::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(table)).map(Reply::Ruling)
    }
}
