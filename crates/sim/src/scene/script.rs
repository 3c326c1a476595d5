//! Reading a scene's file, so that every slip names its line and field.

use std::{collections::BTreeMap, sync::Arc};

use fablehowl_rules::{
    Id,
    pack::{Fault, Faults, PackFile, in_plain_words, syntax_slip},
};
use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{Scene, step::Step};

/// A kind of file that is set up as a scene is.
pub(super) struct Form {
    pub noun: &'static str,
    /// Any other top-level key belongs to the file's own pack.
    pub keys: &'static [&'static str],
}

const SCENE: Form = Form { noun: "scene", keys: &["title", "game", "proves", "packs", "habits", "given", "step"] };

pub(super) type Written<'s> = Spanned<DeValue<'s>>;

/// A place in a scene, kept so that a failure can point to it.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    file: Arc<str>,
    pub line: usize,
    field: String,
}

impl Spot {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { file: self.file.to_string(), line: self.line, field: self.field.clone(), message: message.into() }
    }
}

pub(super) struct Script {
    file: Arc<str>,
    line_ends: Vec<usize>,
}

impl Script {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    pub fn spot(&self, offset: usize, field: &str) -> Spot {
        Spot { file: self.file.clone(), line: self.line(offset), field: field.to_owned() }
    }

    pub fn read<T: DeserializeOwned>(&self, value: Written<'_>, field: &str) -> Result<T, Fault> {
        let start = value.span().start;
        serde_path_to_error::deserialize(ValueDeserializer::from(value)).map_err(|error| {
            let path = error.path().to_string();
            let field = if path == "." { field.to_owned() } else { format!("{field}.{path}") };
            let offset = error.inner().span().map_or(start, |span| span.start);
            self.spot(offset, &field).fault(in_plain_words(error.inner().message()))
        })
    }

    /// Takes a key out of a table and reads it.
    pub fn take<T: DeserializeOwned>(&self, table: &mut DeTable<'_>, key: &str) -> Result<Option<(T, Spot)>, Fault> {
        let read = |value: Written<'_>| {
            let spot = self.spot(value.span().start, key);
            Ok((self.read(value, key)?, spot))
        };
        table.remove(key).map(read).transpose()
    }

    pub fn table<'s>(&self, value: Written<'s>, field: &str) -> Result<DeTable<'s>, Fault> {
        let spot = self.spot(value.span().start, field);
        match value.into_inner() {
            DeValue::Table(table) => Ok(table),
            other => Err(spot.fault(format!("This should be a table, and is {}.", a_kind(&other)))),
        }
    }

    fn steps(&self, table: &mut DeTable<'_>, key: &str, faults: &mut Vec<Fault>) -> Vec<Step> {
        let Some(value) = table.remove(key) else { return Vec::new() };
        let spot = self.spot(value.span().start, key);
        let DeValue::Array(steps) = value.into_inner() else {
            faults.push(spot.fault(format!("Start each step with [[{key}]], in double brackets, or give a list.")));
            return Vec::new();
        };
        steps.into_iter().filter_map(|step| Step::read(self, step).map_err(|fault| faults.push(fault)).ok()).collect()
    }

    /// A line of TOML belongs to one top-level key: the one that last began something.
    fn without_the_scene(&self, text: &str, table: &DeTable<'_>, form: &Form) -> String {
        let mut is_pack_from = BTreeMap::new();
        for (key, value) in table {
            let is_pack = !form.keys.contains(&&**key.get_ref());
            let mut within = vec![value];
            is_pack_from.insert(self.line(key.span().start), is_pack);
            while let Some(value) = within.pop() {
                is_pack_from.insert(self.line(value.span().start), is_pack);
                match value.get_ref() {
                    DeValue::Array(values) => within.extend(values),
                    DeValue::Table(table) => within.extend(table.values()),
                    _ => {}
                }
            }
        }
        let is_pack = |line: usize| is_pack_from.range(..=line).next_back().is_some_and(|(_, is_pack)| *is_pack);
        text.split_inclusive('\n').zip(1..).map(|(text, line)| if is_pack(line) { text } else { "\n" }).collect()
    }
}

impl Scene {
    pub fn read(file: &PackFile) -> Result<Self, Faults> {
        let (scene, script, _) = Self::read_as(file, &SCENE)?;
        if scene.steps.iter().all(|step| step.refused.is_none() && step.expect.is_none()) {
            let message = "This scene expects nothing. Give one of its steps `expect` or `refused`.";
            return Err(Faults(vec![script.spot(0, "").fault(message)]));
        }
        Ok(scene)
    }

    /// Also returns the keys that are left for the caller to read.
    pub(super) fn read_as<'f>(
        PackFile { path, text }: &'f PackFile,
        form: &Form,
    ) -> Result<(Self, Script, DeTable<'f>), Faults> {
        let noun = form.noun;
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let script = Script { file: path.as_str().into(), line_ends };
        let only = |fault: Fault| Faults(vec![fault]);
        let top = script.spot(0, "");
        let parsed = DeTable::parse(text).map_err(|error| {
            only(script.spot(error.span().map_or(0, |span| span.start), "").fault(syntax_slip(text, &error)))
        });
        let mut table = parsed?.into_inner();
        if let Some(manifest) = table.get("pack").filter(|pack| pack.get_ref().is_table()) {
            let message = format!("This is a pack, not a {noun}. Check it with `fablehowl pack check`.");
            return Err(only(script.spot(manifest.span().start, "pack").fault(message)));
        }
        let mut faults: Vec<Fault> = table.keys().filter_map(|key| misspelt(&script, key, form)).collect();
        Faults(faults.clone()).or(())?;
        let own_pack = PackFile { path: path.clone(), text: script.without_the_scene(text, &table, form) };

        let title = script.take::<String>(&mut table, "title").map_err(only)?;
        let title = title.filter(|(title, _)| !title.trim().is_empty());
        let (title, _) =
            title.ok_or_else(|| only(top.fault(format!("A {noun} needs a title, such as title = \"The ford\"."))))?;
        let game = script.take(&mut table, "game").map_err(only)?;
        let (game, game_spot) =
            game.ok_or_else(|| only(top.fault(format!("A {noun} needs a game, such as game = \"hoe\"."))))?;
        script.take::<Vec<String>>(&mut table, "proves").map_err(only)?;
        let packs = script.take::<Vec<String>>(&mut table, "packs").map_err(only)?.into_iter();
        let packs = packs.flat_map(|(paths, spot)| paths.into_iter().map(move |path| (path, spot.clone()))).collect();
        let habits = script.take::<BTreeMap<Id, Id>>(&mut table, "habits").map_err(only)?.into_iter();
        let habits =
            habits.flat_map(|(all, spot)| all.into_iter().map(move |(id, answer)| (id, (answer, spot.clone()))));

        let mut steps = script.steps(&mut table, "given", &mut faults);
        steps.extend(script.steps(&mut table, "step", &mut faults));
        Faults(faults).or((
            Self { title, game, game_spot, packs, own_pack, habits: habits.collect(), steps },
            script,
            table,
        ))
    }
}

/// A near miss of one of the scene's own keys, which would otherwise be blamed on its pack.
fn misspelt(script: &Script, key: &Spanned<toml::de::DeString<'_>>, form: &Form) -> Option<Fault> {
    let word = &**key.get_ref();
    let is_near = |known: &&str| strsim::damerau_levenshtein(&word.to_lowercase(), known) <= 1;
    let meant = form.keys.iter().copied().find(is_near).filter(|meant| *meant != word)?;
    Some(
        script
            .spot(key.span().start, word)
            .fault(format!("A {} has no such field. Did you mean \"{meant}\"?", form.noun)),
    )
}

fn a_kind(value: &DeValue<'_>) -> &'static str {
    match value {
        DeValue::String(_) => "text",
        DeValue::Array(_) => "a list",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date",
        _ => "a number",
    }
}
