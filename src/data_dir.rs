//! `--data-dir`, which several commands share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use directories::ProjectDirs;

#[derive(Args)]
pub struct DataDir {
    /// The folder that campaigns are kept in [default: your user's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDir {
    pub fn path(&self) -> Result<PathBuf> {
        let usual = || Some(ProjectDirs::from("", "", "fablehowl")?.data_local_dir().to_owned());
        self.data_dir.clone().or_else(usual).context("You have no home folder. Choose a data folder with --data-dir.")
    }
}
