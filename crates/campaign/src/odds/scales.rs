//! The table that takes every way at once. A piece of the rules is run again for each, with its answers so far.

use std::{mem, rc::Rc};

use fablehowl_rules::{Id, Silent};

use super::{Toll, Weighed};
use crate::{Ask, Event, Flow, Game, Handful, Play, Stage, Stop, Table, Trial, Verdict, Who, World};

/// The most ways that one weighing follows.
pub(super) const MOST_PATHS: usize = 1_600;
/// The most rolls and choices along one way.
const LONGEST_PATH: usize = 24;
const GIVE_UP: Stop = Stop::Waiting;

/// How far a weighing goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The ways that it may yet branch into.
    pub paths: usize,
    /// Otherwise whatever comes after the first verdict takes one way only, and must not be read.
    pub past_a_verdict: bool,
}

/// What each roll and choice has come to. The dice fall so `ways` times in `of`.
#[derive(Clone, Copy)]
pub(super) struct Path {
    answers: [i32; LONGEST_PATH],
    length: usize,
    ways: u128,
    of: u128,
}

impl Path {
    const START: Self = Self { answers: [0; LONGEST_PATH], length: 0, ways: 1, of: 1 };

    fn answers(&self) -> &[i32] {
        &self.answers[..self.length]
    }

    fn then(mut self, answers: &[i32], ways: u128, of: u128) -> Option<Self> {
        self.answers.get_mut(self.length..self.length + answers.len())?.copy_from_slice(answers);
        Some(Self { length: self.length + answers.len(), of: self.of.checked_mul(of)?, ways: self.ways * ways, ..self })
    }
}

struct Walk {
    path: Path,
    /// How many of the path's answers this run has been given.
    given: usize,
    /// The ways that have branched off and are still to be run.
    ahead: Vec<Path>,
}

impl Walk {
    fn new() -> Self {
        Self { path: Path::START, given: 0, ahead: vec![Path::START] }
    }

    fn is_on_new_ground(&self) -> bool {
        self.given == self.path.length
    }

    fn next_answer(&mut self) -> i32 {
        self.given += 1;
        self.path.answers[self.given - 1]
    }
}

pub struct Scales<G: Game> {
    walk: Walk,
    reach: Reach,
    answer: Box<dyn Fn(G::Choice) -> Option<i32>>,
    totals: Vec<(Handful, Rc<Weighed<i32>>)>,
    /// What this run has seen.
    events: usize,
    /// For each event that changed one creature and nothing else, that creature.
    changed: Vec<Id>,
    verdicts: Vec<Verdict>,
    wounds: Vec<(Id, i32)>,
}

impl<G: Game> Default for Scales<G> {
    fn default() -> Self {
        Self {
            walk: Walk::new(),
            reach: Reach { paths: 0, past_a_verdict: true },
            answer: Box::new(|_| None),
            totals: Vec::new(),
            events: 0,
            changed: Vec::new(),
            verdicts: Vec::new(),
            wounds: Vec::new(),
        }
    }
}

impl<G: Game> Scales<G> {
    pub(super) fn begin(&mut self, reach: Reach, answer: Box<dyn Fn(G::Choice) -> Option<i32>>) {
        (self.answer, self.reach) = (answer, reach);
    }

    fn has_seen_enough(&self) -> bool {
        !self.reach.past_a_verdict && !self.verdicts.is_empty()
    }

    /// Goes on along one of these ways, and keeps the others for later.
    fn branch(&mut self, branches: impl ExactSizeIterator<Item = Option<Path>>) -> Flow<()> {
        self.reach.paths = self.reach.paths.checked_sub(branches.len().saturating_sub(1)).ok_or(GIVE_UP)?;
        for path in branches {
            self.walk.ahead.push(path.ok_or(GIVE_UP)?);
        }
        self.walk.path = self.walk.ahead.pop().ok_or(GIVE_UP)?;
        Ok(())
    }

    fn totals_of(&mut self, dice: Handful) -> Option<Rc<Weighed<i32>>> {
        if let Some((_, totals)) = self.totals.iter().find(|(known, _)| *known == dice) {
            return Some(totals.clone());
        }
        let totals = Rc::new(Weighed::of_dice(dice)?);
        self.totals.push((dice, totals.clone()));
        Some(totals)
    }
}

impl<'c, G: Game> Play<'c, G, Scales<G>> {
    /// Takes back and forgets the last run.
    pub(super) fn go_back_to(&mut self, start: &Stage<'c, G>) {
        let table = &mut self.table;
        if mem::take(&mut table.events) > table.changed.len() {
            self.stage.restore(start);
        } else {
            table.changed.dedup();
            let changed = table.changed.iter().filter_map(|id| start.world().find(*id));
            changed.for_each(|who| self.stage.restore_creature(start, who));
        }
        table.changed.clear();
        table.verdicts.clear();
        table.wounds.clear();
    }

    /// What `by` has done to these creatures in this run.
    pub fn toll(&self, by: Who, on: &[Who]) -> Toll {
        let degrees = |trial| {
            let theirs = move |it: &&Verdict| it.trial == trial && it.by == by && on.contains(&it.target);
            self.table.verdicts.iter().filter(theirs).map(|it| it.degree)
        };
        let wounds = self.table.wounds.iter().filter(|(id, _)| on.iter().any(|who| self.id(*who) == *id));
        Toll::new(
            degrees(Trial::Attack),
            degrees(Trial::Save).next(),
            wounds.fold(0, |sum: i32, (_, amount)| sum.saturating_add(*amount)),
        )
    }
}

/// Runs a piece along every way that it can go.
pub(super) fn explore<'c, G: Game, R>(
    play: &mut Play<'c, G, Scales<G>>,
    piece: impl Fn(&mut Play<'c, G, Scales<G>>) -> Flow<R>,
) -> Flow<Weighed<(R, Path)>> {
    let outer = mem::replace(&mut play.table.walk, Walk::new());
    let mut ends = Vec::new();
    while let Some(path) = play.table.walk.ahead.pop() {
        (play.table.walk.path, play.table.walk.given) = (path, 0);
        let result = piece(play)?;
        let path = play.table.walk.path;
        ends.push(((result, path), path.ways, path.of));
    }
    play.table.walk = outer;
    Weighed::of_fractions(ends).ok_or(GIVE_UP)
}

impl<G: Game> Table<G> for Scales<G> {
    type Why = Silent;

    const WEIGHS: bool = true;

    fn roll(&mut self, _: &Stage<'_, G>, _: Who, dice: Handful, _: &'static str, _: &mut Silent) -> Flow<i32> {
        if self.has_seen_enough() {
            return Ok(dice.count.cast_signed());
        }
        if self.walk.is_on_new_ground() {
            let (totals, path) = (self.totals_of(dice).ok_or(GIVE_UP)?, self.walk.path);
            self.branch(totals.results.iter().map(|&(total, ways)| path.then(&[total], ways, totals.whole)))?;
        }
        Ok(self.walk.next_answer())
    }

    fn choose(&mut self, _: &Stage<'_, G>, choice: G::Choice, ask: impl FnOnce() -> Ask) -> Flow<i32> {
        if self.walk.is_on_new_ground() {
            let answer = (self.answer)(choice).or_else(|| ask().advised).ok_or(GIVE_UP)?;
            self.walk.path = self.walk.path.then(&[answer], 1, 1).ok_or(GIVE_UP)?;
        }
        Ok(self.walk.next_answer())
    }

    /// Each side is weighed alone, and of all the pairs with one gist only the first is followed, with their joint weight.
    fn oppose<'c, A, B, K: PartialEq>(
        play: &mut Play<'c, G, Self>,
        first: impl Fn(&mut Play<'c, G, Self>) -> Flow<A>,
        second: impl Fn(&mut Play<'c, G, Self>) -> Flow<B>,
        gist: impl Fn(&A, &B) -> K,
    ) -> Flow<(A, B)> {
        if play.table.walk.is_on_new_ground() {
            // These runs are short, and have an allowance of their own.
            let (events, paths) = (play.table.events, mem::replace(&mut play.table.reach.paths, MOST_PATHS));
            let (firsts, seconds) = (explore(play, &first)?, explore(play, &second)?);
            play.table.reach.paths = paths;
            let whole = firsts.whole.checked_mul(seconds.whole).filter(|_| play.table.events == events);
            let whole = whole.ok_or(GIVE_UP)?;
            let mut kinds: Vec<(K, [&Path; 2], u128)> = Vec::new();
            for ((a, to_a), ways_to_a) in &firsts.results {
                for ((b, to_b), ways_to_b) in &seconds.results {
                    let (gist, ways) = (gist(a, b), ways_to_a * ways_to_b);
                    match kinds.iter_mut().find(|(kind, ..)| *kind == gist) {
                        Some((.., so_far)) => *so_far += ways,
                        None => kinds.push((gist, [to_a, to_b], ways)),
                    }
                }
            }
            let path = play.table.walk.path;
            let onward =
                kinds.iter().map(|(_, [a, b], ways)| path.then(a.answers(), *ways, whole)?.then(b.answers(), 1, 1));
            play.table.branch(onward)?;
        }
        Ok((first(play)?, second(play)?))
    }

    fn judged(&mut self, verdict: Verdict) {
        if !self.has_seen_enough() {
            self.verdicts.push(verdict);
        }
    }

    fn mint(&mut self, world: &World<G>) -> Id {
        Id::known(&format!("newcomer-{}", world.creatures.len()))
    }

    fn record(&mut self, event: &Event<G>) {
        self.events += 1;
        if let Event::Hurt { who, .. }
        | Event::LifeSet { who, .. }
        | Event::EffectGained { who, .. }
        | Event::EffectEnded { who, .. } = event
        {
            self.changed.push(*who);
        }
        if let Event::Hurt { who, amount, .. } = event {
            self.wounds.push((*who, *amount));
        }
    }

    fn tidies_up(&self) -> bool {
        false
    }
}
