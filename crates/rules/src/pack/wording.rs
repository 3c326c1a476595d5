//! The libraries' complaints about a file, in words for whoever wrote it.

use super::did_you_mean;

const KINDS: [(&str, &str); 8] = [
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number from 0 to 65535"),
    ("u32", "a whole number, 0 or more"),
    ("i16", "a whole number from -32768 to 32767"),
    ("i32", "a whole number"),
    ("a boolean", "true or false"),
    ("a sequence", "a list"),
    ("a map", "a table"),
];

/// serde's message, without its Rust names and with a hint for a misspelt word.
pub fn in_plain_words(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let is_unknown = message.starts_with("unknown ");
    let hint = quoted.next().filter(|_| is_unknown).map(|word| did_you_mean(&word.to_lowercase(), quoted));
    let plain = KINDS.iter().fold(message.to_owned(), |message, (rust, plain)| {
        message.replace(&format!("expected {rust}"), &format!("expected {plain}"))
    });
    let stop = if plain.ends_with(['.', '?']) { "" } else { "." };
    format!("{plain}{stop}{}", hint.unwrap_or_default())
}

/// Why a text is not TOML. The likeliest causes are hard to see, so they are named.
pub fn syntax_slip(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let hint = match line {
        _ if line.contains(['\u{a0}', '“', '”']) => {
            " This line has a no-break space or a curly quote: type it again."
        }
        _ if line.starts_with("```") => " Take out the ``` lines.",
        _ => "",
    };
    format!("{}.{hint}", error.message().trim_end_matches('.'))
}
