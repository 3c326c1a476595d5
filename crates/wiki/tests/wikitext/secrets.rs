//! P9, for the text of one page.

use fablehowl_wiki::secrets::{has_any, passages, public, reveal, seal, weave};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::fuzz::{jumble, rounds};

const PROSE: &str = "mill¦weir¦é¦ ¦ ¦\n¦\n\n¦* ¦.¦[[¦]]¦<!--¦<nowiki>¦<b>";

#[test]
fn a_passage_leaves_no_gap_where_it_was() {
    assert_eq!(public("One <secret>two</secret> three."), "One three.");
    assert_eq!(public("One\n\n<secret>\ntwo\n</secret>\n\nthree"), "One\n\nthree");
    assert_eq!(public("* one\n<secret>* two</secret>\n* three"), "* one\n* three");
    assert_eq!(public("* one\n** <secret>two</secret>\n* three"), "* one\n* three");
    assert_eq!(
        public("One. <secret>Two.</secret> <secret>More.</secret>\nThree <secret>four</secret>."),
        "One.\nThree."
    );
}

#[test]
fn a_slip_hides_too_much_rather_than_too_little() {
    for text in [
        "Open <SECRET>shut</Secret >",
        "Open <secret for=\"me\">shut</secret>",
        "Open <secret>shut, and never closed",
        "Open <secret>shut <secret>twice</secret> shut</secret>",
        "Open <secret shut",
        "Open <secret/>shut",
    ] {
        assert_eq!(public(text), "Open", "{text}");
    }
    assert_eq!(public("<nowiki><secret>shut</secret></nowiki> <secretary>"), "<nowiki></nowiki> <secretary>");
}

#[test]
fn revealing_one_passage_leaves_the_others() {
    let text = "A <secret>b</secret> c\n<secret>\nd\n</secret>\ne";
    assert_eq!(passages(text), ["b", "d"]);
    assert_eq!(public(&reveal(text, "d").unwrap()), "A c\nd\ne");
    assert_eq!(reveal(text, "c"), None);
}

#[test]
fn a_players_edit_leaves_each_passage_after_the_words_it_followed() {
    let text = "The miller <secret>is the thief</secret> grinds.\n\nThe weir is old. <secret>It hides a door.</secret>";
    assert_eq!(
        weave(text, "News first.\n\nThe miller grinds corn.\n\nThe weir is old."),
        "News first.\n\nThe miller <secret>is the thief</secret> grinds corn.\n\nThe weir is old. <secret>It hides a door.</secret>"
    );
}

#[test]
fn a_players_edit_elsewhere_leaves_a_secret_bullet_and_a_secret_paragraph_as_they_were() {
    let rest =
        "\n* one <secret>a</secret>\n* <secret>b</secret>\n* two\n\n<secret>c</secret>\n\nEnd.\n\n<secret>d</secret>";
    assert_eq!(weave(&format!("Old{rest}"), "New\n* one\n* two\n\nEnd."), format!("New{rest}"));
}

#[test]
fn whatever_a_player_writes_they_read_it_back_and_the_gm_keeps_every_passage() {
    for seed in rounds() {
        let random = &mut Pcg64::seed_from_u64(seed);
        let [a, b, c, shut, before, after] = [(); 6].map(|()| jumble(PROSE, 8, random));
        let text = format!("{a}<secret>1{shut}</secret>{b}<secret>2{shut}</secret>{c}");
        let open = public(&text);
        for edited in [format!("{before}{open}{after}"), format!("{a}{after}{c}"), before.clone()] {
            let woven = weave(&text, edited.trim_end());
            assert_eq!(public(&woven), edited.trim_end(), "seed {seed}: {text:?} became {woven:?}");
            assert_eq!(passages(&woven), passages(&text), "seed {seed}");
        }
    }
}

#[test]
fn a_sealed_text_shows_nothing_whatever_tags_it_had() {
    for seed in rounds() {
        let text =
            jumble("<secret>¦</secret>¦</SECRET >¦<secret ¦</secret¦<¦>¦a¦\n", 12, &mut Pcg64::seed_from_u64(seed));
        let sealed = seal(&text);
        assert!(has_any(&sealed) && public(&sealed).is_empty(), "seed {seed}: {sealed:?}");
    }
}
