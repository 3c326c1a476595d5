//! Fables of Folly and Legend as the shared table sees it.

use fablehowl_campaign::{
    Build, Clock, Crossing, Deed, Degree, Effect, Flow, Game, Life, Opening, Outcome, Outdated, Reach, Recruit, Sample,
    Spoils, Square, Strength, Table, Tactics, Unmodelled, Who, World,
    realm::Gazetteer,
    view::{Habit, Problem},
};
use fablehowl_rules::{
    Id, Percent, Sum,
    pack::{Faults, PackSource, Shelf},
};

use crate::{
    Choice, Creature, Play, Stage, action, bar,
    body::Body,
    character::{Choices, Method, Part},
    choice, damage,
    doing::Doing,
    dying, effects, forced_movement, gear,
    happening::Happening,
    initiative,
    marks::Mark,
    movement,
    numbers::{Stat, Value},
    pack::{self, Content, Flag},
    profile::Profile,
    recruit, rest, rolls, runes, tactics, turn, vampirism,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fofl;

impl Game for Fofl {
    const ID: &'static str = "fofl";
    const NAME: &'static str = "Fables of Folly and Legend";
    const USES_GRID: bool = true;
    const WEIGHS_LOADS: bool = true;

    type Content = Content;
    type Body = Body;
    type FightState = ();
    type Event = Happening;
    type Profile = Profile;
    type Choice = Choice;

    fn starter_pack() -> PackSource {
        pack::starter()
    }

    fn optional_packs() -> Vec<PackSource> {
        pack::optional()
    }

    fn load(packs: &[PackSource]) -> Result<Content, Faults> {
        Content::load(packs)
    }

    fn gazetteer(content: &Content) -> &Gazetteer {
        &content.gazetteer
    }

    fn samples(content: &Content) -> &Shelf<Sample> {
        &content.samples
    }

    fn is_a(stage: &Stage<'_>, who: Who, word: Id) -> bool {
        stage.profile(who).outfit.kinds.contains(&word)
    }

    fn next_due(stage: &Stage<'_>) -> Option<Clock> {
        vampirism::next_due(stage)
    }

    fn falls_due<T: Table<Self>>(play: &mut Play<'_, T>) -> Flow<()> {
        play.world().everyone().try_for_each(|who| {
            runes::harden(play, who);
            effects::bring_aftermaths(play, who);
            vampirism::falls_due(play, who)
        })
    }

    fn keep_up<T: Table<Self>>(play: &mut Play<'_, T>) -> Flow<()> {
        play.world().everyone().try_for_each(|who| vampirism::keep_up(play, who))
    }

    #[inline]
    fn evolve(world: &mut World<Self>, event: &Happening) {
        event.evolve(world);
    }

    #[inline(always)]
    fn evolve_body(body: &mut Body, event: &Happening) {
        event.evolve_body(body);
    }

    #[inline(always)]
    fn owns_nothing(event: &Happening) -> bool {
        use Happening::{PausedSet, Readied, Remade, VampirismSet};
        !matches!(event, Remade { .. } | Readied { .. } | PausedSet { .. } | VampirismSet { .. })
    }

    #[inline(always)]
    fn outdates(event: &Happening) -> Option<Id> {
        event.outdates()
    }

    fn profile(content: &Content, creature: &Creature) -> Profile {
        Profile::of(content, creature)
    }

    #[inline(always)]
    fn refresh(content: &Content, creature: &Creature, profile: &mut Profile, outdated: Outdated) -> bool {
        let runs_deep = |profile: &Profile| profile.tally.marks.has(Mark::RunsDeep);
        let ran_deep = runs_deep(profile);
        match outdated {
            Outdated::NewEffect => profile.take_on(content, &creature.effects),
            Outdated::Spent(of, total) => return profile.spend(of, total),
            Outdated::Effects => profile.weigh(content, &creature.effects),
            Outdated::Stock(item) => profile.restock(content, creature, item),
            Outdated::Everything => *profile = Profile::of(content, creature),
        }
        !matches!(outdated, Outdated::NewEffect | Outdated::Effects)
            || ran_deep | runs_deep(profile) | profile.has(Flag::Held)
    }

    fn revert_body(body: &mut Body, was: &Body) {
        body.revert(was);
    }

    fn revert(profile: &mut Profile, was: &Profile) {
        profile.revert(was);
    }

    #[inline]
    fn heeds(profile: &Profile) -> u32 {
        profile.cues | if profile.has(Flag::Held) { forced_movement::IS_HELD } else { 0 }
    }

    #[inline]
    fn reach(profile: &Profile) -> Reach {
        Reach { strikes: profile.arms_reach, watches: profile.watches }
    }

    #[inline]
    fn may_bear(profile: &Profile, kind: Id) -> bool {
        profile.may_bear(kind)
    }

    #[inline]
    fn most_health(stage: &Stage<'_>, who: Who) -> i32 {
        stage.profile(who).most_health
    }

    fn level(stage: &Stage<'_>, who: Who) -> i32 {
        stage.profile(who).numbers.level
    }

    fn hero(content: &Content, build: &Build, level: i32) -> (Option<Recruit<Self>>, Vec<Problem>) {
        recruit::hero(content, build, level)
    }

    fn ready_made(content: &Content, id: Id, level: i32) -> Result<Recruit<Self>, String> {
        recruit::ready_made(content, id, level)
    }

    fn creature(content: &Content, id: Id) -> Result<Recruit<Self>, String> {
        recruit::creature(content, id)
    }

    fn settle_in(content: &Content, creature: &mut Creature, crossing: &mut Crossing) {
        crate::traveller::settle_in(content, creature, crossing);
    }

    fn level_up<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, build: &Build) -> Flow<()> {
        recruit::level_up(play, who, build)
    }

    fn advance<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, experience: i32, levels: i32) -> Flow<()> {
        recruit::advance(play, who, experience, levels)
    }

    fn order_of_battle<T: Table<Self>>(play: &mut Play<'_, T>, opening: &Opening) -> Flow<(Vec<Who>, ())> {
        initiative::order_of_battle(play, opening).map(|order| (order, ()))
    }

    fn place_of_latecomer<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<usize> {
        initiative::place_of_latecomer(play, who)
    }

    fn fight_starts<T: Table<Self>>(play: &mut Play<'_, T>) -> Flow<()> {
        turn::fight_starts(play)
    }

    /// F35: the dying have a turn, for their save.
    #[inline]
    fn takes_turns(creature: &Creature) -> bool {
        creature.life == Life::Standing || dying::is_dying(creature)
    }

    #[inline]
    fn turn_starts<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<bool> {
        turn::starts(play, who)
    }

    #[inline(always)]
    fn turn_ends<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        turn::ends(play, who)
    }

    fn fight_ends<T: Table<Self>>(play: &mut Play<'_, T>, fighters: &[Who], _: Outcome) -> Flow<()> {
        turn::fight_ends(play, fighters);
        Ok(())
    }

    fn spoils(_: &Content, foe: &Creature) -> Spoils {
        Spoils { experience: 0, gold: foe.gold, items: foe.carried.clone() }
    }

    /// A turn never ends by itself, since a reaction may still be prepared.
    #[inline]
    fn act<T: Table<Self>>(play: &mut Play<'_, T>, deed: Deed<'_>) -> Flow<()> {
        action::act(play, deed)
    }

    fn improvise<T: Table<Self>>(
        play: &mut Play<'_, T>,
        who: Who,
        cost: Id,
        deed: impl FnOnce(&mut Play<'_, T>) -> Flow<()>,
    ) -> Flow<()> {
        action::improvise(play, who, cost, deed)
    }

    fn equip<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, item: Option<Id>, slot: Option<Id>) -> Flow<()> {
        gear::equip(play, who, item, slot)
    }

    fn test<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, test: Id) -> Flow<(&'static str, Sum<T::Why>)> {
        rolls::by_id(play, who, test)
    }

    /// F3
    fn degree(_: &Content, total: i32, difficulty: i32) -> Degree {
        Degree::plain(total >= difficulty)
    }

    fn harm<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, amount: i32) -> Flow<()> {
        damage::harm(play, who, amount)
    }

    fn heal<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, amount: i32) -> Flow<()> {
        let mut sum = Sum::default();
        sum.add(amount, || "Given by the GM");
        damage::heal(play, &Doing::idle(who), who, &sum);
        Ok(())
    }

    fn afflict<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, effect: Effect) -> Flow<()> {
        effects::afflict(play, who, effect)
    }

    fn confirm_death<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        dying::confirm_death(play, who)
    }

    fn rest<T: Table<Self>>(play: &mut Play<'_, T>, resting: &[Who], kind: Option<Id>, quality: Percent) -> Flow<()> {
        rest::rest(play, resting, kind, quality)
    }

    fn round_passes<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        effects::round_passes(play, who)
    }

    fn outlasts_a_fight(content: &Content, effect: &Effect) -> bool {
        effects::outlasts_a_fight(content, effect)
    }

    fn effect_name(content: &Content, effect: &Effect) -> String {
        effect.name(&content.effects).to_owned()
    }

    fn item_name(content: &Content, item: Id) -> Result<&str, String> {
        content.items.get(item).map(|item| item.name.as_str()).ok_or_else(|| content.items.lacks(item))
    }

    fn number_name(key: Id) -> Option<String> {
        let value = Value::try_from(key.to_string()).ok().filter(|value| value.is_on_the_sheet())?;
        Some(value.label().to_owned())
    }

    fn habits() -> Vec<Habit> {
        choice::habits()
    }

    #[inline]
    fn play_turn<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
        tactics::play_turn(play, who, tactics)
    }

    #[inline]
    fn answer(stage: &Stage<'_>, choice: Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32 {
        tactics::answer(stage, choice, tactics_of)
    }

    fn unmodelled(stage: &Stage<'_>, who: Who) -> Vec<Unmodelled> {
        tactics::unmodelled(stage, who)
    }

    fn strengthened(stage: &Stage<'_>, who: Who, strength: Strength) -> Vec<(Id, i32)> {
        recruit::strengthened(stage, who, strength)
    }

    fn action_name(content: &Content, action: Id) -> String {
        bar::name_of(content, action).to_owned()
    }

    fn resource_name(content: &Content, of: Id) -> Option<String> {
        Some(content.pool(of).map_or_else(|| bar::name_of(content, of), |(pool, ..)| &pool.name).to_owned())
    }

    #[inline]
    fn walk<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, to: Square) -> Flow<()> {
        movement::walk(play, who, to)
    }

    fn provoke<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, by: &[Who]) -> Flow<()> {
        movement::provoke(play, who, by)
    }

    #[inline]
    fn effect_ended<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) {
        effects::resume(play, who);
    }

    /// F30
    fn score_dice(content: &Content) -> Option<(usize, String)> {
        Some((Stat::COUNT, format!("{}d6kh3", content.settings.stat_dice)))
    }

    fn rolled_scores(build: &Build) -> Option<Vec<i32>> {
        let choices = Choices::read(build).0;
        (choices.method() == Method::Rolled).then(|| choices.of(Part::Stats).iter().map(|(_, score)| *score).collect())
    }
}
