//! A report or a replay, for a terminal.

use std::io::{self, Write};

use fablehowl_campaign::view::{Line, Tone};
use fablehowl_sim::{
    scene::FightFile,
    simulator::{Chance, Report, Rounds},
};
use indicatif::HumanCount;

const LONGEST_BAR: f64 = 40.0;
/// Lengths and sources below this share are left out.
const LEAST_SHARE: f64 = 0.005;

pub fn log(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    for line in lines {
        let figures: Vec<_> = line.figures.iter().map(|it| format!("{} {}", it.label, it.value.total)).collect();
        let figures = if figures.is_empty() { String::new() } else { format!("  [{}]", figures.join(", ")) };
        writeln!(out, "{}{}{figures}", if line.tone == Tone::Heading { "" } else { "  " }, line.text)?;
    }
    Ok(())
}

pub fn report(out: &mut impl Write, fight: &FightFile, report: &Report) -> io::Result<()> {
    let Report { verdict, examples, .. } = report;
    writeln!(out, "{}\n{}. {}", fight.scene.title, verdict.title, verdict.text)?;
    writeln!(out, "\nOf {} fights with seed {} (95% intervals in brackets)", HumanCount(report.fights), report.seed)?;
    for (label, chance, example) in [
        (format!("Won by {}", fight.party_name), report.victory, examples.victory),
        (format!("Won by {}", fight.foes_name), report.wipe, examples.wipe),
        ("At the round limit".to_owned(), report.stopped, examples.stopped),
        ("A hero falls".to_owned(), report.someone_falls, None),
    ] {
        let example = example.map_or(String::new(), |number| format!("   see --replay {number}"));
        writeln!(out, "  {label:<24}{}{example}", percent(chance))?;
    }
    rounds(out, &report.rounds)?;
    heroes(out, report)?;
    writeln!(out, "\nDamage in a fight")?;
    let all: f64 = report.damage.iter().map(|source| source.per_fight).sum();
    for source in report.damage.iter().filter(|source| source.per_fight >= all * LEAST_SHARE) {
        let creature = source.creature.as_ref().map_or(String::new(), |name| format!("{name}: "));
        writeln!(out, "  {:>7.1}  {creature}{}", source.per_fight, source.action)?;
    }
    writeln!(out, "\nUses in a fight")?;
    report.uses.iter().try_for_each(|it| writeln!(out, "  {:>7.2}  {}", it.per_fight, it.name))?;
    if !report.unmodelled.is_empty() {
        writeln!(out, "\nNot modelled")?;
    }
    report.unmodelled.iter().try_for_each(|it| writeln!(out, "  {}: {}", it.name, it.note))
}

fn percent(Chance { chance, low, high, .. }: Chance) -> String {
    format!("{:>5.1}% ({:.1} to {:.1})", chance * 100.0, low * 100.0, high * 100.0)
}

fn rounds(out: &mut impl Write, Rounds { average, shares, .. }: &Rounds) -> io::Result<()> {
    writeln!(out, "\nRounds: {:.2} on average ({:.2} to {:.2})", average.mean, average.low, average.high)?;
    let commonest = shares.iter().copied().fold(0.0, f64::max);
    for (length, share) in (1..).zip(shares).filter(|(_, share)| **share >= LEAST_SHARE) {
        let bar = "#".repeat((share / commonest * LONGEST_BAR).ceil() as usize);
        writeln!(out, "  {length:>4} {:>5.1}% {bar}", share * 100.0)?;
    }
    Ok(())
}

fn heroes(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "\nThe party loses {:.0} of its {} health", report.health_lost.mean, report.most_health)?;
    for hero in &report.heroes {
        let (name, lost, most) = (&hero.name, hero.health_lost.mean, hero.most_health);
        let dies = if hero.dies.count > 0 { format!(", dies {}", percent(hero.dies)) } else { String::new() };
        writeln!(out, "  {name:<24}loses {lost:.0} of {most}, falls {}{dies}", percent(hero.falls))?;
        let spent: Vec<_> = hero.spent.iter().map(|cost| format!("{} {:.2}", cost.name, cost.per_fight)).collect();
        if !spent.is_empty() {
            writeln!(out, "  {:<24}spends {}", "", spent.join(", "))?;
        }
    }
    Ok(())
}
