//! Every route and every command that the OpenAPI document lists, tried by everyone.

use serde_json::{Value, json};

use crate::{
    browser::{Browser, list, new_key, secret_in},
    prepare::{plan_of, request_of},
    table::{Table, invitation},
};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Each rank may do whatever those before it may.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Rank {
    Outsider,
    Player,
    /// The player whose hero, question or step it is.
    Owner,
    Gm,
    Host,
}

/// A request that works for anyone of its rank.
struct Trial {
    needs: Rank,
    /// For the path's last parameter, where that is not always the same.
    target: String,
    body: Vec<u8>,
}

fn open_question(Table { gm, ann, .. }: &Table) -> Value {
    for question in list(&gm.table()["questions"]) {
        gm.post("/withdraw", json!({ "key": new_key(), "question": question["id"] })).ok();
    }
    ann.put("/real-dice", json!({ "on": true })).ok();
    ann.command(json!({ "do": "roll", "dice": "d6" })).ok()["table"]["questions"][0]["id"].take()
}

fn own_step(table: &Table) -> Value {
    table.ann.command(json!({ "do": "rename", "who": "ada", "name": new_key() })).ok()["table"]["undo"]["id"].take()
}

/// Sets the table for one try of this operation.
fn prepare(operation: &str, table: &Table) -> Trial {
    let Table { site, game, gm, bob, .. } = table;
    gm.post("/restore", json!(null)).ok();
    let (key, mut target) = (new_key(), String::new());
    let text = |revision| json!({ "text": key, "revision": gm.get("/creatures/ada").ok()[revision] });
    let (needs, body) = match operation {
        "home" => (Rank::Outsider, json!(null)),
        "room" | "live" | "camp" | "journal" | "ledger" | "log" | "catalog" | "sheet" | "timeline" | "draft"
        | "drop_draft" => (Rank::Player, json!(null)),
        "portrait" => (Rank::Player, gm.send("PUT", "/creatures/ada/portrait", PNG).ok()),
        "save_draft" => (Rank::Player, json!({ "name": key, "story": "", "step": "", "build": {} })),
        "set_real_dice" => (Rank::Player, json!({ "on": false })),
        "dice_odds" => (Rank::Player, json!({ "dice": "2d6" })),
        "check_odds" => {
            (Rank::Player, json!({ "test": gm.get("/catalog").ok()["tests"][0]["id"], "difficulties": [10] }))
        }
        "chat" => (Rank::Player, json!(null)),
        "say" => (Rank::Player, json!({ "key": key, "text": "Hello" })),
        "place_picture" | "save_place_picture" | "drop_place_picture" => {
            gm.command(json!({ "do": "end_fight", "outcome": "called_off" }));
            gm.command(json!({ "do": "set_place", "place": { "id": "mill", "name": "Mill" }, "go": true })).ok();
            gm.send("PUT", "/places/mill/picture", PNG).ok();
            let needs = if operation == "place_picture" { Rank::Player } else { Rank::Gm };
            let body = if operation == "save_place_picture" { PNG.to_vec() } else { Vec::new() };
            return Trial { needs, target: "mill".to_owned(), body };
        }
        "recap" => (Rank::Gm, json!(null)),
        "builder" => (Rank::Owner, json!({ "who": "ada" })),
        "command" => (Rank::Owner, json!({ "key": key, "command": { "do": "rename", "who": "ada", "name": key } })),
        "answer" => (Rank::Owner, json!({ "key": key, "question": open_question(table), "reply": "roll" })),
        "withdraw" => (Rank::Owner, json!({ "key": key, "question": open_question(table) })),
        "undo" => (Rank::Owner, json!({ "key": key, "step": own_step(table) })),
        "save_story" => (Rank::Owner, text("story_revision")),
        "save_portrait" => return Trial { needs: Rank::Owner, target, body: PNG.to_vec() },
        "drop_portrait" => (Rank::Owner, json!(null)),
        "backdrop" => (Rank::Player, gm.send("PUT", "/backdrop", PNG).ok()),
        "save_backdrop" => return Trial { needs: Rank::Gm, target, body: PNG.to_vec() },
        "drop_backdrop" => (Rank::Gm, json!(null)),
        "set_habit" => {
            target = gm.get("/creatures/ada").ok()["sheet"]["habits"][0]["habit"]["id"].as_str().unwrap().to_owned();
            (Rank::Owner, json!({ "answer": "ask" }))
        }
        "redo" => {
            let step = own_step(table);
            gm.press("undo").ok();
            (Rank::Gm, json!({ "key": key, "step": step }))
        }
        "save_gm_note" => (Rank::Gm, text("gm_note_revision")),
        "invitation" | "replace_invitation" => (Rank::Gm, json!(null)),
        "rename_campaign" => (Rank::Gm, json!({ "name": key })),
        "add_seat" => (Rank::Gm, json!({ "name": key, "role": "gm" })),
        "reissue_seat" | "revoke_seat" => {
            target = site.join(gm, &key).seat();
            (Rank::Gm, json!(null))
        }
        "settle_reclaim" => {
            let request = json!({ "secret": invitation(gm), "seat": site.join(gm, &key).seat() });
            site.stranger("").post("/api/invitations/reclaim", request).ok();
            target = list(&gm.get("").ok()["reclaims"]).last().unwrap()["id"].as_str().unwrap().to_owned();
            (Rank::Gm, json!({ "approve": true }))
        }
        "encounters" => (Rank::Gm, json!(null)),
        "save_encounter" | "drop_encounter" | "start_encounter" => {
            gm.command(json!({ "do": "end_fight", "outcome": "called_off" }));
            gm.put("/encounters/ambush", plan_of(game, 1)).ok();
            target = "ambush".to_owned();
            match operation {
                "save_encounter" => (Rank::Gm, plan_of(game, 2)),
                "start_encounter" => (Rank::Gm, json!({ "key": key })),
                _ => (Rank::Gm, json!(null)),
            }
        }
        "simulate" => (Rank::Gm, request_of(game, 1, json!({ "kind": "forecast", "fights": 1 }))),
        "simulation" | "cancel_simulation" => {
            let started = gm.post("/simulations", request_of(game, 1, json!({ "kind": "forecast", "fights": 1 })));
            target = started.ok()["id"].as_str().unwrap().to_owned();
            (Rank::Gm, json!(null))
        }
        "export_campaign" | "export_character" | "import_campaign" | "import_character" => {
            gm.command(json!({ "do": "end_fight", "outcome": "called_off" }));
            let (needs, body) = match operation {
                "import_campaign" => (Rank::Host, gm.get("/export").body),
                "import_character" => (Rank::Gm, gm.get("/creatures/bo/export").body),
                _ => (Rank::Gm, Vec::new()),
            };
            return Trial { needs, target, body };
        }
        "library" | "pack_changes" | "homebrew_file" | "schema_file" | "sheet_file" | "written_entry" => {
            target = "longsword".to_owned();
            (Rank::Gm, json!(null))
        }
        "preview_change" => (Rank::Gm, json!({ "do": "set_rules", "values": {} })),
        "change_packs" => {
            let change = json!({ "do": "save_entry", "section": "rule", "entry": { "name": key } });
            (Rank::Gm, json!({ "key": key, "change": change }))
        }
        "try_out" => (Rank::Gm, json!({ "section": "effect", "entry": { "name": key } })),
        "create_campaign" => (Rank::Host, json!({ "name": key, "game": game.id })),
        "archive_campaign" | "restore_campaign" => (Rank::Host, json!(null)),
        "set_network" => (Rank::Host, json!({ "open": false })),
        // A secret opens these, whatever the rank: see `what_a_secret_opens_stays_shut_without_it`.
        "sign_in" | "open_invitation" | "join" | "reclaim" | "reclaim_status" => {
            let body = match operation {
                "join" => json!({ "secret": key, "name": key }),
                "reclaim" => json!({ "secret": key, "seat": bob.seat() }),
                _ => json!({ "secret": key }),
            };
            (Rank::Outsider, body)
        }
        wiki if wiki.contains("wiki") => return prepare_wiki(wiki, gm),
        other => panic!("Say here who may call {other}."),
    };
    Trial { needs, target, body: if body.is_null() { Vec::new() } else { body.to_string().into_bytes() } }
}

/// A `target` that begins with `?` is the query.
fn prepare_wiki(operation: &str, gm: &Browser) -> Trial {
    let (title, other) = (new_key(), new_key());
    gm.put("/wiki/page", json!({ "title": title, "text": "Open <secret>shut</secret>" })).ok();
    let (page, none) = (format!("?title={title}"), String::new());
    let json = |value: Value| value.to_string().into_bytes();
    let (needs, target, body) = match operation {
        "wiki_page" | "wiki_revisions" | "export_wiki" => (Rank::Player, page, Vec::new()),
        "wiki_revision" => (Rank::Player, page + "&number=1", Vec::new()),
        "wiki_list" => (Rank::Player, "?kind=pages".to_owned(), Vec::new()),
        "save_wiki_page" | "preview_wiki_page" => (Rank::Player, none, json(json!({ "title": other, "text": "New" }))),
        "wiki_picture" => {
            gm.send("PUT", "/wiki/pictures?title=Map", PNG).ok();
            let address = gm.get("/wiki/page?title=File:Map").ok()["picture"].take();
            (Rank::Player, address.as_str().unwrap().rsplit('/').next().unwrap().to_owned(), Vec::new())
        }
        "drop_wiki_page" | "wiki_backlog" => (Rank::Gm, page, Vec::new()),
        "save_wiki_picture" => (Rank::Gm, page, PNG.to_vec()),
        "set_wiki_secrecy" => (Rank::Gm, none, json(json!({ "title": title, "secret": true }))),
        "reveal_wiki_passage" => (Rank::Gm, none, json(json!({ "title": title, "passage": "shut" }))),
        "move_wiki_page" => {
            (Rank::Gm, none, json(json!({ "from": title, "to": other, "redirect": true, "subpages": true })))
        }
        "import_wiki" => (Rank::Gm, none, crate::wiki::FEED.to_vec()),
        other => panic!("Say here who may call {other}."),
    };
    Trial { needs, target, body }
}

struct Route {
    method: String,
    path: String,
    operation: String,
    takes_as: bool,
}

impl Route {
    fn all(browser: &Browser) -> Vec<Self> {
        let document = browser.get("/api/openapi.json").ok();
        let paths = document["paths"].as_object().unwrap().iter();
        let routes = paths.flat_map(|(path, methods)| {
            methods.as_object().unwrap().iter().map(move |(method, it)| Self {
                method: method.to_uppercase(),
                path: path.clone(),
                operation: it["operationId"].as_str().unwrap().to_owned(),
                takes_as: it["parameters"].as_array().is_some_and(|all| all.iter().any(|each| each["name"] == "as")),
            })
        });
        routes.collect()
    }

    fn needs_a_secret(&self) -> bool {
        matches!(&*self.operation, "sign_in" | "open_invitation" | "join" | "reclaim" | "reclaim_status")
    }

    /// The status, with a socket's fate told as one.
    fn try_as(&self, browser: &Browser, trial: &Trial, query: &str) -> u16 {
        let parts = self.path.split('/').map(|part| match part {
            "{campaign}" => &browser.campaign,
            "{who}" => "ada",
            "{section}" => "item",
            "{draft}" => "new",
            _ if part.starts_with('{') => &trial.target,
            _ => part,
        });
        let own_query = trial.target.starts_with('?').then(|| trial.target.clone() + &query.replace('?', "&"));
        let path = parts.collect::<Vec<_>>().join("/") + own_query.as_deref().unwrap_or(query);
        if self.operation != "live" {
            return browser.send(&self.method, &path, &trial.body).status;
        }
        match browser.open_socket(&path, &[]).map(|mut socket| socket.hear()) {
            Ok(Ok(_)) => 200,
            Ok(Err(close_code)) => close_code - 4000,
            Err(status) => status,
        }
    }
}

/// A seat of another campaign, its secret offered under this campaign's name as well.
fn visiting(mut browser: Browser, table: &Table) -> Browser {
    let cookies = browser.cookies.get_mut().unwrap();
    let (name, secret) = cookies.first_key_value().unwrap();
    cookies.insert(name.replace(&browser.campaign, &table.gm.campaign), secret.clone());
    browser.campaign.clone_from(&table.gm.campaign);
    browser
}

/// Moves with every commit.
fn version(file: &rusqlite::Connection) -> i64 {
    file.pragma_query_value(None, "data_version", |row| row.get(0)).unwrap()
}

#[test]
fn every_route_serves_its_rank_and_changes_nothing_for_anyone_below() {
    let table = Table::new();
    let Table { site, game, gm, ann, bob } = &table;
    let (elsewhere, revoked, waiting) = (site.start_campaign(game), site.join(gm, "Gone"), site.stranger(&gm.campaign));
    gm.delete(&format!("/seats/{}", revoked.seat())).ok();
    waiting.post("/api/invitations/reclaim", json!({ "secret": invitation(gm), "seat": ann.seat() })).ok();
    let everyone = [
        ("a stranger", Rank::Outsider, &site.stranger(&gm.campaign)),
        ("a revoked seat", Rank::Outsider, &revoked),
        ("someone who has only asked for a seat", Rank::Outsider, &waiting),
        ("another campaign's player", Rank::Outsider, &visiting(site.join(&elsewhere, "Eve"), &table)),
        ("another campaign's GM", Rank::Outsider, &visiting(site.second_gm(&elsewhere), &table)),
        ("another player", Rank::Player, bob),
        ("the hero's player", Rank::Owner, ann),
        ("a second GM", Rank::Gm, &site.second_gm(gm)),
        ("the host", Rank::Host, gm),
    ];
    let file = site.file();
    for route in Route::all(gm).iter().filter(|route| !route.needs_a_secret()) {
        let mut trial = prepare(&route.operation, &table);
        for (who, rank, browser) in everyone {
            let (before, status) = (version(&file), route.try_as(browser, &trial, ""));
            let what = format!("{} as {who} gave {status}", route.operation);
            if rank >= trial.needs {
                assert!(matches!(status, 200 | 204), "{what}");
                trial = prepare(&route.operation, &table);
            } else {
                let has_no_seat = rank == Rank::Outsider && trial.needs != Rank::Host;
                assert_eq!(status, if has_no_seat { 401 } else { 403 }, "{what}");
                assert_eq!(version(&file), before, "{what}, and wrote something");
            }
        }
    }
}

#[test]
fn what_a_secret_opens_stays_shut_without_it() {
    let table = Table::new();
    for route in Route::all(&table.gm).iter().filter(|route| route.needs_a_secret()) {
        let (trial, stranger) = (prepare(&route.operation, &table), table.site.stranger(&table.gm.campaign));
        assert!(matches!(route.try_as(&stranger, &trial, ""), 401 | 404), "{}", route.operation);
        assert!(stranger.cookies.lock().unwrap().is_empty());
    }
    let (stranger, invitation) = (table.site.stranger(""), table.gm.get("/invitation").ok());
    stranger.sign_in(&invitation["url"]).refused(401, "no longer works");
    let as_invitation = json!({ "secret": secret_in(&table.site.host_link) });
    stranger.post("/api/invitations/open", as_invitation).refused(404, "no longer works");
}

#[test]
fn only_a_gm_looks_through_other_eyes_and_sees_just_what_they_do() {
    let table = Table::new();
    table.add_foe("lurker", table.game.foes[0], json!({ "hidden": true }));
    let as_ann = format!("?as={}", table.ann.seat());
    let routes: Vec<_> = Route::all(&table.gm).into_iter().filter(|route| route.takes_as).collect();
    assert!(!routes.is_empty());
    for route in routes {
        let trial = prepare(&route.operation, &table);
        assert_eq!(route.try_as(&table.bob, &trial, &as_ann), 403, "{}", route.operation);
        assert_eq!(route.try_as(&table.gm, &trial, &as_ann), 200, "{}", route.operation);
    }
    for path in ["/log", "/catalog", "/creatures/ada", "/creatures/lurker", ""] {
        assert_eq!(table.gm.get(&format!("{path}{as_ann}")), table.ann.get(path), "{path}");
    }
}

/// The least that fits a schema, with Ann's hero wherever an id can go.
fn example(schema: &Value, document: &Value) -> Value {
    if let Some(reference) = schema["$ref"].as_str() {
        return example(document.pointer(&reference[1..]).unwrap(), document);
    }
    match (schema.get("enum"), schema.get("oneOf"), schema["type"].as_str()) {
        (Some(words), ..) => words[0].clone(),
        (_, Some(kinds), _) => example(list(kinds).last().unwrap(), document),
        (.., Some("array")) => json!([example(&schema["items"], document)]),
        (.., Some("integer")) => json!(1),
        (.., Some("boolean")) => json!(false),
        (.., Some("object")) => {
            let is_wanted = |name: &str| {
                name == "who" || schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)))
            };
            let fields = schema["properties"].as_object().into_iter().flatten().filter(|(name, _)| is_wanted(name));
            Value::Object(fields.map(|(name, field)| (name.clone(), example(field, document))).collect())
        }
        _ => json!("ada"),
    }
}

#[test]
fn no_command_lets_a_player_act_for_a_hero_who_is_not_theirs() {
    for Table { site, gm, ann, bob, .. } in Table::in_each_game() {
        let (document, file) = (gm.get("/api/openapi.json").ok(), site.file());
        let before = version(&file);
        for schema in list(&document["components"]["schemas"]["Command"]["oneOf"]) {
            let command = example(schema, &document);
            let status = match command["do"].as_str().unwrap() {
                // These are for a hero of the sender's own that is yet to be.
                "add_hero" | "roll_scores" => continue,
                "claim_hero" => 409,
                _ => 403,
            };
            let answer = bob.command(command.clone());
            assert_eq!(answer.status, status, "{command}: {}", answer.text());
        }
        let rename = json!({ "do": "rename", "who": "ada", "name": "Adelaide" });
        ann.post("/commands", json!({ "key": new_key(), "command": rename, "waive": true }))
            .refused(403, "Only the GM");
        assert_eq!(version(&file), before);

        gm.command(json!({ "do": "assign", "who": "ada", "player": ann.seat(), "stand_in": bob.seat() })).ok();
        bob.command(rename).ok();
    }
}
