//! Today's prices where the party is, and what stands in the way of a deal. Commands and the camp's buttons both ask here.

use fablehowl_rules::{Id, Part, Percent, Sum, Working, pack::Entry};

use super::{Deal, Gazetteer, Realm, Shop, Upheaval, Ware, gazetteer::UpheavalPlan};
use crate::{Game, Stage, Tale, Who, tale};

pub(crate) type Checked<T> = Result<T, Tale>;

#[derive(Clone, Copy)]
pub(crate) struct Market<'a, G: Game> {
    pub stage: &'a Stage<'a, G>,
    pub realm: &'a Realm,
    pub gazetteer: &'a Gazetteer,
}

impl<'a, G: Game> Market<'a, G> {
    pub fn of(stage: &'a Stage<'a, G>) -> Self {
        Self { stage, realm: &stage.world().realm, gazetteer: G::gazetteer(stage.content) }
    }

    pub fn is_felt_here(&self, upheaval: &Upheaval) -> bool {
        let here = self.realm.current_place().and_then(|place| place.region.as_deref());
        upheaval
            .region
            .as_deref()
            .is_none_or(|region| here.is_some_and(|here| here.to_lowercase() == region.to_lowercase()))
    }

    fn upheavals(&self) -> impl Iterator<Item = &'a Entry<UpheavalPlan>> {
        let felt = self.realm.upheavals.iter().filter(|upheaval| self.is_felt_here(upheaval));
        felt.filter_map(|upheaval| self.gazetteer.plans.upheavals.get(upheaval.kind))
    }

    fn deals_in(&self, item: Id) -> impl Iterator<Item = &'a Deal> {
        let here = self.realm.here;
        self.realm.day.deals.iter().filter(move |deal| deal.item == item && Some(deal.place) == here)
    }

    /// One of the packs' items, or a piece.
    pub fn ware(&self, item: Id) -> Checked<Ware> {
        let piece = self.realm.piece(item).and_then(|piece| piece.ware(self.gazetteer, self.stage.world().clock));
        let lacking = || G::item_name(self.stage.content, item).err().unwrap_or_default();
        piece.or_else(|| self.gazetteer.ware(item).cloned()).ok_or_else(|| tale![lacking()])
    }

    pub fn name(&self, item: Id) -> String {
        self.ware(item).map_or(item.to_string(), |ware| ware.name)
    }

    /// H63, H71: events and cards add up, and the result rounds down.
    fn list_price(&self, ware: &Ware) -> Sum<Working> {
        let mut price = Sum::default();
        price.add(ware.value, || "Value");
        let cards = self
            .realm
            .cards_out(self.gazetteer)
            .filter(|card| card.prices != 0)
            .map(|card| (card.name.as_str(), card.prices));
        let moves: Vec<_> = self
            .upheavals()
            .filter_map(|it| Some((it.name.as_str(), *it.prices.get(&ware.kind)?)))
            .chain(cards)
            .collect();
        let percent: i64 = moves.iter().map(|(_, percent)| i64::from(*percent)).sum();
        let listed = (i64::from(ware.value) * (100 + percent)).div_euclid(100).clamp(0, i32::MAX.into()) as i32;
        price.become_(listed, || {
            Part::house(
                moves.iter().map(|(name, percent)| format!("{name} {percent:+}%")).collect::<Vec<_>>().join(", "),
            )
        });
        price
    }

    /// H60. Nothing is bought here for less than it was sold for today, whatever has happened to prices since.
    pub fn buying_price(&self, item: Id, ware: &Ware) -> Sum<Working> {
        let mut price = self.list_price(ware);
        if let (Some(points), Some(rules)) = (self.realm.day.discount, self.gazetteer.customs.discount) {
            let (percent, listed) = (Percent::clamped(points), price.total());
            let off = if rules.remainder_rounds_up { percent.of_down(listed) } else { percent.of_up(listed) };
            price.become_(listed - off, || format!("Today's discount, {percent}"));
        }
        price.at_least(1);
        let fetched = self.deals_in(item).filter(|deal| deal.count < 0).map(|deal| deal.price).max();
        price.become_(price.total().max(fetched.unwrap_or(0)), || Part::house("No less than it sold for today"));
        price
    }

    /// H61
    pub fn selling_price(&self, item: Id, ware: &Ware) -> Sum<Working> {
        let (mut price, share) = (self.list_price(ware), self.gazetteer.customs.resale);
        price.become_(share.of_down(price.total()), || Part::house(format!("A merchant pays {share}")));
        let paid = self.deals_in(item).filter(|deal| deal.count > 0).map(|deal| deal.price);
        let cheapest = paid.fold(self.buying_price(item, ware).total(), i32::min);
        price.become_(price.total().min(cheapest - 1), || "Less than it is bought for");
        price
    }

    /// What bars any business at all.
    pub fn can_trade(&self, who: Who) -> Checked<()> {
        match self.stage.world().fight {
            Some(_) => Err(tale!["That has to wait until the fight is over."]),
            None if !self.stage[who].is_up() => Err(tale![who, " is down or away."]),
            None => Ok(()),
        }
    }

    /// A shop that is here and will serve them.
    fn shop(&self, who: Who, id: Id) -> Checked<&'a Shop> {
        self.can_trade(who)?;
        let shop = self.realm.shop(id).filter(|shop| Some(shop.place) == self.realm.here);
        let shop = shop.ok_or_else(|| tale!["That shop is not here."])?;
        match self.realm.day.thefts.iter().any(|it| it.caught && it.shop == id && it.who == self.stage[who].id) {
            true => Err(tale![&shop.name, " caught ", who, " stealing, and will not serve them until tomorrow."]),
            false => Ok(shop),
        }
    }

    pub fn has_room(&self, who: Who, item: Id, count: i32) -> Checked<()> {
        G::lack_of_room(self.stage, who, item, count).map_or(Ok(()), Err)
    }

    pub fn has_gold(&self, who: Who, price: i64, what: &str) -> Checked<i32> {
        let gold = self.stage[who].gold;
        let price = i32::try_from(price).ok().filter(|price| *price <= gold).ok_or(price);
        price.map_err(|price| tale![what, format!(" takes {price} gold, and "), who, " has ", gold, "."])
    }

    pub fn carries(&self, who: Who, item: Id, count: i32) -> Checked<()> {
        let name = self.name(item);
        match self.stage[who].carries(item) {
            0 => Err(tale![who, " is not carrying ", name, ". What is worn or held has to be put away first."]),
            carried if carried < count => Err(tale![who, " has only ", carried, " of ", name, "."]),
            _ => Ok(()),
        }
    }

    /// On the shelf, and not kept back by a shortage.
    fn on_sale(&self, shop: &Shop, item: Id, count: i32) -> Checked<Ware> {
        let ware = self.ware(item)?;
        if let Some(cause) = self.upheavals().find(|it| it.shortages.contains(&ware.kind)) {
            return Err(tale![&cause.name, ": ", &ware.name, " is not to be had."]);
        }
        match shop.has(item) {
            0 => Err(tale![&shop.name, " has no ", &ware.name, " left."]),
            left if left < count => Err(tale![&shop.name, " has only ", left, " of ", &ware.name, "."]),
            _ => Ok(ware),
        }
    }

    /// The price of one.
    pub fn check_buying(&self, who: Who, shop: Id, item: Id, count: i32) -> Checked<Sum<Working>> {
        let ware = self.on_sale(self.shop(who, shop)?, item, count)?;
        let price = self.buying_price(item, &ware);
        self.has_gold(who, i64::from(price.total()) * i64::from(count), "That")?;
        self.has_room(who, item, count).map(|()| price)
    }

    pub fn buys(&self, shop: &Shop, ware: &Ware) -> bool {
        shop.buys.is_empty() || shop.buys.contains(&ware.kind)
    }

    /// The price of one.
    pub fn check_selling(&self, who: Who, shop: Id, item: Id, count: i32) -> Checked<Sum<Working>> {
        let (shop, ware) = (self.shop(who, shop)?, self.ware(item)?);
        self.carries(who, item, count)?;
        let price = self.selling_price(item, &ware);
        match price.total() {
            _ if !self.buys(shop, &ware) => {
                Err(tale![&shop.name, " does not deal in such things as ", &ware.name, "."])
            }
            ..=0 => Err(tale![&shop.name, " would pay nothing for ", &ware.name, "."]),
            _ => Ok(price),
        }
    }

    /// Their latest deal of today in this item at this shop, by its place in the day's list.
    pub fn latest_deal(&self, who: Who, shop: Id, item: Id) -> Option<(usize, Deal)> {
        let deals = self.realm.day.deals.iter().copied().enumerate();
        deals.rev().find(|(_, deal)| (deal.who, deal.shop, deal.item) == (self.stage[who].id, shop, item))
    }

    pub fn check_reversing(&self, who: Who, shop: Id, item: Id) -> Checked<(usize, Deal)> {
        let (at, name) = (self.shop(who, shop)?, &self.name(item));
        let deal = self.latest_deal(who, shop, item);
        let (index, deal) =
            deal.ok_or_else(|| tale![who, " has not bought or sold ", name, " at ", &at.name, " today."])?;
        if deal.count > 0 {
            self.carries(who, item, 1)?;
        } else if at.has(item) < 1 {
            return Err(tale![&at.name, " has since sold ", name, "."]);
        } else {
            self.has_gold(who, deal.price.into(), "Buying it back")?;
            self.has_room(who, item, 1)?;
        }
        Ok((index, deal))
    }

    /// The difficulty.
    pub fn check_stealing(&self, who: Who, shop: Id, item: Id) -> Checked<i32> {
        let at = self.shop(who, shop)?;
        self.on_sale(at, item, 1)?;
        if self.realm.day.thefts.iter().any(|theft| theft.shop == shop && theft.who == self.stage[who].id) {
            return Err(tale![who, " has had their chance at ", &at.name, " today."]);
        }
        self.has_room(who, item, 1).map(|()| at.watch)
    }

    /// H60
    pub fn check_haggling(&self, who: Who) -> Checked<super::Discount> {
        self.can_trade(who)?;
        let rules = self.gazetteer.customs.discount.ok_or_else(|| tale![G::NAME, " has no daily discount."])?;
        match self.realm.day.discount {
            Some(percent) => {
                Err(tale!["Today's discount is already rolled: ", percent, "%. The next roll is tomorrow morning."])
            }
            None => Ok(rules),
        }
    }

    /// H62
    pub fn check_banking(&self, who: Who) -> Checked<()> {
        self.can_trade(who)?;
        self.realm.current_place().filter(|place| place.bank).map(drop).ok_or_else(|| tale!["There is no bank here."])
    }
}
