//! Plays a fight many times over on the table's own rules. `docs/simulator.md` says what comes of it.
//!
//! A [`Trial`] is the fight, or a row of them, ready to be played. [`Trial::run`] gives a [`Report`] on each,
//! [`Trial::replay`] tells any one, and [`tune`] proposes foes for a wanted chance and length.

mod balance;
mod bout;
mod dealer;
mod encounter;
mod estimate;
mod report;
mod run;
mod tally;
mod trial;
mod tuning;
mod verdict;

pub use balance::{Balance, Scales};
pub use encounter::{Encounter, Style};
pub use estimate::{Chance, Mean};
pub use fablehowl_campaign::{Group, Start};
pub use report::{Cost, DamageSource, Examples, HeroReport, Report, Rounds, Use};
pub use run::{Halt, MOST_FIGHTS, Progress, Run};
pub use trial::Trial;
pub use tuning::{Lever, Proposal, Wish, tune};
pub use verdict::{Danger, Verdict};
