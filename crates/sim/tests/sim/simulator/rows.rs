//! Encounters against a world's party: in a row, and tuned.

use fablehowl_campaign::Strength;
use fablehowl_hoe::Hoe;
use fablehowl_rules::Id;
use fablehowl_sim::simulator::{Encounter, Group, Lever, Progress, Report, Trial, Wish, tune};

use super::arena::{Arena, MELEE, assert_near, plain};

fn orcs(count: i32) -> Encounter {
    let foes = vec![Group { creature: Id::known("plain-orc"), count, strength: Strength::default() }];
    Encounter { foes, ..Encounter::default() }
}

fn row(arena: &Arena, encounters: &[Encounter], fights: u64) -> Vec<Report> {
    let trial = Trial::<Hoe>::row(&arena.content, &arena.world, encounters, plain()).unwrap();
    trial.run(fights, 1, &Progress::default()).unwrap()
}

/// HX-29
#[test]
fn wounds_carry_over_in_a_row_unless_the_party_rests() {
    let arena = Arena::given(r#"{ do = "add_creatures", creature = "plain-knight", side = "party" }"#, "");
    let weary = row(&arena, &[orcs(1), orcs(1)], 4000);
    assert_near(weary[0].victory.chance, 0.68376, 4000);
    assert_eq!(weary[1].fights, weary[0].victory.count);
    assert!(weary[1].victory.high < 0.45, "{:?}", weary[1].victory);
    let rested = row(&arena, &[orcs(1), Encounter { rest_before: Some(Id::known("rest")), ..orcs(1) }], 4000);
    assert_near(rested[1].victory_so_far.chance, 0.68376 * 0.68376, 4000);
}

#[test]
fn a_bad_encounter_is_refused_with_its_cause() {
    let arena = Arena::of(MELEE);
    let with = |change: fn(&mut Group)| {
        let mut encounter = orcs(1);
        change(&mut encounter.foes[0]);
        encounter
    };
    for (encounter, cause) in [
        (Encounter::default(), "needs foes"),
        (orcs(0), "from 1 to 30"),
        (with(|group| group.creature = Id::known("plain-orcs")), "no creature \"plain-orcs\""),
        (with(|group| group.strength.power = 0), "from 10 to 1000"),
        (Encounter { rest_before: Some(Id::known("nap")), ..orcs(1) }, "\"nap\" is not known"),
    ] {
        let refusal = Trial::<Hoe>::row(&arena.content, &arena.world, &[encounter], plain()).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

/// HX-30
#[test]
fn tuning_finds_the_number_of_foes_and_a_strength_for_a_shorter_fight() {
    let arena = Arena::of(MELEE);
    let wish = Wish { victory: 0.86, rounds: Some(5.0) };
    let proposals =
        tune::<Hoe>((&arena.content, &arena.world), (&orcs(2), plain()), wish, (150, 1), &Progress::default()).unwrap();
    let by_numbers = proposals.iter().find(|proposal| proposal.lever == Lever::Numbers).unwrap();
    assert_eq!((&by_numbers.encounter, by_numbers.fits), (&orcs(4), false));
    assert!(proposals[0].fits);
    let checked = &row(&arena, std::slice::from_ref(&proposals[0].encounter), 1000)[0];
    assert!((checked.victory.chance - 0.86).abs() < 0.1 && (checked.rounds.average.mean - 5.0).abs() < 1.2);
}
