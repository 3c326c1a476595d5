use fablehowl_store::{
    Picture, Staged,
    wiki::{
        Audience, WikiImported,
        WikiListKind::{Pages, Search},
    },
};

use crate::{CAMPAIGN, Campaign, EXPORT, FEED, by, exported, text, titles, write};

fn import(campaign: &Campaign, file: &str) -> WikiImported {
    campaign.gm().import(file.as_bytes(), false).unwrap()
}

#[test]
fn importing_again_adds_only_what_is_new() {
    let campaign = Campaign::new();
    let (pages, revisions) = (EXPORT.matches("<page>").count() as u32, EXPORT.matches("<revision>").count() as u32);
    let first = import(&campaign, EXPORT);
    assert_eq!((first.new_pages, first.new_revisions), (pages, revisions));
    write(campaign.gm(), "Tollwick", "Ours now.");
    assert_eq!(import(&campaign, EXPORT), WikiImported { known_revisions: revisions, ..Default::default() });
    assert_eq!(import(&campaign, FEED).new_revisions, 0);
    assert_eq!(text(campaign.gm(), "Tollwick").unwrap(), "Ours now.");
}

#[test]
fn a_feed_and_then_the_export_give_the_same_pages_and_history_as_the_export() {
    let (both, one) = (Campaign::new(), Campaign::ombrevale());
    import(&both, FEED);
    import(&both, EXPORT);
    assert_eq!(titles(both.gm(), Pages, ""), titles(one.gm(), Pages, ""));
    for title in titles(one.gm(), Pages, "") {
        let read = |it: &Campaign| (text(it.gm(), &title), it.gm().revisions(Some(&title), 0).unwrap().revisions.len());
        assert_eq!(read(&both), read(&one), "{title}");
    }
}

#[test]
fn a_feeds_entry_with_no_text_is_no_blanking() {
    let campaign = Campaign::ombrevale();
    let before = text(campaign.gm(), "Tollwick");
    let entry = "<title>Tollwick</title><updated>2026-01-01T00:00:00Z</updated><summary></summary>";
    assert_eq!(import(&campaign, &format!("<feed><entry>{entry}</entry></feed>")).without_text, 1);
    assert_eq!(text(campaign.gm(), "Tollwick"), before);
}

#[test]
fn a_file_that_fails_late_imports_nothing() {
    let campaign = Campaign::new();
    let page = |at| {
        let revision = format!("<timestamp>2025-01-01T00:00:00Z</timestamp><text>{}</text>", "word ".repeat(20_000));
        format!("<page><title>Page {at}</title><revision>{revision}</revision></page>")
    };
    let start = format!("<mediawiki>{}", (0..30).map(page).collect::<String>());
    for (end, words) in [("", "cut short"), (&format!("{}</mediawiki>", page(0).replace("Page 0", "A|B")), "\"A|B\"")] {
        let refusal = campaign.gm().import(format!("{start}{end}").as_bytes(), false).unwrap_err().to_string();
        assert!(refusal.starts_with("Nothing was imported.") && refusal.contains(words), "{refusal}");
        assert!(campaign.gm().revisions(None, 0).unwrap().revisions.is_empty());
    }
}

#[test]
fn p12_a_wikis_export_and_its_campaigns_each_bring_back_everything_with_its_secrets() {
    let (first, second) = (Campaign::ombrevale(), Campaign::new());
    write(first.gm(), "Chores", "Open & <b>plain</b> ]]>");
    write(first.gm(), "Chores", "Open & <b>plain</b> ]]> <secret>shut</secret>");
    first.gm().set_secret("Tollwick", true, by()).unwrap();
    let picture = Picture { version: "v".to_owned(), media_type: "image/png".to_owned(), bytes: vec![0, 255] };
    first.gm().set_picture("Map", picture, false, by()).unwrap();
    import(&second, &exported(first.gm()));

    let mut file = Vec::new();
    first.store.read(|reader| Ok(reader.export(CAMPAIGN, &mut file))).unwrap().unwrap();
    let staged = Staged::unpack(&file, "copy", || "secret".to_owned()).unwrap();
    first.store.write(move |writer| writer.import(&staged)).unwrap();
    for audience in [Audience::Gm, Audience::Players] {
        let (original, beside) = (first.wiki(audience), first.store.wiki("copy", audience));
        while beside.index_some().unwrap() {}
        for copy in [second.wiki(audience), beside] {
            assert_eq!(exported(copy), exported(original));
            assert_eq!(copy.list(Search, "the", 0).unwrap(), original.list(Search, "the", 0).unwrap());
            assert_eq!(copy.page("Chores", true).unwrap(), original.page("Chores", true).unwrap());
        }
        assert_eq!(beside.picture("v").unwrap().bytes, [0, 255]);
    }
}
