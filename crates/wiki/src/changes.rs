//! Comparing versions of a text, and merging two that began as one.

use similar::{ChangeTag, DiffTag, MergeResolution, TextDiff, TextMerge};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Unchanged lines shown on either side of a change.
const CONTEXT: usize = 2;
const MARKS: [&str; 3] = ["<<<<<<< Yours\n", "=======\n", ">>>>>>> Theirs\n"];

/// Text as it is kept: composed, with plain line ends, nothing that XML forbids, and no white space at the end.
pub fn tidy(text: &str) -> String {
    let is_forbidden = |it| matches!(it, '\0'..='\x08' | '\x0b'..='\x1f' | '\x7f' | '\u{fffe}' | '\u{ffff}');
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace(is_forbidden, "");
    if text.is_ascii() || is_nfc(&text) { text.trim_end().to_owned() } else { text.trim_end().nfc().collect() }
}

/// Both edits of `base` in one text. If they changed the same lines, the error has both versions between marks.
pub fn merge(base: &str, yours: &str, theirs: &str) -> Result<String, String> {
    if base == theirs || yours == theirs {
        return Ok(yours.to_owned());
    }
    let [base, yours, theirs] = [base, yours, theirs].map(|text| format!("{text}\n"));
    let merge = TextMerge::from_lines(&base, &yours, &theirs);
    let mut text = String::new();
    for region in merge.regions() {
        let yours = region.ours_range().filter_map(|line| merge.ours_line(line));
        let theirs = region.theirs_range().filter_map(|line| merge.theirs_line(line));
        match region.resolution() {
            MergeResolution::Conflict => {
                text.extend([MARKS[0]].into_iter().chain(yours).chain([MARKS[1]]).chain(theirs).chain([MARKS[2]]));
            }
            MergeResolution::Theirs => text.extend(theirs),
            _ => text.extend(yours),
        }
    }
    text.truncate(text.trim_end().len());
    if merge.is_conflicted() { Err(text) } else { Ok(text) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Removed,
    Added,
}

/// Each stretch that changed, word by word, with a few lines around it.
pub fn diff(old: &str, new: &str) -> Vec<Vec<(Fate, String)>> {
    let [old, new] = [old, new].map(|text| if text.is_empty() { String::new() } else { format!("{text}\n") });
    let [old_lines, new_lines] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let stretch = |steps: Vec<similar::DiffOp>| {
        let mut runs: Vec<(Fate, String)> = Vec::new();
        let mut add = |fate, text: &str| match runs.last_mut() {
            Some((last, run)) if *last == fate => run.push_str(text),
            _ => runs.push((fate, text.to_owned())),
        };
        for step in steps {
            let (old, new) = (old_lines[step.old_range()].concat(), new_lines[step.new_range()].concat());
            if step.tag() == DiffTag::Equal {
                add(Fate::Kept, &old);
                continue;
            }
            for change in TextDiff::from_words(&old, &new).iter_all_changes() {
                let fate = match change.tag() {
                    ChangeTag::Equal => Fate::Kept,
                    ChangeTag::Delete => Fate::Removed,
                    ChangeTag::Insert => Fate::Added,
                };
                add(fate, change.value());
            }
        }
        runs
    };
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &old_lines, &new_lines);
    similar::group_diff_ops(steps, CONTEXT).into_iter().map(stretch).collect()
}
