//! What the screens are made of, in either game. All of it is ready to show: the client holds no rules.

mod builder;
mod camp;
mod catalog;
mod dice_odds;
mod gear;
mod grid;
mod journal;
mod log;
mod offer;
pub(crate) mod plans;
mod prompt;
mod sheet;
mod table;

pub use builder::{Budget, BuildOption, BuildStep, BuilderView, LaterLevel, PartyMember, PartyNeed, Problem, StepKind};
pub use camp::CampView;
pub use catalog::{Catalog, Difficulty, EntryCard, EntryKind, Named, belongings, setting_in_words};
pub use dice_odds::{DiceOdds, TotalOdds};
pub use grid::{Aiming, Destination, Footprint, GridView, Movement, Token};
pub use journal::{JournalView, TalkView};
pub use log::{Figure, Line, LogEntry, Tone};
pub use offer::{Candidate, Odds, Offer, Targeting, Variant};
pub use prompt::{Prompt, PromptKind};
pub use sheet::{EntryList, GearLine, Habit, HabitSetting, Number, NumberGroup, Progress, Sheet, SheetFacts};
pub use table::{
    Asking, Card, CardFacts, EffectChip, FightView, Health, Mark, Pool, PoolLook, Question, QuestionOption, SlotState,
    SpoilsView, StepRef, TableView, TurnSlot, TurnView,
};
