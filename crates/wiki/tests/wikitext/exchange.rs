use fablehowl_wiki::exchange::{Entry, Import, ReadError};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const EXPORT: &str = include_str!("../fixtures/ombrevale.xml");
const FEED: &str = include_str!("../fixtures/ombrevale.atom");

fn read(bytes: &[u8]) -> Result<Vec<Entry>, ReadError> {
    let mut file = Import::open(bytes)?;
    std::iter::from_fn(|| file.next_entry().transpose()).collect()
}

#[test]
fn a_feed_gives_the_revisions_that_the_export_of_its_wiki_has() {
    let (export, feed) = (read(EXPORT.as_bytes()).unwrap(), read(FEED.as_bytes()).unwrap());
    assert_eq!(export.len(), EXPORT.matches("<revision>").count());
    assert_eq!(feed.len(), FEED.matches("<entry>").count());
    for Entry { title, revision, .. } in feed {
        let same = &export.iter().find(|it| it.title == title && it.revision.at == revision.at).unwrap().revision;
        assert_eq!(revision.author, same.author);
        assert_eq!(revision.text, same.text.clone().filter(|text| !text.is_empty()), "{title}");
    }
}

#[test]
fn a_file_reads_the_same_as_windows_saves_it() {
    for file in [EXPORT, FEED] {
        let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let clean = read(file.as_bytes()).unwrap();
        assert_eq!(read(windows.as_bytes()).unwrap(), clean);
        assert_eq!(read(&utf16).unwrap(), clean);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for file in [EXPORT, FEED] {
        for end in (0..file.trim_end().len()).rev().step_by(211) {
            assert!(read(&file.as_bytes()[..end]).is_err(), "cut at {end}");
        }
    }
    assert!(matches!(read(&EXPORT.as_bytes()[..9000]), Err(ReadError::Truncated(_))));
}

#[test]
fn a_wrong_file_is_refused_by_name() {
    let undated = "<mediawiki><page><title>A</title><revision><text>a</text></revision></page></mediawiki>";
    for (file, words) in [
        (&b""[..], "empty"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"{\"pages\": []}", "not XML"),
        (b"<!DOCTYPE html><html></html>", "begins with <html>"),
        (b"<rss></rss>", "feedformat=atom"),
        (undated.as_bytes(), "A revision of \"A\" is dated"),
    ] {
        let message = read(file).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_damaged_byte_gives_a_refusal_or_every_revision() {
    let mut random = Pcg64::seed_from_u64(1);
    let whole = EXPORT.matches("<revision>").count();
    for _ in 0..200 {
        let (mut bytes, at) = (EXPORT.as_bytes().to_vec(), random.random_range(0..EXPORT.len()));
        bytes[at] = b"<>&\"/\0\xff "[random.random_range(0..8)];
        assert!(read(&bytes).ok().is_none_or(|entries| entries.len() == whole), "at {at}");
    }
}
