//! An oracle that knows nothing of weights: it takes the whole action, as the table would, for each face of each die.

use fablehowl_campaign::{
    Ask, Command, Deed, Degree, Event, Flow, Game, Handful, Play, Shows, Stage, Table, Trial, Verdict, Viewer, Who,
    World,
};
use fablehowl_rules::{Id, Silent};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Bout;

/// An action whose dice can fall in more ways than this is sampled instead.
const MOST_THROWS: usize = 1_300;
const SAMPLES: usize = 1_300;

/// One way for everyone to answer their questions.
pub type Answers<G> = fn(<G as Game>::Choice) -> Option<i32>;

struct Thrower<G: Game> {
    /// The faces so far, each with its die's sides. Without `random`, a further die shows 1.
    faces: Vec<(u32, u32)>,
    used: usize,
    random: Option<Pcg64Mcg>,
    answers: Answers<G>,
    pair: (Who, Who),
    target: Id,
    turn_is_over: bool,
    /// Whether it hit, whether critically, and the damage.
    seen: [f64; 3],
}

impl<G: Game> Thrower<G> {
    fn face(&mut self, sides: u32) -> i32 {
        if self.turn_is_over {
            return 1;
        }
        if self.used == self.faces.len() {
            self.faces.push((self.random.as_mut().map_or(1, |random| random.random_range(1..=sides)), sides));
        }
        self.used += 1;
        self.faces[self.used - 1].0 as i32
    }

    /// Turns the faces on like an odometer, and returns whether any throw is left.
    fn advance(&mut self) -> bool {
        while self.faces.pop_if(|(face, sides)| face == sides).is_some() {}
        self.faces.last_mut().map(|(face, _)| *face += 1).is_some()
    }
}

impl<G: Game> Table<G> for &mut Thrower<G> {
    type Why = Silent;

    fn roll(&mut self, _: &Stage<'_, G>, _: Who, dice: Handful, _: &'static str, _: &mut Silent) -> Flow<i32> {
        Ok(dice.total((0..dice.count).map(|_| self.face(dice.sides))))
    }

    fn choose(&mut self, _: &Stage<'_, G>, choice: G::Choice, ask: impl FnOnce() -> Ask) -> Flow<i32> {
        Ok((self.answers)(choice).or_else(|| ask().advised).unwrap())
    }

    fn judged(&mut self, Verdict { trial, by, target, degree }: Verdict) {
        if trial == Trial::Attack && (by, target) == self.pair && !self.turn_is_over {
            self.seen[0] = self.seen[0].max(degree.succeeds().into());
            self.seen[1] = self.seen[1].max((degree == Degree::CriticalSuccess).into());
        }
    }

    fn mint(&mut self, world: &World<G>) -> Id {
        Id::known(&format!("new-{}", world.creatures.len()))
    }

    fn record(&mut self, event: &Event<G>) {
        match event {
            Event::PlaceReached { .. } | Event::FightEnded { .. } => self.turn_is_over = true,
            Event::Hurt { who, amount, .. } if *who == self.target && !self.turn_is_over => {
                self.seen[2] += f64::from(*amount)
            }
            _ => {}
        }
    }

    fn tidies_up(&self) -> bool {
        false
    }
}

/// The means of what is `seen`, and how far off each may be. That is 0 when every face was counted.
fn count<G: Game>(stage: &Stage<'_, G>, deed: Deed<'_>, answers: Answers<G>) -> [(f64, f64); 3] {
    let (pair, target) = ((deed.actor, deed.targets[0]), stage[deed.targets[0]].id);
    let mut thrower = Thrower {
        faces: Vec::new(),
        used: 0,
        random: None,
        answers,
        pair,
        target,
        turn_is_over: false,
        seen: [0.0; 3],
    };
    let mut throws: Vec<(f64, [f64; 3])> = Vec::new();
    loop {
        (thrower.used, thrower.turn_is_over, thrower.seen) = (0, false, [0.0; 3]);
        G::act(&mut Play { stage: stage.clone(), table: &mut thrower }, deed).unwrap();
        let ways: f64 = thrower.faces.iter().map(|(_, sides)| f64::from(*sides)).product();
        if thrower.random.is_some() {
            throws.push((1.0 / SAMPLES as f64, thrower.seen));
            thrower.faces.clear();
            if throws.len() == SAMPLES {
                break;
            }
        } else if ways > MOST_THROWS as f64 {
            (thrower.random, thrower.faces, throws) = (Some(Pcg64Mcg::seed_from_u64(7)), Vec::new(), Vec::new());
        } else {
            throws.push((1.0 / ways, thrower.seen));
            if !thrower.advance() {
                break;
            }
        }
    }
    [0, 1, 2].map(|at| {
        let mean: f64 = throws.iter().map(|(chance, seen)| chance * seen[at]).sum();
        let variance: f64 = throws.iter().map(|(chance, seen)| chance * (seen[at] - mean).powi(2)).sum();
        let error = (variance / SAMPLES as f64).sqrt();
        (mean, if thrower.random.is_some() { 4.5 * error + 0.004 } else { 0.0 })
    })
}

/// The number before these words in a hint.
pub fn figure(hint: &str, words: &str) -> f64 {
    let Some((before, _)) = hint.split_once(words) else { return 0.0 };
    match before.rsplit(' ').next().unwrap() {
        "<1" => 0.0,
        ">99" => 100.0,
        number => number.parse().unwrap(),
    }
}

/// How many hints were held against every face, and how many against samples.
#[derive(Debug, Default)]
pub struct Checked {
    pub counted: usize,
    pub sampled: usize,
}

/// Checks the GM's hint for one target of each offer that `lands_at_once`, against the mildest of these ways to answer.
pub fn check_hints<G: Shows>(
    bout: &mut Bout<G>,
    ways_to_answer: &[Answers<G>],
    lands_at_once: impl Fn(&[String]) -> bool,
    checked: &mut Checked,
) {
    let offers = bout.view(Viewer::Gm).turn.unwrap().offers;
    for offer in offers.into_iter().filter(|offer| offer.barred.is_none() && lands_at_once(&offer.facts)) {
        let (Command::Act { who, action, how, .. }, Some(targeting)) = (offer.command, offer.targeting) else {
            continue;
        };
        let candidate = &targeting.candidates[bout.dice.random_range(0..targeting.candidates.len())];
        let Some(hint) = candidate.hint.as_ref().filter(|hint| hint.contains("average damage")) else { continue };
        let (stage, targets) = (bout.campaign.stage(), [bout.who(candidate.id.as_str())]);
        let deed = Deed { actor: bout.who(who.as_str()), action, targets: &targets, how };
        let mut counts: Vec<_> = ways_to_answer.iter().map(|answers| count(&stage, deed, *answers)).collect();
        let mildest = counts.iter().map(|[.., (damage, error)]| damage + error).fold(f64::MAX, f64::min);
        counts.retain(|[.., (damage, error)]| damage - error <= mildest + 1e-9);
        let shown =
            [figure(hint, "% to hit") / 100.0, figure(hint, "% critical") / 100.0, figure(hint, " average damage")];
        let agrees = |count: &[(f64, f64); 3]| {
            let rounding = [0.005, 0.005, 0.05];
            (0..3).all(|at| (shown[at] - count[at].0).abs() <= count[at].1 + rounding[at] + 1e-9)
        };
        assert!(counts.iter().any(agrees), "{who}'s {action} on {}: \"{hint}\", but {counts:?}", candidate.id);
        *(if counts[0][0].1 > 0.0 { &mut checked.sampled } else { &mut checked.counted }) += 1;
    }
}
