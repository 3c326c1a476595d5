//! `fablehowl export` and `fablehowl import`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::running::{Host, Running, output, refusal};

#[test]
fn a_campaign_and_a_character_leave_a_running_table_for_a_new_folder() {
    let [here, there, files] = [(); 3].map(|()| TempDir::new().unwrap());
    let (here, there, to) = (here.path(), there.path(), files.path().to_str().unwrap());
    assert!(refusal(&["export"], here).contains("Check the path, and --data-dir"));
    let running = Running::start(here);
    let host = Host::of_a_new_campaign(&running);
    host.command(running.port, "rename", &json!({ "do": "rename", "who": "ada", "name": "../Žofie: 李梅" })).unwrap();

    assert!(output(&["export"], here).ends_with("  Thursdays"));
    let campaign = output(&["export", "thursdays", "-o", to], here);
    let character = output(&["export", "Thursdays", "--character", "../žofie: 李梅", "-o", to], here);
    assert_eq!(
        [&campaign, &character].map(std::path::PathBuf::from),
        ["Thursdays.fablehowl", "___Žofie_ 李梅.json"].map(|name| files.path().join(name))
    );
    assert!(refusal(&["export", "Thursdays", "-o", &character], here).contains("is there already"));
    assert!(refusal(&["export", "Fridays"], here).contains(r#"no campaign "Fridays", only "Thursdays""#));
    assert!(refusal(&["import", &campaign], here).contains("Import in the browser"));
    assert_eq!(fs::read_dir(&files).unwrap().count(), 2);

    assert!(refusal(&["import", &character], there).contains("--into"));
    assert_eq!(output(&["import", &campaign], there), "Imported Thursdays.");
    assert_eq!(output(&["import", &character, "--into", "Thursdays"], there), "../Žofie: 李梅 has joined Thursdays.");
    assert!(
        refusal(&["export", "Thursdays", "--character", "../Žofie: 李梅"], there).contains("Give one of their ids")
    );

    let running = Running::start(there);
    let (_, home) = running.ask("GET /api/home", &running.sign_in(&running.link).unwrap(), &Value::Null);
    assert_eq!(home["campaigns"][0]["heroes"], json!(["../Žofie: 李梅", "../Žofie: 李梅"]));
}
