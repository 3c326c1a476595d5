//! A GM who favours what has not been seen yet, and otherwise does anything at all.

use std::collections::BTreeMap;

use fablehowl_campaign::{
    Build, Campaign, Chosen, Command, EffectOrder, How, Input, Lasts, Life, Opponent, Outcome, Presence, Role, Sender,
    Shows, Side, Stack, Veil, Viewer,
    view::{BuildStep, BuilderView, Catalog, EntryKind, Odds, StepKind},
};
use fablehowl_rules::{Id, Percent};
use rand::{RngExt, seq::SliceRandom};

use super::{RandomTable, players::player};

/// By class, and by each system that the first class may take: the builder at the top level, with only that chosen.
pub fn builders<G: Shows>(campaign: &Campaign<G>, catalog: &Catalog) -> BTreeMap<Id, BuilderView> {
    let builder =
        |build: &Build| campaign.builder(Viewer::Gm, Some(build), Some(catalog.top_level), None, &[]).unwrap();
    let steps = builder(&Build::default()).steps;
    let options = steps.iter().flat_map(|step| step.options.iter().map(|option| (step.id, &option.entry)));
    let classes = options.filter(|(_, entry)| entry.kind == EntryKind::Class);
    let mut builds: Vec<_> = classes.map(|(step, it)| (it.id, Build([(step, Chosen::One(it.id))].into()))).collect();
    let first = builds[0].1.clone();
    for step in builder(&first).steps.iter().filter(|step| step.id.as_str() == "system") {
        for system in step.options.iter().map(|option| option.entry.id) {
            let mut build = first.clone();
            build.set("system", Chosen::One(system));
            builds.push((system, build));
        }
    }
    builds.iter().map(|(id, build)| (*id, builder(build))).collect()
}

impl<G: Shows> RandomTable<'_, G> {
    pub fn anyone(&mut self) -> Option<Id> {
        let ids: Vec<Id> = self.referee.campaign.world.creatures.iter().map(|creature| creature.id).collect();
        self.pick(&ids)
    }

    fn an_entry(&mut self, kind: EntryKind) -> Id {
        let all: Vec<Id> = self.catalog.entries.iter().filter(|it| it.kind == kind).map(|it| it.id).collect();
        self.favour_the_new(&all)
    }

    fn favour_the_new(&mut self, all: &[Id]) -> Id {
        let new: Vec<Id> = all.iter().copied().filter(|id| !self.coverage.has(*id)).collect();
        self.pick(&new).or_else(|| self.pick(all)).unwrap()
    }

    pub fn gather_a_party(&mut self) {
        let (ready_made, level) = (self.an_entry(EntryKind::Hero), self.rng.random_range(1..=self.catalog.top_level));
        self.coverage.meet(ready_made);
        let (name, id) = (Some("Hero".to_owned()), None);
        let hero = Command::AddHero { name, build: None, ready_made: Some(ready_made), level: Some(level), id };
        self.command(hero, false).unwrap();
        (0..2).for_each(|_| self.add_a_prodigy());
        for carrier in self.referee.campaign.world.creatures.iter().map(|it| it.id).collect::<Vec<_>>() {
            self.award(carrier, 3).unwrap();
            let effect = self.an_effect();
            drop(self.command(Command::AddEffect { who: vec![carrier], effect }, false));
        }
        let (who, seat) = (self.anyone().unwrap(), player(Id::known("mira")));
        self.send(Input::Command { command: Command::ClaimHero { who }, waive: false }, &seat).unwrap();
        let on = self.rng.random_bool(0.15);
        self.send(Input::SetRealDice { on }, &Sender::Gm).unwrap();
    }

    /// A suggested build at the top level, whose lists are swapped, by the GM's leave, for entries not yet used.
    fn add_a_prodigy(&mut self) {
        let classes: Vec<Id> = self.builders.keys().copied().collect();
        let class = self.favour_the_new(&classes);
        self.coverage.meet(class);
        let (view, level) = (&self.builders[&class], Some(self.catalog.top_level));
        let mut build = view.suggested.clone().unwrap();
        let is_a_list = |step: &&BuildStep| {
            step.kind == StepKind::Many || step.options.iter().any(|option| option.entry.kind == EntryKind::Spell)
        };
        for step in view.steps.iter().filter(is_a_list) {
            let mut new: Vec<Id> = step.options.iter().map(|option| option.entry.id).collect();
            new.shuffle(&mut self.rng);
            new.sort_by_key(|id| self.coverage.has(*id));
            build.set(step.id.as_str(), Chosen::Many(new.into_iter().take(10).collect()));
        }
        let name = Some("Prodigy".to_owned());
        self.command(Command::AddHero { name, build: Some(build), ready_made: None, level, id: None }, true).unwrap();
    }

    fn award(&mut self, carrier: Id, items: usize) -> Result<(), String> {
        let items = (0..items).map(|_| Stack { item: self.an_entry(EntryKind::Item), count: 1 }).collect();
        let (experience, levels) = if self.catalog.uses_experience { (900, 0) } else { (0, 1) };
        let (carrier, spoils) = (Some(carrier), self.referee.campaign.world.spoils.is_some());
        self.command(Command::Award { who: Vec::new(), experience, levels, gold: 5000, items, carrier, spoils }, false)
    }

    fn add_creatures(&mut self, leader: Option<Id>) -> Result<(), String> {
        let (creature, count) = (self.an_entry(EntryKind::Creature), self.rng.random_range(1..=2));
        self.command(
            Command::AddCreatures {
                creature,
                count,
                side: None,
                name: None,
                veil: None,
                leader,
                id: None,
                strength: None,
            },
            false,
        )?;
        self.coverage.meet(creature);
        Ok(())
    }

    pub fn start_a_fight(&mut self) {
        let creatures = self.referee.campaign.world.creatures.clone();
        for hero in creatures.iter().filter(|it| it.role == Role::Hero && it.life != Life::Standing) {
            self.command(Command::Revive { who: hero.id, health: 1000 }, false).unwrap();
        }
        let foes = creatures.iter().filter(|it| it.side == Side::Foes && it.is_up()).count();
        (foes..2).for_each(|_| self.add_creatures(None).unwrap());
        let first = self.anyone().filter(|_| self.catalog.uses_opener);
        let (opener, sneakers) =
            if self.rng.random_bool(0.7) { (first, Vec::new()) } else { (None, Vec::from_iter(first)) };
        let practice = self.rng.random_bool(0.1);
        drop(self.command(Command::StartFight { fighters: Vec::new(), opener, sneakers, practice }, false));
    }

    pub fn an_effect(&mut self) -> EffectOrder {
        let spans =
            [Lasts::Rounds(1), Lasts::Rounds(3), Lasts::Minutes(30), Lasts::NextTurn, Lasts::Fight, Lasts::Rest];
        EffectOrder {
            kind: self.an_entry(EntryKind::Effect),
            label: None,
            strength: self.rng.random_range(0..12),
            lasts: self.pick(&spans).unwrap(),
            source: self.anyone().filter(|_| self.rng.random_bool(0.5)),
        }
    }

    /// Any of it may be refused. None of it may break anything.
    pub fn meddle(&mut self) {
        let (Some(who), Some(other)) = (self.anyone(), self.anyone()) else { return };
        let (amount, test) = (self.rng.random_range(0..150), self.pick(&self.catalog.tests).unwrap().id);
        let (yes, waive) = (self.rng.random_bool(0.5), self.rng.random_bool(0.3));
        let command = match self.rng.random_range(0..25) {
            0 | 1 => Command::Wound { who: vec![who], amount },
            2 => Command::Heal { who: vec![who, other], amount },
            3..=6 => Command::AddEffect { who: vec![who], effect: self.an_effect() },
            7 => Command::Revive { who, health: amount },
            8 => Command::ConfirmDeath { who },
            9 => Command::Remove { who },
            10 => Command::SetPresence { who, presence: if yes { Presence::Away } else { Presence::Present } },
            11 => {
                let side = self.pick(&[Side::Party, Side::Foes, Side::Bystanders]).unwrap();
                Command::SetSide { who, side, leader: yes.then_some(other) }
            }
            12 => Command::SetVeil { who, veil: Veil { hidden: yes, alias: Some("Shape".to_owned()), numbers: true } },
            13 => {
                let mut order = self.referee.view(Viewer::Onlooker).fight.map(|fight| fight.order).unwrap_or_default();
                order.shuffle(&mut self.rng);
                Command::Reorder { order }
            }
            14 => {
                let outcomes = [Outcome::Victory, Outcome::Defeat, Outcome::Escaped, Outcome::FoesEscaped];
                Command::EndFight { outcome: self.pick(&outcomes).unwrap() }
            }
            15 => Command::Improvise { who, text: "Swing from the lamp".to_owned(), ruling: None },
            16 => {
                let against = yes.then_some(Opponent { who: other, test });
                Command::Check { who, test, difficulty: Some(amount / 5), against, secret: waive, ask: false }
            }
            17 => {
                let sheet = self.referee.campaign.sheet_with(Odds::LeftOut, Viewer::Gm, who).unwrap();
                let numbers = sheet.facts.groups.iter().flat_map(|group| &group.numbers);
                let number = self.pick(&numbers.filter_map(|number| number.key).collect::<Vec<_>>()).unwrap();
                Command::Override { who, number, to: Some(amount / 3 - 10) }
            }
            18 => {
                let kind = self.pick(&self.catalog.rests).map(|rest| rest.id);
                Command::Rest { kind, quality: Some(Percent::clamped(amount)), price: amount }
            }
            19 if yes => Command::PassTime { minutes: amount },
            19 => Command::PassRounds { rounds: Some(amount / 30).filter(|rounds| *rounds > 0) },
            20 => {
                let builder = self.referee.campaign.builder(Viewer::Gm, None, None, Some(who), &[]);
                let Some(build) = builder.and_then(|builder| builder.suggested) else { return };
                Command::LevelUp { who, build }
            }
            21 => {
                Command::Act { who, action: self.an_entry(EntryKind::Spell), targets: vec![other], how: How::default() }
            }
            22 => Command::Equip { who, item: self.an_entry(EntryKind::Item), slot: None },
            23 => return drop(self.award(who, 2)),
            _ => return drop(self.add_creatures(yes.then_some(who))),
        };
        drop(self.command(command, waive));
    }
}
