//! `fablehowl export` and `fablehowl import`.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use fablehowl_server::{DataFolder, StartError};
use fablehowl_store::OpenError;
use tempfile::NamedTempFile;

use crate::data_dir::DataDir;

#[derive(Args)]
pub struct ExportArgs {
    /// Its name or id. With none, the campaigns are listed
    campaign: Option<String>,
    /// Export only this character, by name or id
    #[arg(long, value_name = "NAME", requires = "campaign")]
    character: Option<String>,
    /// A new file, or a folder to put it in [default: this folder]
    #[arg(short, long, value_name = "PATH", requires = "campaign")]
    output: Option<PathBuf>,
    #[command(flatten)]
    data_dir: DataDir,
}

pub fn export(ExportArgs { campaign, character, output, data_dir }: ExportArgs) -> Result<()> {
    let (folder, mut out) = (DataFolder::to_read(&data_dir.path()?)?, io::stdout());
    let Some(campaign) = campaign else {
        return Ok(folder.campaigns()?.iter().try_for_each(|row| writeln!(out, "{}  {}", row.id, row.name))?);
    };
    let campaign = folder.campaign(&campaign)?;
    let ((name, file), extension) = match character {
        Some(character) => (folder.export_character(&campaign, &character)?, "json"),
        None => ((campaign.name.clone(), folder.export(&campaign)?), "fablehowl"),
    };
    let path = match output {
        Some(path) if !path.is_dir() => path,
        folder => folder.unwrap_or_default().join(format!("{}.{extension}", file_stem(&name))),
    };
    write_new(&path, &file).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => OpenError::Exists(path.clone()),
        _ => OpenError::not_written(&path, &cause),
    })?;
    Ok(writeln!(out, "{}", path.display())?)
}

/// A name with nothing that a file system reads as more than text.
fn file_stem(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && !" -'()".contains(letter), "_")
}

/// The file appears whole or not at all.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut part = NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(path))?;
    part.as_file_mut().write_all(bytes)?;
    part.as_file().sync_all()?;
    part.persist_noclobber(path)?;
    Ok(())
}

#[derive(Args)]
pub struct ImportArgs {
    /// A campaign's file or, with --into, a character's
    file: PathBuf,
    /// The campaign that the character joins, by name or id
    #[arg(long, value_name = "CAMPAIGN")]
    into: Option<String>,
    #[command(flatten)]
    data_dir: DataDir,
}

pub fn import(ImportArgs { file, into, data_dir }: ImportArgs) -> Result<()> {
    let file = fs::read(&file).with_context(|| format!("{} could not be read", file.display()))?;
    let folder = DataFolder::to_write(&data_dir.path()?).map_err(|error| match error {
        StartError::Folder(OpenError::InUse(folder)) => {
            anyhow!("fablehowl is running on {}. Import in the browser, or stop it first.", folder.display())
        }
        other => other.into(),
    })?;
    let news = match into.map(|wanted| folder.campaign(&wanted)).transpose()? {
        Some(campaign) => format!("{} has joined {}.", folder.import_character(&campaign, &file)?, campaign.name),
        None => format!("Imported {}.", folder.import(&file)?.name),
    };
    Ok(writeln!(io::stdout(), "{news}")?)
}
