//! One step of a scene, as it is written.

use std::collections::VecDeque;

use fablehowl_campaign::{Command, Reply, Sender};
use fablehowl_rules::{
    Id,
    pack::{Fault, in_plain_words},
};
use serde::{Deserialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{
    expect::Expect,
    script::{Script, Spot, Written},
    shorthand::Answer,
};

const MOST_TIMES: u32 = 1000;

/// What a scene can do besides giving a command.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Aside {
    Undo {},
    Redo {},
    SetHabit {
        who: Id,
        habit: Id,
        answer: Id,
    },
    /// Ends everyone's turns until it is this creature's, in this round.
    Wait {
        round: Option<i32>,
        who: Option<Id>,
    },
}

const ASIDES: [&str; 4] = ["undo", "redo", "set_habit", "wait"];

#[derive(Clone, Debug)]
pub(super) enum Doing {
    Command(Box<Command>),
    Aside(Aside),
}

/// The dice and answers that a step has yet to give.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    pub dice: VecDeque<i32>,
    pub answers: VecDeque<Reply>,
}

pub(super) struct Step {
    pub spot: Spot,
    /// A step that does nothing only looks, and reads the log of the step before.
    pub doing: Option<Doing>,
    pub by: Sender,
    pub waive: bool,
    pub times: u32,
    pub lines: Lines,
    pub refused: Option<(String, Spot)>,
    pub expect: Option<Expect>,
}

impl Step {
    pub fn read(script: &Script, value: Written<'_>) -> Result<Self, Fault> {
        let span = value.span();
        let spot = script.spot(span.start, "");
        let table = &mut script.table(value, "step")?;
        let expect = table.remove("expect").map(|expect| Expect::read(script, expect)).transpose()?;
        if !table.contains_key("do") {
            if let Some(key) = table.keys().next() {
                let message = "A step without `do` can only `expect` something.";
                return Err(script.spot(key.span().start, key.get_ref()).fault(message));
            }
            if expect.is_none() {
                return Err(spot.fault("A step needs `do`, `expect` or both."));
            }
        }
        // The command `roll` has a `dice` of its own, which is notation.
        let has_notation = table.get("do").is_some_and(|word| word.get_ref().as_str() == Some("roll"));
        let dice = script.take(table, if has_notation { "faces" } else { "dice" })?;
        let answers = script.take::<Vec<Answer>>(table, "answers")?.into_iter().flat_map(|(answers, _)| answers);
        let lines = Lines {
            dice: dice.map(|(dice, _)| dice).unwrap_or_default(),
            answers: answers.map(|Answer(reply)| reply).collect(),
        };
        let by = match script.take::<String>(table, "by")? {
            Some((name, spot)) => player(&name).map_err(|cause| spot.fault(cause))?,
            None => Sender::Gm,
        };
        let waive = script.take(table, "waive")?.is_some_and(|(waive, _)| waive);
        let times = match script.take(table, "times")? {
            Some((times @ 1..=MOST_TIMES, _)) => times,
            Some((_, spot)) => return Err(spot.fault(format!("A step is done from 1 to {MOST_TIMES} times."))),
            None => 1,
        };
        let refused = script.take::<String>(table, "refused")?;
        if let Some((_, spot)) = refused.as_ref().filter(|(words, _)| words.trim().is_empty() || times > 1) {
            return Err(spot.fault("Give some words of the refusal, in a step that is done once."));
        }
        let doing = match table.get("do").map(|word| word.get_ref().as_str()) {
            Some(Some(word)) if ASIDES.contains(&word) => Some(Doing::Aside(tagged(script, table, &spot)?)),
            Some(_) => Some(Doing::Command(tagged(script, table, &spot)?)),
            None => None,
        };
        Ok(Self { spot, doing, by, waive, times, lines, refused, expect })
    }
}

/// A player is named freely, and their seat's id is that name. "gm" is the GM.
pub(super) fn player(name: &str) -> Result<Sender, String> {
    let seat: Id = name.parse()?;
    Ok(if seat.as_str() == "gm" { Sender::Gm } else { Sender::Player { seat, name: name.trim().to_owned() } })
}

/// serde forgets positions within a tagged enum. The key at fault is the one without which the complaint changes.
fn tagged<T: DeserializeOwned>(script: &Script, table: &DeTable<'_>, step: &Spot) -> Result<T, Fault> {
    let read = |table: DeTable<'_>| {
        let value = ValueDeserializer::from(Spanned::new(0..0, DeValue::Table(table)));
        T::deserialize(value).map_err(|error| error.message().to_owned())
    };
    read(table.clone()).map_err(|complaint| {
        let is_at_fault = |key: &str| {
            let mut rest = table.clone();
            rest.remove(key);
            read(rest).err().as_ref() != Some(&complaint)
        };
        let mut keys: Vec<_> = table.keys().filter(|_| !complaint.starts_with("missing field")).collect();
        keys.sort_by_key(|key| key.get_ref() == "do");
        let spot = keys.into_iter().find(|key| is_at_fault(key.get_ref()));
        let spot = spot.map_or(step.clone(), |key| script.spot(key.span().start, key.get_ref()));
        let more = match complaint.split_once(", expected") {
            Some((start, _)) if start.starts_with("unknown field") => {
                ", or a step's own `dice`, `answers`, `by`, `waive`, `times`, `refused`, `expect`"
            }
            _ => "",
        };
        spot.fault(in_plain_words(&format!("{complaint}{more}")))
    })
}
