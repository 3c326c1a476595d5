//! Starting a fight, passing the turn and ending it: the part that is the same in every game.

use fablehowl_rules::{Id, seldom};

use crate::{
    Creature, Event, Flow, Game, Life, Opening, Outcome, Play, Presence, Role, Side, Spoils, Stage, Table, Who, tale,
    timers::Due, view::Tone,
};

/// The most creatures a campaign holds at once.
pub(crate) const MOST_CREATURES: usize = 200;

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    pub fn start_fight(&mut self, opening: &Opening) -> Flow<()> {
        let kind = if opening.practice { "A practice fight" } else { "A fight" };
        self.tell(|_| tale![kind, " begins."].tone(Tone::Heading));
        let (leaders, state) = G::order_of_battle(self, opening)?;
        let world = self.world();
        let mut order = Vec::with_capacity(world.creatures.len());
        let companions: Vec<_> = world.creatures.iter().filter(|it| it.leader.is_some() && it.is_up()).collect();
        for leader in leaders.into_iter().map(|leader| world[leader].id) {
            order.push(leader);
            order.extend(companions.iter().filter(|it| it.leader == Some(leader)).map(|it| it.id));
        }
        self.emit(Event::FightStarted { order, practice: opening.practice, state });
        self.place_tokens(Stage::is_fighting);
        self.keep_cards();
        G::fight_starts(self)?;
        self.go_to(0, 1)
    }

    /// Brings a creature into the world and, unless it is a bystander, into the fight under way.
    pub fn bring_in(&mut self, creature: Creature<G>) -> Flow<Who> {
        if self.world().creatures.len() >= MOST_CREATURES {
            return Err(self.refuse(tale![
                "A campaign holds at most ",
                MOST_CREATURES,
                " creatures. Remove some first."
            ]));
        }
        self.emit(Event::Arrived(Box::new(creature)));
        let who = Who::at(self.world().creatures.len() - 1);
        self.join_fight(who)?;
        Ok(who)
    }

    /// A latecomer takes a place in the order; a companion goes after its leader and fellows. Nobody's turn starts.
    pub(crate) fn join_fight(&mut self, who: Who) -> Flow<()> {
        let (world, creature) = (self.world(), &self.stage[who]);
        let Some(fight) = &world.fight else { return Ok(()) };
        if world.is_fighting(who) || creature.side == Side::Bystanders || !creature.is_up() {
            return Ok(());
        }
        let is_fellow = |id: &&Id| world.find(**id).is_some_and(|other| world[other].leader == creature.leader);
        let place = match fight.order.iter().position(|each| Some(*each) == creature.leader) {
            Some(leader) => leader + 1 + fight.order[leader + 1..].iter().take_while(is_fellow).count(),
            None => G::place_of_latecomer(self, who)?,
        };
        let Some(fight) = &self.world().fight else { return Ok(()) };
        let (mut order, turn) = (fight.order.clone(), fight.turn + usize::from(place <= fight.turn));
        order.insert(place.min(order.len()), self.id(who));
        self.emit(Event::Reordered { order, turn });
        self.place_tokens(Stage::is_fighting);
        Ok(())
    }

    /// Ends the turn in progress and starts the next, or ends the fight if it is decided.
    #[inline]
    pub fn end_turn(&mut self) -> Flow<()> {
        let Some(fight) = &self.world().fight else { return Ok(()) };
        let (place, round) = fight.after(fight.turn, fight.round);
        self.leave_place()?;
        self.go_to(place, round)
    }

    /// After anything that may have felled or removed someone: ends the fight, or a turn that nobody can take.
    #[inline]
    pub fn settle(&mut self) -> Flow<()> {
        if self.world().fight.is_none() || self.end_if_decided()? {
            return Ok(());
        }
        if self.stage.acting().is_some_and(|who| self.takes_turns(who) && self.stage[who].is_up()) {
            Ok(())
        } else {
            self.end_turn()
        }
    }

    #[inline(always)]
    fn takes_turns(&self, who: Who) -> bool {
        let creature = &self.stage[who];
        creature.presence == Presence::Present && creature.side != Side::Bystanders && G::takes_turns(creature)
    }

    fn go_to(&mut self, mut place: usize, mut round: i32) -> Flow<()> {
        let first_round = round;
        loop {
            if self.end_if_decided()? {
                return Ok(());
            }
            if place == 0 {
                self.tell(|_| tale!["Round ", round].tone(Tone::Heading));
            }
            self.emit(Event::PlaceReached { place, round });
            if seldom(self.stage.timers.has_any(Due::Now)) {
                self.end_timers(Due::Now);
            }
            if let Some(who) = self.stage.acting().filter(|who| self.takes_turns(*who)) {
                // When everyone is stunned without end, the turn has to rest somewhere.
                let acts = G::turn_starts(self, who)? || round > first_round + 1;
                if self.end_if_decided()? || (acts && self.takes_turns(who)) {
                    return Ok(());
                }
            }
            self.leave_place()?;
            let Some(fight) = &self.world().fight else { return Ok(()) };
            (place, round) = fight.after(fight.turn, fight.round);
        }
    }

    #[inline(always)]
    fn leave_place(&mut self) -> Flow<()> {
        if let Some(who) = self.stage.acting() {
            G::turn_ends(self, who)?;
        }
        if seldom(self.stage.timers.has_any(Due::WithTheTurn)) {
            self.end_timers(Due::WithTheTurn);
        }
        Ok(())
    }

    /// Of those that count at the place whose turn it is.
    #[inline(never)]
    fn end_timers(&mut self, due: Due) {
        let Some(place) = self.world().fight.as_ref().map(|fight| fight.turn) else { return };
        while let Some((who, index)) = self.stage.timers.first(place, due) {
            self.end_effect(who, index);
        }
    }

    /// Returns whether the fight is over.
    #[inline(always)]
    fn end_if_decided(&mut self) -> Flow<bool> {
        if self.world().fight.is_none() {
            return Ok(true);
        }
        let holds = |side| !self.stage.standing(side).is_empty();
        let outcome = match (holds(Side::Party), holds(Side::Foes)) {
            (true, true) => return Ok(false),
            (true, false) => Outcome::Victory,
            (false, _) => Outcome::Defeat,
        };
        self.end_fight(outcome).map(|()| true)
    }

    /// Creatures leave here, so every [`Who`] is stale afterwards.
    pub fn end_fight(&mut self, outcome: Outcome) -> Flow<()> {
        let Some(fight) = &self.world().fight else { return Ok(()) };
        let (rounds, practice) = (fight.round, fight.practice.is_some());
        let fighters_on = |stage: &Stage<'_, G>| -> Vec<Who> {
            stage.world().everyone().filter(|who| stage.is_fighting(*who)).collect()
        };
        self.tell(|stage| {
            let result = match outcome {
                Outcome::Victory => "The party wins",
                Outcome::Defeat => "The party is defeated",
                Outcome::Escaped => "The party gets away",
                Outcome::FoesEscaped => "The foes get away",
                Outcome::CalledOff => "The fight is called off",
            };
            let after = if practice { ". It was practice, and leaves no mark." } else { "." };
            fighters_on(stage)
                .iter()
                .fold(tale![result, " in round ", rounds, after].tone(Tone::Heading), |tale, who| {
                    tale.remembered_by(*who)
                })
        });
        let fighters = self.table.tidies_up().then(|| fighters_on(&self.stage));
        self.emit(Event::FightEnded { outcome });
        let Some(fighters) = fighters else { return Ok(()) };
        if !practice {
            self.clear_the_field(&fighters, outcome);
        }
        G::fight_ends(self, &fighters, outcome)?;
        let leaves = |it: &&Creature<G>| {
            it.role == Role::Summon || (it.side == Side::Foes && it.role == Role::Npc && it.life != Life::Standing)
        };
        let leaving: Vec<Id> = fighters.iter().map(|who| &self.stage[*who]).filter(leaves).map(|it| it.id).collect();
        leaving.into_iter().for_each(|who| self.emit(Event::Left { who }));
        Ok(())
    }

    fn clear_the_field(&mut self, fighters: &[Who], outcome: Outcome) {
        let content = self.content();
        let mut spoils = self.world().spoils.clone().unwrap_or_default();
        for &who in fighters {
            let ends = |it: &crate::Effect| it.timer.belongs_to_a_fight() && !G::outlasts_a_fight(content, it);
            while let Some(index) = self.stage[who].effects.iter().position(ends) {
                self.emit(Event::EffectEnded { who: self.id(who), index });
            }
            let creature = &self.stage[who];
            let beaten =
                outcome == Outcome::Victory || (outcome == Outcome::FoesEscaped && creature.life != Life::Standing);
            if beaten && creature.side == Side::Foes && creature.role == Role::Npc {
                spoils.absorb(G::spoils(content, creature));
            }
        }
        if spoils != Spoils::default() {
            self.emit(Event::SpoilsSet(Some(spoils)));
        }
    }
}
