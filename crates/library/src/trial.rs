//! "Try it": a few rounds against a dummy, on a table of their own, with the same commands that the GM would give.

use std::sync::Arc;

use fablehowl_campaign::{
    Campaign, Command, Entry, Input, MemoryHistory, Reply, Sender, Shows, Viewer,
    view::{Asking, Line, Offer, Tone},
};
use fablehowl_rules::{Id, pack::Standing};
use rand::Rng;
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    Change, Library, Slip, Table,
    pack::{Key, Written},
    wording::Trial,
};

const ROUNDS: i32 = 4;
/// These bound a tryout whatever the entry does.
const MOST_TURNS: usize = 40;
const MOST_QUESTIONS: usize = 20;
const TESTER: &str = "tryout-tester";
const DUMMY: &str = "tryout-dummy";

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Tryout {
    pub slips: Vec<Slip>,
    /// What its first use was likely to do.
    pub odds: Vec<String>,
    pub log: Vec<Line>,
}

impl<G: Shows> Library<G> {
    pub fn try_out(&self, section: Id, entry: Table, rng: &mut dyn Rng) -> Tryout {
        self.bout(section, entry, rng).unwrap_or_else(|slips| Tryout { slips, ..Tryout::default() })
    }

    fn bout(&self, section: Id, entry: Table, rng: &mut dyn Rng) -> Result<Tryout, Vec<Slip>> {
        let wording = Self::wording();
        let trial = wording
            .form_of(section.as_str())?
            .trial
            .ok_or_else(|| Slip::plain("This kind of entry cannot be tried."))?;
        let proposal = self.propose(&Change::SaveEntry { section, entry: entry.clone() }, None)?;
        let id = proposal.subject.as_ref().map_or(section, |(_, id)| *id);
        let mut tester = wording.tester.clone();
        match trial {
            Trial::Grant => tester.extend([("grants".to_owned(), json!([id]))]),
            Trial::Carry => tester.extend([("carried".to_owned(), json!([{ "item": id, "count": ROUNDS }]))]),
            Trial::Borrow => {
                let standing = wording.shown.get("standing").into_iter().flatten();
                tester.extend(standing.filter_map(|key| Some((key.clone(), entry.get(key)?.clone()))));
            }
            _ => {}
        }
        let cast = [(TESTER, tester), (DUMMY, wording.dummy.clone())].map(|(id, mut creature)| -> (Key, Table) {
            creature.insert("id".to_owned(), id.into());
            (("creature".to_owned(), Id::known(id)), creature)
        });
        let cast =
            Written { entries: cast.into(), ..Written::default() }.titled("tryout", "Tryout", G::ID).to_pack("tryout");
        let content =
            G::load(&[proposal.packs.sources(), vec![cast.source.clone()]].concat()).map_err(Slip::in_files)?;
        let mut yard = Yard { campaign: Campaign::<G>::new(Arc::new(content)), rng, tryout: Tryout::default() };
        match trial {
            Trial::Spring | Trial::Infect => yard.befall(trial, id),
            _ => yard.fight(trial, id),
        }
        .map_err(Slip::plain)?;
        Ok(yard.tryout)
    }
}

struct Yard<'r, G: Shows> {
    campaign: Campaign<G>,
    rng: &'r mut dyn Rng,
    tryout: Tryout,
}

impl<G: Shows> Yard<'_, G> {
    fn take(&mut self, input: Input) -> Result<(), String> {
        let handled = self.campaign.handle(input, &Sender::Gm, &MemoryHistory::default(), self.rng);
        let handled = handled.map_err(|failure| failure.to_string())?;
        for entry in handled.entries {
            let Entry::Step(step) = entry else { continue };
            self.tryout.log.extend(step.record.entry(Viewer::Gm, false).into_iter().flat_map(|entry| entry.lines));
        }
        self.campaign = handled.next;
        Ok(())
    }

    /// Each question gets the answer that is advised.
    fn obey(&mut self, command: Command, waive: bool) -> Result<(), String> {
        self.take(Input::Command { command, waive })?;
        for _ in 0..MOST_QUESTIONS {
            let Some(question) = self.campaign.questions(&self.campaign.stage(), Viewer::Gm).pop() else { break };
            let reply = match question.asking {
                Some(Asking::Choice { options, .. }) => {
                    options.iter().min_by_key(|it| !it.advised).map(|it| Reply::Option(it.id))
                }
                Some(Asking::Number { suggested, .. }) => Some(Reply::Number(suggested.unwrap_or(10))),
                _ => None,
            };
            self.take(Input::Answer { question: question.id, reply: reply.unwrap_or(Reply::Roll) })?;
        }
        Ok(())
    }

    fn order(&mut self, command: Value) -> Result<(), String> {
        self.obey(serde_json::from_value(command).map_err(|error| error.to_string())?, false)
    }

    /// A trap or a disease wants a hero to befall.
    fn befall(&mut self, trial: Trial, id: Id) -> Result<(), String> {
        let cards = G::catalog(&self.campaign.content).entries;
        let hero = cards.iter().filter(|it| it.section == "hero").min_by_key(|it| it.standing != Standing::Offered);
        self.order(json!({ "do": "add_hero", "ready_made": hero.map(|it| it.id), "id": DUMMY, "name": "The dummy" }))?;
        self.tryout.log.clear();
        if trial == Trial::Spring {
            self.order(json!({ "do": "lay_trap", "trap": id }))?;
            let snare = self.campaign.world.realm.snares_here().next().map(|snare| snare.id);
            return self.order(json!({ "do": "spring_trap", "trap": snare, "who": DUMMY }));
        }
        self.order(json!({ "do": "expose", "who": [DUMMY], "disease": id, "certain": true }))?;
        self.order(json!({ "do": "pass_time", "minutes": 30 * 24 * 60 }))
    }

    fn fight(&mut self, trial: Trial, id: Id) -> Result<(), String> {
        let tester = if trial == Trial::Fight { id.as_str() } else { TESTER };
        self.order(json!({ "do": "add_creatures", "creature": tester, "id": TESTER, "side": "party" }))?;
        self.order(json!({ "do": "add_creatures", "creature": DUMMY, "id": DUMMY }))?;
        if G::USES_GRID {
            self.order(json!({ "do": "set_grid", "on": false }))?;
        }
        // Healing needs something to heal.
        if matches!(trial, Trial::Grant | Trial::Carry) {
            self.order(json!({ "do": "wound", "who": [TESTER], "amount": 20 }))?;
        }
        self.tryout.log.clear();
        if trial == Trial::Carry {
            // Not every item can be worn.
            drop(self.order(json!({ "do": "equip", "who": TESTER, "item": id })));
        }
        self.order(json!({ "do": "start_fight" }))?;
        if trial == Trial::Afflict {
            let effect = json!({ "kind": id, "strength": 3, "lasts": { "rounds": ROUNDS - 1 }, "source": DUMMY });
            self.order(json!({ "do": "add_effect", "who": [TESTER], "effect": effect }))?;
        }
        let mut is_used = false;
        for _ in 0..MOST_TURNS {
            let world = &self.campaign.world;
            let round = world.fight.as_ref().map(|fight| fight.round).filter(|round| *round <= ROUNDS);
            let Some((round, who)) = round.zip(world.acting().map(|who| world[who].id)) else { break };
            if who.as_str() == TESTER && trial != Trial::Fight && self.use_it(id, is_used) {
                is_used = true;
                let world = &self.campaign.world;
                let is_still_acting = world.acting().is_some_and(|acting| world[acting].id == who);
                if !is_still_acting || world.fight.as_ref().is_some_and(|fight| fight.round != round) {
                    continue;
                }
            }
            self.order(json!({ "do": "play_for_me", "who": who }))?;
        }
        self.tryout.log.pop_if(|line| line.tone == Tone::Heading);
        Ok(())
    }

    /// Takes the entry's own action, if it has one. The first time, whatever rule bars it is waived.
    fn use_it(&mut self, id: Id, is_used: bool) -> bool {
        let offers = self.campaign.sheet(Viewer::Gm, Id::known(TESTER)).map(|sheet| sheet.offers).unwrap_or_default();
        let is_its = |offer: &&Offer| matches!(offer.command, Command::Act { action, .. } if action == id);
        let own = offers.iter().find(is_its);
        if self.tryout.odds.is_empty() {
            let shown = own.or(offers.iter().find(|offer| !offer.odds.is_empty()));
            self.tryout.odds =
                shown.iter().flat_map(|it| it.odds.iter().map(|odds| format!("{}: {odds}", it.label))).collect();
        }
        let Some(offer) = own.filter(|offer| !is_used || offer.barred.is_none()) else { return false };
        let mut command = offer.command.clone();
        if let (Command::Act { targets, .. }, Some(targeting)) = (&mut command, &offer.targeting) {
            targets.extend(targeting.candidates.iter().min_by_key(|it| it.id.as_str() != DUMMY).map(|it| it.id));
        }
        if let Err(text) = self.obey(command, !is_used) {
            self.tryout.log.push(Line { text, tone: Tone::Note, figures: Vec::new() });
        }
        true
    }
}
