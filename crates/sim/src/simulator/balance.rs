//! Whether a pack's ready-made heroes are worth about the same: each takes each place in a party, in a fair fight.

use std::{fmt, ops::RangeInclusive};

use fablehowl_campaign::{Creature, Game, Role, Side, World};
use fablehowl_rules::Id;

use super::{Danger, Encounter, Halt, Progress, Report, Style, Trial};

/// The average length of a fair fight, in rounds.
const LIVELY: RangeInclusive<f64> = 4.0..=10.0;
/// The most that one swap may move the chance of victory, in points.
const LARGEST_SWING: f64 = 15.0;

/// A party at one level, and what each swap does to it.
pub struct Balance {
    pub level: i32,
    pub report: Report,
    /// The party's names.
    pub places: Vec<String>,
    /// Each hero's name and, for each place, the points that the chance of victory gains with them in it.
    pub swaps: Vec<(String, Vec<Option<f64>>)>,
}

/// Who is weighed, and how.
pub struct Scales<'a, G: Game> {
    pub content: &'a G::Content,
    /// What is there besides the heroes and their foes, such as a grid.
    pub world: &'a World<G>,
    pub party: &'a [Id],
    pub heroes: &'a [Id],
    pub fights: u64,
    pub seed: u64,
}

impl<G: Game> Scales<'_, G> {
    /// How many runs one level takes.
    pub fn runs(&self) -> usize {
        1 + self.party.iter().map(|own| self.heroes.iter().filter(|hero| *hero != own).count()).sum::<usize>()
    }

    pub fn weigh(&self, level: i32, encounter: &Encounter, progress: &Progress) -> Result<Balance, Halt> {
        let name = |hero: &Id| G::ready_made(self.content, *hero, level).map(|it| it.name).map_err(Halt::Refused);
        let report = self.play(self.party, level, encounter, progress)?;
        let mut swaps = Vec::new();
        for hero in self.heroes {
            let swing = |place: usize| {
                let mut party = self.party.to_vec();
                party[place] = *hero;
                let swapped = self.play(&party, level, encounter, progress)?;
                Ok::<_, Halt>(100.0 * (swapped.victory.chance - report.victory.chance))
            };
            let places =
                self.party.iter().enumerate().map(|(place, own)| (own != hero).then(|| swing(place)).transpose());
            swaps.push((name(hero)?, places.collect::<Result<_, _>>()?));
        }
        Ok(Balance { level, report, places: self.party.iter().map(name).collect::<Result<_, _>>()?, swaps })
    }

    fn play(&self, party: &[Id], level: i32, encounter: &Encounter, progress: &Progress) -> Result<Report, Halt> {
        let mut world = self.world.clone();
        for (place, hero) in party.iter().enumerate() {
            let recruit = G::ready_made(self.content, *hero, level).map_err(Halt::Refused)?;
            world.creatures.push(Creature::new(Id::known(&format!("hero {place}")), recruit, Side::Party, Role::Hero));
        }
        let trial = Trial::row(self.content, &world, std::slice::from_ref(encounter), Style::default())?;
        Ok(trial.run(self.fights, self.seed, progress)?.remove(0))
    }
}

impl Balance {
    pub fn largest_swing(&self) -> f64 {
        self.swaps.iter().flat_map(|(_, swings)| swings).flatten().fold(0.0, |most, swing| swing.abs().max(most))
    }

    /// What is out of bounds, if anything.
    pub fn flaws(&self) -> Vec<String> {
        let (shortest, longest) = (LIVELY.start(), LIVELY.end());
        let flaws = [
            (self.report.verdict.danger != Danger::Fair, "The fight is not a fair one.".to_owned()),
            (
                !LIVELY.contains(&self.report.rounds.average.mean),
                format!("It should take {shortest} to {longest} rounds."),
            ),
            (
                self.largest_swing() > LARGEST_SWING,
                format!("No swap should move it by more than {LARGEST_SWING} points."),
            ),
        ];
        flaws.into_iter().filter_map(|(is_so, flaw)| is_so.then_some(flaw)).collect()
    }
}

/// As Markdown.
impl fmt::Display for Balance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (victory, rounds) = (100.0 * self.report.victory.chance, self.report.rounds.average.mean);
        let (level, swing) = (self.level, self.largest_swing());
        write!(
            out,
            "Level {level}: {victory:.1}% won, in {rounds:.1} rounds. The largest swing is {swing:.1} points."
        )?;
        self.flaws().iter().try_for_each(|flaw| write!(out, " {flaw}"))?;
        let corner = "In place of";
        let width = self.swaps.iter().map(|(name, _)| name.chars().count()).fold(corner.len(), usize::max);
        writeln!(out, "\n\n| {corner:<width$} | {} |", self.places.join(" | "))?;
        write!(out, "|{}|", "-".repeat(width + 2))?;
        self.places.iter().try_for_each(|place| write!(out, "{}:|", "-".repeat(place.chars().count() + 1)))?;
        for (name, swings) in &self.swaps {
            write!(out, "\n| {name:<width$} |")?;
            for (place, swing) in self.places.iter().zip(swings) {
                write!(out, " {:>1$} |", swing.map_or(String::new(), |it| format!("{it:+.1}")), place.chars().count())?;
            }
        }
        Ok(())
    }
}
