//! No text makes the parser panic, run away or write anything active. `FUZZ_ROUNDS` asks for a longer run.

use std::ops::Range;

use fablehowl_wiki::{Title, analyse, limits::EXPANSION_BUDGET};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::pages::Pages;

/// Parted by `¦`.
const MARKUP: &str = "{{¦}}¦{{{¦}}}¦{¦}¦[[¦]]¦[¦]¦|¦||¦!¦!!¦=¦==¦\n¦\n\n¦\n ¦ ¦\t¦''¦'''¦'¦\"¦\n*¦\n#¦\n:¦\n;¦:¦\n{|¦\n|}¦\n|-¦\n|+¦\n|¦\
    \n!¦\n==¦----¦<¦>¦</¦/>¦<!--¦-->¦&¦&amp;¦&#¦&#x3c;¦&#127;¦&quot;¦;¦%¦%7F¦%22¦#¦/¦../¦_¦__NOTOC__¦a¦A¦B¦1¦-¦.¦é¦ß¦İ¦霧¦🎲¦\u{301}¦\u{a0}¦\
    \x7f¦\x7f1\x7f¦\0¦{{A|¦{{B}}¦{{{1}}}¦{{{1|¦{{!}}¦{{#if:¦{{#ifeq:¦{{#switch:¦#default¦{{#expr:¦{{#ifexpr:¦^¦*¦(¦)¦ mod ¦ round ¦1e308¦\
    -9223372036854775808¦9223372036854775807¦{{#tag:¦{{#titleparts:¦{{padleft:¦{{uc:¦{{lcfirst:¦{{formatnum:¦{{urlencode:¦{{ns:¦\
    {{plural:¦{{anchorencode:¦{{DISPLAYTITLE:¦{{PAGENAME}}¦{{#ifexist:¦{{#categorytree:¦#REDIRECT ¦[[File:¦[[Category:¦[[Media:¦\
    thumb¦20px¦link=¦alt=¦http://a.example¦[http://¦[//¦javascript:¦<nowiki>¦</nowiki>¦<nowiki/>¦<pre>¦</pre>¦<noinclude>¦\
    </noinclude>¦<includeonly>¦<onlyinclude>¦</onlyinclude>¦<gallery>¦</gallery>¦<categorytree>¦</categorytree>¦<roll>¦</roll>¦\
    <statblock>¦</statblock>¦<secret>¦</secret>¦<b>¦</b>¦<div ¦</div>¦<span ¦<table>¦<td>¦<h2>¦<li>¦<br>¦<script>¦<img src=x ¦<a href=¦\
    <svg>¦ onclick=a¦ style=¦ id=¦ title=¦url(";

pub fn rounds() -> Range<u64> {
    0..std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap())
}

/// Each text draws on a few of the pieces, so that those meet often.
pub fn jumble(pieces: &str, longest: usize, random: &mut Pcg64) -> String {
    let all: Vec<_> = pieces.split('¦').collect();
    let few: Vec<_> = (0..random.random_range(2..40)).map(|_| *all.choose(random).unwrap()).collect();
    (0..random.random_range(0..longest)).map(|_| *few.choose(random).unwrap()).collect()
}

fn is_inert(html: &str) -> bool {
    let tags = html.split('<').skip(1).map(|piece| piece.split_once('>').map_or(piece, |(tag, _)| tag));
    tags.map(str::to_lowercase).all(|tag| {
        let outside_values: String = tag.split('"').step_by(2).collect();
        let style = tag.split_once(" style=\"").and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
        !["script", "svg", "style", "img"].iter().any(|name| tag.starts_with(name))
            && !outside_values.contains(" on")
            && !tag.contains("href=\"javascript")
            && !style.contains("url(")
    })
}

#[test]
fn random_markup_gives_inert_html_and_the_same_facts_for_the_index() {
    for seed in rounds() {
        let random = &mut Pcg64::seed_from_u64(seed);
        let [text, a, b] = [80, 20, 20].map(|longest| jumble(MARKUP, longest, random));
        let pages = Pages::of(&[("Template:A", &a), ("Template:B", &b)]);
        let what = format!("seed {seed}: {text:?} with {a:?} and {b:?}");
        let page = std::panic::catch_unwind(|| pages.preview(&text)).expect(&what);
        assert!(is_inert(&page.html), "{what} gave {:?}", page.html);
        let (facts, _) = analyse(&Title::of_page("Trial/Page", &pages.site).unwrap(), &text, &pages.site, &pages);
        assert_eq!((facts.links, facts.categories), (page.facts.links, page.facts.categories), "{what}");
    }
}

#[test]
fn each_piece_of_markup_left_open_thousands_of_times_still_renders() {
    let pages = Pages::of(&[("Template:A", "{{{1}}}")]);
    for piece in MARKUP.split('¦').chain(["{{a|", "[[a|", "[[File:a|[[b]]", "<b><div>", "\n{|\n|"]) {
        let text = piece.repeat(2000);
        let html = pages.preview(&text).html;
        assert!(is_inert(&html) && html.len() < 100 * text.len(), "{piece:?} gave {} bytes", html.len());
    }
    assert_eq!(pages.preview(&"{{a|".repeat(20)).html.trim(), format!("<p>{}\n</p>", "{{a|".repeat(20)));
}

#[test]
fn templates_that_multiply_or_nest_without_end_stop_with_a_notice() {
    let texts =
        (0..40).map(|at| (format!("Template:T{at}"), format!("{0}{{{{T{1}}}}}{{{{T{1}}}}}", "ha".repeat(200), at + 1)));
    let texts: Vec<_> = texts.collect();
    let pages = Pages::of(&texts.iter().map(|(title, text)| (&**title, &**text)).collect::<Vec<_>>());
    let page = pages.preview("{{T0}} The end.");
    assert!(page.html.len() < EXPANSION_BUDGET && page.html.contains("The end."));
    assert!(page.facts.notices.iter().any(|it| it.contains("expands to too much")));

    let nested = format!("{}x{}", "{{#if:a|".repeat(5000), "}}".repeat(5000));
    assert!(pages.preview(&nested).html.len() < 2 * nested.len());
    let looping = Pages::of(&[("Template:A", "{{B}}"), ("Template:B", "{{A}}")]).preview("{{A}}");
    assert_eq!(Vec::from_iter(looping.facts.notices), ["Template:A includes itself, so it was stopped there."]);
}
