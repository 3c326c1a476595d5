//! The clock: moving it resolves all that falls due on the way, in order.

use super::{Ailment, Change, Market, MarketDay, Quest};
use crate::{Clock, Event, Flow, Game, Play, Table, Timer, tale, view::Tone};

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    pub(crate) fn change(&mut self, change: Change) {
        self.emit(Event::Realm(change));
    }

    /// It stops only where something is due, so a thousand quiet days cost no more than one.
    pub fn move_clock(&mut self, to: Clock) -> Flow<()> {
        G::keep_up(self)?;
        while let Some(moment) = self.next_due().filter(|moment| *moment <= to) {
            let before = self.world().clock;
            self.emit(Event::ClockSet(moment));
            self.tell_of_what_ran_out(before);
            G::falls_due(self)?;
            for who in self.world().everyone() {
                self.end_effects(who, |effect| matches!(effect.timer, Timer::Until(end) if end <= moment));
            }
            self.worsen_ailments()?;
            while let Some(index) = self.world().realm.upheavals.iter().position(|it| it.ends <= moment) {
                self.end_upheaval(index);
            }
            if moment == before.next_morning() {
                self.open_for_business();
            }
            G::keep_up(self)?;
        }
        self.emit(Event::ClockSet(to));
        Ok(())
    }

    fn next_due(&self) -> Option<Clock> {
        let (world, realm) = (self.world(), &self.world().realm);
        let timers = world.creatures.iter().flat_map(|creature| &creature.effects).map(|effect| effect.timer);
        let effects = timers.filter_map(|timer| if let Timer::Until(end) = timer { Some(end) } else { None });
        let is_busy = realm.day != MarketDay::default() || realm.shops.iter().any(|shop| shop.wants().next().is_some());
        let changes = (effects.chain(realm.upheavals.iter().map(|it| it.ends)))
            .chain(realm.ailments.iter().filter_map(|it| it.worsens))
            .chain(is_busy.then(|| world.clock.next_morning()))
            .chain(G::next_due(&self.stage));
        let spoiling = realm.pieces.iter().filter_map(|piece| piece.spoils);
        let news = realm.quests.iter().filter_map(Quest::deadline).chain(spoiling).filter(|due| *due > world.clock);
        changes.chain(news).min().map(|moment| moment.max(world.clock))
    }

    /// Deadlines and shelf lives change nothing by passing.
    fn tell_of_what_ran_out(&mut self, before: Clock) {
        let (realm, now) = (self.world().realm.clone(), self.world().clock);
        let is_now = |due: Option<Clock>| due == Some(now) && now > before;
        for quest in realm.quests.iter().filter(|quest| is_now(quest.deadline())) {
            let line = tale![format!("{now}: time has run out for {}.", quest.order.title)];
            self.tell(|_| line.tone(Tone::Harm).newsworthy());
        }
        for piece in realm.pieces.iter().filter(|piece| is_now(piece.spoils) && !piece.make.disguised) {
            self.tell(|stage| tale![format!("{now}: {} spoils.", Market::of(stage).name(piece.item))].tone(Tone::Harm));
        }
    }

    /// H57
    fn worsen_ailments(&mut self) -> Flow<()> {
        let (realm, now, diseases) =
            (self.world().realm.clone(), self.world().clock, &G::gazetteer(self.content()).plans.diseases);
        for &Ailment { who, kind, stage, .. } in
            realm.ailments.iter().filter(|it| it.worsens.is_some_and(|due| due <= now))
        {
            match (self.world().find(who), diseases.get(kind)) {
                (Some(who), Some(disease)) => self.sicken(who, disease, stage + 1)?,
                _ => self.change(Change::AilmentEnded { who, kind }),
            }
        }
        Ok(())
    }

    pub(crate) fn end_upheaval(&mut self, index: usize) {
        self.tell(|stage| {
            let upheaval = &stage.world().realm.upheavals[index];
            let name = G::gazetteer(stage.content).plans.upheavals.name(upheaval.kind);
            let tale = tale![format!("{}: {name} is over.", stage.world().clock)];
            if Market::of(stage).is_felt_here(upheaval) { tale } else { tale.for_the_gm() }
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
