//! A party that roams an adventure, under a GM who strews it with traps, diseases and odd things.

use std::{collections::BTreeSet, sync::Arc};

use fablehowl_campaign::{
    Campaign, Command, Game, Input, Outcome, Role, Sender, Shows, Viewer,
    view::{EntryKind, Offer},
};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::Id;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::{RandomTable, coverage::Coverage, referee::Referee};

const MOVES: usize = 160;

#[test]
fn the_world_of_howl_of_eternity_holds_up() {
    roam::<Hoe>(&["craft", "identify", "upgrade"]);
}

#[test]
fn the_world_of_fables_of_folly_and_legend_holds_up() {
    roam::<Fofl>(&[]);
}

fn roam<G: Shows>(of_its_own: &[&str]) {
    let packs = [vec![G::starter_pack()], G::optional_packs()].concat();
    let content = Arc::new(G::load(&packs).unwrap());
    let (catalog, mut pressed) = (Campaign::<G>::new(content.clone()).catalog(Viewer::Gm), BTreeSet::new());
    for seed in super::seeds(4) {
        let mut table = RandomTable::<G> {
            referee: Referee::new(content.clone(), seed),
            rng: Pcg64Mcg::seed_from_u64(!seed),
            catalog: &catalog,
            builders: &Default::default(),
            coverage: &mut Coverage::default(),
        };
        for command in &<G as Game>::samples(&content).get(Id::known("adventure")).unwrap().commands {
            table.command(command.clone(), false).unwrap();
        }
        table.order(json!({ "do": "award", "gold": 8000 }));
        for _ in 0..MOVES {
            match (table.rng.random_range(0..20), table.referee.campaign.world.fight.is_some()) {
                (0, _) => table.undo_a_while(),
                (1..8, true) => table.take_a_turn(),
                (_, true) => table.clear_the_field(),
                (1..6, false) => table.strew(),
                (6..9, false) => pressed.extend(table.work_at_camp()),
                (_, false) => pressed.extend(table.follow_a_prompt()),
            }
        }
        table.referee.check_replay();
        super::transfer::check_campaign(&table.referee, &packs);
        super::transfer::check_characters(&table.referee.campaign);
    }
    let everywhere =
        ["cue", "turn_to", "set_out", "travel_on", "enter_room", "search", "handle", "spring_trap", "cure"];
    let missed: Vec<_> = everywhere.iter().chain(of_its_own).filter(|it| !pressed.contains(**it)).collect();
    assert!(missed.is_empty(), "never pressed: {missed:?}");
}

impl<G: Shows> RandomTable<'_, G> {
    /// It may be refused.
    fn order(&mut self, command: Value) {
        drop(self.command(serde_json::from_value(command).unwrap(), false));
    }

    fn any_of(&mut self, kind: EntryKind) -> Option<Id> {
        self.pick(&self.catalog.entries.iter().filter(|it| it.kind == kind).map(|it| it.id).collect::<Vec<_>>())
    }

    fn a_hero(&mut self) -> Id {
        let heroes = self.referee.campaign.world.creatures.iter().filter(|it| it.role == Role::Hero);
        self.pick(&heroes.map(|it| it.id).collect::<Vec<_>>()).unwrap()
    }

    fn clear_the_field(&mut self) {
        drop(self.command(Command::EndFight { outcome: Outcome::Victory }, false));
        for creature in self.referee.campaign.world.creatures.clone() {
            self.order(match creature.role {
                Role::Hero => json!({ "do": "revive", "who": creature.id, "health": 1000 }),
                _ => json!({ "do": "remove", "who": creature.id }),
            });
        }
    }

    fn strew(&mut self) {
        let (who, item) = (self.a_hero(), self.any_of(EntryKind::Item));
        let recipes = G::gazetteer(&self.referee.campaign.content).plans.recipes.iter();
        let materials = self.pick(&recipes.map(|recipe| recipe.needs.clone()).collect::<Vec<_>>());
        let command = match self.rng.random_range(0..7) {
            0 | 1 => json!({ "do": "lay_trap", "trap": self.any_of(EntryKind::Trap) }),
            2 => match self.any_of(EntryKind::Disease) {
                Some(disease) => json!({ "do": "expose", "who": [who], "disease": disease, "certain": true }),
                None => return,
            },
            3 => json!({ "do": "make_piece", "who": who, "piece": { "item": item, "guise": "A bundle" } }),
            4 => json!({ "do": "change_goods", "items": materials.unwrap_or_default() }),
            5 => json!({ "do": "pass_time", "minutes": self.rng.random_range(1..10_000) }),
            _ => json!({ "do": "rest" }),
        };
        self.order(command);
    }

    fn work_at_camp(&mut self) -> Option<String> {
        let who = self.a_hero();
        let shopper = self.referee.campaign.camp(Viewer::Gm, Some(who)).shopper?;
        let work = shopper.workbench.into_iter().flat_map(|line| line.offers);
        self.press_one_of(work.chain(shopper.recipes.into_iter().take(2).map(|line| line.offer)).collect())
    }

    fn follow_a_prompt(&mut self) -> Option<String> {
        let offers = self.referee.view(Viewer::Gm).prompts.into_iter().flat_map(|prompt| prompt.offers);
        self.press_one_of(offers.filter(|it| !matches!(it.command, Command::TurnTo { chapter: None, .. })).collect())
    }

    /// A button works unless it is barred. Returns the name of the command that was given.
    fn press_one_of(&mut self, offers: Vec<Offer>) -> Option<String> {
        let offer = self.pick(&offers)?;
        let command = self.aimed(&offer);
        let name = json!(command)["do"].as_str().unwrap().to_owned();
        let sent = self.send(Input::Command { command, waive: false }, &Sender::Gm);
        // A cue may count on an earlier one, and a rest may come too soon.
        assert!(
            ["cue", "rest"].contains(&&*name) || sent.is_ok() == offer.barred.is_none(),
            "{offer:?}\ncame to {sent:?}"
        );
        drop(self.answer_everything());
        sent.ok().map(|()| name)
    }
}
