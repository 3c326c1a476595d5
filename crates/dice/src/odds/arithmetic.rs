//! Combining the odds of terms.

use num_bigint::BigUint;

use super::weights::Weights;
use super::{OddsError, method};
use crate::Edge;
use crate::expression::{Node, Operator};
use crate::pool::{Comparison, Pool};

pub fn weights(node: &Node) -> Result<Weights, OddsError> {
    match node {
        Node::Number(number) => Ok(Weights::certain((*number).into())),
        Node::Pool(pool) => over_every_count(pool),
        Node::Bracket(inner) | Node::Tagged(inner, _) => weights(inner),
        Node::Negative(inner) => operate(&Weights::certain(0), Operator::Subtract, &weights(inner)?),
        Node::Operation(left, operator, right) => operate(&weights(left)?, *operator, &weights(right)?),
        Node::Twice(inner, Edge::Advantage) => Ok(later_of_two(weights(inner)?.into_iter())),
        Node::Twice(inner, Edge::Disadvantage) => Ok(later_of_two(weights(inner)?.into_iter().rev())),
    }
}

fn over_every_count(pool: &Pool) -> Result<Weights, OddsError> {
    let counts = weights(&pool.count)?.into_iter().map(|(count, ways)| Some((usize::try_from(count).ok()?, ways)));
    let counts: Vec<_> = counts.collect::<Option<_>>().ok_or(OddsError::NegativeCount)?;
    if let [(count, _)] = counts[..] {
        return Ok(method::weights(pool, count));
    }
    // More dice only multiply the ways to roll, so the total for the largest count is a multiple of all the others.
    let mut common = None;
    let mut mixed = Weights::none();
    for (count, ways) in counts.into_iter().rev() {
        let branch = method::weights(pool, count);
        let common = common.get_or_insert_with(|| branch.total());
        mixed.add_branch(&ways, branch, common);
    }
    Ok(mixed)
}

fn operate(left: &Weights, operator: Operator, right: &Weights) -> Result<Weights, OddsError> {
    match operator {
        Operator::Compare(comparison) => Ok(compare(left, comparison, right)),
        _ => left.pairs(right).map(|(&a, &b, weight)| Ok((operator.apply(a, b)?, weight))).collect(),
    }
}

/// One sweep up both sides, instead of a look at every pair.
fn compare(left: &Weights, comparison: Comparison, right: &Weights) -> Weights {
    let mut rising = right.iter().peekable();
    let (mut below, mut rest) = (BigUint::ZERO, right.total());
    let mut verdicts = Weights::none();
    for (value, weight) in left.iter() {
        while let Some((_, passed)) = rising.next_if(|&(other, _)| other < value) {
            below += passed;
            rest -= passed;
        }
        let level = rising.peek().filter(|&&(other, _)| other == value).map_or(&BigUint::ZERO, |&(_, level)| level);
        verdicts.add(comparison.holds(1, 0).into(), weight * &below);
        verdicts.add(comparison.holds(0, 0).into(), weight * level);
        verdicts.add(comparison.holds(0, 1).into(), weight * (&rest - level));
    }
    verdicts
}

/// Of two rolls, the one that comes later in this order: both show it, or either does and the other is earlier.
fn later_of_two(in_order: impl Iterator<Item = (i64, BigUint)>) -> Weights {
    let mut earlier = BigUint::ZERO;
    in_order
        .map(|(value, weight)| {
            let ways = (&earlier * 2u32 + &weight) * &weight;
            earlier += weight;
            (value, ways)
        })
        .collect()
}
