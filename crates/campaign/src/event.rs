//! Outcomes, and how they change the world. Nothing here rolls, reads a pack or judges.

use std::sync::Arc;

use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Clock, Creature, Effect, Fight, Game, Grid, Life, Outcome, Presence, RolledScores, Side, Spoils, Square, Timer,
    Veil, World, Worn,
    fight::restack,
    realm::{Change, Realm},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Event<G: Game> {
    Arrived(Box<Creature<G>>),
    Left {
        who: Id,
    },
    Renamed {
        who: Id,
        name: Arc<str>,
    },
    Veiled {
        who: Id,
        veil: Veil,
    },
    PresenceSet {
        who: Id,
        presence: Presence,
    },
    Assigned {
        who: Id,
        player: Option<Id>,
        stand_in: Option<Id>,
    },
    Allied {
        who: Id,
        side: Side,
        leader: Option<Id>,
    },
    /// `wounds` is the new total; `with` is the weapon, spell or effect that did it.
    Hurt {
        who: Id,
        by: Option<Id>,
        with: Option<Id>,
        amount: i32,
        wounds: i32,
    },
    Healed {
        who: Id,
        amount: i32,
        wounds: i32,
    },
    LifeSet {
        who: Id,
        life: Life,
    },
    /// Changes nothing by itself: it lets a reader of the log count what was done.
    Used {
        who: Id,
        action: Id,
    },
    /// `total` is how much of it is now spent.
    Spent {
        who: Id,
        of: Id,
        total: i32,
    },
    EffectGained {
        who: Id,
        effect: Effect,
    },
    EffectChanged {
        who: Id,
        index: usize,
        strength: i32,
        timer: Timer,
    },
    EffectEnded {
        who: Id,
        index: usize,
    },
    GoldChanged {
        who: Id,
        carried: i32,
        banked: i32,
    },
    PurseChanged {
        by: i32,
    },
    CarriedChanged {
        who: Id,
        item: Id,
        by: i32,
    },
    WornSet {
        who: Id,
        slot: Id,
        worn: Option<Worn>,
    },
    /// What is in the slot has lost this much durability in all, and still works.
    Dented {
        who: Id,
        slot: Id,
        wear: u8,
    },
    Overridden {
        who: Id,
        number: Id,
        to: Option<i32>,
    },
    FightStarted {
        order: Vec<Id>,
        practice: bool,
        state: G::FightState,
    },
    Reordered {
        order: Vec<Id>,
        turn: usize,
    },
    /// The order has come to this place, whether or not anyone acts there.
    PlaceReached {
        place: usize,
        round: i32,
    },
    FightEnded {
        outcome: Outcome,
    },
    SpoilsSet(Option<Spoils>),
    ClockSet(Clock),
    Realm(Change),
    GridSet(Grid),
    Placed {
        who: Id,
        at: Option<Square>,
    },
    /// With no scores, the seat's set is used up.
    ScoresSet(RolledScores),
    PacksSet(Arc<[String]>),
    Game(G::Event),
}

impl<G: Game> Creature<G> {
    /// What most often happens to one creature. It is inlined where the event is made, so that one arm is left.
    #[inline(always)]
    pub(crate) fn evolve(&mut self, event: &Event<G>) {
        match *event {
            Event::Hurt { wounds, .. } | Event::Healed { wounds, .. } => self.wounds = wounds,
            Event::LifeSet { life, .. } => self.life = life,
            Event::Spent { of, total, .. } => set(&mut self.spent, of, Some(total).filter(|total| *total != 0)),
            Event::Placed { at, .. } => self.square = at,
            Event::EffectGained { ref effect, .. } => self.effects.push(effect.clone()),
            Event::EffectChanged { index, strength, timer, .. } => {
                if let Some(effect) = self.effects.get_mut(index) {
                    (effect.strength, effect.timer) = (strength, timer);
                }
            }
            Event::EffectEnded { index, .. } => {
                if index < self.effects.len() {
                    self.effects.remove(index);
                }
            }
            Event::Game(ref event) => G::evolve_body(&mut self.body, event),
            _ => unreachable!("only the world evolves by such an event"),
        }
    }
}

impl<G: Game> World<G> {
    /// What happens on every turn is inlined where the event is made, and the rest is not.
    #[inline(always)]
    pub fn evolve(&mut self, event: &Event<G>) {
        match event {
            Event::Hurt { who, .. }
            | Event::Healed { who, .. }
            | Event::LifeSet { who, .. }
            | Event::Spent { who, .. }
            | Event::Placed { who, .. }
            | Event::EffectGained { who, .. }
            | Event::EffectChanged { who, .. }
            | Event::EffectEnded { who, .. } => self.change(*who, |it| it.evolve(event)),
            Event::Used { .. } => {}
            Event::Game(event) => G::evolve(self, event),
            _ => self.evolve_out_of_line(event),
        }
    }

    #[inline(never)]
    fn evolve_out_of_line(&mut self, event: &Event<G>) {
        match event {
            Event::Arrived(creature) => self.creatures.push(Creature::clone(creature)),
            Event::Left { who } => self.dismiss(*who),
            Event::Renamed { who, name } => self.change(*who, |it| it.name = name.clone()),
            Event::Veiled { who, veil } => self.change(*who, |it| it.veil = veil.clone()),
            Event::PresenceSet { who, presence } => self.change(*who, |it| it.presence = *presence),
            Event::Assigned { who, player, stand_in } => {
                self.change(*who, |it| (it.player, it.stand_in) = (*player, *stand_in))
            }
            Event::Allied { who, side, leader } => self.change(*who, |it| (it.side, it.leader) = (*side, *leader)),
            Event::GoldChanged { who, carried, banked } => self.change(*who, |it| {
                (it.gold, it.banked) = (it.gold.saturating_add(*carried), it.banked.saturating_add(*banked));
            }),
            Event::PurseChanged { by } => self.purse = self.purse.saturating_add(*by),
            Event::CarriedChanged { who, item, by } => self.change(*who, |it| restack(&mut it.carried, *item, *by)),
            Event::WornSet { who, slot, worn } => self.change(*who, |it| {
                it.worn.retain(|old| old.slot != *slot);
                it.worn.extend(*worn);
            }),
            Event::Dented { who, slot, wear } => self.change(*who, |it| {
                it.worn.iter_mut().filter(|worn| worn.slot == *slot).for_each(|worn| worn.make.wear = *wear);
            }),
            Event::Overridden { who, number, to } => self.change(*who, |it| set(&mut it.overrides, *number, *to)),
            Event::FightStarted { order, practice, state } => self.start_fight(order, *practice, state),
            Event::Reordered { order, turn } => {
                if let Some(fight) = &mut self.fight {
                    (fight.order, fight.turn) = (order.clone(), *turn);
                }
            }
            Event::PlaceReached { place, round } => {
                if let Some(reached) = self.reach(*place, *round) {
                    self.creatures.iter_mut().flat_map(|it| &mut it.effects).for_each(|it| it.timer.reach(reached));
                }
            }
            Event::FightEnded { .. } => self.end_fight(),
            Event::SpoilsSet(spoils) => self.spoils.clone_from(spoils),
            Event::ClockSet(clock) => self.clock = *clock,
            Event::PacksSet(packs) => self.packs = Some(packs.clone()),
            Event::GridSet(grid) => self.grid = grid.clone(),
            Event::ScoresSet(rolled) => {
                self.rolled.retain(|old| old.seat != rolled.seat);
                self.rolled.extend((!rolled.scores.is_empty()).then(|| rolled.clone()));
            }
            Event::Realm(change) => Realm::evolve(&mut self.realm, change),
            Event::Hurt { .. }
            | Event::Healed { .. }
            | Event::LifeSet { .. }
            | Event::Spent { .. }
            | Event::Placed { .. }
            | Event::Used { .. }
            | Event::EffectGained { .. }
            | Event::EffectChanged { .. }
            | Event::EffectEnded { .. }
            | Event::Game(_) => self.evolve(event),
        }
    }

    #[inline]
    pub fn change(&mut self, who: Id, change: impl FnOnce(&mut Creature<G>)) {
        if let Some(creature) = self.creature_mut(who) {
            change(creature);
        }
    }

    fn dismiss(&mut self, who: Id) {
        self.creatures.retain(|creature| creature.id != who);
        self.creatures.iter_mut().filter(|creature| creature.leader == Some(who)).for_each(|it| it.leader = None);
    }

    fn start_fight(&mut self, order: &[Id], practice: bool, state: &G::FightState) {
        let practice = practice.then(|| self.creatures.clone());
        for effect in self.creatures.iter_mut().flat_map(|creature| &mut creature.effects) {
            if let Timer::Rounds { at, waiting, .. } = &mut effect.timer {
                *at = effect.source.filter(|source| order.contains(source)).or(order.first().copied());
                *waiting = true;
            }
        }
        self.fight = Some(Fight { round: 1, order: order.to_vec(), turn: 0, practice, state: state.clone() });
    }

    /// Returns whose place it is.
    #[inline]
    pub(crate) fn reach(&mut self, place: usize, round: i32) -> Option<Id> {
        let fight = self.fight.as_mut()?;
        (fight.turn, fight.round) = (place, round);
        fight.acting()
    }

    fn end_fight(&mut self) {
        for before in self.fight.take().and_then(|fight| fight.practice).unwrap_or_default() {
            self.change(before.id, |it| {
                (it.life, it.wounds, it.effects, it.spent) = (before.life, before.wounds, before.effects, before.spent);
                (it.carried, it.worn) = (before.carried, before.worn);
            });
        }
    }
}

#[inline]
fn set(pairs: &mut Vec<(Id, i32)>, key: Id, value: Option<i32>) {
    match (pairs.iter().position(|(each, _)| *each == key), value) {
        (Some(index), Some(value)) => pairs[index].1 = value,
        (Some(index), None) => drop(pairs.remove(index)),
        (None, Some(value)) => pairs.push((key, value)),
        (None, None) => {}
    }
}
