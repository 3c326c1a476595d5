//! Playing a trial through, and counting what came of it.

use fablehowl_campaign::{Creature, Event, Flow, Game, Life, Outcome, Play, Side, Stage, Who, tale, view::Tone};
use fablehowl_rules::{Explain, Id, Percent};

use super::{
    Trial,
    dealer::Dealer,
    tally::{HeroTally, SharedTally, Supply, Tally},
    trial::Leg,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Victory,
    Wipe,
    /// The party got away.
    Escape,
    /// At the round limit.
    Stopped,
}

/// A stage on which the trial is played a turn at a time. It serves for fight after fight, so memory does not grow.
pub(super) struct Bout<'t, 'c, G: Game, Why> {
    trial: &'t Trial<'c, G>,
    start: &'t Stage<'c, G>,
    /// One for each fight of the row.
    tallies: &'t [SharedTally],
    pub play: Play<'c, G, Dealer<Why>>,
    fight: u64,
    /// In the row.
    place: usize,
    first_round: i32,
    /// The stage as a later fight of the row found it.
    regrouped: Option<Box<Stage<'c, G>>>,
}

impl<'t, 'c, G: Game, Why: Explain> Bout<'t, 'c, G, Why> {
    /// `start` is the trial's stage, or one just like it.
    pub fn new(trial: &'t Trial<'c, G>, start: &'t Stage<'c, G>, tallies: &'t [SharedTally]) -> Self {
        let play = Play { stage: start.clone(), table: Dealer::new(trial.style) };
        Self { trial, start, tallies, play, fight: 0, place: 0, first_round: 1, regrouped: None }
    }

    /// Returns the same as [`Self::take_turn`].
    #[inline(never)]
    pub fn begin(&mut self, seed: u64, fight: u64) -> Flow<Option<Who>> {
        self.play.stage.restore(self.start);
        self.play.table.shuffle(seed, fight);
        (self.fight, self.place, self.regrouped) = (fight, 0, None);
        self.open()
    }

    /// Returns whose turn is next, or `None` once the row is played or the party has failed to win a fight.
    #[inline(always)]
    pub fn take_turn(&mut self, who: Who) -> Flow<Option<Who>> {
        self.play.table.tally.borrow_mut().turns += 1;
        self.play.play_turn(who, self.trial.style.of(self.play.stage[who].side))?;
        self.next()
    }

    #[inline(always)]
    fn next(&mut self) -> Flow<Option<Who>> {
        match self.play.stage.acting() {
            Some(who) if self.rounds() <= self.trial.style.round_limit => Ok(Some(who)),
            _ => self.move_on(),
        }
    }

    /// With the one in progress.
    #[inline]
    fn rounds(&self) -> i32 {
        self.play.table.round - self.first_round + 1
    }

    fn before(&self) -> &Stage<'c, G> {
        self.regrouped.as_deref().unwrap_or(self.start)
    }

    fn open(&mut self) -> Flow<Option<Who>> {
        let Trial { opening, legs, .. } = self.trial;
        self.first_round = self.before().world().fight.as_ref().map_or(1, |fight| fight.round);
        self.play.table.begin(self.first_round, self.place + 1 < legs.len());
        self.play.table.tally = self.tallies[self.place].clone();
        match (opening, self.place) {
            (Some(opening), 0) => self.play.start_fight(opening)?,
            (None, 0) => self.play.settle()?,
            (_, place) => self.play.start_fight(&legs[place].start.opening(self.before().world()))?,
        }
        self.next()
    }

    #[inline(never)]
    fn move_on(&mut self) -> Flow<Option<Who>> {
        let ending = self.close();
        let Some(leg) = self.trial.legs.get(self.place + 1).filter(|_| ending == Ending::Victory) else {
            return Ok(None);
        };
        self.regrouped = Some(Box::new(self.regroup(leg)?));
        self.place += 1;
        self.open()
    }

    /// Readies a later fight of the row, and returns the stage as that finds it.
    fn regroup(&mut self, leg: &Leg<G>) -> Flow<Stage<'c, G>> {
        while let Some(who) = self.play.world().creatures.iter().find(|it| it.side != Side::Party).map(|it| it.id) {
            self.play.emit(Event::Left { who });
        }
        for who in self.play.world().everyone() {
            self.play.emit(Event::Placed { who: self.play.id(who), at: None });
        }
        leg.rest_before.map_or(Ok(()), |kind| rest(&mut self.play, kind))?;
        leg.arriving.iter().for_each(|foe| self.play.emit(Event::Arrived(Box::new(foe.clone()))));
        Ok(self.play.stage.clone())
    }

    fn close(&mut self) -> Ending {
        let ending = match self.play.table.outcome {
            Some(Outcome::Victory | Outcome::FoesEscaped) => Ending::Victory,
            Some(Outcome::Defeat) => Ending::Wipe,
            Some(Outcome::Escaped | Outcome::CalledOff) => Ending::Escape,
            None => {
                self.play.tell(|_| tale!["The fight is stopped at the round limit."].tone(Tone::Heading));
                Ending::Stopped
            }
        };
        let tally = &mut self.play.table.tally.borrow_mut();
        tally.count(self.fight, ending, self.rounds().min(self.trial.style.round_limit) as usize);
        self.count_the_cost(tally);
        ending
    }

    fn count_the_cost(&self, tally: &mut Tally) {
        let (before, Play { stage: after, table: Dealer { fallen, .. } }) = (self.before(), &self.play);
        let (mut lost, mut any_fell) = (0, false);
        for (id, hero) in self.trial.heroes.iter().zip(&mut tally.heroes) {
            let Some((was, is)) = before.world().find(*id).zip(after.world().find(*id)) else { continue };
            let (fell, own_loss) = (fallen.contains(id), i64::from(before.health(was) - after.health(is)));
            hero.falls += u64::from(fell);
            hero.deaths += u64::from(after[is].life == Life::Dead && before[was].life != Life::Dead);
            hero.health_lost.add(own_loss);
            count_supplies(hero, &before[was], &after[is]);
            lost += own_loss;
            any_fell |= fell;
        }
        tally.health_lost.add(lost);
        tally.costly += u64::from(any_fell);
    }
}

fn count_supplies<G: Game>(hero: &mut HeroTally, before: &Creature<G>, after: &Creature<G>) {
    let resources = after.spent.iter().map(|(of, total)| (Supply::Resource(*of), total - before.has_spent(*of)));
    let touched = if before.carried == after.carried { &[][..] } else { &before.carried };
    let items = touched.iter().map(|stack| (Supply::Item(stack.item), stack.count - after.carries(stack.item)));
    resources.chain(items).filter(|(_, used)| *used > 0).for_each(|(what, used)| hero.spent.add(what, used.into()));
}

/// The party rests, apart from any who still lie fallen.
pub(super) fn rest<G: Game, Why: Explain>(play: &mut Play<'_, G, Dealer<Why>>, kind: Id) -> Flow<()> {
    let rests = |who: &Who| play.stage[*who].side == Side::Party && play.stage[*who].life != Life::Fallen;
    let resting: Vec<Who> = play.world().everyone().filter(rests).collect();
    G::rest(play, &resting, Some(kind), Percent::ALL)
}
