//! Coming to the table, and leaving it.

use std::fs;

use qrcode::{QrCode, render::svg};
use serde_json::{Value, json};

use crate::{
    browser::{card_in, list, secret_in},
    site::Site,
    table::{GAMES, Table, invitation},
};

const NO_SEAT: u16 = 4401;

#[test]
fn an_invitation_leads_to_the_public_address_and_its_code_says_the_same() {
    let site = Site::at(Some("https://table.example"));
    let invitation = site.start_campaign(&GAMES[0]).get("/invitation").ok();
    let url = invitation["url"].as_str().unwrap();
    assert!(url.starts_with("https://table.example/join#"), "{url}");
    assert_eq!(invitation["qr_svg"], QrCode::new(url).unwrap().render::<svg::Color<'_>>().build());
    assert_eq!((&invitation["reachable"], &invitation["other_urls"]), (&json!(true), &json!([])));
}

#[test]
fn a_plain_http_name_leads_nowhere_until_the_table_is_open_to_phones() {
    let site = Site::at(Some("http://laptop.local:4695"));
    let gm = site.start_campaign(&GAMES[0]);
    assert_eq!(gm.get("/invitation").ok()["reachable"], false);
    gm.put("/api/network", json!({ "open": true })).ok();
    assert_eq!(gm.get("/invitation").ok()["reachable"], true);
}

#[test]
fn a_new_invitation_stops_the_old_and_unseats_nobody() {
    let Table { site, gm, ann, .. } = Table::new();
    let old = invitation(&gm);
    gm.post("/invitation", json!(null)).ok();
    let join =
        |secret: &str, name| site.stranger("").post("/api/invitations/join", json!({ "secret": secret, "name": name }));
    join(&old, "Cy").refused(404, "no longer works");
    join(&invitation(&gm), " ANN ").refused(409, "Ann already has a seat");
    join(&invitation(&gm), " \n").refused(400, "Give a name");
    join(&invitation(&gm), "Cy").ok();
    ann.get("").ok();
}

#[test]
fn secrets_are_stored_hashed_and_kept_from_scripts_and_other_sites() {
    let Table { mut site, gm, ann, .. } = Table::new();
    let seat_link = gm.post("/seats", json!({ "name": "Cy", "role": "player" })).ok()["url"].take();
    let cookie = site.stranger("").sign_in(&seat_link).headers["set-cookie"].clone();
    assert!(cookie.contains("; HttpOnly") && cookie.contains("; SameSite=Strict") && !cookie.contains("Secure"));

    site.stop();
    let files = fs::read_dir(site.folder.path()).unwrap().flat_map(|file| fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>()).into_owned();
    assert!(stored.contains("Thursdays"));
    let anns = ann.cookies.lock().unwrap().values().next().unwrap().clone();
    for secret in [secret_in(&site.host_link), secret_in(&seat_link), &anns] {
        assert!(secret.len() >= 32 && !stored.contains(secret));
    }

    let site = Site::at(Some("https://table.example"));
    assert!(site.stranger("").sign_in(&site.host_link).headers["set-cookie"].contains("; Secure"));
}

#[test]
fn a_revoked_seat_is_shut_out_at_once_and_its_hero_is_free() {
    let mut table = Table::new();
    let mut socket = table.ann.listen();
    table.wound("ada", 1);
    table.gm.delete(&format!("/seats/{}", table.ann.seat())).ok();
    assert_eq!(socket.close_code(), NO_SEAT);
    table.gm.press("undo").ok();
    assert_eq!(table.gm.card("ada")["player"], Value::Null);
    table.site.restart();
    table.ann.get("").refused(401, "no seat");
    table.bob.command(json!({ "do": "claim_hero", "who": "ada" })).ok();
}

#[test]
fn a_reissued_seat_moves_to_the_new_phone_with_its_hero() {
    let Table { site, gm, ann, .. } = Table::new();
    let (mut socket, new_phone) = (ann.listen(), site.stranger(&gm.campaign));
    new_phone.sign_in(&gm.post(&format!("/seats/{}/reissue", ann.seat()), json!(null)).ok()["url"]).ok();
    assert_eq!(socket.close_code(), NO_SEAT);
    ann.get("").refused(401, "no seat");
    assert_eq!(new_phone.card("ada")["yours"], true);
}

#[test]
fn a_new_phone_gets_a_seat_back_only_when_the_gm_agrees() {
    let Table { mut site, gm, ann, bob, .. } = Table::new();
    let request = json!({ "secret": invitation(&gm), "seat": ann.seat() });
    for (approve, state, new_status, old_status) in [(false, "declined", 401, 200), (true, "approved", 200, 401)] {
        let new_phone = site.stranger(&gm.campaign);
        let code = new_phone.post("/api/invitations/reclaim", request.clone()).ok()["code"].take();
        site.restart();
        assert_eq!(new_phone.get("/reclaim").ok()["state"], "waiting");
        assert_eq!(bob.get("").ok()["reclaims"], json!([]));
        let shown = gm.get("").ok()["reclaims"][0].take();
        assert_eq!((&shown["name"], &shown["code"]), (&json!("Ann"), &code));

        gm.post(&format!("/reclaims/{}", shown["id"].as_str().unwrap()), json!({ "approve": approve })).ok();
        assert_eq!(new_phone.get("/reclaim").ok()["state"], state);
        assert_eq!((new_phone.get("").status, ann.get("").status), (new_status, old_status));
    }
}

#[test]
fn a_socket_brings_each_change_and_who_is_there() {
    let table = Table::new();
    let anns_light = |room: &Value| list(&room["seats"])[0]["online"] == true;
    let mut gm = table.gm.listen();
    assert!(!anns_light(&gm.room()));
    let mut ann = table.ann.listen();
    assert!(anns_light(&gm.room()));

    let whole = card_in(&ann.room()["table"], "ada")["health"]["now"].as_i64().unwrap();
    table.wound("ada", 2);
    assert_eq!(card_in(&ann.room()["table"], "ada")["health"]["now"], whole - 2);
    drop(ann);
    gm.room_where(|room| !anns_light(room));
}

#[test]
fn a_table_has_40_seats_and_a_seat_16_sockets() {
    let Table { site: _site, gm, ann, bob, .. } = Table::new();
    let add = |number: i32| gm.post("/seats", json!({ "name": number.to_string(), "role": "player" }));
    (3..=40).for_each(|number| drop(add(number).ok()));
    add(41).refused(409, "All 40 seats");

    let _tabs: Vec<_> = (0..16).map(|_| ann.listen()).collect();
    assert_eq!(ann.open_socket("/live", &[]).err(), Some(429));
    assert_eq!(bob.listen().room()["me"]["name"], "Bob");
}
