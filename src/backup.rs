//! `fablehowl backup` and `fablehowl restore`, and the backups that a running table makes.

use std::{
    io::{self, Write},
    path::PathBuf,
    thread,
    time::{Duration, SystemTime},
};

use anyhow::{Result, ensure};
use clap::Args;
use fablehowl_store::backups;

use crate::data_dir::DataDir;

const BETWEEN_LOOKS: Duration = Duration::from_secs(60);
/// Trying again soon would keep filling a nearly full disk.
const AFTER_A_FAILURE: Duration = Duration::from_secs(3600);

/// Until the program ends. A copy that is cut short never gets a backup's name.
pub fn keep_making(folder: PathBuf) {
    thread::spawn(move || {
        loop {
            let made = backups::make_if_due(&folder, SystemTime::now());
            let made = made.inspect_err(|cause| tracing::warn!("No backup was made. {cause}"));
            thread::sleep(if made.is_ok() { BETWEEN_LOOKS } else { AFTER_A_FAILURE });
        }
    });
}

#[derive(Args)]
pub struct BackupArgs {
    /// A new file, or a folder to put it in [default: the data folder's "backups"]
    to: Option<PathBuf>,
    #[command(flatten)]
    data_dir: DataDir,
}

pub fn backup(BackupArgs { to, data_dir }: BackupArgs) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", backups::make(&data_dir.path()?, to.as_deref())?.display())?)
}

#[derive(Args)]
pub struct RestoreArgs {
    /// The backup to go back to. With none, they are listed, oldest first
    backup: Option<PathBuf>,
    #[command(flatten)]
    data_dir: DataDir,
}

pub fn restore(RestoreArgs { backup, data_dir }: RestoreArgs) -> Result<()> {
    let (folder, mut out) = (data_dir.path()?, io::stdout());
    let Some(backup) = backup else {
        let backups = backups::list(&folder);
        ensure!(!backups.is_empty(), "{} has no backups. Name one that you keep elsewhere.", folder.display());
        backups.iter().try_for_each(|backup| writeln!(out, "{}", backup.display()))?;
        eprintln!("Their times are in UTC. To go back to one, stop fablehowl and add its path to this command.");
        return Ok(());
    };
    let aside = backups::restore(&folder, &backup)?;
    writeln!(out, "Restored {}.", backup.display())?;
    Ok(aside.iter().try_for_each(|aside| writeln!(out, "What it replaced is kept in {}.", aside.display()))?)
}
