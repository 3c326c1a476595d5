use fablehowl_store::{
    Picture,
    wiki::{Edit, Move, WikiListKind::*},
};

use crate::{Campaign, EXPORT, by, exported, text, titles, write};

const OPEN: &str = "The miller grinds. {{Omen}} {{:Cellar}} {{#ifexist:Cellar|yes|no}} [[Cellar]] [[File:Plan]]\n\
    <categorytree mode=all>Places</categorytree>";

fn all_that_players_get(campaign: &Campaign) -> Vec<String> {
    let wiki = campaign.players();
    let mut answers =
        vec![exported(wiki), format!("{:?}", wiki.revisions(None, 0)), format!("{:?}", wiki.picture("v"))];
    let subjects = "Mill|Cellar|Mill/Loft|Crypt|Way down|Template:Omen|File:Plan|Category:Places|Category:Plots|Tollwick|\
        Category:Pages with broken file links|\
        Character:Odo|vampire|miller|the|";
    for of in subjects.split('|') {
        let lists =
            [Pages, Categories, Wanted, Members, Backlinks, Mentions, Search].map(|kind| wiki.list(kind, of, 0));
        let versions = [1, 2, 3].map(|number| wiki.version(of, number, None));
        let preview = wiki.preview("Trial", &format!("{{{{:{of}}}}} [[{of}]] {OPEN}"));
        answers
            .push(format!("{of}: {:?}", (wiki.page(of, true), wiki.revisions(Some(of), 0), lists, versions, preview)));
    }
    answers
}

fn with_open_pages() -> Campaign {
    let campaign = Campaign::ombrevale();
    for (title, text) in [("Mill", OPEN), ("Template:Omen", "Crows."), ("Way down", "#REDIRECT [[Cellar]]")] {
        write(campaign.gm(), title, text);
    }
    campaign
}

#[test]
fn p9_secret_pages_and_passages_change_nothing_that_a_player_gets() {
    let (plain, hiding) = (with_open_pages(), with_open_pages());
    let (gm, shut) =
        (hiding.gm(), "A vampire of [[Tollwick]], [[Character:Odo]]. [[Crypt]] [[Category:Places]] [[Category:Plots]]");
    let passage = format!("<secret>{shut} {{{{DISPLAYTITLE:Lair}}}}\n== Vampire ==\n</secret>");
    let mut noticed = vec![
        write(gm, "Mill", &OPEN.replace("grinds.", &format!("{passage} grinds."))),
        write(gm, "Template:Omen", &format!("Crows. {passage}")),
    ];
    for title in ["Crypt", "Mill/Loft", "Category:Plots"] {
        noticed
            .push(gm.save(&Edit { title, text: shut, base: "", comment: "vampire", is_secret: true }, by()).unwrap().1);
    }
    let order = Move { from: "Crypt", to: "Cellar", leaves_redirect: true, takes_subpages: false };
    let plan = Picture { version: "v".to_owned(), media_type: "image/png".to_owned(), bytes: vec![1] };
    noticed.extend([gm.move_page(&order, by()).unwrap().1, gm.set_picture("Plan", plan, true, by()).unwrap().1]);

    assert_eq!(noticed, [false; 7]);
    assert_eq!(titles(hiding.gm(), Search, "vampire").len(), 5);
    for (plain, hiding) in all_that_players_get(&plain).iter().zip(all_that_players_get(&hiding)) {
        assert_eq!(*plain, hiding);
    }
}

#[test]
fn p9_words_that_are_made_secret_leave_the_players_history_too() {
    let campaign = Campaign::new();
    write(campaign.gm(), "Mill", "The miller grinds.");
    write(campaign.gm(), "Mill", "The miller grinds. He is a vampire by night.");
    write(campaign.gm(), "Mill", "The miller grinds. <secret>He is a vampire by night.</secret>");
    assert!(!exported(campaign.players()).contains("vampire"));
    assert_eq!(campaign.gm().revisions(Some("Mill"), 0).unwrap().revisions.len(), 3);

    assert!(campaign.gm().reveal("Mill", "He is a vampire by night.", by()).unwrap());
    assert_eq!(titles(campaign.players(), Search, "vampire"), ["Mill"]);
}

#[test]
fn p9_a_revealed_page_has_no_past_for_players() {
    let campaign = Campaign::new();
    campaign.gm().import(EXPORT.as_bytes(), true).unwrap();
    assert!(titles(campaign.players(), Pages, "").is_empty());
    campaign.gm().set_secret("Ombrevale", false, by()).unwrap();
    assert_eq!(titles(campaign.players(), Pages, ""), ["Ombrevale"]);
    assert_eq!(campaign.players().revisions(None, 0).unwrap().revisions.len(), 1);
}

#[test]
fn p9_a_players_edit_neither_loses_nor_shows_a_secret() {
    let campaign = Campaign::new();
    let (gm, players) = (campaign.gm(), campaign.players());
    write(gm, "Mill", "The miller <secret>(a vampire)</secret> grinds.");
    write(players, "Mill", "The miller grinds corn.");
    assert_eq!(text(gm, "Mill").unwrap(), "The miller <secret>(a vampire)</secret> grinds corn.");

    gm.save(&Edit { title: "Crypt", text: "Coffins", base: "", comment: "", is_secret: true }, by()).unwrap();
    write(players, "Crypt", "We found a door.");
    assert_eq!(text(gm, "Crypt").unwrap(), "We found a door.\n\n<secret>\nCoffins\n</secret>");
    assert_eq!(text(players, "Crypt").unwrap(), "We found a door.");
    assert_eq!(players.revisions(Some("Crypt"), 0).unwrap().revisions.len(), 1);

    let own = Edit { title: "Diary", text: "<secret>Mine</secret>", base: "", comment: "", is_secret: false };
    assert!(players.save(&own, by()).unwrap_err().to_string().starts_with("Only the GM"));
}

#[test]
fn p9_a_newer_import_does_not_lay_a_secret_passage_open() {
    let campaign = Campaign::new();
    write(campaign.gm(), "Mill", "<secret>The miller is a vampire.</secret>");
    let revision = "<timestamp>2099-01-01T00:00:00Z</timestamp><text>The miller is a vampire. News.</text>";
    let file = format!("<mediawiki><page><title>Mill</title><revision>{revision}</revision></page></mediawiki>");
    assert_eq!(campaign.gm().import(file.as_bytes(), false).unwrap().kept_pages, 1);
    assert!(!exported(campaign.players()).contains("vampire"));
    assert!(exported(campaign.gm()).contains("News."));
}
