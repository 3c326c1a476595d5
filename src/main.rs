//! The command line.

mod backup;
mod balance;
mod data_dir;
mod dice;
mod games;
mod pack;
mod play;
mod progress;
mod serve;
mod simulate;
mod transfer;
mod wiki;

use std::io::{self, ErrorKind, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Building views is mostly small allocations, on many threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::ServeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run the table, as with no command at all
    Serve(serve::ServeArgs),
    /// Make a link that signs a browser in as the host
    HostLink(serve::HostLinkArgs),
    /// Save a campaign or a character as a file
    Export(transfer::ExportArgs),
    /// Bring in an exported campaign or character
    Import(transfer::ImportArgs),
    /// Copy the whole data folder's database, even while the table runs
    Backup(backup::BackupArgs),
    /// List the backups, or go back to one
    Restore(backup::RestoreArgs),
    /// Roll dice, such as "4d6kh3" or "d20+5 adv"
    Roll(dice::RollArgs),
    /// Show the exact odds of every total
    Odds(dice::OddsArgs),
    /// Play scenes, and say whether what they expect holds
    Play(play::PlayArgs),
    /// Play a fight many times over, and report the odds
    Simulate(simulate::SimulateArgs),
    /// Check that a pack's ready-made heroes are worth about the same
    Balance(balance::BalanceArgs),
    /// Work with content packs
    #[command(subcommand)]
    Pack(pack::PackCommand),
    /// Inspect, import and export MediaWiki files
    #[command(subcommand)]
    Wiki(wiki::WikiCommand),
}

/// The status for input that was refused, the same as clap's for a bad option.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let log = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_target(false);
    // A log that lies on a full disk must not take the table down with it.
    log.with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).log_internal_errors(false).init();
    let done = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::serve(args).map(|()| ExitCode::SUCCESS),
        Command::HostLink(args) => serve::host_link(args).map(|()| ExitCode::SUCCESS),
        Command::Export(args) => transfer::export(args).map(|()| ExitCode::SUCCESS),
        Command::Import(args) => transfer::import(args).map(|()| ExitCode::SUCCESS),
        Command::Backup(args) => backup::backup(args).map(|()| ExitCode::SUCCESS),
        Command::Restore(args) => backup::restore(args).map(|()| ExitCode::SUCCESS),
        Command::Roll(args) => dice::roll(args).map(|()| ExitCode::SUCCESS),
        Command::Odds(args) => dice::odds(args).map(|()| ExitCode::SUCCESS),
        Command::Play(args) => play::play(args),
        Command::Simulate(args) => simulate::simulate(args).map(|()| ExitCode::SUCCESS),
        Command::Balance(args) => balance::balance(args),
        Command::Pack(command) => pack::pack(command),
        Command::Wiki(command) => wiki::wiki(command).map(|()| ExitCode::SUCCESS),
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
