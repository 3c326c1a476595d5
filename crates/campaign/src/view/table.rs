use fablehowl_rules::{
    Id,
    pack::{Entry, Shelf},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{GridView, Line, LogEntry, Movement, Named, Number, Offer, Prompt, TalkView};
use crate::{Effect, Game, Lens, Life, Opponent, Presence, Role, Side, Stack, Veil, Who};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Health {
    /// The numbers are left out when they are secret.
    pub now: Option<i32>,
    pub most: Option<i32>,
    /// Damage that a shield will still absorb.
    pub shield: Option<i32>,
    /// "Unhurt", "Hurt", "Badly hurt", "Fallen", "Dead".
    pub word: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EffectChip {
    pub kind: Id,
    pub name: String,
    /// The GM's own name for it, which removing it needs.
    pub label: Option<String>,
    /// What it does.
    pub text: String,
    pub strength: Option<i32>,
    pub rounds: Option<i32>,
    /// "3 rounds", "until a rest".
    pub lasts: String,
    pub harmful: bool,
    pub outweighed: bool,
}

impl EffectChip {
    /// The chip of one of `who`'s effects, neither harmful nor outweighed. `read` says what its kind does, at its strength if known.
    pub fn of<'k, G: Game, K>(
        lens: &Lens<'_, G>,
        who: Who,
        effect: &Effect,
        kinds: &'k Shelf<K>,
        read: impl Fn(&'k Entry<K>, Option<i32>) -> Vec<String>,
    ) -> Self {
        let strength = Some(effect.strength).filter(|strength| lens.knows_numbers(who) && *strength > 0);
        let text = kinds.get(effect.kind).map(|kind| format!("{} {}", kind.text, read(kind, strength).join(" ")));
        Self {
            kind: effect.kind,
            name: effect.name(kinds).to_owned(),
            label: effect.label.as_deref().map(str::to_owned),
            text: text.unwrap_or_default().trim().to_owned(),
            strength,
            rounds: effect.timer.rounds_left(),
            lasts: effect.timer.describe(lens.stage.world().clock),
            harmful: false,
            outweighed: false,
        }
    }
}

/// A passing state that is not an effect: a spell being cast, a cooldown, surprise.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Mark {
    pub name: String,
    pub detail: String,
    /// Worth everyone's attention, as a spell being cast is.
    pub urgent: bool,
}

/// How a pool is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PoolLook {
    /// A bar, as for stamina. Several in one group are a row of thin bars, each in its own colour, as for mana.
    #[default]
    Bar,
    /// A dot for each point, as for rapport. Several in one group are a ladder of rows, as for levels of will points.
    Pips,
    /// A tile with its name and a mark for each use, as for a readied trinket. With a `most` of 0 it is never used up.
    Tile,
}

/// Something that is spent and comes back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Pool {
    pub name: String,
    pub left: i32,
    pub most: i32,
    /// The heading over it and its neighbours of the same group: "Mana", "Readied trinkets". It may be empty.
    pub group: String,
    pub look: PoolLook,
    /// When it comes back: "Back after a long rest".
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlotState {
    Open,
    /// A split action, with parts still to take.
    Begun,
    Used,
    /// For movement, or for another kind of action.
    Traded,
    Excluded,
    /// A reaction that has been declared.
    Prepared,
}

/// One of the things a creature may do each round: an action of one category, or its reaction.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TurnSlot {
    /// "Offensive". The offers that take it have this as their `group`.
    pub name: String,
    pub state: SlotState,
    /// What it went on or what bars it: "Basic Attack, 1 more", "30 ft", "Excluded by Careful Strike".
    pub detail: String,
    /// When it opens again, or what is coming for it: "Until their next turn ends". It may be empty.
    pub until: String,
}

/// The game's part of a card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct CardFacts {
    /// "Level 3 Hill Dwarf Warden".
    pub summary: String,
    /// The few numbers a GM wants at a glance.
    pub glance: Vec<Number>,
    pub marks: Vec<Mark>,
    pub pools: Vec<Pool>,
    /// In a fight, in a game whose turns have slots. Between turns they show how the next turn will start.
    pub slots: Vec<TurnSlot>,
    /// What there is to spend in the builder, if anything: "3 stat points, 1 ability point".
    pub unspent: Option<String>,
    #[serde(skip)]
    pub shield: i32,
}

/// A creature at a glance.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Card {
    pub id: Id,
    pub name: String,
    pub side: Side,
    pub role: Role,
    pub presence: Presence,
    pub life: Life,
    pub health: Health,
    pub effects: Vec<EffectChip>,
    pub facts: CardFacts,
    /// Seats.
    pub player: Option<Id>,
    pub stand_in: Option<Id>,
    pub leader: Option<Id>,
    /// The viewer may act for it.
    pub yours: bool,
    /// The viewer may open its sheet.
    pub has_sheet: bool,
    /// Only the GM is sent this.
    pub veil: Option<Veil>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct FightView {
    pub round: i32,
    /// Ids of cards.
    pub order: Vec<Id>,
    pub acting: Option<Id>,
    pub practice: bool,
}

/// What the acting creature can do. Only those who run it are sent this.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TurnView {
    pub who: Id,
    pub offers: Vec<Offer>,
    pub movement: Option<Movement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct QuestionOption {
    pub id: Id,
    pub label: String,
    pub detail: String,
    pub advised: bool,
    /// The answer to the question's `habit` that would pick this option from now on, if there is one.
    pub standing: Option<Id>,
}

/// What a question wants back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Asking {
    /// Answer with `option`. `habit` names the standing answer that would settle it, if the game has one.
    Choice { habit: Option<Id>, options: Vec<QuestionOption> },
    /// Answer with `number`. With a `check`, it is the difficulty of that roll.
    Number { suggested: Option<i32>, check: Option<Opponent> },
    /// Answer with `faces`, or with `roll` to leave it to the program. 0 sides is a Fate die.
    Dice { count: u32, sides: u32 },
    /// Answer with `ruling`.
    Ruling,
}

/// A command that is waiting for someone.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Question {
    pub id: String,
    /// The creature it concerns.
    pub about: Option<Id>,
    /// "Waiting for Mira", for those who cannot answer.
    pub waiting_for: String,
    /// What has happened so far in the command.
    pub so_far: Vec<Line>,
    /// It is put to this viewer. The GM can answer the others too.
    pub yours: bool,
    /// These two are sent only to those who may answer.
    pub prompt: Option<String>,
    pub asking: Option<Asking>,
    pub can_withdraw: bool,
}

/// The proposed reward for a fight. Only the GM is sent this.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct SpoilsView {
    pub experience: i32,
    pub gold: i32,
    pub items: Vec<Stack>,
    pub item_names: Vec<Named>,
}

/// A step that can be undone or redone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StepRef {
    pub id: String,
    pub title: String,
}

/// The whole table as one viewer may see it. It is sent again, whole, whenever it changes.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TableView {
    pub clock: String,
    pub purse: i32,
    /// The level at which a new hero joins.
    pub party_level: i32,
    pub cards: Vec<Card>,
    pub fight: Option<FightView>,
    pub turn: Option<TurnView>,
    /// Left out in a game that has no grid.
    pub grid: Option<GridView>,
    /// What the GM may set off in mid-turn, such as opportunity attacks with the grid off. Only the GM is sent any.
    pub interruptions: Vec<Offer>,
    pub questions: Vec<Question>,
    pub talk: Option<TalkView>,
    /// What is going on, between fights.
    pub prompts: Vec<Prompt>,
    pub spoils: Option<SpoilsView>,
    /// The latest steps, oldest first.
    pub log: Vec<LogEntry>,
    pub undo: Option<StepRef>,
    pub redo: Option<StepRef>,
    /// This viewer types in real dice.
    pub real_dice: bool,
}
