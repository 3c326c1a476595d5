//! This game's part of each screen.

mod builder;
mod card;
mod catalog;
mod figures;
mod movement;
mod odds;
mod offers;
mod outlook;
mod party;
mod reading;
mod sheet;
mod step_reading;

use fablehowl_campaign::{
    Build, Shows, Who,
    view::{BuilderView, CardFacts, Catalog, EffectChip, Movement, Odds, Offer, SheetFacts},
};
pub(crate) use outlook::reaction_in_brief;

use crate::{Fofl, Lens, pack::Content};

impl Shows for Fofl {
    const FORMS: &'static str = include_str!("pack/forms.toml");

    fn sections(content: &Content) -> &[fablehowl_rules::pack::Section] {
        &content.sections
    }

    fn card(lens: &Lens<'_>, who: Who) -> CardFacts {
        card::facts(lens, who)
    }

    fn effect_chips(lens: &Lens<'_>, who: Who) -> Vec<EffectChip> {
        card::effect_chips(lens, who)
    }

    fn item_card(content: &Content, item: fablehowl_rules::Id) -> fablehowl_campaign::view::EntryCard {
        catalog::item_or_lost(content, item)
    }

    fn sheet(lens: &Lens<'_>, who: Who) -> SheetFacts {
        sheet::facts(lens, who)
    }

    fn offers(lens: &Lens<'_>, who: Who, odds: Odds) -> Vec<Offer> {
        offers::all(lens, who, odds)
    }

    fn builder(
        lens: &Lens<'_>,
        build: Option<&Build>,
        level: i32,
        who: Option<Who>,
        others: &[(String, Build)],
    ) -> BuilderView {
        builder::view(lens, build, level, who, others)
    }

    fn catalog(content: &Content) -> Catalog {
        catalog::of(content)
    }

    fn movement(lens: &Lens<'_>, who: Who) -> Option<Movement> {
        Some(movement::of(lens, who))
    }

    fn interruptions(lens: &Lens<'_>) -> Vec<Offer> {
        movement::opportunities(lens).into_iter().collect()
    }
}
