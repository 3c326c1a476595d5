//! Tactics, tried on entries that no pack has, since they must know none by its id.

use fablehowl_campaign::{Campaign, Command, Entry, Input, MemoryHistory, Reply, Sender, Tactics, Viewer};
use fablehowl_hoe::Hoe;
use fablehowl_rules::Id;
use fablehowl_sim::simulator::{Encounter, Group, Progress, Style, Trial};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::arena::{Arena, PARTY, style};

const ENTRIES: &str = r#"
    [[creature]]
    id = "warden"
    name = "Warden"
    health = 60
    attack = 8
    maneuvers = 7
    dodge = 3
    weapon = { name = "Sword", type = "simple", damage = 15 }
    grants = ["x1"]
    carried = [{ item = "x2" }]

    [[creature]]
    id = "chanter"
    name = "Chanter"
    health = 70
    attack = 0
    maneuvers = 5
    dodge = 2
    stats = { intelligence = 40 }
    grants = ["x3"]

    [[item]]
    id = "x2"
    name = "Cordial"
    kind = "potion"
    value = 1
    use = { targets = "user", steps = [{ do = "heal", amount = 30 }] }

    [[spell]]
    id = "x3"
    name = "Chant"
    tier = 1
    archetype = "intelligence"
    element = "fire"
    casting_time = 2
    targets = "foe"
    steps = [{ do = "damage", amount = 10 }]

    [[ability]]
    id = "x1"
    name = "Knack"
    innate = true
    action = "#;

const SIDES: &str = r#"
    { do = "add_creatures", creature = "warden", side = "party", id = "warden" },
    { do = "add_creatures", creature = "plain-knight", side = "party", id = "knight" },
    { do = "add_creatures", creature = "plain-orc", id = "orc" },
    { do = "add_creatures", creature = "chanter", id = "chanter" },"#;

const START: &str = r#"{ do = "start_fight", opener = "warden" },"#;

/// The first thing that the warden does, given what their one ability is and what has happened.
fn first_deed(knack: &str, so_far: &str, tactics: Tactics) -> String {
    let arena = Arena::given(&format!("{SIDES}{so_far}"), &format!("{ENTRIES}{knack}"));
    arena.trial(Style { round_limit: 1, ..style(tactics, tactics) }).replay(1, 1).unwrap().remove(0).text
}

fn wounded(who: &str, amount: i32) -> String {
    format!(r#"{START}{{ do = "wound", who = ["{who}"], amount = {amount} }},"#)
}

#[track_caller]
fn expect(knack: &str, so_far: &str, deed: &str) {
    for tactics in [Tactics::Sharp, Tactics::Ordinary] {
        let found = first_deed(knack, so_far, tactics);
        assert!(found.starts_with(deed), "{tactics:?}: {found}");
    }
}

const HEAL: &str = r#"{ cost = "main", targets = "other_ally", steps = [{ do = "heal", amount = 15 }] }"#;

#[test]
fn the_dying_are_healed_and_the_scratched_are_not() {
    expect(HEAL, &wounded("knight", 50), "Warden uses Knack on Knight");
    expect(HEAL, &wounded("knight", 5), "Warden attacks");
}

#[test]
fn a_potion_is_kept_until_it_is_needed() {
    expect(HEAL, &wounded("warden", 50), "Warden uses Cordial");
    expect(HEAL, &wounded("warden", 20), "Warden attacks");
}

#[test]
fn the_fallen_are_revived() {
    let revive = r#"{ cost = "main", targets = "fallen", steps = [{ do = "revive", amount = 10 }] }"#;
    expect(revive, &wounded("knight", 60), "Warden uses Knack on Knight");
    expect(revive, START, "Warden attacks");
}

#[test]
fn a_buff_comes_before_the_blow_and_is_not_given_twice() {
    let buff = r#"{ targets = "user", steps = [{ do = "apply", effect = "attack-up", strength = 3, rounds = 2 }] }"#;
    expect(buff, START, "Warden uses Knack");
    let has_it =
        r#"{ do = "add_effect", who = ["warden"], effect = { kind = "attack-up", strength = 3, lasts = "fight" } }"#;
    expect(buff, &format!("{START}{has_it}"), "Warden attacks");
}

#[test]
fn a_long_stun_is_worth_more_than_a_blow() {
    let stun = r#"{ cost = "main", targets = "foe", steps = [{ do = "apply", effect = "stunned", rounds = 2 }] }"#;
    expect(stun, START, "Warden uses Knack");
}

#[test]
fn a_caster_is_interrupted_only_while_casting() {
    let interrupt = r#"{ targets = "foe", steps = [{ do = "interrupt" }] }"#;
    let casting = r#"{ do = "start_fight", opener = "chanter" },
        { do = "act", who = "chanter", action = "x3", targets = ["knight"], dice = [6, 6] },
        { do = "end_turn", who = "orc" }"#;
    expect(interrupt, casting, "Warden uses Knack on Chanter");
    expect(interrupt, START, "Warden attacks");
}

#[test]
fn blows_go_to_a_foe_who_is_nearly_down() {
    expect(HEAL, &wounded("orc", 65), "Warden attacks Orc");
    expect(HEAL, &wounded("chanter", 65), "Warden attacks Chanter");
    assert!(first_deed(HEAL, &wounded("chanter", 65), Tactics::AttacksOnly).starts_with("Warden attacks Orc"));
}

#[test]
fn sharp_play_beats_ordinary_and_ordinary_beats_careless() {
    let arena = Arena::of(PARTY);
    let [sharp, ordinary, careless] = [Tactics::Sharp, Tactics::Ordinary, Tactics::Careless]
        .map(|party| arena.run(style(party, Tactics::Ordinary), 500).victory);
    assert!(sharp.low > ordinary.high && ordinary.low > careless.high, "{sharp:?} {ordinary:?} {careless:?}");
}

/// In a test build, each move that a tactic picks is checked as a person's would be.
#[test]
fn every_starter_hero_and_creature_keeps_to_the_rules() {
    let content = Arena::of(PARTY).content;
    let group = |creature: Id| Group { creature, count: 1, strength: Default::default() };
    let foes: Vec<_> = content.creatures.iter().map(|block| group(block.id)).collect();
    for level in [2, 9, 20] {
        let hero = |id: Id| format!(r#"{{ do = "add_hero", ready_made = "{id}", level = {level} }},"#);
        let arena = Arena::given(&content.heroes.iter().map(|it| hero(it.id)).collect::<String>(), "");
        let row: Vec<_> =
            foes.chunks(7).map(|foes| Encounter { foes: foes.to_vec(), ..Encounter::default() }).collect();
        for tactics in [Tactics::Sharp, Tactics::Ordinary, Tactics::Careless] {
            let trial = Trial::<Hoe>::row(&arena.content, &arena.world, &row, style(tactics, tactics)).unwrap();
            let reports = trial.run(4, 1, &Progress::default()).unwrap();
            assert!(reports.iter().all(|report| report.stopped.count == 0) && reports[0].uses.len() > 10);
        }
    }
}

#[test]
fn a_turn_played_for_the_gm_waits_for_a_heros_defence_and_then_passes_on() {
    let given = r#"{ do = "add_hero", ready_made = "brannoch", id = "hero" },
        { do = "add_creatures", creature = "plain-orc", id = "orc" }, { do = "start_fight", opener = "orc" }"#;
    let Arena { content, world } = Arena::given(given, "");
    let campaign = Campaign::<Hoe> { world, ..Campaign::new(content) };
    let (history, mut rng) = (MemoryHistory::default(), Pcg64Mcg::seed_from_u64(0));
    let play =
        |who| Input::Command { command: Command::PlayForMe { who: Id::known(who), tactics: None }, waive: false };
    let player = Sender::Player { seat: Id::known("ann"), name: "Ann".to_owned() };
    for (who, sender, refusal) in [("hero", &Sender::Gm, "It is not Brannoch"), ("orc", &player, "Only the GM")] {
        let failure = campaign.handle(play(who), sender, &history, &mut rng).err().unwrap();
        assert!(failure.to_string().starts_with(refusal), "{failure}");
    }
    let waiting = campaign.handle(play("orc"), &Sender::Gm, &history, &mut rng).unwrap().next;
    let question = waiting.view(&waiting.stage(), Viewer::Gm, &[]).questions.remove(0).id;
    let answer = Input::Answer { question, reply: Reply::Option(Id::known("dodge")) };
    let done = waiting.handle(answer, &Sender::Gm, &history, &mut rng).unwrap();
    let [Entry::Step(step)] = &done.entries[..] else { panic!("one step was expected") };
    assert!(step.record.lines[0].heard_by(Viewer::Gm).unwrap().text.starts_with("Orc attacks Brannoch"));
    assert_eq!(done.next.world.fight.unwrap().acting(), Some(Id::known("hero")));
}
