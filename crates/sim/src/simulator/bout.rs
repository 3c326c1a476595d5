//! Playing a trial through, and counting what came of it.

use fablehowl_campaign::{Creature, Event, Flow, Game, Life, Outcome, Play, Side, Stage, Who, tale, view::Tone};
use fablehowl_rules::{Explain, Id, Percent};

use super::{
    Halt, Progress, Style, Trial,
    dealer::Dealer,
    tally::{HeroTally, Supply, Tally},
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

/// A stage on which the trial is played. It serves for fight after fight, so memory does not grow.
pub(super) struct Bout<'t, 'c, G: Game, Why> {
    trial: &'t Trial<'c, G>,
    /// Its own, so that threads do not fight over the counts of what profiles share.
    start: Stage<'c, G>,
    pub play: Play<'c, G, Dealer<Why>>,
    /// One for each fight of the row. The dealer holds that of the fight in progress.
    pub tallies: Vec<Tally>,
}

impl<'t, 'c, G: Game, Why: Explain> Bout<'t, 'c, G, Why> {
    pub fn new(trial: &'t Trial<'c, G>) -> Self {
        let start = Stage::new(trial.stage.content, trial.stage.world().clone());
        let play = Play { stage: start.clone(), table: Dealer::new(trial.style) };
        Self { trial, start, play, tallies: trial.tallies() }
    }

    /// Until the row is played, or the party has failed to win a fight.
    #[inline(never)]
    pub fn play(&mut self, seed: u64, fight: u64, progress: &Progress) -> Result<(), Halt> {
        let Trial { legs, opening, heroes, style, .. } = self.trial;
        self.play.stage.restore(&self.start);
        self.play.table.shuffle(seed, fight);
        for (place, leg) in legs.iter().enumerate() {
            let regrouped = (place > 0).then(|| self.regroup(leg).map(Box::new)).transpose()?;
            let (before, play) = (regrouped.as_deref().unwrap_or(&self.start), &mut self.play);
            let first_round = before.world().fight.as_ref().map_or(1, |fight| fight.round);
            play.table.begin(first_round, place + 1 < legs.len());
            std::mem::swap(&mut play.table.tally, &mut self.tallies[place]);
            match (opening, place) {
                (Some(opening), 0) => play.start_fight(opening)?,
                (None, 0) => play.settle()?,
                _ => play.start_fight(&leg.start.opening(before.world()))?,
            }
            let ending = take_turns(play, *style, first_round.saturating_add(style.round_limit), progress)?;
            let rounds = (play.table.round - first_round + 1).min(style.round_limit);
            play.table.tally.count(fight, ending, rounds as usize);
            count_the_cost(play, before, heroes);
            std::mem::swap(&mut play.table.tally, &mut self.tallies[place]);
            if ending != Ending::Victory {
                break;
            }
        }
        Ok(())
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
}

/// Until the fight is over, or reaches the round at which it is stopped.
#[inline(never)]
fn take_turns<G: Game, Why: Explain>(
    play: &mut Play<'_, G, Dealer<Why>>,
    style: Style,
    stop_at: i32,
    progress: &Progress,
) -> Result<Ending, Halt> {
    progress.go_on()?;
    while let Some(who) = play.stage.acting().filter(|_| play.table.round < stop_at) {
        play.table.tally.turns += 1;
        play.play_turn(who, style.of(play.stage[who].side))?;
        progress.go_on()?;
    }
    Ok(match play.table.outcome {
        Some(Outcome::Victory | Outcome::FoesEscaped) => Ending::Victory,
        Some(Outcome::Defeat) => Ending::Wipe,
        Some(Outcome::Escaped | Outcome::CalledOff) => Ending::Escape,
        None => {
            play.tell(|_| tale!["The fight is stopped at the round limit."].tone(Tone::Heading));
            Ending::Stopped
        }
    })
}

fn count_the_cost<G: Game, Why>(play: &mut Play<'_, G, Dealer<Why>>, before: &Stage<'_, G>, heroes: &[Id]) {
    let Play { stage: after, table: Dealer { fallen, tally, .. } } = play;
    let (mut lost, mut any_fell) = (0, false);
    for (id, hero) in heroes.iter().zip(&mut tally.heroes) {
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
