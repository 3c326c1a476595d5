//! The sum of the dice in certain places, once all are sorted.

use std::ops::Range;

use num_bigint::BigUint;

use super::weights::Weights;

/// The weights for the highest `kept` of `count` fair dice, from the lowest total up. `kept` is from 1 to `count`.
///
/// Rolls are split by the face of the lowest kept die, and by how many dice lie above that face. Those are fair
/// dice over the higher faces, so Horner's rule combines the cases by adding one such die at a time.
pub fn highest_of_fair(count: usize, sides: usize, kept: usize) -> Vec<BigUint> {
    let dropped = count - kept;
    // For `above` from kept − 1 down to 0: C(count, above), and C(count − above − 1, dropped).
    let mut choices: Vec<_> = binomials(count).take(kept).collect();
    choices.reverse();
    let brinks = (1..=kept).scan(BigUint::ONE, |brink, step| {
        let next = &*brink * (dropped + step) / step;
        Some(std::mem::replace(brink, next))
    });
    let cases: Vec<_> = choices.into_iter().zip(brinks).collect();

    let mut run = vec![BigUint::ZERO; kept * (sides - 1) + 1];
    for lower in 0..sides {
        let too_many_lower = BigUint::from(lower).pow(dropped as u32 + 1);
        // Ways for the other dice to show this face or less, with no more than `dropped` of them less.
        let mut others = BigUint::from(lower + 1).pow(dropped as u32);
        let mut excess = vec![BigUint::ZERO];
        for (step, (choice, brink)) in cases.iter().enumerate() {
            if step > 0 {
                add_fair_die(&mut excess, sides - 1 - lower);
            }
            others = others * (lower + 1) - brink * &too_many_lower;
            excess[0] = choice * &others;
        }
        run[kept * lower..].iter_mut().zip(excess).for_each(|(weight, more)| *weight += more);
    }
    run
}

/// Adds a die numbered 1 to `sides`: a sliding window, taken as the difference of running sums. Slot 0 becomes 0.
fn add_fair_die(run: &mut Vec<BigUint>, sides: usize) {
    if sides == 0 {
        return run.fill(BigUint::ZERO);
    }
    run.insert(0, BigUint::ZERO);
    run.resize(run.len() + sides - 1, BigUint::ZERO);
    for at in 1..run.len() {
        let (earlier, later) = run.split_at_mut(at);
        later[0] += &earlier[at - 1];
    }
    for at in (sides..run.len()).rev() {
        let (earlier, later) = run.split_at_mut(at);
        later[0] -= &earlier[at - sides];
    }
}

/// The weights for the dice in the `kept` places. `faces` holds what each face scores if kept, and its weight, lowest
/// face first. The scores all have the same total weight.
///
/// Faces are dealt out in order, to any number of dice each, until the kept places are filled.
pub fn places(count: usize, mut faces: Vec<(Weights, BigUint)>, mut kept: Range<usize>) -> Weights {
    if kept.is_empty() {
        return Weights::certain(0);
    }
    if count - kept.start < kept.end {
        faces.reverse();
        kept = count - kept.end..count - kept.start;
    }
    let mut later_faces: BigUint = faces.iter().map(|(_, weight)| weight).sum();
    // By the number of dice dealt so far.
    let mut unfilled = vec![Weights::none(); kept.end];
    unfilled[0] = Weights::certain(0);
    let mut filled = Weights::none();
    let spare = (count - kept.end) as u32;
    for (score, weight) in faces {
        let mut gains = vec![Weights::certain(0)];
        (0..kept.len()).for_each(|dice| gains.push(gains[dice].and(&score, |a, b| a + b)));
        let faces_left = later_faces.clone();
        later_faces -= &weight;
        let mut any_way = faces_left.pow(spare);
        let spare_are_later = later_faces.pow(spare + 1);
        for dealt in (0..kept.end).rev() {
            let (earlier, further) = unfilled.split_at_mut(dealt + 1);
            let deal = |to: &mut Weights, dice: usize, ways: &BigUint| {
                for (gain, ways_to_gain) in gains[(dealt + dice).saturating_sub(dealt.max(kept.start))].iter() {
                    let ways = ways * ways_to_gain;
                    earlier[dealt].iter().for_each(|(sum, so_far)| to.add(sum + gain, so_far * &ways));
                }
            };
            let (mut power, mut falling_short) = (BigUint::ONE, BigUint::ONE);
            for ((dice, choices), to) in binomials(count - dealt).enumerate().skip(1).zip(further) {
                power *= &weight;
                let ways = choices * &power;
                deal(to, dice, &ways);
                falling_short = falling_short * &later_faces + ways;
            }
            any_way *= &faces_left;
            deal(&mut filled, kept.end - dealt, &(&any_way - falling_short * &spare_are_later));
        }
    }
    filled
}

/// C(n, 0), C(n, 1) and so on.
pub fn binomials(n: usize) -> impl Iterator<Item = BigUint> {
    (0..=n).scan(BigUint::ONE, move |choices, k| {
        let next = &*choices * (n - k) / (k + 1);
        Some(std::mem::replace(choices, next))
    })
}
