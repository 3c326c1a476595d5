//! Many fights on one thread, a round at a time.
//!
//! One creature takes its turn in all the fights that wait for it, one after another. Those turns are much alike, so the
//! processor foresees more of them. No fight depends on another, so the order changes no result.

use std::ops::RangeInclusive;

use fablehowl_campaign::{Flow, Game, Who};
use fablehowl_rules::{Silent, seldom};

use super::bout::Bout;

pub(super) struct Rota<'t, 'c, G: Game> {
    bouts: Vec<Bout<'t, 'c, G, Silent>>,
    /// By creature, the places of the bouts in which its turn is next.
    queues: Vec<Vec<usize>>,
    /// The bouts that wait for the others to finish their round.
    ahead: Vec<(usize, Who)>,
}

impl<'t, 'c, G: Game> Rota<'t, 'c, G> {
    pub fn new(bouts: Vec<Bout<'t, 'c, G, Silent>>) -> Self {
        Self { bouts, queues: Vec::new(), ahead: Vec::new() }
    }

    /// Takes a fight for each bout, once the last are over. Returns whether there were any.
    pub fn begin(&mut self, seed: u64, waiting: &mut RangeInclusive<u64>) -> Flow<bool> {
        let has_any = !waiting.is_empty();
        for ((place, bout), fight) in self.bouts.iter_mut().enumerate().zip(waiting) {
            self.ahead.extend(bout.begin(seed, fight)?.map(|who| (place, who)));
        }
        Ok(has_any)
    }

    /// Plays the turns of the creature that most bouts wait for. Returns whether there was one.
    pub fn go_on(&mut self) -> Flow<bool> {
        let Some(who) = self.most_awaited().or_else(|| self.next_round()) else { return Ok(false) };
        while let Some(place) = self.queues[who.index()].pop() {
            let bout = &mut self.bouts[place];
            let round = bout.play.table.round;
            match bout.take_turn(who)? {
                Some(next) if bout.play.table.round == round => self.queue(place, next),
                next => self.ahead.extend(next.map(|next| (place, next))),
            }
        }
        Ok(true)
    }

    fn most_awaited(&self) -> Option<Who> {
        let longest = self.queues.iter().map(Vec::len).enumerate().max_by_key(|(_, length)| *length);
        longest.filter(|(_, length)| *length > 0).map(|(index, _)| Who::at(index))
    }

    fn next_round(&mut self) -> Option<Who> {
        while let Some((place, who)) = self.ahead.pop() {
            self.queue(place, who);
        }
        self.most_awaited()
    }

    #[inline]
    fn queue(&mut self, place: usize, who: Who) {
        if seldom(self.queues.len() <= who.index()) {
            self.queues.resize_with(who.index() + 1, Vec::new);
        }
        self.queues[who.index()].push(place);
    }
}
