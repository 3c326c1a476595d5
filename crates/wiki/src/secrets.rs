//! Passages that are the GM's alone: `<secret>…</secret>`.
//!
//! They are cut out before anything else reads the text, so no markup can bring one to light, and a slip hides too much
//! rather than too little: the tag counts even in a comment or `<nowiki>`, and one left open runs to the end.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::escape::strip_prefix_in_any_case;

const OPEN: &str = "<secret>";
const CLOSE: &str = "</secret>";
/// So many words in a row are taken for a quotation.
const PHRASE: usize = 3;

struct Tag {
    at: Range<usize>,
    opens: bool,
}

fn tags(text: &str) -> impl Iterator<Item = Tag> {
    text.match_indices('<').filter_map(|(start, _)| {
        let (rest, opens) = text[start + 1..].strip_prefix('/').map_or((&text[start + 1..], true), |it| (it, false));
        let rest = strip_prefix_in_any_case(rest, "secret")?;
        let after = if !opens {
            rest.trim_start().strip_prefix('>')?
        } else if rest.starts_with(|next: char| matches!(next, '>' | '/') || next.is_whitespace()) {
            rest.find(['<', '>']).and_then(|end| rest[end..].strip_prefix('>')).unwrap_or(rest)
        } else {
            return None;
        };
        Some(Tag { at: start..text.len() - after.len(), opens })
    })
}

pub(crate) struct Passage {
    pub whole: Range<usize>,
    pub inner: Range<usize>,
    /// Closing tags that it lacks.
    unclosed: usize,
}

pub(crate) fn find(text: &str) -> Vec<Passage> {
    let (mut found, mut depth) = (Vec::<Passage>::new(), 0);
    for Tag { at, opens } in tags(text) {
        if opens && depth == 0 {
            found.push(Passage { whole: at.start..text.len(), inner: at.end..text.len(), unclosed: 0 });
        } else if depth == 0 {
            continue;
        }
        depth = if opens { depth + 1 } else { depth - 1 };
        if let Some(last) = found.last_mut() {
            last.unclosed = depth;
            if depth == 0 {
                (last.inner.end, last.whole.end) = (at.start, at.end);
            }
        }
    }
    found
}

/// What each passage says.
pub fn passages(text: &str) -> Vec<&str> {
    find(text).into_iter().map(|passage| text[passage.inner].trim()).collect()
}

pub fn has_any(text: &str) -> bool {
    tags(text).any(|tag| tag.opens)
}

/// The white space after a passage that would double what stands before it.
fn slack_after(before: &str) -> &'static str {
    match before.as_bytes() {
        [] | [.., b'\n', b'\n'] => "\n\n",
        [.., b'\n'] => "\n",
        [.., b' '] => " ",
        _ => "",
    }
}

/// How many bytes on each side go with a passage, so that no gap or empty bullet shows where it was. Only the last
/// `own` bytes of `before` have come since the passage before it.
fn margins(before: &str, own: usize, after: &str) -> (usize, usize) {
    let unmarked = before.strip_suffix(' ').map(|it| it.trim_end_matches(['*', '#', ':', ';']));
    let marks = unmarked.filter(|it| it.is_empty() || it.ends_with('\n')).map(|it| before.len() - it.len());
    let lead = match (marks, after.bytes().next()) {
        (Some(marks), None | Some(b'\n')) if marks <= own => marks,
        (_, None | Some(b'\n' | b' ' | b'.' | b',' | b';' | b':' | b'!' | b'?' | b')')) => {
            usize::from(own > 0 && before.ends_with(' '))
        }
        _ => 0,
    };
    let slack = slack_after(&before[..before.len() - lead]);
    (lead, after.bytes().zip(slack.bytes()).take_while(|(a, b)| a == b).count())
}

/// A passage that has been taken out of a text.
struct Cut<'t> {
    /// In what is left.
    place: usize,
    passage: Passage,
    lead: &'t str,
    trail: &'t str,
}

fn split(text: &str) -> (String, Vec<Cut<'_>>) {
    let (mut open, mut cut, mut from) = (String::new(), Vec::new(), 0);
    for passage in find(text) {
        let Range { start, end } = passage.whole;
        open.push_str(&text[from..start]);
        let (lead, trail) = margins(&open, start - from, &text[end..]);
        open.truncate(open.len() - lead);
        from = end + trail;
        cut.push(Cut { place: open.len(), passage, lead: &text[start - lead..start], trail: &text[end..from] });
    }
    (open + &text[from..], cut)
}

/// What players are given.
pub fn public(text: &str) -> Cow<'_, str> {
    if has_any(text) { split(text).0.trim_end().to_owned().into() } else { text.trim_end().into() }
}

/// Puts the passages of `text` into a player's new version of its public part, each after the words that it followed.
pub fn weave(text: &str, edited: &str) -> String {
    let (old, cut) = split(text);
    if cut.is_empty() {
        return edited.to_owned();
    }
    let new = [edited, &old[old.trim_end().len()..]].concat();
    let places = follow(&old, &new, cut.iter().map(|it| it.place));
    let mut woven = new[places[places.len() - 1]..].trim_end().to_owned();
    for (index, Cut { passage, lead, trail, .. }) in cut.iter().enumerate().rev() {
        let (from, at) = (index.checked_sub(1).map_or(0, |before| places[before]), places[index]);
        let trails = if woven.is_empty() { [""; 3] } else { [trail, "", slack_after(&new[..at])] };
        // Cutting the passage out again must take its margins, and nothing of the player's.
        let fits = |(lead, trail): &(&str, &str)| {
            let (before, after) = ([&new[..at], lead].concat(), [trail, woven.as_str()].concat());
            margins(&before, at - from + lead.len(), &after) == (lead.len(), trail.len())
        };
        let mut choices = [lead, "", " "].into_iter().flat_map(|lead| trails.map(|trail| (lead, trail)));
        let (lead, trail) = choices.find(fits).unwrap_or_default();
        let closing = CLOSE.repeat(passage.unclosed);
        woven = [&new[from..at], lead, &text[passage.whole.clone()], &closing, trail, &woven].concat();
    }
    woven
}

/// Where rising places in the old text have gone in the new.
fn follow(old: &str, new: &str, places: impl Iterator<Item = usize>) -> Vec<usize> {
    fn words(text: &str) -> (Vec<&str>, Vec<usize>) {
        let marks = text.match_indices(|it: char| !it.is_alphanumeric()).flat_map(|(at, it)| [at, at + it.len()]);
        let mut starts: Vec<_> = [0].into_iter().chain(marks).chain([text.len()]).collect();
        starts.dedup();
        (starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect(), starts)
    }
    let ((old_words, old_starts), (new_words, new_starts)) = (words(old), words(new));
    let steps = capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
    let moved = |place: usize| {
        let step = steps.get(steps.partition_point(|step| old_starts[step.old_range().end] < place))?;
        Some(match step.tag() {
            _ if place == 0 => 0,
            DiffTag::Equal => new_starts[step.new_range().start] + place - old_starts[step.old_range().start],
            _ => new_starts[step.new_range().end],
        })
    };
    places.map(|place| moved(place).unwrap_or(new.len())).collect()
}

/// The whole text as one passage, with its own still inside it.
pub fn seal(text: &str) -> String {
    let (mut sealed, mut from, mut depth) = (format!("{OPEN}\n"), 0, 1);
    for tag in tags(text) {
        if tag.opens {
            depth += 1;
        } else if depth > 1 {
            depth -= 1;
        } else {
            sealed.push_str(&text[from..tag.at.start]);
            sealed.push_str("&lt;");
            from = tag.at.start + 1;
        }
    }
    format!("{sealed}{}\n{}", &text[from..], CLOSE.repeat(depth))
}

/// The text with the first passage that says this made public.
pub fn reveal(text: &str, passage: &str) -> Option<String> {
    let Passage { whole, inner, .. } = find(text).into_iter().find(|it| text[it.inner.clone()].trim() == passage)?;
    let (before, mut inner, after) = (&text[..whole.start], &text[inner], &text[whole.end..]);
    if before.is_empty() || before.ends_with('\n') {
        inner = inner.strip_prefix('\n').unwrap_or(inner);
    }
    if after.is_empty() || after.starts_with('\n') {
        inner = inner.strip_suffix('\n').unwrap_or(inner);
    }
    Some([before, inner, after].concat())
}

/// The phrases that would give a text's passages away, for finding the earlier versions in which they stood openly.
pub struct Telltales(HashSet<Vec<String>>);

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn phrases(words: &[String]) -> impl Iterator<Item = &[String]> {
    (1..=PHRASE).flat_map(|length| words.windows(length))
}

impl Telltales {
    pub fn of(text: &str) -> Self {
        let (mut all, mut hidden, mut from) = (Vec::new(), Vec::new(), 0);
        for passage in find(text) {
            all.extend(words(&text[from..passage.whole.start]));
            let start = all.len();
            all.extend(words(&text[passage.inner]));
            hidden.extend(Some(start..all.len()).filter(|range| !range.is_empty()));
            from = passage.whole.end;
        }
        all.extend(words(&text[from..]));
        let mut found = HashSet::new();
        for range in hidden {
            let around = range.start.saturating_sub(PHRASE - 1)..all.len().min(range.end + PHRASE - 1);
            found.extend(all[around].windows(PHRASE).map(<[_]>::to_vec));
            found.extend((range.len() < PHRASE).then(|| all[range].to_vec()));
        }
        for phrase in phrases(&words(&public(text)).collect::<Vec<_>>()) {
            found.remove(phrase);
        }
        Self(found)
    }

    /// Whether what players were given of this version has any.
    pub fn show_in(&self, version: &str) -> bool {
        phrases(&words(&public(version)).collect::<Vec<_>>()).any(|phrase| self.0.contains(phrase))
    }
}
