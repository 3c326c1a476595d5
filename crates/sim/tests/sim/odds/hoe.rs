use fablehowl_campaign::{
    Deed, Event, Game, Input, Opponent, Reply, Sender, Viewer,
    odds::{Oddsmaker, Toll},
    view::Asking,
};
use fablehowl_hoe::{Choice, Hoe};
use fablehowl_rules::Id;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::{
    ann,
    counting::{self, Answers, Checked, figure},
    fix, give_to_ann,
};

type Bout = super::Bout<Hoe>;

const DEFENCES: [Answers<Hoe>; 2] = [
    |choice| Some(if let Choice::Defence { .. } = choice { 0 } else { choice.advised() }),
    |choice| Some(if let Choice::Defence { .. } = choice { 1 } else { choice.advised() }),
];

/// Ann runs `own`, which acts first against an orc whose numbers are veiled.
fn facing_an_orc(own: &str) -> Bout {
    let commands = json!([
        { "do": "add_creatures", "creature": own, "id": own, "side": "party" },
        give_to_ann(own),
        { "do": "add_creatures", "creature": "orc", "id": "orc" },
        { "do": "start_fight", "opener": own },
    ]);
    Bout::new(&Bout::content(), commands)
}

fn be_asked(bout: &mut Bout, who: &str) {
    bout.send(Input::SetHabit { who: Id::known(who), habit: Id::known("defence"), answer: Id::known("ask") });
}

fn attack(who: &str, target: &str) -> Value {
    json!({ "do": "act", "who": who, "action": "attack", "targets": [target] })
}

/// HX-28
#[test]
fn the_knight_against_the_orc_has_the_odds_of_the_example() {
    let mut bout = facing_an_orc("knight");
    let (knight, orc) = (bout.who("knight"), [bout.who("orc")]);
    let mut maker = Oddsmaker::new(bout.campaign.stage());
    let [maneuvers, dodge] = DEFENCES.map(|answers| {
        let deed = Deed::new(knight, Id::known("attack"), &orc);
        maker.weigh(answers, |play| Hoe::act(play, deed).map(|()| play.toll(knight, &orc))).unwrap()
    });
    let kinds: [fn(&Toll) -> bool; 3] = [|it| !it.hit, |it| it.hit && !it.critical, |it| it.critical];
    assert_eq!((maneuvers.whole(), kinds.map(|kind| maneuvers.ways(kind))), (400, [136, 183, 81]));
    assert_eq!((dodge.whole(), kinds.map(|kind| dodge.ways(kind))), (400, [91, 169, 140]));
    assert_eq!(maneuvers.mean(|toll| toll.damage), 14.61);
    assert_eq!(bout.hints(Viewer::Gm, "Attack"), ["66% to hit, 20% critical, 14.6 average damage"]);

    be_asked(&mut bout, "orc");
    bout.command(attack("knight", "orc"));
    let options = bout.options(Viewer::Gm);
    assert_eq!(
        options.iter().map(|it| (&*it.label, it.advised)).collect::<Vec<_>>(),
        [("Defensive Maneuvers", true), ("Dodge", false)]
    );
    // Against Dodge, (169 × 16 + 140 × 36) / 400.
    for (option, odds) in options.iter().zip([[34.0, 20.0, 14.6], [23.0, 35.0, 19.4]]) {
        assert_eq!(["% to stop", "% to take", " average"].map(|words| figure(&option.detail, words)), odds);
    }
}

/// H40, H42, H43: Magic is 2d6 + 8 and needs 14; Concentration is 2d6 + 4 and needs 14.
#[test]
fn a_spell_has_its_chances_to_start_and_to_hold_and_its_damage() {
    let mut bout = facing_an_orc("wizard");
    let needed = bout.campaign.content.settings.spell_minimums[0];
    let totals = || (1..=6).flat_map(|one| (1..=6).map(move |other| one + other + 8)).filter(|total| *total >= needed);
    // Base 20, Intelligence 14 and the roll, less rating 5, less 10% rounded up.
    let damage = totals().map(|total| (20 + 14 + total - 5) * 9 / 10).sum::<i32>();
    let odds = bout.offer(Viewer::Gm, "Slow bolt").odds;
    assert_eq!(odds[0], format!("{:.0}% to start, 17% to hold if hit", totals().count() as f64 / 0.36));
    assert_eq!(odds[1], format!("{:.1} average damage", f64::from(damage) / 36.0));

    bout.command(fix("wizard", "magic", 50));
    bout.command(json!({ "do": "act", "who": "wizard", "action": "slow-bolt", "targets": ["orc"] }));
    assert!(bout.view(ann()).cards[0].facts.marks[0].detail.ends_with("17% to hold if hit"));
}

/// H5, H31
#[test]
fn checks_and_escapes_have_their_chances() {
    let mut bout = facing_an_orc("wizard");
    let (wizard, stealth) = (Id::known("wizard"), Id::known("stealth"));
    let concentration = bout.campaign.check_odds(ann(), wizard, Id::known("concentration"), &[6, 11, 16, 17]);
    assert_eq!(concentration, Some(vec![1.0, 21.0 / 36.0, 1.0 / 36.0, 0.0]));

    // Any skill rolls at least 2d6.
    bout.command(fix("wizard", "stealth", 11));
    assert_eq!(bout.offer(ann(), "Escape").odds, ["100% against 10, 92% against 15, 28% against 20"]);
    bout.command(json!({ "do": "act", "who": "wizard", "action": "escape" }));
    let question = bout.view(Viewer::Gm).questions.remove(0);
    let check = Some(Opponent { who: wizard, test: stealth });
    assert_eq!(question.asking, Some(Asking::Number { suggested: Some(15), check }));

    bout.use_real_dice(&Sender::Player { seat: Id::known("ann"), name: "Ann".to_owned() });
    bout.send(Input::Answer { question: question.id, reply: Reply::Number(16) });
    assert_eq!(bout.view(ann()).questions[0].so_far.last().unwrap().text, "Wizard needs 16 to get away (chance: 83%).");
}

/// P9
#[test]
fn a_players_odds_are_the_same_whatever_the_veiled_and_the_hidden_are() {
    let content = Bout::content();
    let odds_against = |hero: &str, foe: &str, lurkers: Value| {
        let commands = json!([
            { "do": "add_hero", "ready_made": hero, "level": 7, "id": "hero" },
            give_to_ann("hero"),
            { "do": "add_creatures", "creature": foe, "id": "foe", "veil": { "numbers": true, "alias": "Shape" } },
            lurkers,
            { "do": "start_fight", "opener": "hero" },
        ]);
        let mut bout = Bout::new(&content, commands);
        let (offers, the_gms) = (bout.view(ann()).turn.unwrap().offers, bout.hints(Viewer::Gm, "Attack").remove(0));
        assert!(bout.offer(ann(), "Attack").odds[0].contains("a plain level 7 foe"));
        bout.command(json!({ "do": "end_turn", "who": "hero" }));
        bout.command(attack("foe", "hero"));
        ((offers, bout.options(ann())), the_gms)
    };
    for hero in ["brannoch", "pip", "maren", "ilvarin", "yrsa"] {
        let hidden = json!({ "do": "add_creatures", "creature": "ogre", "count": 3, "veil": { "hidden": true } });
        let (one, other) = (odds_against(hero, "orc", fix("foe", "dodge", 30)), odds_against(hero, "skeleton", hidden));
        assert_eq!(one.0, other.0, "{hero}");
        assert_ne!(one.1, other.1, "{hero}");
    }
}

#[test]
fn lifting_the_veil_gives_a_player_the_true_odds_and_what_shows_counts_even_before() {
    let mut bout = facing_an_orc("knight");
    // +8 against the plain foe's +7 misses when its die is 2 or more ahead: 171 times in 400.
    assert!(bout.offer(ann(), "Attack").odds[0].contains("57% to hit"));
    let mut dazed = bout.clone();
    dazed.command(json!({ "do": "add_effect", "who": ["orc"], "effect": { "kind": "dazed", "lasts": "fight" } }));
    assert!(dazed.offer(ann(), "Attack").odds[0].contains("100% to hit"));
    bout.command(json!({ "do": "set_veil", "who": "orc", "veil": {} }));
    assert_eq!(bout.hints(ann(), "Attack"), ["66% to hit, 20% critical, 14.6 average damage"]);
}

#[test]
fn the_builder_shows_what_a_point_of_skill_does_against_a_plain_foe() {
    let bout = Bout::new(&Bout::content(), json!([{ "do": "add_hero", "ready_made": "brannoch", "id": "hero" }]));
    let builder = bout.campaign.builder(Viewer::Gm, None, None, Some(Id::known("hero")), &[]).unwrap();
    let changes = builder.steps.iter().flat_map(|step| &step.options).flat_map(|option| &option.changes);
    let hit =
        changes.filter_map(|change| change.strip_prefix("Hits a plain foe ")?.split_once(" → ")).collect::<Vec<_>>();
    let is_a_rise = |(old, new): &(&str, &str)| figure(old, "%") < figure(new, "%");
    assert!(hit.iter().any(is_a_rise), "{hit:?}");
}

#[test]
fn hints_agree_with_taking_the_action_for_every_face() {
    let (content, mut checked) = (Bout::content(), Checked::default());
    let foes: Vec<_> = content.creatures.iter().filter(|it| it.experience > 0).map(|it| it.id).collect();
    let mut random = Pcg64Mcg::seed_from_u64(4);
    for (hero, level) in content.heroes.iter().zip([3, 9, 6, 12].into_iter().cycle()) {
        let commands = json!([
            { "do": "add_hero", "ready_made": hero.id, "level": level, "id": "hero" },
            { "do": "add_creatures", "creature": foes.choose(&mut random), "count": 2, "id": "foe" },
            { "do": "wound", "who": ["foe-1"], "amount": 20 },
            { "do": "start_fight", "opener": "hero" },
        ]);
        let mut bout = Bout::new(&content, commands);
        for who in ["hero", "foe-1"] {
            let lands_at_once = |facts: &[String]| !facts.iter().any(|fact| fact.starts_with("Lands in"));
            counting::check_hints(&mut bout, &DEFENCES, lands_at_once, &mut checked);
            bout.command(json!({ "do": "end_turn", "who": who }));
        }
    }
    assert!(checked.counted >= 20 && checked.sampled >= 3, "{checked:?}");
}

/// The live table, where the orc takes the advice.
#[test]
fn hints_agree_with_rolling_at_the_table() {
    const ATTACKS: i32 = 600;
    let mut bout = facing_an_orc("knight");
    bout.command(fix("orc", "dodge", 9));
    let (hint, start) = (bout.hints(Viewer::Gm, "Attack").remove(0), bout.campaign.clone());
    let mut wounds = Vec::new();
    for _ in 0..ATTACKS {
        bout.campaign = start.clone();
        let events = bout
            .send(Input::Command { command: serde_json::from_value(attack("knight", "orc")).unwrap(), waive: false });
        wounds.extend(
            events.iter().filter_map(|it| if let Event::Hurt { amount, .. } = it { Some(*amount) } else { None }),
        );
    }
    let each = |total: i32| f64::from(total) / f64::from(ATTACKS);
    // Three standard errors.
    assert!((each(100 * wounds.len() as i32) - figure(&hint, "% to hit")).abs() < 6.0, "{hint}");
    assert!((each(wounds.iter().sum()) - figure(&hint, " average")).abs() < 1.4, "{hint}");
}
