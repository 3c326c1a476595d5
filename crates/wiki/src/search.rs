//! Words as search compares them: without case or accents.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const MOST_TERMS: usize = 12;
/// In characters.
const BEFORE_A_MATCH: usize = 50;
const LONGEST_EXCERPT: usize = 180;

/// Scripts that put no spaces between words, and are searched letter by letter.
fn stands_alone(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// The text's words, with one space between each two. "Ævenmýr" is "aevenmyr".
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let end_word = |folded: &mut String| folded.extend((!folded.is_empty() && !folded.ends_with(' ')).then_some(' '));
    for letter in text.chars() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => folded.push(letter.to_ascii_lowercase()),
            _ if !letter.is_ascii() && is_combining_mark(letter) => {}
            _ if !letter.is_alphanumeric() => end_word(&mut folded),
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                let latin = deunicode::deunicode_char(letter).unwrap_or_default().chars();
                folded.extend(latin.filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()));
            }
            _ if stands_alone(letter) => {
                end_word(&mut folded);
                folded.extend([letter, ' ']);
            }
            _ => folded.extend(letter.to_lowercase().nfd().filter(|it| !is_combining_mark(*it))),
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// What must all be found. Each is a few folded words in a row, of which the last may be only the start of a word.
pub fn terms(query: &str) -> Vec<String> {
    let parts = query.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    parts.map(fold).filter(|term| !term.is_empty()).take(MOST_TERMS).collect()
}

/// A line of the text from near its first match, in runs that match and runs that do not.
pub fn excerpt(text: &str, terms: &[String]) -> Vec<(bool, String)> {
    let wanted: Vec<&str> = terms.iter().flat_map(|term| term.split(' ')).collect();
    let is_edge = |letter: char| !letter.is_alphanumeric() || stands_alone(letter);
    let words = text.split_inclusive(is_edge).flat_map(|piece| {
        let edge = piece.char_indices().next_back().filter(|(_, last)| is_edge(*last));
        let (word, edge) = piece.split_at(edge.map_or(piece.len(), |(at, _)| at));
        [word, edge].into_iter().filter(|it| !it.is_empty())
    });
    let matches = |word: &str| {
        let word = fold(word);
        wanted.iter().any(|start| word.starts_with(start))
    };
    let all: Vec<&str> = words.collect();
    let mut start = all.iter().position(|word| matches(word)).unwrap_or(0);
    let mut length = 0;
    while start > 0 && length < BEFORE_A_MATCH {
        start -= 1;
        length += all[start].chars().count();
    }
    let (mut runs, mut length) = (vec![(false, if start > 0 { "…" } else { "" }.to_owned())], 0);
    for word in &all[start..] {
        length += word.chars().count();
        let (is_match, word) = if length > LONGEST_EXCERPT { (false, "…") } else { (matches(word), *word) };
        match runs.last_mut() {
            Some((last, run)) if *last == is_match => run.push_str(word),
            _ => runs.push((is_match, word.to_owned())),
        }
        if length > LONGEST_EXCERPT {
            break;
        }
    }
    runs.retain(|(_, run)| !run.is_empty());
    runs
}
