//! Plain dice that explode and are then kept or dropped.
//!
//! Each die in the end shows a face that bursts or one that is quiet. Once it is known how many there are of each,
//! all are independent, and one kind ranks wholly above the other. So each kind is ranked alone.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use super::weights::Weights;
use super::{method, ranked, sums};
use crate::pool::{Condition, Modifier, Pool};
use crate::{Die, limits};

/// The dice that one die can become.
const LONGEST_CHAIN: usize = limits::EXPLOSIONS as usize + 1;

/// So many dice of one kind, and the places among them that are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share {
    pub bursts: bool,
    pub dice: usize,
    kept: (usize, usize),
}

impl Share {
    pub fn kept(self) -> Range<usize> {
        self.kept.0..self.kept.1
    }

    /// Whether its sum can be had without ranking it.
    pub fn is_simple(self, faces: usize) -> bool {
        faces == 1 || self.kept().is_empty() || self.kept().len() == self.dice
    }
}

/// One way for the chains to run: `endless` of them burst to their last die, and the others burst `bursts` times in all.
pub struct Case {
    endless: usize,
    bursts: usize,
    pub shares: [Share; 2],
}

/// Whether the faces that burst are the highest or the lowest few.
pub fn splits_in_two(die: Die, when: Condition) -> bool {
    when.matches(*die.faces().start()) != when.matches(*die.faces().end())
}

pub fn cases(die: Die, count: usize, when: Condition, after: &[Modifier]) -> impl Iterator<Item = Case> {
    let highest_burst = when.matches(*die.faces().end());
    (0..=count).flat_map(move |endless| {
        (0..=(count - endless) * (LONGEST_CHAIN - 1)).map(move |bursts| {
            let (quiet, bursting) = (count - endless, endless * LONGEST_CHAIN + bursts);
            let (low, high) = if highest_burst { (quiet, bursting) } else { (bursting, quiet) };
            let Range { start, end } = method::kept(after, low + high);
            let shares = [
                Share { bursts: !highest_burst, dice: low, kept: (start.min(low), end.min(low)) },
                Share { bursts: highest_burst, dice: high, kept: (start.saturating_sub(low), end.saturating_sub(low)) },
            ];
            Case { endless, bursts, shares }
        })
    })
}

pub fn weights(pool: &Pool, count: usize, when: Condition, after: &[Modifier]) -> Weights {
    let scores = |bursts: bool| -> Vec<i64> {
        let faces = pool.die.faces().filter(|&face| when.matches(face) == bursts);
        faces.map(|face| pool.score(after.iter().fold(face, |value, modifier| modifier.clamp(value)))).collect()
    };
    let scores = [scores(false), scores(true)];
    let chain = Weights::from_run(0, vec![BigUint::ONE; LONGEST_CHAIN]);
    // By the number of endless chains: the ways to pick them and to share each number of bursts among the others.
    let spreads: Vec<Vec<BigUint>> = (ranked::binomials(count).enumerate())
        .map(|(endless, picks)| sums::of(count - endless, &chain).into_iter().map(|(_, ways)| ways * &picks).collect())
        .collect();
    let (mut known, mut totals) = (BTreeMap::new(), Weights::none());
    for Case { endless, bursts, shares } in cases(pool.die, count, when, after) {
        // Every chain counts as if all its dice had been rolled.
        let unrolled = count * LONGEST_CHAIN - shares[0].dice - shares[1].dice;
        let mut faces = BigUint::from(pool.die.sides()).pow(unrolled as u32);
        for share in shares {
            let scores = &scores[usize::from(share.bursts)];
            faces *= BigUint::from(scores.len()).pow(share.dice as u32);
            known.entry(share).or_insert_with(|| sum_of(share, scores));
        }
        totals.add_branch(&spreads[endless][bursts], known[&shares[0]].and(&known[&shares[1]], |a, b| a + b), &faces);
    }
    totals
}

fn sum_of(share: Share, scores: &[i64]) -> Weights {
    if share.is_simple(scores.len()) {
        return sums::of(share.kept().len(), &scores.iter().map(|&score| (score, BigUint::ONE)).collect());
    }
    ranked::places(
        share.dice,
        scores.iter().map(|&score| (Weights::certain(score), BigUint::ONE)).collect(),
        share.kept(),
    )
}
