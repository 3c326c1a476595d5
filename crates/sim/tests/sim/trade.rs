//! Whatever players do at camp, the books balance.

use std::{collections::BTreeMap, sync::Arc};

use fablehowl_campaign::{Campaign, Command, Game, Input, MemoryHistory, Role, Sender, Shows, Viewer, World};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::Id;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

struct Town<G: Shows> {
    campaign: Campaign<G>,
    heroes: Vec<Id>,
    rng: Pcg64Mcg,
}

impl<G: Shows> Town<G> {
    /// The sample's party, well off, among every shop of the starter pack.
    fn new(seed: u64) -> Self {
        let content = Arc::new(G::load(&[G::starter_pack()]).unwrap());
        let mut town =
            Self { campaign: Campaign::new(content.clone()), heroes: Vec::new(), rng: Pcg64Mcg::seed_from_u64(seed) };
        let sample = G::samples(&content).iter().next().unwrap();
        sample
            .commands
            .iter()
            .filter(|it| matches!(it, Command::AddHero { .. }))
            .for_each(|it| assert!(town.send(it.clone())));
        assert!(town.try_to(json!({ "do": "award", "gold": 40_000 })));
        assert!(town.try_to(json!({ "do": "set_place", "place": { "name": "Town", "bank": true }, "go": true })));
        for shop in G::gazetteer(&content).plans.shops.iter() {
            assert!(town.try_to(json!({ "do": "open_shop", "kind": shop.id })));
        }
        town.heroes = town.world().creatures.iter().filter(|it| it.role == Role::Hero).map(|it| it.id).collect();
        town
    }

    fn world(&self) -> &World<G> {
        &self.campaign.world
    }

    fn send(&mut self, command: Command) -> bool {
        self.take(Input::Command { command, waive: false })
    }

    fn take(&mut self, input: Input) -> bool {
        let handled = self.campaign.handle(input, &Sender::Gm, &MemoryHistory::default(), &mut self.rng);
        handled.map(|handled| self.campaign = handled.next).is_ok()
    }

    fn try_to(&mut self, command: Value) -> bool {
        self.send(serde_json::from_value(command).unwrap())
    }

    fn gold(&self) -> i32 {
        self.world().purse + self.world().creatures.iter().map(|it| it.gold + it.banked).sum::<i32>()
    }

    fn party_items(&self) -> BTreeMap<Id, i32> {
        tally(
            self.world()
                .creatures
                .iter()
                .flat_map(|it| &it.carried)
                .chain(&self.world().realm.goods)
                .map(|it| (self.world().realm.base_of(it.item), it.count)),
        )
    }

    fn all_items(&self) -> BTreeMap<Id, i32> {
        let realm = &self.world().realm;
        let stock = realm.shops.iter().flat_map(|shop| &shop.stock).map(|it| (realm.base_of(it.item), it.count));
        tally(stock.chain(self.party_items()))
    }

    /// Presses a button of the camp, hands something on or moves prices. Returns whether anything was done.
    fn meddle(&mut self) -> bool {
        let (who, other) = (*self.heroes.choose(&mut self.rng).unwrap(), *self.heroes.choose(&mut self.rng).unwrap());
        let camp = self.campaign.camp(Viewer::Gm, Some(who));
        let (shopper, gold) = (camp.shopper.unwrap(), self.rng.random_range(-50..200));
        let own = shopper.carried.choose(&mut self.rng).map(|it| json!({ "item": it.item }));
        let shared = camp.goods.choose(&mut self.rng).map(|it| json!({ "item": it.item }));
        let event = camp.plans.unwrap().events.choose(&mut self.rng).unwrap().kind;
        match self.rng.random_range(0..20) {
            0 => self.try_to(json!({ "do": "bank", "who": who, "gold": gold })),
            1 => self.try_to(json!({ "do": "hand_over", "who": who, "to": other, "gold": gold, "items": own })),
            2 => self.try_to(json!({ "do": "hand_over", "who": who, "gold": gold, "items": own })),
            3 => self.try_to(json!({ "do": "take", "who": who, "gold": gold, "items": shared })),
            4 => {
                self.try_to(json!({ "do": "begin_event", "kind": event }))
                    || self.try_to(json!({ "do": "end_event", "kind": event }))
            }
            5 => self.try_to(json!({ "do": "haggle", "who": who })),
            turn => {
                let shop = camp.shops.choose(&mut self.rng).unwrap();
                let line = if turn < 13 { &shop.wares } else { &shop.bids }.choose(&mut self.rng);
                let Some(offer) = line.and_then(|line| line.offers.choose(&mut self.rng)) else { return false };
                let done = self.send(offer.command.clone());
                assert_eq!(done, offer.barred.is_none(), "{offer:?}");
                done
            }
        }
    }
}

fn tally(stacks: impl Iterator<Item = (Id, i32)>) -> BTreeMap<Id, i32> {
    let mut tally = BTreeMap::new();
    stacks.for_each(|(item, count)| *tally.entry(item).or_default() += count);
    tally
}

/// P17, H61: items are only ever moved, gold moves only by the price of a deal, and no round trip gains.
fn the_books_balance<G: Shows>() {
    for seed in 0..4 {
        let mut town = Town::<G>::new(seed);
        let (gold, items, mut done) = (town.gold(), town.all_items(), 0);
        for _ in 0..250 {
            done += i32::from(town.meddle());
            let deals = &town.world().realm.day.deals;
            assert_eq!(town.all_items(), items);
            assert_eq!(town.gold(), gold - deals.iter().map(|deal| deal.price * deal.count).sum::<i32>());
            for (bought, sold) in deals.iter().flat_map(|bought| deals.iter().map(move |sold| (bought, sold))) {
                let is_a_round_trip = bought.item == sold.item && bought.count > 0 && sold.count < 0;
                assert!(!is_a_round_trip || sold.price <= bought.price, "{bought:?} {sold:?}");
            }
        }
        assert!(done > 60, "only {done} things were done");
    }
}

/// `troubles` sets more things going that fall due on the way.
fn skipping_equals_stepping<G: Shows>(troubles: impl Fn(&mut Town<G>) -> Vec<Value>) -> World<G> {
    let mut skipped = Town::<G>::new(9);
    (0..120).for_each(|_| _ = skipped.meddle());
    troubles(&mut skipped).into_iter().for_each(|it| assert!(skipped.try_to(it.clone()), "{it}"));
    let mut stepped = Town { campaign: skipped.campaign.clone(), heroes: Vec::new(), rng: skipped.rng.clone() };
    assert!(!skipped.world().realm.upheavals.is_empty() && !skipped.world().realm.day.deals.is_empty());
    assert!(skipped.try_to(json!({ "do": "pass_time", "minutes": 1000 * 24 * 60 })));
    (0..1000).for_each(|_| assert!(stepped.try_to(json!({ "do": "pass_time", "minutes": 24 * 60 }))));
    assert_eq!(skipped.world(), stepped.world());
    assert!(skipped.world().realm.upheavals.is_empty() && skipped.world().realm.day.deals.is_empty());
    skipped.campaign.world
}

#[test]
fn gold_and_items_are_conserved() {
    the_books_balance::<Hoe>();
    the_books_balance::<Fofl>();
}

#[test]
fn skipping_a_thousand_days_equals_stepping_through_them() {
    let world = skipping_equals_stepping::<Hoe>(|town| {
        let diseases = Hoe::gazetteer(&town.campaign.content).plans.diseases.iter().zip(town.heroes.iter().cycle());
        diseases.map(|(it, who)| json!({ "do": "expose", "who": [who], "disease": it.id, "certain": true })).collect()
    });
    assert!(world.realm.ailments.iter().all(|ailment| ailment.worsens.is_none()));

    let world = skipping_equals_stepping::<Fofl>(|town| {
        let (who, items) = (town.heroes[0], ["vampire-blood", "vitrulian-flower"].map(|it| json!({ "item": it })));
        assert!(town.take(Input::SetHabit { who, habit: Id::known("withering"), answer: Id::known("strength") }));
        vec![
            json!({ "do": "award", "carrier": who, "items": items }),
            json!({ "do": "act", "who": who, "action": "vampire-blood" }),
            json!({ "do": "wound", "who": [who], "amount": 10_000 }),
            json!({ "do": "confirm_death", "who": who }),
        ]
    });
    assert!(world.creatures[0].body.vampirism.is_some());
    assert!(world.realm.pieces.iter().any(|piece| piece.is_spoiled(world.clock)));
}
