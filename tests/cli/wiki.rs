use std::process::Command;

use fablehowl_store::{CampaignRow, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::folder::Folder;

const EXPORT: &str = include_str!("../../crates/wiki/tests/fixtures/ombrevale.xml");
const MEDIAWIKI: &str = include_str!("../../crates/wiki/tests/fixtures/ombrevale.json");

#[test]
fn inspect_reports_every_page_as_mediawiki_has_it() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/wiki/tests/fixtures/ombrevale.xml");
    let done = Command::new(env!("CARGO_BIN_EXE_fablehowl")).args(["wiki", "inspect", file, "--json"]).output();
    let ours: Value = serde_json::from_slice(&done.unwrap().stdout).unwrap();
    let theirs: Value = serde_json::from_str(MEDIAWIKI).unwrap();
    for (title, page) in theirs["pages"].as_object().unwrap() {
        for key in ["revisions", "redirect", "display_title", "categories"] {
            assert_eq!(ours["pages"][title][key], page[key], "{key} of {title}");
        }
    }
    assert_eq!(ours["pages"]["Salt Abbey"]["links"], json!(["Quillmarrow Abbey"]));
    let findings = ["24 new pages", "<script> (in Cursed Ledger)", "Template:Newt Song (in Lamp newt)", "in a loop"];
    Folder::with(&[]).expect(&["wiki", "inspect", file], 0, &findings);
}

#[test]
fn a_wiki_goes_into_the_campaign_that_is_named_and_comes_out_again() {
    let folder = Folder::with(&[("wiki.xml", EXPORT), ("cut.xml", &EXPORT[..2000])]);
    let data = TempDir::new().unwrap();
    let run = |args: &[&str], status, passages: &[&str]| {
        folder.expect(&[&["wiki"], args, &["--data-dir", data.path().to_str().unwrap()]].concat(), status, passages)
    };
    run(&["import", "wiki.xml"], 2, &["no campaigns"]);
    for name in ["Thursdays", "Sundays"] {
        let row = CampaignRow {
            id: name.to_uppercase(),
            name: name.to_owned(),
            invitation: name.to_owned(),
            ..Default::default()
        };
        Store::open(data.path()).unwrap().write(move |writer| writer.add_campaign(&row, &[])).unwrap();
    }
    run(&["import", "wiki.xml"], 2, &["--campaign", "Sundays"]);
    run(&["import", "cut.xml", "--campaign", "sundays"], 2, &["cut.xml", "Nothing was imported", "cut short"]);
    run(&["import", "wiki.xml", "--campaign", "sundays", "--secret"], 0, &["Imported 24 new pages"]);
    run(&["import", "wiki.xml", "--campaign", "sundays"], 0, &["Imported 0 new pages and 0 new revisions"]);
    let pages = |args: &[&str]| run(args, 0, &["</mediawiki>"]).matches("<page>").count();
    assert_eq!(pages(&["export", "--campaign", "Sundays"]), 24);
    assert_eq!(pages(&["export", "--campaign", "Sundays", "--players"]), 0);
    assert_eq!(pages(&["export", "--campaign", "Thursdays"]), 0);
}
