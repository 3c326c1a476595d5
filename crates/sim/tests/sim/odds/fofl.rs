use fablehowl_campaign::{Input, Reply, Sender, Viewer};
use fablehowl_fofl::{Choice, Fofl};
use fablehowl_rules::Id;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::{
    ann,
    counting::{self, Checked, figure},
    fix, give_to_ann,
};

type Bout = super::Bout<Fofl>;

const TWISTS: &str = r#"
pack = { id = "twists", name = "Twists", game = "fofl" }
effect = [
    { id = "t-advantage", name = "Advantage", rolls = [{ on = "attack", is = "advantage" }] },
    { id = "t-disadvantage", name = "Disadvantage", rolls = [{ on = "attack", is = "disadvantage" }] },
    { id = "t-optimistic", name = "Optimistic", rolls = [{ on = "attack", is = "optimistic" }] },
    { id = "t-pessimistic", name = "Pessimistic", rolls = [{ on = "attack", is = "pessimistic" }] },
]
creature = [{ id = "t-whirler", name = "Whirler", health = 9, ac = 9, grants = ["t-whirl"] }]

[[ability]]
id = "t-whirl"
name = "Whirl"
action = { category = "offensive", targets = "foe", steps = [{ do = "attack", damage = "d100 + d100 + d100", type = "fire" }] }
"#;

impl Bout {
    /// Ann runs `own`, whose turn it is, against a veiled `foe`.
    fn between(own: Value, foe: &str) -> Self {
        let commands = json!([
            own,
            give_to_ann("own"),
            { "do": "add_creatures", "creature": foe, "id": "foe", "veil": { "numbers": true, "alias": "Shape" } },
            { "do": "start_fight" },
        ]);
        let mut bout = Self::new(&Self::content_with(Some(TWISTS)), commands);
        bout.pass_the_turn_to("own");
        bout
    }

    fn pass_the_turn_to(&mut self, who: &str) {
        while let Some(acting) = self.campaign.world.acting().filter(|acting| *acting != self.who(who)) {
            self.command(json!({ "do": "end_turn", "who": self.campaign.world[acting].id }));
        }
    }

    /// The foe attacks with this on the die, and Ann is asked whether to react.
    fn foe_rolls(&mut self, face: i32) {
        self.pass_the_turn_to("foe");
        self.send(Input::SetHabit { who: Id::known("own"), habit: Id::known("defending"), answer: Id::known("ask") });
        self.use_real_dice(&Sender::Gm);
        self.command(json!({ "do": "act", "who": "foe", "action": "basic-attack", "targets": ["own"] }));
        let question = self.view(Viewer::Gm).questions.remove(0).id;
        self.send(Input::Answer { question, reply: Reply::Faces(vec![face]) });
    }
}

fn block(creature: &str) -> Value {
    json!({ "do": "add_creatures", "creature": creature, "id": "own", "side": "party" })
}

/// FX-23
#[test]
fn plus_five_against_ac_sixteen_is_an_even_chance_until_something_tips_it() {
    let mut even = Bout::between(block("t-guard"), "t-dummy");
    even.command(fix("own", "attack", 5));
    even.command(fix("foe", "ac", 16));
    // Nine faces in 20 deal 1d8, and one 2d8.
    assert_eq!(even.hints(Viewer::Gm, "Basic Attack"), ["AC 16 · 50% to hit, 5% critical, 2.5 average damage"]);
    for (twist, chance) in [("advantage", 75.0), ("disadvantage", 25.0), ("optimistic", 100.0), ("pessimistic", 0.0)] {
        let (mut tipped, effect) = (even.clone(), json!({ "kind": format!("t-{twist}"), "lasts": "fight" }));
        tipped.command(json!({ "do": "add_effect", "who": ["own"], "effect": effect }));
        assert_eq!(figure(&tipped.hints(Viewer::Gm, "Basic Attack")[0], "% to hit"), chance, "{twist}");
    }
}

/// F8: +0 meets DC 10 on eleven faces.
#[test]
fn a_save_and_a_check_have_their_chances() {
    let bout = Bout::between(block("t-witch"), "t-dummy");
    assert_eq!(bout.hints(Viewer::Gm, "Sicken"), ["55% resisted"]);
    let odds = bout.campaign.check_odds(ann(), Id::known("own"), Id::known("fortitude_save"), &[1, 10, 21]);
    assert_eq!(odds, Some(vec![1.0, 0.55, 0.0]));
}

/// F21, P9: Dodge at +0 has to beat the attack roll, which is at least the AC of 14.
#[test]
fn dodging_has_its_true_chance_only_against_a_roll_that_the_player_has_seen() {
    let dodge = |veil: Value, face: i32| {
        let mut bout = Bout::between(block("t-guard"), "t-guard");
        bout.command(json!({ "do": "set_veil", "who": "foe", "veil": veil }));
        bout.foe_rolls(face);
        bout.options(ann()).remove(0).detail.split(" · ").next().unwrap().to_owned()
    };
    assert_eq!([13, 17].map(|face| dodge(json!({}), face)), ["25% to dodge", "5% to dodge"]);
    assert_eq!([13, 17].map(|face| dodge(json!({ "numbers": true }), face)), ["At best 30% to dodge"; 2]);
}

#[test]
fn damage_that_can_go_too_many_ways_is_left_unsaid_and_the_chance_to_hit_stays() {
    let bout = Bout::between(block("t-whirler"), "t-dummy");
    // +2 meets AC 10 on thirteen faces.
    assert_eq!(bout.hints(Viewer::Gm, "Whirl"), ["AC 10 · 65% to hit, 5% critical"]);
}

/// P9
#[test]
fn a_players_odds_are_the_same_whatever_a_veiled_foe_is() {
    for hero in ["hildra", "quill", "tansy"] {
        let [one, other] = ["t-dummy", "t-veteran"].map(|foe| {
            let bout = Bout::between(json!({ "do": "add_hero", "ready_made": hero, "level": 5, "id": "own" }), foe);
            assert!(bout.offer(ann(), "Basic Attack").odds[0].ends_with("(against a plain level 5 foe)"));
            [ann(), Viewer::Gm].map(|viewer| bout.view(viewer).turn.unwrap().offers)
        });
        assert!(one[0] == other[0] && one[1] != other[1], "{hero}");
    }
}

/// F15, P9
#[test]
fn what_an_unveiled_foe_has_prepared_leaves_a_players_odds_alone() {
    let [unready, ready] = [false, true].map(|prepares| {
        let mut bout = Bout::between(block("t-guard"), "t-guard");
        bout.command(json!({ "do": "set_veil", "who": "foe", "veil": {} }));
        bout.pass_the_turn_to("foe");
        if prepares {
            bout.command(json!({ "do": "act", "who": "foe", "action": "dodge" }));
        }
        bout.pass_the_turn_to("own");
        bout.hints(ann(), "Basic Attack")
    });
    assert_eq!((figure(&ready[0], "% to hit"), &ready), (45.0, &unready));
}

#[test]
fn the_builder_shows_what_an_option_does_against_a_plain_foe() {
    let commands = json!([{ "do": "add_hero", "ready_made": "quill", "level": 4, "id": "own" }]);
    let bout = Bout::new(&Bout::content(), commands);
    let builder = bout.campaign.builder(Viewer::Gm, None, None, Some(Id::known("own")), &[]).unwrap();
    let options = builder.steps.iter().flat_map(|step| &step.options);
    let changes: Vec<_> = options.flat_map(|option| &option.changes).collect();
    assert!(changes.iter().any(|it| it.starts_with("On a plain foe") && figure(it, " average") > 0.0), "{changes:?}");
}

#[test]
fn hints_agree_with_taking_the_action_for_every_face() {
    let (content, mut checked) = (Bout::content(), Checked::default());
    let foes: Vec<_> = content.creatures.iter().filter(|it| it.health > 40 && it.level < 11).map(|it| it.id).collect();
    let mut random = Pcg64Mcg::seed_from_u64(4);
    for (hero, level) in content.heroes.iter().zip([1, 5, 3].into_iter().cycle()) {
        let commands = json!([
            { "do": "add_hero", "ready_made": hero.id, "level": level, "id": "own" },
            { "do": "add_creatures", "creature": foes.choose(&mut random), "id": "foe" },
            { "do": "wound", "who": ["foe"], "amount": 20 },
            { "do": "start_fight" },
        ]);
        let mut bout = Bout::new(&content, commands);
        for who in ["own", "foe"] {
            bout.pass_the_turn_to(who);
            counting::check_hints(&mut bout, &[|_| Some(Choice::DECLINE)], |_| true, &mut checked);
        }
    }
    assert!(checked.counted >= 15 && checked.sampled >= 3, "{checked:?}");
}
