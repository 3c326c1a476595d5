//! Character references and percent escapes.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// No reference's name is longer.
const LONGEST_REFERENCE: usize = 34;
const IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');
const IN_WIKI_ADDRESS: &AsciiSet =
    &IN_ADDRESS.remove(b'/').remove(b':').remove(b',').remove(b'(').remove(b')').remove(b'!').remove(b'~').remove(b'*');

/// The `&name;` that the text begins with, whether or not it means anything.
pub fn reference_at(text: &str) -> Option<&str> {
    let body = text.bytes().skip(1).take(LONGEST_REFERENCE);
    let length = body.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    (length > 0 && text.as_bytes().get(length + 1) == Some(&b';')).then(|| &text[..length + 2])
}

/// Wikitext, unlike HTML, needs the semicolon and has no references to control characters.
fn meaning(reference: &str) -> Option<Cow<'static, str>> {
    let Some(number) = reference[1..reference.len() - 1].strip_prefix('#') else {
        return str::from_utf8(htmlize::ENTITIES.get(reference.as_bytes())?).ok().map(Cow::Borrowed);
    };
    let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    let letter = char::from_u32(code.ok()?).filter(|it| !it.is_control() || matches!(it, '\t' | '\n'))?;
    Some(letter.to_string().into())
}

fn at_each_ampersand(text: &str, write: impl Fn(Option<(&str, &str)>, &mut String)) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find('&') {
        out.push_str(&rest[..at]);
        let found = reference_at(&rest[at..]).and_then(|reference| Some((reference, meaning(reference)?)));
        write(found.as_ref().map(|(reference, meaning)| (*reference, &**meaning)), &mut out);
        rest = &rest[at + found.map_or(1, |(reference, _)| reference.len())..];
    }
    (out + rest).into()
}

pub fn decode(text: &str) -> Cow<'_, str> {
    at_each_ampersand(text, |found, out| out.push_str(found.map_or("&", |(_, meaning)| meaning)))
}

/// Escapes each ampersand that begins no reference.
pub fn settle_ampersands(html: &str) -> Cow<'_, str> {
    at_each_ampersand(html, |found, out| out.push_str(found.map_or("&amp;", |(reference, _)| reference)))
}

fn numbered(text: &str, is_special: impl Fn(char) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_special(letter) { out.push_str(&format!("&#{};", u32::from(letter))) } else { out.push(letter) }
    }
    out
}

/// Text that no later pass takes for markup, in an attribute or out of one.
pub fn inert(text: &str) -> String {
    numbered(text, |letter| matches!(letter, '&' | '<' | '>' | '"' | '\'' | '[' | ']' | '{' | '}' | '|' | '\n'))
        .replace("://", "&#58;//")
        .replace("__", "&#95;_")
}

/// What `{{PAGENAME}}` and its like give, which is neither markup nor the start of a list.
pub fn literal(text: &str) -> String {
    let (first, rest) = text.split_at(usize::from(text.starts_with(['*', '#', ':'])));
    numbered(first, |_| true) + &numbered(rest, |letter| matches!(letter, '&' | '"' | '\'' | '=' | ';'))
}

/// Keeps references as they are.
pub fn without_tags(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub fn for_address(text: &str) -> String {
    utf8_percent_encode(text, IN_ADDRESS).to_string()
}

pub fn for_wiki_address(text: &str) -> String {
    utf8_percent_encode(&text.replace(' ', "_"), IN_WIKI_ADDRESS).to_string()
}

/// The words of some HTML, with single spaces.
pub fn plain(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.map(|piece| piece.split_once('>').unwrap_or(("", piece))) {
        if matches!(tag.split(' ').next(), Some("br" | "p" | "div" | "/div" | "li" | "dd" | "dt" | "td" | "th")) {
            text.push(' ');
        }
        text.push_str(after);
    }
    decode(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn strip_prefix_in_any_case<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
