//! What is kept, and how it comes back.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    browser::{list, new_key},
    site::Site,
    table::Table,
};

fn count(site: &Site, rows: &str) -> i64 {
    site.file().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

fn gold(table: &Table) -> i64 {
    table.gm.get("/creatures/ada").ok()["sheet"]["gold"].as_i64().unwrap()
}

/// Gives Ada one gold piece in each step.
fn pay(table: &Table, steps: i64) {
    for _ in 0..steps {
        table.gm.command(json!({ "do": "change_gold", "who": "ada", "carried": 1 })).ok();
    }
}

#[test]
fn an_open_question_survives_a_restart_with_the_dice_already_given() {
    for mut table in Table::in_each_game() {
        table.ann.put("/real-dice", json!({ "on": true })).ok();
        let room = table.ann.command(json!({ "do": "roll", "dice": "d6 + d8" })).ok();
        table.ann.answer(&room["table"]["questions"][0], json!({ "faces": [7] })).refused(409, "no face of 7");
        let before = table.ann.answer(&room["table"]["questions"][0], json!({ "faces": [5] })).ok()["table"].take();
        table.site.restart();

        assert_eq!(table.ann.table(), before);
        let room = table.ann.answer(&before["questions"][0], json!({ "faces": [8] })).ok();
        assert_eq!(list(&room["table"]["log"]).last().unwrap()["lines"][0]["figures"][0]["value"]["total"], 13);
    }
}

#[test]
fn undo_restores_exactly_and_redo_rolls_nothing_anew_even_over_a_restart() {
    for mut table in Table::in_each_game() {
        let (cards, cost) = (table.gm.table()["cards"].take(), table.gm.get("/catalog").ok()["costs"][0]["id"].take());
        let ruling = json!({ "cost": cost, "targets": ["bo"], "damage": "1 + 20d100 / 1000" });
        table.gm.command(json!({ "do": "improvise", "who": "ada", "text": "Trips Bo", "ruling": ruling })).ok();
        let done = table.gm.table();
        assert_ne!(done["cards"], cards);

        table.gm.press("undo").ok();
        table.site.restart();
        let undone = table.gm.table();
        assert_eq!((&undone["cards"], &list(&undone["log"]).last().unwrap()["undone"]), (&cards, &json!(true)));
        assert_eq!(table.gm.press("redo").ok()["table"], done);
        table.site.restart();
        assert_eq!(table.gm.table(), done);
        assert_eq!(count(&table.site, "log WHERE kind IN ('undo', 'redo')"), 2);
    }
}

#[test]
fn undo_costs_nobody_their_seat_or_their_typing() {
    let table = Table::new();
    table.wound("ada", 1);
    let cy = table.site.join(&table.gm, "Cy");
    cy.put("/drafts/new", json!({ "name": "Cyra", "story": "", "step": "", "build": {} })).ok();
    table.ann.put("/creatures/ada/story", json!({ "text": "Born at sea", "revision": 0 })).ok();
    table.gm.press("undo").ok();
    assert_eq!(cy.get("/drafts/new").ok()["name"], "Cyra");
    assert_eq!(cy.get("/creatures/ada").ok()["story"], "Born at sea");
}

#[test]
fn opening_and_undoing_in_a_long_campaign_read_none_of_its_early_steps() {
    let mut table = Table::new();
    let start = gold(&table);
    pay(&table, 105);
    table.site.restart_after("UPDATE steps SET events = 'unreadable' WHERE seq <= 50");
    assert_eq!(gold(&table), start + 105);
    // Back past the snapshot of step 100, and on again by another way.
    for undone in 1..=15 {
        table.gm.press("undo").ok();
        assert_eq!(gold(&table), start + 105 - undone);
    }
    table.wound("ada", 1);
    pay(&table, 2);
    table.site.restart();
    assert_eq!(gold(&table), start + 92);
}

#[test]
fn snapshots_are_only_a_cache() {
    for mut table in Table::in_each_game() {
        table.add_foe("foe", table.game.foes[0], json!({ "alias": "Figure" }));
        table.fight(&["ada", "foe", "bo"]);
        table.wound("foe", 1);
        pay(&table, 50);
        assert_eq!(count(&table.site, "snapshots"), 1);
        let live = (table.gm.table(), gold(&table));
        for sql in ["", "UPDATE snapshots SET world = 'unreadable'", "DELETE FROM snapshots"] {
            table.site.restart_after(sql);
            assert_eq!((table.gm.table(), gold(&table)), live, "{sql}");
        }
    }
}

#[test]
fn the_log_comes_in_pages_with_no_entry_missed_or_repeated() {
    let table = Table::new();
    for number in 1..=60 {
        table.gm.command(json!({ "do": "roll", "dice": number.to_string() })).ok();
        table.gm.command(json!({ "do": "roll", "dice": "0", "secret": true })).ok();
    }
    let newer = table.ann.get("/log").ok();
    let older = table.ann.get(&format!("/log?before={}", newer["entries"][0]["id"].as_str().unwrap())).ok();
    assert_eq!((&newer["more"], &older["more"]), (&json!(true), &json!(false)));
    let total = |entry: &Value| entry["lines"][0]["figures"][0]["value"]["total"].as_i64();
    let totals: Vec<_> = list(&older["entries"]).iter().chain(list(&newer["entries"])).filter_map(total).collect();
    assert_eq!(totals, Vec::from_iter(1..=60));
}

#[test]
fn a_step_in_a_newer_format_is_not_guessed_at() {
    let mut table = Table::new();
    assert_eq!(count(&table.site, "steps WHERE format = 1"), count(&table.site, "steps"));
    table.site.restart_after("UPDATE steps SET format = 2 WHERE seq = 1");
    table.gm.get("").refused(500, "log could not be read");
    table.site.restart_after("UPDATE steps SET format = 1");
    assert_eq!(table.gm.card("ada")["name"], "Ada");
}

#[test]
fn a_command_that_cannot_be_saved_changes_nothing_and_can_be_sent_again() {
    let table = Table::new();
    let (before, file) = (table.gm.get("").ok(), table.site.file());
    let hit = json!({ "key": new_key(), "command": { "do": "wound", "who": ["ada"], "amount": 2 } });
    file.execute_batch("CREATE TRIGGER fault BEFORE INSERT ON desks BEGIN SELECT raise(ABORT, 'fault'); END").unwrap();
    table.gm.post("/commands", hit.clone()).refused(500, "could not be reached");
    assert_eq!(table.gm.get("").ok(), before);

    file.execute_batch("DROP TRIGGER fault").unwrap();
    table.gm.post("/commands", hit).ok();
    assert_eq!(table.gm.health("ada"), table.gm.health("bo") - 2);
}

#[test]
fn a_pack_is_stored_once_by_its_hash_and_a_campaign_keeps_its_own() {
    let mut table = Table::new();
    let other = table.site.start_campaign(table.game);
    assert_eq!(count(&table.site, "packs"), 1);
    let (hash, source): (String, String) =
        table.site.file().query_row("SELECT hash, source FROM packs", [], |row| row.try_into()).unwrap();
    assert_eq!(hash, hex::encode(Sha256::digest(source)));

    // As if the first campaign had been made by a version whose pack gave this hero another name.
    let name_in = |catalog: Value| {
        let is_the_hero = |entry: &&Value| entry["kind"] == "hero" && entry["id"] == table.game.hero;
        list(&catalog["entries"]).iter().find(is_the_hero).unwrap()["name"].as_str().unwrap().to_owned()
    };
    let (name, campaign) = (name_in(other.get("/catalog").ok()), &table.gm.campaign);
    table.site.restart_after(&format!(
        "INSERT INTO packs SELECT 'older', replace(source, '{name}', 'Oldname') FROM packs;
         UPDATE campaign_packs SET pack = 'older' WHERE campaign = '{campaign}'"
    ));
    assert_eq!(name_in(table.gm.get("/catalog").ok()), "Oldname");
    assert_eq!(name_in(other.get("/catalog").ok()), name);
}

#[test]
fn a_campaign_that_is_put_away_comes_back_whole() {
    let table = Table::new();
    let (before, mut socket) = (table.ann.table(), table.ann.listen());
    table.gm.delete("").ok();
    assert_eq!(socket.close_code(), 1001);
    table.ann.get("").refused(404, "put away");
    assert_eq!(table.ann.get("/api/home").ok()["campaigns"], json!([]));
    assert_eq!(table.gm.get("/api/home").ok()["archived"][0]["heroes"], json!(["Ada", "Bo"]));
    table.gm.post("/restore", json!(null)).ok();
    assert_eq!(table.ann.table(), before);
}
