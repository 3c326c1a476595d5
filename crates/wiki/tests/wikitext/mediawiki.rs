//! Each `fixtures/NAME.json` is what `oracle/mediawiki.php` printed for `fixtures/NAME.xml`.

use std::collections::{BTreeMap, BTreeSet};

use fablehowl_wiki::{Title, render};
use serde_json::{Value, json};

use crate::pages::Pages;

const BLOCKS: &str =
    "p div br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption tbody tr td th pre blockquote center";
const COUNTED: &str = "h1 h2 h3 h4 h5 h6 li dt dd table caption td th pre b i s strong em";

/// The visible text and the number of each element, outside category trees, and then the text inside them.
fn read(html: &str) -> (String, BTreeMap<String, u32>, String) {
    let is_in = |names: &str, name: &str| names.split(' ').any(|it| it == name);
    let mut normaliser = ammonia::Builder::empty();
    normaliser.add_tags(BLOCKS.split(' ').chain(COUNTED.split(' '))).add_tag_attributes("div", ["class"]);
    let html = normaliser.clean(html).to_string().replace("&nbsp;", " ");
    let (mut pieces, mut counts, mut tree, mut depth) = (html.split('<'), BTreeMap::new(), String::new(), 0);
    let mut text = pieces.next().unwrap().to_owned();
    for (tag, words) in pieces.map(|piece| piece.split_once('>').unwrap()) {
        let name = tag.split(' ').next().unwrap();
        match name {
            "div" if depth > 0 || tag.contains("category-tree") || tag.contains("CategoryTreeTag") => depth += 1,
            "/div" if depth > 0 => depth -= 1,
            _ if depth == 0 && is_in(COUNTED, name) => *counts.entry(name.to_owned()).or_default() += 1,
            _ => {}
        }
        let gap = if is_in(BLOCKS, name.trim_start_matches('/')) { " " } else { "" };
        if depth > 0 { &mut tree } else { &mut text }.extend([gap, words]);
    }
    (text.split_whitespace().collect::<Vec<_>>().join(" "), counts, tree)
}

fn set(list: &Value) -> BTreeSet<&str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

/// How each page that differs from MediaWiki's does.
fn differences(export: &str, results: &str) -> BTreeMap<String, String> {
    let (pages, results) = (Pages::read(export), serde_json::from_str::<Value>(results).unwrap());
    assert_eq!(pages.texts.len(), results["pages"].as_object().unwrap().len());
    let mut found = BTreeMap::new();
    for (title, text) in &pages.texts {
        let (ours, theirs) = (render(title, text, &pages.site, &pages), &results["pages"][title.as_str()]);
        let (our_body, their_body, facts) = (read(&ours.html), read(theirs["html"].as_str().unwrap()), ours.facts);
        let categories: BTreeSet<_> = facts.categories.iter().map(|(category, _)| category.name()).collect();
        let links: BTreeSet<_> = facts.links.iter().map(Title::as_str).collect();
        let mut pairs = vec![
            (json!(facts.display_title.as_deref().unwrap_or(title.as_str())), theirs["display_title"].clone()),
            (json!(facts.redirect.as_ref().map(|it| it.title.as_str())), theirs["redirect"].clone()),
            (json!(categories), json!(set(&theirs["categories"]))),
        ];
        if facts.redirect.is_none() {
            let lacking: Vec<_> = their_body.2.split_whitespace().filter(|it| !our_body.2.contains(it)).collect();
            pairs.push((json!(links), json!(set(&theirs["links"]))));
            pairs.push((json!(our_body.0), json!(their_body.0)));
            pairs.push((json!(our_body.1), json!(their_body.1)));
            pairs.push((json!([]), json!(lacking)));
        }
        for (ours, theirs) in pairs.into_iter().filter(|(ours, theirs)| ours != theirs) {
            let report: &mut String = found.entry(title.to_string()).or_default();
            report.push_str(&format!("\n  ours:      {ours}\n  MediaWiki: {theirs}"));
        }
    }
    found
}

#[track_caller]
fn assert_only(mut differences: BTreeMap<String, String>, meant: &[&str]) {
    meant.iter().for_each(|title| assert!(differences.remove(*title).is_some(), "{title} now matches"));
    let report: Vec<_> = differences.iter().map(|(title, how)| format!("{title}{how}")).collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn every_page_of_a_small_wiki_reads_as_in_mediawiki() {
    assert_only(
        differences(include_str!("../fixtures/ombrevale.xml"), include_str!("../fixtures/ombrevale.json")),
        &[],
    );
}

#[test]
fn awkward_markup_reads_as_in_mediawiki() {
    // A list of contents has no place in our text, "ß" keeps its case, and emphasis left open is reopened elsewhere.
    let meant = ["Headings/5", "Links/4", "Html/2", "Html/12", "Html/13", "Html/16"];
    assert_only(differences(include_str!("../fixtures/awkward.xml"), include_str!("../fixtures/awkward.json")), &meant);
}

#[test]
fn a_category_tree_goes_as_deep_as_asked_and_a_loop_ends_with_a_notice() {
    let pages = Pages::of(&[
        ("Category:Upper", "[[Category:Top]]"),
        ("Category:Lower", "[[Category:Upper]]"),
        ("Category:Top", "[[Category:Lower]]"),
        ("Leaf", "[[Category:Lower]]"),
    ]);
    let tree =
        |depth: u8| pages.preview(&format!("<categorytree mode=pages hideroot=on depth={depth}>Top</categorytree>"));
    let words = |depth| read(&tree(depth).html).2.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!([words(1), words(2), words(9)], ["Upper", "Upper Lower", "Upper Lower Top (loops back) Leaf"]);
    assert!(tree(2).facts.notices.is_empty());
    assert_eq!(Vec::from_iter(tree(9).facts.notices), ["Category:Top lies within itself, so its tree stops there."]);
}

#[test]
fn unknown_markup_stays_as_text_and_is_named() {
    let page = Pages::default().preview("<timeline>a</timeline> {{#invoke:Dice|roll}}");
    assert_eq!(read(&page.html).0, "&lt;timeline&gt;a&lt;/timeline&gt; {{#invoke:Dice|roll}}");
    assert_eq!(Vec::from_iter(page.facts.not_understood), ["<timeline>", "{{#invoke:}}"]);
}
