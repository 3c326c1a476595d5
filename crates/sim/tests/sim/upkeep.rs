//! What a stage keeps up to date as things happen is what it would work out afresh from the same world.

use fablehowl_campaign::{Ask, Event, Flow, Game, Handful, Play, Shows, Stage, Start, Table, Tactics, Who, World};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::{Id, Silent, pack::PackFile};
use fablehowl_sim::scene::FightFile;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

struct Dice(Pcg64Mcg, Tactics);

impl<G: Game> Table<G> for Dice {
    type Why = Silent;

    fn roll(&mut self, _: &Stage<'_, G>, _: Who, dice: Handful, _: &'static str, _: &mut Silent) -> Flow<i32> {
        Ok(dice.total((0..dice.count).map(|_| self.0.random_range(1..=dice.sides as i32))))
    }

    fn choose(&mut self, stage: &Stage<'_, G>, choice: G::Choice, _: impl FnOnce() -> Ask) -> Flow<i32> {
        Ok(G::answer(stage, choice, |_| self.1))
    }

    fn mint(&mut self, world: &World<G>) -> Id {
        Id::known(&format!("summoned-{}", world.creatures.len()))
    }

    fn record(&mut self, _: &Event<G>) {}

    fn tidies_up(&self) -> bool {
        false
    }
}

/// One stage plays every fight, restored in between. Each of its turns is played again on a stage made for that turn.
fn keeps_up<G: Shows>(text: &str) {
    let fight = FightFile::read(&PackFile { path: "fight.toml".to_owned(), text: text.to_owned() }).unwrap();
    let (content, world) = fight.scene.set_up::<G>().unwrap();
    let start = Stage::<G>::new(&*content, world);
    let (mut stage, mut turns) = (start.clone(), 0);
    for (seed, tactics) in (0..9).zip([Tactics::Ordinary, Tactics::Sharp, Tactics::Careless].into_iter().cycle()) {
        stage.restore(&start);
        assert_eq!(stage.world(), start.world());
        let mut kept = Play { stage, table: Dice(Pcg64Mcg::seed_from_u64(seed), tactics) };
        kept.start_fight(&Start::default().opening(start.world())).unwrap();
        while let Some(who) = kept.stage.acting() {
            let table = Dice(kept.table.0.clone(), tactics);
            let mut fresh = Play { stage: Stage::new(&*content, kept.world().clone()), table };
            kept.play_turn(who, tactics).unwrap();
            fresh.play_turn(who, tactics).unwrap();
            assert_eq!(kept.world(), fresh.world(), "seed {seed}");
            turns += 1;
        }
        stage = kept.stage;
    }
    assert!(turns > 200, "{turns}");
}

#[test]
fn in_howl_of_eternity() {
    keeps_up::<Hoe>(include_str!("../../../../examples/hoe-party.toml"));
}

#[test]
fn in_fables_of_folly_and_legend() {
    keeps_up::<Fofl>(include_str!("../../../../examples/fofl-party.toml"));
}
