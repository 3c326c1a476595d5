//! Odds in words: on offers and their targets, on cards and in the builder.

use fablehowl_campaign::{
    Who,
    odds::{Measures, Prospect, SPARRERS, percent},
    view::Offer,
};
use fablehowl_rules::Id;

use crate::{
    Lens, Stage, escape, magic,
    moves::Move,
    odds::{Forecast, is_hostile, known, sparring},
    pack::{Aim, Step},
    targets,
    terms::Basic,
};

/// Puts odds on one creature's offers, as far as the viewer knows them.
pub(super) struct Tipster<'l, 'c> {
    lens: &'l Lens<'c>,
    forecast: Forecast<'c>,
}

impl<'l, 'c> Tipster<'l, 'c> {
    pub fn new(lens: &'l Lens<'c>, who: Who) -> Self {
        Self { lens, forecast: Forecast::new(known(lens, who), who) }
    }

    /// What cannot be done now gets none.
    pub fn with_odds(&mut self, mut offer: Offer, chosen: Move<'c>) -> Offer {
        if offer.barred.is_none() {
            offer.odds.extend(self.own_rolls(chosen));
            if is_hostile(chosen) {
                self.add_outcome(&mut offer, chosen);
            }
        }
        offer
    }

    fn own_rolls(&mut self, chosen: Move<'c>) -> Option<String> {
        let (stage, who) = (self.lens.stage, self.forecast.who);
        match chosen {
            Move::Spell(spell) | Move::Scroll(_, spell) => {
                let from_scroll = matches!(chosen, Move::Scroll(..));
                let is_slow = magic::casting_time(stage, who, spell) > 0 && stage.world().is_fighting(who);
                let hold = is_slow.then(|| self.forecast.chance_to_hold(spell, from_scroll)).flatten();
                let hold = hold.map_or(String::new(), |hold| format!(", {} to hold if hit", percent(hold)));
                Some(format!("{} to start{hold}", percent(self.forecast.chance_to_start(spell, from_scroll)?)))
            }
            Move::Basic(Basic::Escape) => {
                let difficulties = &stage.content.settings.difficulties[1..4];
                let chances = self.forecast.chances_to_pass(escape::TEST, difficulties)?.into_iter().zip(difficulties);
                let each = chances.map(|(chance, difficulty)| format!("{} against {difficulty}", percent(chance)));
                Some(each.collect::<Vec<_>>().join(", "))
            }
            _ => None,
        }
    }

    fn add_outcome(&mut self, offer: &mut Offer, chosen: Move<'c>) {
        let (who, named) = (self.forecast.who, self.lens.candidates_of(offer));
        let splits = |step: &Step| matches!(step, Step::Damage { split: true, .. });
        let is_shared = chosen.action().is_some_and(|it| Step::any(&it.steps, &splits));
        let foes = named.clone().unwrap_or_else(|| targets::implied(self.forecast.stage(), who, Aim::AllFoes).to_vec());
        let (prospects, note) = match (named, is_shared) {
            (Some(_), _) => (self.forecast.against_each(chosen, &foes), ""),
            (None, false) => (self.forecast.against_each(chosen, &foes), " on each"),
            (None, true) => (vec![self.forecast.against(chosen, &foes)], " in all"),
        };
        self.lens.add_odds(offer, who, &foes, &prospects, note);
    }
}

/// For the card of someone who is casting.
pub(super) fn chance_to_hold(lens: &Lens<'_>, who: Who) -> Option<String> {
    let stage = lens.stage;
    let casting = stage[who].body.poise.casting.as_ref().filter(|_| lens.may_open_sheet(who))?;
    let spell = stage.content.spells.get(casting.spell)?;
    let chance = Forecast::new(stage.clone(), who).chance_to_hold(spell, casting.from_scroll)?;
    Some(format!("{} to hold if hit", percent(chance)))
}

/// A hero against a plain foe of their level.
pub(super) struct Bout<'c>(Forecast<'c>);

impl<'c> Bout<'c> {
    pub fn new(stage: &Stage<'c>, who: Who) -> Self {
        Self(Forecast::new(sparring(stage, who), SPARRERS[0]))
    }

    pub fn measures(&mut self) -> Measures {
        let ([own, foe], stage, attack) = (SPARRERS, self.0.stage().clone(), Move::Basic(Basic::Attack));
        let spells = stage.profile(own).outfit.spells.iter().map(|spell| &stage.content.spells[*spell]);
        let hardest = spells.max_by_key(|spell| spell.tier);
        let mut measures =
            Measures::of_attacks(self.0.against(attack, &[foe]), Forecast::new(stage, foe).against(attack, &[own]));
        if let Some(spell) = hardest {
            measures.add(format!("Starts a tier {} spell", spell.tier), self.0.chance_to_start(spell, false));
            measures.add(format!("Holds a tier {} spell", spell.tier), self.0.chance_to_hold(spell, false));
        }
        measures
    }

    /// The measures that differ from those `before`, then how the ability or spell just `chosen` would go.
    pub fn news(&mut self, before: &Measures, chosen: Id) -> Vec<String> {
        let mut news = self.measures().changes_since(before);
        let Some(chosen) = Move::find(self.0.stage(), SPARRERS[0], chosen) else { return news };
        if let Move::Spell(spell) = chosen {
            news.extend(self.0.chance_to_start(spell, false).map(|chance| format!("{} to start", percent(chance))));
        }
        let prospect = is_hostile(chosen).then(|| self.0.against(chosen, &SPARRERS[1..])).flatten();
        news.extend(Prospect::words(prospect.as_slice()).map(|words| format!("On a plain foe: {words}")));
        news
    }
}
