//! Finding a trap, and then disarming, avoiding or risking it (H55).

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{
    Degree, Flow, Game, Stack, Table, Who,
    realm::{Change, Handling, Snare},
    tale,
    view::Tone,
};

pub(super) const MOST_TRAPS_IN_A_SPOT: usize = 5;
/// Whoever risks a trap gets by on the upper half of this.
const RISK: &str = "d6";
const RISK_SAFE_FROM: i32 = 4;

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn arm(&mut self, kind: Id, room: Option<Id>, id: Option<Id>) {
        let id = id.unwrap_or_else(|| self.table.mint(self.stage.world()));
        self.keep_snare(Snare { id, kind, room, found: false, passed: Vec::new(), baffled: Vec::new() });
    }

    fn keep_snare(&mut self, snare: Snare) {
        self.change(Change::SnareSet(Box::new(snare)));
    }

    pub(super) fn lay_trap(&mut self, kind: Id, id: Option<Id>) -> Flow<()> {
        let trap = self.entry(&G::gazetteer(self.content()).plans.traps, kind)?;
        if self.world().realm.snares_here().count() >= MOST_TRAPS_IN_A_SPOT {
            return Err(self.refuse(tale!["One spot holds at most ", MOST_TRAPS_IN_A_SPOT, " traps."]));
        }
        self.tell(|_| tale![&trap.name, " lies in wait."].tone(Tone::Quiet).for_the_gm());
        self.arm(kind, self.world().realm.room, id);
        Ok(())
    }

    /// Finding nothing reads the same whether or not there was something to find (P9).
    pub(super) fn search(&mut self, who: Who) -> Flow<()> {
        self.ask_market(|market| market.check_searching(who))?;
        let (gazetteer, realm) = (G::gazetteer(self.content()), self.world().realm.clone());
        let (test, roll) = G::test(self, who, gazetteer.customs.searching_test)?;
        let hidden = realm.snares_here().filter(|snare| !snare.found);
        let hidden = hidden.filter_map(|snare| Some((snare, gazetteer.plans.traps.get(snare.kind)?)));
        let found: Vec<_> = hidden.filter(|(_, trap)| roll.total() >= trap.find.into()).collect();
        let result = if found.is_empty() { ", and finds none." } else { "." };
        self.tell(|_| tale![who, " searches for traps", result].roll(test, &roll, who));
        for (snare, trap) in found {
            self.tell(|_| tale![who, " finds ", &trap.name, "."].tone(Tone::Help).remembered_by(who));
            self.keep_snare(Snare { found: true, ..snare.clone() });
        }
        realm.room.into_iter().for_each(|room| self.note_try(who, room));
        Ok(())
    }

    pub(super) fn handle_trap(&mut self, who: Who, id: Id, how: Handling) -> Flow<()> {
        let mut snare =
            self.ask_market(|market| market.check_handling(who, id, how).map(|(snare, _)| snare.clone()))?;
        let gazetteer = G::gazetteer(self.content());
        let (trap, customs) = (self.entry(&gazetteer.plans.traps, snare.kind)?, gazetteer.customs);
        let degree = match how {
            Handling::Disarm => {
                self.attempt(who, customs.disarming_test, trap.disarm.into(), tale!["disarm ", &trap.name])?
            }
            Handling::Avoid => {
                self.attempt(who, customs.avoiding_test, trap.avoid.into(), tale!["get by ", &trap.name])?
            }
            Handling::Risk => {
                let luck = self.roll_notation(&self.read_notation(RISK)?, Some(who), "Luck")?;
                let degree = Degree::plain(luck.total >= RISK_SAFE_FROM);
                self.tell(|_| tale![who, " risks ", &trap.name, "."].figure("Luck", luck, &[], true));
                degree
            }
        };
        match (how, degree) {
            (Handling::Disarm, Degree::Success | Degree::CriticalSuccess) => {
                self.put_behind(id, tale![&trap.name, " is harmless now."]);
                trap.salvage.map_or(Ok(()), |item| self.change_goods(0, &[Stack { item, count: 1 }]))
            }
            (Handling::Disarm, Degree::Failure) => {
                snare.baffled.push(self.id(who));
                self.keep_snare(snare);
                Ok(())
            }
            (_, Degree::Failure | Degree::CriticalFailure) => {
                self.spring(&snare, who, degree == Degree::CriticalFailure)
            }
            (_, Degree::Success | Degree::CriticalSuccess) => {
                snare.passed.push(self.id(who));
                let is_last = self.market().heroes().all(|each| snare.passed.contains(&self.id(each)));
                match is_last || degree == Degree::CriticalSuccess {
                    true => self.put_behind(id, tale!["The whole party is safely past ", &trap.name, "."]),
                    false => self.keep_snare(snare),
                }
                Ok(())
            }
        }
    }

    fn put_behind(&mut self, id: Id, line: crate::Tale) {
        self.tell(|_| line.tone(Tone::Help));
        self.change(Change::SnareGone(id));
    }

    fn spring(&mut self, snare: &Snare, who: Who, doubled: bool) -> Flow<()> {
        self.change(Change::SnareGone(snare.id));
        let Some(trap) = G::gazetteer(self.content()).plans.traps.get(snare.kind) else { return Ok(()) };
        self.tell(|_| tale![who, " sets off ", &trap.name, ". ", &trap.text].tone(Tone::Critical).remembered_by(who));
        self.befall(&trap.does, who, doubled)
    }

    pub(super) fn spring_by_hand(&mut self, id: Id, who: Option<Who>) -> Flow<()> {
        let snare = self.world().realm.snares_here().find(|snare| snare.id == id).cloned();
        let snare = snare.ok_or_else(|| self.refuse(tale!["No such trap lies here."]))?;
        if let Some(who) = who {
            return self.spring(&snare, who, false);
        }
        let line = tale![G::gazetteer(self.content()).plans.traps.name(snare.kind), " is gone."].tone(Tone::Quiet);
        self.tell(|_| if snare.found { line } else { line.for_the_gm() });
        self.change(Change::SnareGone(id));
        Ok(())
    }

    /// Returns whether a trap that nobody had found has stopped them.
    pub(super) fn blunders(&mut self, leader: Option<Who>) -> Flow<bool> {
        let Some(snare) = self.world().realm.snares_here().find(|snare| !snare.found).cloned() else {
            return Ok(false);
        };
        let who = leader.map_or_else(|| self.any_hero(), Ok)?;
        self.spring(&snare, who, false).map(|()| true)
    }
}
