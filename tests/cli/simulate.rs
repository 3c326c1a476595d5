//! `fablehowl simulate` and `fablehowl balance`, as a user runs them.

use serde_json::Value;

use crate::folder::{Folder, as_windows_saves_it, example};

fn wolves() -> &'static str {
    example(include_str!("../../docs/simulator.md"))
}

fn simulate(text: &str, options: &[&str], status: i32, passages: &[&str]) -> String {
    Folder::with(&[("ford.toml", text)]).expect(&[&["simulate", "ford.toml"], options].concat(), status, passages)
}

#[test]
fn the_manual_s_fight_gives_one_report_however_it_was_saved() {
    let report = |text: &str| simulate(text, &["--fights", "50"], 0, &["Won by heroes", "Maren Tull", "Grey Wolf 4: "]);
    assert_eq!(report(wolves()), report(&as_windows_saves_it(wolves())));
    simulate(wolves(), &["--replay", "2"], 0, &["Round 1", "Brannoch Dunn attacks"]);
}

#[test]
fn json_counts_wins_by_side_and_uses_by_action() {
    let melee = include_str!("../../examples/knights-vs-orcs.toml");
    let json: Value = serde_json::from_str(&simulate(melee, &["--fights", "40", "--json"], 0, &[])).unwrap();
    let count = |value: &Value| value.as_u64().unwrap();
    assert_eq!((count(&json["fights"]), count(&json["wins"]["knights"]) + count(&json["wins"]["orcs"])), (40, 40));
    assert_eq!(count(&json["uses"]["attack"]), count(&json["turns"]));
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (old, new, passages) in [
        ("grey-wolf", "gray-wolf", ["ford.toml, line 8", "Did you mean \"grey-wolf\""]),
        ("\"sharp\"", "\"shrap\"", ["ford.toml, line 13, party.tactics", "Did you mean \"sharp\""]),
        ("given =", "round_limit = 0\ngiven =", ["ford.toml, line 4, round_limit", "from 1 to 1000"]),
        ("count = 4", "side = \"party\"", ["ford.toml, line 1", "A fight needs foes"]),
    ] {
        simulate(&wolves().replace(old, new), &[], 2, &passages);
    }
    simulate(wolves(), &["--fights", "0"], 2, &["--fights"]);
}

#[test]
fn balance_fails_a_fight_that_is_no_contest() {
    let file = "title = \"Rats\"\ngame = \"hoe\"\nparty = [\"pip\"]\n[[fight]]\nlevel = 20\nfoes = [{ creature = \"giant-rat\", count = 1 }]";
    let folder = Folder::with(&[("rats.toml", file), ("slip.toml", &file.replace("giant-rat", "rat"))]);
    folder.expect(&["balance", "rats.toml", "--fights", "5"], 1, &["100.0% won", "not a fair one", "| Yrsa Farcry"]);
    folder.expect(&["balance", "slip.toml"], 2, &["slip.toml, line 4", "There is no creature \"rat\""]);
}
