//! Links that leave the wiki: `[https://example.org in brackets]`, and bare addresses.

use super::{Renderer, markers::EDGE};
use crate::escape;

pub const PROTOCOLS: [&str; 29] = [
    "https://",
    "http://",
    "mailto:",
    "ftp://",
    "ftps://",
    "sftp://",
    "ssh://",
    "git://",
    "svn://",
    "irc://",
    "ircs://",
    "gopher://",
    "telnet://",
    "nntp://",
    "mms://",
    "redis://",
    "worldwind://",
    "news:",
    "tel:",
    "sms:",
    "sip:",
    "sips:",
    "xmpp:",
    "geo:",
    "urn:",
    "magnet:",
    "matrix:",
    "bitcoin:",
    "//",
];

pub fn protocol_length(text: &str) -> Option<usize> {
    PROTOCOLS.iter().find(|it| escape::strip_prefix_in_any_case(text, it).is_some()).map(|it| it.len())
}

pub fn link(address: &str, label: &str) -> String {
    format!("<a class=\"external\" rel=\"nofollow noreferrer\" href=\"{}\">{label}</a>", escape::inert(address))
}

/// The address that the text begins with, if there is more to it than a protocol.
fn address_at<'t>(text: &'t str, enders: &[&str]) -> Option<&'t str> {
    let protocol = protocol_length(text)?;
    let ends_it = |&(at, letter): &(usize, char)| match letter {
        '[' | ']' | '<' | '>' | '"' | EDGE | '\u{fffd}' => true,
        '&' => enders.iter().any(|ender| text[at..].starts_with(ender)),
        _ => letter.is_whitespace(),
    };
    let end = text.char_indices().find(ends_it).map_or(text.len(), |(at, _)| at);
    (end > protocol).then(|| &text[..end])
}

/// A sentence's own punctuation is no part of the address that it ends with.
fn bare_address_at(text: &str) -> Option<&str> {
    let whole = address_at(text, &["&lt;", "&gt;", "&nbsp;", "&#160;"])?;
    let keeps_bracket = whole.contains('(');
    let mut end = whole.trim_end_matches(|it| ",;.:!?".contains(it) || it == ')' && !keeps_bracket).len();
    if let Some(at) = whole[..end].rfind('&') {
        end = end.max(escape::reference_at(&whole[at..]).map_or(0, |reference| at + reference.len()));
    }
    (end > protocol_length(text)?).then(|| &whole[..end])
}

fn link_bare_addresses(text: &str, out: &mut String) {
    let (mut written, mut searched) = (0, 0);
    while let Some(colon) = text[searched..].find(':').map(|at| searched + at) {
        let start =
            searched + text[searched..colon].trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        searched = colon + 1;
        if let Some(address) = bare_address_at(&text[start..]) {
            out.extend([&text[written..start], &link(&escape::decode(address), address)]);
            (written, searched) = (start + address.len(), start + address.len());
        }
    }
    out.push_str(&text[written..]);
}

impl Renderer<'_> {
    pub(super) fn external_links(&mut self, text: &str) -> String {
        let (mut out, mut written, mut end) = (String::with_capacity(text.len()), 0, 0);
        for (at, _) in text.match_indices('[') {
            if end <= at {
                end = text[at..].find([']', '\n']).map_or(text.len(), |length| at + length);
            }
            if at < written || !text[end..].starts_with(']') {
                continue;
            }
            let Some(address) = address_at(&text[at + 1..end], &["&lt;", "&gt;"]) else { continue };
            let label = match text[at + 1 + address.len()..end].trim_start() {
                "" => {
                    self.numbered_links += 1;
                    format!("[{}]", self.numbered_links)
                }
                label => label.to_owned(),
            };
            link_bare_addresses(&text[written..at], &mut out);
            out.push_str(&link(&escape::decode(address), &label));
            written = end + 1;
        }
        link_bare_addresses(&text[written..], &mut out);
        out
    }
}
