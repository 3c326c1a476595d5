//! Everything that can be found wrong with packs before anyone plays with them.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Input, MemoryHistory, Sample, Sender, Shows, view::EntryCard};
use fablehowl_rules::pack::{Entry, Fault, Faults, PackSource};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Loads the packs on top of the starter pack, and returns the entries that they add or change.
///
/// A first pack with the starter pack's own id stands in its place.
pub fn check<G: Shows>(packs: &[PackSource]) -> Result<Vec<EntryCard>, Faults> {
    let starter = G::starter_pack();
    let is_the_starter =
        packs.first().map(PackSource::manifest).transpose()?.map(|it| it.id) == Some(starter.manifest()?.id);
    let beneath = if is_the_starter { Vec::new() } else { vec![starter] };
    let content = Arc::new(G::load(&[&beneath, packs].concat())?);
    let faults = G::samples(&content).iter().filter_map(|sample| set_up::<G>(&content, sample).err());
    Faults(faults.collect()).or(())?;

    let before = if is_the_starter { Vec::new() } else { G::catalog(&G::load(&beneath)?).entries };
    Ok(G::catalog(&content).entries.into_iter().filter(|entry| !before.contains(entry)).collect())
}

fn set_up<G: Shows>(content: &Arc<G::Content>, sample: &Entry<Sample>) -> Result<(), Fault> {
    let (mut campaign, mut rng) = (Campaign::<G>::new(content.clone()), Pcg64Mcg::seed_from_u64(0));
    for (command, number) in sample.commands.iter().zip(1..) {
        let input = Input::Command { command: command.clone(), waive: false };
        let handled = campaign.handle(input, &Sender::Gm, &MemoryHistory::default(), &mut rng);
        campaign =
            handled.map_err(|why| sample.place.fault("commands", format!("Command {number} is refused: {why}")))?.next;
    }
    Ok(())
}
