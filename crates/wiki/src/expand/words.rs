//! Magic words such as `{{PAGENAME}}`, and the functions that only reshape text.

use crate::{
    Namespace, Site, Title, escape,
    render::{Renderer, anchor},
    title::capitalised,
};

pub const TEXT_FUNCTIONS: [&str; 12] = [
    "lc",
    "uc",
    "lcfirst",
    "ucfirst",
    "padleft",
    "padright",
    "urlencode",
    "anchorencode",
    "formatnum",
    "plural",
    "ns",
    "#titleparts",
];
const LONGEST_PADDING: usize = 500;

/// MediaWiki's words about the clock, the server and the site's statistics. They stay as they are written.
pub fn is_unsupported(name: &str) -> bool {
    const WORDS: [&str; 8] = ["CURRENT", "LOCAL", "REVISION", "NUMBER", "SERVER", "PAGESIN", "PAGESIZE", "SCRIPTPATH"];
    const FUNCTIONS: [&str; 9] =
        ["subst", "msgnw", "int", "fullurl", "localurl", "canonicalurl", "filepath", "grammar", "gender"];
    let (word, is_function) = name.split_once(':').map_or((name, false), |(word, _)| (word, true));
    word.bytes().all(|it| it.is_ascii_uppercase() || it == b'2') && WORDS.iter().any(|start| word.starts_with(start))
        || is_function && FUNCTIONS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

impl Renderer<'_> {
    pub(super) fn word(&self, name: &str) -> Option<String> {
        match name {
            "!" => Some("|".to_owned()),
            "=" => Some("=".to_owned()),
            "SITENAME" => Some(self.site.name.clone()),
            _ => of_title(name, self.title, self.site),
        }
    }
}

/// A word with one more E gives the same as part of an address.
pub fn of_title(word: &str, title: &Title, site: &Site) -> Option<String> {
    let part = |word| part_of(word, title, site);
    let in_address = || part(word.strip_suffix('E')?).map(|it| escape::for_wiki_address(&it));
    part(word).or_else(in_address).map(|it| escape::literal(&it))
}

fn part_of(word: &str, title: &Title, site: &Site) -> Option<String> {
    let (name, Namespace(number)) = (title.name(), title.namespace());
    let (talk, subject) = (Namespace(number | 1), Namespace(number & !1));
    let is_subpage = |_: &(&str, &str)| title.namespace().has_subpages();
    Some(match word {
        "FULLPAGENAME" => title.to_string(),
        "PAGENAME" => name.to_owned(),
        "BASEPAGENAME" => name.rsplit_once('/').filter(is_subpage).map_or(name, |(base, _)| base).to_owned(),
        "ROOTPAGENAME" => name.split_once('/').filter(is_subpage).map_or(name, |(root, _)| root).to_owned(),
        "SUBPAGENAME" => name.rsplit_once('/').filter(is_subpage).map_or(name, |(_, last)| last).to_owned(),
        "TALKPAGENAME" => Title::new(talk, name, site).to_string(),
        "SUBJECTPAGENAME" | "ARTICLEPAGENAME" => Title::new(subject, name, site).to_string(),
        "NAMESPACE" => title.prefix().to_owned(),
        "NAMESPACENUMBER" => number.to_string(),
        "TALKSPACE" => site.name_of(talk).to_owned(),
        "SUBJECTSPACE" | "ARTICLESPACE" => site.name_of(subject).to_owned(),
        _ => return None,
    })
}

pub fn text_function(name: &str, text: &str, rest: &[String], site: &Site) -> String {
    let argument = |at: usize| rest.get(at).map_or("", String::as_str);
    let number = |at: usize| argument(at).parse::<i64>().unwrap_or(0);
    match name {
        "lc" => text.to_lowercase(),
        "uc" => text.to_uppercase(),
        "ucfirst" => capitalised(text).into_owned(),
        "lcfirst" => text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect(),
        "padleft" | "padright" => {
            let missing = (number(0).max(0) as usize).min(LONGEST_PADDING).saturating_sub(text.chars().count());
            let padding: String = rest.get(1).map_or("0", String::as_str).chars().cycle().take(missing).collect();
            if name == "padleft" { padding + text } else { text.to_owned() + &padding }
        }
        "urlencode" => match argument(0).to_ascii_uppercase().as_str() {
            "WIKI" => escape::for_wiki_address(text),
            "PATH" => escape::for_address(text),
            _ => escape::for_address(text).replace("%20", "+"),
        },
        "anchorencode" => escape::inert(&anchor(&escape::decode(text))),
        "formatnum" if argument(0) == "R" => text.replace(',', ""),
        "formatnum" => grouped(text),
        "plural" if text.replace(',', "").parse::<f64>().is_ok_and(|it| it.abs() == 1.0) => argument(0).to_owned(),
        "plural" => argument(rest.len().clamp(1, 2) - 1).to_owned(),
        "ns" => {
            let namespace = text.parse().ok().map(Namespace).or_else(|| site.namespace_named(&text.replace('_', " ")));
            namespace.map_or("", |it| site.name_of(it)).to_owned()
        }
        _ => title_parts(text, number(0), number(1), site),
    }
}

/// "1234567.5" is "1,234,567.5".
fn grouped(text: &str) -> String {
    let mut out = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let (before, digits) = (&rest[..start], rest[start..].bytes().take_while(u8::is_ascii_digit).count());
        out.push_str(if before == "-" && out.is_empty() { "−" } else { before });
        for (at, digit) in rest[start..start + digits].char_indices() {
            out.extend((at > 0 && (digits - at) % 3 == 0 && !before.ends_with('.')).then_some(','));
            out.push(digit);
        }
        rest = &rest[start + digits..];
    }
    out + rest
}

/// A negative number counts from the end.
fn title_parts(text: &str, count: i64, first: i64, site: &Site) -> String {
    let Some(title) = Title::parse(text, Namespace::MAIN, site) else { return text.to_owned() };
    let parts: Vec<_> = title.as_str().split('/').collect();
    let length = parts.len() as i64;
    let start = if first < 0 { length + first } else { first - 1 }.clamp(0, length);
    let end = if count > 0 { start.saturating_add(count) } else { length + count }.clamp(start, length);
    parts[start as usize..end as usize].join("/")
}
