//! `fablehowl roll` and `fablehowl odds`, as a user runs them.

use std::process::Command;

use num_bigint::BigUint;
use serde_json::{Value, json};

fn cases(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../crates/dice/tests/fixtures/dice.json")).unwrap();
    list(&all[kind]).to_vec()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn whole(value: &Value) -> BigUint {
    text(value).parse().unwrap()
}

/// Standard output, or standard error if the input was refused.
fn run(args: &[&str]) -> Result<String, String> {
    let done = Command::new(env!("CARGO_BIN_EXE_fablehowl")).args(args).output().unwrap();
    let (out, error) = (String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap());
    match done.status.code() {
        Some(0) => Ok(out),
        Some(2) if out.is_empty() => Err(error),
        status => panic!("{args:?} ended with {status:?}: {error}"),
    }
}

fn run_json(args: &[&str]) -> Value {
    serde_json::from_str(&run(&[args, &["--json"]].concat()).unwrap()).unwrap()
}

#[test]
fn odds_match_the_known_ones() {
    for case in cases("odds") {
        let odds = run_json(&["odds", text(&case["expr"])]);
        let (our_whole, known_whole) = (whole(&odds["denominator"]), whole(&case["denominator"]));
        let ours = list(&odds["outcomes"]).iter().map(|each| (&each["value"], whole(&each["weight"]) * &known_whole));
        let known = list(&case["weights"]).iter().map(|each| (&each[0], whole(&each[1]) * &our_whole));
        assert!(ours.eq(known), "{}", case["expr"]);
    }
}

#[test]
fn large_pools_are_within_the_limits() {
    for case in cases("large") {
        let odds = run_json(&["odds", text(&case["expr"])]);
        let outcomes = list(&odds["outcomes"]);
        assert_eq!(outcomes.len(), case["outcomes"]);
        assert_eq!(outcomes.iter().map(|each| whole(&each["weight"])).sum::<BigUint>(), whole(&odds["denominator"]));
        assert!((odds["mean"].as_f64().unwrap() - case["mean"].as_f64().unwrap()).abs() < 1e-8);
    }
}

#[test]
fn real_dice_give_the_known_totals() {
    for case in cases("rolls") {
        let faces: Vec<_> = list(&case["faces"]).iter().map(Value::to_string).collect();
        assert_eq!(run_json(&["roll", text(&case["expr"]), "--faces", &faces.join(",")])["total"], case["total"]);
    }
}

#[test]
fn bad_input_is_refused_with_a_message_about_the_dice() {
    for case in cases("refusals") {
        let expression = text(&case["expr"]);
        let calls = match case["faces"].as_str() {
            Some(faces) => vec![vec!["roll", expression, "--faces", faces]],
            None => vec![vec!["roll", expression], vec!["odds", expression]],
        };
        for args in calls {
            let message = run(&args).unwrap_err();
            assert!(!message.trim().is_empty() && !message.contains("Usage:"), "{message}");
        }
    }
    assert_eq!(run(&["roll", "3d6", "--faces", "4"]).unwrap_err(), "Too few faces: roll another 2d6.\n");
    assert_eq!(run(&["roll", "d6", "--faces", "six"]).unwrap_err(), "\"six\" is not the face of a die.\n");
}

#[test]
fn a_fault_is_marked_under_the_text() {
    assert!(run(&["roll", "2 × 2d6zz"]).unwrap_err().ends_with("\n  2 × 2d6zz\n         ^\n"));
}

#[test]
fn an_expression_or_a_face_may_start_with_a_minus_sign() {
    assert_eq!(run_json(&["roll", "-2dF", "--faces", "-1, -1"])["total"], 2);
    assert_eq!(run_json(&["odds", "-d4"])["mean"], -2.5);
}

#[test]
fn a_seed_repeats_a_roll() {
    let roll = |seed| run(&["roll", "20d20", "--seed", seed]).unwrap();
    assert_eq!(roll("7"), roll("7"));
    assert_ne!(roll("7"), roll("8"));
}

#[test]
fn a_roll_shows_its_reading_and_every_die() {
    let shown = run(&["roll", "3D8 k2 opt+1 smite", "--faces", "2,1,7"]).unwrap();
    assert_eq!(shown, "3d8kh2min5 + 1 # smite\nd8: 2→5 (1) 7\nTotal: 13\n");
    let die = json!({"die": "d8", "face": 2, "value": 5, "kept": true});
    let wanted = json!({"expression": "1d8min5 # smite", "label": "smite", "total": 5, "dice": [die]});
    assert_eq!(run_json(&["roll", "d8 opt smite", "--faces", "2"]), wanted);
}

#[test]
fn the_chart_shows_the_mean_the_spread_and_at_least_chances() {
    let (short, long) = ("█".repeat(20), "█".repeat(40));
    let wanted = format!(
        "2d2
Mean 3.00, standard deviation 0.71

Total    Chance  At least
    2    25.00%      100%  {short}
    3    50.00%    75.00%  {long}
    4    25.00%    25.00%  {short}
"
    );
    assert_eq!(run(&["odds", "2d2"]).unwrap(), wanted);
}

#[test]
fn a_long_chart_covers_every_total_in_fifty_rows_at_most() {
    let chart = run(&["odds", "100d6"]).unwrap();
    let rows: Vec<_> = chart.lines().skip(4).collect();
    assert!(rows.len() <= 50 && rows[0].starts_with("100 to ") && rows[rows.len() - 1].contains(" to 600 "), "{chart}");
}
