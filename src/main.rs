//! The command line.

mod dice;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Roll dice, such as "4d6kh3" or "d20+5 adv"
    Roll(dice::RollArgs),
    /// Show the exact odds of every total
    Odds(dice::OddsArgs),
}

/// The status for input that was refused, the same as clap's for a bad option.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Roll(args) => dice::roll(args),
        Command::Odds(args) => dice::odds(args),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen all it wants.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::from(REFUSED)
        }
    }
}
