//! The gazetteer's entries, as cards to read.

use fablehowl_rules::prose::{counted, listed};

use super::{EntryCard, EntryKind};
use crate::{
    Effect, Game, Lasts, Stack, Timer,
    realm::{self, Mishap},
};

fn effect_name<G: Game>(content: &G::Content, kind: fablehowl_rules::Id) -> String {
    G::effect_name(content, &Effect { kind, label: None, source: None, strength: 0, timer: Timer::Lasting })
}

fn things<G: Game>(content: &G::Content, stacks: &[Stack]) -> String {
    listed(stacks.iter().map(|it| realm::counted(G::item_name(content, it.item).unwrap_or_default(), it.count)))
}

/// A sentence for each thing that it does.
pub(super) fn mishap_in_words<G: Game>(content: &G::Content, mishap: &Mishap) -> Vec<String> {
    let whom = if mishap.everyone { "every hero" } else { "one hero" };
    let effect = mishap.effect.as_ref().map(|order| {
        let lasts = match order.lasts {
            Lasts::Rounds(rounds) => format!(" for {}", counted(rounds, "round")),
            Lasts::Minutes(minutes) => format!(" for {}", counted(minutes, "minute")),
            Lasts::Rest => " until a rest".to_owned(),
            Lasts::NextTurn | Lasts::Fight | Lasts::UntilRemoved => String::new(),
        };
        let strength = if order.strength > 0 { format!(" {}", order.strength) } else { String::new() };
        format!("{}{strength} on {whom}{lasts}.", effect_name::<G>(content, order.kind))
    });
    let foes = mishap
        .foes
        .iter()
        .filter_map(|it| Some(realm::counted(&G::creature(content, it.creature).ok()?.name, it.count)));
    let sentences = [
        mishap.damage.as_ref().map(|dice| format!("{dice} damage to {whom}.")),
        effect,
        mishap.disease.map(|id| format!("Exposes {whom} to {}.", G::gazetteer(content).plans.diseases.name(id))),
        (mishap.supplies > 0).then(|| format!("Spoils {}.", counted(mishap.supplies.into(), "ration"))),
        mishap.lames.then(|| "Lames a mount.".to_owned()),
        mishap.splits.then(|| "Cuts one hero off from the rest.".to_owned()),
        (mishap.delay > 0).then(|| format!("Costs {}.", counted(mishap.delay.into(), "minute"))),
        mishap.alarm.then(|| "Brings the foes of the next rooms.".to_owned()),
        (!mishap.foes.is_empty()).then(|| format!("Brings {}.", listed(foes))),
    ];
    sentences.into_iter().flatten().collect()
}

pub(crate) fn cards<G: Game>(content: &G::Content) -> impl Iterator<Item = EntryCard> {
    let plans = &G::gazetteer(content).plans;
    let recipes = plans.recipes.iter().map(|recipe| EntryCard {
        facts: vec![format!("Difficulty {}", recipe.difficulty)],
        rules: vec![format!(
            "Makes {} from {}.",
            things::<G>(content, &[recipe.makes]),
            things::<G>(content, &recipe.needs)
        )],
        ..EntryCard::of(EntryKind::Recipe, recipe, "Recipe")
    });
    let traps = plans.traps.iter().map(|trap| EntryCard {
        facts: vec![format!("Find {}", trap.find), format!("Disarm {}", trap.disarm), format!("Get by {}", trap.avoid)],
        rules: mishap_in_words::<G>(content, &trap.does),
        ..EntryCard::of(EntryKind::Trap, trap, if trap.salvage.is_some() { "Planted trap" } else { "Built trap" })
    });
    let diseases = plans.diseases.iter().map(|disease| {
        let stages = disease.stages.iter().map(|stage| {
            let lasts =
                stage.days.map_or("Until cured".to_owned(), |days| format!("For {}", counted(days.into(), "day")));
            format!("{lasts}: {}.", stage.effect.map_or("hidden".to_owned(), |kind| effect_name::<G>(content, kind)))
        });
        EntryCard {
            facts: vec![format!("Resist {}", disease.resist), format!("Cure {}", disease.cure)],
            rules: stages.chain(disease.fatal.then(|| "Then it fells its bearer.".to_owned())).collect(),
            ..EntryCard::of(EntryKind::Disease, disease, "Disease")
        }
    });
    let tables = plans.tables.iter().map(|table| {
        let faces: i32 = table.rows.iter().map(|row| row.weight).sum();
        let rows = table.rows.iter().map(|row| {
            format!("{} in {faces}: {} {}", row.weight, row.text, mishap_in_words::<G>(content, &row.does).join(" "))
        });
        EntryCard { rules: rows.collect(), ..EntryCard::of(EntryKind::EncounterTable, table, "Encounter table") }
    });
    recipes.chain(traps).chain(diseases).chain(tables)
}
