//! The rules of Howl of Eternity.

mod action;
mod attack;
mod body;
mod change;
mod character;
mod choice;
mod damage;
mod death;
mod effects;
mod escape;
mod experience;
mod game;
mod gear;
mod happening;
mod magic;
mod marks;
mod moves;
pub mod numbers;
mod odds;
mod outfit;
pub mod pack;
mod profile;
mod recruit;
mod rolls;
mod show;
mod situation;
mod source;
mod steps;
mod surprise;
mod tactics;
mod targets;
pub mod terms;
mod trade;
mod traveller;
mod triggers;
mod turn;

pub use choice::Choice;
pub use game::Hoe;

type Creature = fablehowl_campaign::Creature<Hoe>;
type Lens<'c> = fablehowl_campaign::Lens<'c, Hoe>;
type Play<'c, T> = fablehowl_campaign::Play<'c, Hoe, T>;
type Stage<'c> = fablehowl_campaign::Stage<'c, Hoe>;
