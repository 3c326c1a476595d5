//! Changing a campaign's packs: house rules, forms, spreadsheets and previews. It knows no game, and stores nothing.
//!
//! A campaign's homebrew and house rules are its own last pack. Every [`Change`] takes one path: [`Library::propose`]
//! works out the packs that it would leave and loads them, and the [`Proposal`] is previewed or made a step of the log.

mod change;
mod effects;
mod files;
mod form;
mod kept;
mod news;
mod pack;
mod proposal;
mod schema;
mod sheet;
mod slip;
mod trial;
mod view;
mod wording;
mod writing;

use std::sync::Arc;

pub use change::{Change, Revision};
use fablehowl_campaign::{Campaign, Game};
pub use form::{Forms, Shape};
pub use pack::{Pack, Packs, Table};
pub use proposal::{Preview, Proposal};
pub use slip::Slip;
pub use trial::Tryout;
pub use view::LibraryView;

/// A campaign as it stands, beside the packs that its content was loaded from.
pub struct Library<G: Game> {
    pub campaign: Campaign<G>,
    pub packs: Packs,
    /// The packs that come with this program, the starter pack first.
    pub bundled: Packs,
}

impl<G: Game> Library<G> {
    pub fn bundled() -> Packs {
        Packs([G::starter_pack()].into_iter().chain(G::optional_packs()).map(Pack::new).collect())
    }

    /// An empty campaign with the starter pack.
    pub fn fresh() -> Result<Self, fablehowl_rules::pack::Faults> {
        let bundled = Self::bundled();
        let packs = Packs(bundled.0[..1].to_vec());
        Ok(Self { campaign: Campaign::new(Arc::new(G::load(&packs.sources())?)), packs, bundled })
    }
}
