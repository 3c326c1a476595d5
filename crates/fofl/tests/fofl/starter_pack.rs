use fablehowl_fofl::pack::{Content, starter};

#[test]
fn the_starter_pack_loads_with_the_default_settings() {
    let content = Content::load(&[starter()]).unwrap_or_else(|faults| panic!("\n{faults}"));
    assert_eq!(content.settings.stat_increase_levels, [5, 10, 14, 18, 23, 28]);
}
