//! What follows from how things stand after any command.

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{
    Flow, Game, Side, Stack, Table,
    realm::{Change, Holder, Piece},
};

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn keep_up(&mut self) -> Flow<()> {
        // A practice fight is about to be taken back.
        if self.world().fight.as_ref().is_some_and(|fight| fight.practice.is_some()) {
            return Ok(());
        }
        self.sort_belongings();
        self.notice_cures();
        for &(who, _) in self.world().realm.clone().moods.iter() {
            if self.world().find(who).is_none() {
                self.change(Change::MoodSet { who, mood: None });
            }
        }
        G::keep_up(self)
    }

    /// What spoils is dated when the party comes by it (F64), a piece that is like any other again stacks with the rest,
    /// and one that nobody has is forgotten.
    fn sort_belongings(&mut self) {
        let (world, gazetteer) = (self.world(), G::gazetteer(self.content()));
        let packs = world.everyone().filter(|who| world[*who].side == Side::Party);
        let packs = packs.flat_map(|who| world[who].carried.iter().map(move |stack| (Holder::Creature(who), *stack)));
        let held: Vec<(Holder, Stack)> = packs.chain(world.realm.goods.iter().map(|it| (Holder::Party, *it))).collect();
        for (holder, Stack { item, count }) in held {
            let plain = self.world().realm.piece(item).filter(|piece| piece.is_plain()).map(|piece| piece.item);
            let dated = gazetteer.ware(item).and_then(|ware| ware.spoils_in).map(|days| {
                let (id, spoils) = (self.table.mint(self.stage.world()), self.world().clock.after_days(days.into()));
                self.change(Change::PieceSet(Box::new(Piece { spoils: Some(spoils), ..Piece::of(id, item) })));
                id
            });
            if let Some(new) = plain.or(dated) {
                self.stock(holder, item, -count);
                self.stock(holder, new, count);
            }
        }
        let lost: Vec<Id> = self.world().realm.pieces.iter().map(|it| it.id).filter(|id| !self.is_held(*id)).collect();
        lost.into_iter().for_each(|id| self.change(Change::PieceGone(id)));
    }

    fn is_held(&self, id: Id) -> bool {
        let (world, realm) = (self.world(), &self.world().realm);
        let mut stacks = (world.creatures.iter().flat_map(|creature| &creature.carried))
            .chain(realm.shops.iter().flat_map(|shop| &shop.stock))
            .chain(world.spoils.iter().flat_map(|spoils| &spoils.items))
            .chain(&realm.goods);
        stacks.any(|stack| stack.item == id)
            || world.creatures.iter().flat_map(|creature| &creature.worn).any(|worn| worn.piece == Some(id))
    }
}
