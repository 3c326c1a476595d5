use std::io::{self, Write};

use anyhow::{Context, bail};
use fablehowl_dice::{Die, Expression, Faces, RandomFaces, Roll, RolledDie};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::json;

#[derive(clap::Args)]
pub struct RollArgs {
    /// Dice notation; quote it if it has spaces or signs such as > and !
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Use real dice: their faces in the order rolled, such as 3,5,1
    #[arg(long, allow_hyphen_values = true, conflicts_with = "seed")]
    faces: Option<String>,
    /// Roll the same way every time
    #[arg(long)]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn roll(args: RollArgs) -> anyhow::Result<()> {
    let expression = super::expression(&args.expression)?;
    let roll = match &args.faces {
        Some(faces) => with_real_dice(&expression, faces)?,
        None => expression.roll(&mut RandomFaces(Pcg64::seed_from_u64(args.seed.unwrap_or_else(rand::random))))?,
    };
    let mut out = io::stdout().lock();
    if args.json {
        let describe =
            |d: &RolledDie| json!({"die": d.die.to_string(), "face": d.face, "value": d.value, "kept": d.kept});
        let dice: Vec<_> = roll.dice.iter().map(describe).collect();
        let (echo, label) = (expression.to_string(), expression.label());
        writeln!(out, "{}", json!({"expression": echo, "label": label, "total": roll.total, "dice": dice}))?;
    } else {
        writeln!(out, "{expression}")?;
        for alike in roll.dice.chunk_by(|a, b| a.die == b.die) {
            writeln!(out, "{}: {}", alike[0].die, alike.iter().map(shown).collect::<Vec<_>>().join(" "))?;
        }
        writeln!(out, "Total: {}", roll.total)?;
    }
    Ok(())
}

/// `2→5` was clamped; `(1)` was dropped or rerolled.
fn shown(die: &RolledDie) -> String {
    let face = if die.value == die.face { die.face.to_string() } else { format!("{}→{}", die.face, die.value) };
    if die.kept { face } else { format!("({face})") }
}

fn with_real_dice(expression: &Expression, faces: &str) -> anyhow::Result<Roll> {
    let faces = faces.split(|c: char| c == ',' || c.is_whitespace()).filter(|face| !face.is_empty());
    let faces = faces.map(|face| face.parse().ok().with_context(|| format!("\"{face}\" is not the face of a die.")));
    let mut real = RealDice(faces.collect::<anyhow::Result<_>>()?);
    let roll = expression.roll(&mut real)?;
    if !real.0.is_empty() {
        let used = roll.dice.len();
        bail!("Too many faces: {expression} used {used} of the {} given.", used + real.0.len());
    }
    Ok(roll)
}

/// The faces not yet used.
struct RealDice(Vec<i32>);

impl Faces for RealDice {
    type Stop = String;

    fn faces(&mut self, count: u32, die: Die) -> Result<Vec<i32>, String> {
        match (count as usize).saturating_sub(self.0.len()) {
            0 => Ok(self.0.drain(..count as usize).collect()),
            missing => Err(format!("Too few faces: roll another {missing}{die}.")),
        }
    }
}
