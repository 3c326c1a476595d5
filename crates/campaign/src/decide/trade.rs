//! Gold and items changing hands. Each is taken from one place and put in another, so none is made or lost (P17).

use fablehowl_rules::Id;

use super::{LARGEST_AMOUNT, LivePlay};
use crate::{
    Event, Flow, Game, Side, Stack, Tale, Who,
    realm::{Change, Deal, Holder, MOST_OF_AN_ITEM, Market, Theft, counted},
    tale,
    view::Tone,
};

impl Holder {
    fn named(self) -> Tale {
        if let Self::Creature(who) = self { tale![who] } else { tale!["the party"] }
    }
}

impl<G: Game> LivePlay<'_, '_, G> {
    fn shop_name(&self, shop: Id) -> String {
        self.world().realm.shop(shop).map(|shop| shop.name.clone()).unwrap_or_default()
    }

    /// `count` goes from the shop to them, and its price the other way.
    fn exchange(&mut self, who: Who, shop: Id, item: Id, count: i32, price: i32) {
        self.emit(Event::GoldChanged { who: self.id(who), carried: price.saturating_mul(-count), banked: 0 });
        self.emit(Event::CarriedChanged { who: self.id(who), item, by: count });
        self.change(Change::Stocked { shop, item, by: -count });
    }

    pub(super) fn deal(&mut self, who: Who, shop: Id, Stack { item, count }: Stack, buying: bool) -> Flow<()> {
        self.within("The number of items", count, 1..=MOST_OF_AN_ITEM)?;
        let check = if buying { Market::check_buying } else { Market::check_selling };
        let price = check(&Market::of(&self.stage), who, shop, item, count).map_err(|reason| self.refuse(reason))?;
        let (gained, place) = (if buying { count } else { -count }, self.world().realm.here.unwrap_or(shop));
        self.exchange(who, shop, item, gained, price.total());
        self.change(Change::Dealt(Deal { who: self.id(who), place, shop, item, price: price.total(), count: gained }));
        let (verb, what, at) = (
            if buying { " buys " } else { " sells " },
            counted(&self.market().name(item), count),
            self.shop_name(shop),
        );
        let line = tale![who, verb, what, " at ", at, " for ", price.total().saturating_mul(count), " gold."];
        self.tell(|_| line.outcome(if count > 1 { "Each" } else { "Price" }, &price, &[]).remembered_by(who).booked());
        Ok(())
    }

    /// Takes back one item of today's latest deal, at the price it had.
    pub(super) fn reverse_deal(&mut self, who: Who, shop: Id, item: Id) -> Flow<()> {
        let (index, deal) = self.ask_market(|market| market.check_reversing(who, shop, item))?;
        self.exchange(who, shop, item, -deal.count.signum(), deal.price);
        self.change(Change::DealUndone { index });
        let (name, at) = (self.market().name(item), self.shop_name(shop));
        let line = if deal.count > 0 {
            tale![who, " returns ", name, " to ", at]
        } else {
            tale![who, " buys ", name, " back from ", at]
        };
        self.tell(|_| line.then(tale![" for ", deal.price, " gold."]).remembered_by(who).booked());
        Ok(())
    }

    /// H60
    pub(super) fn haggle(&mut self, who: Who) -> Flow<()> {
        let rules = self.ask_market(|market| market.check_haggling(who))?;
        let (name, roll) = G::test(self, who, rules.test)?;
        let percent = roll.total().clamp(0, rules.most.points());
        self.change(Change::DiscountSet(percent));
        self.tell(|_| {
            tale![who, " haggles: ", percent, "% off for the party today."]
                .tone(Tone::Help)
                .roll(name, &roll, who)
                .booked()
        });
        Ok(())
    }

    /// H74
    pub(super) fn steal(&mut self, who: Who, shop: Id, item: Id) -> Flow<()> {
        let watch = self.ask_market(|market| market.check_stealing(who, shop, item))?;
        let (test, roll) = G::test(self, who, G::gazetteer(self.content()).customs.stealing_test)?;
        let caught = !G::degree(self.content(), roll.total(), watch).succeeds();
        self.change(Change::TheftTried(Theft { who: self.id(who), shop, caught }));
        let (name, at) = (self.market().name(item), self.shop_name(shop));
        let line = if caught {
            tale![who, " is caught stealing ", name, " at ", at, ", and is shown the door."].tone(Tone::Harm)
        } else {
            self.exchange(who, shop, item, 1, 0);
            tale![who, " steals ", name, " from ", at, "."]
        };
        self.tell(|_| line.roll(test, &roll, who).remembered_by(who).booked());
        Ok(())
    }

    /// H62. Below 0 it is a withdrawal.
    pub(super) fn bank(&mut self, who: Who, gold: i32) -> Flow<()> {
        self.within("The amount", gold, -LARGEST_AMOUNT..=LARGEST_AMOUNT)?;
        self.ask_market(|market| {
            market.check_banking(who).and_then(|()| market.has_gold(who, gold.into(), "That deposit"))
        })?;
        let banked = self.stage[who].banked;
        if gold == 0 || -gold > banked {
            return Err(self.refuse(if gold == 0 {
                tale!["Name an amount."]
            } else {
                tale![who, " has only ", banked, " gold in the bank."]
            }));
        }
        self.emit(Event::GoldChanged { who: self.id(who), carried: -gold, banked: gold });
        self.tell(|_| tale![who, if gold > 0 { " banks " } else { " withdraws " }, gold.abs(), " gold."].booked());
        Ok(())
    }

    fn check_holds(&self, holder: Holder, gold: i32, stack: Option<Stack>) -> Flow<()> {
        let (purse, goods) = (self.world().purse, &self.world().realm.goods);
        self.ask_market(|market| match (holder, stack) {
            (Holder::Creature(who), _) => {
                market.has_gold(who, gold.into(), "That")?;
                stack.map_or(Ok(()), |stack| market.carries(who, stack.item, stack.count))
            }
            (Holder::Party, _) if gold > purse => Err(tale!["The party purse has only ", purse, " gold."]),
            (Holder::Party, Some(wanted))
                if !goods.iter().any(|it| it.item == wanted.item && it.count >= wanted.count) =>
            {
                Err(tale![
                    "The party does not have ",
                    counted(&self.market().name(wanted.item), wanted.count),
                    " to spare."
                ])
            }
            (Holder::Party, _) => Ok(()),
        })
    }

    fn credit(&mut self, holder: Holder, gold: i32, stack: Option<Stack>) {
        self.emit(match holder {
            Holder::Creature(who) => Event::GoldChanged { who: self.id(who), carried: gold, banked: 0 },
            Holder::Party => Event::PurseChanged { by: gold },
        });
        stack.into_iter().for_each(|it| self.stock(holder, it.item, it.count));
    }

    /// `who` is the one who does it: the giver, or whoever takes from the party.
    pub(super) fn hand_over(
        &mut self,
        who: Who,
        (from, to): (Holder, Holder),
        gold: i32,
        stack: Option<Stack>,
    ) -> Flow<()> {
        self.within("Gold", gold, 0..=LARGEST_AMOUNT)?;
        stack.map(|stack| self.within("The number of items", stack.count, 1..=MOST_OF_AN_ITEM)).transpose()?;
        self.ask_market(|market| market.can_trade(who))?;
        if from == to || (gold == 0 && stack.is_none()) {
            return Err(self.refuse(tale!["Name some gold or an item, and someone else to have it."]));
        }
        if from == Holder::Party && self.stage[who].side != Side::Party {
            return Err(self.refuse(tale![who, " is not of the party."]));
        }
        self.check_holds(from, gold, stack)?;
        if let (Holder::Creature(receiver), Some(Stack { item, count })) = (to, stack) {
            // Refusing would tell of a secret creature's numbers.
            if !self.stage[receiver].veil.numbers {
                self.ask_market(|market| market.has_room(receiver, item, count))?;
            }
        }
        self.credit(from, -gold, stack.map(|stack| Stack { count: -stack.count, ..stack }));
        self.credit(to, gold, stack);
        let things = stack
            .map(|it| counted(&self.market().name(it.item), it.count))
            .into_iter()
            .chain((gold > 0).then(|| format!("{gold} gold")));
        let things = things.collect::<Vec<_>>().join(" and ");
        let line = match from {
            Holder::Party => tale![who, " takes ", things, " from the party."],
            Holder::Creature(_) => tale![who, " hands ", things, " to "].then(to.named()).then(tale!["."]),
        };
        let line = if let Holder::Creature(receiver) = to { line.remembered_by(receiver) } else { line };
        self.tell(|_| line.remembered_by(who).booked());
        Ok(())
    }

    /// The GM's: loot for the party to share out, or with a minus a cost that it bears together.
    pub(super) fn change_goods(&mut self, gold: i32, items: &[Stack]) -> Flow<()> {
        self.within("The change in the purse", gold, -self.world().purse..=LARGEST_AMOUNT)?;
        if gold == 0 && items.is_empty() {
            return Err(self.refuse(tale!["Name some gold or an item."]));
        }
        if gold != 0 {
            self.credit(Holder::Party, gold, None);
            self.tell(|_| {
                tale!["The party ", if gold > 0 { "gains " } else { "pays " }, gold.abs(), " gold."].booked()
            });
        }
        for &stack in items {
            self.within("The number of items", stack.count, 1..=MOST_OF_AN_ITEM)?;
            let name = self.or_refuse(G::item_name(self.content(), stack.item))?;
            self.credit(Holder::Party, 0, Some(stack));
            self.tell(|_| tale!["The party finds ", counted(name, stack.count), "."].booked());
        }
        Ok(())
    }
}
