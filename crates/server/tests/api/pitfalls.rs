//! Faults that similar tools have shipped, in every game. P9 and P10 are in `secrets`.

use std::{sync::Barrier, thread};

use serde_json::{Value, json};

use crate::{
    browser::{card_in, list},
    table::Table,
};

/// P6
#[test]
fn p6_two_hits_and_a_note_from_an_older_view_all_count() {
    for table in Table::in_each_game() {
        let (gm, together) = (&table.gm, &Barrier::new(3));
        let (whole, older_view) = (gm.health("ada"), gm.get("/creatures/ada").ok());
        thread::scope(|scope| {
            for amount in [3, 4] {
                scope.spawn(move || {
                    together.wait();
                    gm.command(json!({ "do": "wound", "who": ["ada"], "amount": amount })).ok();
                });
            }
            together.wait();
            let note = json!({ "text": "Owes the miller", "revision": older_view["gm_note_revision"] });
            gm.put("/creatures/ada/gm-note", note).ok();
        });
        assert_eq!(gm.health("ada"), whole - 7);
        assert_eq!(gm.get("/creatures/ada").ok()["gm_note"], "Owes the miller");
    }
}

#[test]
fn p6_a_text_from_an_older_view_overwrites_nobody() {
    let Table { gm, ann, site: _site, .. } = Table::new();
    let (first, second) = (json!({ "text": "Born at sea", "revision": 0 }), json!({ "text": "A spy", "revision": 0 }));
    assert_eq!(ann.put("/creatures/ada/story", first.clone()).ok()["revision"], 1);
    assert_eq!(ann.put("/creatures/ada/story", first).ok()["revision"], 1);
    gm.put("/creatures/ada/story", second).refused(409, "Someone else has changed");
    assert_eq!(gm.get("/creatures/ada").ok()["story"], "Born at sea");
}

#[test]
fn p8_a_phone_that_slept_sees_the_present_and_its_resent_command_applies_once() {
    for mut table in Table::in_each_game() {
        table.add_foe("foe", table.game.foes[0], json!({ "numbers": true }));
        table.fight(&["ada", "foe", "bo"]);
        let last_command = json!({ "key": "before sleeping", "command": { "do": "end_turn", "who": "ada" } });
        let asleep = table.ann.listen();
        table.ann.post("/commands", last_command.clone()).ok();
        table.answer_everything();
        table.end_turn();
        table.end_turn();
        // It is Ada's turn again, so the command would be accepted if it were new.
        let present = table.ann.table();
        assert_eq!(present["fight"]["acting"], "ada");

        assert_eq!(table.ann.listen().room()["table"], present);
        assert_eq!(table.ann.post("/commands", last_command.clone()).ok()["table"], present);
        drop(asleep);
        table.site.restart();
        assert_eq!(table.ann.post("/commands", last_command).ok()["table"], present);
    }
}

#[test]
fn p8_a_command_sent_many_times_at_once_applies_once() {
    let table = Table::new();
    let (whole, together) = (table.gm.health("ada"), Barrier::new(8));
    let hit = json!({ "key": "once", "command": { "do": "wound", "who": ["ada"], "amount": 1 } });
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (together.wait(), table.gm.post("/commands", hit.clone()).ok()));
        }
    });
    assert_eq!(table.gm.health("ada"), whole - 1);

    let rename = json!({ "key": "once", "command": { "do": "rename", "who": "ada", "name": "Adelaide" } });
    table.ann.post("/commands", rename).ok();
    assert_eq!(table.gm.card("ada")["name"], "Adelaide", "one seat's key used up another's");
}

#[test]
fn p13_names_survive_everywhere_as_text() {
    for mut table in Table::in_each_game() {
        for name in
            ["Žofie", "李梅", "\"Red\" O'Hara", "<b>Bold</b> &amp;", "🐺 Fang", "'); DROP TABLE seats;--", "a\\u0041"]
        {
            let player = table.site.join(&table.gm, name);
            let room = player.command(json!({ "do": "add_hero", "ready_made": table.game.hero, "name": name })).ok();
            let hero = list(&room["table"]["cards"]).last().unwrap()["id"].as_str().unwrap();
            player.put(&format!("/creatures/{hero}/story"), json!({ "text": name, "revision": 0 })).ok();
            player.put("/drafts/new", json!({ "name": name, "story": name, "step": "", "build": {} })).ok();
            table.gm.send("PATCH", "", json!({ "name": name }).to_string().as_bytes()).ok();
            table.site.restart();

            let (room, home) = (player.listen().room(), player.get("/api/home").ok());
            let page = player.get(&format!("/creatures/{hero}")).ok();
            for kept in [
                &room["name"],
                &room["me"]["name"],
                &card_in(&room["table"], hero)["name"],
                &page["story"],
                &home["campaigns"][0]["name"],
                list(&home["campaigns"][0]["heroes"]).last().unwrap(),
                &player.get("/drafts/new").ok()["name"],
            ] {
                assert_eq!(kept, name);
            }
            for path in ["/log".to_owned(), format!("/creatures/{hero}/timeline")] {
                let page = player.get(&path).ok();
                let line = list(&page["entries"]).last().unwrap()["lines"][0]["text"].as_str().unwrap();
                assert!(line.starts_with(name), "{line}");
            }
        }
    }
}

#[test]
fn p14_six_copies_keep_their_numbers_and_health_over_a_restart() {
    for mut table in Table::in_each_game() {
        let six = json!({ "do": "add_creatures", "creature": table.game.foes[0], "count": 6, "name": "Guard" });
        let room = table.gm.command(six).ok();
        let ids: Vec<_> = list(&room["table"]["cards"])[2..].iter().map(|card| card["id"].as_str().unwrap()).collect();
        for (number, id) in (1..).zip(&ids) {
            table.set_number(id, table.game.health, 20);
            table.wound(id, number);
        }
        table.gm.command(json!({ "do": "remove", "who": ids[1] })).ok();
        table.site.restart();

        let shown = |card: &Value| json!([card["id"], card["name"], card["health"]["now"]]);
        let kept: Vec<_> = list(&table.gm.table()["cards"])[2..].iter().map(shown).collect();
        assert_eq!(
            kept,
            [1, 3, 4, 5, 6].map(|number| json!([ids[number - 1], format!("Guard {number}"), 20 - number]))
        );
    }
}
