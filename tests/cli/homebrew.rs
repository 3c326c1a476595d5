//! The examples of docs/homebrew.md, and the commands that it names.

use std::process::Command;

use serde_json::Value;

use crate::folder::{Folder, as_windows_saves_it};

fn examples(language: &str) -> String {
    let page = include_str!("../../docs/homebrew.md");
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

const SCENE: &str = r#"
title = "The fire sword burns on a critical hit alone, and Stoke is 2 strong at level 1"
game = "hoe"
packs = ["embers.toml"]
habits = { defence = "dodge" }
given = [
    { do = "add_creatures", creature = "knight", id = "ann", side = "party" },
    { do = "add_creatures", creature = "post", id = "post" },
    { do = "start_fight", opener = "ann" },
]
step = [
    { do = "act", who = "ann", action = "attack", targets = ["post"], dice = [10, 10], expect.post.effects = [] },
    { do = "wait", who = "ann" },
    { do = "act", who = "ann", action = "stoke", expect.ann.effects = [{ kind = "stoked", strength = 2 }] },
    { do = "act", who = "ann", action = "attack", targets = ["post"], dice = [20, 10], expect.post.effects = ["burning"] },
]
creature = [
    { id = "knight", name = "Knight", health = 50, attack = 9, maneuvers = 0, dodge = 0, worn = ["fire-sword"], grants = ["stoke"] },
    { id = "post", name = "Post", health = 500, attack = 0, maneuvers = 0, dodge = 0 },
]
"#;

#[test]
fn the_examples_make_one_pack_that_does_what_the_page_says() {
    let folder = Folder::with(&[("embers.toml", &examples("toml")), ("scene.toml", SCENE)]);
    folder.expect(&["pack", "check", "embers.toml", "--entries"], 0, &["Ember knight", "No faults in Embers."]);
    folder.expect(&["play", "scene.toml"], 0, &["Burning"]);
}

#[test]
fn the_spreadsheet_becomes_a_pack() {
    let (sheet, args) = (examples("csv"), ["pack", "from-csv", "hoe", "item", "arms.csv"]);
    let pack = Folder::with(&[("arms.csv", &as_windows_saves_it(&sheet))]).expect(&args, 0, &["value = 1200"]);
    let passages = ["Longsword", "Falchion", "Entries added or changed: 2."];
    Folder::with(&[("arms.toml", &pack)]).expect(&["pack", "check", "arms.toml", "--entries"], 0, &passages);
    Folder::with(&[("arms.csv", &sheet.replace("heavy", "hevy"))]).expect(&args, 2, &["row 3, column weapon.type"]);
}

#[test]
fn each_game_prints_its_schema() {
    for (game, field) in [("hoe", "health_per_level"), ("fofl", "hit_die")] {
        let printed = Command::new(env!("CARGO_BIN_EXE_fablehowl")).args(["pack", "schema", game]).output().unwrap();
        let schema: Value = serde_json::from_slice(&printed.stdout).unwrap();
        let class = &schema["properties"]["class"]["items"];
        assert!(
            class["required"].as_array().unwrap().contains(&field.into()) && class["additionalProperties"] == false
        );
    }
}
