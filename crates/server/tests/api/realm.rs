//! The camp and the journal over the API.

use serde_json::{Value, json};

use crate::{browser::list, table::Table};

fn texts(page: &Value) -> Vec<String> {
    let lines = list(&page["entries"]).iter().flat_map(|entry| list(&entry["lines"]));
    lines.map(|line| line["text"].as_str().unwrap().to_owned()).collect()
}

/// P17
#[test]
fn two_players_reach_for_the_last_item_at_once_and_one_gets_it() {
    for Table { gm, ann, bob, .. } in Table::in_each_game() {
        let kind = gm.get("/camp").ok()["plans"]["shops"][0]["id"].take();
        gm.command(json!({ "do": "set_place", "place": { "name": "Town" }, "go": true })).ok();
        gm.command(json!({ "do": "open_shop", "kind": kind, "id": "shop" })).ok();
        let ware = ann.get("/camp?who=ada").ok()["shops"][0]["wares"][0].take();
        let (item, price) = (&ware["goods"]["item"], ware["price"]["total"].as_i64().unwrap());
        gm.command(json!({ "do": "stock_shop", "shop": "shop", "item": item, "count": 1 })).ok();
        let gold =
            || ["ada", "bo"].map(|who| gm.get(&format!("/camp?who={who}")).ok()["shopper"]["gold"].as_i64().unwrap());
        let before = gold();

        let buy = |who| json!({ "do": "buy", "who": who, "shop": "shop", "item": item });
        let mut statuses = std::thread::scope(|scope| {
            [scope.spawn(|| ann.command(buy("ada")).status), scope.spawn(|| bob.command(buy("bo")).status)]
                .map(|it| it.join().unwrap())
        });
        statuses.sort();
        assert_eq!(statuses, [200, 409]);
        assert_eq!(gold().iter().sum::<i64>(), before.iter().sum::<i64>() - price);
        assert_eq!(texts(&bob.get("/ledger").ok()).len(), 1);
        gm.press("undo").ok();
        assert_eq!(texts(&bob.get("/ledger").ok()), [""; 0]);
    }
}

/// P9, H70
#[test]
fn what_the_gm_prepares_changes_nothing_that_a_player_receives() {
    for Table { gm, ann, .. } in Table::in_each_game() {
        let quest = |notes: &str| {
            let objectives = json!([{ "text": "Find the bell" }, { "text": notes, "secret": true }]);
            let quest = json!({ "id": "bell", "title": "The Bell", "kind": "main", "notes": notes, "gold": notes.len(), "objectives": objectives });
            gm.command(json!({ "do": "set_quest", "quest": quest })).ok();
        };
        quest("It was the butler");
        gm.command(json!({ "do": "start_quest", "quest": "bell" })).ok();
        let everything = || ["", "/camp?who=ada", "/journal", "/ledger", "/log"].map(|path| ann.get(path).text());
        let (before, plans) = (everything(), gm.get("/camp").ok()["plans"].take());

        quest("It was the vicar all along");
        for command in [
            json!({ "do": "set_quest", "quest": { "title": "The Crypt", "kind": "side" } }),
            json!({ "do": "set_circle", "circle": { "id": "cult", "name": "The Cult", "kind": "faction", "hidden": true } }),
            json!({ "do": "change_reputation", "circle": "cult", "amount": -40, "reason": "Too curious" }),
            json!({ "do": "set_place", "place": { "id": "port", "name": "Port", "region": "Coast" } }),
            json!({ "do": "open_shop", "kind": plans["shops"][0]["id"], "place": "port" }),
            json!({ "do": "begin_event", "kind": plans["events"][0]["kind"], "region": "Coast" }),
        ] {
            gm.command(command).ok();
        }
        assert_eq!(everything(), before);
        assert!(before[2].contains("Find the bell") && !before.concat().contains("butler"));
        assert_eq!(ann.get("/camp?who=bo").ok()["shopper"], Value::Null);

        gm.command(json!({ "do": "pass_time", "minutes": 8 * 24 * 60 })).ok();
        assert_eq!(gm.get("/journal").ok()["quests"][0]["warnings"], json!(["Nothing done for 8 days"]));
    }
}

#[test]
fn a_recap_has_only_what_the_players_heard_since_the_last_one() {
    let Table { site: _site, gm, ann, .. } = Table::new();
    gm.command(json!({ "do": "end_night", "recap": "We met." })).ok();
    gm.command(json!({ "do": "set_circle", "circle": { "name": "The Cult", "kind": "faction", "hidden": true } })).ok();
    gm.command(json!({ "do": "set_place", "place": { "name": "Nowhere" }, "go": true })).ok();
    gm.press("undo").ok();
    gm.command(json!({ "do": "set_place", "place": { "name": "Harrow" }, "go": true })).ok();
    ann.command(json!({ "do": "roll", "dice": "d6" })).ok();
    assert_eq!(gm.get("/recap").ok()["text"], "The party comes to Harrow.");
    assert_eq!(ann.get("/journal").ok()["nights"][0]["recap"], "We met.");
}

/// P9, H55, H57, H66, H73
#[test]
fn rooms_traps_and_diseases_that_nobody_has_met_change_nothing_that_a_player_receives() {
    for Table { gm, ann, game, .. } in Table::in_each_game() {
        let entries = gm.get("/catalog").ok()["entries"].take();
        let first = |kind: &str| list(&entries).iter().find(|it| it["kind"] == kind).map(|it| it["id"].clone());
        let room = |id: &str, room: Value| {
            let mut order = json!({ "id": id, "place": "mill", "name": id });
            order.as_object_mut().unwrap().extend(room.as_object().unwrap().clone());
            gm.command(json!({ "do": "set_room", "room": order })).ok();
        };
        gm.command(json!({ "do": "set_place", "place": { "id": "mill", "name": "Mill" }, "go": true })).ok();
        room("hall", json!({}));
        room("loft", json!({ "exits": ["hall"] }));
        gm.command(json!({ "do": "enter_room", "room": "hall" })).ok();
        let everything = || ["", "/camp?who=ada", "/creatures/ada", "/log", "/catalog"].map(|it| ann.get(it).text());
        let before = everything();

        let foes = json!([{ "creature": game.foes[0], "count": 2 }]);
        room("loft", json!({ "exits": ["hall"], "name": "Lair", "foes": foes, "chest": { "gold": 90 } }));
        gm.command(json!({ "do": "lay_trap", "trap": first("trap").unwrap() })).ok();
        let hides = |it: &&Value| it["kind"] == "disease" && it["rules"][0].as_str().unwrap().ends_with("hidden.");
        for disease in list(&entries).iter().filter(hides) {
            gm.command(json!({ "do": "expose", "who": ["ada"], "disease": disease["id"], "certain": true })).ok();
        }
        assert_eq!(everything(), before);
        assert!(gm.table()["prompts"].to_string().contains("nobody has found"));
    }
}

/// P9
#[test]
fn the_picture_of_a_place_is_kept_from_players_until_the_party_comes_there() {
    let Table { site: _site, gm, ann, .. } = Table::new();
    gm.command(json!({ "do": "set_place", "place": { "id": "mill", "name": "Mill" } })).ok();
    gm.send("PUT", "/places/mill/picture", b"\x89PNG\r\n\x1a\n").ok();
    let [hidden, missing] = ["mill", "moon"].map(|place| ann.get(&format!("/places/{place}/picture")));
    assert_eq!((hidden.status, hidden.text()), (404, missing.text()));
    gm.command(json!({ "do": "go_to", "place": "mill" })).ok();
    assert_eq!(ann.get("/places/mill/picture").status, 200);
}

/// P13
#[test]
fn a_chat_message_is_said_once_and_stays_as_it_was_typed() {
    let Table { site: _site, ann, bob, .. } = Table::new();
    let text = "<b>'); DROP TABLE chat; --";
    (0..2).for_each(|_| _ = ann.post("/chat", json!({ "key": "once", "text": text })).ok());
    ann.post("/chat", json!({ "key": "long", "text": "a".repeat(1001) })).refused(400, "at most 1000");
    let heard = bob.get("/chat").ok();
    assert_eq!(list(&heard).iter().map(|message| &message["text"]).collect::<Vec<_>>(), [text]);
}
