//! Quests (H70), and the cards that act on play while they are open (H71).

use fablehowl_rules::{Id, pack::Entry};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Gazetteer, Realm, gazetteer::Arcanum};
use crate::{Clock, Effect, Event, Game, Life, Play, Role, Side, Stack, Table, Timer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum QuestKind {
    Main,
    Side,
    Opportunity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum QuestState {
    Open,
    /// Only the GM knows of it.
    Planned,
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub text: String,
    #[serde(default)]
    pub done: bool,
    /// Players learn of it when it is done.
    #[serde(default)]
    pub secret: bool,
}

/// A quest as the GM writes it: a new one or, with the id of one, what it should become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QuestOrder {
    pub id: Option<Id>,
    pub title: String,
    pub kind: QuestKind,
    #[serde(default)]
    pub text: String,
    /// For the GM alone.
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub objectives: Vec<Objective>,
    /// The reward, which is proposed when the quest is done.
    #[serde(default)]
    pub experience: i32,
    #[serde(default)]
    pub gold: i32,
    #[serde(default)]
    pub items: Vec<Stack>,
    /// How long the party has, from its start.
    pub days: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub id: Id,
    pub order: QuestOrder,
    pub state: QuestState,
    pub began: Option<Clock>,
    /// When the party last got anywhere with it.
    pub touched: Clock,
    pub card: Option<Id>,
}

impl Quest {
    pub fn is_open(&self) -> bool {
        self.state == QuestState::Open
    }

    /// Only while it is open.
    pub fn deadline(&self) -> Option<Clock> {
        Some(self.began.filter(|_| self.is_open())?.after(i64::from(self.order.days?) * Clock::MINUTES_A_DAY))
    }
}

impl Realm {
    pub fn quest(&self, id: Id) -> Option<&Quest> {
        self.quests.iter().find(|quest| quest.id == id)
    }

    pub(crate) fn cards_out<'g>(&self, gazetteer: &'g Gazetteer) -> impl Iterator<Item = &'g Entry<Arcanum>> {
        self.quests.iter().filter(|quest| quest.is_open()).filter_map(|quest| gazetteer.plans.arcana.get(quest.card?))
    }

    /// No card is out twice.
    pub(crate) fn deck<'g>(&self, gazetteer: &'g Gazetteer) -> impl Iterator<Item = &'g Entry<Arcanum>> {
        gazetteer.plans.arcana.iter().filter(|card| self.cards_out(gazetteer).all(|out| out.id != card.id))
    }
}

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    /// Puts the effects of the cards that are out on whoever lacks them. Nothing resists a card, or ends it for long.
    #[inline]
    pub(crate) fn keep_cards(&mut self) {
        if self.world().realm.quests.iter().all(|quest| !quest.is_open() || quest.card.is_none()) {
            return;
        }
        let cards: Vec<_> = self.world().realm.cards_out(G::gazetteer(self.content())).collect();
        for (card, who) in
            cards.into_iter().flat_map(|card| self.world().everyone().map(move |who| (card, who))).collect::<Vec<_>>()
        {
            let creature = &self.stage[who];
            let (kind, timer) = match (creature.role, creature.side) {
                (Role::Hero, _) => (card.party, Timer::Lasting),
                (_, Side::Foes) if self.world().is_fighting(who) => (card.foes, Timer::Fight),
                _ => continue,
            };
            let is_missing =
                |kind: &Id| creature.life == Life::Standing && creature.effects.iter().all(|it| it.kind != *kind);
            if let Some(kind) = kind.filter(is_missing) {
                self.add_effect(who, Effect { kind, label: None, source: None, strength: 0, timer });
            }
        }
    }

    pub(crate) fn lift_card(&mut self, card: &Arcanum) {
        for who in self.world().everyone() {
            let is_its = |effect: &Effect| [card.party, card.foes].contains(&Some(effect.kind));
            while let Some(index) = self.stage[who].effects.iter().position(is_its) {
                self.emit(Event::EffectEnded { who: self.id(who), index });
            }
        }
    }
}
