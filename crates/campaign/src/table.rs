//! Where dice come from, who chooses and what is recorded. The rules are generic over all three.

use fablehowl_rules::{Explain, Id};

use crate::{Degree, Event, Game, Play, Stage, Tale, Told, Who, World};

/// The rules run until they finish, are refused, or need something that is not there yet.
pub type Flow<T> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub enum Stop {
    /// The table has a question out, and keeps it itself.
    Waiting,
    Refused(Box<Refusal>),
}

/// Why something may not be done.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: Told,
    /// The GM may have it done anyway.
    pub waivable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    All,
    Highest,
    Lowest,
}

/// Dice that are rolled together and come to one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handful {
    pub count: u32,
    pub sides: u32,
    pub keep: Keep,
    /// Each die counts as at least this and at most that.
    pub between: (i32, i32),
}

impl Handful {
    #[inline]
    pub const fn of(count: u32, sides: u32) -> Self {
        Self { count, sides, keep: Keep::All, between: (1, sides as i32) }
    }

    #[inline]
    pub fn worth(self, face: i32) -> i32 {
        face.max(self.between.0).min(self.between.1)
    }

    #[inline]
    pub fn total(self, faces: impl Iterator<Item = i32>) -> i32 {
        let values = faces.map(|face| self.worth(face));
        match self.keep {
            Keep::All => values.sum(),
            Keep::Highest => values.max().unwrap_or(0),
            Keep::Lowest => values.min().unwrap_or(0),
        }
    }
}

impl std::fmt::Display for Handful {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.keep, self.count) {
            (_, 1) => write!(out, "d{}", self.sides),
            (Keep::All, count) => write!(out, "{count}d{}", self.sides),
            (Keep::Highest, count) => write!(out, "Highest of {count}d{}", self.sides),
            (Keep::Lowest, count) => write!(out, "Lowest of {count}d{}", self.sides),
        }
    }
}

#[derive(Clone, Debug)]
pub struct AskOption {
    /// What a person answers with, and what is stored.
    pub id: Id,
    /// What the rules get back.
    pub value: i32,
    pub label: String,
    pub detail: String,
}

/// A choice, in words. It is only built for a table with people at it.
#[derive(Clone, Debug)]
pub struct Ask {
    /// Whose choice it is. `None` is the GM's.
    pub of: Option<Who>,
    /// The kind of choice. A standing answer is kept under this name.
    pub habit: &'static str,
    pub prompt: Tale,
    /// With none, the answer is any whole number from 0 to 1000.
    pub options: Vec<AskOption>,
    /// The value a sensible player would pick.
    pub advised: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// Its degree is the attacker's.
    Attack,
    /// The target's roll against something done to them. Its degree is the target's.
    Save,
}

/// How one creature's attempt on another went. It changes nothing, and is what odds count.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub trial: Trial,
    pub by: Who,
    pub target: Who,
    pub degree: Degree,
}

pub trait Table<G: Game>: Sized {
    type Why: Explain;

    /// It works out odds. No other table reads a gist, so no other need prepare for one.
    const WEIGHS: bool = false;

    /// Rolls for a creature, shows the faces to `why` and returns their total.
    fn roll(
        &mut self,
        stage: &Stage<'_, G>,
        who: Who,
        dice: Handful,
        purpose: &'static str,
        why: &mut Self::Why,
    ) -> Flow<i32>;

    /// Returns the value of one of the options. A tactic reads `choice`; a person reads `ask`.
    fn choose(&mut self, stage: &Stage<'_, G>, choice: G::Choice, ask: impl FnOnce() -> Ask) -> Flow<i32>;

    /// Makes two rolls that change nothing, and of which nothing but their `gist` matters afterwards. Saying so lets
    /// odds follow a few ways in place of hundreds.
    #[inline(always)]
    fn oppose<'c, A, B, K: PartialEq>(
        play: &mut Play<'c, G, Self>,
        first: impl Fn(&mut Play<'c, G, Self>) -> Flow<A>,
        second: impl Fn(&mut Play<'c, G, Self>) -> Flow<B>,
        _gist: impl Fn(&A, &B) -> K,
    ) -> Flow<(A, B)> {
        Ok((first(play)?, second(play)?))
    }

    #[inline]
    fn judged(&mut self, _: Verdict) {}

    /// An id that no creature has.
    fn mint(&mut self, world: &World<G>) -> Id;

    /// Called with each event, before it is applied.
    fn record(&mut self, event: &Event<G>);

    /// Called only when `Why` listens.
    fn tell(&mut self, _told: Told) {}

    /// Whether anything follows the end of a fight: the fallen rising, rewards, foes cleared away.
    fn tidies_up(&self) -> bool {
        true
    }

    /// Whether the GM has said to go ahead despite the rules.
    fn waives(&self) -> bool {
        false
    }
}
