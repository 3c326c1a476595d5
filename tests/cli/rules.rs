//! The manual's pages of rules, which are made from each starter pack's reference.

use std::fs;

use fablehowl_campaign::Shows;
use fablehowl_rules::pack::Origin;

fn page<G: Shows>() -> String {
    let (name, id) = (G::NAME, G::ID);
    let mut page = format!(
        "# The rules of {name}\n\n\
         This is how fablehowl plays the game, in our own words. It is no substitute for the author's book. A quoted\n\
         passage is a ruling of ours, where our copy of the book is silent. The numbers are defaults, which\n\
         [house rules](homebrew.md#a-house-rule) change.\n\n\
         <!-- `cargo test --test cli rules` makes this page from packs/{id}/rules.toml. -->\n"
    );
    for rule in G::catalog(&G::load(&[G::starter_pack()]).unwrap()).entries.iter().filter(|it| it.section == "rule") {
        let lead = if rule.origin == Origin::House { "House rulings: " } else { "" };
        let text = format!("{lead}{}", rule.text).replace("House rulings:", "> **House rulings:**");
        page += &format!("\n## {}\n\n{text}\n", rule.name);
    }
    page
}

#[test]
fn the_manual_has_each_games_rules_as_the_library_gives_them() {
    let mut stale = Vec::new();
    for (name, page) in [("hoe", page::<fablehowl_hoe::Hoe>()), ("fofl", page::<fablehowl_fofl::Fofl>())] {
        let path = format!("{}/docs/{name}-rules.md", env!("CARGO_MANIFEST_DIR"));
        if fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n") != page {
            fs::write(&path, page).unwrap();
            stale.push(path);
        }
    }
    assert!(stale.is_empty(), "These were out of date, and have been rewritten. Commit them: {stale:?}");
}
