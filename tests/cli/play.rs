//! `fablehowl play`, as a user runs it.

use crate::folder::{Folder, as_windows_saves_it, example};

fn tie() -> &'static str {
    example(include_str!("../../docs/scenes.md"))
}

#[track_caller]
fn fails(old: &str, new: &str, passages: &[&str]) {
    assert!(tie().contains(old));
    Folder::with(&[("tie.toml", &tie().replace(old, new))]).expect(&["play", "tie.toml"], 1, passages);
}

#[test]
fn the_manual_s_scene_holds_however_it_was_saved() {
    let play = |text: &str| {
        let passages = ["Attack 15 = ", "takes 14 damage", "1 of 1 scene held."];
        Folder::with(&[("tie.toml", text)]).expect(&["play", "tie.toml"], 0, &passages)
    };
    assert_eq!(play(tie()), play(&as_windows_saves_it(tie())));
}

#[test]
fn a_folder_is_searched_and_one_failure_fails_the_run() {
    let wrong = tie().replace("health = 16", "health = 17");
    let pack = "[pack]\nid = \"mine\"\nname = \"Mine\"\ngame = \"hoe\"\n";
    let folder = Folder::with(&[("a/good.toml", tie()), ("a/b/bad.toml", &wrong), ("a/mine.toml", pack)]);
    let failure = "a/b/bad.toml, line 16, expect.bob.health: Expected 17, found 16.";
    folder.expect(&["play", "a"], 1, &[failure, "ok      a/good.toml", "1 of 2 scenes held."]);
    folder.expect(&["play", "a/good.toml", "gone.toml"], 1, &["gone.toml: There is no such file"]);
    folder.expect(&["play", "a/mine.toml"], 1, &["This is a pack"]);
}

#[test]
fn dice_and_answers_have_to_fit_exactly() {
    fails("[7, 10]", "[7]", &["line 10", "Too few dice"]);
    fails("[7, 10]", "[7, 10, 3]", &["Too many dice"]);
    fails("[7, 10]", "[21, 10]", &["A face of 21 is impossible"]);
    fails("[7, 10]", "[7, 10]\nanswers = [\"dodge\"]", &["Too many answers"]);
    fails("game = \"hoe\"", "game = \"hoe\"\nhabits = { defence = \"ask\" }", &["one of maneuvers, dodge"]);
}

#[test]
fn a_refusal_has_to_be_expected_and_has_to_come() {
    fails("opener = \"ann\"", "opener = \"bob\"", &["line 10: Refused: It is not"]);
    fails("[7, 10]", "[7, 10]\nrefused = \"turn\"", &["line 16", "went through"]);
}

#[test]
fn a_slip_is_named_with_its_line() {
    fails("targets =", "target =", &["line 14", "Did you mean \"targets\"?"]);
    fails("bob.health", "bob.helth", &["line 16", "Did you mean \"health\"?"]);
    fails("expect.bob", "expect.bobb", &["line 16", "Did you mean \"bob\"?"]);
    fails("dodge = 2", "dodje = 2", &["line 25", "dodje"]);
    fails("\"hoe\"", "\"chess\"", &["line 2", "chess"]);
    fails("[[step]]", "[[steps]]", &["line 10", "Did you mean \"step\"?"]);
    fails("\"bob\"]", "“bob”]", &["line 14", "curly quote"]);
    fails("expect.", "# ", &["expects nothing"]);
}

#[test]
fn every_kind_of_expectation_can_fail() {
    let untrue = [
        "fight = false",
        "round = 2",
        "order = [\"bob\", \"ann\"]",
        "creatures = [\"ann\"]",
        "purse = 1",
        "clock = \"Day 2\"",
        "spoils = { gold = 1 }",
        "log = [\"4 damage\"]",
        "not_log = [\"14 damage\"]",
        "figures.Attack = { total = 15, parts = { Sabre = 8 } }",
        "asked = [\"defend\"]",
        "bob.life = \"fallen\"",
        "bob.max_health = 16",
        "bob.numbers.dodge = 5",
        "bob.effects = \"stunned\"",
        "bob.marks = [\"casting\"]",
        "bob.carries.dagger = 1",
        "bob.wears = [\"dagger\"]",
        "bob.knows.rage = true",
        "bob.cannot.attack = \"turn\"",
        "bob.targets.attack = [\"bob\"]",
        "ann.can = [\"attack\"]",
    ];
    let written: Vec<_> = untrue.iter().map(|claim| format!("expect.{claim}")).collect();
    let lines: Vec<_> = (17..17 + untrue.len()).map(|line| format!("line {line}, expect.")).collect();
    fails("expect.acting = \"bob\"", &written.join("\n"), &lines.iter().map(String::as_str).collect::<Vec<_>>());
}
