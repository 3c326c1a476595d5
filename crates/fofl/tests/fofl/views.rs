//! What the screens are sent.

use fablehowl_campaign::{
    Square, Viewer,
    view::{Aiming, Offer, PoolLook},
};
use serde_json::json;

use crate::table::{Table, mira};

fn offer(table: &Table, label: &str) -> Offer {
    table.view(mira()).turn.unwrap().offers.into_iter().find(|offer| offer.label == label).unwrap()
}

fn variants(offer: &Offer) -> Vec<&str> {
    offer.variants.iter().map(|variant| variant.label.as_str()).collect()
}

/// F50, F14
#[test]
fn an_offer_has_a_variant_for_each_way_that_can_be_paid_for() {
    let table = Table::fighting("");
    let flare = offer(&table, "Flare");
    assert_eq!(
        variants(&flare),
        ["2 Elemental mana", "Up-cast by 1, for 3 Elemental mana", "Up-cast by 2, for 4 Elemental mana"]
    );
    assert_eq!(
        flare.variants[2].facts,
        ["Dexterity save, DC 12", "4d6 fire", "4 Elemental mana", "30 ft", "5-ft burst"]
    );
    assert_eq!(flare.aiming, Some(Aiming::Spot { spread: 1 }));
    assert_eq!(flare.range.unwrap().bottom_right, Square { x: 7, y: 4 });
    assert_eq!(variants(&offer(&table, "Mend")), ["1 Elemental mana", "1 Spirit mana"]);
    assert_eq!(
        variants(&offer(&table, "Talk")),
        ["In place of Utility", "In place of Defensive", "In place of Offensive"]
    );
}

/// F13, F22
#[test]
fn destinations_come_with_their_cost_and_their_danger() {
    let mut table = Table::fighting("");
    assert!(table.view(mira()).turn.unwrap().movement.unwrap().destinations.is_empty());
    table.commands(json!([
        { "do": "paint_ground", "ground": "difficult", "squares": [{ "x": 1, "y": 2 }] },
        { "do": "act", "who": "ann", "action": "move", "how": { "slot": "utility" } },
    ]));
    let movement = table.view(mira()).turn.unwrap().movement.unwrap();
    let to = |x, y| movement.destinations.iter().find(|it| it.at == Square { x, y }).map(|it| (it.feet, it.provokes));
    assert_eq!(movement.feet_left, 10);
    assert_eq!([to(1, 0), to(0, 1), to(1, 2), to(3, 1)], [(5, false), (5, true), (10, false), (10, false)].map(Some));
    assert_eq!([to(2, 1), to(4, 1)], [None, None]);
    let trades: Vec<_> = movement.trades.iter().map(|it| (it.label.as_str(), it.barred.is_none())).collect();
    assert_eq!(trades, [("Move 30 ft", true), ("Move 30 ft", true), ("Move 10 ft", false)]);
}

/// F22
#[test]
fn only_the_gm_is_offered_opportunities_and_only_with_the_grid_off() {
    let mut table = Table::fighting("");
    assert!(table.view(Viewer::Gm).interruptions.is_empty());
    table.commands(json!([{ "do": "set_grid", "on": false }]));
    let candidates = table.view(Viewer::Gm).interruptions.remove(0).targeting.unwrap().candidates;
    assert_eq!(candidates.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), ["bob"]);
    assert!(table.view(mira()).interruptions.is_empty());
}

/// F50, F51, F52, F53, F54
#[test]
fn each_system_shows_its_resource_its_own_way() {
    let mut table = Table::with("");
    let heroes = [
        json!({ "class": "t-scholar", "pools": { "spirit": 3 } }),
        json!({ "class": "t-scholar", "system": "psychic-abilities" }),
        json!({ "class": "t-warrior", "subclass": "t-plain" }),
        json!({ "class": "t-scholar", "system": "social-prowess" }),
        json!({ "class": "t-scholar", "system": "advanced-crafting", "readied": ["t-popper"] }),
    ];
    for mut build in heroes {
        (build["species"], build["background"]) = (json!("t-folk"), json!("t-drifter"));
        table.commands(json!([{ "do": "add_hero", "name": "Hero", "level": 1, "build": build }]));
    }
    let cards = table.view(mira()).cards;
    let pools = cards.iter().flat_map(|card| &card.facts.pools).map(|it| (&*it.group, &*it.name, it.most, it.look));
    let expected = [
        ("Mana", "Spirit", 3, PoolLook::Bar),
        ("Will points", "Level 1", 2, PoolLook::Pips),
        ("", "Stamina", 6, PoolLook::Bar),
        ("", "Rapport", 3, PoolLook::Pips),
        ("Readied trinkets", "Popper", 2, PoolLook::Tile),
    ];
    assert_eq!(pools.collect::<Vec<_>>(), expected);
}

#[test]
fn an_entry_is_read_out_from_its_rules() {
    let entries = Table::with("").0.catalog(mira()).entries;
    let flare = entries.iter().find(|entry| entry.id.as_str() == "t-flare").unwrap();
    assert_eq!(flare.facts, ["Offensive", "2 Elemental mana", "30 ft", "5-ft burst"]);
    let save = "Each one caught makes a Dexterity save against fire damage equal to 2d6 + a d6 per boost, and a success leaves half the damage.";
    assert_eq!(flare.rules[1], save);
}
