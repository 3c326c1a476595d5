//! `''italic''` and `'''bold'''`. Each line stands alone.

/// A run of apostrophes, after the text that it follows.
struct Run<'t> {
    before: &'t str,
    /// 2, 3 or 5. The others in the run are text.
    marks: usize,
}

pub fn convert(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split('\n') {
        convert_line(line, &mut out);
        out.push('\n');
    }
    out.pop();
    out
}

fn convert_line(line: &str, out: &mut String) {
    let (mut runs, mut rest) = (Vec::new(), line);
    while let Some(at) = rest.find("''") {
        let length = rest[at..].bytes().take_while(|byte| *byte == b'\'').count();
        let marks = if length == 4 { 3 } else { length.min(5) };
        runs.push(Run { before: &rest[..at + length - marks], marks });
        rest = &rest[at + length..];
    }
    let apostrophe = likeliest_apostrophe(&runs);
    let mut open: Vec<&str> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        out.push_str(run.before);
        let is_italic = |index: usize| runs.get(index).is_some_and(|it| it.marks == 2) || apostrophe == Some(index);
        out.push_str(if apostrophe == Some(index) { "'" } else { "" });
        let toggled: &[&str] = match (run.marks, &open[..]) {
            _ if is_italic(index) => &["i"],
            (3, _) => &["b"],
            // Whichever closes first goes inside.
            (_, []) if is_italic(index + 1) || index + 1 == runs.len() => &["b", "i"],
            (_, [] | ["i"] | ["b", "i"]) => &["i", "b"],
            _ => &["b", "i"],
        };
        if run.marks == 5 && open.is_empty() && index + 1 == runs.len() && rest.is_empty() {
            break;
        }
        toggled.iter().for_each(|tag| toggle(tag, &mut open, out));
    }
    out.push_str(rest);
    out.extend(open.iter().rev().flat_map(|tag| ["</", tag, ">"]));
}

fn toggle<'t>(tag: &'t str, open: &mut Vec<&'t str>, out: &mut String) {
    match open[..] {
        [.., last] if last == tag => out.extend(["</", tag, ">"]),
        [first, inner] if first == tag => out.extend(["</", inner, "></", tag, "><", inner, ">"]),
        _ => {
            out.extend(["<", tag, ">"]);
            return open.push(tag);
        }
    }
    open.retain(|it| *it != tag);
}

/// With an odd number of both kinds, one bold is really an apostrophe and an italic, as in `l'''amour''`.
fn likeliest_apostrophe(runs: &[Run<'_>]) -> Option<usize> {
    let is_odd = |other| runs.iter().filter(|run| run.marks != other).count() % 2 == 1;
    let bolds = runs.iter().enumerate().filter(|(_, run)| run.marks == 3);
    let unlikeliness = |run: &Run<'_>| match run.before.as_bytes() {
        [.., b' '] => 2,
        [.., b' ', _] => 0,
        _ => 1,
    };
    (is_odd(2) && is_odd(3)).then(|| bolds.min_by_key(|(_, run)| unlikeliness(run)))?.map(|(index, _)| index)
}
