//! The code that computes a number also reports its parts, or, when nobody is listening, does not.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Id, add_within_limits};

/// One line of an explanation, such as "Dexterity 13/3" and 4.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Part {
    pub label: String,
    pub amount: i32,
    /// It rests on a house ruling, not on the book.
    pub house: bool,
    /// Something stronger took its place: it is shown, and adds nothing.
    pub outweighed: bool,
    /// The creature whose number this is.
    #[serde(skip)]
    pub owner: Option<Id>,
    /// It was worked out from the parts before it, and so would give them away.
    #[serde(skip)]
    pub derived: bool,
}

impl Part {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn house(label: impl Into<String>) -> Self {
        Self { house: true, ..Self::new(label) }
    }
}

impl<S: Into<String>> From<S> for Part {
    fn from(label: S) -> Self {
        Self::new(label)
    }
}

/// A die as it lay on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DieFace {
    /// 0 is a Fate die.
    pub sides: u32,
    pub face: i32,
    /// False for a die that was dropped or rolled again.
    pub kept: bool,
    /// A person rolled it and typed it in.
    pub real: bool,
}

/// A number with its reasons. The parts that are not outweighed add up to the total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Explained {
    pub total: i32,
    pub parts: Vec<Part>,
    pub dice: Vec<DieFace>,
}

impl Explained {
    pub fn plain(total: i32, part: impl Into<Part>) -> Self {
        Self { total, parts: vec![Part { amount: total, ..part.into() }], dice: Vec::new() }
    }

    /// The same total with every secret part, and whatever was worked out from one, merged into one "Unknown".
    pub fn veiled(&self, is_secret: impl Fn(Id) -> bool, owners: &[Id]) -> Self {
        // Whether "Unknown" shows must not depend on whether the secret parts happen to be 0.
        if !owners.iter().any(|owner| is_secret(*owner)) {
            return self.clone();
        }
        let is_open = |part: &&Part| !part.derived && !part.owner.is_some_and(&is_secret);
        let mut parts: Vec<Part> = self.parts.iter().filter(is_open).cloned().collect();
        let known =
            parts.iter().filter(|part| !part.outweighed).fold(0, |sum: i32, part| sum.saturating_add(part.amount));
        parts.push(Part { amount: self.total.saturating_sub(known), ..Part::new("Unknown") });
        let rolled_openly = !owners.first().is_some_and(|roller| is_secret(*roller));
        Self { total: self.total, parts, dice: if rolled_openly { self.dice.clone() } else { Vec::new() } }
    }
}

/// Where the reasons go: into [`Working`], or nowhere.
pub trait Explain: Default + Clone {
    const LISTENS: bool;

    fn note(&mut self, part: impl FnOnce() -> Part);
    fn show(&mut self, die: DieFace);
    /// The parts that follow are this creature's numbers.
    fn about(&mut self, owner: Id);
    fn explained(&self, total: i32) -> Explained;
}

/// Keeps nothing, and compiles to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Explain for Silent {
    const LISTENS: bool = false;

    #[inline]
    fn note(&mut self, _: impl FnOnce() -> Part) {}

    #[inline]
    fn show(&mut self, _: DieFace) {}

    #[inline]
    fn about(&mut self, _: Id) {}

    fn explained(&self, total: i32) -> Explained {
        Explained { total, ..Explained::default() }
    }
}

/// Keeps every part and die.
#[derive(Clone, Debug, Default)]
pub struct Working {
    parts: Vec<Part>,
    dice: Vec<DieFace>,
    owner: Option<Id>,
}

impl Explain for Working {
    const LISTENS: bool = true;

    fn note(&mut self, part: impl FnOnce() -> Part) {
        self.parts.push(Part { owner: self.owner, ..part() });
    }

    fn show(&mut self, die: DieFace) {
        self.dice.push(die);
    }

    fn about(&mut self, owner: Id) {
        self.owner = Some(owner);
    }

    fn explained(&self, total: i32) -> Explained {
        Explained { total, parts: self.parts.clone(), dice: self.dice.clone() }
    }
}

/// A running total. Labels are closures, so that a silent sum builds no text.
#[derive(Clone, Debug, Default)]
pub struct Sum<E> {
    total: i32,
    pub why: E,
}

impl<E: Explain> Sum<E> {
    /// An empty sum of this creature's numbers.
    #[inline]
    pub fn of(owner: Id) -> Self {
        let mut sum = Self::default();
        sum.why.about(owner);
        sum
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.total
    }

    /// Adds a part, leaving it unmentioned when it is 0.
    #[inline]
    pub fn add<P: Into<Part>>(&mut self, amount: i32, label: impl FnOnce() -> P) {
        self.total = add_within_limits(self.total, amount);
        if amount != 0 {
            self.why.note(|| Part { amount, ..label().into() });
        }
    }

    /// Shows a part that something stronger keeps from counting.
    #[inline]
    pub fn outweigh<P: Into<Part>>(&mut self, amount: i32, label: impl FnOnce() -> P) {
        self.why.note(|| Part { amount, outweighed: true, ..label().into() });
    }

    /// Moves the total to a value worked out from it: doubled, cut by a percentage, capped.
    #[inline]
    pub fn become_<P: Into<Part>>(&mut self, total: i32, label: impl FnOnce() -> P) {
        let amount = total.saturating_sub(std::mem::replace(&mut self.total, total));
        if amount != 0 {
            self.why.note(|| Part { amount, derived: true, ..label().into() });
        }
    }

    #[inline]
    pub fn at_least(&mut self, least: i32) {
        self.become_(self.total.max(least), || format!("Never below {least}"));
    }

    pub fn explained(&self) -> Explained {
        self.why.explained(self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blow(rating: i32, taken_off: i32) -> Explained {
        let (knight, orc) = (Id::known("knight"), Id::known("orc"));
        let mut damage = Sum::<Working>::of(knight);
        damage.add(23, || "Sword");
        damage.why.about(orc);
        damage.add(-rating, || "Armour");
        damage.become_(damage.total() - taken_off, || "Constitution");
        damage.explained().veiled(|owner| owner == orc, &[knight, orc])
    }

    /// P9
    #[test]
    fn secret_parts_merge_into_one_unknown() {
        let seen = blow(5, 2);
        let parts: Vec<_> = seen.parts.iter().map(|part| (part.label.as_str(), part.amount)).collect();
        assert_eq!((seen.total, parts), (16, vec![("Sword", 23), ("Unknown", -7)]));
        assert_eq!(seen, blow(0, 7));
    }
}
