//! The crate's tests, as one program so that they link once.

mod notation;
mod odds;
mod properties;
mod rolling;
mod rules;

use fablehowl_dice::{Die, Expression, Faces, Roll, RollError};

/// Forced dice, with a note of each handful asked for.
struct Forced {
    faces: Vec<i32>,
    asked: Vec<String>,
}

impl Forced {
    fn new(faces: &[i32]) -> Forced {
        Forced { faces: faces.to_vec(), asked: Vec::new() }
    }
}

impl Faces for Forced {
    type Stop = (u32, Die);

    fn faces(&mut self, count: u32, die: Die) -> Result<Vec<i32>, Self::Stop> {
        self.asked.push(format!("{count}{die}"));
        if count as usize > self.faces.len() {
            return Err((count, die));
        }
        Ok(self.faces.drain(..count as usize).collect())
    }
}

#[track_caller]
fn parsed(text: &str) -> Expression {
    Expression::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn attempt(text: &str, faces: &[i32]) -> Result<Roll, RollError<(u32, Die)>> {
    parsed(text).roll(&mut Forced::new(faces))
}

/// Rolls with exactly these faces.
#[track_caller]
fn total(text: &str, faces: &[i32]) -> i64 {
    let roll = attempt(text, faces).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    assert_eq!(roll.dice.iter().map(|die| die.face).collect::<Vec<_>>(), faces, "{text}");
    roll.total
}
