//! This game's part of each screen.

mod builder;
mod card;
mod catalog;
mod figures;
mod odds;
mod offers;
mod party;
mod reading;
mod sheet;

use fablehowl_campaign::{
    Build, Shows, Who,
    view::{BuilderView, CardFacts, Catalog, EffectChip, Odds, Offer, SheetFacts},
};
pub(crate) use fablehowl_rules::prose::{capitalised, counted};

use crate::{Hoe, Lens, pack::Content};

impl Shows for Hoe {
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
}
