//! The `roll` and `odds` commands.

mod odds;
mod roll;

use anyhow::anyhow;
use fablehowl_dice::Expression;

pub use odds::{OddsArgs, odds};
pub use roll::{RollArgs, roll};

/// Characters shown on each side of a fault.
const CONTEXT: usize = 38;

/// Reads notation, or says what is wrong with a mark under the place.
fn expression(text: &str) -> anyhow::Result<Expression> {
    Expression::parse(text).map_err(|error| {
        if text.trim().is_empty() {
            return anyhow!(error.message);
        }
        let before = error.position.min(CONTEXT);
        let near = text.chars().skip(error.position - before).take(before + CONTEXT);
        let near: String = near.map(|c| if c.is_control() { ' ' } else { c }).collect();
        anyhow!("{}\n  {near}\n  {:before$}^", error.message, "")
    })
}
