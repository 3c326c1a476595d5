//! What the written terms mean: ranks are stepped, opposites cancel, and rolls that could never end are refused.

use super::grammar::{Amount, Term, Written};
use super::word::{Says, Word};
use super::{Read, fault};
use crate::expression::Node;
use crate::pool::{Condition, Modifier, Pool};
use crate::rank::{step_each, step_rank};
use crate::{Die, Edge, Outlook, limits};

pub fn of(written: Written<'_>) -> Read<'_, Node> {
    node(written, Context { rolled_twice: false, dice_before: 0 })
}

#[derive(Copy, Clone)]
struct Context {
    rolled_twice: bool,
    dice_before: i64,
}

fn node(written: Written<'_>, context: Context) -> Read<'_, Node> {
    Ok(match written {
        Written::Term(written) => term(written, context)?,
        Written::Negative(inner) => Node::Negative(Box::new(node(*inner, context)?)),
        Written::Operation(left, operator, right) => {
            let left = node(*left, context)?;
            let right = node(*right, Context { dice_before: context.dice_before + left.most_dice(), ..context })?;
            Node::Operation(Box::new(left), operator, Box::new(right))
        }
    })
}

fn term(Term { at, amount, die, words, tag }: Term<'_>, context: Context) -> Read<'_, Node> {
    if let Some(extra) = words.get(limits::MODIFIERS) {
        return fault(extra.at, format!("A term can have at most {} modifiers.", limits::MODIFIERS));
    }
    let says = |edge| words.iter().any(|word| matches!(word.says, Says::Edge(said) if said == edge));
    let edge = Edge::net(says(Edge::Advantage), says(Edge::Disadvantage));
    if edge.is_some() && context.rolled_twice {
        return fault(at, "These dice are already rolled twice: adv and dis do not stack.");
    }
    let mut term = match amount {
        Amount::Number(number) => Node::Number(number),
        Amount::Bracket(inner) => {
            let rolled_twice = context.rolled_twice || edge.is_some();
            Node::Bracket(Box::new(node(*inner, Context { rolled_twice, ..context })?))
        }
    };
    if let Some(die) = die {
        term = Node::Pool(Box::new(pool(term, die, &words)?));
    } else if let Some(word) = words.iter().find(|word| !matches!(word.says, Says::Edge(_))) {
        return word.misplaced();
    }
    if let Some(edge) = edge {
        term = Node::Twice(Box::new(term), edge);
    }
    if term.most_dice() > i64::from(limits::DICE) - context.dice_before {
        return fault(at, format!("A roll can have at most {} dice.", limits::DICE));
    }
    Ok(match tag {
        Some(tag) => Node::Tagged(Box::new(term), tag.to_owned()),
        None => term,
    })
}

fn pool<'a>(count: Node, die: Die, words: &[Word<'a>]) -> Read<'a, Pool> {
    let (count, die) = stepped(count, die, words);
    let says = |outlook| words.iter().any(|word| matches!(word.says, Says::Outlook(said) if said == outlook));
    let outlook = Outlook::net(says(Outlook::Optimistic), says(Outlook::Pessimistic));
    let mut pool = Pool { count, die, modifiers: Vec::new(), success: None };
    for word in words {
        let modifier = match (word.says, outlook, die) {
            (Says::Edge(_) | Says::Steps(_), ..) | (Says::Outlook(_), None, _) => continue,
            (Says::Success(when), ..) => match pool.success.replace(when) {
                Some(_) => return fault(word.at, "These dice are already being counted."),
                None => continue,
            },
            (Says::Outlook(_), _, Die::Fate) => return fault(word.at, "opt and pess need numbered dice, not dF."),
            (Says::Outlook(_), Some(up @ Outlook::Optimistic), Die::Sided(sides)) => Modifier::Min(up.bound(sides)),
            (Says::Outlook(_), Some(down), Die::Sided(sides)) => Modifier::Max(down.bound(sides)),
            (Says::ExplodeOnHighest, ..) => Modifier::Explode(Condition::equal_to(*die.faces().end())),
            (Says::Modifier(modifier), ..) => modifier,
        };
        match modifier {
            Modifier::Reroll(when) if when.matches_every_face(die) => {
                return fault(
                    word.at,
                    format!("Every face of a {die} would be rerolled, so the roll would never end."),
                );
            }
            Modifier::Explode(when) if when.matches_every_face(die) => {
                return fault(word.at, format!("Every face of a {die} would explode."));
            }
            Modifier::Explode(_) if pool.modifiers.iter().any(|earlier| earlier.explosion().is_some()) => {
                return fault(word.at, "These dice already explode. Write one ! for them.");
            }
            _ => pool.modifiers.push(modifier),
        }
    }
    Ok(pool)
}

fn stepped(count: Node, die: Die, words: &[Word<'_>]) -> (Node, Die) {
    let steps = words.iter().map(|word| if let Says::Steps(steps) = word.says { steps.into() } else { 0 }).sum::<i64>();
    let steps = steps.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    match (count, die) {
        (Node::Number(count), Die::Sided(sides)) => {
            let (count, sides) = step_rank(count.cast_unsigned(), sides, steps);
            (Node::Number(count.cast_signed()), Die::Sided(sides))
        }
        (rolled, Die::Sided(sides)) => (rolled, Die::Sided(step_each(sides, steps))),
        (count, Die::Fate) => (count, Die::Fate),
    }
}
