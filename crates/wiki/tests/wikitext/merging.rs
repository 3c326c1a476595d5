use fablehowl_wiki::changes::{Fate, diff, merge, tidy};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::fuzz::rounds;

#[test]
fn edits_to_different_lines_are_merged() {
    assert_eq!(merge("a\nb\nc", "A\nb\nc", "a\nb\nc\nd").as_deref(), Ok("A\nb\nc\nd"));
}

#[test]
fn edits_to_the_same_line_are_both_shown() {
    let marked = "a\n<<<<<<< Yours\nmine\n=======\nhers\n>>>>>>> Theirs\nc";
    assert_eq!(merge("a\nb\nc", "a\nmine\nc", "a\nhers\nc"), Err(marked.to_owned()));
    assert!(merge("", "One new page", "Another").is_err());
}

#[test]
fn neither_editor_loses_a_line_that_they_wrote() {
    let mut merged = 0;
    for seed in rounds() {
        let mut random = Pcg64::seed_from_u64(seed);
        let base: Vec<_> = (0..random.random_range(0..20)).map(|at| format!("old {at}")).collect();
        let [yours, theirs] = ["yours", "theirs"].map(|who| {
            let mut lines = base.clone();
            for edit in 0..random.random_range(1..4) {
                let start = random.random_range(0..=lines.len());
                let end = lines.len().min(start + random.random_range(0..3));
                lines.splice(start..end, random.random_bool(0.8).then(|| format!("{who} {edit}")));
            }
            lines
        });
        let outcome = merge(&base.join("\n"), &yours.join("\n"), &theirs.join("\n"));
        merged += u32::from(outcome.is_ok());
        let (Ok(text) | Err(text)) = &outcome;
        for line in yours.iter().chain(&theirs) {
            let is_due = !base.contains(line) || yours.contains(line) && theirs.contains(line);
            assert!(!is_due || text.lines().any(|it| it == line), "seed {seed}: {line} is not in {text:?}");
        }
    }
    assert!(merged > 100);
}

#[test]
fn a_diff_marks_the_words_that_changed() {
    let runs = [(Fate::Kept, "The "), (Fate::Removed, "old"), (Fate::Added, "new"), (Fate::Kept, " mill\n")];
    assert_eq!(diff("The old mill", "The new mill"), [runs.map(|(fate, text)| (fate, text.to_owned()))]);
}

#[test]
fn text_is_kept_one_way_however_it_was_typed() {
    assert_eq!(tidy("\u{feff}E\u{301}loi\r\nrests\0 \n"), "Éloi\nrests");
}
