//! Rendering and importing beside a real MediaWiki, which must find the same links and categories. For Linux.
//!
//!     apt install mediawiki php-sqlite3
//!     cargo bench -p fablehowl-store --bench wiki
//!
//! Times are CPU time over all threads, without start-up.

use std::{
    collections::BTreeSet,
    env,
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::Command,
};

use fablehowl_store::{
    CampaignRow, Store,
    wiki::{Audience, Wiki},
};
use fablehowl_wiki::Title;
use serde_json::Value;
use tempfile::TempDir;

const COMPARED_PAGES: usize = 300;
/// They make a page of about 2.6 KB.
const SECTIONS: usize = 4;
const TEMPLATES: [(&str, &str); 2] = [
    ("Template:Price", "{{{1}}} {{{2|copper}}} {{#if:{{{note|}}}|({{{note}}})|flat}}"),
    (
        "Template:Town",
        "{| class=\"wikitable\"\n|+{{PAGENAME}}\n|-\n!Size\n|{{#switch:{{{size}}}|1=Hamlet|2=Village|#default=Town}}\n\
        |-\n!Ruler\n|[[{{{ruler}}}]]\n|}<includeonly>[[Category:Towns]]</includeonly>",
    ),
];
const HOSTILE: [&str; 4] = ["{{a|", "[[a|", "<b><div>", "'''''a''"];

fn page(number: usize, pages: usize, sections: usize) -> String {
    let mut state = number;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    let mut text = format!("{{{{Town|size={}|ruler=Page {}}}}}\n", below(4), below(pages));
    for section in 0..sections {
        const SYLLABLES: [&str; 16] =
            ["mar", "sh", "el", "ton", "bré", "wick", "or", "ald", "fen", "is", "ka", "lo", "st", "un", "dy", "e"];
        let [a, b, c, d, e] = [(); 5].map(|()| {
            let word = |_| (0..=below(3)).map(|_| SYLLABLES[below(16)]).collect::<String>();
            (0..15).map(word).collect::<Vec<_>>().join(" ")
        });
        // One link in eleven is to a page that is missing.
        let [x, y, z] = [(); 3].map(|()| below(pages + pages / 10 + 1));
        text += &format!(
            "== Part {section} ==\n{a} '''[[Page {x}]]''' {b}.\n\n''{c}'' [[page {y}|the other]] &mdash; {d}.\n\
            * {e}\n** See [[Page {z}#Part 1]]s\n\
            {{| class=\"wikitable\"\n! Ware !! Cost\n|-\n| Rope || {{{{Price|{x}|note=a coil}}}}\n|-\n| Oil || {y}\n|}}\n"
        );
    }
    text + &format!("[[Category:Region {}]]", below(20))
}

fn write_export(folder: &Path, pages: usize, sections: usize) -> PathBuf {
    let path = folder.join(format!("{pages}-{sections}.xml"));
    let mut out = BufWriter::new(File::create(&path).unwrap());
    writeln!(out, r#"<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">"#).unwrap();
    let templates = TEMPLATES.into_iter().map(|(title, text)| (title.to_owned(), text.to_owned()));
    for (title, text) in templates.chain((0..pages).map(|at| (format!("Page {at}"), page(at, pages, sections)))) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        let signed = "<timestamp>2025-01-01T00:00:00Z</timestamp><contributor><username>Ann</username></contributor>";
        writeln!(out, "<page><title>{title}</title><revision>{signed}<text>{text}</text></revision></page>").unwrap();
    }
    writeln!(out, "</mediawiki>").unwrap();
    path
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let used = || {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        let ticks = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        ticks.map(|it| it.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    };
    let start = used();
    work();
    used() - start
}

/// The clock ticks in hundredths, so a short run is repeated until a second has been used.
fn mean(mut run: impl FnMut() -> f64) -> f64 {
    let (mut total, mut runs) = (0.0, 0.0);
    while total < 1.0 {
        (total, runs) = (total + run(), runs + 1.0);
    }
    total / runs
}

/// Gives the seconds that the import took, with its links and search index, and what `then` gave.
fn import<T>(file: &Path, then: impl FnOnce(Wiki<'_>) -> T) -> (f64, T) {
    let folder = TempDir::new().unwrap();
    let store = Store::open(folder.path()).unwrap();
    store.write(|writer| writer.add_campaign(&CampaignRow::default(), &[])).unwrap();
    let wiki = store.wiki("", Audience::Gm);
    let seconds = cpu_seconds(|| {
        assert!(wiki.import(File::open(file).unwrap(), false).unwrap().new_pages > 0);
        while wiki.index_some().unwrap() {}
    });
    (seconds, then(wiki))
}

fn render(wiki: Wiki<'_>, texts: &[String]) -> f64 {
    mean(|| {
        cpu_seconds(|| texts.iter().for_each(|text| assert!(!wiki.preview("Trial", text).unwrap().html.is_empty())))
    })
}

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn assert_agrees(wiki: Wiki<'_>, theirs: &Value) {
    let set = |list: &Value| serde_json::from_value::<BTreeSet<String>>(list.clone()).unwrap();
    let checked = wiki.inspect(|page| {
        let (facts, theirs) = (page.facts, &theirs["pages"][page.title.as_str()]);
        assert_eq!(set(&theirs["links"]), facts.links.iter().map(Title::to_string).collect());
        assert_eq!(set(&theirs["categories"]), facts.categories.iter().map(|it| it.0.name().to_owned()).collect());
        Ok(())
    });
    checked.unwrap();
}

fn beside_mediawiki(folder: &Path) {
    let file = write_export(folder, COMPARED_PAGES, SECTIONS);
    let oracle = concat!(env!("CARGO_MANIFEST_DIR"), "/../wiki/oracle/mediawiki.php");
    let theirs: Value = serde_json::from_str(&output(Command::new("php").arg(oracle).arg(&file))).unwrap();
    let texts: Vec<_> = (0..COMPARED_PAGES).map(|at| page(at, COMPARED_PAGES, SECTIONS)).collect();
    let (_, rendering) = import(&file, |wiki| {
        assert_agrees(wiki, &theirs);
        render(wiki, &texts)
    });
    let (size, name) = (texts.concat().len() / COMPARED_PAGES, theirs["generator"].as_str().unwrap());
    println!("| A page of {size} bytes | fablehowl, ms | {name}, ms | Times faster |\n|---|--:|--:|--:|");
    let importing = mean(|| import(&file, |_| ()).0);
    for (what, ours, key) in [("Rendering", rendering, "render_seconds"), ("Importing", importing, "import_seconds")] {
        let [ours, theirs] = [ours, theirs[key].as_f64().unwrap()].map(|it| it * 1e3 / COMPARED_PAGES as f64);
        println!("| {what} | {ours:.2} | {theirs:.1} | {:.0} |", theirs / ours);
    }
}

fn at_ten_times_the_size(folder: &Path) {
    println!("\n| Work | Small | Ten times as large | Ratio |\n|---|--:|--:|--:|");
    let row =
        |what: &str, [small, large]: [f64; 2]| println!("| {what} | {small:.1} | {large:.1} | {:.1} |", large / small);
    let imports = [3000, 30_000].map(|pages| {
        let file = write_export(folder, pages, SECTIONS);
        let figures = output(Command::new(env::current_exe().unwrap()).arg("--import").arg(file));
        serde_json::from_str::<[f64; 2]>(&figures).unwrap()
    });
    row("Importing 3,000 pages, s", imports.map(|[seconds, _]| seconds));
    row("Its peak memory, MB", imports.map(|[_, kilobytes]| kilobytes / 1024.0));
    import(&write_export(folder, COMPARED_PAGES, SECTIONS), |wiki| {
        let milliseconds = |text: String| render(wiki, &[text]) * 1e3;
        row("Rendering 60 KB, ms", [100, 1000].map(|sections| milliseconds(page(0, COMPARED_PAGES, sections))));
        for piece in HOSTILE {
            let what = format!("Rendering 100 KB of `{}`, ms", piece.replace('|', "\\|"));
            row(&what, [100_000, 1_000_000].map(|bytes| milliseconds(piece.repeat(bytes / piece.len()))));
        }
    });
}

fn main() {
    // A process of its own, for the sake of its peak memory.
    if let Some(file) = env::args().skip_while(|arg| arg != "--import").nth(1) {
        let (seconds, ()) = import(file.as_ref(), |_| ());
        let status = fs::read_to_string("/proc/self/status").unwrap();
        return println!("[{seconds}, {}]", status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap());
    }
    let folder = TempDir::new().unwrap();
    beside_mediawiki(folder.path());
    at_ten_times_the_size(folder.path());
}
