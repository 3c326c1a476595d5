//! The command line.

mod dice;
mod games;
mod pack;
mod play;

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
    /// Play scenes, and say whether what they expect holds
    Play(play::PlayArgs),
    /// Work with content packs
    #[command(subcommand)]
    Pack(pack::PackCommand),
}

/// The status for input that was refused, the same as clap's for a bad option.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Roll(args) => dice::roll(args).map(|()| ExitCode::SUCCESS),
        Command::Odds(args) => dice::odds(args).map(|()| ExitCode::SUCCESS),
        Command::Play(args) => play::play(args),
        Command::Pack(command) => pack::pack(command),
    };
    match done {
        Ok(status) => status,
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
