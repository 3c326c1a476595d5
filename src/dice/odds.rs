use std::io::{self, BufWriter, Write};

use fablehowl_campaign::view::DiceOdds;
use fablehowl_dice::{Chance, Odds};

/// With more totals than this, each row of the chart covers a range of them.
const ROWS: usize = 50;
/// In a chart of ranges, each tail with less chance than this joins the row beside it.
const TAIL: f64 = 0.000_05;
const BAR: f64 = 40.0;

#[derive(clap::Args)]
pub struct OddsArgs {
    /// Dice notation; quote it if it has spaces or signs such as > and !
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Print JSON, with exact weights
    #[arg(long)]
    json: bool,
}

pub fn odds(args: OddsArgs) -> anyhow::Result<()> {
    let expression = super::expression(&args.expression)?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&DiceOdds::of(&expression, true)?)?)?;
    } else {
        let odds = expression.odds()?;
        writeln!(out, "{expression}")?;
        writeln!(out, "Mean {:.2}, standard deviation {:.2}\n", odds.mean(), odds.standard_deviation())?;
        chart(&mut out, &rows(&odds))?;
    }
    Ok(out.flush()?)
}

struct Row {
    totals: String,
    chance: f64,
    /// Of the row's lowest total or more.
    at_least: f64,
}

fn rows(odds: &Odds) -> Vec<Row> {
    let chances: Vec<Chance> = odds.chances().collect();
    let row = |totals: &[Chance]| Row {
        totals: match totals {
            [first, .., last] => format!("{} to {}", first.value, last.value),
            _ => totals[0].value.to_string(),
        },
        chance: totals.iter().map(|total| total.exactly).sum(),
        at_least: totals[0].at_least,
    };
    if chances.len() <= ROWS {
        return chances.chunks(1).map(row).collect();
    }
    let reached = |chance: f64| chances.iter().rfind(|total| total.at_least >= chance).unwrap_or(&chances[0]).value;
    let (low, high) = (reached(1.0 - TAIL), reached(TAIL));
    let width = high.abs_diff(low) / ROWS as u64 + 1;
    let range_of = |total: &Chance| total.value.clamp(low, high).abs_diff(low) / width;
    chances.chunk_by(|a, b| range_of(a) == range_of(b)).map(row).collect()
}

fn chart(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let width = rows.iter().map(|row| row.totals.len()).fold("Total".len(), usize::max);
    let likeliest = rows.iter().map(|row| row.chance).fold(0.0, f64::max);
    writeln!(out, "{:>width$}  {:>8}  {:>8}", "Total", "Chance", "At least")?;
    for (index, row) in rows.iter().enumerate() {
        let (chance, at_least) = (percent(row.chance, rows.len() == 1), percent(row.at_least, index == 0));
        let bar = "█".repeat((row.chance / likeliest * BAR).round() as usize);
        writeln!(out, "{}", format!("{:>width$}  {chance:>8}  {at_least:>8}  {bar}", row.totals).trim_end())?;
    }
    Ok(())
}

/// Rounding never makes a possible total look impossible, nor a likely one certain.
fn percent(chance: f64, certain: bool) -> String {
    match chance * 100.0 {
        _ if certain => "100%".into(),
        ..0.005 => "<0.01%".into(),
        99.995.. => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}
