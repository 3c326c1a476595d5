//! Players who press whatever they are offered, and answer at random.

use fablehowl_campaign::{
    Command, Input, Reply, Ruling, Sender, Shows,
    view::{Asking, Odds, Offer, Sheet},
};
use fablehowl_rules::Id;
use rand::{RngExt, seq::SliceRandom};

use super::{RandomTable, referee::check_sheet};

pub fn player(seat: Id) -> Sender {
    Sender::Player { seat, name: seat.to_string() }
}

impl<G: Shows> RandomTable<'_, G> {
    pub fn take_a_turn(&mut self) {
        let who = self.referee.campaign.world.fight.as_ref().unwrap().acting().unwrap();
        if !self.move_about(who) {
            self.press_something(who);
        }
    }

    pub fn use_a_sheet(&mut self) {
        if let Some(who) = self.anyone() {
            self.press_something(who);
        }
    }

    fn press_something(&mut self, who: Id) {
        let world = &self.referee.campaign.world;
        let seat = world.seat_of(world.find(who).unwrap());
        let sender = seat.map_or(Sender::Gm, player);
        // Odds are dear, and here they only have to be worked out without a panic.
        let odds = if self.rng.random_bool(0.01) { Odds::Exact } else { Odds::LeftOut };
        let sheet = self.referee.campaign.sheet_with(odds, sender.viewer(), who);
        // A companion of a hero's can be kept from its own player, and then the GM runs it.
        let Some(sheet) = sheet else { return drop(self.command(Command::EndTurn { who }, false)) };
        check_sheet(&sheet);
        self.coverage.read(&sheet);
        let Sheet { mut offers, facts, .. } = sheet;
        // Left to chance, a hero would do little but drop things.
        let gear = facts.gear.into_iter().flat_map(|line| line.offers);
        let all_of_it = self.rng.random_bool(0.1);
        offers.extend(gear.filter(|offer| all_of_it || self.coverage.is_new(offer)));
        offers.shuffle(&mut self.rng);
        for offer in offers.iter().take(if all_of_it { usize::MAX } else { 2 }) {
            let input = Input::Command { command: self.aimed(offer), waive: false };
            let tried = self.referee.try_out(input.clone(), &sender);
            assert_eq!(tried.is_ok(), offer.barred.is_none(), "{offer:?}\nas {input:?}\ncame to {tried:?}");
        }
        let mut open = offers.iter().filter(|offer| offer.barred.is_none());
        match open.clone().find(|offer| self.coverage.is_new(offer)).or_else(|| open.next()) {
            Some(offer) => {
                let command = self.aimed(offer);
                let sent = self.send(Input::Command { command, waive: false }, &sender);
                sent.unwrap_or_else(|why| panic!("{offer:?} was refused: {why}"));
                drop(self.answer_everything());
            }
            None => drop(self.command(Command::EndTurn { who }, false)),
        }
        if let Some(offer) = offers.iter().find(|offer| offer.barred.is_some()).filter(|_| self.rng.random_bool(0.1)) {
            let command = self.aimed(offer);
            drop(self.command(command, true));
        }
    }

    pub fn aimed(&mut self, offer: &Offer) -> Command {
        let open: Vec<_> = offer.variants.iter().filter(|variant| variant.barred.is_none()).collect();
        let variant = self.pick(&open);
        let mut command = variant.map_or(&offer.command, |variant| &variant.command).clone();
        if let (Command::Act { who, how, .. }, Some(aiming)) = (&mut command, &offer.aiming) {
            how.at = self.a_square_for(*who, offer, aiming);
        }
        if let (Command::Act { targets, .. } | Command::Provoke { targets, .. }, Some(targeting)) =
            (&mut command, &offer.targeting)
        {
            let most = variant.map_or(targeting.most, |variant| variant.most_targets);
            let mut ids: Vec<Id> = targeting.candidates.iter().map(|candidate| candidate.id).collect();
            ids = ids.repeat(if targeting.repeats { most } else { 1 });
            ids.shuffle(&mut self.rng);
            ids.truncate(self.rng.random_range(targeting.least..=most.max(targeting.least)));
            *targets = ids;
        }
        command
    }

    /// A refused answer withdraws its command. Now and then the GM changes the table while a question is open.
    pub fn answer_everything(&mut self) -> Result<(), String> {
        while let Some(question) = self.referee.open_question() {
            if let Some(who) = self.anyone().filter(|_| self.rng.random_bool(0.03)) {
                let edit = if self.rng.random() {
                    Command::Wound { who: vec![who], amount: 40 }
                } else {
                    Command::Remove { who }
                };
                self.send(Input::Command { command: edit, waive: false }, &Sender::Gm).unwrap();
                continue;
            }
            let reply = match question.asking.unwrap() {
                Asking::Choice { options, .. } => Reply::Option(self.pick(&options).unwrap().id),
                Asking::Number { .. } => Reply::Number(self.rng.random_range(0..60)),
                Asking::Dice { sides: 0, .. } => Reply::Roll,
                Asking::Dice { count, sides } => {
                    Reply::Faces((0..count).map(|_| self.rng.random_range(1..=sides as i32)).collect())
                }
                Asking::Ruling => Reply::Ruling(Box::new(self.a_ruling())),
            };
            if let Err(why) = self.send(Input::Answer { question: question.id.clone(), reply }, &Sender::Gm) {
                self.send(Input::Withdraw { question: question.id }, &Sender::Gm).unwrap();
                return Err(why);
            }
        }
        Ok(())
    }

    fn a_ruling(&mut self) -> Ruling {
        Ruling {
            cost: self.pick(&self.catalog.costs).unwrap().id,
            test: self.pick(&self.catalog.tests).map(|test| test.id),
            difficulty: self.rng.random_range(0..20),
            targets: self.anyone().into_iter().collect(),
            damage: self.rng.random_bool(0.5).then(|| "2d6 - 3".to_owned()),
            healing: self.rng.random_bool(0.3).then(|| "1d8".to_owned()),
            effect: self.rng.random_bool(0.5).then(|| self.an_effect()),
        }
    }
}
