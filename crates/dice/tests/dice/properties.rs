use std::collections::BTreeMap;

use fablehowl_dice::{Expression, OddsError, RandomFaces, RollError};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::Forced;

const MODIFIERS: &[&str] = &[
    "kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "kh0", "min2", "min5", "max2", "max0", "ro1", "ro>=3", "ro<2", "!", "!1",
    "!>=3", " adv", " dis", " opt", " pess", "cs>=2", "cs1",
];
/// These make too many rolls to enumerate.
const OPEN_ENDED: &[&str] = &["r1", "rr>2", "r<3", " up", " down2", "[fire]"];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "+-", " >= ", " < ", " = ", " > ", " <= "];

fn notation(modifiers: Vec<&'static str>) -> impl Strategy<Value = Expression> {
    let count = select(&["", "0", "2", "2", "3", "3", "4", "5", "(1d2)", "(1d3-1)"]);
    let die = select(&["d1", "d2", "d2", "d3", "d3", "d4", "dF"]);
    let pool =
        (count, die, vec(select(modifiers), 0..5)).prop_map(|(n, die, words)| format!("{n}{die}{}", words.concat()));
    let term = prop_oneof![4 => pool, 1 => (0..4).prop_map(|number: i32| number.to_string())];
    let text = term.prop_recursive(2, 3, 2, |inner| {
        prop_oneof![
            4 => (inner.clone(), select(OPERATORS), inner.clone()).prop_map(|(a, sign, b)| format!("({a}){sign}{b}")),
            1 => inner.clone().prop_map(|a| format!("ceil(({a})/2)")),
            1 => inner.prop_map(|a| format!("-({a}) dis")),
        ]
    });
    text.prop_filter_map("not notation", |text| Expression::parse(&text).ok())
}

fn scraps() -> impl Strategy<Value = String> {
    let pieces =
        ["d", "d6", "2d20", "F", "%", "0", "1", "7", "999999999", " ", " ", "(", ")", "[", "]", "#", "−", "x", "ceil("];
    let piece = prop_oneof![
        8 => select([&pieces[..], &pieces, MODIFIERS, OPEN_ENDED, OPERATORS].concat()).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    (select(&["", "d6", "3d8"]), vec(piece, 0..7)).prop_map(|(start, pieces)| format!("{start}{}", pieces.concat()))
}

/// Every way the roller can go: its total (none if refused), and the one-in-how-many chance of those faces.
fn every_roll(expression: &Expression) -> Option<Vec<(Option<i64>, BigUint)>> {
    let mut rolls = Vec::new();
    let mut unfinished = vec![(Vec::new(), BigUint::ONE)];
    for _ in 0..5_000 {
        let Some((faces, one_in)) = unfinished.pop() else { return Some(rolls) };
        match expression.roll(&mut Forced::new(&faces)) {
            Err(RollError::Stopped((_, die))) => {
                let next = |face| ([&faces[..], &[face]].concat(), &one_in * die.sides());
                unfinished.extend(die.faces().map(next));
            }
            done => rolls.push((done.ok().map(|roll| roll.total), one_in)),
        }
    }
    None
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        max_local_rejects: 10 * cases,
        max_global_rejects: 10 * cases,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn odds_agree_with_rolling_every_possible_way(expression in notation(MODIFIERS.to_vec())) {
        let Some(rolls) = every_roll(&expression) else { return Err(TestCaseError::reject("too many ways")) };
        if rolls.iter().any(|(total, _)| total.is_none()) {
            prop_assert!(expression.odds().is_err(), "{expression}");
            return Ok(());
        }
        let odds = expression.odds().map_err(|error| match error {
            // The estimate is an upper bound, so it turns away a few small pools that both explode and drop.
            OddsError::TooMuchWork | OddsError::TooManyOutcomes if expression.to_string().contains('!') => {
                TestCaseError::reject("past the limits")
            }
            _ => TestCaseError::fail(format!("{expression}: {error}")),
        })?;
        // Dice here have up to four sides, so a power of 12 is a common denominator.
        let whole = BigUint::from(12u32).pow(rolls.iter().map(|(_, one_in)| one_in.bits()).max().unwrap() as u32);
        let mut counted = BTreeMap::<i64, BigUint>::new();
        for (total, one_in) in rolls {
            *counted.entry(total.unwrap()).or_default() += &whole / one_in * odds.denominator();
        }
        let worked_out: BTreeMap<_, _> = odds.outcomes().iter().map(|each| (each.value, &each.weight * &whole)).collect();
        prop_assert!(counted == worked_out, "{expression}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn odds_agree_with_sampling(expression in notation([MODIFIERS, OPEN_ENDED, OPEN_ENDED].concat()), seed: u64) {
        const SAMPLES: usize = 2_000;
        let Ok(odds) = expression.odds() else { return Err(TestCaseError::reject("no odds")) };
        let mut faces = RandomFaces(Pcg64::seed_from_u64(seed));
        let mut totals: Vec<_> = (0..SAMPLES).map(|_| expression.roll(&mut faces).unwrap().total).collect();
        totals.sort_unstable();
        prop_assert!(totals.iter().all(|total| odds.outcomes().binary_search_by_key(total, |each| each.value).is_ok()));
        for chance in odds.chances() {
            let seen = 1.0 - totals.partition_point(|&total| total < chance.value) as f64 / SAMPLES as f64;
            // By the Dvoretzky-Kiefer-Wolfowitz bound, fair dice stray this far about once in a million runs.
            prop_assert!((seen - chance.at_least).abs() < 0.06, "{expression}: {seen} for {chance:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_ROUNDS").map_or(3_000, |rounds| rounds.parse().unwrap())))]

    #[test]
    fn the_echo_reads_back_as_the_same_expression(expression in notation([MODIFIERS, OPEN_ENDED].concat())) {
        prop_assert_eq!(Expression::parse(&expression.to_string()), Ok(expression));
    }

    #[test]
    fn any_text_is_either_read_or_pointed_at(text in scraps()) {
        match Expression::parse(&text) {
            Ok(expression) => prop_assert_eq!(Expression::parse(&expression.to_string()), Ok(expression)),
            Err(error) => prop_assert!(error.position <= text.chars().count() && !error.message.is_empty()),
        }
    }
}
