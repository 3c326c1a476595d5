//! Odds in words: on offers and their targets, and in the builder.

use fablehowl_campaign::{
    Command, How, Who,
    odds::{Measures, Prospect, SPARRERS},
    view::Offer,
};
use fablehowl_rules::Id;

use crate::{
    Lens, Move, Plan, Stage,
    numbers::Category,
    odds::{Forecast, is_hostile, sparring},
    pack::{Aim, Step},
    targets,
};

/// What cannot be done now gets none. Of several ways to take it, the odds are those of its own command.
pub(super) fn with_odds<'c>(lens: &Lens<'c>, forecast: &mut Forecast<'c>, mut offer: Offer, it: &Move<'c>) -> Offer {
    let (stage, who) = (lens.stage, forecast.who);
    let Command::Act { how, .. } = offer.command else { return offer };
    if offer.barred.is_some() || it.action.category == Category::Reaction || !is_hostile(it) {
        return offer;
    }
    let upcast = Plan::new(stage, who, it, how, false).upcast();
    let is_foe =
        |each: &Who| lens.sees(*each) && stage.world().is_fighting(*each) && targets::fits(stage, who, Aim::Foe, *each);
    let differs =
        |command: &Command| matches!(command, Command::Act { how: How { upcast, .. }, .. } if *upcast != how.upcast);
    let (foes, note) = match lens.candidates_of(&offer) {
        Some(named) if offer.variants.iter().any(|it| differs(&it.command)) && upcast == 0 => {
            (named, " unless up-cast")
        }
        Some(named) => (named, ""),
        None if it.action.area.is_some() => {
            (stage.world().everyone().filter(is_foe).filter(|it| stage[*it].is_up()).collect(), " on each")
        }
        None => return offer,
    };
    lens.add_odds(&mut offer, who, &foes, &forecast.against_each(it, upcast, &foes), note);
    offer
}

/// A hero against a plain foe of their level.
pub(super) struct Bout<'c>(Forecast<'c>);

impl<'c> Bout<'c> {
    pub fn new(stage: &Stage<'c>, who: Who) -> Self {
        Self(Forecast::new(sparring(stage, who), SPARRERS[0]))
    }

    pub fn measures(&mut self) -> Measures {
        let [own, foe] = SPARRERS;
        let attack = |forecast: &mut Forecast<'c>, target: Who| {
            let is_plain = |it: &Move<'_>| it.is_basic() && matches!(it.action.steps[..], [Step::Strike { .. }]);
            let it = Move::all(forecast.stage(), forecast.who).find(is_plain)?;
            forecast.against_each(&it, 0, &[target]).pop()?
        };
        let theirs = attack(&mut Forecast::new(self.0.stage().clone(), foe), own);
        Measures::of_attacks(attack(&mut self.0, foe), theirs)
    }

    /// The measures that differ from those `before`, then how the action just `chosen` would go.
    pub fn news(&mut self, before: &Measures, chosen: Id) -> Vec<String> {
        let mut news = self.measures().changes_since(before);
        let chosen = Move::find(self.0.stage(), SPARRERS[0], chosen).filter(is_hostile);
        let prospect = chosen.and_then(|it| self.0.against_each(&it, 0, &SPARRERS[1..]).pop()?);
        news.extend(Prospect::words(prospect.as_slice()).map(|words| format!("On a plain foe: {words}")));
        news
    }
}
