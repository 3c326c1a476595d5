//! What a stage keeps up to date as things happen is what it would work out afresh from the same world.

use fablehowl_campaign::{
    Ask, Event, Flow, Game, Handful, Life, Play, Role, Shows, Side, Square, Stage, Start, Table, Tactics, Timer, Who,
    World,
};
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::{Id, Silent, pack::PackFile};
use fablehowl_sim::scene::FightFile;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// It also keeps a world that takes each event with no stage to help it.
struct Dice<G: Game>(Pcg64Mcg, Tactics, World<G>);

impl<G: Game> Table<G> for Dice<G> {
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

    fn record(&mut self, event: &Event<G>) {
        self.2.evolve(event);
    }

    fn tidies_up(&self) -> bool {
        false
    }
}

/// One stage plays every fight, restored in between. Each of its turns is played again on a stage made for that turn.
/// Returns the most effects that were counting down at once.
fn keeps_up<G: Shows>(text: &str, fights: u64) -> usize {
    let fight = FightFile::read(&PackFile { path: "fight.toml".to_owned(), text: text.to_owned() }).unwrap();
    let (content, world) = fight.scene.set_up::<G>().unwrap();
    let start = Stage::<G>::new(&*content, world);
    let (mut stage, mut turns, mut most) = (start.clone(), 0, 0);
    for (seed, tactics) in (0..fights).zip([Tactics::Ordinary, Tactics::Sharp, Tactics::Careless].into_iter().cycle()) {
        stage.restore(&start);
        assert_eq!(stage.world(), start.world());
        let mut kept = Play { stage, table: Dice(Pcg64Mcg::seed_from_u64(seed), tactics, start.world().clone()) };
        kept.start_fight(&Start::default().opening(start.world())).unwrap();
        while let Some(who) = kept.stage.acting() {
            let table = Dice(kept.table.0.clone(), tactics, kept.world().clone());
            let mut fresh = Play { stage: Stage::new(&*content, kept.world().clone()), table };
            kept.play_turn(who, tactics).unwrap();
            fresh.play_turn(who, tactics).unwrap();
            assert_eq!(kept.world(), fresh.world(), "seed {seed}");
            assert_eq!(kept.world(), &kept.table.2, "seed {seed}");
            most = most.max(count_timers(kept.world()));
            if G::USES_GRID && kept.world().fight.is_some() {
                check_squads(&kept.stage, Side::Party);
                check_squads(&kept.stage, Side::Foes);
            }
            turns += 1;
        }
        stage = kept.stage;
    }
    assert!(turns > 200, "{turns}");
    most
}

/// None of them may have outlived its time.
fn count_timers<G: Game>(world: &World<G>) -> usize {
    let Some(fight) = &world.fight else { return 0 };
    let timers = world.creatures.iter().flat_map(|it| &it.effects).map(|effect| effect.timer);
    let is_counting = |timer: &Timer| match *timer {
        Timer::Rounds { left, .. } => {
            assert!(left > 0);
            true
        }
        Timer::TurnEnd { of, waiting } => {
            assert!(waiting || fight.acting() == Some(of));
            true
        }
        _ => false,
    };
    timers.filter(is_counting).count()
}

/// Against a plain search of the world.
fn check_squads<G: Game>(stage: &Stage<'_, G>, side: Side) {
    let (world, squads, from) = (stage.world(), stage.squads(side), Square { x: 7, y: 4 });
    let those = |fits: &dyn Fn(Who) -> bool| -> Vec<Who> {
        world.everyone().filter(|who| world[*who].side == side && world.is_fighting(*who) && fits(*who)).collect()
    };
    let is_needy = |who: Who| world[who].is_up() && 2 * world[who].wounds >= G::most_health(stage, who);
    let needy: Vec<_> = squads.iter().flat_map(|squad| squad.each(squad.needy())).collect();
    assert_eq!(needy, those(&|who| is_needy(who) && world[who].role != Role::Summon));
    let fallen: Vec<_> = squads.iter().flat_map(|squad| squad.each(squad.fallen())).collect();
    assert_eq!(fallen, those(&|who| world[who].life == Life::Fallen));
    let seen = those(&|who| world[who].is_up() && !world[who].veil.hidden);
    let nearest = squads.iter().map(|squad| squad.least(squad.feet_from(Some(from)))).min().unwrap();
    let by_feet = seen.iter().map(|who| (world[*who].square.unwrap().feet_to(from), *who));
    assert_eq!(nearest.who().map(|who| (nearest.rank(), who)), by_feet.min());
}

#[test]
fn in_howl_of_eternity() {
    keeps_up::<Hoe>(include_str!("../../../../examples/hoe-party.toml"), 9);
}

#[test]
fn in_fables_of_folly_and_legend() {
    keeps_up::<Fofl>(include_str!("../../../../examples/fofl-party.toml"), 9);
}

/// More of each side than one squad holds, and more effects than one batch of timers.
#[test]
fn in_a_crowd() {
    let heroes = ["hildra", "tansy", "oriel", "quill"].repeat(3).into_iter().enumerate().map(|(number, hero)| {
        format!(r#"{{ do = "add_hero", ready_made = "{hero}", name = "Hero {number}", level = 5 }},"#)
    });
    let foes = ["bog-ogre", "barrow-wight", "hedge-witch", "highway-robber"]
        .map(|foe| format!(r#"{{ do = "add_creatures", creature = "{foe}", count = 5 }},"#));
    let given: String = heroes.chain(foes).collect();
    let text = format!(
        r#"title = "A crowd"
        game = "fofl"
        given = [{given} {{ do = "set_grid", on = true, width = 16, height = 12 }}]"#
    );
    let most = keeps_up::<Fofl>(&text, 6);
    assert!(most > 16, "{most}");
}
