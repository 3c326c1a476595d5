//! What odds add to a view: that of whoever has the turn, beside an onlooker's, which has no offers.
//!
//!     cargo bench -p fablehowl-sim --bench views
//!
//! Four level 5 heroes face eight foes of four kinds, half of them wounded. Each takes the turn once.

use std::{hint::black_box, sync::Arc, time::Instant};

use fablehowl_campaign::{Campaign, Input, MemoryHistory, Sender, Shows, Viewer};
use fablehowl_rules::Id;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

const RUNS: usize = 15;

fn main() {
    measure::<fablehowl_hoe::Hoe>(
        ["brannoch", "pip", "maren", "ilvarin"],
        ["orc-raider", "ghoul", "harpy", "ash-priest"],
    );
    measure::<fablehowl_fofl::Fofl>(
        ["hildra", "tansy", "oriel", "quill"],
        ["highway-robber", "loom-spider", "barrow-wight", "hedge-witch"],
    );
}

fn measure<G: Shows>(heroes: [&str; 4], foes: [&str; 4]) {
    let mut campaign = Campaign::<G>::new(Arc::new(G::load(&[G::starter_pack()]).unwrap()));
    for hero in heroes {
        command(&mut campaign, json!({ "do": "add_hero", "ready_made": hero, "level": 5, "id": hero }));
        command(&mut campaign, json!({ "do": "assign", "who": hero, "player": "player" }));
    }
    for foe in foes {
        command(&mut campaign, json!({ "do": "add_creatures", "creature": foe, "count": 2, "id": foe }));
        command(&mut campaign, json!({ "do": "wound", "who": [format!("{foe}-1")], "amount": 5 }));
    }
    command(&mut campaign, json!({ "do": "start_fight" }));
    println!("{:<28}{:>12}{:>12}{:>12}{:>14}", G::NAME, "Onlooker ms", "Player ms", "GM ms", "GM/onlooker");
    for _ in 0..campaign.world.creatures.len() {
        let acting = campaign.world[campaign.world.acting().unwrap()].id;
        let [onlooker, player, gm] =
            [Viewer::Onlooker, Viewer::Player(Id::known("player")), Viewer::Gm].map(|viewer| {
                let times = (0..RUNS).map(|_| {
                    let start = Instant::now();
                    black_box(campaign.view(&campaign.stage(), viewer, &[]));
                    start.elapsed().as_secs_f64() * 1e3
                });
                times.fold(f64::MAX, f64::min)
            });
        println!("{:<28}{onlooker:>12.2}{player:>12.2}{gm:>12.2}{:>14.1}", acting.as_str(), gm / onlooker);
        command(&mut campaign, json!({ "do": "end_turn", "who": acting }));
    }
}

fn command<G: Shows>(campaign: &mut Campaign<G>, command: Value) {
    let input = Input::Command { command: serde_json::from_value(command).unwrap(), waive: false };
    let handled = campaign.handle(input, &Sender::Gm, &MemoryHistory::default(), &mut Pcg64Mcg::seed_from_u64(1));
    *campaign = handled.unwrap().next;
}
