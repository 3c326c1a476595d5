use fablehowl_campaign::{Input, Viewer};
use fablehowl_rules::Id;
use serde_json::json;

use crate::table::Table;

/// H18
#[test]
fn a_hero_s_timeline_has_their_own_milestones_alone() {
    let mut table = Table::new();
    for command in [
        json!({ "do": "add_hero", "ready_made": "recruit", "id": "ann", "name": "Ann" }),
        json!({ "do": "add_hero", "ready_made": "recruit", "id": "bea", "name": "Bea" }),
        json!({ "do": "check", "who": "ann", "test": "lore" }),
        json!({ "do": "award", "who": ["ann"], "experience": 1000, "items": [{ "item": "tonic" }] }),
        json!({ "do": "wound", "who": ["ann", "bea"], "amount": 99 }),
    ] {
        table.command(command);
    }
    let steps = table.history.steps().iter();
    let entries = steps.filter_map(|(step, _)| step.record.milestone(Viewer::Onlooker, Id::known("ann")));
    let lines: Vec<_> = entries.flat_map(|entry| entry.lines).map(|line| line.text).collect();
    let expected = ["joins the party", "1000 experience", "level 2", "Tonic", "99 damage", "falls"];
    assert_eq!(lines.len(), expected.len(), "{lines:?}");
    assert!(
        lines.iter().zip(expected).all(|(line, words)| line.starts_with("Ann") && line.contains(words)),
        "{lines:?}"
    );
}

/// P14
#[test]
fn copies_keep_their_numbers_and_health_when_saved_and_read_back() {
    let mut table = Table::new();
    table.command(json!({ "do": "add_creatures", "creature": "orc", "count": 6, "id": "orc" }));
    (1..=6)
        .for_each(|number| table.command(json!({ "do": "wound", "who": [format!("orc-{number}")], "amount": number })));
    table.campaign.world = serde_json::from_str(&serde_json::to_string(&table.campaign.world).unwrap()).unwrap();
    let cards = table.campaign.view(&table.campaign.stage(), Viewer::Gm, &[]).cards;
    let found: Vec<_> = cards.into_iter().map(|card| (card.name, card.health.now.unwrap())).collect();
    assert_eq!(found, (1..=6).map(|number| (format!("Orc {number}"), 70 - number)).collect::<Vec<_>>());
}

#[test]
fn the_sample_campaign_is_one_command_from_its_fight() {
    let mut table = Table::new();
    let sample = table.campaign.content.samples.get(Id::known("first-fight")).unwrap().commands.clone();
    sample.into_iter().for_each(|command| table.send(Input::Command { command, waive: false }));
    table.command(json!({ "do": "start_fight" }));
    let view = table.campaign.view(&table.campaign.stage(), Viewer::Gm, &[]);
    assert_eq!(view.fight.unwrap().order.len(), view.cards.len());
    assert!(view.turn.unwrap().offers.iter().any(|offer| offer.barred.is_none() && offer.targeting.is_some()));
}
