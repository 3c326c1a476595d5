//! How an attack or spell is likely to go, and the words for it.

use super::Weighed;
use crate::Degree;

/// What one run of an action did to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toll {
    pub attacks: usize,
    /// At least one attack did. A critical hit is a hit too.
    pub hit: bool,
    pub critical: bool,
    /// Whether they passed the first roll that they made against it, if they made any.
    pub resisted: Option<bool>,
    /// Past armour and shields, whether or not they had so much health.
    pub damage: i32,
}

impl Toll {
    pub(super) fn new(attacks: impl Iterator<Item = Degree> + Clone, save: Option<Degree>, damage: i32) -> Self {
        Self {
            attacks: attacks.clone().count(),
            hit: attacks.clone().any(Degree::succeeds),
            critical: attacks.into_iter().any(|degree| degree == Degree::CriticalSuccess),
            resisted: save.map(Degree::succeeds),
            damage,
        }
    }
}

/// Chances are from 0 to 1. One is `None` when its roll is never made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub most_attacks: usize,
    pub hit: Option<f64>,
    pub critical: Option<f64>,
    /// Given that it comes to that roll.
    pub resisted: Option<f64>,
    /// The mean, with a miss or a fumble as 0. `None` when it can go too many ways.
    pub damage: Option<f64>,
}

impl Prospect {
    pub fn of(tolls: &Weighed<Toll>) -> Self {
        let most_attacks = tolls.results().map(|toll| toll.attacks).max().unwrap_or(0);
        let (saves, passed) = (tolls.ways(|it| it.resisted.is_some()), tolls.ways(|it| it.resisted == Some(true)));
        Self {
            most_attacks,
            hit: (most_attacks > 0).then(|| tolls.chance(|toll| toll.hit)),
            critical: (most_attacks > 0).then(|| tolls.chance(|toll| toll.critical)),
            resisted: (saves > 0).then(|| passed as f64 / saves as f64),
            damage: Some(tolls.mean(|toll| toll.damage)),
        }
    }

    /// Whether its target would rather face this than the other: less damage, then fewer hits, then fewer critical ones.
    pub fn is_milder_than(&self, other: &Self) -> bool {
        // Equal sums of different terms may differ in their last digits.
        let rank = |it: &Self| (it.damage.map(|damage| (damage * 1e6).round()), it.hit, it.critical);
        rank(self) < rank(other)
    }

    /// "66% to hit, 20% critical, 14.6 average damage", with a range wherever they differ.
    pub fn words(prospects: &[Self]) -> Option<String> {
        let chances = |chance: fn(&Self) -> Option<f64>| {
            span(prospects.iter().filter_map(chance), |chance| percent(chance).replace('%', ""))
        };
        let once = if prospects.iter().any(|it| it.most_attacks > 1) { " at least once" } else { "" };
        let can_crit = prospects.iter().any(|it| it.critical > Some(0.0));
        let can_harm = prospects.iter().any(|it| it.damage > Some(0.0) || it.hit.is_some());
        let is_known = prospects.iter().all(|it| it.damage.is_some());
        let damage = span(prospects.iter().filter_map(|it| it.damage), |damage| format!("{damage:.1}"));
        let words = [
            chances(|it| it.hit).map(|hit| format!("{hit}% to hit{once}")),
            chances(|it| it.critical).filter(|_| can_crit).map(|critical| format!("{critical}% critical")),
            chances(|it| it.resisted).map(|resisted| format!("{resisted}% resisted")),
            damage.filter(|_| can_harm && is_known).map(|damage| format!("{damage} average damage")),
        ];
        words.into_iter().flatten().reduce(|so_far, more| format!("{so_far}, {more}"))
    }
}

fn span(values: impl Iterator<Item = f64> + Clone, write: impl Fn(f64) -> String) -> Option<String> {
    let (low, high) = (write(values.clone().reduce(f64::min)?), write(values.reduce(f64::max)?));
    Some(if low == high { low } else { format!("{low}–{high}") })
}

/// In whole percent. Rounding never makes the possible look impossible, nor the likely certain.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".to_owned(),
        100.0 if chance < 1.0 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}
