use std::sync::Arc;

use fablehowl_campaign::{
    Build, Campaign, Game, Viewer,
    view::{BuildOption, BuilderView, StepKind},
};
use fablehowl_fofl::{
    Fofl,
    pack::{Content, starter},
};
use serde_json::{Value, json};

use crate::table::{Table, mira};

fn builder(campaign: &Campaign<Fofl>, build: Value, level: i32) -> BuilderView {
    let build: Build = serde_json::from_value(build).unwrap();
    campaign.builder(Viewer::Gm, Some(&build), Some(level), None, &[]).unwrap()
}

fn option<'v>(view: &'v BuilderView, step: &str, id: &str) -> &'v BuildOption {
    let step = view.steps.iter().find(|it| it.id.as_str() == step).unwrap();
    step.options.iter().find(|option| option.entry.id.as_str() == id).unwrap()
}

/// F38, F32
#[test]
fn each_class_of_the_book_has_its_subclass_and_a_sound_suggestion_up_to_level_30() {
    let campaign = Campaign::<Fofl>::new(Arc::new(Content::load(&[starter()]).unwrap()));
    for (class, subclass) in [
        ("fighter", "Soldier"),
        ("spellcaster", "Protector"),
        ("faith-worshipper", "Faith Healer"),
        ("tinkerer", "Augmented"),
        ("scoundrel", "Assassin"),
        ("bard", "Performer"),
        ("planeswalker", "Riftwalker"),
    ] {
        for (species, level) in [("dwarf", 1), ("human", 30)] {
            let view = builder(&campaign, json!({ "class": class, "species": species }), level);
            let subclasses = &view.steps.iter().find(|step| step.id.as_str() == "subclass").unwrap().options;
            assert_eq!(subclasses[0].entry.name, subclass);
            let suggested = view.suggested.unwrap();
            assert_eq!(suggested.picks("species")[0].as_str(), species);
            assert_eq!(suggested.picks("pinnacle").len(), usize::from(level == 30));
            assert_eq!(Fofl::hero(&campaign.content, &suggested, level).1, [], "{class} at level {level}");
        }
    }
}

/// F30, F33
#[test]
fn an_option_says_what_it_costs_and_would_change() {
    let view =
        builder(&Table::with("").0, json!({ "class": "t-warrior", "stats": { "fortitude": 13, "strength": 15 } }), 3);
    let fortitude = option(&view, "stats", "fortitude");
    assert_eq!(fortitude.cost, "2 points");
    assert_eq!(fortitude.changes, ["Hit points 29 → 32", "Fortitude save 1 → 2"]);
    assert_eq!(option(&view, "stats", "strength").barred.as_deref(), Some("Strength can be bought from 8 to 15."));
    assert_eq!(option(&view, "trainings", "t-arms-drill").barred.as_deref(), Some("You have this from Warrior."));
}

/// P16
#[test]
fn a_change_of_class_keeps_what_fits_and_shows_what_does_not() {
    let build = json!({
        "species": "t-folk", "background": "t-drifter", "class": "t-warrior", "subclass": "t-plain",
        "skills": ["t-hardy"], "specials": ["t-flare"],
    });
    let view = builder(&Table::with("").0, build, 1);
    let at_fault: Vec<_> = view.problems.iter().map(|problem| problem.option.unwrap().as_str()).collect();
    assert_eq!(at_fault, ["t-flare"]);
    assert!(option(&view, "specials", "t-flare").can_lower);
    assert_eq!(option(&view, "skills", "t-hardy").value, 1);
}

/// F30
#[test]
fn rolled_scores_are_offered_and_then_dealt() {
    let mut table = Table::with("");
    let stats = |table: &Table| {
        let steps = builder(&table.0, json!({ "method": "rolled" }), 1).steps;
        steps.into_iter().find(|step| step.id.as_str() == "stats").unwrap()
    };
    let before = stats(&table);
    assert_eq!((before.kind, before.deal.len()), (StepKind::Deal, 0));
    table.commands(json!([before.offer.unwrap().command]));
    let deal = stats(&table).deal;
    assert!(deal.len() == 8 && deal.iter().all(|score| (3..=18).contains(score)), "{deal:?}");
}

/// P11
#[test]
fn a_hero_opens_whole_when_the_packs_lose_their_entries() {
    let mut campaign = Table::fighting("").0;
    campaign.content = Arc::new(Content::load(&[starter()]).unwrap());
    let sheet = campaign.sheet(mira(), "ann".parse().unwrap()).unwrap();
    assert!(sheet.facts.notices.iter().any(|notice| notice.contains("t-flare")), "{:?}", sheet.facts.notices);
    assert_eq!(sheet.facts.gear[0].entry.caption, "No longer in the packs");
}
