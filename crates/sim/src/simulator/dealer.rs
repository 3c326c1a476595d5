//! The table with nobody at it: seeded dice, tactics for every choice, and a count of what happens.

use std::marker::PhantomData;

use fablehowl_campaign::{
    Ask, Event, Flow, Game, Handful, Keep, Life, Outcome, Stage, Table, Told, Viewer, Who, World, view::Line,
};
use fablehowl_rules::{DieFace, Explain, Id};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{
    Style,
    tally::{Blame, THEIR_SUMMONS, Tally},
};

/// With a `Why` that listens, it also keeps the log.
pub(super) struct Dealer<Why> {
    style: Style,
    rng: Pcg64Mcg,
    /// Made once and handed out again in every fight, since an id is never freed.
    spare_ids: Vec<Id>,
    /// Each summon of this fight, with whoever called it.
    summons: Vec<(Id, Id)>,
    their_summons: Id,
    pub tally: Tally,
    pub fallen: Vec<Id>,
    pub round: i32,
    pub outcome: Option<Outcome>,
    /// Another fight follows this one.
    pub goes_on: bool,
    pub lines: Vec<Line>,
    why: PhantomData<Why>,
}

impl<Why> Dealer<Why> {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            rng: Pcg64Mcg::new(0),
            spare_ids: Vec::new(),
            summons: Vec::new(),
            their_summons: Id::known(THEIR_SUMMONS),
            tally: Tally::default(),
            fallen: Vec::new(),
            round: 1,
            outcome: None,
            goes_on: false,
            lines: Vec::new(),
            why: PhantomData,
        }
    }

    /// Each fight has dice of its own, so that it does not matter which thread plays it, or after which other.
    pub fn shuffle(&mut self, seed: u64, fight: u64) {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        self.rng = Pcg64Mcg::seed_from_u64(seed.wrapping_mul(GOLDEN).wrapping_add(fight));
    }

    pub fn begin(&mut self, round: i32, goes_on: bool) {
        (self.round, self.outcome, self.goes_on) = (round, None, goes_on);
        self.fallen.clear();
        self.summons.clear();
    }

    /// Out of line, it leaves an event short enough for the compiler to follow from where it is made to where it lands.
    #[inline(never)]
    fn blame(&mut self, by: Option<Id>, with: Option<Id>, amount: i32) {
        let blame = match self.summons.iter().find(|(summon, _)| Some(*summon) == by) {
            Some(&(_, caller)) => Blame { by: Some(caller), with: Some(self.their_summons) },
            None => Blame { by, with },
        };
        self.tally.damage.add(blame, amount.into());
    }
}

/// Fair to within one part in 2⁵⁷, without the retry that being exact would cost every roll.
#[inline(always)]
fn face(random: u64, sides: u32) -> i32 {
    ((u128::from(random) * u128::from(sides)) >> 64) as i32 + 1
}

/// It takes the handful in pieces, so that they stay in registers.
#[inline(never)]
fn add_up(rng: &mut Pcg64Mcg, count: u32, sides: u32, least: i32, most: i32) -> i32 {
    let dice = Handful { between: (least, most), ..Handful::of(count, sides) };
    let faces = (0..count).map(|_| face(rng.next_u64(), sides));
    // The compiler makes a branch of the bounds, which a 1 would then mispredict.
    if dice == Handful::of(count, sides) { faces.sum() } else { dice.total(faces) }
}

#[inline(never)]
fn keep_one(rng: &mut Pcg64Mcg, dice: &Handful) -> i32 {
    dice.total((0..dice.count).map(|_| face(rng.next_u64(), dice.sides)))
}

impl<G: Game, Why: Explain> Table<G> for Dealer<Why> {
    type Why = Why;

    #[inline(always)]
    fn roll(&mut self, _: &Stage<'_, G>, _: Who, dice: Handful, _: &'static str, why: &mut Why) -> Flow<i32> {
        if !Why::LISTENS {
            let Handful { count, sides, between: (least, most), keep } = dice;
            return Ok(match (count, keep) {
                (1, _) => dice.worth(face(self.rng.next_u64(), sides)),
                (_, Keep::All) => add_up(&mut self.rng, count, sides, least, most),
                _ => keep_one(&mut self.rng, &{ dice }),
            });
        }
        let faces: Vec<i32> = (0..dice.count).map(|_| face(self.rng.next_u64(), dice.sides)).collect();
        let total = dice.total(faces.iter().copied());
        let counted = faces.iter().position(|face| dice.worth(*face) == total);
        for (place, face) in faces.into_iter().enumerate() {
            let kept = dice.keep == Keep::All || Some(place) == counted;
            why.show(DieFace { sides: dice.sides, face, kept, real: false });
        }
        Ok(total)
    }

    #[inline]
    fn choose(&mut self, stage: &Stage<'_, G>, choice: G::Choice, _: impl FnOnce() -> Ask) -> Flow<i32> {
        Ok(G::answer(stage, choice, |who| self.style.of(stage[who].side)))
    }

    fn mint(&mut self, world: &World<G>) -> Id {
        loop {
            if let Some(free) = self.spare_ids.iter().find(|id| world.find(**id).is_none()) {
                return *free;
            }
            self.spare_ids.push(Id::known(&format!("simulated-{}", self.spare_ids.len())));
        }
    }

    #[inline(always)]
    fn record(&mut self, event: &Event<G>) {
        match *event {
            Event::Used { action, .. } => self.tally.count_uses(action, 1),
            Event::Hurt { by, with, amount, .. } => self.blame(by, with, amount),
            Event::LifeSet { who, life: Life::Fallen | Life::Dead } => self.fallen.push(who),
            Event::PlaceReached { round, .. } => self.round = round,
            Event::FightEnded { outcome } => self.outcome = Some(outcome),
            Event::Arrived(ref creature) => self.summons.extend(creature.leader.map(|leader| (creature.id, leader))),
            _ => {}
        }
    }

    fn tell(&mut self, told: Told) {
        self.lines.extend(told.heard_by(Viewer::Gm).cloned());
    }

    #[inline]
    fn tidies_up(&self) -> bool {
        self.goes_on
    }
}
