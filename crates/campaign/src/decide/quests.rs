//! The GM's commands for quests and game nights.

use fablehowl_rules::{Id, divide_down};

use super::{LARGEST_AMOUNT, LivePlay};
use crate::{
    Event, Flow, Game, Spoils,
    realm::{Change, MOST_DAYS, MOST_OF_AN_ITEM, Night, Objective, Quest, QuestKind, QuestOrder, QuestState},
    tale,
    view::Tone,
};

const MOST_OBJECTIVES: usize = 30;
const LONGEST_OBJECTIVE: usize = 300;
const LONGEST_RECAP: usize = 20_000;

impl<G: Game> LivePlay<'_, '_, G> {
    fn find_quest(&self, id: Id) -> Flow<Quest> {
        self.world().realm.quest(id).cloned().ok_or_else(|| self.refuse(tale!["There is no such quest."]))
    }

    fn find_open_quest(&self, id: Id) -> Flow<Quest> {
        let quest = self.find_quest(id)?;
        if quest.is_open() { Ok(quest) } else { Err(self.refuse(tale![quest.order.title, " is not under way."])) }
    }

    fn keep_quest(&mut self, quest: Quest) {
        self.change(Change::QuestSet(Box::new(quest)));
    }

    fn tidy_quest(&self, id: Id, order: &QuestOrder) -> Flow<QuestOrder> {
        if order.objectives.len().max(order.items.len()) > MOST_OBJECTIVES {
            return Err(self.refuse(tale![
                "A quest has at most ",
                MOST_OBJECTIVES,
                " objectives, and as many items for a reward."
            ]));
        }
        self.within("Experience", order.experience, 0..=LARGEST_AMOUNT)?;
        self.within("Gold", order.gold, 0..=LARGEST_AMOUNT)?;
        order.days.map(|days| self.within("The number of days", days, 1..=MOST_DAYS)).transpose()?;
        for stack in &order.items {
            self.within("The number of items", stack.count, 1..=MOST_OF_AN_ITEM)?;
            self.or_refuse(G::item_name(self.content(), stack.item))?;
        }
        let objectives = order
            .objectives
            .iter()
            .map(|it| Ok(Objective { text: self.words("An objective", &it.text, LONGEST_OBJECTIVE)?, ..*it }));
        Ok(QuestOrder {
            id: Some(id),
            title: self.name(&order.title)?,
            text: self.description(&order.text)?,
            notes: self.description(&order.notes)?,
            objectives: objectives.collect::<Flow<_>>()?,
            ..order.clone()
        })
    }

    pub(super) fn set_quest(&mut self, order: &QuestOrder) -> Flow<()> {
        let taken: Vec<Id> = self.world().realm.quests.iter().map(|quest| quest.id).collect();
        let id = self.id_among(order.id, &taken, "quests")?;
        let (order, touched) = (self.tidy_quest(id, order)?, self.world().clock);
        // Players see what changes for them in their journals. A line would tell them of changes to the GM's notes too.
        self.tell(|_| tale!["The quest ", &order.title, " is written down."].tone(Tone::Quiet).for_the_gm());
        self.keep_quest(match self.world().realm.quest(id) {
            Some(old) => Quest { order, ..old.clone() },
            None => Quest { id, order, state: QuestState::Planned, began: None, touched, card: None },
        });
        Ok(())
    }

    /// H70, H71
    pub(super) fn start_quest(&mut self, id: Id, draw: bool, card: Option<Id>) -> Flow<()> {
        let (quest, gazetteer, realm) =
            (self.find_quest(id)?, G::gazetteer(self.content()), self.world().realm.clone());
        let QuestOrder { title, kind, .. } = &quest.order;
        if quest.state != QuestState::Planned {
            return Err(self.refuse(tale![title, " has already begun."]));
        }
        if let Some(main) =
            realm.quests.iter().find(|it| it.is_open() && (it.order.kind, *kind) == (QuestKind::Main, QuestKind::Main))
        {
            self.forbid(tale!["The party has one main quest, and it is ", &main.order.title, "."])?;
        }
        let (arcana, deck) = (&gazetteer.plans.arcana, realm.deck(gazetteer).collect::<Vec<_>>());
        let card = match card {
            Some(id) if arcana.get(id).is_none() => return Err(self.refuse(tale![arcana.lacks(id)])),
            Some(id) if deck.iter().all(|card| card.id != id) => {
                return Err(self.refuse(tale![arcana.name(id), " is already out."]));
            }
            Some(id) => arcana.get(id),
            None if draw && deck.is_empty() => return Err(self.refuse(tale!["There is no card left to draw."])),
            None => draw.then(|| deck[self.table.pick(deck.len())]),
        };
        if card.is_some() && *kind != QuestKind::Side {
            self.forbid(tale!["Only a side quest draws a card."])?;
        }
        self.tell(|_| tale!["A quest begins: ", title, "."].tone(Tone::Heading).newsworthy());
        if let Some(card) = card {
            self.tell(|_| tale!["Its card is ", &card.name, ". ", &card.text].newsworthy());
        }
        let now = self.world().clock;
        self.keep_quest(Quest {
            state: QuestState::Open,
            began: Some(now),
            touched: now,
            card: card.map(|card| card.id),
            ..quest
        });
        Ok(())
    }

    pub(super) fn mark_objective(&mut self, id: Id, index: usize, done: bool) -> Flow<()> {
        let mut quest = self.find_open_quest(id)?;
        let objective = quest.order.objectives.get_mut(index).filter(|objective| objective.done != done);
        let objective =
            objective.ok_or_else(|| self.refuse(tale!["That objective is not there, or is marked so already."]))?;
        objective.done = done;
        let line = tale![&quest.order.title, if done { ", done: " } else { ", still to do: " }, &objective.text];
        self.tell(|_| if done { line.tone(Tone::Help).newsworthy() } else { line.tone(Tone::Quiet) });
        quest.touched = self.world().clock;
        self.keep_quest(quest);
        Ok(())
    }

    /// A quest that is done adds its reward to the one waiting for the GM.
    pub(super) fn end_quest(&mut self, id: Id, done: bool) -> Flow<()> {
        let quest = self.find_open_quest(id)?;
        let QuestOrder { title, experience, gold, items, .. } = &quest.order;
        self.tell(|_| tale![title, if done { " is done." } else { " has failed." }].tone(Tone::Heading).newsworthy());
        let percent = 100 + self.return_card(&quest);
        let scaled = |amount: i32| divide_down(amount.saturating_mul(percent), 100);
        let mut spoils = self.world().spoils.clone().unwrap_or_default();
        spoils.absorb(Spoils { experience: scaled(*experience), gold: scaled(*gold), items: items.clone() });
        if done && spoils != Spoils::default() {
            self.emit(Event::SpoilsSet(Some(spoils)));
        }
        self.keep_quest(Quest { state: if done { QuestState::Done } else { QuestState::Failed }, ..quest });
        Ok(())
    }

    /// Ends the work of an open quest's card, and returns the percentage that it puts on the reward.
    fn return_card(&mut self, quest: &Quest) -> i32 {
        let arcana = &G::gazetteer(self.content()).plans.arcana;
        let Some(card) = quest.card.filter(|_| quest.is_open()).and_then(|card| arcana.get(card)) else { return 0 };
        self.tell(|_| tale![&card.name, " goes back into the deck."]);
        self.lift_card(card);
        card.reward
    }

    pub(super) fn remove_quest(&mut self, id: Id) -> Flow<()> {
        let quest = self.find_quest(id)?;
        self.tell(|_| tale!["The quest ", &quest.order.title, " is struck out."].tone(Tone::Quiet).for_the_gm());
        self.return_card(&quest);
        self.change(Change::QuestRemoved(id));
        Ok(())
    }

    pub(super) fn end_night(&mut self, recap: &str) -> Flow<()> {
        let night = Night { clock: self.world().clock, recap: self.paragraphs("A recap", recap, LONGEST_RECAP)? };
        let number = self.world().realm.nights.len() + 1;
        self.tell(|_| tale!["Game night ", number, " ends."].tone(Tone::Heading).ends_the_night());
        self.change(Change::NightEnded(night));
        Ok(())
    }
}
