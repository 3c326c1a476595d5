//! What the GM can take away.

use std::collections::BTreeSet;

use fablehowl_campaign::Shows;
use fablehowl_rules::Id;

use crate::{Library, Slip, change::slug, pack::collect_rules_words, sheet, writing};

impl<G: Shows> Library<G> {
    /// The homebrew and house rules as one pack, named after the campaign. It requires the packs that it draws on.
    pub fn homebrew_file(&self, campaign: &str) -> String {
        let id = format!("{}-homebrew", slug(campaign, "our"));
        let mut own = self.packs.own().titled(&id, &format!("{campaign} homebrew"), G::ID);
        let mut words: BTreeSet<String> = own.hidden.iter().map(|(_, id)| id.to_string()).collect();
        own.entries.values().for_each(|entry| collect_rules_words(entry, &mut words));
        // What it draws on of the kept entries is in no other pack.
        if let Some(kept) = self.packs.get(Id::known(crate::pack::KEPT)).map(|pack| pack.written())
            && kept.entries.keys().any(|(_, id)| words.contains(id.as_str()))
        {
            kept.entries.values().for_each(|entry| collect_rules_words(entry, &mut words));
            own.entries.extend(kept.entries.clone());
            own.hidden.extend(kept.kept.clone());
        }
        let beneath = self.packs.beneath();
        let needed = beneath.0.iter().skip(1).filter(|pack| {
            pack.id().as_str() != id && pack.written().entries.keys().any(|(_, id)| words.contains(id.as_str()))
        });
        let needed: Vec<_> = needed.map(|pack| pack.id().as_str()).collect();
        if !needed.is_empty() {
            own.manifest.insert("requires".to_owned(), needed.into());
        }
        writing::pack(&own).0
    }

    pub fn sheet_file(&self, section: Id) -> Result<String, Slip> {
        sheet::export(self, section)
    }
}
