//! Rolling an expression.

use std::convert::Infallible;
use std::ops::Range;

use crate::expression::{Node, Operator, Undefined};
use crate::pool::{Condition, Modifier, Pool, Selection};
use crate::{Die, Edge, Expression, limits};

/// Where dice come from.
///
/// A whole handful is asked for at a time, so that a person with real dice can answer: `3d6` is one call, as is
/// `d20 adv`, and each wave of rerolls or explosions is another. The count is never 0.
pub trait Faces {
    /// Why no dice came, such as having to wait for a player.
    type Stop;

    fn faces(&mut self, count: u32, die: Die) -> Result<Vec<i32>, Self::Stop>;
}

/// Dice drawn from a random number generator.
pub struct RandomFaces<R>(pub R);

impl<R: rand::Rng> Faces for RandomFaces<R> {
    type Stop = Infallible;

    fn faces(&mut self, count: u32, die: Die) -> Result<Vec<i32>, Infallible> {
        Ok((0..count).map(|_| die.roll(&mut self.0)).collect())
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Roll {
    pub total: i64,
    /// Every die, in the order rolled.
    pub dice: Vec<RolledDie>,
}

#[derive(Copy, Clone, PartialEq, Eq, Debug)]
pub struct RolledDie {
    pub die: Die,
    pub face: i32,
    /// The face after clamps.
    pub value: i32,
    /// False once the die is dropped or rerolled.
    pub kept: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum RollError<S> {
    /// The source of the dice stopped the roll.
    #[error("{0}")]
    Stopped(S),
    /// The roll has no result, for a reason given in the user's words.
    #[error("{0}")]
    Refused(String),
}

impl<S> From<Undefined> for RollError<S> {
    fn from(undefined: Undefined) -> Self {
        RollError::Refused(match undefined {
            Undefined::DivisionByZero => "This roll divides by zero.".into(),
            Undefined::Overflow => "This roll comes to a number too large to work with.".into(),
        })
    }
}

impl Expression {
    /// Rolls the terms from left to right. A wrong number of faces, or one the die lacks, is refused.
    pub fn roll<F: Faces>(&self, faces: &mut F) -> Result<Roll, RollError<F::Stop>> {
        let mut roller = Roller { faces, dice: Vec::new() };
        let total = roller.total(&self.root)?;
        Ok(Roll { total, dice: roller.dice })
    }
}

/// Dice are named by their place in `dice`.
struct Roller<'a, F> {
    faces: &'a mut F,
    dice: Vec<RolledDie>,
}

type Rolled<T, F> = Result<T, RollError<<F as Faces>::Stop>>;

impl<F: Faces> Roller<'_, F> {
    fn total(&mut self, node: &Node) -> Rolled<i64, F> {
        Ok(match node {
            Node::Number(number) => (*number).into(),
            Node::Bracket(inner) | Node::Tagged(inner, _) => self.total(inner)?,
            Node::Negative(inner) => Operator::Subtract.apply(0, self.total(inner)?)?,
            Node::Operation(left, operator, right) => operator.apply(self.total(left)?, self.total(right)?)?,
            Node::Twice(inner, edge) => self.twice(inner, *edge)?,
            Node::Pool(pool) => {
                let count = self.total(&pool.count)?;
                let count = usize::try_from(count)
                    .map_err(|_| RollError::Refused(format!("The number of dice in {pool} came to {count}.")))?;
                let thrown = self.throw(count, pool.die)?;
                self.modified_total(pool, thrown)?
            }
        })
    }

    fn twice(&mut self, term: &Node, edge: Edge) -> Rolled<i64, F> {
        let start = self.dice.len();
        let (first, middle, second) = match term {
            // Nothing is rolled in between, so both halves can be thrown as one handful.
            Node::Pool(pool)
                if let Node::Number(count) = pool.count
                    && !pool.modifiers.iter().any(|modifier| modifier.adds_dice()) =>
            {
                let end = self.throw(2 * count as usize, pool.die)?.end;
                let middle = start.midpoint(end);
                (self.modified_total(pool, start..middle)?, middle, self.modified_total(pool, middle..end)?)
            }
            _ => (self.total(term)?, self.dice.len(), self.total(term)?),
        };
        let (total, loser) =
            if edge.prefers_second(first, second) { (second, start..middle) } else { (first, middle..self.dice.len()) };
        self.dice[loser].iter_mut().for_each(|die| die.kept = false);
        Ok(total)
    }

    fn modified_total(&mut self, pool: &Pool, thrown: Range<usize>) -> Rolled<i64, F> {
        let mut hand: Vec<usize> = thrown.collect();
        for &modifier in &pool.modifiers {
            match modifier {
                Modifier::Select(selection) => self.select(&mut hand, selection),
                Modifier::Min(_) | Modifier::Max(_) => {
                    hand.iter().for_each(|&at| self.dice[at].value = modifier.clamp(self.dice[at].value));
                }
                Modifier::RerollOnce(when) => self.reroll(&mut hand, pool.die, when, 1)?,
                Modifier::Reroll(when) => self.reroll(&mut hand, pool.die, when, usize::MAX)?,
                Modifier::Explode(when) => self.explode(&mut hand, pool.die, when)?,
            }
        }
        Ok(hand.iter().map(|&at| pool.score(self.dice[at].value)).sum())
    }

    fn select(&mut self, hand: &mut Vec<usize>, selection: Selection) {
        hand.sort_by_key(|&at| self.dice[at].value);
        let kept = selection.kept(hand.len());
        for (place, &at) in hand.iter().enumerate() {
            self.dice[at].kept = kept.contains(&place);
        }
        hand.retain(|&at| self.dice[at].kept);
    }

    fn reroll(&mut self, hand: &mut Vec<usize>, die: Die, when: Condition, waves: usize) -> Rolled<(), F> {
        let mut wave = std::mem::take(hand);
        for _ in 0..waves {
            let (spent, standing): (Vec<_>, Vec<_>) = wave.iter().partition(|&&at| when.matches(self.dice[at].value));
            hand.extend(standing);
            spent.iter().for_each(|&at: &usize| self.dice[at].kept = false);
            wave = self.throw(spent.len(), die)?.collect();
            if wave.is_empty() {
                break;
            }
        }
        hand.extend(wave);
        Ok(())
    }

    fn explode(&mut self, hand: &mut Vec<usize>, die: Die, when: Condition) -> Rolled<(), F> {
        let mut newest = 0;
        for _ in 0..limits::EXPLOSIONS {
            let bursts = hand[newest..].iter().filter(|&&at| when.matches(self.dice[at].value)).count();
            newest = hand.len();
            hand.extend(self.throw(bursts, die)?);
        }
        Ok(())
    }

    fn throw(&mut self, count: usize, die: Die) -> Rolled<Range<usize>, F> {
        let start = self.dice.len();
        if count > limits::DICE_ROLLED - start {
            return Err(RollError::Refused(format!("This roll needs more than {} dice.", limits::DICE_ROLLED)));
        }
        if count > 0 {
            let faces = self.faces.faces(count as u32, die).map_err(RollError::Stopped)?;
            if faces.len() != count {
                let given = faces.len();
                return Err(RollError::Refused(format!("{count}{die} needs one face for each die, but got {given}.")));
            }
            if let Some(face) = faces.iter().find(|&&face| !die.has_face(face)) {
                return Err(RollError::Refused(format!("A {die} cannot show {face}.")));
            }
            self.dice.extend(faces.into_iter().map(|face| RolledDie { die, face, value: face, kept: true }));
        }
        Ok(start..self.dice.len())
    }
}
