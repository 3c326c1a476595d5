use fablehowl_dice::{Die, Faces, RollError, RolledDie};

use crate::{Forced, attempt, parsed, total};

#[test]
fn division_rounds_toward_minus_infinity_unless_under_ceil() {
    for (text, wanted) in [("7/2", 3), ("-7/2", -4), ("7/-2", -4), ("-7/-2", 3), ("-8/2", -4), ("2+3*4-6/4", 13)] {
        assert_eq!(total(text, &[]), wanted, "{text}");
    }
    for (text, wanted) in [("ceil(7/2)", 4), ("ceil(-7/2)", -3), ("ceil(-7/-2)", 4), ("ceil(8/2)", 4)] {
        assert_eq!(total(text, &[]), wanted, "{text}");
    }
}

#[test]
fn modifiers_apply_in_the_order_written() {
    assert_eq!(total("2d6kl1ro1", &[1, 3, 5]), 5);
    assert_eq!(total("2d6ro1kl1", &[1, 3, 5]), 3);
    assert_eq!(total("1d6min3!", &[6, 1]), 7);
    assert_eq!(total("1d6!min3", &[6, 1]), 9);
    assert_eq!(total("5d6dl1dh1", &[6, 1, 3, 4, 2]), 9);
}

#[test]
fn a_comparison_touching_dice_counts_them_and_any_other_judges_the_total() {
    assert_eq!(total("3d10>=7", &[7, 10, 6]), 2);
    assert_eq!(total("3d10>7", &[7, 10, 6]), 1);
    assert_eq!(total("3d10 >= 7", &[7, 10, 6]), 1);
    assert_eq!(total("1d20+5>=15", &[9]), 0);
    assert_eq!(total("(2d6)>(1d8)", &[1, 4, 5]), 0);
}

#[test]
fn an_exploding_die_adds_at_most_nine_more() {
    assert_eq!(total("1d6!", &[6; 10]), 60);
}

#[test]
fn dice_are_asked_for_a_handful_at_a_time() {
    for (text, faces, handfuls) in [
        ("3d6!", &[6, 6, 1, 6, 2, 3][..], &["3d6", "2d6", "1d6"][..]),
        ("3d6r1", &[1, 1, 4, 1, 2, 3], &["3d6", "2d6", "1d6"]),
        ("d20+5 adv", &[3, 4], &["2d20"]),
        ("(1d3)d6 + 0d8", &[2, 5, 5], &["1d3", "2d6"]),
    ] {
        let mut forced = Forced::new(faces);
        parsed(text).roll(&mut forced).unwrap();
        assert_eq!(forced.asked, handfuls);
    }
}

#[test]
fn every_die_is_reported_with_what_became_of_it() {
    let d6 = |face, value, kept| RolledDie { die: Die::Sided(6), face, value, kept };
    let roll = attempt("3d6ro1min3kh2", &[1, 2, 5, 4]).unwrap();
    assert_eq!(roll.dice, [d6(1, 1, false), d6(2, 3, false), d6(5, 5, true), d6(4, 4, true)]);
    let roll = attempt("1d6! dis", &[6, 1, 4]).unwrap();
    assert_eq!(roll.dice, [d6(6, 6, false), d6(1, 1, false), d6(4, 4, true)]);
}

#[test]
fn a_roll_waits_for_the_dice_it_lacks() {
    assert_eq!(attempt("1d4+2d6", &[3]), Err(RollError::Stopped((2, Die::Sided(6)))));
}

#[test]
fn a_roll_with_no_answer_is_refused() {
    for (text, faces, cause) in [
        ("6/(1d2-1)", &[1][..], "divides by zero"),
        ("1000000000*1000000000*10", &[], "too large"),
        ("(1d4-3)d6", &[1], "came to -2"),
        ("1d6", &[7], "cannot show 7"),
    ] {
        assert!(matches!(attempt(text, faces), Err(RollError::Refused(why)) if why.contains(cause)), "{text}");
    }
}

#[test]
fn rerolls_that_never_end_are_cut_off() {
    struct Ones;
    impl Faces for Ones {
        type Stop = ();
        fn faces(&mut self, count: u32, _: Die) -> Result<Vec<i32>, ()> {
            Ok(vec![1; count as usize])
        }
    }
    assert!(matches!(parsed("100d6r1").roll(&mut Ones), Err(RollError::Refused(why)) if why.contains("100000 dice")));
}
