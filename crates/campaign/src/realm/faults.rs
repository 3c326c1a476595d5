//! What reading each of the gazetteer's entries alone cannot catch.

use fablehowl_dice::Expression;
use fablehowl_rules::{
    Id,
    pack::{Faults, Place, Shelf},
};

use super::{Gazetteer, MOST_DAYS, MOST_OF_AN_ITEM, Mishap};
use crate::{Command, Group, Stack};

/// The game's entries that the gazetteer's refer to.
pub struct Referents<'c, I, E, C> {
    pub items: &'c Shelf<I>,
    pub effects: &'c Shelf<E>,
    pub creatures: &'c Shelf<C>,
    pub tests: Vec<Id>,
}

struct Checker<'c, I, E, C> {
    gazetteer: &'c Gazetteer,
    known: Referents<'c, I, E, C>,
    faults: Faults,
}

impl Gazetteer {
    pub fn faults<I, E, C>(&self, known: Referents<'_, I, E, C>) -> Faults {
        let mut check = Checker { gazetteer: self, known, faults: Faults::default() };
        check.wares();
        check.trade();
        check.hazards();
        check.adventures();
        check.faults
    }
}

impl<I, E, C> Checker<'_, I, E, C> {
    fn stacks(&mut self, place: &Place, stacks: &[Stack]) {
        self.faults.exists(place, self.known.items, stacks.iter().map(|stack| stack.item));
        stacks.iter().for_each(|stack| self.faults.within(place, "count", stack.count, 1..=MOST_OF_AN_ITEM));
    }

    fn kinds<'k>(&mut self, place: &Place, kinds: impl IntoIterator<Item = &'k Id>) {
        let known = self.gazetteer.kinds.iter().map(|(id, _)| *id);
        kinds.into_iter().for_each(|kind| self.faults.among(place, *kind, "kind of item", known.clone()));
    }

    fn wares(&mut self) {
        for (item, ware) in self.known.items.iter().filter_map(|item| Some((item, self.gazetteer.ware(item.id)?))) {
            if let Some(travel) = ware.travel {
                self.faults.within(&item.place, "seats", travel.seats, 1..=1000);
                self.faults.within(&item.place, "pace", travel.pace, 25..=1000);
            }
            ware.spoils_in
                .iter()
                .for_each(|days| self.faults.within(&item.place, "spoils_in", (*days).into(), 1..=MOST_DAYS));
        }
    }

    fn trade(&mut self) {
        let plans = &self.gazetteer.plans;
        for shop in plans.shops.iter() {
            self.stacks(&shop.place, &shop.stock);
            self.kinds(&shop.place, &shop.buys);
        }
        for event in plans.upheavals.iter() {
            self.kinds(&event.place, event.prices.keys().chain(&event.shortages));
            event.prices.values().for_each(|percent| self.faults.within(&event.place, "prices", *percent, -90..=1000));
            self.faults.within(&event.place, "days", event.days, 1..=MOST_DAYS);
        }
        for card in plans.arcana.iter() {
            self.faults.exists(&card.place, self.known.effects, card.party.into_iter().chain(card.foes));
            self.faults.within(&card.place, "prices", card.prices, -100..=1000);
            self.faults.within(&card.place, "reward", card.reward, -100..=1000);
        }
        for recipe in plans.recipes.iter() {
            self.stacks(&recipe.place, &recipe.needs);
            self.stacks(&recipe.place, &[recipe.makes]);
            self.faults.unless(!recipe.needs.is_empty(), &recipe.place, "needs", "A recipe needs something.");
        }
    }

    fn foes(&mut self, place: &Place, groups: &[Group]) {
        self.faults.exists(place, self.known.creatures, groups.iter().map(|group| group.creature));
        groups.iter().for_each(|group| self.faults.within(place, "count", group.count, 1..=Group::MOST));
    }

    fn mishap(&mut self, place: &Place, mishap: &Mishap) {
        if let Some(Err(error)) = mishap.damage.as_deref().map(Expression::parse) {
            self.faults.unless(false, place, "damage", error.to_string());
        }
        self.faults.exists(place, self.known.effects, mishap.effect.as_ref().map(|effect| effect.kind));
        self.faults.exists(place, &self.gazetteer.plans.diseases, mishap.disease);
        self.foes(place, &mishap.foes);
    }

    fn hazards(&mut self) {
        let plans = &self.gazetteer.plans;
        for trap in plans.traps.iter() {
            self.mishap(&trap.place, &trap.does);
            self.faults.exists(&trap.place, self.known.items, trap.salvage);
        }
        for disease in plans.diseases.iter() {
            let (place, stages) = (&disease.place, &disease.stages);
            self.faults.within(place, "stages", stages.len(), 1..=12);
            self.faults.exists(place, self.known.effects, stages.iter().filter_map(|stage| stage.effect));
            for stage in stages {
                stage.days.iter().for_each(|days| self.faults.within(place, "days", (*days).into(), 1..=MOST_DAYS));
                self.faults.within(place, "strength", stage.strength, 1..=1000);
            }
            let moves_on = stages.iter().rev().skip(1).all(|stage| stage.days.is_some());
            self.faults.unless(moves_on, place, "stages", "Every stage but the last needs its `days`.");
            for carrier in &disease.carriers {
                self.faults.among(place, *carrier, "creature or tag", self.known.creatures.words());
            }
        }
        for table in plans.tables.iter() {
            let place = &table.place;
            self.faults.within(place, "rows", table.rows.len(), 1..=100);
            for row in &table.rows {
                self.faults.within(place, "weight", row.weight, 1..=100);
                row.test
                    .iter()
                    .for_each(|test| self.faults.among(place, *test, "test", self.known.tests.iter().copied()));
                self.mishap(place, &row.does);
                self.stacks(place, &row.items);
            }
        }
    }

    fn adventures(&mut self) {
        let plans = &self.gazetteer.plans;
        for adventure in plans.adventures.iter() {
            let place = &adventure.place;
            self.faults.within(place, "chapter", adventure.chapters.len(), 1..=100);
            for command in adventure.all_commands() {
                match command {
                    Command::BeginAdventure { .. } | Command::Cue { .. } => {
                        self.faults.unless(
                            false,
                            place,
                            "commands",
                            "An adventure cannot begin another, or give a cue.",
                        );
                    }
                    Command::AddCreatures { creature, .. } => {
                        self.faults.exists(place, self.known.creatures, [*creature])
                    }
                    Command::OpenShop { kind, .. } => self.faults.exists(place, &plans.shops, [*kind]),
                    Command::LayTrap { trap, .. } => self.faults.exists(place, &plans.traps, [*trap]),
                    Command::SetRoad { road } => self.faults.exists(place, &plans.tables, road.table),
                    Command::Award { items, .. } | Command::ChangeGoods { items, .. } => self.stacks(place, items),
                    Command::SetQuest { quest } => self.stacks(place, &quest.items),
                    Command::SetRoom { room } => {
                        self.foes(place, &room.foes);
                        self.faults.exists(place, &plans.traps, room.traps.iter().copied());
                        room.chest.iter().for_each(|chest| self.stacks(place, &chest.items));
                    }
                    _ => {}
                }
            }
        }
    }
}
