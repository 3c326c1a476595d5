//! Headings and rules, and the anchors that links to a section find.

use std::collections::HashMap;

use crate::escape;

/// Keeps a page's ids apart from those of the screen around it.
pub const ID_PREFIX: &str = "wiki-";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    /// Its element's id.
    pub id: String,
}

pub fn anchor(words: &str) -> String {
    words.split([' ', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

pub fn convert(text: &str) -> String {
    let (mut out, mut follows_heading) = (String::with_capacity(text.len()), false);
    for line in text.split('\n') {
        let heading = line.trim_ascii_end();
        if follows_heading && heading.is_empty() {
            continue;
        }
        let marks = |bytes: &mut dyn Iterator<Item = u8>| bytes.take(6).take_while(|byte| *byte == b'=').count();
        let level = marks(&mut heading.bytes()).min(marks(&mut heading.bytes().rev()));
        let level = level.min(heading.len().saturating_sub(1) / 2);
        follows_heading = level > 0;
        if level > 0 {
            out.push_str(&format!("<h{level}>{}</h{level}>", heading[level..heading.len() - level].trim_ascii()));
        } else if line.starts_with("----") {
            out.extend(["<hr>", line.trim_start_matches('-')]);
        } else {
            out.push_str(line);
        }
        out.push('\n');
    }
    out.pop();
    out
}

/// Gives each heading an id made of its words, with a number after any that repeats.
pub fn anchor_all(html: &str) -> (String, Vec<Heading>) {
    let (mut found, mut uses) = (Vec::new(), HashMap::<String, usize>::new());
    let mut pieces = html.split("<h");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        out.push_str("<h");
        let (Some(digit @ b'1'..=b'6'), Some((_, inner))) = (piece.bytes().next(), piece.split_once('>')) else {
            out.push_str(piece);
            continue;
        };
        let text = escape::plain(inner.split_once("</h").map_or(inner, |(inner, _)| inner));
        let mut id = anchor(&text);
        let count = uses.entry(id.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            id = format!("{id}_{count}");
        }
        out.extend([&piece[..1], " id=\"", ID_PREFIX, &escape::inert(&id), "\"", &piece[1..]]);
        found.push(Heading { level: digit - b'0', text, id: format!("{ID_PREFIX}{id}") });
    }
    (out, found)
}
