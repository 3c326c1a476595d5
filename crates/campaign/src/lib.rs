//! What every game shares: creatures, the order of turns, questions, undo and views.
//!
//! A [`Command`] is decided in a [`Play`], which emits [`Event`]s into a [`World`]. [`Campaign`] wraps that in open
//! questions and undo, and [`Lens`] shows the result to one viewer.

mod campaign;
mod clock;
mod command;
mod creature;
mod decide;
mod desk;
mod effect;
mod event;
mod fight;
mod foes;
mod game;
mod grid;
mod history;
mod lanes;
mod lens;
mod lineup;
mod live;
pub mod odds;
mod play;
pub mod realm;
mod repack;
mod stage;
mod table;
mod tactics;
mod tale;
mod timers;
mod traveller;
mod turns;
pub mod view;
mod who;
mod world;

pub use campaign::{Campaign, Failure, Handled, Input, Sender};
pub use clock::Clock;
pub use command::{Build, Chosen, Command, EffectOrder, How, Lasts, Opponent, PlaceOrder, Ruling, Sample};
pub use creature::{Creature, Life, Presence, Role, Side, Stack, Veil, Worn};
pub use desk::{Desk, Reply};
pub use effect::{Effect, Timer};
pub use event::Event;
pub use fight::{Fight, Opening, Outcome, Spoils};
pub use foes::{Group, Start};
pub use game::{Deed, Degree, Game, Outdated, Recruit, Shows};
pub use grid::{Grid, Ground, Patch, Reach, Route, Routes, Shape, Spread, Squad, Square, Vicinity};
pub use history::{Entry, History, HistoryError, MemoryHistory, Record, Seq, Step, recap};
pub use lanes::Lanes;
pub use lens::{Lens, Viewer};
pub use play::Play;
pub use stage::Stage;
pub use table::{Ask, AskOption, Flow, Handful, Keep, Refusal, Stop, Table, Trial, Verdict};
pub use tactics::{Ranked, Strength, Tactics, Turn, Unmodelled, lesser};
pub use tale::{LEDGER, PACKS, STORY, Tale, Told, Word};
pub use traveller::{Crossing, Traveller};
pub use who::Who;
pub use world::{RolledScores, World};
