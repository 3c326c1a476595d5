//! Forms, their checking, and tryouts.

use std::collections::BTreeSet;

use fablehowl_campaign::{Shows, Viewer};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_library::{Forms, Shape};
use fablehowl_rules::Id;
use serde_json::{Value, json};

use crate::desk::{Desk, rng};

/// Whatever in a value its form could not show or make.
fn misfits(forms: &Forms, shape: &Shape, value: &Value, at: &str, found: &mut BTreeSet<String>) {
    let mut record = |name: &str| {
        for (key, value) in value.as_object().unwrap().iter().filter(|(key, _)| *key != "do") {
            match forms.records[name].iter().find(|field| field.key == *key) {
                Some(field) => misfits(forms, &field.shape, value, &format!("{name}.{key}"), found),
                None if key == "id" => {}
                None => drop(found.insert(format!("{name} has no field {key}"))),
            }
        }
    };
    match (shape, value) {
        (Shape::Record { record: name }, Value::Object(_)) => record(name),
        (Shape::Step { record: name, .. }, Value::Object(step)) => {
            record(&format!("{name}.{}", step["do"].as_str().unwrap()))
        }
        (Shape::List { of }, Value::Array(values)) => values.iter().for_each(|it| misfits(forms, of, it, at, found)),
        (Shape::Map { keys, of }, Value::Object(table)) => {
            for (key, value) in table {
                if key.parse::<u8>().is_err() && !forms.options(keys).any(|it| it.value == *key) {
                    found.insert(format!("{at} offers no key {key}"));
                }
                misfits(forms, of, value, at, found);
            }
        }
        (Shape::Choice { menus } | Shape::Condition { menus }, Value::String(text)) => {
            let word = text.trim_start_matches("not ").trim_start_matches("target ");
            // A menu has only the usual distances.
            if !word.contains(" within ") && !forms.options(menus).any(|it| it.value == word) {
                found.insert(format!("{at} does not offer {word}"));
            }
        }
        (Shape::Text { .. } | Shape::Formula | Shape::Span { .. }, Value::String(_))
        | (Shape::Number { .. } | Shape::Formula, Value::Number(_))
        | (Shape::Span { .. }, Value::Object(_))
        | (Shape::Switch, Value::Bool(_)) => {}
        _ => drop(found.insert(format!("{at} cannot hold {value}"))),
    }
}

fn bundled_entries_fit<G: Shows>() {
    let mut desk = Desk::<G>::new();
    for pack in desk.0.bundled.clone().0 {
        desk.make(json!({ "do": "use_pack", "id": pack.id() }));
    }
    let (view, mut found) = (desk.0.view(), BTreeSet::new());
    assert!(view.entries.len() > 300);
    for card in view.entries.iter().map(|it| &it.card).filter(|it| view.forms.records.contains_key(it.section)) {
        let shape = Shape::Record { record: card.section.to_owned() };
        misfits(&view.forms, &shape, &desk.entry(card.section, card.id.as_str()), card.section, &mut found);
    }
    assert!(found.is_empty(), "{found:#?}");
    let sections = G::sections(&desk.0.campaign.content).iter().map(|it| it.name);
    let unlisted: Vec<_> = sections.filter(|name| view.forms.sections.iter().all(|it| it.id != *name)).collect();
    assert_eq!(unlisted, ["setting", "sample"]);
}

#[test]
fn every_bundled_entry_could_be_made_from_the_menus_of_its_form() {
    bundled_entries_fit::<Hoe>();
    bundled_entries_fit::<Fofl>();
}

/// `more` is what a section's form leaves to be picked from a menu.
fn new_entries_load_and_can_be_tried<G: Shows>(more: Value) {
    let (desk, mut faults) = (Desk::<G>::new(), Vec::new());
    for section in desk.0.forms().sections {
        let Some(mut entry) = section.start else { continue };
        entry.insert("name".to_owned(), "Žofie's <b>thing</b>".into());
        entry.extend(more[&section.id].as_object().cloned().unwrap_or_default());
        let preview = desk.preview(json!({ "do": "save_entry", "section": section.id, "entry": entry }));
        if preview.subject.is_none_or(|card| card.name != "Žofie's <b>thing</b>") {
            faults.push(format!("{}: {:?}", section.id, preview.slips));
        } else if section.trial {
            let tryout = desk.0.try_out(Id::known(&section.id), entry, &mut rng());
            if !tryout.slips.is_empty() || tryout.log.is_empty() {
                faults.push(format!("trying {}: {:?}", section.id, tryout.slips));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_new_entry_of_any_kind_needs_little_more_than_a_name() {
    let recipe = json!({ "needs": [{ "item": "dagger" }], "makes": { "item": "dagger" } });
    new_entries_load_and_can_be_tried::<Hoe>(json!({ "subrace": { "race": "dwarf" }, "recipe": recipe }));
    new_entries_load_and_can_be_tried::<Fofl>(
        json!({ "class": { "systems": ["spellcasting"] }, "subclass": { "class": "fighter" }, "lineage": { "species": "dwarf" }, "recipe": recipe }),
    );
}

#[test]
fn a_slip_is_told_by_the_labels_of_the_form() {
    let desk = Desk::<Hoe>::new();
    let ring = |triggers: Value| {
        let entry = json!({ "name": "Ring", "kind": "ring", "value": 5, "triggers": triggers });
        json!({ "do": "save_entry", "section": "item", "entry": entry })
    };
    desk.refuses(ring(json!([{ "steps": [] }])), &["Triggers › When: This has to be filled in."]);
    let burn = ring(json!([{ "on": "hit", "steps": [{ "do": "apply", "effect": "burnin", "rounds": 1 }] }]));
    desk.refuses(burn.clone(), &["Triggers", "Did you mean \"burning\"?"]);
    assert_eq!(desk.preview(burn).slips[0].field, "triggers");
    desk.refuses(
        json!({ "do": "set_rules", "values": { "skill_die": 1 } }),
        &["Skill die: 1 must be", "from 2 to 100"],
    );
    desk.refuses(json!({ "do": "set_rules", "values": { "skill_die": "d8" } }), &["Skill die: ", "whole number"]);
    desk.refuses(json!({ "do": "set_rules", "values": { "skil_die": 8 } }), &["Did you mean \"skill_die\"?"]);
}

#[test]
fn a_new_entry_never_takes_the_place_of_its_namesake() {
    let mut desk = Desk::<Hoe>::new();
    let longsword = desk.entry("item", "longsword");
    for name in ["Longsword", "李梅", "🔥", "Attack"] {
        desk.make(
            json!({ "do": "save_entry", "section": "item", "entry": { "name": name, "kind": "ring", "value": 1 } }),
        );
    }
    assert_eq!(desk.entry("item", "longsword"), longsword);
    assert_eq!(desk.0.view().entries.iter().filter(|it| it.homebrew && !it.replaces).count(), 4);
}

#[test]
fn a_trigger_that_sets_itself_off_comes_to_an_end() {
    let echo = json!({ "on": "was_hurt", "steps": [{ "do": "damage", "amount": 1, "direct": true, "to": "user" }] });
    let entry =
        json!({ "name": "Echo", "health": 9999, "attack": 0, "maneuvers": -50, "dodge": -50, "triggers": [echo] });
    let tryout = Desk::<Hoe>::new().0.try_out(Id::known("creature"), entry.as_object().unwrap().clone(), &mut rng());
    let lines = |words: &str| tryout.log.iter().filter(|line| line.text.contains(words)).count();
    // The dummy strikes once in each of four rounds. Each blow sets it off, and that sets it off once more.
    assert_eq!((lines("hit on Echo"), lines("Echo takes 1 damage")), (4, 8));
}

/// Each class is copied under a new name, so that no ready-made hero or starting gear is for it.
fn copied_classes_get_a_suggested_build<G: Shows>() {
    let mut desk = Desk::<G>::new();
    for card in desk.0.campaign.whole_catalog().entries.iter().filter(|it| it.section == "class") {
        let (mut entry, id) = (desk.entry("class", card.id.as_str()), format!("new-{}", card.id));
        entry["id"] = json!(id);
        desk.make(json!({ "do": "save_entry", "section": "class", "entry": entry }));
        let begun = serde_json::from_value(json!({ "class": id })).unwrap();
        let build =
            desk.0.campaign.builder(Viewer::Gm, Some(&begun), Some(3), None, &[]).unwrap().suggested.expect(&id);
        assert_eq!(build.picks("class"), [Id::known(&id)]);
        desk.order(json!({ "do": "add_hero", "build": build, "level": 3, "name": id }));
    }
}

#[test]
fn the_builder_suggests_a_lawful_hero_of_a_homebrew_class() {
    copied_classes_get_a_suggested_build::<Hoe>();
    copied_classes_get_a_suggested_build::<Fofl>();
}
