//! Howl of Eternity as the shared table sees it.

use fablehowl_campaign::{
    Build, Crossing, Deed, Degree, Effect, Flow, Game, Life, Opening, Outcome, Outdated, Recruit, Sample, Spoils,
    Strength, Table, Tactics, Tale, Unmodelled, Who, World,
    realm::Gazetteer,
    tale,
    view::{Habit, Named, Problem, Tone},
};
use fablehowl_rules::{
    Id, Percent, Sum,
    pack::{Faults, PackSource, Shelf},
};

use crate::{
    Choice, Creature, Play, Stage, action,
    attack::{DEFENCE_HABIT, Style},
    body::{Body, FightState},
    damage, death, effects, experience, gear,
    happening::Happening,
    numbers::{Skill, Test, Value},
    pack::{self, Content, Flag, Moment},
    profile::Profile,
    recruit, rolls, surprise, tactics, trade,
    triggers::{self, Occasion},
    turn,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hoe;

impl Game for Hoe {
    const ID: &'static str = "hoe";
    const NAME: &'static str = "Howl of Eternity";

    type Content = Content;
    type Body = Body;
    type FightState = FightState;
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

    fn samples(content: &Content) -> &Shelf<Sample> {
        &content.samples
    }

    fn gazetteer(content: &Content) -> &Gazetteer {
        &content.gazetteer
    }

    fn lack_of_room(stage: &Stage<'_>, who: Who, item: Id, _: i32) -> Option<Tale> {
        trade::lack_of_room(stage, who, item)
    }

    fn is_a(stage: &Stage<'_>, who: Who, word: Id) -> bool {
        let outfit = &stage.profile(who).outfit;
        outfit.tags.contains(&word) || outfit.block.is_some_and(|block| stage.content.creatures[block].id == word)
    }

    /// H69
    fn test_for_animals(stage: &Stage<'_>, who: Who) -> Option<Id> {
        stage.profile(who).has(Flag::BeastSpeech).then(|| Test::Skill(Skill::Survival).id())
    }

    #[inline(always)]
    fn evolve(world: &mut World<Self>, event: &Happening) {
        event.evolve(world);
    }

    #[inline(always)]
    fn evolve_body(body: &mut Body, event: &Happening) {
        event.evolve_body(body);
    }

    #[inline(always)]
    fn owns_nothing(event: &Happening) -> bool {
        !matches!(event, Happening::Rebuilt { .. })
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
        match outdated {
            Outdated::Spent(..) => {}
            Outdated::NewEffect => profile.take_on(content, &creature.effects),
            Outdated::Effects => profile.weigh(content, &creature.effects),
            Outdated::Stock(_) | Outdated::Everything => *profile = Profile::of(content, creature),
        }
        false
    }

    fn revert_body(body: &mut Body, was: &Body) {
        body.revert(was);
    }

    fn revert(profile: &mut Profile, was: &Profile) {
        profile.revert(was);
    }

    #[inline]
    fn may_bear(profile: &Profile, kind: Id) -> bool {
        profile.may_bear(kind)
    }

    #[inline]
    fn most_health(stage: &Stage<'_>, who: Who) -> i32 {
        stage.profile(who).most_health()
    }

    fn level(stage: &Stage<'_>, who: Who) -> i32 {
        stage.profile(who).outfit.level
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
        experience::level_up(play, who, build)
    }

    fn advance<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, experience: i32, levels: i32) -> Flow<()> {
        experience::advance(play, who, experience, levels)
    }

    fn order_of_battle<T: Table<Self>>(play: &mut Play<'_, T>, opening: &Opening) -> Flow<(Vec<Who>, FightState)> {
        surprise::order_of_battle(play, opening)
    }

    /// H20
    fn place_of_latecomer<T: Table<Self>>(play: &mut Play<'_, T>, _: Who) -> Flow<usize> {
        Ok(play.world().fight.as_ref().map_or(0, |fight| fight.order.len()))
    }

    fn fight_starts<T: Table<Self>>(play: &mut Play<'_, T>) -> Flow<()> {
        turn::fight_starts(play)
    }

    /// H34
    #[inline]
    fn takes_turns(creature: &Creature) -> bool {
        creature.life == Life::Standing
    }

    #[inline]
    fn turn_starts<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<bool> {
        turn::starts(play, who)
    }

    #[inline]
    fn turn_ends<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        triggers::fire(play, Moment::TurnEnd, who, &Occasion::default())
    }

    fn fight_ends<T: Table<Self>>(play: &mut Play<'_, T>, fighters: &[Who], outcome: Outcome) -> Flow<()> {
        turn::fight_ends(play, fighters, outcome);
        Ok(())
    }

    fn spoils(content: &Content, foe: &Creature) -> Spoils {
        recruit::spoils(content, foe)
    }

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
        let test = Test::try_from(test.to_string()).map_err(|cause| play.refuse(tale![cause]))?;
        Ok((test.value().label(), rolls::roll(play, who, test, None, None)?))
    }

    fn degree(content: &Content, total: i32, difficulty: i32) -> Degree {
        rolls::degree(&content.settings, total, difficulty)
    }

    fn harm<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, amount: i32) -> Flow<()> {
        if play.stage[who].life != Life::Standing {
            play.tell(|_| tale![who, " is already down."].tone(Tone::Quiet));
            return Ok(());
        }
        play.tell(|_| tale![who, " takes ", amount, " damage."].tone(Tone::Harm).remembered_by(who));
        damage::sap(play, who, amount, None, None)
    }

    /// H34
    fn heal<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, amount: i32) -> Flow<()> {
        play.tell(|stage| match stage[who].life {
            Life::Standing => tale![who, " regains ", amount, " health."].tone(Tone::Help),
            _ => tale![who, " is down, and ordinary healing does nothing."],
        });
        play.mend(who, amount);
        Ok(())
    }

    fn afflict<T: Table<Self>>(play: &mut Play<'_, T>, who: Who, effect: Effect) -> Flow<()> {
        effects::afflict(play, who, effect)
    }

    fn confirm_death<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        death::confirm(play, who)
    }

    fn rest<T: Table<Self>>(play: &mut Play<'_, T>, resting: &[Who], kind: Option<Id>, quality: Percent) -> Flow<()> {
        death::rest(play, resting, kind, quality)
    }

    fn round_passes<T: Table<Self>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
        effects::round_passes(play, who)
    }

    fn check_behind(choice: Choice) -> Option<(Who, Id)> {
        if let Choice::Difficulty { roller, test, .. } = choice { Some((roller, test.id())) } else { None }
    }

    fn outlasts_a_fight(content: &Content, effect: &Effect) -> bool {
        effects::outlasts_a_fight(content, effect)
    }

    fn effect_name(content: &Content, effect: &Effect) -> String {
        effects::name(content, effect).to_owned()
    }

    fn item_name(content: &Content, item: Id) -> Result<&str, String> {
        content.items.get(item).map(|item| item.name.as_str()).ok_or_else(|| content.items.lacks(item))
    }

    fn number_name(key: Id) -> Option<String> {
        key.as_str().parse::<Value>().ok().map(|value| value.label().to_owned())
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

    fn action_name(content: &Content, action: Id) -> String {
        content.name(action).to_owned()
    }

    fn resource_name(content: &Content, of: Id) -> Option<String> {
        Some(content.name(of).to_owned())
    }

    fn strengthened(stage: &Stage<'_>, who: Who, strength: Strength) -> Vec<(Id, i32)> {
        recruit::strengthened(stage, who, strength)
    }

    fn habits() -> Vec<Habit> {
        let general = [Named::new("ask", "Ask me each time"), Named::new("advised", "Take the better one")];
        let styles = Style::ALL.iter().map(|style| Named::new(style.key(), format!("Always {}", style.label())));
        vec![Habit {
            id: Id::known(DEFENCE_HABIT),
            name: "When attacked".to_owned(),
            options: general.into_iter().chain(styles).collect(),
        }]
    }
}
