//! `fablehowl pack check`, as a user runs it.

use crate::folder::{Folder, as_windows_saves_it, example};

fn frostlands() -> &'static str {
    example(include_str!("../../docs/packs.md"))
}

#[track_caller]
fn fails(text: &str, passages: &[&str]) {
    Folder::with(&[("frost.toml", text)]).expect(&["pack", "check", "frost.toml"], 1, passages);
}

#[test]
fn the_manual_s_pack_passes_however_it_was_saved() {
    let check = |text: &str| {
        let passages = ["Hoarfrost", "No faults in The Frostlands. Entries added or changed: 2."];
        Folder::with(&[("frost/pack.toml", text)]).expect(&["pack", "check", "frost", "--entries"], 0, &passages)
    };
    assert_eq!(check(frostlands()), check(&as_windows_saves_it(frostlands())));
}

#[test]
fn the_starter_pack_passes() {
    Folder::with(&[]).expect(&["pack", "check", concat!(env!("CARGO_MANIFEST_DIR"), "/packs/hoe")], 0, &["No faults"]);
}

#[test]
fn a_fault_is_named_with_its_file_line_and_field() {
    let with = |old: &str, new: &str| frostlands().replace(old, new);
    fails(&with("cooldown", "cooldwn"), &["frost.toml, line 17", "cooldwn"]);
    fails(&with("\"slowed\"", "\"slowd\""), &["line 19, spell.steps.effect", "Did you mean \"slowed\"?"]);
    fails(&with("= true", "= 3"), &["line 7, settings.critical_doubles_final"]);
    fails(&with("tier = 1", "tier = "), &["frost.toml, line 13"]);
    fails(&with("\"hoe\"", "\"chess\""), &["frost.toml", "chess"]);
    fails(&with("time = 1", "time = \"1\""), &["line 16", "expected a whole number"]);
    fails(&with("tier = 1", "tier\u{a0}= 1"), &["line 13", "no-break space"]);
    fails(&format!("```toml\n{}```\n", frostlands()), &["line 1", "Take out the ``` lines"]);
    fails(&with("The Frostlands", ""), &["line 3", "A pack needs a name"]);
    fails("", &["needs a [pack] table"]);
    Folder::with(&[]).expect(&["pack", "check", "gone"], 1, &["gone: There is no such file"]);
}

#[test]
fn a_sample_or_a_hero_that_could_not_be_played_is_a_fault() {
    let sample = "[[sample]]\nid = \"a\"\nname = \"A\"\ncommands = [{ do = \"start_fight\" }]\n";
    fails(&[frostlands(), sample].concat(), &["line 23", "Command 1 is refused"]);
    let hero = "[[hero]]\nid = \"a\"\nname = \"A\"\nbuild = { class = \"wizzard\" }\n";
    fails(&[frostlands(), hero].concat(), &["line 23", "wizzard"]);
}

#[test]
fn a_pack_can_build_on_another() {
    let scrolls = "[pack]\nid = \"scrolls\"\nname = \"Scrolls\"\ngame = \"hoe\"\n\n\
        [[item]]\nid = \"rime-scroll\"\nname = \"Rime\"\nkind = \"scroll\"\nvalue = 5\nspell = \"hoarfrost\"\n";
    let folder = Folder::with(&[("frost.toml", frostlands()), ("scrolls.toml", scrolls)]);
    folder.expect(&["pack", "check", "scrolls.toml"], 1, &["There is no spell \"hoarfrost\""]);
    folder.expect(&["pack", "check", "frost.toml", "scrolls.toml"], 0, &["No faults"]);
}
