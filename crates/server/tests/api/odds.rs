//! Exact odds, as the API gives them.

use serde_json::json;

use crate::{browser::list, table::Table};

#[test]
fn notation_has_whole_weights_unless_only_chances_are_wanted() {
    let Table { ann, site: _site, .. } = Table::new();
    let odds = ann.post("/odds", json!({ "dice": "2D4 + 1" })).ok();
    assert_eq!(
        [&odds["expression"], &odds["denominator"], &odds["mean"]],
        [&json!("2d4 + 1"), &json!("16"), &json!(6.0)]
    );
    let weights: Vec<_> = list(&odds["outcomes"]).iter().map(|total| total["weight"].as_str().unwrap()).collect();
    assert_eq!(weights, ["1", "2", "3", "4", "3", "2", "1"]);
    let light = ann.post("/odds", json!({ "dice": "2d4+1", "chances_only": true })).ok();
    let four = json!({ "value": 4, "weight": null, "chance": 0.125, "at_least": 0.9375, "at_most": 0.1875 });
    assert_eq!(light["outcomes"][1], four);
}

#[test]
fn notation_that_is_wrong_or_past_the_limits_is_refused_with_the_cause() {
    let Table { ann, site: _site, .. } = Table::new();
    for (dice, cause) in [
        ("1d20dex", "not dice notation"),
        ("10000d6", "too many possible results"),
        ("500d100kh250", "too long"),
        ("6/1dF", "divide by zero"),
    ] {
        ann.post("/odds", json!({ "dice": dice })).refused(400, cause);
    }
}

/// P9
#[test]
fn a_veiled_creature_has_no_odds_for_players_just_as_one_that_is_not_there() {
    for table in Table::in_each_game() {
        table.add_foe("foe", table.game.foes[0], json!({ "numbers": true }));
        let test = table.gm.get("/catalog").ok()["tests"][0]["id"].take();
        let asked = json!({ "test": test, "difficulties": [-1000, 1000] });
        assert_eq!(table.gm.post("/creatures/foe/odds", asked.clone()).ok(), json!([1.0, 0.0]));
        for who in ["foe", "nobody"] {
            table.ann.post(&format!("/creatures/{who}/odds"), asked.clone()).refused(404, "no such sheet");
        }
        table
            .ann
            .post("/creatures/ada/odds", json!({ "test": "juggling", "difficulties": [5] }))
            .refused(404, "no odds");
        table
            .ann
            .post("/creatures/ada/odds", json!({ "test": test, "difficulties": vec![5; 21] }))
            .refused(400, "at most 20");
    }
}
