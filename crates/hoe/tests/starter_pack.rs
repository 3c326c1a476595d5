use fablehowl_hoe::pack::{Content, starter};

#[test]
fn the_starter_pack_loads_with_the_default_settings() {
    let content = Content::load(&[starter()]).unwrap_or_else(|faults| panic!("\n{faults}"));
    assert_eq!(content.settings.spell_minimums, [12, 18, 23, 29, 32]);
}
