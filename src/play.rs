//! The `play` command.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use fablehowl_sim::{
    files,
    scene::{Played, Scene},
};

use crate::games::Rules;

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Scene files, or folders to search for them
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Print every scene's log. Without it, only a lone or failed scene's is printed
    #[arg(long)]
    log: bool,
}

pub fn play(args: PlayArgs) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let found: Vec<_> = args.scenes.iter().map(|path| files::scenes(path)).collect();
    let total: usize = found.iter().map(|paths| paths.as_ref().map_or(1, Vec::len)).sum();
    let mut held = 0;
    for paths in found {
        match paths {
            Err(error) => writeln!(out, "FAILED  {error}")?,
            Ok(paths) => {
                for path in paths {
                    held += usize::from(report(&mut out, &path, args.log || total == 1)?);
                }
            }
        }
    }
    writeln!(out, "{held} of {total} {} held.", if total == 1 { "scene" } else { "scenes" })?;
    Ok(if held == total { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns whether the scene held.
fn report(out: &mut impl Write, path: &Path, with_log: bool) -> io::Result<bool> {
    let (title, Played { faults, log }) = match perform(path) {
        Ok(performed) => performed,
        Err(error) => return writeln!(out, "FAILED  {}\n{error}\n", path.display()).map(|()| false),
    };
    let holds = faults.0.is_empty();
    writeln!(out, "{}  {}: {title}", if holds { "ok    " } else { "FAILED" }, path.display())?;
    if with_log || !holds {
        log.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    if !holds {
        writeln!(out, "{faults}\n")?;
    }
    Ok(holds)
}

fn perform(path: &Path) -> anyhow::Result<(String, Played)> {
    let scene = Scene::read(&files::read(path)?)?;
    let rules = Rules::named(scene.game).map_err(|message| scene.game_fault(message))?;
    let played = (rules.play)(&scene);
    Ok((scene.title, played))
}
