//! The `balance` command.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::value_parser;
use fablehowl_campaign::Shows;
use fablehowl_rules::pack::Faults;
use fablehowl_sim::{
    files,
    scene::BalanceFile,
    simulator::{Balance, MOST_FIGHTS},
};

use crate::{games::Rules, progress::with_a_bar};

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// A party and its fair fights; see docs/simulator.md
    file: PathBuf,
    /// How many times each party plays each fight
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=MOST_FIGHTS))]
    fights: u64,
    /// The same seed gives the same table
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn balance(args: BalanceArgs) -> anyhow::Result<ExitCode> {
    let file = BalanceFile::read(&files::read(&args.file)?)?;
    let rules = Rules::named(file.scene.game).map_err(|message| file.scene.game_fault(message))?;
    let levels = (rules.balance)(&file, &args)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", file.scene.title)?;
    levels.iter().try_for_each(|level| writeln!(out, "\n{level}"))?;
    Ok(if levels.iter().all(|level| level.flaws().is_empty()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn in_game<G: Shows>(file: &BalanceFile, args: &BalanceArgs) -> Result<Vec<Balance>, Faults> {
    file.weigh::<G>((args.fights, args.seed), |fights, work| with_a_bar(fights, work))
}
