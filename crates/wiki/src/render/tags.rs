//! The HTML that a page may use. Any other tag is shown as text.

use super::{Renderer, markers::EDGE};
use crate::escape;

pub const ALLOWED: [&str; 59] = [
    "b",
    "i",
    "s",
    "u",
    "span",
    "div",
    "br",
    "p",
    "small",
    "big",
    "sub",
    "sup",
    "code",
    "center",
    "font",
    "blockquote",
    "abbr",
    "bdi",
    "bdo",
    "caption",
    "cite",
    "data",
    "dd",
    "del",
    "dfn",
    "dl",
    "dt",
    "em",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "ins",
    "kbd",
    "li",
    "mark",
    "ol",
    "pre",
    "q",
    "rb",
    "rp",
    "rt",
    "rtc",
    "ruby",
    "samp",
    "strike",
    "strong",
    "table",
    "td",
    "th",
    "time",
    "tr",
    "tt",
    "ul",
    "var",
    "wbr",
];
pub const ATTRIBUTES: [&str; 28] = [
    "class",
    "style",
    "id",
    "title",
    "lang",
    "dir",
    "align",
    "valign",
    "colspan",
    "rowspan",
    "scope",
    "width",
    "height",
    "bgcolor",
    "border",
    "cellpadding",
    "cellspacing",
    "color",
    "size",
    "face",
    "start",
    "type",
    "value",
    "reversed",
    "clear",
    "datetime",
    "nowrap",
    "abbr",
];

/// Each name, in lower case, with its value.
pub fn read_attributes(mut text: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == '/' || it == '=');
        let (name, rest) = text.split_at(text.find(|it: char| it.is_whitespace() || it == '=').unwrap_or(text.len()));
        if name.is_empty() {
            return found;
        }
        let (value, rest) = match rest.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(rest) if rest.starts_with(['"', '\'']) => rest[1..].split_once(&rest[..1]).unwrap_or((&rest[1..], "")),
            Some(rest) => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            None => ("", rest),
        };
        found.push((name.to_ascii_lowercase(), escape::decode(value.trim()).into_owned()));
        text = rest;
    }
}

/// Pages load nothing from elsewhere, and a style has these ways to try.
fn could_load(style: &str) -> bool {
    let style = style.to_ascii_lowercase();
    ["\\", "url", "src", "image", "expression", "attr(", "var("].iter().any(|word| style.contains(word))
}

/// The attributes that are allowed, each after a space. The last of a name counts.
pub fn safe_attributes(text: &str) -> String {
    let all = read_attributes(text);
    let mut out = String::new();
    for wanted in if all.is_empty() { &[][..] } else { &ATTRIBUTES } {
        if let Some((name, value)) = all.iter().rfind(|(name, _)| name == wanted)
            && !value.contains(EDGE)
            && !(name == "style" && could_load(value))
        {
            out.extend([" ", name, "=\"", &escape::inert(value), "\""]);
        }
    }
    out
}

impl Renderer<'_> {
    /// After this, every `<` begins a tag of ours and every `>` ends one.
    pub(super) fn safe_tags(&mut self, text: &str) -> String {
        let mut pieces = text.split('<');
        let mut out = pieces.next().unwrap_or_default().replace('>', "&gt;");
        for piece in pieces {
            let rest = piece.split_once('>').and_then(|(tag, rest)| self.safe_tag(tag, &mut out).then_some(rest));
            out.push_str(if rest.is_none() { "&lt;" } else { "" });
            out.push_str(&rest.unwrap_or(piece).replace('>', "&gt;"));
        }
        out
    }

    fn safe_tag(&mut self, tag: &str, out: &mut String) -> bool {
        let (tag, closes) = tag.strip_prefix('/').map_or((tag, false), |tag| (tag, true));
        let (name, attributes) = tag.split_at(tag.find([' ', '\t', '\n', '/']).unwrap_or(tag.len()));
        let name = name.to_ascii_lowercase();
        if !ALLOWED.contains(&name.as_str()) {
            if !closes && name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric) {
                self.not_understood(format!("<{name}>"));
            }
            return false;
        }
        match closes {
            true => out.extend(["</", &name, ">"]),
            false => out.extend(["<", &name, &safe_attributes(attributes.trim_end_matches('/')), ">"]),
        }
        true
    }
}
