use fablehowl_dice::stand_in::{d2_from_any, d3_from_d6, d100_from_d10s};
use fablehowl_dice::{Outlook, step_rank};

use crate::{parsed, total};

/// F1, FX-1
#[test]
fn a_rank_step_moves_along_the_dice_and_stops_at_the_ends() {
    for (dice, up, down) in [
        ((1, 6), (1, 8), (1, 4)),
        ((2, 4), (1, 10), (1, 6)),
        ((2, 6), (1, 20), (1, 10)),
        ((1, 20), (1, 20), (1, 12)),
        ((1, 4), (1, 6), (1, 4)),
        ((3, 6), (3, 8), (3, 4)),
        ((1, 2), (1, 2), (1, 2)),
        ((1, 3), (1, 3), (1, 3)),
        ((1, 100), (1, 100), (1, 100)),
    ] {
        let (count, sides) = dice;
        assert_eq!((step_rank(count, sides, 1), step_rank(count, sides, -1)), (up, down));
        assert_eq!(parsed(&format!("{count}d{sides} up")).to_string(), format!("{}d{}", up.0, up.1));
        assert_eq!(parsed(&format!("{count}d{sides} down")).to_string(), format!("{}d{}", down.0, down.1));
    }
}

/// F1
#[test]
fn rank_steps_are_netted_first() {
    assert_eq!(parsed("d20 up down").to_string(), "1d20");
    assert_eq!(parsed("2d4 up2 down2").to_string(), "2d4");
    assert_eq!(parsed("d4 down up3").to_string(), "1d8");
}

/// F2, FX-3
#[test]
fn two_d10_stand_in_for_a_d100() {
    assert_eq!([(6, 3), (0, 0), (0, 7)].map(|(tens, units)| d100_from_d10s(tens, units)), [63, 100, 7].map(Some));
    assert_eq!((d100_from_d10s(10, 10), d100_from_d10s(4, 10)), (Some(100), Some(40)));
    assert_eq!(d100_from_d10s(11, 1), None);
}

/// F2, FX-5
#[test]
fn half_a_d6_stands_in_for_a_d3() {
    assert_eq!([1, 2, 3, 6].map(d3_from_d6), [1, 1, 2, 3].map(Some));
    assert_eq!([0, 7].map(d3_from_d6), [None, None]);
}

/// F2
#[test]
fn odd_or_even_stands_in_for_a_d2() {
    assert_eq!([1, 2, 7, 20].map(d2_from_any), [1, 2, 1, 2]);
}

/// F4, FX-4
#[test]
fn advantage_does_not_stack_and_one_disadvantage_cancels_it() {
    assert_eq!(total("d20 adv adv adv", &[4, 17]), 17);
    assert_eq!(total("d20 dis dis", &[4, 17]), 4);
    assert_eq!(total("d20 adv adv adv dis", &[4]), 4);
    assert_eq!(total("d20 adv + 5 dis", &[4]), 9);
}

/// F5, FX-2
#[test]
fn optimism_lifts_a_low_die_and_pessimism_lowers_a_high_one() {
    assert_eq!((total("d8 opt", &[2]), total("d12 pess", &[9])), (5, 6));
    assert_eq!((Outlook::Optimistic.counts_as(8, 2), Outlook::Pessimistic.counts_as(12, 9)), (5, 6));
    assert_eq!((Outlook::Optimistic.counts_as(8, 7), Outlook::Pessimistic.counts_as(12, 3)), (7, 3));
}

/// F5
#[test]
fn an_outlook_is_per_die_follows_the_stepped_rank_and_cancels_its_opposite() {
    assert_eq!(total("2d8 opt", &[1, 7]), 12);
    assert_eq!(total("d8 opt up", &[1]), 6);
    assert_eq!(total("2d8 opt pess", &[1, 8]), 9);
}
