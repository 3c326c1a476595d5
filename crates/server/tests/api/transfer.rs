//! Exporting and importing campaigns and characters.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    browser::{Browser, list, new_key},
    prepare::plan_of,
    site::Site,
    table::{GAMES, Table, invitation},
};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\x00\xff";
const DISEASE: &str = r#"
[[disease]]
id = "mill-cough"
name = "Mill Cough"
resist = 10
cure = 12
stages = [{ days = 2 }, {}]
"#;

/// Gives the table's campaign a pack that no other has.
fn add_a_disease(table: &mut Table) {
    let source = json!({ "files": [{ "path": "cough.toml", "text": DISEASE }] }).to_string();
    let (hash, campaign) = (hex::encode(Sha256::digest(&source)), &table.gm.campaign);
    table.site.restart_after(&format!(
        "INSERT INTO packs VALUES ('{hash}', '{source}'); INSERT INTO campaign_packs VALUES ('{campaign}', 1, '{hash}')"
    ));
}

fn write_about_ada(Table { gm, ann, .. }: &Table) {
    ann.put("/creatures/ada/story", json!({ "text": "Born at sea,\n\"李梅\" 🐺", "revision": 0 })).ok();
    gm.put("/creatures/ada/gm-note", json!({ "text": "Owes the miller", "revision": 0 })).ok();
    ann.send("PUT", "/creatures/ada/portrait", PNG).ok();
}

fn unpacked(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn packed(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// Gives the host's browser, in the new campaign.
fn import(site: &Site, file: &[u8]) -> Browser {
    site.host(site.host("").send("POST", "/api/import", file).ok()["id"].as_str().unwrap())
}

/// Moves with every commit.
fn version(file: &rusqlite::Connection) -> i64 {
    file.pragma_query_value(None, "data_version", |row| row.get(0)).unwrap()
}

#[test]
fn p12_a_campaign_exported_in_mid_fight_goes_on_elsewhere() {
    for mut table in Table::in_each_game() {
        add_a_disease(&mut table);
        write_about_ada(&table);
        let Table { site, game, gm, ann, bob } = &table;
        gm.command(json!({ "do": "set_place", "place": { "id": "mill", "name": "Mill" }, "go": true })).ok();
        gm.send("PUT", "/places/mill/picture", PNG).ok();
        gm.send("PUT", "/backdrop", PNG).ok();
        gm.put("/encounters/ambush", plan_of(game, 2)).ok();
        for text in ["Second thoughts?", "None"] {
            bob.post("/chat", json!({ "key": text, "text": text })).ok();
        }
        ann.put("/drafts/new", json!({ "name": "Cyra", "story": "", "step": "", "build": {} })).ok();
        gm.delete(&format!("/seats/{}", site.join(gm, "Gone").seat())).ok();
        let growth = if gm.get("/catalog").ok()["uses_experience"] == true { "experience" } else { "levels" };
        gm.command(json!({ "do": "award", "who": ["ada"], growth: if growth == "levels" { 2 } else { 1000 } })).ok();
        gm.command(json!({ "do": "expose", "who": ["ada"], "disease": "mill-cough", "certain": true })).ok();
        table.add_foe("foe", game.foes[0], json!({ "alias": "Figure" }));
        table.fight(&["ada", "foe", "bo"]);
        table.wound("ada", 2);
        table.wound("bo", 3);
        gm.press("undo").ok();
        ann.put("/real-dice", json!({ "on": true })).ok();
        let asked = ann.command(json!({ "do": "roll", "dice": "d6 + d8" })).ok();
        ann.answer(&asked["table"]["questions"][0], json!({ "faces": [5] })).ok();
        assert!(gm.card("ada")["facts"]["unspent"].is_string(), "Ada has no points saved");

        let (file, elsewhere) = (gm.get("/export").body, Site::new());
        let (new_gm, new_ann) = (import(&elsewhere, &file), elsewhere.stranger(""));
        assert_eq!(unpacked(&new_gm.get("/export").body), unpacked(&file));
        let new_ann = Browser { campaign: new_gm.campaign.clone(), ..new_ann };
        new_ann.post("/api/invitations/reclaim", json!({ "secret": invitation(&new_gm), "seat": ann.seat() })).ok();
        let request = new_gm.get("").ok()["reclaims"][0]["id"].take();
        new_gm.post(&format!("/reclaims/{}", request.as_str().unwrap()), json!({ "approve": true })).ok();

        let pages = "/log /catalog /camp /journal /ledger /chat /creatures/ada /creatures/ada/timeline \
            /creatures/ada/portrait /places/mill/picture /backdrop";
        for (old, new, own) in [(gm, &new_gm, "/encounters"), (ann, &new_ann, "/drafts/new")] {
            for part in ["table", "seats", "name", "portraits"] {
                assert_eq!(new.get("").ok()[part], old.get("").ok()[part], "{part}");
            }
            for path in pages.split(' ').chain([own]) {
                assert_eq!((new.get(path).status, new.get(path).text()), (200, old.get(path).text()), "{path}");
            }
        }
        let knows_of_the_disease = |it: &Browser| it.get("").text().contains("Ada: Mill Cough");
        assert!(!knows_of_the_disease(&new_ann));

        assert_eq!(new_gm.press("redo").ok()["table"]["cards"], gm.press("redo").ok()["table"]["cards"]);
        let room = new_ann.answer(&new_ann.table()["questions"][0], json!({ "faces": [8] })).ok();
        assert_eq!(list(&room["table"]["log"]).last().unwrap()["lines"][0]["figures"][0]["value"]["total"], 13);
        new_gm.command(json!({ "do": "end_fight", "outcome": "called_off" })).ok();
        assert!(knows_of_the_disease(&new_gm) && !knows_of_the_disease(&new_ann));
    }
}

#[test]
fn a_file_holds_no_way_in_and_nothing_of_another_campaign() {
    let Table { site, game, gm, ann, .. } = Table::new();
    site.start_campaign(game).post("/chat", json!({ "key": new_key(), "text": "Another table's secret" })).ok();
    let text = unpacked(&gm.get("/export").body);
    let seat_secret = ann.cookies.lock().unwrap().values().next().unwrap().clone();
    for secret in [invitation(&gm), hex::encode(Sha256::digest(&seat_secret)), "Another table".to_owned()] {
        assert!(!text.contains(&secret), "{secret}");
    }
}

#[test]
fn a_campaign_imported_beside_itself_is_a_separate_one() {
    let table = Table::new();
    let (file, whole) = (table.gm.get("/export").body, table.gm.health("ada"));
    let [copy, another] = [(); 2].map(|()| import(&table.site, &file));
    assert_eq!([&copy, &another].map(|it| it.get("").ok()["name"].take()), ["Thursdays (2)", "Thursdays (3)"]);
    copy.command(json!({ "do": "wound", "who": ["ada"], "amount": 2 })).ok();
    copy.delete(&format!("/seats/{}", table.ann.seat())).ok();
    assert_eq!([&table.ann, &copy, &another].map(|it| it.health("ada")), [whole, whole - 2, whole]);
    table.bob.get(&format!("/api/campaigns/{}", copy.campaign)).refused(401, "no seat");
}

#[test]
fn a_campaign_file_that_is_not_sound_is_refused_by_name_and_leaves_nothing() {
    let table = Table::new();
    write_about_ada(&table);
    table.wound("ada", 1);
    table.gm.press("undo").ok();
    let (gm, store) = (&table.gm, table.site.file());
    let (file, before) = (gm.get("/export").body, version(&store));
    let text = unpacked(&file);
    let changed = |from: &str, to: &str| {
        assert!(text.contains(from), "{from}");
        packed(&text.replacen(from, to, 1))
    };
    let mut flipped = file.clone();
    flipped[file.len() - 6] ^= 1;
    for (file, words) in [
        (Vec::new(), "not a file that fablehowl exported"),
        (PNG.to_vec(), "not a file that fablehowl exported"),
        (packed("a shopping list"), "not a file that fablehowl exported"),
        (b"SQLite format 3\0".to_vec(), "fablehowl restore"),
        (gm.get("/creatures/ada/export").body, "holds one character"),
        (text.clone().into_bytes(), "has been unpacked"),
        (file[..file.len() / 2].to_vec(), "cut short"),
        (file[..file.len() - 1].to_vec(), "cut short"),
        (flipped, "damaged"),
        (packed(text.lines().next().unwrap()), "holds no campaign"),
        (changed(r#""version":1"#, r#""version":1000"#), "newer fablehowl"),
        (changed(r#""Thursdays","hoe""#, r#""Thursdays","chess""#), "newer fablehowl"),
        (changed(r#""table":"seats""#, r#""table":"stools""#), "a table is not one of this version's"),
        (changed("image/png", "text/html"), "portraits.media_type"),
        (changed("Brannoch", "Brannock"), "does not match its hash"),
        (changed(r#"[\"Ada\",\"Bo\"]"#, "7"), "cannot be read"),
        // In the step that was undone, which opening does not read.
        (changed(r#"{\"hurt\""#, r#"{\"burnt\""#), "cannot be read"),
    ] {
        gm.send("POST", "/api/import", &file).refused(400, words);
    }
    assert_eq!(version(&store), before);
}

#[test]
fn an_import_that_cannot_be_saved_to_its_end_leaves_nothing() {
    let (table, elsewhere) = (Table::new(), Site::new());
    let (file, store, host) = (table.gm.get("/export").body, elsewhere.file(), elsewhere.host(""));
    store.execute_batch("CREATE TRIGGER fault BEFORE INSERT ON seats BEGIN SELECT raise(ABORT, 'fault'); END").unwrap();
    host.send("POST", "/api/import", &file).refused(500, "could not be reached");
    let rows = "SELECT (SELECT count(*) FROM campaigns) + (SELECT count(*) FROM steps) + (SELECT count(*) FROM packs)";
    assert_eq!(store.query_row(rows, [], |row| row.get::<_, i64>(0)).unwrap(), 0);
}

#[test]
fn a_character_brings_their_gear_companion_disease_and_pages_in_one_step() {
    for mut table in Table::in_each_game() {
        add_a_disease(&mut table);
        write_about_ada(&table);
        let Table { site, game, gm, .. } = &table;
        let elsewhere = import(site, &gm.get("/export").body);
        elsewhere.command(json!({ "do": "pass_time", "minutes": 10 * 24 * 60 })).ok();
        let before = elsewhere.table()["cards"].take();

        let entries = gm.get("/catalog").ok()["entries"].take();
        let item = &list(&entries).iter().find(|entry| entry["kind"] == "item").unwrap()["id"];
        let piece = json!({ "id": "heirloom", "item": item, "name": "Tide's Gift" });
        let has_pieces = game.id == "hoe";
        if has_pieces {
            gm.command(json!({ "do": "make_piece", "piece": piece, "who": "ada" })).ok();
        }
        gm.command(json!({ "do": "add_creatures", "creature": game.foes[1], "name": "Pip", "leader": "ada" })).ok();
        gm.command(json!({ "do": "expose", "who": ["ada"], "disease": "mill-cough", "certain": true })).ok();
        table.wound("ada", 2);

        // As Notepad would save it.
        let file = format!("\u{feff}{}", gm.get("/creatures/ada/export").text().replace('\n', "\r\n"));
        let imported = elsewhere.send("POST", "/import", file.as_bytes()).ok();
        let id = imported["id"].as_str().unwrap();
        let (old, new) = (gm.get("/creatures/ada").ok(), elsewhere.get(&format!("/creatures/{id}")).ok());
        for part in
            ["/story", "/gm_note", "/sheet/gold", "/sheet/facts/groups", "/sheet/card/health", "/sheet/card/name"]
        {
            assert_eq!(new.pointer(part).unwrap(), old.pointer(part).unwrap(), "{part}");
        }
        assert!(new["sheet"]["card"]["player"].is_null());
        assert_eq!(new.to_string().contains("Tide's Gift"), has_pieces);
        assert_eq!(elsewhere.get(&format!("/creatures/{id}/portrait")).body, PNG);
        let room = elsewhere.get("").ok();
        let companion = list(&room["table"]["cards"]).last().unwrap();
        assert_eq!([&companion["name"], &companion["leader"]], ["Pip", id]);
        assert!(room["portraits"][id].is_string());
        // Two days from the morning of day 11.
        assert!(
            room.to_string().contains("Ada: Mill Cough, stage 1 of 2, hidden from the players, until Day 13, 08:00")
        );
        assert_eq!(elsewhere.press("undo").ok()["table"]["cards"], before);

        site.start_campaign(game).send("POST", "/import", file.as_bytes()).refused(400, "no disease \"mill-cough\"");
    }
}

#[test]
fn a_character_file_that_does_not_fit_is_refused_by_name_and_leaves_nothing() {
    for (table, other_game) in Table::in_each_game().zip(GAMES.iter().rev()) {
        write_about_ada(&table);
        let (gm, other) = (&table.gm, table.site.start_campaign(other_game));
        let (file, store) = (gm.get("/creatures/ada/export").ok(), table.site.file());
        let (text, before) = (file.to_string(), version(&store));
        let changed = |place: &str, to: Value| {
            let mut file = file.clone();
            *file.pointer_mut(place).expect(place) = to;
            file.to_string().into_bytes()
        };
        let class = &gm.post("/builder", json!({ "who": "ada" })).ok()["build"]["class"];
        let ada = &file["character"]["creatures"][0];
        for (file, words) in [
            (Vec::new(), "not a character that fablehowl exported"),
            (b"{}".to_vec(), "not a character that fablehowl exported"),
            (gm.get("/export").body, "a whole campaign"),
            ("\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-8"),
            (text.as_bytes()[..text.len() - 1].to_vec(), "damaged"),
            (changed("/version", json!(2)), "newer fablehowl"),
            (changed("/character/creatures", json!([])), "needs a creature"),
            (changed("/character/creatures", json!([ada, ada])), "an id of its own"),
            (changed("/character/creatures/0/gold", json!(-5)), "Gold must be from 0"),
            (changed("/character/creatures/0/worn/0/item", json!("fire-sword")), "fire-sword"),
            (text.replace(&class.to_string(), "\"rune-smith\"").into_bytes(), "rune-smith"),
            (changed("/pages/ada/story", json!("a".repeat(20_001))), "at most 20000"),
            (changed("/pages/ada/portrait", json!("PGh0bWw+")), "A portrait is a PNG"),
        ] {
            gm.send("POST", "/import", &file).refused(400, words);
        }
        gm.send("POST", "/import", &vec![b' '; (16 << 20) + 1]).refused(413, "16 MB");
        other.send("POST", "/import", text.as_bytes()).refused(400, "another game");
        assert_eq!(version(&store), before);

        table.add_foe("foe", table.game.foes[0], json!({}));
        table.fight(&["ada", "foe"]);
        gm.get("/creatures/ada/export").refused(409, "Ada is in a fight");
    }
}
