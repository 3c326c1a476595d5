use fablehowl_dice::Expression;

use crate::parsed;

#[test]
fn the_echo_shows_how_the_input_was_read() {
    for (typed, echo) in [
        ("D20", "1d20"),
        (" 3 d 6 ", "3d6"),
        ("d% + 4df", "1d100 + 4dF"),
        ("(1d3)d6", "(1d3)d6"),
        ("1d20+-5", "1d20 + -5"),
        ("−2 × --3", "-2 * 3"),
        ("CEIL (1d6/2) + floor(1d6/2)", "ceil(1d6 / 2) + (1d6 / 2)"),
        ("4d6k3 + 4d6d + 2d20KL", "4d6kh3 + 4d6dl1 + 2d20kl1"),
        ("4D6 dl1+2", "4d6dl1 + 2"),
        ("1d8mi2ma5 rr1 x", "1d8min2max5r1!"),
        ("1d6!-1", "1d6! - 1"),
        ("4dFr-1", "4dFr=-1"),
        ("5d10!>=9>=7", "5d10!>=9cs>=7"),
        ("5d10 cs>=7", "5d10cs>=7"),
        ("4d6 kh3>=15", "4d6kh3 >= 15"),
        ("d20+5adv", "1d20 adv + 5"),
        ("1d20+1d4 adv", "1d20 + 1d4 adv"),
        ("d20+5 adv >= d20+3 dis", "1d20 adv + 5 >= 1d20 dis + 3"),
        ("d20+5 >= 15 adv", "1d20 adv + 5 >= 15"),
        ("(1d6+1d8) adv", "(1d6 + 1d8) adv"),
        ("d8+2 up opt", "1d10min6 + 2"),
        ("2d6 [ fire ] + 3 # torch", "2d6[fire] + 3 # torch"),
    ] {
        assert_eq!(parsed(typed).to_string(), echo);
        assert_eq!(parsed(echo), parsed(typed));
    }
}

#[test]
fn a_word_that_is_not_only_modifiers_starts_the_label() {
    for label in ["dex save", "disarm", "max damage", "rod of fire", "Küche + 2", "dfoo", "(sneaky)"] {
        let expression = parsed(&format!("1d20+6 {label}"));
        assert_eq!(expression.label(), Some(label));
        assert_eq!(expression.to_string(), format!("1d20 + 6 # {label}"));
    }
    assert_eq!(parsed("1d20 # adv").label(), Some("adv"));
    assert_eq!(parsed("2d6[fire] #").label(), None);
}

#[test]
fn a_fault_is_named_and_pointed_at() {
    for (text, position, cause) in [
        ("", 0, "no dice"),
        ("2d6zz", 3, "\"zz\""),
        ("1d20dex", 4, "\"dex\""),
        ("2 × 3é", 5, "\"é\""),
        ("1d", 1, "sides"),
        ("1d0", 2, "sides"),
        ("1d6+", 4, "stops"),
        ("1d6+str", 4, "\"str\""),
        ("1d6*1.5", 5, "whole numbers"),
        ("1d6 x 2", 4, "write *"),
        ("2*(1d6", 2, "never closed"),
        ("1d6)", 3, "never opened"),
        ("1d6[fire", 3, "never closed"),
        ("d1!", 2, "Every face"),
        ("1d6r<7", 3, "Every face"),
        ("1d6r<5 down", 3, "Every face of a d4"),
        ("1d6!!", 4, "already explode"),
        ("1d6min", 3, "needs a number"),
        ("3d6>2d8", 3, "space before"),
        ("1d6 != 3", 4, "compared with"),
        ("1 < 2 < 3", 6, "two totals"),
        ("5 adv", 2, "no dice"),
        ("(1d6+1d8)kh1", 9, "straight after dice"),
        ("(d20 adv) adv", 1, "do not stack"),
        ("ceil(1d6/2+1)", 0, "one division"),
        ("4dF opt", 4, "numbered dice"),
    ] {
        let error = Expression::parse(text).expect_err(text);
        assert!(error.position == position && error.message.contains(cause), "{text}: {error:?}");
    }
}

#[test]
fn input_is_taken_up_to_each_limit_and_refused_past_it() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    for (within, past) in [
        (nested(20), nested(21)),
        (format!("1 {}", "é".repeat(998)), format!("1 {}", "é".repeat(999))),
        (["1"; 100].join("+"), ["1"; 101].join("+")),
        (format!("d6{}", "k".repeat(20)), format!("d6{}", "k".repeat(21))),
        ("1000000000".into(), "1000000001".into()),
        ("d1000000".into(), "d1000001".into()),
        ("5000d6+5000d6".into(), "5000d6+5001d6".into()),
        ("5000d6 adv".into(), "5001d6 adv".into()),
        ("(1d9999)d6".into(), "(1d10000)d6".into()),
    ] {
        parsed(&within);
        assert!(Expression::parse(&past).is_err(), "{past}");
    }
}
