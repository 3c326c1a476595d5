//! The sum of many like dice.
//!
//! With a die's weights as the coefficients of a polynomial P, the sum of n dice is W = Pⁿ. Differentiating gives
//! W′P = nWP′, and comparing coefficients gives each weight of W from the ones before it.

use num_bigint::BigUint;

use super::weights::Weights;

pub fn of(count: usize, die: &Weights) -> Weights {
    let (Some((&lowest, first)), Some((&highest, _))) = (die.iter().next(), die.iter().next_back()) else {
        return Weights::none();
    };
    let width = (highest - lowest) as usize;
    let run = if die.iter().len() == width + 1 && die.iter().all(|(_, weight)| weight == first) {
        fair(count, width + 1)
    } else if count == 1 {
        return die.clone();
    } else {
        let rest: Vec<_> = die.iter().skip(1).map(|(value, weight)| ((value - lowest) as usize, weight)).collect();
        loaded(count, width, first, &rest)
    };
    Weights::from_run(count as i64 * lowest, run)
}

/// For P = (1 − xˢ)/(1 − x) only three terms remain, however many sides the die has:
/// k·w[k] = (n + k − 1)·w[k − 1] − (ns + s − k)·w[k − s] + (ns − n + s + 1 − k)·w[k − s − 1].
fn fair(count: usize, sides: usize) -> Vec<BigUint> {
    let last = count * (sides - 1);
    let mut run = Vec::with_capacity(last + 1);
    run.push(BigUint::ONE);
    for k in 1..=last / 2 {
        let mut weight = &run[k - 1] * (count + k - 1);
        if k > sides {
            weight += &run[k - sides - 1] * (last + sides + 1 - k);
        }
        if k >= sides {
            weight -= &run[k - sides] * (count * sides + sides - k);
        }
        run.push(weight / k);
    }
    for k in run.len()..=last {
        run.push(run[last - k].clone());
    }
    run
}

/// k·p[0]·w[k] = Σ ((n + 1)·j − k)·p[j]·w[k − j], where `first` is p[0] and `rest` holds each other (j, p[j]).
fn loaded(count: usize, width: usize, first: &BigUint, rest: &[(usize, &BigUint)]) -> Vec<BigUint> {
    let mut run = vec![first.pow(count as u32)];
    // Reused, because allocating would cost more than the arithmetic.
    let (mut term, mut factor) = (BigUint::ZERO, BigUint::ZERO);
    for k in 1..=count * width {
        let (mut gained, mut lost) = (BigUint::ZERO, BigUint::ZERO);
        for &(j, weight) in rest.iter().take_while(|&&(j, _)| j <= k) {
            factor.clone_from(weight);
            factor *= ((count + 1) * j).abs_diff(k);
            term.clone_from(&run[k - j]);
            term *= &factor;
            *(if (count + 1) * j > k { &mut gained } else { &mut lost }) += &term;
        }
        run.push((gained - lost) / (first * k));
    }
    run
}
