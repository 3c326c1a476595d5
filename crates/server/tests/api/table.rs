//! A campaign with people at it, in any game.

use serde_json::{Value, json};

use crate::{
    browser::{Browser, list, secret_in},
    site::Site,
};

/// What these tests need to know of a game.
pub struct Game {
    pub id: &'static str,
    /// A ready-made hero with a weapon and more than 7 health.
    pub hero: &'static str,
    /// Two kinds of creature.
    pub foes: [&'static str; 2],
    /// The key under which maximum health is overridden.
    pub health: &'static str,
}

pub const GAMES: &[Game] = &[
    Game { id: "hoe", hero: "brannoch", foes: ["orc-raider", "goblin-cutter"], health: "health" },
    Game { id: "fofl", hero: "hildra", foes: ["bog-ogre", "goblin-cutpurse"], health: "health" },
];

/// Ann plays the hero `ada`, and Bob plays `bo`.
pub struct Table {
    pub site: Site,
    pub game: &'static Game,
    pub gm: Browser,
    pub ann: Browser,
    pub bob: Browser,
}

impl Site {
    /// Gives the host's browser, in the new campaign.
    pub fn start_campaign(&self, game: &Game) -> Browser {
        let made = self.host("").post("/api/campaigns", json!({ "name": "Thursdays", "game": game.id })).ok();
        self.host(made["id"].as_str().unwrap())
    }

    pub fn join(&self, gm: &Browser, name: &str) -> Browser {
        let player = self.stranger(&gm.campaign);
        player.post("/api/invitations/join", json!({ "secret": invitation(gm), "name": name })).ok();
        player
    }

    pub fn second_gm(&self, gm: &Browser) -> Browser {
        let second = self.stranger(&gm.campaign);
        second.sign_in(&gm.post("/seats", json!({ "name": "Second GM", "role": "gm" })).ok()["url"]).ok();
        second
    }
}

pub fn invitation(gm: &Browser) -> String {
    secret_in(&gm.get("/invitation").ok()["url"]).to_owned()
}

impl Table {
    /// For what is the same in every game.
    pub fn new() -> Self {
        Self::of(&GAMES[0])
    }

    pub fn in_each_game() -> impl Iterator<Item = Self> {
        GAMES.iter().map(Self::of)
    }

    pub fn of(game: &'static Game) -> Self {
        let site = Site::new();
        let gm = site.start_campaign(game);
        let [ann, bob] = [("Ann", "ada", "Ada"), ("Bob", "bo", "Bo")].map(|(player, id, name)| {
            gm.command(json!({ "do": "add_hero", "ready_made": game.hero, "id": id, "name": name })).ok();
            let player = site.join(&gm, player);
            player.command(json!({ "do": "claim_hero", "who": id })).ok();
            player
        });
        Self { site, game, gm, ann, bob }
    }

    pub fn add_foe(&self, id: &str, kind: &str, veil: Value) {
        self.gm.command(json!({ "do": "add_creatures", "creature": kind, "id": id, "veil": veil })).ok();
    }

    pub fn set_number(&self, who: &str, key: &str, to: i32) {
        self.gm.command(json!({ "do": "override", "who": who, "number": key, "to": to })).ok();
    }

    pub fn wound(&self, who: &str, amount: i32) {
        self.gm.command(json!({ "do": "wound", "who": [who], "amount": amount })).ok();
    }

    /// The GM answers until nothing is open: with the first option, and with 1 on every die.
    pub fn answer_everything(&self) {
        while let Some(question) = list(&self.gm.table()["questions"]).first() {
            let asking = &question["asking"];
            let reply = match asking["kind"].as_str().unwrap() {
                "dice" => json!({ "faces": vec![1; asking["count"].as_u64().unwrap() as usize] }),
                "choice" => json!({ "option": asking["options"][0]["id"] }),
                _ => json!({ "number": 1 }),
            };
            self.gm.answer(question, reply).ok();
        }
    }

    /// Starts a fight among exactly these, in this order, and passes turns until the first of them acts.
    pub fn fight(&self, order: &[&str]) {
        let opener = (self.gm.get("/catalog").ok()["uses_opener"] == true).then_some(order[0]);
        self.gm.command(json!({ "do": "start_fight", "fighters": order, "opener": opener })).ok();
        self.answer_everything();
        self.gm.command(json!({ "do": "reorder", "order": order })).ok();
        while self.acting() != order[0] {
            self.end_turn();
        }
    }

    pub fn acting(&self) -> Value {
        self.gm.table()["fight"]["acting"].take()
    }

    pub fn end_turn(&self) {
        self.gm.command(json!({ "do": "end_turn", "who": self.acting() })).ok();
        self.answer_everything();
    }
}

#[test]
fn every_game_on_offer_is_tested_here_and_its_samples_start() {
    let site = Site::new();
    let home = site.host("").get("/api/home").ok();
    let offered: Vec<_> = list(&home["games"]).iter().map(|game| game["id"].as_str().unwrap()).collect();
    assert_eq!(offered, GAMES.iter().map(|game| game.id).collect::<Vec<_>>());
    for game in list(&home["games"]) {
        assert!(!list(&game["samples"]).is_empty());
        for sample in list(&game["samples"]) {
            let new = json!({ "name": "Sample", "game": game["id"], "sample": sample["id"] });
            let made = site.host("").post("/api/campaigns", new).ok();
            assert!(!list(&made["heroes"]).is_empty());
            let gm = site.host(made["id"].as_str().unwrap());
            // An adventure's first cue brings on its first foes.
            if let Some(guide) = list(&gm.table()["prompts"]).first() {
                gm.command(guide["offers"][0]["command"].clone()).ok();
            }
            let room = gm.command(json!({ "do": "start_fight" })).ok();
            assert!(room["table"]["fight"].is_object() || !list(&room["table"]["questions"]).is_empty());
        }
    }
}
