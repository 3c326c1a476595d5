//! The clock: moving it resolves all that falls due on the way, in order.

use super::{Change, MarketDay};
use crate::{Clock, Event, Game, Play, Table, Timer, tale, view::Tone};

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    pub(crate) fn change(&mut self, change: Change) {
        self.emit(Event::Realm(change));
    }

    /// It stops only where something is due, so a thousand quiet days cost no more than one.
    pub fn move_clock(&mut self, to: Clock) {
        while let Some(moment) = self.next_due().filter(|moment| *moment <= to) {
            let is_morning = moment == self.world().clock.next_morning();
            let realm = self.world().realm.clone();
            for quest in realm
                .quests
                .iter()
                .filter(|it| it.deadline() == Some(moment) && moment > self.world().clock)
                .collect::<Vec<_>>()
            {
                self.tell(|_| {
                    tale![format!("{moment}: time has run out for "), &quest.order.title, "."]
                        .tone(Tone::Harm)
                        .newsworthy()
                });
            }
            self.emit(Event::ClockSet(moment));
            for who in self.world().everyone() {
                self.end_effects(who, |effect| matches!(effect.timer, Timer::Until(end) if end <= moment));
            }
            while let Some(index) = self.world().realm.upheavals.iter().position(|it| it.ends <= moment) {
                self.end_upheaval(index);
            }
            if is_morning {
                self.open_for_business();
            }
        }
        self.emit(Event::ClockSet(to));
    }

    fn next_due(&self) -> Option<Clock> {
        let (world, realm) = (self.world(), &self.world().realm);
        let timers = world.creatures.iter().flat_map(|creature| &creature.effects).map(|effect| effect.timer);
        let effects = timers.filter_map(|timer| if let Timer::Until(end) = timer { Some(end) } else { None });
        let is_busy = realm.day != MarketDay::default() || realm.shops.iter().any(|shop| shop.wants().next().is_some());
        let moments =
            effects.chain(realm.upheavals.iter().map(|it| it.ends)).chain(is_busy.then(|| world.clock.next_morning()));
        let deadlines = realm.quests.iter().filter_map(super::Quest::deadline).filter(|due| *due > world.clock);
        moments.chain(deadlines).min().map(|moment| moment.max(world.clock))
    }

    pub(crate) fn end_upheaval(&mut self, index: usize) {
        self.tell(|stage| {
            let upheaval = &stage.world().realm.upheavals[index];
            let name = G::gazetteer(stage.content).plans.upheavals.name(upheaval.kind);
            let tale = tale![format!("{}: {name} is over.", stage.world().clock)];
            if super::Market::of(stage).is_felt_here(upheaval) { tale } else { tale.for_the_gm() }
        });
        self.change(Change::UpheavalEnded { index });
    }

    /// H60
    fn open_for_business(&mut self) {
        let realm = self.world().realm.clone();
        if realm.day.discount.is_some() {
            self.tell(|stage| {
                tale![format!("{}: yesterday's discount is gone.", stage.world().clock)].tone(Tone::Quiet)
            });
        }
        self.change(Change::MarketDayEnded);
        for shop in &realm.shops {
            shop.wants()
                .for_each(|stack| self.change(Change::Stocked { shop: shop.id, item: stack.item, by: stack.count }));
        }
    }
}
