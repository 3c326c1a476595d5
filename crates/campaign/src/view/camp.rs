//! The camp (H74): the place the party is in, with its shops and its bank.

use fablehowl_rules::{Explained, Id, pack::Entry};
use serde::Serialize;
use utoipa::ToSchema;

use super::{EntryCard, GearLine, Named, Offer, gear::RecipeLine};
use crate::{
    Command, Lens, Shows, Stack, Viewer, Who,
    realm::{Adventure, Market, Place, Road, Room, Shop},
};

/// Some of an item.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Goods {
    pub item: Id,
    pub name: String,
    pub count: i32,
    /// For a piece, which the catalog does not have.
    pub entry: Option<EntryCard>,
}

/// A line of a price list.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Priced {
    pub goods: Goods,
    /// Of one.
    pub price: Explained,
    /// Buying or selling one comes first. There are none without a shopper.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct ShopView {
    pub id: Id,
    pub name: String,
    pub text: String,
    /// The difficulty of stealing from it. Only the GM is sent this.
    pub watch: Option<i32>,
    pub wares: Vec<Priced>,
    /// What it would pay for the things that the shopper carries.
    pub bids: Vec<Priced>,
}

/// An economic event.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct News {
    pub kind: Id,
    pub name: String,
    pub text: String,
    /// "Food +50%". The GM is also told where it is felt, and until when.
    pub facts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Shopper {
    pub who: Id,
    pub gold: i32,
    pub banked: i32,
    pub carried: Vec<Goods>,
    /// The morning's roll for a discount, until it is made.
    pub haggle: Option<Offer>,
    /// Why they cannot use a bank now.
    pub no_bank: Option<String>,
    /// Their gear that can be identified, repaired or improved.
    pub workbench: Vec<GearLine>,
    pub recipes: Vec<RecipeLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct OpenShop {
    pub place: Id,
    pub name: String,
}

/// What the GM can set up.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct CampPlans {
    pub places: Vec<Place>,
    pub shops: Vec<Named>,
    pub events: Vec<News>,
    pub open_shops: Vec<OpenShop>,
    pub rooms: Vec<Room>,
    pub roads: Vec<Road>,
    /// Each begins one of the packs' adventures, or opens its guide again.
    pub adventures: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct CampView {
    /// None on the road.
    pub place: Option<Place>,
    /// Today's, in percent.
    pub discount: Option<i32>,
    pub news: Vec<News>,
    pub shops: Vec<ShopView>,
    /// What belongs to the whole party, beside its purse.
    pub goods: Vec<Goods>,
    pub shopper: Option<Shopper>,
    /// Only the GM is sent this.
    pub plans: Option<CampPlans>,
}

struct Stall<'a, G: Shows> {
    lens: &'a Lens<'a, G>,
    market: Market<'a, G>,
    shopper: Option<Who>,
}

impl CampView {
    /// `shopper` counts only if the viewer runs them.
    pub fn of<G: Shows>(lens: &Lens<'_, G>, shopper: Option<Id>) -> Self {
        let (market, is_gm) = (Market::of(lens.stage), lens.viewer == Viewer::Gm);
        let shopper = shopper.and_then(|id| lens.stage.world().find(id)).filter(|who| lens.runs(*who));
        let (stall, realm, plans) = (Stall { lens, market, shopper }, market.realm, &market.gazetteer.plans);
        let news = realm.upheavals.iter().filter(|it| is_gm || market.is_felt_here(it)).filter_map(|upheaval| {
            let mut news = stall.news(upheaval.kind)?;
            let region = upheaval.region.as_deref().map_or("Everywhere".to_owned(), |region| format!("In {region}"));
            news.facts.extend(is_gm.then(|| format!("{region}, until {}", upheaval.ends)));
            Some(news)
        });
        Self {
            place: realm.current_place().map(|place| lens.place(place)),
            discount: realm.day.discount,
            news: news.collect(),
            shops: realm
                .shops
                .iter()
                .filter(|shop| Some(shop.place) == realm.here)
                .map(|shop| stall.shop(shop))
                .collect(),
            goods: stall.goods(&realm.goods),
            shopper: shopper.map(|who| stall.shopper(who)),
            plans: is_gm.then(|| CampPlans {
                places: realm.places.clone(),
                shops: plans.shops.iter().map(|plan| Named { id: plan.id, name: plan.name.clone() }).collect(),
                events: plans.upheavals.iter().filter_map(|plan| stall.news(plan.id)).collect(),
                open_shops: realm.shops.iter().map(|it| OpenShop { place: it.place, name: it.name.clone() }).collect(),
                rooms: realm.rooms.clone(),
                roads: realm.roads.clone(),
                adventures: plans.adventures.iter().map(|entry| stall.adventure(entry)).collect(),
            }),
        }
    }
}

impl<G: Shows> Stall<'_, G> {
    fn goods(&self, stacks: &[Stack]) -> Vec<Goods> {
        let goods = |&Stack { item, count }| {
            let entry = self.market.realm.piece(item).map(|_| self.lens.item_card(item));
            Goods { item, name: self.market.name(item), count, entry }
        };
        stacks.iter().map(goods).collect()
    }

    fn adventure(&self, entry: &Entry<Adventure>) -> Offer {
        let adventure = entry.id;
        let offer = match self.market.realm.adventures.iter().find(|it| it.adventure == adventure) {
            Some(progress) => {
                let command = Command::TurnTo { adventure, chapter: progress.chapter.or(Some(0)) };
                self.lens.offer(&format!("Open the guide to {}", entry.name), command, Ok(()))
            }
            None => self.lens.offer(&format!("Begin {}", entry.name), Command::BeginAdventure { adventure }, Ok(())),
        };
        Offer { text: entry.text.clone(), ..offer }
    }

    fn news(&self, kind: Id) -> Option<News> {
        let gazetteer = self.market.gazetteer;
        let plan = gazetteer.plans.upheavals.get(kind)?;
        let prices = plan.prices.iter().map(|(kind, percent)| format!("{} {percent:+}%", gazetteer.kind_name(*kind)));
        let shortages = plan.shortages.iter().map(|kind| format!("{}: none for sale", gazetteer.kind_name(*kind)));
        Some(News { kind, name: plan.name.clone(), text: plan.text.clone(), facts: prices.chain(shortages).collect() })
    }

    fn shopper(&self, who: Who) -> Shopper {
        let (creature, market) = (&self.lens.stage[who], self.market);
        let can_haggle = market.gazetteer.customs.discount.is_some() && market.realm.day.discount.is_none();
        let haggle = Command::Haggle { who: creature.id };
        Shopper {
            who: creature.id,
            gold: creature.gold,
            banked: creature.banked,
            carried: self.goods(&creature.carried),
            haggle: can_haggle
                .then(|| self.lens.offer("Haggle for today's discount", haggle, market.check_haggling(who))),
            no_bank: market.check_banking(who).err().map(|reason| reason.text(self.lens)),
            workbench: self.lens.workbench(who),
            recipes: self.lens.recipes(who),
        }
    }

    fn shop(&self, at: &Shop) -> ShopView {
        let (market, shop) = (self.market, at.id);
        // What is sold out stays on the list, in its usual place.
        let extra = at.stock.iter().filter(|stack| at.usual.iter().all(|usual| usual.item != stack.item));
        let listed: Vec<Stack> =
            at.usual.iter().chain(extra).map(|it| Stack { count: at.has(it.item), ..*it }).collect();
        let wares = self.goods(&listed).into_iter().filter_map(|goods| {
            let price = market.buying_price(goods.item, &market.ware(goods.item).ok()?).explained();
            Some(Priced {
                offers: self.shopper.map_or(Vec::new(), |who| self.ways_to_get(who, shop, goods.item)),
                goods,
                price,
            })
        });
        let bids = self.shopper.into_iter().flat_map(|who| {
            self.goods(&self.lens.stage[who].carried).into_iter().filter_map(move |goods| {
                let (item, ware) = (goods.item, market.ware(goods.item).ok().filter(|ware| market.buys(at, ware))?);
                let command = Command::Sell { who: self.lens.stage[who].id, shop, item, count: 1 };
                let sell = self.lens.offer("Sell", command, market.check_selling(who, shop, item, 1));
                let offers = [sell].into_iter().chain(self.reversal(who, shop, item, true)).collect();
                Some(Priced { price: market.selling_price(item, &ware).explained(), goods, offers })
            })
        });
        let watch = (self.lens.viewer == Viewer::Gm).then_some(at.watch);
        ShopView {
            id: shop,
            name: at.name.clone(),
            text: at.text.clone(),
            watch,
            wares: wares.collect(),
            bids: bids.collect(),
        }
    }

    fn ways_to_get(&self, who: Who, shop: Id, item: Id) -> Vec<Offer> {
        let (id, market) = (self.lens.stage[who].id, self.market);
        let buy = self.lens.offer(
            "Buy",
            Command::Buy { who: id, shop, item, count: 1 },
            market.check_buying(who, shop, item, 1),
        );
        let steal = self.lens.offer(
            "Try to steal it",
            Command::Steal { who: id, shop, item },
            market.check_stealing(who, shop, item),
        );
        let reversals = [true, false].into_iter().filter_map(|bought| self.reversal(who, shop, item, bought));
        [buy].into_iter().chain(reversals).chain([steal]).collect()
    }

    fn reversal(&self, who: Who, shop: Id, item: Id, bought: bool) -> Option<Offer> {
        let (_, deal) = self.market.latest_deal(who, shop, item).filter(|(_, deal)| (deal.count > 0) == bought)?;
        let label = format!("{} for {} gold", if bought { "Return it" } else { "Buy it back" }, deal.price);
        Some(self.lens.offer(
            &label,
            Command::ReverseDeal { who: deal.who, shop, item },
            self.market.check_reversing(who, shop, item),
        ))
    }
}
