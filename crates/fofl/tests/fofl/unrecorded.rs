//! A fight with nothing recorded, which takes cached totals, goes as one with every part explained.

use std::marker::PhantomData;

use fablehowl_campaign::{
    Ask, Creature, Deed, Event, Flow, Game, Handful, How, Opening, Play, Role, Side, Square, Stage, Table, Who, World,
};
use fablehowl_fofl::{
    Choice, Fofl, Move, Plan, movement,
    numbers::Category,
    pack::{Aim, Content, starter},
    targets,
};
use fablehowl_rules::{Explain, Id, Silent, Working};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Dice<Why>(Pcg64Mcg, PhantomData<Why>);

impl<Why: Explain> Table<Fofl> for Dice<Why> {
    type Why = Why;

    fn roll(&mut self, _: &Stage<'_, Fofl>, _: Who, dice: Handful, _: &'static str, _: &mut Why) -> Flow<i32> {
        Ok(dice.total((0..dice.count).map(|_| self.0.random_range(1..=dice.sides as i32))))
    }

    fn choose(&mut self, _: &Stage<'_, Fofl>, choice: Choice, _: impl FnOnce() -> Ask) -> Flow<i32> {
        Ok(choice.advised())
    }

    fn mint(&mut self, world: &World<Fofl>) -> Id {
        Id::known(&format!("summoned-{}", world.creatures.len()))
    }

    fn record(&mut self, _: &Event<Fofl>) {}

    fn tidies_up(&self) -> bool {
        false
    }
}

/// Four of the starter pack's heroes against four of its creatures, on the grid.
pub fn stage(content: &Content, level: i32) -> Stage<'_, Fofl> {
    let mut world = World::<Fofl>::default();
    world.grid.on = true;
    let heroes = content
        .heroes
        .iter()
        .take(4)
        .map(|it| (it.id, Fofl::ready_made(content, it.id, level), Side::Party, Role::Hero));
    let mut blocks: Vec<_> = content.creatures.iter().collect();
    blocks.sort_by_key(|block| (block.level - level).abs());
    let foes = blocks.into_iter().take(4).map(|it| (it.id, Fofl::creature(content, it.id), Side::Foes, Role::Npc));
    world.creatures =
        heroes.chain(foes).map(|(id, made, side, role)| Creature::new(id, made.unwrap(), side, role)).collect();
    Stage::new(content, world)
}

/// Takes one of the moves of this category that are open, and returns whether there was any.
fn take_one<Why: Explain>(play: &mut Play<'_, Fofl, Dice<Why>>, who: Who, category: Category, foe: Who) -> bool {
    let (stage, rng) = (&play.stage, &mut play.table.0);
    let open = Move::all(stage, who).filter(|it| it.action.category == category).filter_map(|it| {
        let target = if matches!(it.action.targets, Aim::Foe | Aim::Creature) { foe } else { who };
        let at = stage[foe].square.filter(|_| targets::is_aimed_at_a_square(stage, who, &it));
        let how = How { at, ..How::default() };
        let bar =
            at.map_or_else(|| targets::bar(stage, who, &it, target), |at| targets::square_bar(stage, who, &it, at));
        let plan = Plan::new(stage, who, &it, how, at.is_none() && target == who);
        bar.or_else(|| plan.bar(stage, who, &it)).is_none().then_some((it.id, at.is_none().then_some(target), how))
    });
    let Some((action, target, how)) = open.max_by_key(|_| rng.random::<u32>()) else { return false };
    Fofl::act(play, Deed { actor: who, action, targets: target.as_slice(), how }).unwrap();
    true
}

fn approach<Why: Explain>(play: &mut Play<'_, Fofl, Dice<Why>>, who: Who, foe: Who) {
    let (terms, from, goal) = (&play.content().terms, play.stage[who].square.unwrap(), play.stage[foe].square.unwrap());
    if from.feet_to(goal) <= Square::FEET || movement::trade_bar(&play.stage, who, Category::Defensive).is_some() {
        return;
    }
    let feet = movement::feet_for(&play.stage, who, Category::Defensive);
    let how = How { slot: Some(terms.category(Category::Defensive)), ..How::default() };
    Fofl::act(play, Deed { actor: who, action: terms.movement, targets: &[], how }).unwrap();
    let ahead = std::iter::successors(Some(from), |at| Some(at.step(at.way_to(goal)))).take(1 + feet as usize / 5);
    let to = ahead.filter(|at| play.stage.is_free(*at)).last();
    if let Some(to) = to.filter(|to| movement::routes(&play.stage, who, feet).unwrap().to(*to).is_some()) {
        Fofl::walk(play, who, to).unwrap();
    }
}

/// The world at its end, and how many turns it took.
pub fn fight<Why: Explain>(stage: &Stage<'_, Fofl>, seed: u64) -> (World<Fofl>, usize) {
    let mut play = Play { stage: stage.clone(), table: Dice::<Why>(Pcg64Mcg::seed_from_u64(seed), PhantomData) };
    play.start_fight(&Opening { fighters: stage.world().everyone().collect(), ..Opening::default() }).unwrap();
    let mut turns = 0;
    while let Some(who) = play.world().acting().filter(|_| turns < 150) {
        let foes = play
            .world()
            .everyone()
            .filter(|it| play.stage[*it].is_up() && play.stage[*it].side != play.stage[who].side);
        let foe = foes.min_by_key(|foe| play.world().feet_between(who, *foe)).unwrap();
        approach(&mut play, who, foe);
        for category in Category::SLOTS {
            while take_one(&mut play, who, category, foe) {}
        }
        play.end_turn().unwrap();
        turns += 1;
    }
    (play.stage.into_world(), turns)
}

#[test]
fn a_seed_ends_the_same_whether_or_not_it_is_explained() {
    let content = Content::load(&[starter()]).unwrap();
    for level in [1, 5, 12, 30] {
        let stage = stage(&content, level);
        for seed in 0..6 {
            let (world, turns) = fight::<Silent>(&stage, seed);
            assert!(world.creatures.iter().any(|it| it.wounds > 0));
            assert_eq!((world, turns), fight::<Working>(&stage, seed), "level {level}, seed {seed}");
        }
    }
}
