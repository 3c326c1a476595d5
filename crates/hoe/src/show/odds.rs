//! Odds in words: on offers and their targets, on cards and in the builder.

use fablehowl_campaign::{
    Who,
    odds::{Prospect, percent},
    view::Offer,
};
use fablehowl_rules::Id;

use crate::{
    Lens, Stage, escape, magic,
    moves::Move,
    odds::{Forecast, is_hostile, known, plain_foe_words, sparring},
    pack::{Aim, Step},
    targets,
    terms::Basic,
};

/// Their places on a stage made by [`sparring`].
const OWN: Who = Who(0);
const PLAIN_FOE: Who = Who(1);

/// Puts odds on one creature's offers, as far as the viewer knows them.
pub(super) struct Tipster<'l, 'c> {
    lens: &'l Lens<'c>,
    forecast: Forecast<'c>,
}

impl<'l, 'c> Tipster<'l, 'c> {
    pub fn new(lens: &'l Lens<'c>, who: Who) -> Self {
        Self { lens, forecast: Forecast::new(known(lens, who), who) }
    }

    /// The odds come first among the facts. What cannot be done now gets none.
    pub fn with_odds(&mut self, mut offer: Offer, chosen: Move<'c>) -> Offer {
        if offer.barred.is_none() {
            let own = self.own_rolls(chosen);
            let outcome = is_hostile(chosen).then(|| self.on_foes(&mut offer, chosen)).flatten();
            offer.facts.splice(0..0, own.into_iter().chain(outcome));
        }
        offer
    }

    fn own_rolls(&mut self, chosen: Move<'c>) -> Option<String> {
        let (stage, who) = (self.lens.stage, self.forecast.who);
        match chosen {
            Move::Spell(spell) | Move::Scroll(_, spell) => {
                let from_scroll = matches!(chosen, Move::Scroll(..));
                let is_slow = magic::casting_time(stage, who, spell) > 0 && stage.world().is_fighting(who);
                let hold = is_slow.then(|| self.forecast.to_hold(spell, from_scroll)).flatten();
                let hold = hold.map_or(String::new(), |hold| format!(", {} to hold if hit", percent(hold)));
                Some(format!("{} to start{hold}", percent(self.forecast.to_start(spell, from_scroll)?)))
            }
            Move::Basic(Basic::Escape) => {
                let difficulties = &stage.content.settings.difficulties[1..4];
                let chances = self.forecast.to_pass(escape::TEST, difficulties)?.into_iter().zip(difficulties);
                let each = chances.map(|(chance, difficulty)| format!("{} against {difficulty}", percent(chance)));
                Some(each.collect::<Vec<_>>().join(", "))
            }
            _ => None,
        }
    }

    /// Gives each candidate its hint, and returns what holds across them all.
    fn on_foes(&mut self, offer: &mut Offer, chosen: Move<'c>) -> Option<String> {
        let (lens, who) = (self.lens, self.forecast.who);
        let foes: Vec<Who> = match &offer.targeting {
            Some(targeting) => targeting.candidates.iter().filter_map(|it| lens.stage.world().find(it.id)).collect(),
            None => targets::implied(self.forecast.stage(), who, Aim::AllFoes).to_vec(),
        };
        let splits = |step: &Step| matches!(step, Step::Damage { split: true, .. });
        let is_shared = offer.targeting.is_none() && chosen.action().is_some_and(|it| Step::any(&it.steps, &splits));
        let prospects = match is_shared {
            true => vec![self.forecast.against(chosen, &foes, &foes)],
            false => self.forecast.against_each(chosen, &foes),
        };
        let candidates = offer.targeting.iter_mut().flat_map(|targeting| &mut targeting.candidates);
        for ((candidate, foe), prospect) in candidates.zip(&foes).zip(&prospects) {
            let words = Some(Prospect::words(prospect.as_slice())).filter(|words| !words.is_empty());
            candidate.hint =
                words.map(|it| if lens.may_open_sheet(*foe) { it } else { format!("If a plain foe: {it}") });
        }
        let words =
            Some(Prospect::words(&prospects.into_iter().collect::<Option<Vec<_>>>()?)).filter(|it| !it.is_empty())?;
        let spread = match (&offer.targeting, is_shared) {
            (None, true) => " in all",
            (None, false) => " on each",
            _ => "",
        };
        Some(match foes.iter().all(|foe| lens.may_open_sheet(*foe)) {
            true => format!("{words}{spread}"),
            false => format!("{words}{spread} (against {})", plain_foe_words(lens.stage.profile(who).outfit.level)),
        })
    }
}

/// For the card of someone who is casting.
pub(super) fn to_hold(lens: &Lens<'_>, who: Who) -> Option<String> {
    let stage = lens.stage;
    let casting = stage[who].body.poise.casting.as_ref().filter(|_| lens.may_open_sheet(who))?;
    let spell = stage.content.spells.get(casting.spell)?;
    let chance = Forecast::new(stage.clone(), who).to_hold(spell, casting.from_scroll)?;
    Some(format!("{} to hold if hit", percent(chance)))
}

/// A hero against a plain foe of their level.
pub(super) struct Bout<'c> {
    forecast: Forecast<'c>,
}

impl<'c> Bout<'c> {
    pub fn new(stage: &Stage<'c>, who: Who) -> Self {
        Self { forecast: Forecast::new(sparring(stage, who), OWN) }
    }

    /// Labels with their values, in an order that does not depend on the build.
    pub fn measures(&mut self) -> Vec<(String, String)> {
        let (stage, attack) = (self.forecast.stage().clone(), Move::Basic(Basic::Attack));
        // Its two defences are equal, but a weapon may do better against one.
        let own = self.forecast.against(attack, &[PLAIN_FOE], &[PLAIN_FOE]);
        let theirs = Forecast::new(stage.clone(), PLAIN_FOE).against(attack, &[OWN], &[OWN]);
        let spells = stage.profile(OWN).outfit.spells.iter().map(|spell| &stage.content.spells[*spell]);
        let hardest = spells.max_by_key(|spell| spell.tier);
        let mut measures = vec![
            ("Hits a plain foe".to_owned(), own.and_then(|it| it.hit).map(percent)),
            ("Average damage".to_owned(), own.map(|it| format!("{:.1}", it.damage))),
            ("Stops a plain foe".to_owned(), theirs.and_then(|it| it.hit).map(|hit| percent(1.0 - hit))),
            ("Average damage taken".to_owned(), theirs.map(|it| format!("{:.1}", it.damage))),
        ];
        if let Some(spell) = hardest {
            let (start, hold) = (self.forecast.to_start(spell, false), self.forecast.to_hold(spell, false));
            measures.push((format!("Starts a tier {} spell", spell.tier), start.map(percent)));
            measures.push((format!("Holds a tier {} spell", spell.tier), hold.map(percent)));
        }
        measures.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }

    /// The measures that differ from those `before`, then how the ability or spell just `chosen` would go.
    pub fn news(&mut self, before: &[(String, String)], chosen: Id) -> Vec<String> {
        let changes = self.measures().into_iter().filter_map(|(label, new)| {
            let (_, old) = before.iter().find(|(each, old)| *each == label && *old != new)?;
            Some(format!("{label} {old} → {new}"))
        });
        changes.chain(self.of_move(chosen)).collect()
    }

    fn of_move(&mut self, id: Id) -> Vec<String> {
        let Some(chosen) = Move::find(self.forecast.stage(), OWN, id) else { return Vec::new() };
        let start = if let Move::Spell(spell) = chosen { self.forecast.to_start(spell, false) } else { None };
        let prospect = is_hostile(chosen).then(|| self.forecast.against(chosen, &[PLAIN_FOE], &[PLAIN_FOE])).flatten();
        let words = Some(Prospect::words(prospect.as_slice())).filter(|words| !words.is_empty());
        let start = start.map(|chance| format!("{} to start", percent(chance)));
        start.into_iter().chain(words.map(|words| format!("On a plain foe: {words}"))).collect()
    }
}
