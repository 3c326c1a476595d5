use fablehowl_store::{
    Picture,
    wiki::{Move, WikiListKind::*, WikiSaved},
};

use crate::{Campaign, by, save_from, text, titles, write};

#[test]
fn two_editors_are_merged_or_shown_the_conflict() {
    let campaign = Campaign::new();
    let (wiki, base) = (campaign.players(), "one\ntwo\nthree");
    write(wiki, "Mill", base);
    save_from(wiki, "Mill", base, "ONE\ntwo\nthree");
    let (second, _) = save_from(wiki, "mill", base, "one\ntwo\nTHREE");
    assert_eq!(second, WikiSaved::Saved { title: "Mill".to_owned(), merged: true });
    let (WikiSaved::Conflict { theirs, marked }, _) = save_from(wiki, "Mill", base, "first\ntwo\nthree") else {
        panic!()
    };
    assert!(marked.contains("first") && marked.contains("ONE"));
    assert_eq!([theirs, text(wiki, "Mill").unwrap()], ["ONE\ntwo\nTHREE"; 2]);
}

#[test]
fn p13_search_ignores_case_and_accents_and_takes_any_query_as_words() {
    let campaign = Campaign::ombrevale();
    let found = |words| titles(campaign.players(), Search, words);
    assert_eq!(found("ELOI"), ["Éloi's Rest", "Ævenmýr"]);
    assert_eq!(found("aevenmyr")[0], "Ævenmýr");
    assert_eq!(found("の沼"), ["Ævenmýr"]);
    assert_eq!(found("\"twelve hammocks\" heron"), ["Tollwick"]);
    assert_eq!(found("towering"), ["Reed stalker"], "a template's words count");
    for nothing in ["smuggler", "\"hammocks twelve\"", "peat OR hammocks", "title:\"* NEAR(", "%"] {
        assert!(found(nothing).is_empty(), "{nothing}");
    }
}

#[test]
fn lists_follow_links_sort_keys_and_redirects() {
    let campaign = Campaign::ombrevale();
    let list = |kind, of| titles(campaign.players(), kind, of);
    assert_eq!(list(Members, "Category:Places"), ["Category:Hamlets", "Éloi's Rest", "Ombrevale", "Quillmarrow Abbey"]);
    assert_eq!(list(Members, "Category:Creatures"), ["Lamp newt", "Reed stalker"]);
    assert_eq!(list(Backlinks, "Quillmarrow Abbey"), ["Salt Abbey", "The Abbey"]);
    assert!(list(Wanted, "").contains(&"The Unlit Weir".to_owned()));
    write(campaign.gm(), "the_Unlit Weir", "Mapped at last.");
    assert!(!list(Wanted, "").contains(&"The Unlit Weir".to_owned()));

    write(campaign.gm(), "Template:Creature", "[[Category:Beasts]]");
    assert_eq!(list(Members, "Category:Beasts"), ["Template:Creature", "Lamp newt", "Reed stalker"]);
}

#[test]
fn a_part_of_the_game_finds_the_pages_that_tell_of_it_however_they_spell_it() {
    let campaign = Campaign::ombrevale();
    write(campaign.gm(), "Rumours", "[[place: AEVENMYR|There]], and <statblock>Character:Odo</statblock>");
    assert_eq!(titles(campaign.players(), Mentions, "Place:Ævenmýr"), ["Ævenmýr", "Rumours"]);
    assert_eq!(titles(campaign.players(), Mentions, "Character:Odo"), ["Rumours"]);
    assert!(titles(campaign.players(), Mentions, "Quest:Odo").is_empty());
    assert!(!titles(campaign.gm(), Wanted, "").concat().contains("AEVENMYR"));
}

#[test]
fn a_page_is_listed_as_lacking_a_picture_until_it_is_added() {
    let campaign = Campaign::new();
    let lacking = || titles(campaign.players(), Members, "Category:Pages with broken file links");
    write(campaign.gm(), "Mill", "[[File:Mill.png]]");
    assert_eq!(lacking(), ["Mill"]);
    let picture = Picture { version: "v".to_owned(), media_type: "image/png".to_owned(), bytes: vec![1] };
    campaign.gm().set_picture("mill.png", picture, false, by()).unwrap();
    assert!(lacking().is_empty());
}

#[test]
fn redirects_are_followed_and_a_loop_ends_with_a_notice() {
    let campaign = Campaign::ombrevale();
    let page = |title| campaign.players().page(title, true).unwrap();
    assert_eq!(page("The Abbey").title, "Quillmarrow Abbey");
    assert_eq!(page("Bell Market").section.as_deref(), Some("wiki-The_Bell_Market"));
    assert_eq!(
        page("Upstream").body.notices,
        ["These redirects go round in a loop: Upstream → Downstream → Upstream."]
    );
}

#[test]
fn a_move_takes_history_and_subpages_and_never_writes_over_a_page() {
    let campaign = Campaign::ombrevale();
    let gm = campaign.gm();
    let shift =
        |from, to, leaves_redirect| gm.move_page(&Move { from, to, leaves_redirect, takes_subpages: true }, by());
    shift("The Ferryman's Almanac", "Almanac", true).unwrap();
    assert_eq!(gm.page("The Ferryman's Almanac/Gazetteer", true).unwrap().title, "Almanac/Gazetteer");
    assert_eq!(gm.revisions(Some("Almanac/Gazetteer"), 0).unwrap().revisions.len(), 3);
    shift("Almanac", "The Ferryman's Almanac", false).unwrap();
    assert_eq!(text(gm, "Almanac/Gazetteer"), None);
    assert_eq!(shift("Chores", "tollwick", true).unwrap_err().to_string(), "There is already a page called Tollwick.");
}
