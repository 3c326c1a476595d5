//! What people ask for. The API and scenes both speak these.

mod access;
mod orders;

use fablehowl_rules::{Id, Percent};
pub use orders::{Build, Chosen, EffectOrder, How, Lasts, Opponent, PlaceOrder, Ruling, Sample};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Ground, Outcome, Presence, Side, Square, Stack, Strength, Tactics, Veil,
    creature::one,
    realm::{Approach, CircleOrder, Handling, Mode, Mood, PieceOrder, QuestOrder, RoadOrder, RoomOrder},
};

/// Players may send the commands down to `drop`, for creatures they run. The rest are the GM's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// A hero from a `build`, or one of the catalog's ready-made ones. `id` and `level` are the GM's to give.
    AddHero {
        name: Option<String>,
        build: Option<Build>,
        ready_made: Option<Id>,
        level: Option<i32>,
        id: Option<Id>,
    },
    /// Takes over a hero that has no player.
    ClaimHero {
        who: Id,
    },
    /// Spends points. `build` is the whole build as it should now be.
    LevelUp {
        who: Id,
        build: Build,
    },
    Rename {
        who: Id,
        name: String,
    },
    Act {
        who: Id,
        action: Id,
        #[serde(default)]
        targets: Vec<Id>,
        #[serde(default, skip_serializing_if = "How::is_plain")]
        how: How,
    },
    /// Walks to one of the squares that the turn's `movement` lists. Outside a fight, to any that can be reached.
    Move {
        who: Id,
        to: Square,
    },
    /// Rolls a set of scores for the sender's next hero. The builder offers it.
    RollScores {},
    /// "Something else". Without a `ruling`, which only the GM may give, the GM is asked for one.
    Improvise {
        who: Id,
        text: String,
        ruling: Option<Ruling>,
    },
    EndTurn {
        who: Id,
    },
    /// Rolls one of the catalog's tests. `against`, `secret` and `ask` are the GM's to give.
    Check {
        who: Id,
        test: Id,
        difficulty: Option<i32>,
        against: Option<Opponent>,
        #[serde(default)]
        secret: bool,
        /// Leaves the rolling to the creature's player, even one who does not use real dice.
        #[serde(default)]
        ask: bool,
    },
    /// Rolls dice notation.
    Roll {
        dice: String,
        who: Option<Id>,
        #[serde(default)]
        secret: bool,
    },
    Equip {
        who: Id,
        item: Id,
        slot: Option<Id>,
    },
    Unequip {
        who: Id,
        slot: Id,
    },
    Buy {
        who: Id,
        shop: Id,
        item: Id,
        #[serde(default = "one")]
        count: i32,
    },
    Sell {
        who: Id,
        shop: Id,
        item: Id,
        #[serde(default = "one")]
        count: i32,
    },
    /// Takes back one item of their latest purchase or sale of it there today, at the price it had.
    ReverseDeal {
        who: Id,
        shop: Id,
        item: Id,
    },
    /// The morning's roll for the party's discount, in a game that has one.
    Haggle {
        who: Id,
    },
    /// One try a shop a day.
    Steal {
        who: Id,
        shop: Id,
        item: Id,
    },
    /// Deposits gold or, with a minus, withdraws it.
    Bank {
        who: Id,
        gold: i32,
    },
    /// Gives to someone or, with no `to`, to the party's purse and goods.
    HandOver {
        who: Id,
        to: Option<Id>,
        #[serde(default)]
        gold: i32,
        items: Option<Stack>,
    },
    /// Takes from the party's purse and goods.
    Take {
        who: Id,
        #[serde(default)]
        gold: i32,
        items: Option<Stack>,
    },
    /// Tries one way of winning the talk under way.
    Talk {
        who: Id,
        approach: Approach,
    },
    /// Uses up an enchantment on something worn or carried. In this and the next four, `item` is as the camp names it.
    Enchant {
        who: Id,
        item: Id,
        with: Id,
    },
    /// At a smith's.
    Upgrade {
        who: Id,
        item: Id,
    },
    /// At a smith's for gold, or `by_hand` with a roll. A lame mount is always tended by hand.
    Repair {
        who: Id,
        item: Id,
        #[serde(default)]
        by_hand: bool,
    },
    /// One try a day.
    Identify {
        who: Id,
        item: Id,
    },
    /// Drinks or eats something unidentified, come what may.
    Taste {
        who: Id,
        item: Id,
    },
    /// `recipe` is one of the catalog's.
    Craft {
        who: Id,
        recipe: Id,
    },
    /// One try a day to learn the names and numbers of everyone in sight.
    Study {
        who: Id,
    },
    /// Looks for traps where the party is.
    Search {
        who: Id,
    },
    /// Deals with a trap that has been found.
    Handle {
        who: Id,
        trap: Id,
        how: Handling,
    },
    /// Opens the chest of the room that the party is in.
    OpenChest {
        who: Id,
    },
    /// One try a day to cure someone's disease.
    Treat {
        who: Id,
        target: Id,
    },
    /// Tries to better an animal's mood.
    Sway {
        who: Id,
        target: Id,
    },
    Drop {
        who: Id,
        item: Id,
        #[serde(default = "one")]
        count: i32,
    },

    /// Copies of one of the catalog's creatures, numbered if there are several. With `id`, the copies are `id-1`, `id-2`...
    AddCreatures {
        creature: Id,
        #[serde(default = "one")]
        count: i32,
        /// Foes, unless they have a leader.
        side: Option<Side>,
        name: Option<String>,
        veil: Option<Veil>,
        /// Makes them this creature's companions.
        leader: Option<Id>,
        /// Makes them stronger or weaker than their entry.
        strength: Option<Strength>,
        id: Option<Id>,
    },
    /// Someone made on the spot. `role` is one of the catalog's ready-made heroes. A bystander unless given a side.
    AddNpc {
        name: String,
        role: Id,
        level: i32,
        side: Option<Side>,
        id: Option<Id>,
    },
    Remove {
        who: Id,
    },
    SetVeil {
        who: Id,
        veil: Veil,
    },
    SetPresence {
        who: Id,
        presence: Presence,
    },
    /// Says which seat a creature belongs to, and which plays it for now.
    Assign {
        who: Id,
        player: Option<Id>,
        stand_in: Option<Id>,
    },
    SetSide {
        who: Id,
        side: Side,
        leader: Option<Id>,
    },
    StartFight {
        /// Who takes part, in the order each side wants. Empty is everyone present but bystanders.
        #[serde(default)]
        fighters: Vec<Id>,
        /// Who attacks first.
        opener: Option<Id>,
        /// Who tries to surprise the other side.
        #[serde(default)]
        sneakers: Vec<Id>,
        #[serde(default)]
        practice: bool,
    },
    /// Tactics play what is left of this creature's turn.
    PlayForMe {
        who: Id,
        /// Ordinary by default.
        tactics: Option<Tactics>,
    },
    JoinFight {
        who: Id,
    },
    /// Everyone in the fight, in their new order.
    Reorder {
        order: Vec<Id>,
    },
    EndFight {
        outcome: Outcome,
    },
    /// Switches the grid on or off and, given a size in squares (5 to 40), resizes it. It keeps its ground and tokens.
    SetGrid {
        on: bool,
        width: Option<i32>,
        height: Option<i32>,
    },
    PaintGround {
        squares: Vec<Square>,
        ground: Ground,
    },
    /// Puts a token on a square, at no cost and provoking nothing. With no `at`, takes it off the grid.
    Place {
        who: Id,
        at: Option<Square>,
    },
    /// With the grid off: `who` is leaving the reach of `targets`, who may each take an opportunity to attack.
    Provoke {
        who: Id,
        #[serde(default)]
        targets: Vec<Id>,
    },
    Wound {
        who: Vec<Id>,
        amount: i32,
    },
    Heal {
        who: Vec<Id>,
        amount: i32,
    },
    AddEffect {
        who: Vec<Id>,
        effect: EffectOrder,
    },
    /// Ends that creature's effects of this kind, or only those with this label.
    RemoveEffect {
        who: Id,
        kind: Id,
        label: Option<String>,
    },
    /// Raises someone fallen or dead, at no cost.
    Revive {
        who: Id,
        #[serde(default = "one")]
        health: i32,
    },
    ConfirmDeath {
        who: Id,
    },
    /// Splits experience and gold evenly, and gives each the levels. The items go to `carrier`, or else the first.
    Award {
        /// Empty is every hero present.
        #[serde(default)]
        who: Vec<Id>,
        #[serde(default)]
        experience: i32,
        #[serde(default)]
        levels: i32,
        #[serde(default)]
        gold: i32,
        #[serde(default)]
        items: Vec<Stack>,
        carrier: Option<Id>,
        /// This settles the reward proposed after a fight.
        #[serde(default)]
        spoils: bool,
    },
    /// Adds to, or with a minus takes from, the gold someone carries and has banked.
    ChangeGold {
        who: Id,
        #[serde(default)]
        carried: i32,
        #[serde(default)]
        banked: i32,
    },
    /// Fixes a number of the sheet, named by its key. With no `to`, frees it again.
    Override {
        who: Id,
        number: Id,
        to: Option<i32>,
    },
    /// The party rests. `price` is gold from each hero.
    Rest {
        /// One of the catalog's rests; the first by default.
        kind: Option<Id>,
        /// How much of their health it gives back; all by default.
        quality: Option<Percent>,
        #[serde(default)]
        price: i32,
    },
    /// With `go`, the party goes there too.
    SetPlace {
        place: PlaceOrder,
        #[serde(default)]
        go: bool,
    },
    /// Its shops, rooms and roads go with it.
    RemovePlace {
        place: Id,
    },
    /// With no `place`, the party is on the road.
    GoTo {
        place: Option<Id>,
    },
    /// `kind` is one of the packs' shops. It opens where the party is, unless given a `place`.
    OpenShop {
        kind: Id,
        place: Option<Id>,
        name: Option<String>,
        id: Option<Id>,
    },
    CloseShop {
        shop: Id,
    },
    /// Sets how many of an item a shop has. With `daily`, it has as many again each morning.
    StockShop {
        shop: Id,
        item: Id,
        count: i32,
        #[serde(default)]
        daily: bool,
    },
    /// `kind` is one of the packs' economic events. With no `region`, it is felt everywhere.
    BeginEvent {
        kind: Id,
        region: Option<String>,
        days: Option<i32>,
    },
    EndEvent {
        kind: Id,
    },
    /// Leaves loot for the party to share out or, with a minus, takes gold from its purse.
    ChangeGoods {
        #[serde(default)]
        gold: i32,
        #[serde(default)]
        items: Vec<Stack>,
    },
    /// An item with something of its own, for `who` or else for the party's goods.
    MakePiece {
        piece: Box<PieceOrder>,
        who: Option<Id>,
    },
    SetRoom {
        room: Box<RoomOrder>,
    },
    RemoveRoom {
        room: Id,
    },
    /// With no `room`, the party goes outside. A trap that nobody found springs on `leader`, or else on any hero, and
    /// the party stays where it is.
    EnterRoom {
        room: Option<Id>,
        leader: Option<Id>,
    },
    /// Hides one of the catalog's traps where the party is.
    LayTrap {
        trap: Id,
        id: Option<Id>,
    },
    /// Sets off a trap that lies here or, with no `who`, takes it away.
    SpringTrap {
        trap: Id,
        who: Option<Id>,
    },
    /// Each rolls in secret not to catch one of the catalog's diseases, unless it is `certain`.
    Expose {
        who: Vec<Id>,
        disease: Id,
        #[serde(default)]
        certain: bool,
    },
    Cure {
        who: Id,
        disease: Id,
    },
    SetMood {
        who: Id,
        mood: Mood,
    },
    SetRoad {
        road: RoadOrder,
    },
    RemoveRoad {
        road: Id,
    },
    /// Starts a journey from where the party is. With `skip` it is made whole, with no encounters.
    SetOut {
        road: Id,
        mode: Mode,
        #[serde(default)]
        skip: bool,
    },
    /// One more day of the journey.
    TravelOn {},
    TurnBack {},
    /// Sets up one of the packs' adventures, and opens its guide.
    BeginAdventure {
        adventure: Id,
    },
    /// Opens an adventure's guide at a chapter, counted from 0, or with none puts it away.
    TurnTo {
        adventure: Id,
        chapter: Option<usize>,
    },
    /// Gives one of the open chapter's cues, counted from 0.
    Cue {
        adventure: Id,
        index: usize,
    },
    /// A new quest is the GM's secret until it starts.
    SetQuest {
        quest: QuestOrder,
    },
    /// A side quest may `draw` a card, or be given the `card` that was drawn from a real deck.
    StartQuest {
        quest: Id,
        #[serde(default)]
        draw: bool,
        card: Option<Id>,
    },
    /// `index` counts from 0.
    MarkObjective {
        quest: Id,
        index: usize,
        done: bool,
    },
    /// It is `done`, and its reward is proposed, or it has failed.
    EndQuest {
        quest: Id,
        done: bool,
    },
    RemoveQuest {
        quest: Id,
    },
    /// A person, faction or region.
    SetCircle {
        circle: CircleOrder,
    },
    RemoveCircle {
        circle: Id,
    },
    ChangeReputation {
        circle: Id,
        amount: i32,
        reason: String,
    },
    StartTalk {
        circle: Id,
        aim: String,
        difficulty: i32,
    },
    EndTalk {},
    /// Players can read the recap.
    EndNight {
        recap: String,
    },
    PassTime {
        minutes: i32,
    },
    /// Lets poisons and the like run on outside a fight: with no `rounds`, to their end.
    PassRounds {
        rounds: Option<i32>,
    },
}

// A pack's schema stops here. The API's document describes each command.
fablehowl_rules::written_as!(Command, schemars::json_schema!({ "type": "object", "required": ["do"] }));

impl Command {
    /// An action taken the plain way, with its targets still to be picked.
    pub fn act(who: Id, action: Id) -> Self {
        Self::Act { who, action, targets: Vec::new(), how: How::default() }
    }
}
