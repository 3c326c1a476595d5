//! What the screens are made of, in either game. All of it is ready to show: the client holds no rules.

mod builder;
mod catalog;
mod log;
mod offer;
mod sheet;
mod table;

pub use builder::{Budget, BuildOption, BuildStep, BuilderView, LaterLevel, PartyMember, PartyNeed, Problem, StepKind};
pub use catalog::{Catalog, Difficulty, EntryCard, EntryKind, Named};
pub use log::{Figure, Line, LogEntry, Tone};
pub use offer::{Candidate, Offer, Targeting};
pub use sheet::{EntryList, GearLine, Habit, HabitSetting, Number, NumberGroup, Progress, Sheet, SheetFacts};
pub use table::{
    Asking, Card, CardFacts, EffectChip, FightView, Health, Mark, Pool, Question, QuestionOption, SpoilsView, StepRef,
    TableView, TurnView,
};
