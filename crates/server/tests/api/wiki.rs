//! What the server adds to the store's wiki: seats, live updates, files and limits.

use serde_json::json;

use crate::{browser::list, table::Table};

const EXPORT: &[u8] = include_bytes!("../../../wiki/tests/fixtures/ombrevale.xml");
pub const FEED: &[u8] = include_bytes!("../../../wiki/tests/fixtures/ombrevale.atom");

#[test]
fn an_import_is_searched_and_exported_in_each_game_and_outlasts_a_restart() {
    for mut table in Table::in_each_game() {
        table.gm.send("POST", "/wiki/import", &EXPORT[..EXPORT.len() / 2]).refused(400, "cut short");
        assert_eq!(table.gm.send("POST", "/wiki/import", EXPORT).ok()["new_pages"], 24);
        table.site.restart();
        let found = table.ann.get("/wiki/list?kind=search&of=hammock").ok();
        assert_eq!(list(&found["entries"]).iter().map(|it| &it["title"]).collect::<Vec<_>>(), ["Tollwick"]);
        assert_eq!(table.ann.get("/wiki/export").text().matches("<page>").count(), 24);

        let elsewhere = table.site.start_campaign(table.game);
        for list in ["kind=search&of=hammock", "kind=backlinks&of=Tollwick", "kind=mentions&of=Place:Tollwick"] {
            assert_eq!(elsewhere.get(&format!("/wiki/list?{list}")).ok()["entries"], json!([]), "{list}");
        }
    }
}

#[test]
fn p9_a_players_room_stirs_only_when_a_secret_is_revealed() {
    let Table { gm, ann, site: _site, .. } = Table::new();
    gm.put("/wiki/page", json!({ "title": "Mill", "text": "Open" })).ok();
    let seen = || ["", "/wiki/page?title=Mill", "/wiki/page?title=Crypt", "/wiki/revisions"].map(|path| ann.get(path));
    let (before, gm_before) = (seen(), gm.get("").ok());
    gm.put("/wiki/page", json!({ "title": "Mill", "base": "Open", "text": "Open <secret>shut</secret>" })).ok();
    gm.put("/wiki/page", json!({ "title": "Crypt", "text": "Coffins", "secret": true })).ok();
    gm.send("PUT", "/wiki/pictures?title=Plan&secret=true", b"\x89PNG").ok();
    let picture = gm.get("/wiki/page?title=File:Plan").ok()["picture"].take();
    ann.get(picture.as_str().unwrap()).refused(404, "no such picture");
    assert_eq!(seen(), before);
    assert_ne!(gm.get("").ok()["stamp"], gm_before["stamp"]);
    assert_eq!(gm.get("/wiki/page?title=Mill&as=anyone"), before[1]);

    gm.post("/wiki/reveal", json!({ "title": "Mill", "passage": "shut" })).ok();
    assert_ne!(ann.get("").ok()["stamp"], before[0].ok()["stamp"]);
    assert_eq!(ann.get("/wiki/page?title=Mill").ok()["text"], "Open shut");
}

#[test]
fn an_edit_is_signed_by_its_seat_and_bad_input_is_refused_by_name() {
    let Table { gm, ann, site: _site, .. } = Table::new();
    let save = |title: &str, text: String| ann.put("/wiki/page", json!({ "title": title, "text": text }));
    save("Mill", "Flour. ".repeat(50_000)).ok();
    assert_eq!(gm.get("/wiki/page?title=Mill").ok()["revision"]["author"], "Ann");
    save("Mill [old]", String::new()).refused(400, "cannot contain \"[\"");
    save("Long", "a".repeat((2 << 20) + 1)).refused(409, "2 MB");
    gm.send("PUT", "/wiki/pictures?title=Map", b"<svg onload=''/>").refused(400, "PNG");
}
