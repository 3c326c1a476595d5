//! What a game must supply: its rules ([`Game`]) and its screens' contents ([`Shows`]).

use std::fmt::Debug;

use fablehowl_rules::{
    Id, Percent, Sum,
    pack::{Faults, PackSource, Section, Shelf},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Build, Clock, Creature, Crossing, Effect, Flow, How, Lens, Opening, Outcome, Play, Reach, Sample, Spoils, Square,
    Stack, Stage, Strength, Table, Tactics, Tale, Unmodelled, Who, World, Worn,
    realm::Gazetteer,
    tale,
    view::{BuilderView, CardFacts, Catalog, EffectChip, EntryCard, Habit, Movement, Odds, Offer, Problem, SheetFacts},
};

/// A creature as a game makes it, before it has a side or an id.
#[derive(Clone, Debug)]
pub struct Recruit<G: Game> {
    pub name: String,
    pub body: G::Body,
    pub gold: i32,
    pub carried: Vec<Stack>,
    pub worn: Vec<Worn>,
}

/// Something a creature does: an attack, ability, spell or item, by the id its offer gave.
#[derive(Clone, Copy, Debug)]
pub struct Deed<'a> {
    pub actor: Who,
    pub action: Id,
    pub targets: &'a [Who],
    pub how: How,
}

impl<'a> Deed<'a> {
    /// Taken the plain way.
    #[inline]
    pub fn new(actor: Who, action: Id, targets: &'a [Who]) -> Self {
        Self { actor, action, targets, how: How::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Degree {
    CriticalFailure,
    Failure,
    Success,
    CriticalSuccess,
}

impl Degree {
    #[inline]
    pub fn plain(succeeds: bool) -> Self {
        if succeeds { Self::Success } else { Self::Failure }
    }

    #[inline]
    pub fn succeeds(self) -> bool {
        matches!(self, Self::Success | Self::CriticalSuccess)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::CriticalFailure => "a critical failure",
            Self::Failure => "a failure",
            Self::Success => "a success",
            Self::CriticalSuccess => "a critical success",
        }
    }
}

/// How much of a profile an event has made stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outdated {
    /// They bear one more effect, the last of their list.
    NewEffect,
    Effects,
    /// They have now spent so much of this.
    Spent(Id, i32),
    /// They carry more or less of this item.
    Stock(Id),
    Everything,
}

/// The part of the world that is stored with it.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}

impl<S: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Stored for S {}

/// A game's rules. It is implemented by an empty type, and everything that varies is in its `Content`.
pub trait Game: Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    const ID: &'static str;
    const NAME: &'static str;
    /// Its fights can be played on the grid.
    const USES_GRID: bool = false;
    /// What a creature carries goes into its profile.
    const WEIGHS_LOADS: bool = false;

    /// Its packs, loaded and checked.
    type Content: Send + Sync;
    /// What it stores about a creature, a fight and an outcome, beyond what all games do.
    type Body: Stored;
    type FightState: Stored;
    type Event: Stored;
    /// A creature's derived totals. Never stored.
    type Profile: Clone + Send + Sync;
    /// A choice as a tactic sees it.
    type Choice: Copy + Debug;

    fn starter_pack() -> PackSource;
    /// The adventures and optional rules that come with it, each to be loaded on top of the starter pack.
    fn optional_packs() -> Vec<PackSource>;
    fn load(packs: &[PackSource]) -> Result<Self::Content, Faults>;
    fn samples(content: &Self::Content) -> &Shelf<Sample>;

    fn gazetteer(content: &Self::Content) -> &Gazetteer;

    /// Why they cannot carry so many more of an item, in a game where a pack can be full.
    fn lack_of_room(_stage: &Stage<'_, Self>, _who: Who, _item: Id, _count: i32) -> Option<Tale> {
        None
    }

    /// Whether its kind has this id or tag.
    fn is_a(stage: &Stage<'_, Self>, who: Who, word: Id) -> bool;

    /// The test with which they sway animals, if they can.
    fn test_for_animals(_stage: &Stage<'_, Self>, _who: Who) -> Option<Id> {
        None
    }

    /// The first moment at which [`Game::falls_due`] has something to settle.
    fn next_due(_stage: &Stage<'_, Self>) -> Option<Clock> {
        None
    }

    /// Called wherever a moving clock stops, before effects run out there.
    fn falls_due<T: Table<Self>>(_play: &mut Play<'_, Self, T>) -> Flow<()> {
        Ok(())
    }

    /// Called after each command and around each move of the clock, for slow rules that follow from how things stand.
    fn keep_up<T: Table<Self>>(_play: &mut Play<'_, Self, T>) -> Flow<()> {
        Ok(())
    }

    fn evolve(world: &mut World<Self>, event: &Self::Event);
    /// The same for an event that changes one creature, once that creature is found.
    fn evolve_body(body: &mut Self::Body, event: &Self::Event);
    /// Whether there is nothing to free when it is dropped. It is safe to say no.
    fn owns_nothing(event: &Self::Event) -> bool;
    /// The creature whose profile this event makes stale.
    fn outdates(event: &Self::Event) -> Option<Id>;
    fn profile(content: &Self::Content, creature: &Creature<Self>) -> Self::Profile;
    /// Returns whether the creature may now heed more or, in a game with a grid, have another reach or maximum of health.
    /// Spending must change neither of the last two.
    fn refresh(
        content: &Self::Content,
        creature: &Creature<Self>,
        profile: &mut Self::Profile,
        outdated: Outdated,
    ) -> bool;
    /// These two make something what it was, keeping the room in the lists that a fight fills and empties.
    fn revert_body(body: &mut Self::Body, was: &Self::Body);
    fn revert(profile: &mut Self::Profile, was: &Self::Profile);

    /// Bits, of the game's own choosing, for what happens to others that the creature may answer or be changed by.
    fn heeds(_profile: &Self::Profile) -> u32 {
        0
    }

    fn reach(_profile: &Self::Profile) -> Reach {
        Reach::default()
    }

    /// Whether the creature may be under an effect of this kind. It is safe to say yes.
    fn may_bear(profile: &Self::Profile, kind: Id) -> bool;

    fn most_health(stage: &Stage<'_, Self>, who: Who) -> i32;
    fn level(stage: &Stage<'_, Self>, who: Who) -> i32;

    /// A new hero, with what is wrong with the build. `None` when too much is missing to make one at all.
    fn hero(content: &Self::Content, build: &Build, level: i32) -> (Option<Recruit<Self>>, Vec<Problem>);
    /// A ready-made hero of the pack, grown to this level.
    fn ready_made(content: &Self::Content, id: Id, level: i32) -> Result<Recruit<Self>, String>;
    fn creature(content: &Self::Content, id: Id) -> Result<Recruit<Self>, String>;
    /// Fits a creature from another campaign to this one, and notes what of its make and effects the packs lack.
    fn settle_in(content: &Self::Content, creature: &mut Creature<Self>, crossing: &mut Crossing);
    fn level_up<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, build: &Build) -> Flow<()>;
    /// Gives experience, or whole levels.
    fn advance<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, experience: i32, levels: i32) -> Flow<()>;

    /// The order in which the fighters act, without their companions.
    fn order_of_battle<T: Table<Self>>(
        play: &mut Play<'_, Self, T>,
        opening: &Opening,
    ) -> Flow<(Vec<Who>, Self::FightState)>;
    fn place_of_latecomer<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who) -> Flow<usize>;
    fn fight_starts<T: Table<Self>>(play: &mut Play<'_, Self, T>) -> Flow<()>;
    fn takes_turns(creature: &Creature<Self>) -> bool;
    /// Returns whether they get to act. If not, the turn passes on.
    fn turn_starts<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who) -> Flow<bool>;
    fn turn_ends<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who) -> Flow<()>;
    fn fight_ends<T: Table<Self>>(play: &mut Play<'_, Self, T>, fighters: &[Who], outcome: Outcome) -> Flow<()>;
    fn spoils(content: &Self::Content, foe: &Creature<Self>) -> Spoils;

    /// Checks that it may be done, does it, and ends the turn if that leaves nothing to do.
    fn act<T: Table<Self>>(play: &mut Play<'_, Self, T>, deed: Deed<'_>) -> Flow<()>;
    /// Does something improvised at one of the catalog's costs.
    fn improvise<T: Table<Self>>(
        play: &mut Play<'_, Self, T>,
        who: Who,
        cost: Id,
        deed: impl FnOnce(&mut Play<'_, Self, T>) -> Flow<()>,
    ) -> Flow<()>;
    /// Puts a carried item in a slot, or the first that suits it. With no item, empties the slot.
    fn equip<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, item: Option<Id>, slot: Option<Id>) -> Flow<()>;

    /// Rolls one of the catalog's tests, and returns its name too.
    fn test<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, test: Id) -> Flow<(&'static str, Sum<T::Why>)>;
    fn degree(content: &Self::Content, total: i32, difficulty: i32) -> Degree;
    /// Damage that the GM names: nothing lessens it.
    fn harm<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, amount: i32) -> Flow<()>;
    fn heal<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, amount: i32) -> Flow<()>;
    /// Lets an effect land, through whatever resists it.
    fn afflict<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, effect: Effect) -> Flow<()>;
    fn confirm_death<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who) -> Flow<()>;
    /// One of the catalog's rests, for these creatures.
    fn rest<T: Table<Self>>(
        play: &mut Play<'_, Self, T>,
        resting: &[Who],
        kind: Option<Id>,
        quality: Percent,
    ) -> Flow<()>;
    /// One round outside a fight, for what outlasts fights.
    fn round_passes<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who) -> Flow<()>;

    fn outlasts_a_fight(content: &Self::Content, effect: &Effect) -> bool;
    fn effect_name(content: &Self::Content, effect: &Effect) -> String;
    fn item_name(content: &Self::Content, item: Id) -> Result<&str, String>;
    /// The name of a number that the GM may override.
    fn number_name(key: Id) -> Option<String>;
    /// The choices that a player may give a standing answer to.
    fn habits() -> Vec<Habit>;

    /// Does what `who` would with the rest of their turn, and may leave ending it to the caller.
    ///
    /// A waiting command is run again from its start, so the same world and dice must lead to the same deeds. It never
    /// tries what the rules refuse.
    fn play_turn<T: Table<Self>>(play: &mut Play<'_, Self, T>, who: Who, tactics: Tactics) -> Flow<()>;
    /// The value that the chooser's tactics give a choice.
    fn answer(stage: &Stage<'_, Self>, choice: Self::Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32;
    fn unmodelled(stage: &Stage<'_, Self>, who: Who) -> Vec<Unmodelled>;
    /// The name of what an event says was used, or did harm.
    fn action_name(content: &Self::Content, action: Id) -> String;
    /// The name of something in a creature's `spent`, if spending it counts among a fight's costs.
    fn resource_name(content: &Self::Content, of: Id) -> Option<String>;
    /// The overrides that make a creature so strong: none at 100 percent.
    fn strengthened(stage: &Stage<'_, Self>, who: Who, strength: Strength) -> Vec<(Id, i32)>;

    /// Walks a creature to a square of the grid, which is on.
    fn walk<T: Table<Self>>(play: &mut Play<'_, Self, T>, _who: Who, _to: Square) -> Flow<()> {
        Err(play.refuse(tale![Self::NAME, " is played without a grid."]))
    }

    /// Lets each of `by` take an opportunity against a creature that is leaving their reach.
    fn provoke<T: Table<Self>>(play: &mut Play<'_, Self, T>, _who: Who, _by: &[Who]) -> Flow<()> {
        Err(play.refuse(tale![Self::NAME, " has no opportunity attacks."]))
    }

    /// If this choice is of a check's difficulty: who will roll, and which of the catalog's tests.
    fn check_behind(_choice: Self::Choice) -> Option<(Who, Id)> {
        None
    }

    /// Called after one of a creature's effects has ended.
    fn effect_ended<T: Table<Self>>(_play: &mut Play<'_, Self, T>, _who: Who) {}

    /// If a hero's scores can be rolled: how many there are, and the dice notation for each.
    fn score_dice(_content: &Self::Content) -> Option<(usize, String)> {
        None
    }

    /// The scores that a build says were rolled, if it says so.
    fn rolled_scores(_build: &Build) -> Option<Vec<i32>> {
        None
    }
}

/// A game's part of each screen. Whatever a viewer may not know is kept out by asking the [`Lens`].
pub trait Shows: Game {
    /// The wording of its entries' forms, as TOML.
    const FORMS: &'static str;

    /// The kinds of entry that its packs may have.
    fn sections(content: &Self::Content) -> &[Section];
    fn card(lens: &Lens<'_, Self>, who: Who) -> CardFacts;
    fn effect_chips(lens: &Lens<'_, Self>, who: Who) -> Vec<EffectChip>;
    /// Even of an item that the packs no longer have.
    fn item_card(content: &Self::Content, item: Id) -> EntryCard;
    fn sheet(lens: &Lens<'_, Self>, who: Who) -> SheetFacts;
    /// What the creature could do now, in a fight or out of one, including what is barred and why.
    fn offers(lens: &Lens<'_, Self>, who: Who, odds: Odds) -> Vec<Offer>;
    /// The builder for a new hero of this level or, given `who`, for that hero's next choices.
    fn builder(
        lens: &Lens<'_, Self>,
        build: Option<&Build>,
        level: i32,
        who: Option<Who>,
        others: &[(String, Build)],
    ) -> BuilderView;
    /// Everything in the packs, the GM's entries too.
    fn catalog(content: &Self::Content) -> Catalog;

    /// Where the acting creature can go, in a game that counts movement.
    fn movement(_lens: &Lens<'_, Self>, _who: Who) -> Option<Movement> {
        None
    }

    /// What the GM may set off in the middle of someone's turn.
    fn interruptions(_lens: &Lens<'_, Self>) -> Vec<Offer> {
        Vec::new()
    }
}
