//! The `wiki` commands.

mod inspect;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use fablehowl_rules::prose::counted;
use fablehowl_server::DataFolder;
use fablehowl_store::wiki::{Audience, Wiki, WikiImported};
use indicatif::{ProgressBar, ProgressStyle};

use crate::data_dir::DataDir;

#[derive(Subcommand)]
pub enum WikiCommand {
    /// Show what a file would bring in, and which of its markup is not understood
    Inspect {
        /// A MediaWiki XML export, or an Atom feed of a user's contributions
        file: PathBuf,
        /// Print every page, with its HTML, links and categories
        #[arg(long)]
        json: bool,
    },
    /// Add what is new in a file to a campaign's wiki. Stop the table first
    Import {
        /// A MediaWiki XML export, or an Atom feed of a user's contributions
        file: PathBuf,
        #[command(flatten)]
        campaign: Campaign,
        /// Make each page that it adds or changes the GM's alone
        #[arg(long)]
        secret: bool,
    },
    /// Print a campaign's wiki as MediaWiki XML
    Export {
        #[command(flatten)]
        campaign: Campaign,
        /// Leave out everything that players may not see
        #[arg(long)]
        players: bool,
    },
}

#[derive(Args)]
pub struct Campaign {
    /// The campaign's name or id, if there are several
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    #[command(flatten)]
    data_dir: DataDir,
}

impl Campaign {
    fn id_in(&self, folder: &DataFolder) -> Result<String> {
        match (&self.campaign, &folder.campaigns()?[..]) {
            (Some(name), _) => Ok(folder.campaign(name)?.id),
            (None, [only]) => Ok(only.id.clone()),
            (None, []) => bail!("There are no campaigns yet. Run fablehowl and start one first."),
            (None, all) => {
                let choices: String = all.iter().map(|row| format!("\n  {} ({})", row.name, row.id)).collect();
                bail!("Name one of these with --campaign:{choices}")
            }
        }
    }
}

pub fn wiki(command: WikiCommand) -> Result<()> {
    match command {
        WikiCommand::Inspect { file, json } => inspect::inspect(&file, json),
        WikiCommand::Import { file, campaign, secret } => {
            let folder = DataFolder::to_write(&campaign.data_dir.path()?)?;
            let summary = import(folder.store().wiki(&campaign.id_in(&folder)?, Audience::Gm), &file, secret)?;
            Ok(writeln!(io::stdout(), "Imported {}", in_words(&summary))?)
        }
        WikiCommand::Export { campaign, players } => {
            let folder = DataFolder::to_read(&campaign.data_dir.path()?)?;
            let (id, audience) = (campaign.id_in(&folder)?, if players { Audience::Players } else { Audience::Gm });
            Ok(folder.store().wiki(&id, audience).export(BufWriter::new(io::stdout().lock()))?)
        }
    }
}

fn bar(length: u64, look: &str) -> ProgressBar {
    ProgressBar::new(length).with_style(ProgressStyle::with_template(look).expect("the template is well formed"))
}

fn import(wiki: Wiki<'_>, path: &Path, is_secret: bool) -> Result<WikiImported> {
    let file = File::open(path).with_context(|| format!("{} cannot be opened", path.display()))?;
    let reading = bar(file.metadata()?.len(), "Reading {wide_bar} {bytes} of {total_bytes}");
    let summary = wiki.import(reading.wrap_read(file), is_secret);
    reading.finish_and_clear();
    let (summary, pages) = (summary.with_context(|| path.display().to_string())?, wiki.backlog()?);
    let indexing = bar(pages.into(), "Indexing {wide_bar} {human_pos} of {human_len} pages");
    while wiki.index_some()? {
        indexing.set_position((pages - wiki.backlog()?).into());
    }
    indexing.finish_and_clear();
    Ok(summary)
}

fn in_words(summary: &WikiImported) -> String {
    let count = |number: u32, noun| counted(number.try_into().unwrap_or(i32::MAX), noun);
    let remarks = [
        (summary.changed_pages, "Pages that gained revisions"),
        (summary.known_revisions, "Revisions that were here already"),
        (summary.without_text, "Revisions whose text is not in the file"),
        (summary.kept_pages, "Pages left as they were, to keep their secret passages"),
    ];
    let remarks = remarks.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("\n{what}: {number}"));
    let (pages, revisions) = (count(summary.new_pages, "new page"), count(summary.new_revisions, "new revision"));
    format!("{pages} and {revisions}.{}", remarks.collect::<String>())
}
