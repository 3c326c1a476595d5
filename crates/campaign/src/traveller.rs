//! A character on the way from one campaign to another.

use std::{collections::HashMap, ops::RangeInclusive};

use fablehowl_rules::{Id, pack::Shelf};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    Campaign, Clock, Creature, Event, Game, Handled, Presence, Record, Role, Timer, Who, World,
    decide::{LARGEST_AMOUNT, LARGEST_NUMBER, LONGEST_NAME, NOBODY},
    live::random_name,
    play::MOST_EFFECTS,
    realm::{Ailment, Change, Piece},
    tale,
    turns::MOST_CREATURES,
};

/// A character with their companions, and all that the world keeps about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Traveller<G: Game> {
    /// When they left.
    clock: Clock,
    /// The character comes first.
    creatures: Vec<Creature<G>>,
    pieces: Vec<Piece>,
    ailments: Vec<Ailment>,
}

impl<G: Game> Traveller<G> {
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.creatures.iter().map(|creature| creature.id)
    }
}

impl<G: Game> World<G> {
    pub fn traveller(&self, id: Id) -> Result<Traveller<G>, String> {
        let who = self.find(id).ok_or(NOBODY)?;
        let follows = |each: &Who| self[*each].leader == Some(id) && self[*each].role != Role::Summon;
        let party: Vec<Who> = [who].into_iter().chain(self.everyone().filter(follows)).collect();
        if let Some(fighter) = party.iter().find(|each| self.is_fighting(**each)) {
            return Err(format!("{} is in a fight. End it first, or export the whole campaign.", self[*fighter].name));
        }
        let is_held = |piece: &&Piece| party.iter().any(|each| self.belonging(*each, piece.id).is_some());
        let is_borne = |ailment: &&Ailment| party.iter().any(|each| self[*each].id == ailment.who);
        Ok(Traveller {
            clock: self.clock,
            creatures: party.iter().map(|each| self[*each].clone()).collect(),
            pieces: self.realm.pieces.iter().filter(is_held).cloned().collect(),
            ailments: self.realm.ailments.iter().filter(is_borne).copied().collect(),
        })
    }
}

/// What changes on the way, and the reasons why a traveller cannot come in.
pub struct Crossing {
    /// How far this campaign's clock is ahead of the one they left.
    minutes: i64,
    new_ids: HashMap<Id, Id>,
    faults: Vec<String>,
}

impl Crossing {
    /// Keeps a moment as far from now as it was.
    pub fn shift(&self, moment: &mut Clock) {
        *moment = moment.after(self.minutes);
    }

    /// The same for a timer. One that counted by another's turns now counts by its bearer's.
    pub fn retime(&self, timer: &mut Timer, bearer: Id) {
        match timer {
            Timer::Until(end) => self.shift(end),
            Timer::Rounds { at, .. } => *at = None,
            Timer::TurnEnd { of, .. } => *of = bearer,
            Timer::Ticks { .. } | Timer::Fight | Timer::Rest | Timer::Lasting => {}
        }
    }

    pub fn object(&mut self, fault: String) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    pub fn need<E>(&mut self, shelf: &Shelf<E>, ids: impl IntoIterator<Item = Id>) {
        ids.into_iter().filter(|id| shelf.get(*id).is_none()).for_each(|id| self.object(shelf.lacks(id)));
    }

    pub fn within(&mut self, what: &str, number: i32, range: RangeInclusive<i32>) {
        if !range.contains(&number) {
            self.object(format!("{what} must be from {} to {}.", range.start(), range.end()));
        }
    }

    fn rename(&self, id: &mut Id) {
        *id = self.new_ids.get(id).copied().unwrap_or(*id);
    }

    fn need_item<G: Game>(&mut self, content: &G::Content, item: Id) {
        G::item_name(content, item).err().into_iter().for_each(|fault| self.object(fault));
    }

    fn take_piece<G: Game>(&mut self, content: &G::Content, piece: &mut Piece) {
        self.rename(&mut piece.id);
        piece.spoils.iter_mut().for_each(|moment| self.shift(moment));
        self.within("A difficulty", piece.difficulty, 0..=LARGEST_AMOUNT);
        let items = piece.make.enchantments().map(|(item, _)| item).chain([piece.item]);
        items.for_each(|item| self.need_item::<G>(content, item));
    }

    fn take_creature<G: Game>(&mut self, content: &G::Content, creature: &mut Creature<G>, pieces: &[Piece]) {
        self.rename(&mut creature.id);
        (creature.player, creature.stand_in, creature.square) = (None, None, None);
        creature.presence = Presence::Present;
        // A copy's number comes on top of its name.
        let longest = (LONGEST_NAME + " 200".len()) as i32;
        self.within("The length of a name", creature.name.trim().chars().count() as i32, 1..=longest);
        self.within("The number of effects", creature.effects.len() as i32, 0..=MOST_EFFECTS as i32);
        for (what, amount) in [("Wounds", creature.wounds), ("Gold", creature.gold), ("Gold", creature.banked)] {
            self.within(what, amount, 0..=i32::MAX);
        }
        for (_, number) in &creature.overrides {
            self.within("An override", *number, -LARGEST_NUMBER..=LARGEST_NUMBER);
        }
        for effect in &mut creature.effects {
            effect.source = None;
            self.retime(&mut effect.timer, creature.id);
        }
        creature.spent.iter_mut().for_each(|(of, _)| self.rename(of));
        for stack in &mut creature.carried {
            self.rename(&mut stack.item);
            self.within("The count of an item", stack.count, 1..=i32::MAX);
            if pieces.iter().all(|piece| piece.id != stack.item) {
                self.need_item::<G>(content, stack.item);
            }
        }
        for worn in &mut creature.worn {
            worn.piece.iter_mut().for_each(|piece| self.rename(piece));
            let items = worn.make.enchantments().map(|(item, _)| item).chain([worn.item]);
            items.for_each(|item| self.need_item::<G>(content, item));
        }
        G::settle_in(content, creature, self);
    }
}

impl<G: Game> Campaign<G> {
    /// Brings a traveller in as one step of the GM's, under new ids. They come last among the world's creatures, in their
    /// own order, and join no fight that is under way.
    pub fn welcome(&self, traveller: Traveller<G>, rng: &mut dyn Rng) -> Result<Handled<G>, String> {
        let Traveller { clock, mut creatures, mut pieces, mut ailments } = traveller;
        let (content, first) = (&*self.content, Who::at(self.world.creatures.len()));
        if self.world.creatures.len() + creatures.len() > MOST_CREATURES {
            return Err(format!("A campaign holds at most {MOST_CREATURES} creatures. Remove some first."));
        }
        let old_ids = creatures.iter().map(|it| it.id).chain(pieces.iter().map(|it| it.id));
        let new_ids: HashMap<Id, Id> = old_ids.map(|old| (old, Id::known(&random_name(rng)))).collect();
        if creatures.is_empty() || new_ids.len() < creatures.len() + pieces.len() {
            return Err("It needs a creature, and each creature and piece needs an id of its own.".to_owned());
        }
        let leader = new_ids[&creatures[0].id];
        let mut crossing = Crossing { minutes: self.world.clock.minutes_since(clock), new_ids, faults: Vec::new() };

        pieces.iter_mut().for_each(|piece| crossing.take_piece::<G>(content, piece));
        for creature in &mut creatures {
            crossing.take_creature(content, creature, &pieces);
            creature.leader = Some(leader).filter(|leader| *leader != creature.id);
        }
        for ailment in &mut ailments {
            crossing.rename(&mut ailment.who);
            ailment.worsens.iter_mut().for_each(|moment| crossing.shift(moment));
            crossing.need(&G::gazetteer(content).plans.diseases, [ailment.kind]);
        }
        ailments.retain(|ailment| creatures.iter().any(|creature| creature.id == ailment.who));
        if !crossing.faults.is_empty() {
            return Err(format!("It does not fit this campaign's packs and rules. {}", crossing.faults.join(" ")));
        }

        let pieces = pieces.into_iter().map(|piece| Event::Realm(Change::PieceSet(piece.into())));
        let arrivals = creatures.into_iter().map(|creature| Event::Arrived(creature.into()));
        let ailments = ailments.into_iter().map(|ailment| Event::Realm(Change::AilmentBegan(ailment)));
        let events: Vec<_> = pieces.chain(arrivals).chain(ailments).collect();
        let mut handled = Handled { next: self.clone(), entries: Vec::new() };
        events.iter().for_each(|event| handled.next.world.evolve(event));
        let line = tale![first, " arrives from another campaign."].remembered_by(first).told(&handled.next.world);
        let (id, clock) = (random_name(rng), self.world.clock.to_string());
        handled.commit(Record { id, by: None, retractable: false, clock, lines: vec![line] }, events);
        handled.ask_again(rng);
        Ok(handled)
    }
}
