//! The rules of Fables of Folly and Legend.
//!
//! A tactic reads a creature's [`Move`]s, asks [`Plan::bar`] and [`targets::bar`] whether one is open, as offers and
//! actions do, and answers each [`Choice`].

mod about;
mod action;
mod attack;
mod bar;
mod body;
mod character;
mod choice;
mod cost;
mod damage;
mod doing;
mod dying;
mod effects;
mod figures;
mod forced_movement;
mod game;
mod gear;
mod happening;
mod initiative;
mod marks;
pub mod movement;
mod moves;
pub mod numbers;
mod odds;
mod outfit;
pub mod pack;
mod plan;
mod profile;
mod reactions;
mod recruit;
mod response;
mod rest;
mod rolls;
mod runes;
mod saves;
mod script;
mod show;
mod situation;
mod source;
mod steps;
mod stock;
mod tactics;
pub mod targets;
mod tariff;
pub mod terms;
mod trade;
mod traveller;
mod triggers;
mod turn;
mod vampirism;

pub use bar::Bar;
pub use choice::Choice;
pub use game::Fofl;
pub use moves::Move;
pub use plan::Plan;

type Creature = fablehowl_campaign::Creature<Fofl>;
type Lens<'c> = fablehowl_campaign::Lens<'c, Fofl>;
type Play<'c, T> = fablehowl_campaign::Play<'c, Fofl, T>;
type Stage<'c> = fablehowl_campaign::Stage<'c, Fofl>;
