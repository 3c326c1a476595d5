use fablehowl_campaign::{Game, Viewer};
use fablehowl_fofl::Fofl;
use fablehowl_rules::Id;
use serde_json::json;

use crate::table::Table;

#[test]
fn f32_every_ready_made_hero_is_legal_and_spends_every_pick_as_they_grow() {
    let mut table = Table::with_the_starter_pack_alone();
    let content = table.0.content.clone();
    for hero in content.heroes.iter() {
        for level in [1, 6, 14, 30] {
            let id = format!("{}-{level}", hero.id);
            table.commands(json!([{ "do": "add_hero", "ready_made": hero.id, "level": level, "id": id }]));
            let view = table.0.builder(Viewer::Gm, None, None, Some(Id::known(&id)), &[]).unwrap();
            assert_eq!(Fofl::hero(&content, &view.build, level).1, [], "{id}");
            let budgets = view.steps.iter().filter_map(|step| step.budget.as_ref());
            let unspent: Vec<_> = budgets.filter(|budget| budget.left != 0).collect();
            assert!(unspent.is_empty(), "{id}: {unspent:?}");
            table.commands(json!([{ "do": "remove", "who": id }]));
        }
    }
}
