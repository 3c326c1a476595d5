use fablehowl_campaign::Tactics;
use fablehowl_rules::{Silent, Working};
use fablehowl_sim::simulator::{Danger, Halt, Progress, Style};

use super::arena::{Arena, MELEE, PARTY, assert_near, plain, style};

const DUEL: &str = r#"
    { do = "add_creatures", creature = "plain-knight", side = "party", id = "knight" },
    { do = "add_creatures", creature = "plain-orc", id = "orc" },"#;

/// HX-29
#[test]
fn a_knight_who_strikes_first_beats_an_orc_as_often_as_dynamic_programming_says() {
    let report = Arena::given(DUEL, "").run(plain(), 20_000);
    assert_near(report.victory.chance, 0.68376, 20_000);
    assert_eq!(report.victory.count + report.wipe.count, 20_000);
    assert_eq!(report.heroes[0].falls, report.wipe);
    assert!((report.rounds.shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
}

/// HX-28, HX-30
#[test]
fn four_knights_beat_four_orcs_as_often_as_the_bare_loop_says() {
    let report = Arena::of(MELEE).run(plain(), 8000);
    assert_near(report.victory.chance, 0.8591, 8000);
    assert!((report.turns as f64 / 8000.0 - 38.17).abs() < 0.35, "{}", report.turns);
    assert_eq!((report.uses[0].action.as_str(), report.uses[0].count), ("attack", report.turns as i64));
    assert_eq!((report.verdict.danger, report.verdict.slog), (Danger::Fair, false));
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    let arena = Arena::of(PARTY);
    let run = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| arena.trial(Style::default()).run(200, seed, &Progress::default())).unwrap()
    };
    let on_one = run(1, 7);
    assert_eq!(on_one, run(2, 7));
    assert_eq!(on_one, run(3, 7));
    assert_ne!(on_one[0].damage, run(2, 8)[0].damage);
}

#[test]
fn recorded_and_unrecorded_runs_of_a_seed_end_in_the_same_state() {
    let arena = Arena::of(PARTY);
    for tactics in [Tactics::Sharp, Tactics::Ordinary, Tactics::Careless] {
        let trial = arena.trial(style(tactics, tactics));
        for fight in 1..=8 {
            let (recorded, lines) = trial.play_one::<Working>(3, fight).unwrap();
            assert_eq!(trial.play_one::<Silent>(3, fight).unwrap(), (recorded, Vec::new()));
            assert!(lines.iter().any(|line| line.text.ends_with(" falls.")));
        }
    }
}

#[test]
fn the_fights_that_a_report_points_to_end_that_way_when_replayed() {
    let arena = Arena::given(DUEL, "");
    let examples = arena.run(plain(), 100).examples;
    for (fight, last_words) in [(examples.victory, "The party wins"), (examples.wipe, "The party is defeated")] {
        let lines = arena.trial(plain()).replay(1, fight.unwrap()).unwrap();
        assert!(lines.last().unwrap().text.starts_with(last_words), "{:?}", lines.last());
    }
}

#[test]
fn a_fight_that_cannot_end_stops_at_the_round_limit() {
    let armour = r#"{ do = "override", who = "knight", number = "rating", to = 500 },
        { do = "override", who = "orc", number = "rating", to = 500 }"#;
    let report = Arena::given(&format!("{DUEL}{armour}"), "").run(Style { round_limit: 12, ..plain() }, 10);
    assert_eq!((report.stopped.count, report.victory.count, report.wipe.count), (10, 0, 0));
    assert_eq!((report.turns, report.rounds.median), (10 * 12 * 2, 12));
    assert_eq!((report.verdict.danger, report.verdict.slog), (Danger::Stalemate, true));
}

#[test]
fn a_fight_in_which_nobody_can_act_stops_too() {
    let stun =
        r#"{ do = "add_effect", who = ["knight", "orc"], effect = { kind = "stunned", lasts = "until_removed" } }"#;
    assert_eq!(Arena::given(&format!("{DUEL}{stun}"), "").run(Style::default(), 3).stopped.count, 3);
}

/// HX-28: on 1 health each, the first hit decides it. The knight hits in 264 of 400.
#[test]
fn a_running_fight_is_played_from_where_it_stands() {
    let nearly_over = r#"{ do = "start_fight", opener = "orc" }, { do = "end_turn", who = "orc" },
        { do = "wound", who = ["knight"], amount = 59 }, { do = "wound", who = ["orc"], amount = 69 }"#;
    let report = Arena::given(&format!("{DUEL}{nearly_over}"), "").run(plain(), 5000);
    // Both have the same die, so the orc's +7 against +7 hits in 210 of 400.
    let (knight, orc) = (264.0 / 400.0, 210.0 / 400.0);
    assert_near(report.victory.chance, knight / (1.0 - (1.0 - knight) * (1.0 - orc)), 5000);
    assert_near(report.rounds.shares[0], knight, 5000);
    assert_eq!(report.health_lost.mean, report.wipe.chance);
}

#[test]
fn a_run_counts_its_progress_and_can_be_cancelled() {
    let (arena, progress) = (Arena::given(DUEL, ""), Progress::default());
    arena.trial(plain()).run(130, 1, &progress).unwrap();
    assert_eq!(progress.played(), 130);
    progress.cancel();
    assert_eq!(arena.trial(plain()).run(100_000_000, 1, &progress), Err(Halt::Cancelled));
}

#[test]
fn notes_are_reported_as_not_modelled() {
    let ghost = r#"[[creature]]
        id = "ghost"
        name = "Ghost"
        health = 5
        attack = 0
        maneuvers = 0
        dodge = 0
        note = "It walks through walls.""#;
    let report = Arena::given(&format!(r#"{DUEL}{{ do = "add_creatures", creature = "ghost", count = 2 }}"#), ghost)
        .run(plain(), 1);
    let notes: Vec<_> = report.unmodelled.iter().map(|it| (&*it.name, &*it.note)).collect();
    assert_eq!(notes, [("Ghost", "It walks through walls.")]);
}
