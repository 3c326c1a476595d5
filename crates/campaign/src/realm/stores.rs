//! What the party has to hand: ingredients, supplies, mounts and vehicles.

use fablehowl_rules::Id;

use super::{Change, Market, Ware, market::Checked};
use crate::{Event, Game, Play, Role, Side, Stack, Stage, Table, Tale, Who, tale};

/// The tags of what heroes eat on the road, of what mounts do, and of what gear is patched with.
pub(crate) const RATIONS: &str = "rations";
pub(crate) const FODDER: &str = "fodder";
pub(crate) const PATCHES: &str = "patches";

/// Who has gold and items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holder {
    Creature(Who),
    Party,
}

/// Items that have been found, and where.
#[derive(Clone, Debug, Default)]
pub struct Gathered(Vec<(Holder, Stack)>);

impl Gathered {
    /// Up to `count` from these, the first first.
    pub(crate) fn from(holdings: impl Iterator<Item = (Holder, Stack)>, mut count: i32) -> Self {
        let taken = holdings.map_while(|(holder, stack)| {
            let taken = stack.count.min(count);
            count -= taken;
            (taken > 0).then_some((holder, Stack { count: taken, ..stack }))
        });
        Self(taken.collect())
    }

    /// From their own pack and the party's goods. The refusal names the first thing that is missing or spoiled.
    pub fn ingredients<G: Game>(stage: &Stage<'_, G>, who: Who, needs: &[Stack]) -> Result<Self, Tale> {
        Market::of(stage).ingredients(who, needs)
    }

    pub(crate) fn count(&self) -> i32 {
        self.0.iter().map(|(_, stack)| stack.count).sum()
    }
}

impl<'a, G: Game> Market<'a, G> {
    /// The heroes who are with the party and on their feet.
    pub fn heroes(&self) -> impl Iterator<Item = Who> + use<'a, G> {
        let world = self.stage.world();
        world.everyone().filter(|who| {
            let creature = &world[*who];
            creature.role == Role::Hero && creature.side == Side::Party && creature.is_up()
        })
    }

    fn held_by(&self, holder: Holder) -> impl Iterator<Item = (Holder, Stack)> + use<'a, G> {
        let stacks = if let Holder::Creature(who) = holder { &self.stage[who].carried } else { &self.realm.goods };
        stacks.iter().map(move |stack| (holder, *stack))
    }

    fn within_reach(&self, who: Who) -> impl Iterator<Item = (Holder, Stack)> + use<'a, G> {
        self.held_by(Holder::Creature(who)).chain(self.held_by(Holder::Party))
    }

    /// Everything that is known for what it is and fit for use, the party's goods first.
    pub fn stores(&self) -> impl Iterator<Item = (Holder, Stack, &'a Ware)> {
        let holders = [Holder::Party].into_iter().chain(self.heroes().map(Holder::Creature));
        let held = holders.flat_map(|holder| self.held_by(holder)).filter(|(_, stack)| self.is_sound(stack.item));
        held.filter_map(|(holder, stack)| Some((holder, stack, self.gazetteer.ware(self.realm.base_of(stack.item))?)))
    }

    fn is_sound(&self, item: Id) -> bool {
        let now = self.stage.world().clock;
        self.realm.piece(item).is_none_or(|it| !it.make.disguised && it.make.wear == 0 && !it.is_spoiled(now))
    }

    /// As much of `count` as there is of things with this tag.
    pub fn supplies(&self, tag: &str, count: i32) -> Gathered {
        let tagged = self.stores().filter(|(.., ware)| ware.has_tag(tag));
        Gathered::from(tagged.map(|(holder, stack, _)| (holder, stack)), count)
    }

    pub fn patch(&self, who: Who) -> Option<Gathered> {
        let is_one = |item: Id| self.gazetteer.ware(item).is_some_and(|ware| ware.has_tag(PATCHES));
        Some(Gathered::from(self.within_reach(who).filter(|(_, it)| is_one(it.item)), 1)).filter(|it| it.count() > 0)
    }

    pub fn ingredients(&self, who: Who, needs: &[Stack]) -> Checked<Gathered> {
        let mut all = Gathered::default();
        for Stack { item, count } in Stack::merged(needs.iter().copied()) {
            let is_it = |id: Id| self.realm.piece(id).map_or(id == item, |it| it.item == item && !it.make.disguised);
            let held = || self.within_reach(who).filter(|(_, stack)| is_it(stack.item));
            let found = Gathered::from(held().filter(|(_, stack)| self.is_sound(stack.item)), count);
            let name = self.name(item);
            match found.count() {
                enough if enough == count => all.0.extend(found.0),
                _ if held().any(|(_, stack)| !self.is_sound(stack.item)) => {
                    return Err(tale![name, " has spoiled, and is of no use."]);
                }
                0 => return Err(tale!["That takes ", super::counted(&name, count), ", and there is none to hand."]),
                few => {
                    return Err(tale!["That takes ", super::counted(&name, count), ", and there are only ", few, "."]);
                }
            }
        }
        Ok(all)
    }
}

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    pub(crate) fn stock(&mut self, holder: Holder, item: Id, by: i32) {
        match holder {
            Holder::Creature(who) => self.emit(Event::CarriedChanged { who: self.id(who), item, by }),
            Holder::Party => self.change(Change::GoodsChanged { item, by }),
        }
    }

    pub fn consume(&mut self, gathered: &Gathered) {
        gathered.0.iter().for_each(|(holder, stack)| self.stock(*holder, stack.item, -stack.count));
    }
}
