//! Finds the templates, parameters and special tags in a text, in one pass that never goes back.
//!
//! Everything is first written down as plain text. A closing pair of braces gathers up what lies behind it, so whatever
//! is left open is already what it should be.

use std::ops::Range;

use crate::{escape::strip_prefix_in_any_case, limits::DEEPEST_EXPANSION};

/// Tags whose content is not wikitext.
pub const SPECIAL_TAGS: [&str; 6] = ["nowiki", "pre", "categorytree", "gallery", "roll", "statblock"];
const INCLUSION_TAGS: [&str; 3] = ["noinclude", "includeonly", "onlyinclude"];

pub enum Node {
    Text(Range<usize>),
    Call { parts: Vec<Part>, starts_line: bool },
    Parameter(Vec<Part>),
    Tag { name: &'static str, attributes: Range<usize>, content: Range<usize> },
}

/// What stands between two bars.
pub struct Part {
    pub nodes: Vec<Node>,
    /// The node that is its first `=`.
    equals: Option<usize>,
}

impl Part {
    pub fn name_and_value(&self) -> Option<(&[Node], &[Node])> {
        self.equals.map(|at| (&self.nodes[..at], &self.nodes[at + 1..]))
    }
}

pub struct Tree {
    pub text: String,
    pub nodes: Vec<Node>,
}

struct Opening {
    /// `{`, `[`, or `=` for a heading, within which bars part nothing.
    mark: u8,
    count: usize,
    /// The node that holds the marks.
    node: usize,
    /// The node of each bar, and of the first `=` after it.
    bars: Vec<(usize, Option<usize>)>,
    depth: usize,
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    is_included: bool,
    nodes: Vec<Node>,
    open: Vec<Opening>,
    /// What has been looked for to the end of the text, in vain.
    absent: Vec<&'static str>,
    next_tag_end: usize,
}

impl Tree {
    pub fn read(mut text: String, is_included: bool) -> Self {
        if is_included && text.contains("<onlyinclude>") && text.contains("</onlyinclude>") {
            let parts = text.split("<onlyinclude>").skip(1);
            text = parts.map(|part| part.split_once("</onlyinclude>").map_or(part, |(inside, _)| inside)).collect();
        }
        let (nodes, open, absent) = Default::default();
        let mut reader = Reader { text: &text, at: 0, is_included, nodes, open, absent, next_tag_end: 0 };
        while reader.at < text.len() {
            reader.step();
        }
        Self { nodes: reader.nodes, text }
    }
}

impl Reader<'_> {
    fn keep(&mut self, length: usize) {
        self.nodes.push(Node::Text(self.at..self.at + length));
        self.at += length;
    }

    fn step(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        let run = |most| rest.iter().take(most).take_while(|byte| **byte == rest[0]).count();
        let (next, inside) = (self.nodes.len(), self.open.last_mut());
        match (rest[0], inside) {
            (b'<', _) => self.angle(),
            (b'[', None) => self.keep(1),
            (mark @ (b'{' | b'['), _) => {
                let count = run(usize::MAX);
                if count > 1 {
                    self.open.push(Opening { mark, count, node: next, bars: Vec::new(), depth: 0 });
                }
                self.keep(count);
            }
            (b'}', Some(Opening { mark: b'{', count, .. })) if run(2) == 2 => {
                let count = run(3.min(*count));
                self.gather(count);
            }
            (b']', Some(Opening { mark: b'[', count, .. })) if run(2) == 2 => {
                *count -= 2;
                if *count < 2 {
                    self.leave();
                }
                self.keep(2);
            }
            (b'|', Some(Opening { mark: b'{', bars, .. })) => {
                bars.push((next, None));
                self.keep(1);
            }
            (b'=', Some(Opening { mark: b'{', bars, .. })) => {
                bars.last_mut().map(|(_, equals)| equals.get_or_insert(next));
                self.keep(1);
            }
            (b'\n', Some(_)) => {
                self.keep(1);
                self.start_line();
            }
            (_, inside) => {
                let stops: &[u8] = if inside.is_some() { b"<{[}]|=\n" } else { b"<{" };
                self.keep(1 + rest[1..].iter().take_while(|byte| !stops.contains(byte)).count());
            }
        }
    }

    fn start_line(&mut self) {
        if self.open.last().is_some_and(|it| it.mark == b'=') {
            self.leave();
        }
        let rest = &self.text[self.at..];
        let wants_equals = self.open.last().is_some_and(|it| matches!(it.bars.last(), Some((_, None))));
        if !self.open.is_empty() && rest.starts_with(if wants_equals { "==" } else { "=" }) {
            self.open.push(Opening { mark: b'=', count: 0, node: self.nodes.len(), bars: Vec::new(), depth: 0 });
        }
    }

    fn leave(&mut self) {
        if let (Some(left), Some(outer)) = (self.open.pop(), self.open.last_mut()) {
            outer.depth = outer.depth.max(left.depth);
        }
    }

    /// Closes the innermost two or three braces.
    fn gather(&mut self, braces: usize) {
        let Some(opening) = self.open.last_mut() else { return };
        let bars = std::mem::take(&mut opening.bars);
        opening.count -= braces;
        opening.depth += 1;
        let (first, left, depth) = (opening.node, opening.count, opening.depth);
        if left < 2 {
            self.leave();
        }
        if depth > DEEPEST_EXPANSION {
            return self.keep(braces);
        }
        let mut parts = Vec::with_capacity(bars.len() + 1);
        for (bar, equals) in bars.into_iter().rev() {
            parts.push(Part { nodes: self.nodes.split_off(bar + 1), equals: equals.map(|at| at - bar - 1) });
            self.nodes.pop();
        }
        parts.push(Part { nodes: self.nodes.split_off(first + 1), equals: None });
        parts.reverse();
        let Some(Node::Text(marks)) = self.nodes.last_mut() else { return };
        marks.end -= braces;
        let starts_line = self.text[..marks.start].ends_with('\n');
        self.nodes.push(if braces == 3 { Node::Parameter(parts) } else { Node::Call { parts, starts_line } });
        self.at += braces;
    }

    fn angle(&mut self) {
        let rest = &self.text[self.at + 1..];
        if rest.starts_with("!--") {
            return self.comment();
        }
        let (rest, closes) = rest.strip_prefix('/').map_or((rest, false), |rest| (rest, true));
        let named = SPECIAL_TAGS.into_iter().chain(INCLUSION_TAGS).find_map(|name| {
            let after = strip_prefix_in_any_case(rest, name)?;
            let ends = after.starts_with(|it: char| it == '>' || it.is_ascii_whitespace()) || after.starts_with("/>");
            ends.then_some((name, self.text.len() - after.len()))
        });
        let Some((name, attributes)) = named else { return self.keep(1) };
        if self.next_tag_end < attributes {
            self.next_tag_end = self.text[attributes..].find('>').map_or(usize::MAX, |at| attributes + at);
        }
        let (end, left_out) = (self.next_tag_end, if self.is_included { "noinclude" } else { "includeonly" });
        let is_special = SPECIAL_TAGS.contains(&name);
        if end == usize::MAX || closes && (is_special || name == left_out) {
            return self.keep(1);
        }
        let is_empty = self.text[..end].ends_with('/');
        let closing = match is_empty || !is_special && name != left_out {
            true => Some(end + 1..end + 1),
            false => self.closing(name, end + 1),
        };
        match closing {
            Some(closing) if is_special => {
                let attributes = attributes..end - usize::from(is_empty);
                self.nodes.push(Node::Tag { name, attributes, content: end + 1..closing.start });
                self.at = closing.end;
            }
            None if is_special => self.keep(end + 1 - self.at),
            _ => self.at = closing.map_or(self.text.len(), |closing| closing.end),
        }
    }

    fn closing(&mut self, name: &'static str, from: usize) -> Option<Range<usize>> {
        if self.absent.contains(&name) {
            return None;
        }
        let found = self.text[from..].match_indices("</").find_map(|(at, _)| {
            let after = strip_prefix_in_any_case(&self.text[from + at + 2..], name)?.trim_start().strip_prefix('>')?;
            Some(from + at..self.text.len() - after.len())
        });
        self.absent.extend(found.is_none().then_some(name));
        found
    }

    /// Comments that have a line to themselves take the line with them.
    fn comment(&mut self) {
        let past = |text| str::split_once(text, "-->").map_or("", |(_, after)| after);
        let (before, after) = (self.text[..self.at].trim_end_matches([' ', '\t']), past(&self.text[self.at + 4..]));
        self.at = self.text.len() - after.len();
        if !before.ends_with('\n') {
            return;
        }
        let mut rest = after.trim_start_matches([' ', '\t']);
        while let Some(another) = rest.strip_prefix("<!--") {
            rest = past(another).trim_start_matches([' ', '\t']);
        }
        if let Some(next_line) = rest.strip_prefix('\n') {
            if let Some(Node::Text(last)) = self.nodes.last_mut() {
                last.end = last.end.min(before.len()).max(last.start);
            }
            self.at = self.text.len() - next_line.len();
            self.start_line();
        }
    }
}
