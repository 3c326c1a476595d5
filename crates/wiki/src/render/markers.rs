//! Finished HTML is put aside, and a marker holds its place while the later passes run.

use crate::{limits::EXPANSION_BUDGET, secrets};

/// Stands on both sides of a marker's number. No page can hold one of its own.
pub const EDGE: char = '\x7f';
/// The first four markers.
const SECRET_TAGS: [&str; 4] = ["<span class=\"secret\">", "</span>", "<div class=\"secret\">", "</div>"];
/// A link can hold a marker, and a picture's caption a link.
const DEEPEST: usize = 8;

struct Held {
    html: String,
    /// It is put back before paragraphs are made, since it may end one.
    is_block: bool,
}

pub struct Markers {
    held: Vec<Held>,
    /// A template can repeat a marker many times over.
    budget: usize,
}

/// Readies a page's text for reading, with a frame around each secret passage.
pub fn mark_secrets(text: &str) -> String {
    let (text, mut marked, mut from) = (text.replace(EDGE, "?"), String::new(), 0);
    for passage in secrets::find(&text) {
        let (before, inner) = (&text[..passage.whole.start], &text[passage.inner]);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let is_block = inner.contains('\n') || starts_line && inner.starts_with(['*', '#', ':', ';', '=', '|', '!']);
        marked.push_str(&before[from..]);
        marked.push_str(&match is_block {
            true => format!("{EDGE}2{EDGE}\n{}\n{EDGE}3{EDGE}", inner.trim_matches('\n')),
            false => format!("{EDGE}0{EDGE}{inner}{EDGE}1{EDGE}"),
        });
        from = passage.whole.end;
    }
    if from == 0 { text } else { marked + &text[from..] }
}

impl Markers {
    pub fn new() -> Self {
        let held = SECRET_TAGS.map(|tag| Held { html: tag.to_owned(), is_block: true });
        Self { held: held.into(), budget: 2 * EXPANSION_BUDGET }
    }

    fn hold(&mut self, html: String, is_block: bool) -> String {
        self.held.push(Held { html, is_block });
        format!("{EDGE}{}{EDGE}", self.held.len() - 1)
    }

    pub fn inline(&mut self, html: String) -> String {
        self.hold(html, false)
    }

    pub fn block(&mut self, html: String) -> String {
        self.hold(html, true)
    }

    pub fn restore_blocks(&mut self, text: &str) -> String {
        self.restored(text, true)
    }

    pub fn restore(&mut self, text: &str) -> String {
        self.restored(text, false)
    }

    fn restored(&mut self, text: &str, only_blocks: bool) -> String {
        let mut out = String::with_capacity(text.len() * 2);
        write(&self.held, text, only_blocks, DEEPEST, &mut self.budget, &mut out);
        out
    }
}

fn write(all: &[Held], text: &str, only_blocks: bool, depth: usize, budget: &mut usize, out: &mut String) {
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(EDGE) {
        out.push_str(before);
        let (number, beyond) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let found = number.parse().ok().and_then(|at: usize| all.get(at)).zip(beyond.strip_prefix(EDGE));
        match found {
            Some((held, _)) if only_blocks && !held.is_block => out.extend(["\x7f", number, "\x7f"]),
            Some((held, _)) if depth > 0 && *budget > held.html.len() => {
                *budget -= held.html.len();
                write(all, &held.html, only_blocks, depth - 1, budget, out);
            }
            _ => {}
        }
        rest = found.map_or(after, |(_, beyond)| beyond);
    }
    out.push_str(rest);
}
