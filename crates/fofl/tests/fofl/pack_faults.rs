use crate::table::content_with;

#[test]
fn a_slip_is_named_with_its_line() {
    let ability = |rules: &str| format!("[[ability]]\nid = \"slip\"\nname = \"Slip\"\n{rules}\n");
    let acting = |fields: &str, step: &str| {
        ability(&format!("action = {{ category = \"utility\", {fields} steps = [{step}] }}"))
    };
    let heal = r#"{ do = "heal", amount = 1 }"#;
    for (text, words) in [
        (ability("modfy = []"), "unknown field `modfy`"),
        (ability(r#"grants = ["slip"]"#), "grants itself"),
        (ability(r#"modify = [{ value = "strength", by = "dexterity" }]"#), "cannot name a stat"),
        (ability(r#"rolls = [{ on = "damage", is = "advantage" }]"#), "cannot apply to damage dice"),
        (acting("cost = { stamin = 1 },", heal), "Did you mean \"stamina\""),
        (acting("cost = { stamina = 1, rapport = 1 },", heal), "pools of one system"),
        (acting(r#"excludes = ["social"],"#, heal), "offensive, defensive, utility or reaction"),
        (acting("", r#"{ do = "guard", by = 1 }"#), "belongs in a reaction on hit"),
        (acting("", r#"{ do = "save", stat = "charisma" }"#), "have saving throws"),
        (acting("", r#"{ do = "apply", effect = "prone" }"#), "how long it lasts"),
        (acting("", r#"{ do = "heal", amount = "power d6" }"#), "only in an effect"),
    ] {
        let faults = content_with(&text).map(drop).unwrap_err().0;
        assert!(faults[0].message.contains(words), "{text}{faults:?}");
        assert_eq!(faults[0].file, "own.toml");
        assert!([1, 4].contains(&faults[0].line), "{faults:?}");
    }
}
