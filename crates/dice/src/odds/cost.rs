//! Estimating what exact odds will cost, from the expression alone.
//!
//! Sizes are upper bounds. Work is in steps of about one machine-word addition. Everything is an `f64`, so that an
//! absurd request grows toward infinity instead of wrapping round.

use std::collections::BTreeSet;
use std::ops::Range;

use super::hands::{self, Stage};
use super::method::Method;
use super::{OddsError, bursts};
use crate::expression::{Node, Operator, Span};
use crate::limits;
use crate::pool::{Condition, Modifier, Pool};

/// Steps to find or make an entry among the weights.
const ENTRY: f64 = 60.0;
/// Steps to build a hand of dice and find its entry, apart from those for each die in it.
const HAND: f64 = 250.0;
/// Steps to weigh one case of [`bursts::cases`], apart from those for its totals.
const CASE: f64 = 5_000.0;
const EXPLOSIONS: f64 = limits::EXPLOSIONS as f64;

#[derive(Copy, Clone)]
struct Cost {
    outcomes: f64,
    /// In the largest weight.
    bits: f64,
    /// To get this far.
    work: f64,
}

pub fn check(node: &Node) -> Result<(), OddsError> {
    of(node).map(|_| ())
}

impl Cost {
    fn checked(self) -> Result<Cost, OddsError> {
        let small = self.outcomes <= limits::OUTCOMES.into() && self.outcomes * self.bits <= limits::WEIGHT_BITS.into();
        match (small, self.work <= limits::WORK.into()) {
            (true, true) => Ok(self),
            (true, false) => Err(OddsError::TooMuchWork),
            (false, _) => Err(OddsError::TooManyOutcomes),
        }
    }
}

fn of(node: &Node) -> Result<Cost, OddsError> {
    match node {
        Node::Number(_) => Cost { outcomes: 1.0, bits: 0.0, work: 0.0 },
        Node::Bracket(inner) | Node::Tagged(inner, _) => of(inner)?,
        Node::Negative(inner) => {
            let inner = of(inner)?;
            Cost { work: inner.work + inner.outcomes * entry(inner.bits, 0.0), ..inner }
        }
        Node::Twice(inner, _) => {
            let Cost { outcomes, bits, work } = of(inner)?;
            Cost { outcomes, bits: 2.0 * bits, work: work + outcomes * entry(bits, bits) }
        }
        Node::Operation(left, operator, right) => {
            let (left, right) = (of(left)?, of(right)?);
            let pairs = left.outcomes * right.outcomes;
            let visits = if let Operator::Compare(_) = operator { 3.0 * left.outcomes + right.outcomes } else { pairs };
            Cost {
                outcomes: pairs.min(size(node.span())),
                bits: left.bits + right.bits,
                work: left.work + right.work + visits * entry(left.bits, right.bits),
            }
        }
        Node::Pool(pool) => {
            let counts = of(&pool.count)?;
            let largest = of_pool(pool, pool.count.span().high.max(0) as usize)?;
            let mixing =
                if counts.outcomes > 1.0 { entry(largest.bits / 2.0, largest.bits / 2.0 + counts.bits) } else { ENTRY };
            Cost {
                outcomes: size(node.span()),
                bits: counts.bits + largest.bits,
                work: counts.work + counts.outcomes * (largest.work + largest.outcomes * mixing),
            }
        }
    }
    .checked()
}

fn of_pool(pool: &Pool, count: usize) -> Result<Cost, OddsError> {
    let (dice, sides) = (count as f64, f64::from(pool.die.sides()));
    Cost { outcomes: sides, bits: 0.0, work: 0.0 }.checked()?;
    let outcomes = size(pool.span(Span::only(count as i64)));
    let (bits, work) = match Method::of(pool, count) {
        Method::Independent => {
            let die = die_total(pool, &pool.modifiers, sides.log2());
            let bits = dice * die.bits;
            let each_weight = match (pool.modifiers.is_empty() && pool.success.is_none(), count) {
                (_, 0 | 1) => 0.0,
                (true, _) => 3.0 * product(bits, 0.0),
                (false, _) => (die.outcomes + 4.0) * product(bits, die.bits),
            };
            (bits, die.work + outcomes * each_weight)
        }
        Method::FairHighest { kept } | Method::FairLowest { kept } => {
            let (kept, bits) = (kept as f64, dice * sides.log2());
            let windows = sides * sides * kept * (kept - 1.0) / 2.0 * (8.0 + words(bits));
            (bits, windows + sides * (kept + 2.0) * 2.0 * product(bits / 2.0, bits))
        }
        Method::Ranked { before, kept, after } => {
            let (die, later) = (die_total(pool, before, sides.log2()), die_total(pool, after, 0.0));
            let added = kept.len() as f64 * later.bits;
            // A face that brings in dice multiplies the sums so far by its own.
            let widening = faces_that_add_dice(pool, after) * (outcomes / 4.0).max(later.outcomes);
            let ranking =
                (values(pool) + widening) * ranking_one_face(count, kept, die.bits + added / dice.max(1.0), outcomes);
            let scoring = if later.bits > 0.0 { values(pool) * later.work } else { later.work };
            (dice * die.bits + added, die.work + scoring + ranking)
        }
        Method::Bursts { when, after } => of_bursts(pool, count, when, after, outcomes)?,
        Method::Hands => of_hands(pool, count, outcomes)?,
    };
    Ok(Cost { outcomes, bits, work })
}

/// The work of [`super::ranked::places`] for each face.
fn ranking_one_face(count: usize, kept: Range<usize>, die_bits: f64, outcomes: f64) -> f64 {
    let (places, dice) = (kept.end.min(count - kept.start) as f64, count as f64);
    let (partial, bits) = (places * (die_bits + dice.max(1.0).log2()) / 2.0, dice * die_bits);
    let dealing = places * (places - 1.0) / 2.0 * (outcomes / 4.0 + 5.0) * entry(partial / 2.0, partial);
    let filling = places * (outcomes / 2.0 + 5.0) * entry(partial, bits) + 2.0 * product(bits, bits);
    dealing + filling
}

/// The bits and the work.
fn of_bursts(
    pool: &Pool,
    count: usize,
    when: Condition,
    after: &[Modifier],
    outcomes: f64,
) -> Result<(f64, f64), OddsError> {
    let (dice, sides) = (count as f64, pool.die.sides());
    let bits = dice * (EXPLOSIONS + 1.0) * f64::from(sides).log2();
    let each_case = CASE + 4.0 * product(bits, bits);
    let mut cost =
        Cost { outcomes, bits, work: (dice + 1.0) * (dice * EXPLOSIONS / 2.0 + 1.0) * each_case }.checked()?;
    let faces = [sides - when.faces_of(pool.die), when.faces_of(pool.die)];
    let mut known = BTreeSet::new();
    for case in bursts::cases(pool.die, count, when, after) {
        let [(low, low_bits), (high, high_bits)] = case.shares.map(|share| {
            let faces = f64::from(faces[usize::from(share.bursts)]);
            let sums = share.kept().len() as f64 * (faces.min(size(pool.scores())) - 1.0) + 1.0;
            let bits = share.dice as f64 * faces.log2();
            cost.work += match (known.insert(share), share.is_simple(faces as usize)) {
                (false, _) => 0.0,
                (true, true) => faces * (sums + 1.0) * entry(bits, 0.0),
                (true, false) => faces * ranking_one_face(share.dice, share.kept(), faces.log2(), sums),
            };
            (sums, bits)
        });
        cost.work += low * high * entry(low_bits, high_bits) + (low + high) * entry(low_bits + high_bits, bits);
        cost.checked()?;
    }
    Ok((bits, cost.work))
}

/// The bits and the work.
fn of_hands(pool: &Pool, count: usize, outcomes: f64) -> Result<(f64, f64), OddsError> {
    let (stages, last) = hands::stages(&pool.modifiers);
    let mut hands = Cost { outcomes: 1.0, bits: 0.0, work: 0.0 };
    let mut longest = count;
    // Once dice have exploded, hands differ in length.
    let mut lengths = 1.0;
    for (index, stage) in stages.iter().enumerate() {
        let dice = longest as f64;
        let die_bits = bits_after(pool, stage.each, if index == 0 { f64::from(pool.die.sides()).log2() } else { 0.0 });
        let bits = hands.bits + dice * die_bits;
        let from = |dice| hands_from(pool, stage, dice);
        if stage.each.iter().any(|modifier| modifier.explosion().is_some()) {
            longest *= 1 + limits::EXPLOSIONS as usize;
            lengths = longest as f64 + 1.0;
        }
        let held = longest.min(stage.most_kept().map_or(usize::MAX, |kept| 2 * kept)) as f64;
        let joins = hands.outcomes * dice * from((dice - 1.0).max(0.0)) * from(1.0);
        let pass = values(pool) * (1.0 + 3.0 * stage.each.len() as f64);
        let one_die =
            bursting_values(pool, stage.each).map_or(pass, |bursting| EXPLOSIONS * (pass + bursting * from(1.0)));
        // Fresh dice are all alike; later, each value is followed apart.
        let chains = if index == 0 { one_die } else { values(pool) * one_die };
        let work = hands.work + (joins + chains) * (HAND + 5.0 * held + product(bits, die_bits));
        longest = stage.selection.kept(longest).len();
        lengths = lengths.min(longest as f64 + 1.0);
        let any_hands = lengths * multisets(longest as f64, values(pool));
        Cost { outcomes: from(dice).max(from(1.0)), bits, work }.checked()?;
        hands = Cost { outcomes: (hands.outcomes * from(dice)).min(any_hands), bits, work }.checked()?;
    }
    let (dice, die) = (longest as f64, die_total(pool, last, 0.0));
    let added_bits = dice * die.bits;
    let pairs = if last.iter().any(|modifier| modifier.adds_dice()) { outcomes / 2.0 * die.outcomes } else { 2.0 };
    let each_hand = dice * pairs * entry(added_bits, die.bits) + pairs * entry(hands.bits, added_bits);
    Ok((hands.bits + added_bits, hands.work + values(pool) * die.work + hands.outcomes * each_hand))
}

/// The hands that so many dice can turn into during a stage.
fn hands_from(pool: &Pool, stage: &Stage<'_>, dice: f64) -> f64 {
    let most = stage.most_kept().map_or(f64::INFINITY, |kept| kept.max(1) as f64);
    let one_each = multisets(dice.min(most), values(pool));
    match bursting_values(pool, stage.each) {
        Some(bursting) if dice < most => one_each * multisets((dice * EXPLOSIONS).min(most), bursting + 1.0),
        _ => one_each,
    }
}

/// The cost of [`super::one_die::total`] for a die whose weights start with `bits`.
fn die_total(pool: &Pool, modifiers: &[Modifier], bits: f64) -> Cost {
    let bits = bits_after(pool, modifiers, bits);
    let passes = values(pool) * (1.0 + 3.0 * modifiers.len() as f64) * entry(bits, 0.0);
    match bursting_values(pool, modifiers) {
        None => Cost { outcomes: size(pool.scores()), bits, work: passes },
        Some(bursting) => {
            let outcomes = size(pool.scores().times(Span { low: 1, high: 1 + i64::from(limits::EXPLOSIONS) }));
            let pairs = bursting.min(size(pool.scores())) * outcomes / 2.0;
            Cost { outcomes, bits, work: EXPLOSIONS * (passes + (pairs + outcomes) * entry(bits, bits / EXPLOSIONS)) }
        }
    }
}

/// The values that a die can end with after setting off an explosion, if these modifiers explode.
fn bursting_values(pool: &Pool, modifiers: &[Modifier]) -> Option<f64> {
    let mut onward = modifiers.iter();
    let when = onward.find_map(|modifier| modifier.explosion())?;
    let bursting = when.faces_of(pool.die) as usize + off_the_die(pool).filter(|&value| when.matches(value)).count();
    Some(if onward.any(|later| later.adds_dice()) { values(pool) } else { bursting as f64 })
}

/// The values for which these modifiers reroll or explode a die.
fn faces_that_add_dice(pool: &Pool, modifiers: &[Modifier]) -> f64 {
    let adds_dice = |face: &i32| {
        let mut value = *face;
        modifiers.iter().any(|modifier| {
            value = modifier.clamp(value);
            matches!(modifier, Modifier::RerollOnce(when) | Modifier::Reroll(when) | Modifier::Explode(when) if when.matches(value))
        })
    };
    pool.die.faces().chain(off_the_die(pool)).filter(adds_dice).count() as f64
}

fn bits_after(pool: &Pool, modifiers: &[Modifier], bits: f64) -> f64 {
    let throws = modifiers.iter().rev().fold((0.0, 0.0), |(throws, rerolls), modifier| match modifier {
        Modifier::RerollOnce(_) | Modifier::Reroll(_) => (throws + 1.0, rerolls + 1.0),
        Modifier::Explode(_) => (throws + EXPLOSIONS * (1.0 + rerolls), rerolls),
        _ => (throws, rerolls),
    });
    bits + throws.0 * f64::from(pool.die.sides()).log2()
}

/// The different values a die can have: its faces, and any other that a clamp gives it.
fn values(pool: &Pool) -> f64 {
    f64::from(pool.die.sides()) + off_the_die(pool).count() as f64
}

fn off_the_die(pool: &Pool) -> impl Iterator<Item = i32> {
    pool.modifiers.iter().filter_map(|modifier| match modifier {
        Modifier::Min(to) | Modifier::Max(to) if !pool.die.has_face(*to) => Some(*to),
        _ => None,
    })
}

/// The ways to pick so many dice from so many values, in no order. Past 64 factors it is beyond every limit anyway.
fn multisets(dice: f64, values: f64) -> f64 {
    let (few, many) = (dice.min(values - 1.0), dice.max(values - 1.0));
    (1..=few.min(64.0) as u32).map(|factor| (many + f64::from(factor)) / f64::from(factor)).product()
}

fn size(span: Span) -> f64 {
    span.high.abs_diff(span.low) as f64 + 1.0
}

fn words(bits: f64) -> f64 {
    1.0 + bits / 64.0
}

/// Steps to multiply weights of these sizes and add the result to another.
fn product(left_bits: f64, right_bits: f64) -> f64 {
    30.0 + (words(left_bits) + 1.0) * (words(right_bits) + 1.0)
}

fn entry(left_bits: f64, right_bits: f64) -> f64 {
    ENTRY + product(left_bits, right_bits)
}
