//! A report in a word and a sentence.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Rounds, tally::Tally};

/// A fight that usually takes longer than this drags.
const LONGEST_LIVELY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Danger {
    /// Won 99 times in 100, and a hero falls in fewer than 1 in 10.
    Trivial,
    /// Won 9 times in 10.
    Easy,
    /// Won 7 times in 10.
    Fair,
    /// Won 9 times in 20.
    Hard,
    /// Won 1 time in 10.
    Deadly,
    Hopeless,
    /// Most fights reach the round limit.
    Stalemate,
    /// The party never won the fights before it in the row.
    Unreached,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = FightVerdict)]
pub struct Verdict {
    pub danger: Danger,
    /// It usually takes more than 10 rounds, or 1 fight in 100 never ends.
    pub slog: bool,
    /// "Fair", or "Easy, and a slog".
    pub title: String,
    pub text: String,
}

impl Verdict {
    pub(super) fn of(tally: &Tally, rounds: &Rounds) -> Self {
        let reaches = |count: u64, percent: u64| count * 100 >= tally.fights * percent;
        let (danger, word) = match tally.victories {
            _ if tally.fights == 0 => {
                let text = "The party never gets this far.".to_owned();
                return Self { danger: Danger::Unreached, slog: false, title: "Never reached".to_owned(), text };
            }
            _ if reaches(tally.stopped, 50) => (Danger::Stalemate, "Stalemate"),
            won if reaches(won, 99) && !reaches(tally.costly, 10) => (Danger::Trivial, "Trivial"),
            won if reaches(won, 90) => (Danger::Easy, "Easy"),
            won if reaches(won, 70) => (Danger::Fair, "Fair"),
            won if reaches(won, 45) => (Danger::Hard, "Hard"),
            won if reaches(won, 10) => (Danger::Deadly, "Deadly"),
            _ => (Danger::Hopeless, "Hopeless"),
        };
        let slog = rounds.median > LONGEST_LIVELY || reaches(tally.stopped, 1);
        let share = |count| share_of(count, tally.fights);
        let length = match (rounds.short, rounds.long) {
            (1, 1) => "1 round".to_owned(),
            (short, long) if short == long => format!("{long} rounds"),
            (short, long) => format!("{short} to {long} rounds"),
        };
        let mut text = format!(
            "The party wins {} of the fights, and a hero falls in {}. Expect {length}.",
            share(tally.victories),
            share(tally.costly)
        );
        if tally.stopped > 0 {
            text += &format!(" At the round limit, {} are still undecided.", share(tally.stopped));
        }
        if slog {
            text += " That drags: try foes with less health or armour, who hit harder.";
        }
        let title = if slog && danger != Danger::Stalemate { format!("{word}, and a slog") } else { word.to_owned() };
        Self { danger, slog, title, text }
    }
}

/// Never rounded to all or nothing.
fn share_of(count: u64, fights: u64) -> String {
    match (count * 200 + fights) / (fights * 2) {
        _ if count == 0 => "none".to_owned(),
        _ if count == fights => "all".to_owned(),
        0 => "under 1%".to_owned(),
        100 => "over 99%".to_owned(),
        percent => format!("{percent}%"),
    }
}
