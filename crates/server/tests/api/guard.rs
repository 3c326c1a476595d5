//! What is turned away before it reaches a campaign.

use serde_json::json;

use crate::{site::Site, table::Table};

#[test]
fn it_answers_only_to_localhost_an_address_or_its_public_name() {
    let site = Site::at(Some("https://table.example"));
    let status = |host| site.stranger("").exchange("GET", "/api/home", &[("host", host)], b"").status;
    assert_eq!(["localhost:4695", "192.168.1.20:4695", "[::1]:4695", "Table.Example"].map(status), [200; 4]);
    assert_eq!(["other.example", "localhost.other.example", "table.example.other.example", ""].map(status), [403; 4]);
}

#[test]
fn writes_and_sockets_from_another_site_are_refused() {
    let site = Site::at(Some("https://table.example"));
    let host = site.host("");
    let own = format!("http://{}", host.authority());
    for (origin, is_ours) in [
        (own.as_str(), true),
        ("https://table.example", true),
        ("http://table.example", false),
        ("https://other.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        let write = host.exchange("PUT", "/api/network", &[("origin", origin)], br#"{"open": false}"#);
        assert_eq!(write.status, if is_ours { 200 } else { 403 }, "{origin}");
        let socket = host.open_socket("/api/campaigns/none/live", &[("origin", origin)]);
        assert_eq!(socket.err(), Some(if is_ours { 404 } else { 403 }), "{origin}");
    }
}

/// Linux gives this machine all of 127/8, so 127.0.0.2 can stand for the address that phones use.
#[cfg(target_os = "linux")]
mod phones {
    use std::io::Read;

    use super::*;
    use crate::browser::Browser;

    fn by_network(browser: Browser) -> Browser {
        Browser { address: [127, 0, 0, 2].into(), ..browser }
    }

    #[test]
    fn get_in_only_while_the_host_has_opened_to_them() {
        let Table { mut site, gm, ann, .. } = Table::new();
        let phone = by_network(ann);
        assert!(phone.connect().is_err());
        assert_eq!(gm.get("/invitation").ok()["reachable"], false);

        assert_eq!(gm.put("/api/network", json!({ "open": true })).ok()["open"], true);
        phone.get("").ok();
        site.restart();
        let mut socket = phone.listen();
        assert_eq!(socket.room()["me"]["name"], "Ann");

        gm.put("/api/network", json!({ "open": false })).ok();
        assert_eq!(socket.close_code(), 1001);
        assert!(phone.connect().is_err());
        gm.get("").ok();
    }

    #[test]
    fn get_in_with_lan_for_that_run_and_hold_at_most_256_connections() {
        let mut site = Site::new();
        let phone = by_network(site.stranger(""));
        site.lan = true;
        site.restart();
        let held: Vec<_> = (0..256).map(|_| phone.connect().unwrap()).collect();
        assert_eq!(phone.connect().unwrap().read(&mut [0]).unwrap(), 0);
        site.stranger("").get("/api/home").ok();
        drop(held);

        site.lan = false;
        site.restart();
        assert!(phone.connect().is_err());
    }
}

#[test]
fn bad_requests_are_refused_in_words_and_change_nothing() {
    let Table { site: _site, game, gm, .. } = Table::new();
    let before = gm.get("").ok();
    let story = |letters| json!({ "text": "a".repeat(letters), "revision": 0 });
    gm.put("/creatures/ada/story", story(256 << 10)).refused(413, "256 KB");
    gm.put("/creatures/ada/story", story(20_001)).refused(400, "at most 20000 characters");
    gm.send("PUT", "/creatures/ada/portrait", &vec![0xFF; (1 << 20) + 1]).refused(413, "1 MB");
    gm.send("PUT", "/creatures/ada/portrait", b"<svg onload='alert(1)'/>").refused(400, "PNG, JPEG or WebP");
    gm.send("POST", "/commands", b"{").refused(400, "JSON");
    let deep = format!(r#"{{"key": "k", "command": {{"who": {}"#, "[".repeat(100_000));
    gm.send("POST", "/commands", deep.as_bytes()).refused(400, "recursion limit");
    gm.command(json!({ "do": "dance" })).refused(400, "dance");
    gm.command(json!({ "do": "remove", "who": "ada", "quickly": true })).refused(400, "quickly");
    gm.post("/commands", json!({ "key": "", "command": { "do": "remove", "who": "ada" } })).refused(400, "key");
    gm.command(json!({ "do": "assign", "who": "ada", "player": "nobody" })).refused(409, "No player");
    gm.post("/api/campaigns", json!({ "name": "A", "game": "chess" })).refused(400, "no game \"chess\"");
    gm.post("/api/campaigns", json!({ "name": "A", "game": game.id, "sample": "none" })).refused(400, "none");
    gm.get("/api/nothing").refused(404, "no such route");
    gm.delete("/log").refused(405, "other methods");
    assert_eq!(gm.get("").ok(), before);
    assert_eq!(gm.get("/api/home").ok()["campaigns"].as_array().unwrap().len(), 1);
}

#[test]
fn a_portrait_of_a_megabyte_comes_back_as_a_picture() {
    let Table { site: _site, ann, bob, .. } = Table::new();
    let mut file = b"\xFF\xD8\xFF".to_vec();
    file.resize(1 << 20, 7);
    ann.send("PUT", "/creatures/ada/portrait", &file).ok();
    let served = bob.get("/creatures/ada/portrait");
    assert!(served.body == file);
    assert_eq!(
        (&*served.headers["content-type"], &*served.headers["x-content-type-options"]),
        ("image/jpeg", "nosniff")
    );
}

#[test]
fn a_backdrop_of_four_megabytes_reaches_the_players_and_outlasts_a_restart_and_a_refused_one() {
    let Table { mut site, gm, ann, .. } = Table::new();
    let mut socket = ann.listen();
    assert!(socket.room()["backdrop"].is_null());
    let mut file = b"RIFF....WEBP".to_vec();
    file.resize(4 << 20, 7);
    gm.send("PUT", "/backdrop", &file).ok();
    let version = socket.room_where(|room| room["backdrop"].is_string())["backdrop"].take();
    drop(socket);

    gm.send("PUT", "/backdrop", &[&file[..], &[7]].concat()).refused(413, "4 MB");
    gm.send("PUT", "/backdrop", b"a map, in words").refused(400, "PNG, JPEG or WebP");
    site.restart();
    let served = ann.get("/backdrop");
    assert!(served.body == file && served.headers["content-type"] == "image/webp");
    assert_eq!(ann.get("").ok()["backdrop"], version);

    gm.delete("/backdrop").ok();
    assert!(ann.get("").ok()["backdrop"].is_null());
    ann.get("/backdrop").refused(404, "no picture");
}

#[test]
fn any_page_is_the_client_and_only_its_hashed_files_are_cached() {
    let site = Site::new();
    let fetch = |path| site.stranger("").exchange("GET", path, &[], b"");
    let (page, script) = (fetch("/c/123/fight"), fetch("/_app/immutable/app.js"));
    assert_eq!((&*page.text(), &*page.headers["cache-control"]), ("the page", "no-cache"));
    assert_eq!(page.headers["content-security-policy"], "frame-ancestors 'none'");
    assert!(script.text() == "the script" && script.headers["cache-control"].contains("immutable"));
    fetch("/_app/immutable/older.js").refused(404, "Reload");
    assert_eq!(fetch("/api/home").headers["cache-control"], "no-store");
}
