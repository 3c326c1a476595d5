//! The `simulate` command.

mod text;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::value_parser;
use fablehowl_campaign::Shows;
use fablehowl_sim::{
    files,
    scene::FightFile,
    simulator::{MOST_FIGHTS, Report},
};
use serde_json::{Map, Value, json};

use crate::{games::Rules, progress::with_a_bar};

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// A fight's file; see docs/simulator.md
    file: PathBuf,
    /// How many times to play it
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..=MOST_FIGHTS))]
    fights: u64,
    /// The same seed gives the same fights, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print the log of this one fight instead
    #[arg(long, value_name = "N", conflicts_with = "fights", value_parser = value_parser!(u64).range(1..=MOST_FIGHTS))]
    replay: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn simulate(args: SimulateArgs) -> anyhow::Result<()> {
    let fight = FightFile::read(&files::read(&args.file)?)?;
    let rules = Rules::named(fight.scene.game).map_err(|message| fight.scene.game_fault(message))?;
    (rules.simulate)(&fight, &args)
}

pub fn in_game<G: Shows>(fight: &FightFile, args: &SimulateArgs) -> anyhow::Result<()> {
    let (content, world) = fight.scene.set_up::<G>()?;
    let trial = fight.trial(&*content, &world)?;
    let mut out = io::stdout().lock();
    if let Some(number) = args.replay {
        let lines = trial.replay(args.seed, number)?;
        return Ok(if args.json {
            writeln!(out, "{}", json!({ "lines": lines }))
        } else {
            text::log(&mut out, &lines)
        }?);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build()?;
    let report = with_a_bar(args.fights, |progress| pool.install(|| trial.run(args.fights, args.seed, progress)))?;
    let report = &report[0];
    if args.json {
        writeln!(out, "{}", as_json(fight, report))?;
    } else {
        text::report(&mut out, fight, report)?;
    }
    Ok(())
}

fn as_json(fight: &FightFile, report: &Report) -> Value {
    let mut json = json!(report);
    json["wins"] = json!({ &fight.party_name: report.victory.count, &fight.foes_name: report.wipe.count });
    json["uses"] = report.uses.iter().map(|it| (it.action.to_string(), it.count.into())).collect::<Map<_, _>>().into();
    json
}
