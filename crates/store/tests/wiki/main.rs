//! The wiki in a real SQLite file.

mod editing;
mod importing;
mod secrets;

use fablehowl_store::{
    CampaignRow, Store,
    wiki::{Audience, Edit, Signature, Wiki, WikiListKind, WikiSaved},
};
use tempfile::TempDir;

const EXPORT: &str = include_str!("../../../wiki/tests/fixtures/ombrevale.xml");
const FEED: &str = include_str!("../../../wiki/tests/fixtures/ombrevale.atom");
const CAMPAIGN: &str = "thursdays";

struct Campaign {
    store: Store,
    _folder: TempDir,
}

fn by() -> Signature {
    Signature { author: "Ann".to_owned(), at: 1_800_000_000 }
}

impl Campaign {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let row = CampaignRow { id: CAMPAIGN.to_owned(), ..Default::default() };
        store.write(move |writer| writer.add_campaign(&row, &[])).unwrap();
        Self { store, _folder: folder }
    }

    fn ombrevale() -> Self {
        let campaign = Self::new();
        campaign.gm().import(EXPORT.as_bytes(), false).unwrap();
        campaign
    }

    fn wiki(&self, audience: Audience) -> Wiki<'_> {
        let wiki = self.store.wiki(CAMPAIGN, audience);
        while wiki.index_some().unwrap() {}
        wiki
    }

    fn gm(&self) -> Wiki<'_> {
        self.wiki(Audience::Gm)
    }

    fn players(&self) -> Wiki<'_> {
        self.wiki(Audience::Players)
    }
}

fn text(wiki: Wiki<'_>, title: &str) -> Option<String> {
    wiki.page(title, false).unwrap().text
}

fn save_from(wiki: Wiki<'_>, title: &str, base: &str, text: &str) -> (WikiSaved, bool) {
    wiki.save(&Edit { title, text, base, comment: "", is_secret: false }, by()).unwrap()
}

/// Says whether players can tell.
fn write(wiki: Wiki<'_>, title: &str, new: &str) -> bool {
    save_from(wiki, title, &text(wiki, title).unwrap_or_default(), new).1
}

fn titles(wiki: Wiki<'_>, kind: WikiListKind, of: &str) -> Vec<String> {
    wiki.list(kind, of, 0).unwrap().entries.into_iter().map(|it| it.title).collect()
}

fn exported(wiki: Wiki<'_>) -> String {
    let mut bytes = Vec::new();
    wiki.export(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
