//! Odds as offers and the builder show them, in any game.

use std::collections::BTreeSet;

use super::Prospect;
use crate::{Creature, Game, Lens, Stage, Who, view::Offer};

pub fn plain_foe_words(level: i32) -> String {
    format!("a plain level {level} foe")
}

/// For each creature, the first that would fare just as it does.
pub struct Twins(Vec<usize>);

impl Twins {
    /// `standing` is whatever tells creatures apart and is not stored with them.
    pub fn among<G: Game, K: PartialEq>(stage: &Stage<'_, G>, standing: impl Fn(Who) -> K) -> Self {
        let first = &stage[Who::at(0)];
        let nameless = |who| (Creature { id: first.id, name: first.name.clone(), ..stage[who].clone() }, standing(who));
        let all: Vec<_> = stage.world().everyone().map(nameless).collect();
        Self(all.iter().filter_map(|each| all.iter().position(|other| other == each)).collect())
    }

    /// Asks once for each set of twins, saying how many sets there are.
    pub fn each<R: Copy>(&self, creatures: &[Who], mut ask: impl FnMut(Who, usize) -> R) -> Vec<R> {
        let sets = creatures.iter().map(|who| self.0[who.index()]).collect::<BTreeSet<_>>().len();
        let mut answers = Vec::new();
        for (place, who) in creatures.iter().enumerate() {
            let twin = creatures[..place].iter().position(|earlier| self.0[earlier.index()] == self.0[who.index()]);
            answers.push(twin.map_or_else(|| ask(*who, sets), |twin| answers[twin]));
        }
        answers
    }
}

impl<G: Game> Lens<'_, G> {
    pub fn candidates_of(&self, offer: &Offer) -> Option<Vec<Who>> {
        Some(offer.targeting.as_ref()?.candidates.iter().filter_map(|it| self.stage.world().find(it.id)).collect())
    }

    /// Adds what holds across these `foes` to the offer's odds, followed by `note`. If they are its candidates, each
    /// gets a hint, except that plain foes who all fare alike are spoken for by the offer.
    pub fn add_odds(&self, offer: &mut Offer, who: Who, foes: &[Who], prospects: &[Option<Prospect>], note: &str) {
        let has_plain_foes = !foes.iter().all(|foe| self.may_open_sheet(*foe));
        let all_alike =
            !foes.iter().any(|foe| self.may_open_sheet(*foe)) && prospects.windows(2).all(|it| it[0] == it[1]);
        let candidates = offer.targeting.iter_mut().flat_map(|it| &mut it.candidates).filter(|_| !all_alike);
        for ((candidate, foe), prospect) in candidates.zip(foes).zip(prospects) {
            let Some(words) = Prospect::words(prospect.as_slice()) else { continue };
            let so_far = candidate.hint.take().map_or(String::new(), |hint| format!("{hint} · "));
            let proviso = if self.may_open_sheet(*foe) { "" } else { "If a plain foe: " };
            candidate.hint = Some(format!("{so_far}{proviso}{words}{note}"));
        }
        let words = prospects.iter().copied().collect::<Option<Vec<_>>>().and_then(|all| Prospect::words(&all));
        offer.odds.extend(words.map(|words| match has_plain_foes {
            true => format!("{words}{note} (against {})", plain_foe_words(G::level(self.stage, who))),
            false => format!("{words}{note}"),
        }));
    }
}

/// How a build fares against a plain foe: labels with their values.
#[derive(Default)]
pub struct Measures(Vec<(String, String)>);

impl Measures {
    /// From a plain attack each way.
    pub fn of_attacks(own: Option<Prospect>, theirs: Option<Prospect>) -> Self {
        let damage = |it: Prospect| it.damage.map(|damage| format!("{damage:.1}"));
        let measures = [
            ("Hits a plain foe", own.and_then(|it| it.hit).map(super::percent)),
            ("Average damage", own.and_then(damage)),
            ("A plain foe hits", theirs.and_then(|it| it.hit).map(super::percent)),
            ("Average damage taken", theirs.and_then(damage)),
        ];
        Self(measures.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect())
    }

    pub fn add(&mut self, label: String, chance: Option<f64>) {
        self.0.extend(chance.map(|chance| (label, super::percent(chance))));
    }

    /// "Hits a plain foe 55% → 60%", for each that differs.
    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let changes = self.0.iter().filter_map(|(label, new)| {
            let (_, old) = before.0.iter().find(|(each, old)| each == label && old != new)?;
            Some(format!("{label} {old} → {new}"))
        });
        changes.collect()
    }
}
