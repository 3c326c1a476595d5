//! The simulator and its tactics, on Fables of Folly and Legend.

use std::sync::Arc;

use fablehowl_campaign::{Tactics, World};
use fablehowl_fofl::{Fofl, pack::Content};
use fablehowl_rules::{Id, Silent, Working, pack::PackFile};
use fablehowl_sim::{
    scene::FightFile,
    simulator::{Encounter, Group, Progress, Report, Start, Style, Trial},
};

const PARTY: &str = include_str!("../../../../examples/fofl-party.toml");
const PRESETS: [Tactics; 4] = [Tactics::Sharp, Tactics::Ordinary, Tactics::Careless, Tactics::AttacksOnly];

struct Arena(Arc<Content>, World<Fofl>);

impl Arena {
    fn of(text: &str) -> Self {
        let file = PackFile { path: "fight.toml".to_owned(), text: text.to_owned() };
        let set_up = FightFile::read(&file).and_then(|fight| fight.scene.set_up::<Fofl>());
        let (content, world) = set_up.unwrap_or_else(|faults| panic!("{faults}"));
        Self(content, world)
    }

    fn given(commands: &str, entries: &str) -> Self {
        Self::of(&format!("title = \"A test\"\ngame = \"fofl\"\ngiven = [{commands}]\n{entries}"))
    }

    fn trial(&self, style: Style) -> Trial<'_, Fofl> {
        Trial::of(&*self.0, &self.1, Start::default(), style).unwrap()
    }

    fn run(&self, style: Style, fights: u64) -> Report {
        self.trial(style).run(fights, 1, &Progress::default()).unwrap().remove(0)
    }
}

fn style(party: Tactics, foes: Tactics) -> Style {
    Style { party, foes, ..Style::default() }
}

/// The simulator stops at the first thing that the rules refuse.
#[test]
fn every_starter_hero_and_creature_keeps_to_the_rules() {
    let content = Arena::of(PARTY).0;
    let group = |creature: Id| Group { creature, count: 1, strength: Default::default() };
    let foes: Vec<_> = content.creatures.iter().map(|block| group(block.id)).collect();
    let rough = r#"{ do = "set_grid", on = true, width = 12, height = 7 },
        { do = "paint_ground", ground = "blocked", squares = [
            { x = 6, y = 1 }, { x = 6, y = 2 }, { x = 6, y = 3 }, { x = 6, y = 4 }, { x = 5, y = 4 }, { x = 5, y = 1 }] },
        { do = "paint_ground", ground = "difficult", squares = [{ x = 6, y = 5 }, { x = 7, y = 5 }, { x = 6, y = 0 }] },"#;
    for ground in ["", r#"{ do = "set_grid", on = true, width = 24, height = 12 },"#, rough] {
        for level in [2, 11, 30] {
            let hero = |id: Id| format!(r#"{{ do = "add_hero", ready_made = "{id}", level = {level} }},"#);
            let heroes: String = content.heroes.iter().map(|it| hero(it.id)).collect();
            let Arena(content, world) = Arena::given(&format!("{ground}{heroes}"), "");
            for (foes, tactics) in foes.chunks(6).flat_map(|foes| PRESETS.map(|tactics| (foes, tactics))) {
                let row = [Encounter { foes: foes.to_vec(), ..Encounter::default() }];
                let trial = Trial::row(&*content, &world, &row, style(tactics, tactics)).unwrap();
                let report = trial.run(2, 1, &Progress::default());
                let report = report.unwrap_or_else(|halt| panic!("{tactics:?} at level {level}: {halt}\n{ground}"));
                assert_eq!(report[0].stopped.count, 0, "{tactics:?} at level {level} against {foes:?}\n{ground}");
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_report_on_one_thread_and_two() {
    let arena = Arena::of(PARTY);
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| arena.run(Style::default(), 200))
    };
    let on_one = run(1);
    assert_eq!(on_one, run(2));
    assert!(on_one.uses.len() >= 8, "{:?}", on_one.uses);
}

#[test]
fn fights_played_side_by_side_come_out_as_they_do_one_at_a_time() {
    let (Arena(content, world), progress) = (Arena::of(PARTY), Progress::default());
    let foes = |kinds: &[&str]| {
        let group = |kind: &&str| Group { creature: Id::known(kind), count: 2, strength: Default::default() };
        Encounter { foes: kinds.iter().map(group).collect(), ..Encounter::default() }
    };
    let row = [foes(&["bog-ogre", "hedge-witch"]), foes(&["bridge-troll", "barrow-wight", "highway-robber"])];
    let trial = Trial::<Fofl>::row(&content, &world, &row, Style { round_limit: 5, ..Style::default() }).unwrap();
    let one_at_a_time = (0..100).fold(trial.begin(1), |run, _| run.play(1, &progress).unwrap()).reports();
    assert_eq!(trial.run(100, 1, &progress).unwrap(), one_at_a_time);
    // Only some go on to the second fight, so that the bouts of a batch fall out of step.
    assert!((1..100).contains(&one_at_a_time[1].fights), "{}", one_at_a_time[1].fights);
}

#[test]
fn recorded_and_unrecorded_runs_of_a_seed_end_in_the_same_state() {
    let arena = Arena::of(PARTY);
    for tactics in PRESETS {
        let trial = arena.trial(style(tactics, tactics));
        for fight in 1..=6 {
            let (recorded, lines) = trial.play_one::<Working>(3, fight).unwrap();
            assert_eq!(trial.play_one::<Silent>(3, fight).unwrap(), (recorded, Vec::new()));
            assert!(lines.iter().any(|line| line.text.contains(" moves ")));
        }
    }
}

#[test]
fn sharp_play_beats_ordinary_and_ordinary_beats_careless() {
    let arena = Arena::of(PARTY);
    let [sharp, ordinary, careless] = [Tactics::Sharp, Tactics::Ordinary, Tactics::Careless]
        .map(|party| arena.run(style(party, Tactics::Ordinary), 500).victory);
    assert!(sharp.low > ordinary.high && ordinary.low > careless.high, "{sharp:?} {ordinary:?} {careless:?}");
}

/// Entries that no pack has, since tactics must know none by its id. The warden's one ability is added at the end.
const ENTRIES: &str = r#"
    [[creature]]
    id = "post"
    name = "Post"
    health = 60
    ac = 16
    stats = { dexterity = 1 }

    [[creature]]
    id = "warden"
    name = "Warden"
    health = 60
    ac = 14
    stats = { dexterity = 16 }
    weapon = { name = "Sword", dice = "1d8", type = "slashing" }
    modify = [{ value = "initiative", by = 50 }]
    pools = { elemental = 12 }
    grants = ["x1"]
    carried = [{ item = "x2" }]

    [[item]]
    id = "x2"
    name = "Cordial"
    kind = "consumable"
    value = 1
    use = { category = "utility", steps = [{ do = "heal", amount = 15 }] }

    [[ability]]
    id = "x1"
    name = "Knack"
    action = "#;

const IDLE: &str = r#"{ category = "utility", steps = [{ do = "note", text = "Hums." }] }"#;

/// The warden at (2, 5), a post at each of these squares, and then whatever has happened.
fn scene(knack: &str, posts: &[(i32, i32)], so_far: &str) -> Arena {
    let post = |(number, (x, y)): (usize, &(i32, i32))| {
        format!(
            r#"{{ do = "add_creatures", creature = "post", id = "p{number}" }},
            {{ do = "place", who = "p{number}", at = {{ x = {x}, y = {y} }} }},"#
        )
    };
    let given = r#"{ do = "set_grid", on = true, width = 24, height = 11 },
        { do = "add_creatures", creature = "warden", side = "party", id = "warden" },
        { do = "place", who = "warden", at = { x = 2, y = 5 } },"#;
    let posts: String = posts.iter().enumerate().map(post).collect();
    Arena::given(&format!("{given}{posts}{so_far}"), &format!("{ENTRIES}{knack}"))
}

/// The log of the warden's first turn.
fn first_turn(arena: &Arena, tactics: Tactics) -> String {
    let lines = arena.trial(Style { round_limit: 1, ..style(tactics, tactics) }).replay(1, 1).unwrap();
    let lines = lines.into_iter().map(|line| line.text).take_while(|text| text != "Warden ends their turn.");
    lines.collect::<Vec<_>>().join("\n")
}

/// Sharp and ordinary play both do these things in this order, and none of the others.
#[track_caller]
fn expect(arena: &Arena, done: &[&str], not_done: &[&str]) {
    for tactics in [Tactics::Sharp, Tactics::Ordinary] {
        let log = first_turn(arena, tactics);
        let rest = done.iter().try_fold(&log[..], |rest, words| Some(rest.split_once(words)?.1));
        assert!(rest.is_some() && !not_done.iter().any(|words| log.contains(words)), "{tactics:?}:\n{log}");
    }
}

fn ally(x: i32, y: i32, wounds: i32) -> String {
    let wound = format!(
        r#"{{ do = "start_fight", dice = [9, 9, 9] }}, {{ do = "wound", who = ["ally"], amount = {wounds} }},"#
    );
    format!(
        r#"{{ do = "add_hero", ready_made = "hildra", id = "ally" }}, {{ do = "override", who = "ally", number = "health", to = 40 }},
        {{ do = "place", who = "ally", at = {{ x = {x}, y = {y} }} }}, {}"#,
        if wounds > 0 { &wound } else { "" }
    )
}

/// F12, F15
#[test]
fn beside_a_foe_all_three_actions_are_used_and_a_dodge_is_prepared() {
    let buff = r#"{ category = "utility", steps = [{ do = "apply", effect = "poised", rounds = 2 }] }"#;
    let deeds = ["uses Knack", "uses Fortify", "uses Basic Attack on Post", "prepares Dodge"];
    expect(&scene(buff, &[(3, 5)], ""), &deeds, &["trades"]);
    let log = first_turn(&scene(buff, &[(3, 5)], ""), Tactics::AttacksOnly);
    assert_eq!(deeds.map(|deed| log.contains(deed)), [false, false, true, false]);
}

/// F13
#[test]
fn no_more_is_traded_for_movement_than_the_distance_needs() {
    let attack = "uses Basic Attack";
    expect(&scene(IDLE, &[(5, 5)], ""), &["Utility action for 10 ft", "moves 10 ft", attack], &["their Defensive"]);
    expect(&scene(IDLE, &[(9, 5)], ""), &["Defensive action for 30 ft", "moves 30 ft", attack], &["their Utility"]);
    expect(&scene(IDLE, &[(11, 5)], ""), &["their Defensive", "their Utility", "moves 40 ft", attack], &[]);
    expect(&scene(IDLE, &[(23, 5)], ""), &["their Offensive", "moves 70 ft"], &[attack]);
}

#[test]
fn a_wall_is_walked_around() {
    let wall = r#"{ do = "paint_ground", ground = "blocked", squares = [
        { x = 3, y = 3 }, { x = 3, y = 4 }, { x = 3, y = 5 }, { x = 3, y = 6 }, { x = 3, y = 7 }] }"#;
    expect(&scene(IDLE, &[(4, 5)], wall), &["moves 25 ft", "uses Basic Attack"], &[]);
}

#[test]
fn whoever_shoots_keeps_their_distance() {
    let bolt = r#"{ category = "offensive", targets = "foe", range = 60, steps = [
        { do = "attack", damage = "2d8", type = "fire" }] }"#;
    let in_the_open = r#"{ do = "place", who = "warden", at = { x = 10, y = 5 } }"#;
    expect(&scene(bolt, &[(12, 5)], in_the_open), &["moves 30 ft", "uses Knack on Post"], &[]);
    expect(&scene(bolt, &[(12, 5)], ""), &["uses Knack on Post"], &["moves"]);
}

#[test]
fn an_area_is_laid_to_spare_allies() {
    let blast = r#"{ category = "offensive", targets = "creature", range = 60, area = { shape = "burst", feet = 5 }, steps = [
        { do = "damage", amount = 7, type = "fire" }] }"#;
    let hits = ["uses Knack", "takes 7 fire", "takes 7 fire"];
    expect(&scene(blast, &[(8, 5), (8, 6)], &ally(7, 5, 0)), &hits, &["Stonecrop takes"]);
}

/// F35
#[test]
fn the_dying_are_walked_to_and_healed_and_the_scratched_are_not() {
    let heal = r#"{ category = "utility", targets = "other_ally", uses = 1, steps = [{ do = "heal", amount = 8 }] }"#;
    expect(&scene(heal, &[(20, 5)], &ally(2, 9, 40)), &["moves 15 ft", "uses Knack on Hildra", "on their feet"], &[]);
    expect(&scene(heal, &[(3, 5)], &ally(2, 6, 4)), &["uses Basic Attack"], &["Knack"]);
}

#[test]
fn a_potion_is_kept_until_it_is_needed() {
    let wounded = |amount| format!(r#"{{ do = "wound", who = ["warden"], amount = {amount} }}"#);
    expect(&scene(IDLE, &[(3, 5)], &wounded(45)), &["uses Cordial", "uses Basic Attack"], &[]);
    expect(&scene(IDLE, &[(3, 5)], &wounded(20)), &["uses Basic Attack"], &["Cordial"]);
}

/// F50
#[test]
fn points_are_spent_and_a_spell_is_up_cast_only_where_that_tells() {
    let lance = r#"{ category = "offensive", targets = "foe", cost = { elemental = 1 }, upcast = { most = 1 }, steps = [
        { do = "damage", amount = "8 + 6*extra", type = "fire" }] }"#;
    expect(&scene(lance, &[(3, 5)], ""), &["uses Knack on Post, up-cast by 1, for 2 Elemental mana"], &[]);
    let nearly_down = r#"{ do = "wound", who = ["p0"], amount = 53 }"#;
    expect(&scene(lance, &[(3, 5)], nearly_down), &["uses Knack on Post, for 1 Elemental mana"], &[]);
}

/// F36
#[test]
fn a_long_stun_is_worth_more_than_a_blow_and_the_prone_stand_up() {
    let stun =
        r#"{ category = "offensive", targets = "foe", steps = [{ do = "apply", effect = "stunned", rounds = 3 }] }"#;
    let prone = r#"{ do = "add_effect", who = ["warden"], effect = { kind = "prone", lasts = "fight" } }"#;
    expect(&scene(stun, &[(3, 5)], prone), &["trades their Defensive", "uses Stand up", "uses Knack on Post"], &[]);
}

/// FX-23: +5 against AC 16, in a fight that is won only if its one attack hits.
#[test]
fn simulated_attacks_hit_as_often_as_the_exact_odds_say() {
    let so_far = r#"{ do = "wound", who = ["p0"], amount = 59 }"#;
    for (roll, chance) in [("proficient", 0.5), ("advantage", 0.75), ("disadvantage", 0.25), ("optimistic", 1.0)] {
        let rule = format!("{IDLE}\nrolls = [{{ on = \"attack\", is = \"{roll}\" }}]");
        let plain = Style { round_limit: 1, ..style(Tactics::AttacksOnly, Tactics::AttacksOnly) };
        let found = scene(&rule, &[(3, 5)], so_far).run(plain, 4000).victory.chance;
        assert!((found - chance).abs() <= 4.0 * (chance * (1.0 - chance) / 4000.0).sqrt(), "{roll}: {found}");
    }
}

#[test]
fn what_is_left_to_the_table_is_listed() {
    let report = scene(IDLE, &[(3, 5)], "").run(Style::default(), 1);
    assert!(format!("{:?}", report.unmodelled).contains("Hums."));
}

/// Which ids share a bit differs from run to run, and a seed's fights must not.
#[test]
fn a_move_that_ends_an_effect_waits_for_that_one_and_not_for_any_with_the_same_bit() {
    let candidates = (0..).map(|number| Id::known(&format!("itch-{number}")));
    let itch = candidates.take(10_000).find(|it| it.bit() == Id::known("poised").bit()).unwrap();
    let knack = format!(
        r#"{{ category = "utility", steps = [{{ do = "remove", what = "{itch}" }}, {{ do = "heal", amount = 30 }}] }}
        [[effect]]
        id = "{itch}"
        name = "Itch"
        harmful = true"#
    );
    let under = |kind: &str| {
        let so_far = format!(
            r#"{{ do = "wound", who = ["warden"], amount = 29 }},
            {{ do = "add_effect", who = ["warden"], effect = {{ kind = "{kind}", lasts = "rest" }} }}"#
        );
        scene(&knack, &[(3, 5)], &so_far)
    };
    expect(&under(itch.as_str()), &["uses Knack"], &[]);
    expect(&under("poised"), &[], &["uses Knack"]);
}
