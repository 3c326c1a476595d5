//! The GM's commands for places, shops and economic events.

use fablehowl_rules::Id;

use super::{LARGEST_AMOUNT, LivePlay};
use crate::{
    Flow, Game, PlaceOrder, Stack, Table,
    fight::restack,
    realm::{Change, MOST_DAYS, MOST_OF_AN_ITEM, Market, Place, Shop, Upheaval},
    tale,
    view::Tone,
};

/// Of places, rooms, roads, shops, quests, people and pieces each.
const MOST_OF_A_KIND: usize = 500;
const MOST_WARES: usize = 200;
const LONGEST_TEXT: usize = 4000;

impl<G: Game> LivePlay<'_, '_, G> {
    /// Some paragraphs of someone's own words.
    pub(super) fn paragraphs(&self, what: &str, text: &str, longest: usize) -> Flow<String> {
        if text.chars().count() > longest {
            return Err(self.refuse(tale![what, " can have at most ", longest, " characters."]));
        }
        Ok(text.replace("\r\n", "\n").trim().to_owned())
    }

    pub(super) fn description(&self, text: &str) -> Flow<String> {
        self.paragraphs("A description", text, LONGEST_TEXT)
    }

    pub(super) fn name_if_any(&self, text: Option<&str>) -> Flow<Option<String>> {
        text.filter(|text| !text.trim().is_empty()).map(|text| self.name(text)).transpose()
    }

    /// The id of something that is being made or changed.
    pub(super) fn id_among(&mut self, wanted: Option<Id>, taken: &[Id], what: &str) -> Flow<Id> {
        if !wanted.is_some_and(|id| taken.contains(&id)) && taken.len() >= MOST_OF_A_KIND {
            return Err(self.refuse(tale![
                "A campaign holds at most ",
                MOST_OF_A_KIND,
                " ",
                what,
                ". Remove some first."
            ]));
        }
        Ok(wanted.unwrap_or_else(|| self.table.mint(self.stage.world())))
    }

    pub(super) fn find_place(&self, id: Id) -> Flow<Place> {
        self.world().realm.place(id).cloned().ok_or_else(|| self.refuse(tale!["There is no such place."]))
    }

    fn find_shop(&self, id: Id) -> Flow<Shop> {
        self.world().realm.shop(id).cloned().ok_or_else(|| self.refuse(tale!["There is no such shop."]))
    }

    pub(super) fn set_place(&mut self, order: &PlaceOrder, go: bool) -> Flow<()> {
        let taken: Vec<Id> = self.world().realm.places.iter().map(|place| place.id).collect();
        let place = Place {
            id: self.id_among(order.id, &taken, "places")?,
            name: self.name(&order.name)?,
            text: self.description(&order.text)?,
            notes: self.description(&order.notes)?,
            region: self.name_if_any(order.region.as_deref())?,
            bank: order.bank,
            lodging: order
                .lodging
                .map(|price| self.within("The price of lodging", price, 0..=LARGEST_AMOUNT))
                .transpose()?,
        };
        let (id, is_here) = (place.id, self.world().realm.here == Some(place.id));
        // A change to the notes alone is the GM's secret.
        let shows =
            self.world().realm.place(id).is_some_and(|old| Place { notes: old.notes.clone(), ..place.clone() } != *old);
        self.tell(|_| {
            let tale = tale![&place.name, if taken.contains(&id) { " has changed." } else { " is on the map." }]
                .tone(Tone::Quiet);
            if is_here && shows { tale } else { tale.for_the_gm() }
        });
        self.change(Change::PlaceSet(Box::new(place)));
        if go && !is_here { self.go_to_place(Some(id)) } else { Ok(()) }
    }

    pub(super) fn remove_place(&mut self, id: Id) -> Flow<()> {
        let place = self.find_place(id)?;
        self.tell(|_| tale![&place.name, " is off the map."].tone(Tone::Quiet).for_the_gm());
        self.change(Change::PlaceRemoved(id));
        Ok(())
    }

    pub(super) fn go_to_place(&mut self, id: Option<Id>) -> Flow<()> {
        self.need_peace()?;
        let place = id.map(|id| self.find_place(id)).transpose()?;
        if id == self.world().realm.here && self.world().realm.journey.is_none() {
            return Err(self.refuse(tale!["The party is already there."]));
        }
        self.leave_room();
        self.change(Change::Moved(id));
        self.tell(|_| {
            place
                .map_or(tale!["The party sets out."], |place| tale!["The party comes to ", place.name, "."])
                .tone(Tone::Heading)
                .newsworthy()
        });
        Ok(())
    }

    pub(super) fn open_shop(&mut self, kind: Id, place: Option<Id>, name: Option<&str>, id: Option<Id>) -> Flow<()> {
        let plan = self.entry(&G::gazetteer(self.content()).plans.shops, kind)?;
        let place = place
            .or(self.world().realm.here)
            .ok_or_else(|| self.refuse(tale!["A shop needs a place. Go to one first."]))?;
        let place = self.find_place(place)?;
        let taken: Vec<Id> = self.world().realm.shops.iter().map(|shop| shop.id).collect();
        if let Some(id) = id.filter(|id| taken.contains(id)) {
            return Err(self.refuse(tale![format!("A shop already has the id \"{id}\".")]));
        }
        let mut usual = Vec::new();
        let is_offered = |stack: &&Stack| G::gazetteer(self.content()).ware(stack.item).is_some_and(|it| !it.is_hidden);
        plan.stock.iter().filter(is_offered).for_each(|stack| restack(&mut usual, stack.item, stack.count));
        let shop = Shop {
            id: self.id_among(id, &taken, "shops")?,
            place: place.id,
            name: self.name_if_any(name)?.unwrap_or_else(|| plan.name.clone()),
            text: plan.text.clone(),
            buys: plan.buys.clone(),
            watch: plan.watch.into(),
            smith: plan.smith,
            stock: usual.clone(),
            usual,
        };
        self.tell_of_shop(&shop, " opens its doors.");
        self.change(Change::ShopSet(Box::new(shop)));
        Ok(())
    }

    fn tell_of_shop(&mut self, shop: &Shop, news: &str) {
        self.tell(|stage| {
            let tale = tale![&shop.name, news].tone(Tone::Quiet);
            if stage.world().realm.here == Some(shop.place) { tale } else { tale.for_the_gm() }
        });
    }

    pub(super) fn close_shop(&mut self, id: Id) -> Flow<()> {
        self.tell_of_shop(&self.find_shop(id)?, " closes.");
        self.change(Change::ShopClosed(id));
        Ok(())
    }

    pub(super) fn stock_shop(&mut self, id: Id, Stack { item, count }: Stack, daily: bool) -> Flow<()> {
        let mut shop = self.find_shop(id)?;
        self.within("The number in stock", count, 0..=MOST_OF_AN_ITEM)?;
        let name = self.or_refuse(G::item_name(self.content(), item))?;
        for (list, count) in [(&mut shop.stock, count), (&mut shop.usual, if daily { count } else { 0 })] {
            list.retain(|stack| stack.item != item);
            restack(list, item, count);
        }
        if shop.usual.len() > MOST_WARES {
            return Err(self.refuse(tale!["A shop stocks at most ", MOST_WARES, " different things."]));
        }
        self.tell_of_shop(&shop, &format!(" now has {count} of {name}."));
        self.change(Change::ShopSet(Box::new(shop)));
        Ok(())
    }

    /// H63
    pub(super) fn begin_upheaval(&mut self, kind: Id, region: Option<&str>, days: Option<i32>) -> Flow<()> {
        let plan = self.entry(&G::gazetteer(self.content()).plans.upheavals, kind)?;
        let days = self.within("The number of days", days.unwrap_or(plan.days), 1..=MOST_DAYS)?;
        if self.world().realm.upheavals.iter().any(|upheaval| upheaval.kind == kind) {
            return Err(self.refuse(tale![&plan.name, " is already under way. End it first."]));
        }
        let ends = self.world().clock.after_days(days);
        let upheaval = Upheaval { kind, region: self.name_if_any(region)?, ends };
        self.tell(|stage| {
            let place = upheaval.region.as_deref().map_or(String::new(), |region| format!(" in {region}"));
            let tale = tale![&plan.name, place, ". ", &plan.text];
            if Market::of(stage).is_felt_here(&upheaval) { tale } else { tale.for_the_gm() }
        });
        self.change(Change::UpheavalBegan(Box::new(upheaval)));
        Ok(())
    }

    pub(super) fn call_off_upheaval(&mut self, kind: Id) -> Flow<()> {
        let index = self.world().realm.upheavals.iter().position(|upheaval| upheaval.kind == kind);
        self.end_upheaval(index.ok_or_else(|| self.refuse(tale!["That event is not under way."]))?);
        Ok(())
    }
}
