//! The `pack` commands.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{anyhow, bail};
use fablehowl_campaign::{Shows, view::EntryCard};
use fablehowl_library::{Change, Library, Slip};
use fablehowl_rules::{
    Id,
    pack::{Manifest, PackSource},
};
use fablehowl_sim::files;

use crate::games::Rules;

#[derive(clap::Subcommand)]
pub enum PackCommand {
    /// Find what is wrong with a pack, by file and line
    Check {
        /// A pack's folder or its one file. Name the packs it builds on before it
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print each entry's rules as players will read them
        #[arg(long)]
        entries: bool,
    },
    /// Print a JSON Schema, with which an editor checks and completes a pack's files
    Schema {
        /// hoe or fofl
        game: Id,
    },
    /// Print a spreadsheet as a pack
    FromCsv {
        /// hoe or fofl
        game: Id,
        /// What its rows are: item, creature, ability or, in hoe, spell
        section: Id,
        file: PathBuf,
        /// What to call the pack
        #[arg(long, default_value = "Our")]
        name: String,
    },
}

pub fn pack(command: PackCommand) -> anyhow::Result<ExitCode> {
    let rules = |game| Rules::named(game).map_err(|cause| anyhow!(cause));
    let text = match command {
        PackCommand::Check { paths, entries } => return report(&paths, entries),
        PackCommand::Schema { game } => format!("{:#}\n", (rules(game)?.schema)()?),
        PackCommand::FromCsv { game, section, file, name } => {
            (rules(game)?.brew)(&Change::ImportSheet { section, file: files::read(&file)? }, &name)?
        }
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

pub fn brew<G: Shows>(change: &Change, name: &str) -> anyhow::Result<String> {
    let library = Library::<G>::fresh()?;
    let refusal = |slips: Vec<Slip>| anyhow!(slips.iter().map(Slip::to_string).collect::<Vec<_>>().join("\n"));
    Ok(library.after(library.propose(change, None).map_err(refusal)?).homebrew_file(name))
}

fn report(paths: &[PathBuf], entries: bool) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let (manifests, cards) = match check(paths) {
        Ok(checked) => checked,
        Err(error) => {
            eprintln!("{error}");
            return Ok(ExitCode::FAILURE);
        }
    };
    for card in cards.iter().filter(|_| entries) {
        writeln!(out, "{} ({})", card.name, card.caption)?;
        card.facts.iter().chain(&card.rules).try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    let names: Vec<_> = manifests.iter().map(|manifest| manifest.name.as_str()).collect();
    writeln!(out, "No faults in {}. Entries added or changed: {}.", names.join(" or "), cards.len())?;
    Ok(ExitCode::SUCCESS)
}

fn check(paths: &[PathBuf]) -> anyhow::Result<(Vec<Manifest>, Vec<EntryCard>)> {
    let packs = paths.iter().map(|path| files::pack(path)).collect::<Result<Vec<_>, _>>()?;
    let manifests = packs.iter().map(PackSource::manifest).collect::<Result<Vec<_>, _>>()?;
    let first = &manifests[0];
    if let Some(other) = manifests.iter().find(|other| other.game != first.game) {
        bail!("{} is for \"{}\", and {} for \"{}\".", first.name, first.game, other.name, other.game);
    }
    let rules = Rules::named(first.game).map_err(|cause| anyhow!("{}, pack.game: {cause}", paths[0].display()))?;
    let cards = (rules.check_packs)(&packs)?;
    Ok((manifests, cards))
}
