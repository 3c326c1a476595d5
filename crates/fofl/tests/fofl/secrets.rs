//! What the GM hides changes nothing that a player is sent.

use serde_json::json;

use crate::table::{Table, mira};

fn seen(table: &mut Table) -> serde_json::Value {
    table.commands(json!([{ "do": "act", "who": "ann", "action": "move", "how": { "slot": "offensive" } }]));
    json!([table.view(mira()), table.0.sheet(mira(), "ann".parse().unwrap())])
}

/// P9
#[test]
fn a_veiled_foes_numbers_reach_and_reactions_do_not_show() {
    let brute = r#"
        [[creature]]
        id = "t-guard"
        name = "Ogre"
        level = 9
        health = 300
        ac = 21
        weapon = { dice = "2d10", type = "bludgeoning", reach = 15 }
        flags = ["no_reactions"]
        rolls = [{ on = "attacked", is = "disadvantage" }]
    "#;
    assert_eq!(seen(&mut Table::fighting(brute)), seen(&mut Table::fighting("")));
}

/// P9, P10
#[test]
fn a_hidden_creature_takes_no_square_and_no_place() {
    let mut haunted = Table::fighting("");
    haunted.commands(json!([
        { "do": "add_creatures", "creature": "t-warden", "id": "lurker", "veil": { "hidden": true } },
        { "do": "place", "who": "lurker", "at": { "x": 0, "y": 1 } },
    ]));
    assert_eq!(seen(&mut haunted), seen(&mut Table::fighting("")));
}
