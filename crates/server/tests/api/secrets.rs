//! What the GM hides reaches no player, in any game.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{
    browser::{Browser, list},
    table::{GAMES, Game, Table},
};

const VEILED: [&str; 2] = ["figure", "lurker"];

/// Everything that Ann can fetch, and every refusal that she can earn by naming this creature.
fn about(ann: &Browser, who: &str) -> Vec<String> {
    let page = format!("/creatures/{who}");
    let answers = [
        ann.get(&page),
        ann.get(&format!("{page}/timeline")),
        ann.get(&format!("{page}/portrait")),
        ann.delete(&format!("{page}/portrait")),
        ann.put(&format!("{page}/story"), json!({ "text": "", "revision": 7 })),
        ann.put(&format!("{page}/habits/any"), json!({ "answer": "ask" })),
        ann.put(&format!("/drafts/{who}"), json!({ "name": "", "story": "", "step": "", "build": {} })),
        ann.post("/builder", json!({ "who": who })),
        ann.command(json!({ "do": "claim_hero", "who": who })),
        ann.command(json!({ "do": "end_turn", "who": who })),
        ann.command(json!({ "do": "act", "who": "ada", "action": "no-such-thing", "targets": [who] })),
    ];
    assert!(answers.iter().all(|answer| answer.status >= 400));
    answers.iter().map(|answer| format!("{} {:?} {}", answer.status, answer.headers, answer.text())).collect()
}

fn all_that_ann_gets(Table { ann, .. }: &Table) -> Vec<String> {
    let pages = ["", "/log", "/catalog", "/creatures/ada", "/creatures/ada/timeline", "/creatures/bo"];
    let answers = pages.map(|path| ann.get(path)).into_iter().chain([ann.post("/builder", json!({}))]);
    let answers = answers.inspect(|answer| drop(answer.ok())).map(|it| format!("{:?} {}", it.headers, it.text()));
    answers.chain(VEILED.iter().flat_map(|who| about(ann, who))).collect()
}

#[track_caller]
fn assert_same(first: &[String], second: &[String]) {
    assert_eq!(first.len(), second.len());
    for (place, (first, second)) in first.iter().zip(second).enumerate().filter(|(_, (first, second))| first != second)
    {
        let same = first.chars().zip(second.chars()).take_while(|(a, b)| a == b).count();
        let near = |text: &str| text.chars().skip(same.saturating_sub(200)).take(400).collect::<String>();
        assert_eq!(near(first), near(second), "in answer {place}");
    }
}

/// `figure` is seen under another name, without its numbers. `lurker` is not seen at all.
fn veiled_table(game: &'static Game, lurker: &str) -> Table {
    let table = Table::of(game);
    table.add_foe("figure", game.foes[0], json!({ "alias": "Hooded figure", "numbers": true }));
    table.add_foe("lurker", lurker, json!({ "hidden": true, "numbers": true }));
    table
}

/// Gives both creatures this name and these texts, and sets every number that their sheets have.
fn set_secrets(table: &Table, name: &str, number: i32) {
    let gm = &table.gm;
    for who in VEILED {
        gm.command(json!({ "do": "rename", "who": who, "name": name })).ok();
        let page = gm.get(&format!("/creatures/{who}")).ok();
        let numbers = list(&page["sheet"]["facts"]["groups"]).iter().flat_map(|group| list(&group["numbers"]));
        numbers.filter_map(|it| it["key"].as_str()).for_each(|key| table.set_number(who, key, number));
        table.set_number(who, table.game.health, number * 10);
        gm.put(&format!("/creatures/{who}/story"), json!({ "text": name, "revision": page["story_revision"] })).ok();
        gm.send("PUT", &format!("/creatures/{who}/portrait"), &[b"\x89PNG", name.as_bytes()].concat()).ok();
    }
    let revision = &gm.get("/creatures/ada").ok()["gm_note_revision"];
    gm.put("/creatures/ada/gm-note", json!({ "text": name, "revision": revision })).ok();
    gm.command(json!({ "do": "roll", "dice": number.to_string(), "secret": true })).ok();
}

#[test]
fn p9_changing_hidden_names_and_numbers_changes_no_byte_that_a_player_receives() {
    for game in GAMES {
        let table = veiled_table(game, game.foes[1]);
        table.fight(&["ada", "lurker", "figure", "bo"]);
        table.ann.command(json!({ "do": "rename", "who": "ada", "name": "Adelaide" })).ok();
        let mut socket = table.ann.listen();
        let everything = || [all_that_ann_gets(&table), vec![table.ann.get("/api/home").text()]].concat();
        let (heard, before) = (socket.room(), everything());

        set_secrets(&table, "Count Orlok", 37);
        table.wound("lurker", 3);
        table.gm.press("undo").ok();
        assert_eq!(table.gm.card("figure")["name"], "Count Orlok");
        assert_eq!(table.gm.health("figure"), 370);
        assert_same(&before, &everything());
        let secret_step = table.gm.table()["undo"]["id"].as_str().unwrap().to_owned();
        assert_eq!(table.ann.get(&format!("/log?before={secret_step}")), table.ann.get("/log?before=none"));

        // The socket's next room is the next public change, and is numbered as if nothing had come between.
        table.gm.send("PATCH", "", br#"{"name": "Fridays"}"#).ok();
        let next = socket.room();
        assert_eq!(next["name"], "Fridays");
        assert_eq!(next["revision"], heard["revision"].as_u64().unwrap() + 1);
    }
}

/// Random ids differ between two campaigns, so each is replaced by its place in the order of appearance.
fn without_random_ids(answers: &[String]) -> Vec<String> {
    let mut seen = HashMap::new();
    let mut plain = |piece: &str| match piece.len() {
        12 | 16 if piece.chars().all(|letter| letter.is_ascii_hexdigit()) => {
            let next = seen.len();
            format!("id {}", seen.entry(piece.to_owned()).or_insert(next))
        }
        _ => piece.to_owned(),
    };
    answers.iter().map(|answer| answer.split('"').map(&mut plain).collect::<Vec<_>>().join("\"")).collect()
}

/// The first thing on offer that can be aimed at this creature.
fn aimed_at(table: &Value, target: &str) -> Value {
    let can_aim = |offer: &&Value| {
        let candidates = offer["targeting"]["candidates"].as_array();
        offer["barred"].is_null() && candidates.is_some_and(|all| all.iter().any(|it| it["id"] == target))
    };
    let mut command = list(&table["turn"]["offers"]).iter().find(can_aim).unwrap()["command"].clone();
    command["targets"] = json!([target]);
    command
}

/// Ada attacks the figure and fails, whatever its numbers; the GM wounds it; and it begins an attack on her.
fn fight_with_secrets(game: &'static Game, lurker: &str, name: &str, number: i32) -> Vec<String> {
    let table = veiled_table(game, lurker);
    let Table { gm, ann, bob, .. } = &table;
    set_secrets(&table, name, number);
    for browser in [gm, ann, bob] {
        browser.put("/real-dice", json!({ "on": true })).ok();
    }
    table.fight(&["ada", "figure", "lurker", "bo"]);
    let mut received = vec![ann.command(aimed_at(&ann.table(), "figure")).ok().to_string()];
    table.answer_everything();
    table.wound("figure", 5);
    received.extend(all_that_ann_gets(&table));
    if table.acting() == "ada" {
        table.end_turn();
    }
    gm.command(aimed_at(&gm.table(), "ada")).ok();
    received.extend(all_that_ann_gets(&table));
    received.push(ann.listen().hear().unwrap());
    without_random_ids(&received)
}

#[test]
fn p9_two_fights_that_differ_only_in_secrets_look_the_same_to_a_player() {
    for game in GAMES {
        let first = fight_with_secrets(game, game.foes[0], "Count Orlok", 40);
        assert_same(&first, &fight_with_secrets(game, game.foes[1], "Mab", 55));
        assert!(first.concat().contains("Hooded figure"));
    }
}

#[test]
fn p9_a_hidden_creature_is_refused_in_the_same_words_as_one_that_is_not_there() {
    for game in GAMES {
        let table = veiled_table(game, game.foes[1]);
        assert_same(&about(&table.ann, "lurker"), &about(&table.ann, "nobody"));
    }
}

#[test]
fn p10_a_hidden_creatures_turn_leaves_no_gap_marker_or_count() {
    for game in GAMES {
        let table = veiled_table(game, game.foes[1]);
        table.fight(&["ada", "lurker", "figure", "bo"]);
        table.end_turn();
        assert_eq!(table.acting(), "lurker");
        let (during, seen) = (all_that_ann_gets(&table), table.ann.table());
        assert_eq!(seen["fight"]["order"], json!(["ada", "figure", "bo"]));
        assert_eq!(seen["fight"]["acting"], "figure");
        assert_eq!(list(&seen["cards"]).len(), 3);
        assert!(!during.concat().contains("lurker"));

        table.end_turn();
        assert_eq!(table.acting(), "figure");
        assert_same(&during, &all_that_ann_gets(&table));
    }
}
