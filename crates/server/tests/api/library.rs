//! Changes to a campaign's packs, as steps of its log.

use serde_json::{Value, json};

use crate::{
    browser::{Browser, Response, list, new_key},
    site::Site,
    table::Table,
};

fn make(gm: &Browser, change: Value) -> Response {
    gm.post("/library/changes", json!({ "key": new_key(), "change": change }))
}

fn set_die(sides: i32) -> Value {
    json!({ "do": "set_rules", "values": { "skill_die": sides } })
}

fn die(browser: &Browser) -> Value {
    let catalog = browser.get("/catalog").ok();
    list(&catalog["entries"]).iter().find(|it| it["id"] == "skill_die").unwrap()["facts"][0].clone()
}

#[test]
fn a_house_rule_is_logged_undone_and_kept_over_a_restart_in_its_own_campaign_alone() {
    let mut table = Table::new();
    let elsewhere = table.site.start_campaign(table.game);
    let (Table { gm, ann, .. }, request) = (&table, json!({ "key": new_key(), "change": set_die(8) }));
    let stamp = ann.get("").ok()["catalog_stamp"].take();
    gm.post("/library/previews", set_die(8)).ok();
    assert_eq!(die(ann), "6");

    gm.post("/library/changes", request.clone()).ok();
    assert!(ann.get("/log").text().contains("House rule: Skill die goes from 6 to 8."));
    assert_eq!([die(ann), die(&elsewhere)], ["8", "6"]);
    assert_ne!(ann.get("").ok()["catalog_stamp"], stamp);
    gm.press("undo").ok();
    gm.post("/library/changes", request).ok();
    assert_eq!((die(ann), ann.get("").ok()["catalog_stamp"].take()), (json!("6"), stamp));

    table.site.restart();
    table.gm.press("redo").ok();
    table.site.restart();
    assert_eq!(die(&table.ann), "8");
}

#[test]
fn an_old_change_is_rolled_back_and_play_since_then_stays() {
    let table = Table::new();
    let Table { gm, ann, .. } = &table;
    make(gm, set_die(8)).ok();
    let unhurt = ann.health("ada");
    table.wound("ada", 5);
    let step = gm.get("/library/changes").ok()["entries"][0]["id"].take();
    make(gm, json!({ "do": "roll_back", "step": step })).ok();
    assert_eq!((die(ann), ann.health("ada")), (json!("6"), unhurt - 5));
    assert_eq!(list(&gm.get("/library/changes").ok()["entries"]).len(), 2);
    make(gm, json!({ "do": "roll_back", "step": "nothing" })).refused(409, "no such change");
}

#[test]
fn an_open_question_is_asked_again_by_the_new_rules() {
    let Table { gm, ann, site: _site, .. } = Table::new();
    ann.put("/real-dice", json!({ "on": true })).ok();
    ann.command(json!({ "do": "check", "who": "ada", "test": "athletics" })).ok();
    let sides = || ann.table()["questions"][0]["asking"]["sides"].take();
    assert_eq!(sides(), 6);
    make(&gm, set_die(8)).ok();
    assert_eq!(sides(), 8);
}

#[test]
fn p9_a_new_monster_and_a_refused_pack_leave_no_trace_for_players() {
    for Table { gm, ann, game, site: _site, .. } in Table::in_each_game() {
        let seen = || ["", "/log", "/catalog"].map(|path| ann.get(path));
        let (before, mut entry) = (seen(), gm.get(&format!("/library/entries/creature/{}", game.foes[0])).ok());
        (entry["id"], entry["name"]) = (json!("dread"), json!("The Dread"));
        make(&gm, json!({ "do": "save_entry", "section": "creature", "entry": entry })).ok();
        assert_eq!(seen(), before);

        let room = gm.get("");
        let text = format!("[pack]\nid = \"a\"\nname = \"A\"\ngame = \"{}\"\n[[itme]]\n", game.id);
        make(&gm, json!({ "do": "import_pack", "files": [{ "path": "a.toml", "text": text }] }))
            .refused(409, "a.toml, line 5");
        assert_eq!(gm.get(""), room);
        gm.command(json!({ "do": "add_creatures", "creature": "dread" })).ok();
    }
}

#[test]
fn a_pack_may_be_larger_than_other_requests_up_to_its_own_limit() {
    let table = Table::new();
    let pack = |kilobytes: usize| {
        let text = format!("[pack]\nid = \"a\"\nname = \"A\"\ngame = \"hoe\"\n#{}", "-".repeat(kilobytes << 10));
        make(&table.gm, json!({ "do": "import_pack", "files": [{ "path": "a.toml", "text": text }] }))
    };
    pack(300).ok();
    pack(4097).refused(409, "4 MB");
    assert_eq!(pack(8193).status, 413);
}

#[test]
fn p12_an_export_brings_its_homebrew_and_the_packs_that_undo_and_redo_need() {
    let Table { gm, site: _site, .. } = Table::new();
    for sides in [8, 10, 12] {
        make(&gm, set_die(sides)).ok();
    }
    gm.press("undo").ok();
    let elsewhere = Site::new();
    let imported = elsewhere.host("").send("POST", "/api/import", &gm.get("/export").body).ok();
    let gm = elsewhere.host(imported["id"].as_str().unwrap());
    assert_eq!(die(&gm), "10");
    for (button, sides) in [("redo", "12"), ("undo", "10"), ("undo", "8"), ("undo", "6")] {
        gm.press(button).ok();
        assert_eq!(die(&gm), sides);
    }
}
