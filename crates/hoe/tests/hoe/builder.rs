use fablehowl_campaign::{
    Build, Chosen, Viewer,
    view::{BuildOption, BuilderView, StepKind},
};
use serde_json::{Value, json};

use crate::table::Table;

fn build(mut choices: Value) -> Build {
    for (step, id) in [("race", "plainfolk"), ("subrace", "lowlander"), ("kit", "purse")] {
        choices.as_object_mut().unwrap().entry(step).or_insert(json!(id));
    }
    serde_json::from_value(choices).unwrap()
}

fn view(table: &Table, build: &Build) -> BuilderView {
    table.campaign.builder(Viewer::Gm, Some(build), Some(1), None, &[]).unwrap()
}

fn option<'v>(view: &'v BuilderView, step: &str, id: &str) -> &'v BuildOption {
    let step = view.steps.iter().find(|each| each.id.as_str() == step).unwrap();
    step.options.iter().find(|option| option.entry.id.as_str() == id).unwrap()
}

/// H10
#[test]
fn the_builder_shows_its_steps_and_what_a_point_would_change() {
    let choices = json!({ "class": "scholar", "stats": { "dexterity": 11 } });
    let view = view(&Table::new(), &build(choices));
    let steps: Vec<_> = view.steps.iter().map(|step| step.id.as_str()).collect();
    assert_eq!(steps, ["race", "subrace", "class", "stats", "skills", "abilities", "spells", "kit"]);
    assert_eq!(view.problems, []);
    assert_eq!(view.steps[3].budget.as_ref().map(|budget| (budget.left, budget.total)), Some((23, 30)));
    let dexterity = option(&view, "stats", "dexterity");
    assert!(dexterity.cost.starts_with("2 "), "{}", dexterity.cost);
    assert!(dexterity.changes.join(" ").replace('+', "").contains("Dodge 3 → 4"), "{:?}", dexterity.changes);
    assert!(option(&view, "abilities", "old-hand").barred.as_ref().unwrap().contains("level 5"));
}

/// P16
#[test]
fn changing_an_early_step_keeps_what_fits_and_names_what_does_not() {
    let table = Table::new();
    let mut choices = json!({ "class": "scholar", "abilities": ["light-step"], "spells": ["flick"] });
    assert_eq!(view(&table, &build(choices.clone())).problems, []);

    (choices["class"], choices["race"]) = (json!("soldier"), json!("giantkin"));
    let changed = view(&table, &build(choices));
    let named: Vec<_> = changed.problems.iter().map(|problem| problem.option.map(|id| id.as_str())).collect();
    assert_eq!(named.into_iter().flatten().collect::<Vec<_>>(), ["lowlander", "flick"]);
    for (step, id) in [("subrace", "lowlander"), ("abilities", "light-step"), ("spells", "flick")] {
        assert_eq!(changed.build.picks(step), [id.parse().unwrap()]);
        assert_eq!(option(&changed, step, id).value, 1);
    }
    assert!(option(&changed, "spells", "flick").can_lower);
}

/// H17
#[test]
fn the_party_s_gaps_and_overlaps_count_heroes_and_drafts() {
    let mut table = Table::new();
    table.command(json!({ "do": "add_hero", "ready_made": "recruit", "name": "Ann" }));
    let drafts = [("Bea".to_owned(), build(json!({ "class": "acrobat" })))];
    let own = build(json!({ "class": "soldier" }));
    let view = table.campaign.builder(Viewer::Gm, Some(&own), None, None, &drafts).unwrap();
    let party: Vec<_> = view.party.iter().map(|member| (member.name.as_str(), member.draft)).collect();
    assert_eq!(party, [("Ann", false), ("Bea", true)]);
    let needs: Vec<_> = view.needs.iter().map(|need| (need.name.as_str(), need.covered_by.len())).collect();
    assert_eq!(needs, [("Front line", 2), ("Healing", 0), ("Social scenes", 0), ("Exploration", 1)]);
}

#[test]
fn an_option_is_barred_exactly_when_taking_it_would_be_a_problem() {
    let table = Table::new();
    let start = build(json!({
        "class": "scholar", "stats": { "strength": 16, "wisdom": 13 }, "skills": { "lore": 2 }, "abilities": ["jab"],
    }));
    for step in view(&table, &start).steps.iter().filter(|step| step.kind != StepKind::One) {
        for option in step.options.iter().filter(|option| step.kind == StepKind::Points || option.value == 0) {
            let (mut taken, mut points) = (start.clone(), start.points(step.id.as_str()));
            points.push((option.entry.id, option.value + 1));
            taken.set(step.id.as_str(), Chosen::Points(points.into_iter().collect()));
            let (_, problems) =
                <fablehowl_hoe::Hoe as fablehowl_campaign::Game>::hero(&table.campaign.content, &taken, 1);
            assert_eq!(option.barred.is_some(), !problems.is_empty(), "{}: {problems:?}", option.entry.id);
        }
    }
}

#[test]
fn every_ready_made_hero_is_legal_as_it_grows() {
    let mut table = Table::new();
    for hero in crate::starter_pack::content().heroes.iter() {
        for level in [1, 15] {
            let id = format!("{}-{level}", hero.id);
            table.command(json!({ "do": "add_hero", "ready_made": hero.id, "level": level, "id": id }));
            let view = table.campaign.builder(Viewer::Gm, None, None, id.parse().ok(), &[]).unwrap();
            table.command(
                json!({ "do": "add_hero", "build": view.build, "level": level, "name": "Twin", "id": "twin" }),
            );
            for step in &view.steps {
                let left = step.budget.as_ref().map_or(0, |budget| budget.left);
                assert!(left <= if level == 1 { 0 } else { 2 }, "{id} leaves {left} unspent in {}", step.id);
            }
            [&id, "twin"].into_iter().for_each(|who| table.command(json!({ "do": "remove", "who": who })));
        }
    }
}
