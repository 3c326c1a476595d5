//! Whatever a campaign has come to, it can be moved (P12).

use std::{path::Path, sync::Arc};

use fablehowl_campaign::{Campaign, Handled, History, Presence, Seq, Shows, Viewer, World};
use fablehowl_rules::pack::PackSource;
use fablehowl_server::{DataFolder, Ledger};
use fablehowl_store::{CampaignRow, Pack, Store};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tempfile::TempDir;

use super::referee::Referee;

fn ledger(folder: &Path, campaign: &str) -> Ledger {
    Ledger { store: Arc::new(Store::open(folder).unwrap()), campaign: campaign.to_owned() }
}

/// Saved, exported and imported elsewhere, it equals the campaign that never left memory.
pub fn check_campaign<G: Shows>(Referee { campaign, history, entries, .. }: &Referee<G>, packs: &[PackSource]) {
    let [here, there] = [(); 2].map(|()| TempDir::new().unwrap());
    let row = CampaignRow {
        id: "random".to_owned(),
        name: "Random".to_owned(),
        game: G::ID.to_owned(),
        invitation: "secret".to_owned(),
        archived: false,
        heroes: "[]".to_owned(),
        played_at: 0,
    };
    let (saved, whole) = (ledger(here.path(), &row.id), Handled { next: campaign.clone(), entries: entries.clone() });
    let (added, change) = (row.clone(), saved.change(&whole, None).unwrap());
    let packs: Vec<_> = packs.iter().map(|pack| Pack::new(serde_json::to_string(pack).unwrap())).collect();
    let hashes: Vec<_> = packs.iter().map(|pack| pack.hash().to_owned()).collect();
    saved.store.write(move |writer| writer.add_campaign(&added, &packs).and_then(|()| writer.apply(&change))).unwrap();

    let mut file = Vec::new();
    Store::frozen(here.path()).unwrap().read(|reader| Ok(reader.export(&row.id, &mut file))).unwrap().unwrap();
    let id = DataFolder::to_write(there.path()).unwrap().import(&file).unwrap().id;
    let imported = ledger(there.path(), &id);

    assert_eq!(imported.store.read(|reader| reader.pack_hashes(&id)).unwrap(), hashes);
    assert_eq!(imported.desk().unwrap(), campaign.desk);
    assert_eq!(History::<G>::world_before(&imported, Seq::MAX).unwrap(), campaign.world);
    for (step, _) in history.steps() {
        assert_eq!(&imported.step(step.seq).unwrap(), step);
    }
    for viewer in [Viewer::Gm, Viewer::Onlooker] {
        assert_eq!(imported.records(viewer, None, Seq::MAX, 10_000).unwrap(), history.recent(viewer, 10_000));
    }
}

/// Everyone keeps their numbers and their gear in a campaign whose clock stands elsewhere.
pub fn check_characters<G: Shows>(campaign: &Campaign<G>) {
    let peace = Campaign { world: World { fight: None, ..campaign.world.clone() }, ..campaign.clone() };
    for creature in peace.world.creatures.iter().filter(|it| it.presence == Presence::Present) {
        let file = serde_json::to_string(&peace.world.traveller(creature.id).unwrap()).unwrap();
        let mut elsewhere = Campaign::<G>::new(campaign.content.clone());
        elsewhere.world.clock = campaign.world.clock.after_days(400);
        let there = elsewhere.welcome(serde_json::from_str(&file).unwrap(), &mut Pcg64Mcg::seed_from_u64(0));
        let there = there.unwrap_or_else(|cause| panic!("{cause}\n{file}")).next;
        let arrived = &there.world.creatures[0];

        let shown = |campaign: &Campaign<G>, who| {
            let (sheet, creature) =
                (campaign.sheet(Viewer::Gm, who).unwrap(), &campaign.world[campaign.world.find(who).unwrap()]);
            let gear = creature.carried.iter().map(|stack| (campaign.world.realm.base_of(stack.item), stack.count));
            let worn = creature.worn.iter().map(|worn| (worn.slot, worn.item, worn.make));
            let left = creature.effects.iter().map(|effect| effect.timer.describe(campaign.world.clock));
            let lists = (Vec::from_iter(gear), Vec::from_iter(worn), Vec::from_iter(left));
            (sheet.card.name, sheet.card.health, sheet.gold, lists)
        };
        assert_eq!(shown(&there, arrived.id), shown(&peace, creature.id));
    }
}
