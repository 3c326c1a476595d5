//! What people ask for. The API and scenes both speak these.

use std::collections::BTreeMap;

use fablehowl_rules::{Id, Percent};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Ground, Outcome, Presence, Side, Square, Stack, Strength, Tactics, Veil,
    creature::one,
    realm::{Approach, CircleOrder, QuestOrder},
};

/// What was chosen in one step of the builder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "one id, a list of ids, or a table of ids with their numbers")]
pub enum Chosen {
    One(Id),
    Many(Vec<Id>),
    Points(BTreeMap<Id, i32>),
}

/// A hero's choices, by the id of the builder's step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Build(pub BTreeMap<Id, Chosen>);

impl Build {
    /// The ids chosen in a step, however they were written.
    pub fn picks(&self, step: &str) -> Vec<Id> {
        self.points(step).into_iter().map(|(id, _)| id).collect()
    }

    /// The ids chosen in a step with their numbers; a plain pick counts 1.
    pub fn points(&self, step: &str) -> Vec<(Id, i32)> {
        match self.0.get(&Id::known(step)) {
            None => Vec::new(),
            Some(Chosen::One(id)) => vec![(*id, 1)],
            Some(Chosen::Many(ids)) => ids.iter().map(|id| (*id, 1)).collect(),
            Some(Chosen::Points(points)) => points.iter().map(|(id, number)| (*id, *number)).collect(),
        }
    }

    pub fn set(&mut self, step: &str, chosen: Chosen) {
        self.0.insert(Id::known(step), chosen);
    }
}

/// How long an effect lasts: `{"rounds": 3}`, `{"minutes": 60}`, or one of the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    Rounds(i32),
    Minutes(i32),
    /// To the end of the bearer's next turn.
    NextTurn,
    Fight,
    Rest,
    UntilRemoved,
}

/// An effect that the GM hands out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectOrder {
    /// One of the catalog's effects.
    pub kind: Id,
    /// A name of the GM's own.
    pub label: Option<String>,
    #[serde(default)]
    pub strength: i32,
    pub lasts: Lasts,
    /// The creature it comes from.
    pub source: Option<Id>,
}

/// How the GM settles something improvised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    /// One of the catalog's costs.
    pub cost: Id,
    /// One of the catalog's tests. With none, it simply works.
    pub test: Option<Id>,
    #[serde(default)]
    pub difficulty: i32,
    /// Who gets the damage, healing and effect if it works.
    #[serde(default)]
    pub targets: Vec<Id>,
    /// Dice notation.
    pub damage: Option<String>,
    /// Dice notation.
    pub healing: Option<String>,
    pub effect: Option<EffectOrder>,
}

/// A creature and the test that it rolls, such as the other side of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub who: Id,
    pub test: Id,
}

/// The way an action is taken. An offer's command has it filled in, except for `at`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct How {
    /// The square that it is aimed at, for an offer with `aiming`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
    /// The slot of the turn that is traded for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<Id>,
    /// Steps of up-casting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upcast: Option<u8>,
    /// The pool that pays first, where there is a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pay: Option<Id>,
    /// The magic item that is made by casting it into something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<Id>,
}

impl How {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// A place to add or, with the id of one, what it should become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceOrder {
    pub id: Option<Id>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    pub region: Option<String>,
    #[serde(default)]
    pub bank: bool,
    /// Gold a hero a night, where there are beds.
    pub lodging: Option<i32>,
}

/// A campaign that is ready to play, as the commands that set it up.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub commands: Vec<Command>,
}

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
    /// Its shops go with it.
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
    /// Lets poisons and the like run on outside a fight.
    PassRounds {
        rounds: i32,
    },
}

impl Command {
    /// An action taken the plain way, with its targets still to be picked.
    pub fn act(who: Id, action: Id) -> Self {
        Self::Act { who, action, targets: Vec::new(), how: How::default() }
    }

    /// The creature it is done by, for those commands that a player may send for one they run.
    pub(crate) fn doer(&self) -> Option<Id> {
        match self {
            Self::LevelUp { who, .. }
            | Self::Rename { who, .. }
            | Self::Act { who, .. }
            | Self::Move { who, .. }
            | Self::Improvise { who, .. }
            | Self::EndTurn { who }
            | Self::Check { who, .. }
            | Self::Equip { who, .. }
            | Self::Unequip { who, .. }
            | Self::Buy { who, .. }
            | Self::Sell { who, .. }
            | Self::ReverseDeal { who, .. }
            | Self::Haggle { who }
            | Self::Steal { who, .. }
            | Self::Bank { who, .. }
            | Self::HandOver { who, .. }
            | Self::Take { who, .. }
            | Self::Talk { who, .. }
            | Self::Drop { who, .. } => Some(*who),
            Self::Roll { who, .. } => *who,
            _ => None,
        }
    }

    pub(crate) fn is_open_to_players(&self) -> bool {
        match self {
            Self::AddHero { level, id, .. } => level.is_none() && id.is_none(),
            Self::Improvise { ruling, .. } => ruling.is_none(),
            Self::Check { against, secret, ask, .. } => against.is_none() && !secret && !ask,
            Self::Roll { secret, .. } => !secret,
            Self::ClaimHero { .. } | Self::RollScores {} => true,
            _ => self.doer().is_some(),
        }
    }

    /// Whether it uses or passes a turn. Only one such command is open at a time.
    pub(crate) fn moves_the_fight(&self) -> bool {
        matches!(
            self,
            Self::Act { .. }
                | Self::Move { .. }
                | Self::Provoke { .. }
                | Self::Improvise { .. }
                | Self::EndTurn { .. }
                | Self::PlayForMe { .. }
                | Self::Equip { .. }
                | Self::Unequip { .. }
                | Self::StartFight { .. }
        )
    }
}
