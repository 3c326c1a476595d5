//! Journeys, day by day (H72).

use fablehowl_rules::{Id, prose::counted};

use super::{LARGEST_AMOUNT, LivePlay};
use crate::{
    Event, Flow, Game, Who,
    realm::{A_DAY, Change, FODDER, Journey, Mode, RATIONS, Road, RoadOrder},
    tale,
    view::Tone,
};

const LONGEST_ROAD: i32 = 365;

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn set_road(&mut self, order: &RoadOrder) -> Flow<()> {
        let (from, to, realm) = (self.find_place(order.from)?, self.find_place(order.to)?, self.world().realm.clone());
        let has_twice = |mode: &Mode| order.ways.iter().filter(|way| way.mode == *mode).count() > 1;
        if from.id == to.id || order.ways.is_empty() || Mode::ALL.iter().any(has_twice) {
            return Err(
                self.refuse(tale!["A road joins two places, and has at least one way of travel and none twice."])
            );
        }
        for way in &order.ways {
            self.within("The number of days", way.days, 0..=LONGEST_ROAD)?;
            self.within("A fare", way.fare.unwrap_or(0), 0..=LARGEST_AMOUNT)?;
        }
        order.table.map(|table| self.entry(&G::gazetteer(self.content()).plans.tables, table)).transpose()?;
        let id = self.id_among(order.id, &realm.roads.iter().map(|road| road.id).collect::<Vec<_>>(), "roads")?;
        self.tell(|_| tale!["A road joins ", from.name, " and ", to.name, "."].tone(Tone::Quiet).for_the_gm());
        let (order, known) = (RoadOrder { id: Some(id), ..order.clone() }, realm.road(id).is_some_and(|old| old.known));
        self.change(Change::RoadSet(Box::new(Road { id, order, known })));
        Ok(())
    }

    pub(super) fn remove_road(&mut self, id: Id) -> Flow<()> {
        self.world().realm.road(id).ok_or_else(|| self.refuse(tale!["There is no such road."]))?;
        self.tell(|_| tale!["A road is off the map."].tone(Tone::Quiet).for_the_gm());
        self.change(Change::RoadRemoved(id));
        Ok(())
    }

    pub(super) fn set_out(&mut self, id: Id, mode: Mode, skip: bool) -> Flow<()> {
        self.need_peace()?;
        let (road, way, to, fare) = self.ask_market(|market| {
            market.find_way(id, mode).map(|(road, way, to, fare)| (road.clone(), way, to, fare))
        })?;
        self.heed_market(|market| market.check_setting_out(&road, way, fare, skip))?;
        let (from, name) = (self.world().realm.here.unwrap_or(to), self.find_place(to)?.name);
        self.tell(|_| tale!["The party sets out for ", name, " ", mode.label(), "."].tone(Tone::Heading).newsworthy());
        for who in self.market().heroes().filter(|_| fare > Some(0)).collect::<Vec<_>>() {
            let paid = fare.unwrap_or(0).min(self.stage[who].gold);
            self.emit(Event::GoldChanged { who: self.id(who), carried: -paid, banked: 0 });
            self.tell(|_| tale![who, " pays a fare of ", paid, " gold."].tone(Tone::Quiet).booked());
        }
        self.leave_room();
        self.change(Change::Moved(None));
        let (carried, ahead) = (fare.is_some(), way.days * A_DAY);
        let mut journey =
            Journey { road: id, from, to, mode, carried, behind: 0, ahead, days: 0, turned_back: false, halted: None };
        while skip && journey.ahead > 0 {
            self.march(&mut journey)?;
        }
        self.go_on(journey)
    }

    fn find_journey(&self) -> Flow<Journey> {
        self.need_peace()?;
        self.world().realm.journey.clone().ok_or_else(|| self.refuse(tale!["The party is not on a journey."]))
    }

    pub(super) fn travel_on(&mut self) -> Flow<()> {
        let mut journey = self.find_journey()?;
        self.heed_market(|market| market.check_moving_on())?;
        if self.blunders(None)? {
            return Ok(());
        }
        if journey.ahead > 0 {
            self.march(&mut journey)?;
            self.world()
                .realm
                .road(journey.road)
                .and_then(|road| road.order.table)
                .map(|it| self.meet(it))
                .transpose()?;
        }
        self.go_on(journey)
    }

    pub(super) fn turn_back(&mut self) -> Flow<()> {
        let old @ Journey { from, to, behind, ahead, turned_back, .. } = self.find_journey()?;
        self.tell(|_| tale!["The party turns back."].newsworthy());
        self.go_on(Journey { from: to, to: from, behind: ahead, ahead: behind, turned_back: !turned_back, ..old })
    }

    /// They arrive once no ground and no fight is left.
    fn go_on(&mut self, journey: Journey) -> Flow<()> {
        if journey.ahead > 0 || self.world().fight.is_some() {
            self.change(Change::JourneySet(Box::new(journey)));
            return Ok(());
        }
        if let Some(road) = self.world().realm.road(journey.road).filter(|road| !road.known && !journey.turned_back) {
            self.change(Change::RoadSet(Box::new(Road { known: true, ..road.clone() })));
        }
        self.go_to_place(Some(journey.to))
    }

    /// One march a day, so a second waits for the morning.
    fn march(&mut self, journey: &mut Journey) -> Flow<()> {
        let (now, hours) = (self.world().clock, G::gazetteer(self.content()).customs.hours_of_march);
        let start = journey.halted.map_or(now, |halted| halted.next_morning().max(now));
        journey.days += 1;
        self.tell(|_| tale!["Day ", journey.days, " on the road."].tone(Tone::Quiet));
        self.wait_until(start.after(i64::from(hours) * 60))?;
        let ground = if journey.carried { A_DAY } else { self.eat().map(|()| self.feed_the_mounts(journey.mode))? };
        let covered = ground.min(journey.ahead);
        (journey.behind, journey.ahead) = (journey.behind + covered, journey.ahead - covered);
        journey.halted = Some(self.world().clock);
        Ok(())
    }

    /// Hunger never fells anyone.
    fn eat(&mut self) -> Flow<()> {
        let heroes: Vec<Who> = self.market().heroes().collect();
        let food = self.market().supplies(RATIONS, heroes.len() as i32);
        self.consume(&food);
        if food.count() > 0 {
            self.tell(|_| tale!["The party eats ", counted(food.count(), "ration"), "."].tone(Tone::Quiet).booked());
        }
        for &who in &heroes[food.count() as usize..] {
            let cost = G::gazetteer(self.content()).customs.hunger.of_up(G::most_health(&self.stage, who));
            self.tell(|_| tale![who, " goes hungry."].tone(Tone::Harm));
            Some(cost.min(self.stage.health(who) - 1))
                .filter(|cost| *cost > 0)
                .map(|it| G::harm(self, who, it))
                .transpose()?;
        }
        Ok(())
    }

    /// Returns the ground covered: half, if the mounts go hungry or have become too few.
    fn feed_the_mounts(&mut self, mode: Mode) -> i32 {
        let Some(train) = self.market().train(mode) else {
            if matches!(mode, Mode::Foot | Mode::Magic) {
                return A_DAY;
            }
            self.tell(|_| tale!["Not everyone can ride, and the party makes half its pace."].tone(Tone::Harm));
            return A_DAY / 2;
        };
        let fodder = self.market().supplies(FODDER, train.eats);
        self.consume(&fodder);
        if fodder.count() < train.eats {
            self.tell(|_| tale!["The animals go hungry, and make half their pace."].tone(Tone::Harm));
            return train.pace / 2;
        }
        if train.eats > 0 {
            self.tell(|_| tale!["The animals eat ", train.eats, " fodder."].tone(Tone::Quiet).booked());
        }
        train.pace
    }

    fn meet(&mut self, table: Id) -> Flow<()> {
        let Some(table) = G::gazetteer(self.content()).plans.tables.get(table) else { return Ok(()) };
        let faces = || table.rows.iter().flat_map(|row| std::iter::repeat_n(row, row.weight as usize));
        let roll = self.roll_notation(&self.read_notation(&format!("d{}", faces().count()))?, None, "Encounter")?;
        let Some(row) = faces().nth(roll.total as usize - 1) else { return Ok(()) };
        self.tell(|_| {
            tale!["The GM rolls on ", &table.name, "."]
                .figure("Encounter", roll, &[], true)
                .tone(Tone::Quiet)
                .for_the_gm()
        });
        self.tell(|_| tale![&row.text].newsworthy());
        let who = self.any_hero()?;
        let passed =
            row.test.map(|test| self.attempt(who, test, row.difficulty.into(), tale!["see to it"])).transpose()?;
        let passed = passed.map(|degree| degree.succeeds());
        if passed != Some(false) && (row.gold > 0 || !row.items.is_empty()) {
            self.change_goods(row.gold.into(), &row.items)?;
        }
        if passed == Some(true) { Ok(()) } else { self.befall(&row.does, who, false) }
    }
}
