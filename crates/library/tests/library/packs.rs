//! House rules, and packs coming and going.

use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_library::{Pack, Revision};
use serde_json::{Value, json};

use crate::desk::{Desk, change};

const SPEARS: &str = r#"[pack]
id = "spears"
name = "Spears"
game = "hoe"

[[effect]]
id = "pinned"
name = "Pinned"
harmful = true

[[item]]
id = "boar-pike"
name = "Boar pike"
kind = "weapon"
value = 30
weapon = { type = "polearm", damage = 11 }
triggers = [{ on = "hit", steps = [{ do = "apply", effect = "pinned", rounds = 1 }] }]

[[item]]
id = "eel-fork"
name = "Eel fork"
kind = "ring"
value = 1
"#;

fn import(text: &str) -> Value {
    json!({ "do": "import_pack", "files": [{ "path": "spears.toml", "text": text }] })
}

fn with_a_pike() -> Desk<Hoe> {
    let mut desk = Desk::new();
    desk.make(import(SPEARS));
    desk.order(json!({ "do": "add_hero", "ready_made": "brannoch", "id": "ada", "name": "Ada" }));
    desk.order(json!({ "do": "award", "who": ["ada"], "items": [{ "item": "boar-pike" }], "carrier": "ada" }));
    desk.order(json!({ "do": "equip", "who": "ada", "item": "boar-pike" }));
    desk
}

#[test]
fn p11_a_hero_keeps_a_spear_that_its_pack_drops_or_takes_with_it() {
    let without_it = SPEARS.split("[[effect]]").next().unwrap();
    for change in [import(without_it), json!({ "do": "remove_pack", "id": "spears" })] {
        let mut desk = with_a_pike();
        let (before, notice) = (desk.sheet("ada"), "Boar pike is no longer in the packs. It is kept as it was.");
        let preview = desk.preview(change.clone());
        assert_eq!(
            (&preview.characters[0].changes, &preview.characters[0].notices),
            (&vec![], &vec![notice.to_owned()])
        );

        desk.make(change);
        desk.make(json!({ "do": "set_rules", "values": { "critical_doubles_final": true } }));
        let after = desk.sheet("ada");
        assert_eq!((after.facts.groups, after.facts.notices), (before.facts.groups, vec![notice.to_owned()]));
        assert!(!desk.offers("item", "boar-pike"));
        assert!(desk.entry("effect", "pinned").is_object() && desk.entry("item", "eel-fork").is_null());

        desk.make(import(SPEARS));
        assert!(desk.offers("item", "boar-pike") && desk.sheet("ada").facts.notices.is_empty());
    }
}

#[test]
fn p11_a_hero_keeps_a_class_that_is_deleted() {
    let mut desk = Desk::<Hoe>::new();
    desk.make(json!({ "do": "save_entry", "section": "class", "entry": { "name": "Cook", "health": 77, "health_per_level": 1 } }));
    let mut build = desk.entry("hero", "brannoch")["build"].take();
    (build["class"], build["abilities"]) = (json!("cook"), json!([]));
    build.as_object_mut().unwrap().remove("kit");
    desk.make(json!({ "do": "save_entry", "section": "kit", "entry": { "name": "Ladle", "classes": ["cook"] } }));
    build["kit"] = json!("ladle");
    desk.order(json!({ "do": "add_hero", "build": build, "id": "ada", "name": "Ada" }));
    let before = desk.sheet("ada");
    desk.make(json!({ "do": "delete_entry", "section": "class", "id": "cook" }));
    assert_eq!(desk.sheet("ada").card, before.card);
    assert!(!desk.offers("class", "cook"));
}

#[test]
fn a_preview_gives_each_number_that_moves() {
    let mut desk = with_a_pike();
    let mut warrior = desk.entry("class", "warrior");
    warrior["health"] = (warrior["health"].as_i64().unwrap() + 10).into();
    let change = json!({ "do": "save_entry", "section": "class", "entry": warrior });
    let most = |desk: &Desk<Hoe>| json!(desk.sheet("ada").card)["health"]["most"].as_i64().unwrap();
    let (before, preview) = (most(&desk), desk.preview(change.clone()));
    assert_eq!(preview.lines, ["Changed in the Library: Warrior."]);
    assert!(preview.characters[0].changes.contains(&format!("Health: {before} → {}", before + 10)), "{preview:#?}");
    desk.make(change);
    assert_eq!(most(&desk), before + 10);
    desk.make(json!({ "do": "delete_entry", "section": "class", "id": "warrior" }));
    assert_eq!(most(&desk), before);

    let die = desk.preview(json!({ "do": "set_rules", "values": { "skill_die": 8 } }));
    assert_eq!(die.lines, ["House rule: Skill die goes from 6 to 8."]);
    assert!(
        die.characters[0].changes.iter().any(|it| it.contains("Athletics") && it.ends_with(": 2d6 → 2d8")),
        "{die:#?}"
    );
    assert!(desk.preview(json!({ "do": "set_rules", "values": { "skill_die": 6 } })).lines.is_empty());
}

#[test]
fn a_bad_pack_is_refused_with_its_file_line_and_cause() {
    let desk = Desk::<Hoe>::new();
    let with = |old: &str, new: &str| import(&SPEARS.replacen(old, new, 1));
    desk.refuses(with("harmful", "harmfull"), &["spears.toml, line 9", "harmfull"]);
    desk.refuses(
        with("effect = \"pinned\"", "effect = \"pined\""),
        &["spears.toml, line 17", "Did you mean \"pinned\"?"],
    );
    desk.refuses(with("value = 30", "value = "), &["spears.toml, line 15"]);
    desk.refuses(with("\"hoe\"", "\"fofl\""), &["Spears is for the game \"fofl\""]);
    desk.refuses(with("\"spears\"", "\"homebrew\""), &["The id \"homebrew\" is taken"]);
    desk.refuses(
        with("game", "requires = [\"shafts\"]\ngame"),
        &["spears.toml, line 4", "\"shafts\", which is not loaded"],
    );
    desk.refuses(with("game", "requires = [\"spears\"]\ngame"), &["spears.toml, line 4", "cycle"]);
    let ability = |id: &str, other: &str| format!("[[ability]]\nid = \"{id}\"\nname = \"A\"\ngrants = [\"{other}\"]\n");
    let cycle = [SPEARS, &ability("hen", "egg"), &ability("egg", "hen")].concat();
    desk.refuses(import(&cycle), &["spears.toml, line 27", "grants itself"]);
    desk.refuses(import(&format!("{SPEARS}[hide]\nitem = [\"dager\"]")), &["line 25", "Did you mean \"dagger\"?"]);
    desk.refuses(import(&format!("{SPEARS}[hide]\nitems = [\"dagger\"]")), &["line 25", "Did you mean \"item\"?"]);
    desk.refuses(import(""), &["needs a [pack] table"]);
    desk.refuses(json!({ "do": "import_pack", "files": [] }), &["needs a [pack] table"]);
}

#[test]
fn exported_homebrew_is_the_same_in_another_campaign_and_requires_what_it_draws_on() {
    let mut desk = with_a_pike();
    let net = json!({ "name": "李梅's \"net\"", "text": "One\nTwo \\ '''", "kind": "ring", "value": 3, "immune": ["pinned"] });
    desk.make(json!({ "do": "save_entry", "section": "item", "entry": net }));
    desk.make(json!({ "do": "set_rules", "values": { "skill_die": 8 } }));
    desk.make(json!({ "do": "set_hidden", "section": "item", "ids": ["dagger"], "hidden": true }));
    let file = desk.0.homebrew_file("Žofie's table");

    let mut other = Desk::<Hoe>::new();
    other.refuses(import(&file), &["requires the pack \"spears\""]);
    other.make(import(SPEARS));
    other.make(import(&format!("\u{feff}{}", file.replace('\n', "\r\n"))));
    assert_eq!(other.0.campaign.whole_catalog(), desk.0.campaign.whole_catalog());
    assert!(!other.offers("item", "dagger"));
    other.refuses(json!({ "do": "remove_pack", "id": "spears" }), &["Žofie's table homebrew requires"]);
}

#[test]
fn rolling_one_change_back_leaves_those_after_it() {
    let mut desk = Desk::<Hoe>::new();
    desk.make(import(SPEARS));
    let before = desk.0.packs.clone();
    desk.make(import(&SPEARS.replace("damage = 11", "damage = 99")));
    desk.make(json!({ "do": "set_rules", "values": { "skill_die": 8 } }));
    let revision = Revision { before, after: desk.0.packs.clone() };
    desk.make(json!({ "do": "set_rules", "values": { "stat_die": 12 } }));
    desk.0 = desk.0.after(desk.0.propose(&change(json!({ "do": "roll_back", "step": "" })), Some(&revision)).unwrap());
    assert_eq!(desk.entry("item", "boar-pike")["weapon"]["damage"], 11);
    let changed: Vec<_> =
        desk.0.view().rules.into_iter().filter(|it| it.value != it.default).map(|it| it.name).collect();
    assert_eq!(changed, ["Stat die"]);
}

#[test]
fn after_an_upgrade_the_starter_pack_stays_until_it_is_updated() {
    let mut desk = with_a_pike();
    let mut newer = desk.0.bundled.0[0].source.clone();
    newer
        .files
        .iter_mut()
        .for_each(|file| file.text = file.text.replace("name = \"Chain Mail\"", "name = \"Hauberk\""));
    desk.0.bundled.0[0] = Pack::new(newer);
    assert!(desk.0.view().packs[0].differs);
    let update = json!({ "do": "use_pack", "id": desk.0.bundled.0[0].id() });
    assert_eq!(desk.preview(update.clone()).characters[0].changes, ["Hauberk changes"]);
    desk.make(update);
    assert!(!desk.0.view().packs[0].differs && desk.offers("item", "boar-pike"));
}

#[test]
fn each_optional_pack_goes_on_and_off_by_itself() {
    let mut desk = Desk::<Fofl>::new();
    let (plain, packs) = (desk.0.campaign.whole_catalog(), desk.0.view().packs);
    assert!(packs.len() > 5);
    for pack in &packs[1..] {
        desk.make(json!({ "do": "use_pack", "id": pack.id }));
        assert!(desk.0.campaign.whole_catalog() != plain, "{}", pack.name);
        desk.make(json!({ "do": "remove_pack", "id": pack.id }));
        assert!(desk.0.campaign.whole_catalog() == plain, "{}", pack.name);
    }
    desk.refuses(json!({ "do": "remove_pack", "id": packs[0].id }), &["The starter pack stays"]);
}
