//! What a step may expect. Lists are exact wherever they can be, so that a misspelt entry cannot pass by being absent.

use std::collections::BTreeMap;

use fablehowl_campaign::{Life, Presence, Side, Viewer};
use fablehowl_rules::{Id, pack::Fault, unknown_word};
use serde::{Deserialize, de::DeserializeOwned};
use strum::VariantNames;
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use super::{
    script::{Script, Spot, Written},
    shorthand::{HasMainField, Several},
    step::player,
};

pub(super) struct Expect {
    pub viewer: Viewer,
    pub of_the_table: Vec<(OfTheTable, Spot)>,
    pub of_creatures: Vec<(Id, OfACreature, Spot)>,
}

#[derive(Debug, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum OfTheTable {
    Fight(bool),
    Round(i32),
    Order(Vec<Id>),
    Acting(Id),
    /// Everyone the viewer sees, in order of arrival.
    Creatures(Vec<Id>),
    Purse(i32),
    Clock(String),
    Spoils(Spoils),
    /// Words that the step's log has, in this order.
    Log(Vec<String>),
    NotLog(Vec<String>),
    /// Every figure of the step's log with each label.
    Figures(BTreeMap<String, Several<Number>>),
    /// Words of each question that the step put to the viewer, other than for dice.
    Asked(Vec<String>),
    /// Words of each card about what is going on between fights.
    Prompts(Vec<String>),
    /// How many of each item the party has in common.
    Goods(BTreeMap<Id, i32>),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OfACreature {
    Name(String),
    Summary(String),
    Side(Side),
    Presence(Presence),
    Life(Life),
    Health(i32),
    MaxHealth(i32),
    Shield(i32),
    /// "Unhurt", "Badly hurt".
    Looks(String),
    /// The viewer sees none of its numbers.
    Secret(bool),
    Yours(bool),
    Level(i32),
    Experience(i32),
    Gold(i32),
    Banked(i32),
    Unspent(String),
    Numbers(BTreeMap<String, Several<Number>>),
    Effects(Several<Effect>),
    Marks(Vec<String>),
    Pools(BTreeMap<String, i32>),
    Slots(BTreeMap<String, String>),
    At([i16; 2]),
    Carries(BTreeMap<Id, i32>),
    Wears(Vec<Id>),
    /// Words of the card of each thing worn or carried.
    Gear(Vec<String>),
    Knows(BTreeMap<Id, bool>),
    Can(Vec<String>),
    /// Offers, each with words of the reason it is barred.
    Cannot(BTreeMap<String, String>),
    Targets(BTreeMap<String, Vec<Id>>),
}

/// What is left out is nothing, so `{}` is no reward.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Spoils {
    pub experience: i32,
    pub gold: i32,
    pub items: BTreeMap<Id, i32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Number {
    pub total: i32,
    /// Amounts, by words of their labels.
    #[serde(default)]
    pub parts: BTreeMap<String, i32>,
    #[serde(default)]
    pub outweighed: BTreeMap<String, i32>,
    /// Words of parts that rest on a house ruling.
    #[serde(default)]
    pub house: Vec<String>,
}

impl HasMainField for Number {
    const MAIN: &'static str = "total";
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Effect {
    pub kind: Id,
    pub name: Option<String>,
    pub strength: Option<i32>,
    pub rounds: Option<i32>,
    pub lasts: Option<String>,
    pub outweighed: Option<bool>,
}

impl HasMainField for Effect {
    const MAIN: &'static str = "kind";
}

impl Expect {
    pub fn read(script: &Script, value: Written<'_>) -> Result<Self, Fault> {
        let spot = script.spot(value.span().start, "expect");
        let mut table = script.table(value, "expect")?;
        let viewer = match script.take::<String>(&mut table, "as")? {
            Some((name, spot)) => player(&name).map_err(|cause| spot.fault(cause))?.viewer(),
            None => Viewer::Gm,
        };
        let mut expect = Self { viewer, of_the_table: Vec::new(), of_creatures: Vec::new() };
        for (key, value) in table {
            let (word, field) = (key.get_ref().to_string(), format!("expect.{}", key.get_ref()));
            let spot = script.spot(key.span().start, &field);
            if OfTheTable::VARIANTS.contains(&&*word) {
                expect.of_the_table.push(claim(script, key, value, "expect")?);
                continue;
            }
            let DeValue::Table(claims) = value.into_inner() else {
                let known = unknown_word(&word, OfTheTable::VARIANTS.iter().copied());
                return Err(spot.fault(format!("{known} For a creature, write it like expect.orc.{word}.")));
            };
            if claims.is_empty() {
                return Err(spot.fault(NOTHING));
            }
            let who = word.parse().map_err(|cause: String| spot.fault(cause))?;
            for (key, value) in claims {
                let (claim, spot) = claim(script, key, value, &field)?;
                expect.of_creatures.push((who, claim, spot));
            }
        }
        if expect.of_the_table.is_empty() && expect.of_creatures.is_empty() {
            Err(spot.fault(NOTHING))
        } else {
            Ok(expect)
        }
    }
}

const NOTHING: &str = "This expects nothing.";

/// Reads `key = value` as the variant of that name.
fn claim<'s, T: DeserializeOwned>(
    script: &Script,
    key: Spanned<DeString<'s>>,
    value: Written<'s>,
    within: &str,
) -> Result<(T, Spot), Fault> {
    let spot = script.spot(key.span().start, &format!("{within}.{}", key.get_ref()));
    let is_empty = match value.get_ref() {
        DeValue::Table(table) => table.is_empty() && !["spoils", "goods"].contains(&&**key.get_ref()),
        DeValue::Array(list) => list.is_empty() && ["log", "not_log", "can"].contains(&&**key.get_ref()),
        _ => false,
    };
    let span = key.span();
    let claim = script.read(Spanned::new(span, DeValue::Table(DeTable::from_iter([(key, value)]))), within)?;
    if is_empty { Err(spot.fault(NOTHING)) } else { Ok((claim, spot)) }
}
