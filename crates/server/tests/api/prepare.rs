//! Encounters and simulations.

use serde_json::{Value, json};

use crate::{
    browser::{Browser, Response, list, new_key},
    table::{Game, Table},
};

fn encounter_of(game: &Game, count: i32) -> Value {
    json!({ "foes": [{ "creature": game.foes[1], "count": count }] })
}

pub fn plan_of(game: &Game, count: i32) -> Value {
    json!({ "name": "Žofie's <b>ambush</b>", "encounter": encounter_of(game, count), "sitting_out": [], "style": {} })
}

pub fn request_of(game: &Game, count: i32, task: Value) -> Value {
    json!({ "encounters": [encounter_of(game, count)], "task": task })
}

fn forecast(fights: u64) -> Value {
    json!({ "kind": "forecast", "fights": fights })
}

fn path_of(simulation: &Value) -> String {
    format!("/simulations/{}", simulation["id"].as_str().unwrap())
}

/// The first answer that is a refusal, or of which this holds.
fn simulate_until(gm: &Browser, request: Value, holds: impl Fn(&Value) -> bool) -> Response {
    let mut answer = gm.post("/simulations", request);
    while answer.status == 200 && !holds(&answer.ok()) {
        answer = gm.get(&path_of(&answer.ok()));
    }
    answer
}

fn simulate(gm: &Browser, request: Value) -> Response {
    simulate_until(gm, request, |it| it["done"] == true)
}

#[track_caller]
fn findings(gm: &Browser, request: Value) -> Value {
    simulate(gm, request).ok()["findings"].take()
}

fn start(gm: &Browser, id: &str) -> Response {
    gm.post(&format!("/encounters/{id}/start"), json!({ "key": new_key() }))
}

#[test]
fn encounters_keep_their_order_through_edits_undo_and_a_restart() {
    let mut table = Table::new();
    table.wound("ada", 1);
    for (id, count) in [("zed", 1), ("abe", 2), ("gone", 3), ("zed", 4)] {
        table.gm.put(&format!("/encounters/{id}"), plan_of(table.game, count)).ok();
    }
    table.gm.delete("/encounters/gone").ok();
    table.gm.press("undo").ok();
    table.site.restart();
    let kept = table.gm.get("/encounters").ok();
    let counts = list(&kept).iter().map(|it| json!([it["id"], it["plan"]["encounter"]["foes"][0]["count"]]));
    assert_eq!(counts.collect::<Value>(), json!([["zed", 4], ["abe", 2]]));
    assert_eq!(kept[0]["plan"]["name"], "Žofie's <b>ambush</b>");
    assert_eq!(table.site.start_campaign(table.game).get("/encounters").ok(), json!([]));
}

#[test]
fn p9_preparing_changes_nothing_that_a_player_receives() {
    let Table { game, gm, ann, site: _site, .. } = Table::new();
    let received = || ["", "/log", "/catalog"].map(|path| ann.get(path));
    let (before, stamp) = (received(), gm.get("").ok()["stamp"].take());
    gm.put("/encounters/ambush", plan_of(game, 3)).ok();
    findings(&gm, request_of(game, 3, forecast(3)));
    assert_eq!(received(), before);
    assert_ne!(gm.get("").ok()["stamp"], stamp);
}

#[test]
fn starting_an_encounter_brings_its_foes_at_their_strength_against_those_who_take_part() {
    for table in Table::in_each_game() {
        let Table { game, gm, .. } = &table;
        table.add_foe("idler", game.foes[1], json!({}));
        let mut plan = plan_of(game, 2);
        plan["encounter"]["foes"][0]["strength"] = json!({ "health": 300 });
        plan["sitting_out"] = json!(["bo"]);
        gm.put("/encounters/ambush", plan).ok();
        let (before, once) = (gm.table()["cards"].take(), json!({ "key": new_key() }));
        gm.post("/encounters/ambush/start", once.clone()).ok();
        gm.post("/encounters/ambush/start", once).ok();
        table.answer_everything();

        let after = gm.table();
        let order: Vec<_> = list(&after["fight"]["order"]).iter().map(|id| id.as_str().unwrap()).collect();
        let foes: Vec<_> = order.iter().filter(|id| !["ada", "bo", "idler"].contains(id)).collect();
        assert_eq!((order.len(), order.contains(&"ada"), foes.len()), (3, true, 2));
        assert_eq!(list(&after["cards"]).len(), 5);
        assert!(foes.iter().all(|foe| gm.health(foe) == 3 * gm.health("idler")));

        start(gm, "ambush").refused(409, "The fight has to end first");
        assert_eq!(gm.table(), after);
        gm.press("undo").ok();
        gm.press("undo").ok();
        assert_eq!(gm.table()["cards"], before);
    }
}

#[test]
fn the_side_that_an_encounter_names_opens_it() {
    let Table { game, gm, site: _site, .. } = Table::new();
    let mut plan = plan_of(game, 1);
    plan["encounter"]["start"] = json!("foes_first");
    gm.put("/encounters/ambush", plan).ok();
    let acting = start(&gm, "ambush").ok()["table"]["fight"]["acting"].take();
    assert_eq!(gm.card(acting.as_str().unwrap())["side"], "foes");
}

#[test]
fn a_forecast_is_the_same_however_it_was_cut_into_turns_and_its_fights_replay() {
    for Table { game, gm, site: _site, .. } in Table::in_each_game() {
        let mut request = request_of(game, 1, forecast(20));
        request["sitting_out"] = json!(["bo"]);
        request["encounters"][0]["foes"][0]["strength"] = json!({ "health": 10, "power": 10 });
        let report = findings(&gm, request.clone())["reports"][0].take();
        assert_eq!((&report["fights"], &report["victory"]["count"]), (&json!(20), &json!(20)));
        assert_eq!(list(&report["heroes"]).iter().map(|hero| &hero["name"]).collect::<Vec<_>>(), ["Ada"]);
        assert_eq!(findings(&gm, request.clone())["reports"][0], report);

        request["task"] = json!({ "kind": "replay", "fight": report["examples"]["victory"] });
        let log = findings(&gm, request)["log"].take();
        assert_eq!(log[0]["text"], "A fight begins.");
        assert!(list(&log).iter().any(|line| line["text"].as_str().unwrap().contains("Ada")));
    }
}

#[test]
fn the_chance_from_here_follows_the_fight_at_the_table() {
    for table in Table::in_each_game() {
        let from_here = || simulate(&table.gm, json!({ "task": forecast(10) }));
        from_here().refused(409, "A fight needs foes");
        table.add_foe("orc", table.game.foes[0], json!({}));
        table.fight(&["ada", "orc"]);
        for (strong, weak, victories) in [("ada", "orc", 10), ("orc", "ada", 0)] {
            table.set_number(strong, table.game.health, 5000);
            table.gm.command(json!({ "do": "heal", "who": [strong], "amount": 5000 })).ok();
            table.wound(weak, table.gm.health(weak) as i32 - 1);
            assert_eq!(from_here().ok()["findings"]["reports"][0]["victory"]["count"], victories);
        }
    }
}

#[test]
fn tuning_a_hopeless_fight_proposes_fewer_foes_and_weaker_ones() {
    let Table { game, gm, site: _site, .. } = Table::new();
    let mut request = request_of(game, 4, json!({ "kind": "tune", "wish": { "victory": 0.9 } }));
    request["encounters"][0]["foes"][0]["strength"] = json!({ "health": 500, "power": 500 });
    let proposals = findings(&gm, request)["proposals"].take();
    let foes = |lever: &str| &list(&proposals).iter().find(|it| it["lever"] == lever).unwrap()["encounter"]["foes"][0];
    assert!(foes("numbers")["count"].as_i64().unwrap() < 4);
    assert!(foes("strength")["strength"]["power"].as_i64().unwrap() < 500);
}

#[test]
fn commands_and_short_simulations_go_through_during_a_long_one() {
    let table = Table::new();
    let Table { game, gm, .. } = &table;
    let has_a_report = |it: &Value| it["findings"]["reports"][0].is_object();
    let long = path_of(&simulate_until(gm, request_of(game, 6, forecast(1_000_000)), has_a_report).ok());
    let health = gm.health("ada");
    table.wound("ada", 3);
    assert_eq!(table.ann.health("ada"), health - 3);
    assert_eq!(findings(gm, request_of(game, 1, forecast(5)))["reports"][0]["fights"], 5);
    let hurried = json!({ "kind": "forecast", "fights": 1_000_000, "milliseconds": 1 });
    assert!(simulate(gm, request_of(game, 6, hurried)).ok()["played"].as_u64().unwrap() < 1_000_000);

    let elsewhere = table.site.start_campaign(game);
    elsewhere.get(&long).refused(404, "cancelled");
    elsewhere.delete(&long).ok();
    assert_eq!(gm.get(&long).ok()["done"], false);
    gm.delete(&long).ok();
    gm.get(&long).refused(404, "cancelled");
}

#[test]
fn what_is_past_a_limit_or_cannot_be_played_is_refused_with_its_cause() {
    let Table { game, gm, site: _site, .. } = Table::new();
    for (count, task, status, cause) in [
        (1, forecast(0), 400, "from 1 to 1000000"),
        (1, forecast(1_000_001), 400, "from 1 to 1000000"),
        (31, forecast(1), 409, "from 1 to 30"),
        (1, json!({ "kind": "tune", "wish": { "victory": 2 } }), 409, "from 1% to 99%"),
    ] {
        simulate(&gm, request_of(game, count, task)).refused(status, cause);
    }
    simulate(&gm, json!({ "task": { "kind": "tune", "wish": { "victory": 0.5 } } })).refused(400, "one encounter");

    let mut plan = plan_of(game, 1);
    let group = plan["encounter"]["foes"][0].clone();
    plan["encounter"]["foes"] = json!(vec![&group; 21]);
    gm.put("/encounters/horde", plan.clone()).refused(400, "at most 20 groups");
    start(&gm, "horde").refused(404, "no such encounter");
    plan["encounter"]["foes"] = json!([group, { "creature": "jabberwock", "count": 1 }]);
    gm.put("/encounters/horde", plan).ok();
    start(&gm, "horde").refused(409, "jabberwock");
    assert_eq!(list(&gm.table()["cards"]).len(), 2);

    let long = || gm.post("/simulations", request_of(game, 6, forecast(1_000_000)));
    let running: Vec<_> = (0..8).map(|_| long().ok()).collect();
    long().refused(429, "Too many simulations");
    gm.delete(&path_of(&running[0])).ok();
    long().ok();
}
