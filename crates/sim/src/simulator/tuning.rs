//! "Tune it": foes for a wanted chance of victory and length.

use fablehowl_campaign::{Game, Strength, World};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Encounter, Group, Halt, Progress, Report, Style, Trial};

/// The most foes that a proposal has, unless the encounter had more.
const MOST_FOES: i32 = 30;
/// Strength is proposed in steps of so many percent.
const STEP: i32 = 2;
/// How often health is corrected towards the wanted length.
const CORRECTIONS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    /// The party's chance, from 0.01 to 0.99.
    pub victory: f64,
    /// The average length, from 1 to 100.
    pub rounds: Option<f64>,
}

/// What a proposal changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Lever {
    /// More or fewer of the same foes, in about the same mix.
    Numbers,
    /// The same foes, with health and power moved together.
    Strength,
    /// The same foes, with health set for the length and power for the chance.
    HealthAndPower,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Proposal {
    pub lever: Lever,
    pub encounter: Encounter,
    pub report: Report,
    /// It is within 5 points of the wanted chance, and a fifth of the wanted length.
    pub fits: bool,
}

/// One proposal for each lever, the closest first. It plays some 20 to 70 runs of `fights` fights each.
pub fn tune<G: Game>(
    (content, world): (&G::Content, &World<G>),
    (encounter, style): (&Encounter, Style),
    wish: Wish,
    (fights, seed): (u64, u64),
    progress: &Progress,
) -> Result<Vec<Proposal>, Halt> {
    if !(0.01..=0.99).contains(&wish.victory) {
        return Err(Halt::Refused("The wanted chance of victory must be from 1% to 99%.".to_owned()));
    }
    if wish.rounds.is_some_and(|rounds| !(1.0..=100.0).contains(&rounds)) {
        return Err(Halt::Refused("The wanted length must be from 1 to 100 rounds.".to_owned()));
    }
    Trial::row(content, world, std::slice::from_ref(encounter), style)?;
    let attempt = |lever: Lever, foes: Vec<Group>| {
        let encounter = Encounter { foes, ..encounter.clone() };
        let trial = Trial::row(content, world, std::slice::from_ref(&encounter), style)?;
        let report = trial.run(fights, seed, progress)?.remove(0);
        Ok(Proposal { lever, fits: wish.miss(&report) <= 1.0, encounter, report })
    };
    let (foes, strengths) = (&encounter.foes, (Strength::LEAST / STEP, Strength::MOST / STEP));
    let heads: i32 = foes.iter().map(|group| group.count).sum();
    let mut proposals = vec![
        wish.search((1, heads.max(MOST_FOES)), |heads| attempt(Lever::Numbers, numbered(foes, heads)))?,
        wish.search(strengths, |step| attempt(Lever::Strength, scaled(foes, step * STEP, step * STEP)))?,
    ];
    if let Some(wanted) = wish.rounds {
        let mut latest = proposals[1].clone();
        for _ in 0..CORRECTIONS {
            let health =
                100.0 * f64::from(latest.encounter.foes[0].strength.health) / f64::from(foes[0].strength.health);
            let health = (health * wanted / latest.report.rounds.average.mean) as i32;
            latest =
                wish.search(strengths, |step| attempt(Lever::HealthAndPower, scaled(foes, health, step * STEP)))?;
            proposals.push(latest.clone());
            if latest.fits {
                break;
            }
        }
        proposals[2..].sort_by(|a, b| wish.miss(&a.report).total_cmp(&wish.miss(&b.report)));
        proposals.truncate(3);
    }
    proposals.sort_by(|a, b| wish.miss(&a.report).total_cmp(&wish.miss(&b.report)));
    Ok(proposals)
}

impl Wish {
    /// Up to 1 is close enough.
    fn miss(self, report: &Report) -> f64 {
        let length = self.rounds.map_or(0.0, |wanted| (report.rounds.average.mean / wanted - 1.0).abs() / 0.2);
        length.max((report.victory.chance - self.victory).abs() / 0.05)
    }

    /// Bisects a setting that makes the fight harder as it grows, and returns the attempt nearest the wanted chance.
    pub(super) fn search(
        self,
        (mut low, mut high): (i32, i32),
        attempt: impl Fn(i32) -> Result<Proposal, Halt>,
    ) -> Result<Proposal, Halt> {
        let off = |it: &Proposal| (it.report.victory.chance - self.victory).abs();
        let mut best: Option<Proposal> = None;
        loop {
            let middle = (low * high).isqrt();
            let tried = attempt(middle)?;
            let is_harder_wanted = tried.report.victory.chance > self.victory;
            (low, high) = if is_harder_wanted { (middle + 1, high) } else { (low, middle - 1) };
            // Where the chance is all or nothing, attempts tie, and the later is nearer the turning point.
            let nearest = best.take().filter(|best| off(best) < off(&tried)).unwrap_or(tried);
            if low > high {
                return Ok(nearest);
            }
            best = Some(nearest);
        }
    }
}

/// So many foes, each next one from the group that is furthest below its share.
fn numbered(groups: &[Group], heads: i32) -> Vec<Group> {
    let mut counts = vec![0; groups.len()];
    for _ in 0..heads {
        let open = (0..groups.len()).filter(|place| counts[*place] < Group::MOST);
        if let Some(place) = open.min_by_key(|place| counts[*place] * 10_000 / groups[*place].count) {
            counts[place] += 1;
        }
    }
    let filled = groups.iter().zip(counts).filter(|(_, count)| *count > 0);
    filled.map(|(group, count)| Group { count, ..*group }).collect()
}

pub(super) fn scaled(groups: &[Group], health: i32, power: i32) -> Vec<Group> {
    let scale = |own, percent| Strength::scale(own, percent).clamp(Strength::LEAST, Strength::MOST);
    let scaled = |group: &Group| {
        let strength =
            Strength { health: scale(group.strength.health, health), power: scale(group.strength.power, power) };
        Group { strength, ..*group }
    };
    groups.iter().map(scaled).collect()
}
