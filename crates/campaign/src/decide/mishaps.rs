//! What traps and the road do to a party.

use fablehowl_rules::{Explained, Part, prose::counted};

use super::LivePlay;
use crate::{
    Flow, Game, Group, Presence, Side, Start, Who,
    realm::{Change, Mishap, Mode, Piece, RATIONS, Room},
    tale,
    view::Tone,
};

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn any_hero(&mut self) -> Flow<Who> {
        match &self.market().heroes().collect::<Vec<_>>()[..] {
            [] => Err(self.refuse(tale!["No hero is here and on their feet."])),
            heroes => Ok(heroes[self.table.pick(heroes.len())]),
        }
    }

    pub(super) fn befall(&mut self, mishap: &Mishap, victim: Who, doubled: bool) -> Flow<()> {
        let struck: Vec<Who> = if mishap.everyone { self.market().heroes().collect() } else { vec![victim] };
        if let Some(dice) = &mishap.damage {
            let amount = self.roll_damage(dice, doubled)?;
            self.wound_each(&struck, amount)?;
        }
        let standing: Vec<Who> = struck.into_iter().filter(|who| self.stage[*who].is_up()).collect();
        mishap.effect.iter().try_for_each(|effect| self.afflict_each(&standing, effect))?;
        if let Some(disease) = mishap.disease {
            standing.into_iter().try_for_each(|who| self.expose(who, disease, false))?;
        }
        if mishap.supplies > 0 {
            let lost = self.market().supplies(RATIONS, mishap.supplies.into());
            self.consume(&lost);
            self.tell(|_| tale!["The party loses ", counted(lost.count(), "ration"), "."].tone(Tone::Harm).booked());
        }
        if mishap.lames {
            self.lame_a_mount();
        }
        if mishap.splits && self.market().heroes().any(|who| who != victim) {
            self.tell(|_| {
                tale![victim, " is cut off from the others, until the GM marks them present."].tone(Tone::Note)
            });
            self.set_presence(victim, Presence::Away)?;
        }
        if mishap.delay > 0 && self.world().fight.is_none() {
            let then = self.world().clock.after(mishap.delay.into());
            self.tell(|_| tale![format!("The party is held up until {then}.")]);
            self.wait_until(then)?;
        }
        let mut foes = mishap.foes.clone();
        if mishap.alarm {
            self.tell(|_| tale!["The alarm is raised."].tone(Tone::Harm));
            foes.extend(self.rouse_the_neighbours());
        }
        self.bring_foes(&foes, Start::FoesFirst)
    }

    fn roll_damage(&mut self, dice: &str, doubled: bool) -> Flow<i32> {
        let mut value: Explained = self.roll_notation(&self.read_notation(dice)?, None, "Damage")?;
        if doubled {
            value.parts.push(Part { amount: value.total, ..Part::house("A critical failure doubles it") });
            value.total = value.total.saturating_mul(2);
        }
        let amount = value.total.max(0);
        self.tell(|_| tale!["It deals ", amount, " damage."].tone(Tone::Quiet).figure("Damage", value, &[], true));
        Ok(amount)
    }

    fn lame_a_mount(&mut self) {
        let market = self.market();
        let is_alive = |travel: crate::realm::Conveyance| travel.mode == Mode::Mounted || travel.eats > 0;
        let Some((holder, stack, _)) = market.stores().find(|(.., ware)| ware.travel.is_some_and(is_alive)) else {
            return;
        };
        let mut piece = market.realm.piece(stack.item).cloned().unwrap_or_else(|| Piece::of(stack.item, stack.item));
        let name = market.name(stack.item);
        self.tell(|_| tale![name, " goes lame, and carries nobody until it is tended at camp."].tone(Tone::Harm));
        piece.make.wear = 1;
        self.rework(holder, piece);
    }

    fn rouse_the_neighbours(&mut self) -> Vec<Group> {
        let realm = self.world().realm.clone();
        let asleep = realm.rooms_ahead().into_iter().filter(|room| !room.roused && !room.order.foes.is_empty());
        let roused = asleep.flat_map(|room| {
            self.change(Change::RoomSet(Box::new(Room { roused: true, ..room.clone() })));
            room.order.foes.clone()
        });
        roused.collect()
    }

    /// They join the fight under way, or else start one with whoever is there to fight it.
    pub(super) fn bring_foes(&mut self, foes: &[Group], start: Start) -> Flow<()> {
        foes.iter().try_for_each(|group| self.carry_out(&group.arrival()))?;
        if foes.is_empty() || self.world().fight.is_some() || self.stage.standing(Side::Party).is_empty() {
            return Ok(());
        }
        self.start_fight(&start.opening(self.world()))
    }
}
