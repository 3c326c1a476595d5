use fablehowl_dice::{Odds, OddsError};

use crate::parsed;

#[track_caller]
fn odds(text: &str) -> Odds {
    parsed(text).odds().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-12 * wanted.abs(), "{got} is not {wanted}");
}

/// F4, F5
#[test]
fn plus_five_against_sixteen_is_an_even_chance_until_something_tips_it() {
    for (word, chance) in [("", 0.5), ("adv", 0.75), ("dis", 0.25), ("opt", 1.0), ("pess", 0.0)] {
        assert_eq!(odds(&format!("d20+5 {word}")).at_least(16), chance);
    }
}

#[test]
fn the_summary_holds_when_the_denominator_is_too_large_for_a_float() {
    let odds = odds("999d6");
    assert_near(odds.mean(), 999.0 * 3.5);
    assert_near(odds.standard_deviation(), (999.0 * 35.0 / 12.0_f64).sqrt());
    assert_eq!([999, 3497, 5995].map(|total| odds.at_least(total)), [1.0, 0.5, 0.0]);
    assert_near(odds.chances().map(|total| total.exactly).sum(), 1.0);
}

#[test]
fn a_tiny_chance_keeps_its_precision() {
    assert_near(odds("300d6").at_least(1800), 6f64.powi(-300));
}

#[test]
fn a_large_offset_leaves_the_spread_alone() {
    assert_eq!(odds("1d2 - 1000000000 * 1000000000").standard_deviation(), 0.5);
}

/// A reroll of a face that the die lacks changes nothing, but sends the pool down a more general path.
#[test]
fn the_fast_methods_agree_with_the_general_ones_on_pools_too_large_to_enumerate() {
    for (fast, general) in [
        ("30d8kh12", "30d8ro9kh12"),
        ("25d6kl20", "25d6ro9kl20"),
        ("12d4ro1dl2dh3", "12d4ro1dl2dh3ro9dl0"),
        ("3d4!", "3d4!dl0"),
        ("3d3!dl2kh6", "3d3ro9!dl2kh6"),
        ("4d4!<3max3kl3dl1", "4d4ro9!<3max3kl3dl1"),
        ("5d4!>=3kh4cs>=4", "5d4ro9!>=3kh4cs>=4"),
        ("12d6!dl0", "12d6!"),
        ("3d4kh2!", "3d4kh2!dl0"),
        ("9d5dl2dh3ro<3", "9d5dl2dh3ro<3dl0"),
        ("12d6!", "5d6! + 7d6!"),
        ("60d7", "23d7 + 37d7"),
    ] {
        let (a, b) = (odds(fast), odds(general));
        let scaled = |odds: &Odds, by: &Odds| -> Vec<_> {
            odds.outcomes().iter().map(|outcome| (outcome.value, &outcome.weight * by.denominator())).collect()
        };
        assert!(scaled(&a, &b) == scaled(&b, &a), "{fast}");
    }
}

#[test]
fn pools_that_explode_and_keep_have_odds() {
    // Five tens among twenty dice, each followed by nine more.
    let five_tens = odds("20d10cs10").at_least(5);
    assert_near(odds("20d10kh5!").at_least(500), five_tens * 0.1f64.powi(45));
    // The best die is a ten unless none of the first twenty is.
    assert_near(odds("20d10!kh1").at_least(10), 1.0 - 0.9f64.powi(20));
    assert_eq!(odds("20d10!dl2").outcomes()[0].value, 18);
    assert_eq!(odds("4d2min5!dl1").mean(), 15.0);
}

#[test]
fn a_roll_that_can_fail_has_no_odds() {
    assert_eq!(parsed("6/1dF").odds().unwrap_err(), OddsError::DivisionByZero);
    assert_eq!(parsed("(1d4-2)d6").odds().unwrap_err(), OddsError::NegativeCount);
    assert_eq!(parsed("1d10*1000000000*1000000000").odds().unwrap_err(), OddsError::Overflow);
}

#[test]
fn odds_past_the_limits_are_refused() {
    for text in ["d100001", "10000d6", "1d1000*1d1000", "10000d100000!dl1"] {
        assert_eq!(parsed(text).odds().unwrap_err(), OddsError::TooManyOutcomes, "{text}");
    }
    for text in ["1000d6+1000d6", "500d100kh250"] {
        assert_eq!(parsed(text).odds().unwrap_err(), OddsError::TooMuchWork, "{text}");
    }
}
