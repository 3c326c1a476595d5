//! Which entries the campaigns really put to work.

use std::collections::HashSet;

use fablehowl_campaign::{
    Command, Event, Game,
    view::{Catalog, EntryKind, Offer, Sheet},
};
use fablehowl_rules::Id;

#[derive(Default)]
pub struct Coverage {
    /// Brought to the table, put on someone, or on the sheet of someone who took a turn.
    met: HashSet<Id>,
    offered: HashSet<Id>,
    used: HashSet<Id>,
}

impl Coverage {
    pub fn note<G: Game>(&mut self, event: &Event<G>) {
        match event {
            Event::Used { action, .. } => self.used.extend([*action]),
            Event::EffectGained { effect, .. } => self.met.extend([effect.kind]),
            _ => {}
        }
    }

    pub fn meet(&mut self, id: Id) {
        self.met.insert(id);
    }

    pub fn read(&mut self, sheet: &Sheet) {
        self.met.extend(sheet.facts.lists.iter().flat_map(|list| &list.entries).map(|entry| entry.id));
        let is_in_use = |slot: &Option<String>, offers: &[Offer]| {
            slot.is_some() || offers.iter().all(|offer| !matches!(offer.command, Command::Equip { .. }))
        };
        let gear = sheet.facts.gear.iter().filter(|line| is_in_use(&line.slot, &line.offers));
        self.met.extend(gear.map(|line| line.entry.id));
        self.offered.extend(sheet.offers.iter().filter_map(action));
    }

    /// An entry that can be used has to be. One that only stands has to have been there.
    pub fn has(&self, id: Id) -> bool {
        self.used.contains(&id) || (self.met.contains(&id) && !self.offered.contains(&id))
    }

    pub fn is_new(&self, offer: &Offer) -> bool {
        match offer.command {
            Command::Act { action, .. } => !self.used.contains(&action),
            Command::Equip { item, .. } => !self.met.contains(&item),
            _ => false,
        }
    }

    pub fn check(&self, catalog: &Catalog) {
        use EntryKind::{Ability, Class, Creature, Effect, Hero, Item, Spell};
        let short = [Ability, Class, Creature, Effect, Hero, Item, Spell].into_iter().filter(|kind| {
            let all: Vec<Id> = catalog.entries.iter().filter(|it| it.kind == *kind).map(|it| it.id).collect();
            let missed: Vec<_> = all.iter().filter(|id| !self.has(**id)).collect();
            println!("{kind:?}: {} of {} used. Missed: {missed:?}", all.len() - missed.len(), all.len());
            missed.len() * 100 > all.len() * 15
        });
        assert_eq!(short.collect::<Vec<_>>(), [], "under 85% of these kinds was used");
    }
}

fn action(offer: &Offer) -> Option<Id> {
    if let Command::Act { action, .. } = offer.command { Some(action) } else { None }
}
