//! Experience, gold and items coming and going.

use fablehowl_rules::Id;

use super::{LARGEST_AMOUNT, LivePlay};
use crate::{
    Event, Flow, Game, Presence, Role, Stack, Who, Word,
    realm::{Change, MOST_OF_AN_ITEM, counted},
    tale,
    view::Tone,
};

const MOST_LEVELS: i32 = 100;

pub(super) struct Award<'a> {
    pub experience: i32,
    pub levels: i32,
    pub gold: i32,
    pub items: &'a [Stack],
    pub carrier: Option<Id>,
    pub spoils: bool,
}

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn award(&mut self, named: &[Id], award: Award<'_>) -> Flow<()> {
        self.within("Experience", award.experience, 0..=LARGEST_AMOUNT)?;
        self.within("Gold", award.gold, 0..=LARGEST_AMOUNT)?;
        self.within("The number of levels", award.levels, 0..=MOST_LEVELS)?;
        self.check_not_practising()?;
        let is_nothing = (award.experience, award.levels, award.gold) == (0, 0, 0) && award.items.is_empty();
        let won = self.world().spoils.as_ref().filter(|_| award.spoils).map(|it| it.items.clone()).unwrap_or_default();
        for stack in Stack::merged(award.items.iter().copied()).iter().filter(|stack| !won.contains(stack)) {
            self.or_refuse(G::item_name(self.content(), stack.item))?;
        }
        match (award.spoils, &self.world().spoils) {
            (true, None) => return Err(self.refuse(tale!["That reward has already been settled."])),
            (true, Some(_)) => self.emit(Event::SpoilsSet(None)),
            (false, _) if is_nothing => return Err(self.refuse(tale!["Name something to award."])),
            (false, _) => {}
        }
        if is_nothing {
            self.tell(|_| tale!["The fight brings no reward."].tone(Tone::Quiet).for_the_gm());
            return Ok(());
        }
        let mut heroes = self.find_distinct(named)?;
        if named.is_empty() {
            heroes = self
                .world()
                .everyone()
                .filter(|who| self.stage[*who].role == Role::Hero && self.stage[*who].presence == Presence::Present)
                .collect();
        }
        let first = *heroes.first().ok_or_else(|| self.refuse(tale!["No hero is here to be rewarded."]))?;
        let shares = heroes.len() as i32;
        let (experience, gold, leftover) = (award.experience / shares, award.gold / shares, award.gold % shares);
        for who in heroes {
            if award.gold > 0 {
                self.emit(Event::GoldChanged { who: self.id(who), carried: gold, banked: 0 });
                self.tell(|_| {
                    tale![who, " gets", Word::Private(who, format!(" {gold}")), " gold."].remembered_by(who).booked()
                });
            }
            if award.experience > 0 || award.levels > 0 {
                G::advance(self, who, experience, award.levels)?;
            }
        }
        if leftover > 0 {
            self.emit(Event::PurseChanged { by: leftover });
            self.tell(|_| tale![leftover, " gold is left over for the party purse."].tone(Tone::Quiet).booked());
        }
        let carrier = award.carrier.map_or(Ok(first), |carrier| self.find(carrier))?;
        award.items.iter().try_for_each(|stack| self.give(carrier, *stack))
    }

    fn check_not_practising(&self) -> Flow<()> {
        match &self.world().fight {
            Some(fight) if fight.practice.is_some() => {
                Err(self.refuse(tale!["Nothing is won or lost in a practice fight. End it first."]))
            }
            _ => Ok(()),
        }
    }

    fn give(&mut self, who: Who, Stack { item, count }: Stack) -> Flow<()> {
        self.within("The number of items", count, 1..=MOST_OF_AN_ITEM)?;
        let name = &self.market().name(item);
        if G::lack_of_room(&self.stage, who, item, count).is_some() {
            self.change(Change::GoodsChanged { item, by: count });
            self.tell(|_| {
                tale![who, " has no room for ", counted(name, count), ", so it goes with the party's goods."]
            });
            return Ok(());
        }
        self.emit(Event::CarriedChanged { who: self.id(who), item, by: count });
        self.tell(|stage| {
            let tale = tale![who, " gets ", counted(name, count), "."].remembered_by(who);
            if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
        });
        Ok(())
    }

    pub(super) fn drop_item(&mut self, who: Who, item: Id, count: i32) -> Flow<()> {
        let name = &self.market().name(item);
        match self.stage[who].carries(item) {
            0 => return Err(self.refuse(tale![who, " is not carrying ", name, "."])),
            carried => self.within("The number to drop", count, 1..=carried)?,
        };
        self.emit(Event::CarriedChanged { who: self.id(who), item, by: -count });
        self.tell(|_| tale![who, " drops ", counted(name, count), "."].remembered_by(who));
        Ok(())
    }

    pub(super) fn change_gold(&mut self, who: Who, carried: i32, banked: i32) -> Flow<()> {
        let creature = &self.stage[who];
        self.within("The change in carried gold", carried, -creature.gold..=LARGEST_AMOUNT)?;
        self.within("The change in banked gold", banked, -creature.banked..=LARGEST_AMOUNT)?;
        self.emit(Event::GoldChanged { who: self.id(who), carried, banked });
        self.tell(|stage| {
            let tale =
                tale![who, " now carries ", stage[who].gold, " gold and has ", stage[who].banked, " banked."].booked();
            if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
        });
        Ok(())
    }
}
