//! Templates, parameters and functions, within a budget.

mod arithmetic;
mod functions;
mod tree;
mod words;

use std::{cell::OnceCell, collections::HashMap, rc::Rc};

pub use tree::Tree;
use tree::{Node, Part};

use crate::{
    Namespace, Title,
    escape::strip_prefix_in_any_case,
    limits::{DEEPEST_EXPANSION, LARGEST_EXPANDED, MOST_INCLUDED},
    redirect_in,
    render::{Renderer, mark_secrets},
};

/// What a node costs of the budget, beside its bytes.
const NODE_COST: usize = 8;
/// Redirects that are followed to a template.
const MOST_HOPS: usize = 2;

struct Argument<'f> {
    nodes: &'f [Node],
    is_named: bool,
    value: OnceCell<String>,
}

/// One use of a page's text. An argument is expanded when first asked for, in the frame that gave it.
struct Frame<'f> {
    text: &'f str,
    template: Option<&'f Title>,
    arguments: HashMap<String, Argument<'f>>,
    caller: Option<&'f Frame<'f>>,
}

impl Frame<'_> {
    fn is_within(&self, template: &Title) -> bool {
        self.template == Some(template) || self.caller.is_some_and(|caller| caller.is_within(template))
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_ascii()
}

impl Renderer<'_> {
    pub(crate) fn expand_page(&mut self, text: &str) -> String {
        let tree = Tree::read(mark_secrets(text), false);
        let frame = Frame { text: &tree.text, template: None, arguments: HashMap::new(), caller: None };
        self.expanded(&tree.nodes, &frame)
    }

    fn expanded(&mut self, nodes: &[Node], frame: &Frame<'_>) -> String {
        let mut out = String::new();
        self.expand(nodes, frame, &mut out);
        out
    }

    fn value(&mut self, nodes: &[Node], frame: &Frame<'_>) -> String {
        trimmed(&self.expanded(nodes, frame)).to_owned()
    }

    pub(crate) fn afford(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(NODE_COST + bytes);
        if self.budget == 0 {
            self.notice("This page expands to too much, so some of its templates were left out.");
        }
        self.budget > 0
    }

    fn expand(&mut self, nodes: &[Node], frame: &Frame<'_>, out: &mut String) {
        if self.depth >= DEEPEST_EXPANSION {
            return out.push_str(&self.error("Templates are nested too deeply here."));
        }
        self.depth += 1;
        for node in nodes {
            // The page's own words are shown whatever its templates have cost.
            let is_own = self.depth == 1;
            if out.len() > LARGEST_EXPANDED {
                self.budget = 0;
            }
            match node {
                Node::Text(range) if is_own || self.afford(range.len()) => out.push_str(&frame.text[range.clone()]),
                Node::Tag { name, attributes, content } if is_own || self.afford(attributes.len() + content.len()) => {
                    let marker = self.special_tag(name, &frame.text[attributes.clone()], &frame.text[content.clone()]);
                    out.push_str(&marker);
                }
                Node::Parameter(parts) if self.afford(0) => self.parameter(parts, frame, out),
                Node::Call { parts, starts_line } if self.afford(NODE_COST * parts.len()) => {
                    let text = self.call(parts, frame);
                    if !starts_line && (text.starts_with([':', ';', '#', '*']) || text.starts_with("{|")) {
                        out.push('\n');
                    }
                    self.afford(text.len());
                    out.push_str(&text);
                }
                _ if is_own => {}
                _ => break,
            }
        }
        self.depth -= 1;
    }

    fn parameter(&mut self, parts: &[Part], frame: &Frame<'_>, out: &mut String) {
        let name = self.expanded(&parts[0].nodes, frame);
        match (frame.arguments.get(trimmed(&name)).zip(frame.caller), parts.get(1)) {
            (Some((argument, caller)), _) => {
                let value = argument.value.get_or_init(|| self.expanded(argument.nodes, caller));
                if self.afford(value.len()) {
                    out.push_str(if argument.is_named { trimmed(value) } else { value });
                }
            }
            (None, Some(default)) => self.expand(&default.nodes, frame, out),
            (None, None) => out.extend(["{{{", &name, "}}}"]),
        }
    }

    fn call(&mut self, parts: &[Part], frame: &Frame<'_>) -> String {
        let (written, arguments) = (self.expanded(&parts[0].nodes, frame), &parts[1..]);
        let name = ["safesubst:", "msg:", "raw:"]
            .iter()
            .fold(trimmed(&written), |name, prefix| strip_prefix_in_any_case(name, prefix).unwrap_or(name));
        let done = match name.split_once(':') {
            Some((function, first)) => self.function(function, trimmed(first), arguments, frame),
            None if arguments.is_empty() => self.word(name),
            None => None,
        };
        if let Some(text) = done {
            return text;
        }
        let (target, _) = self.title.resolve(name);
        let usual = if target == name { Namespace::TEMPLATE } else { self.title.namespace() };
        match Title::parse(&target, usual, self.site).filter(|_| !words::is_unsupported(name)) {
            Some(title) => self.include(&title, arguments, frame),
            None => {
                let word = name.split_inclusive(':').next().unwrap_or_default();
                if word.starts_with('#') || words::is_unsupported(name) {
                    self.not_understood(format!("{{{{{word}}}}}"));
                }
                let rest: String = arguments.iter().map(|it| format!("|{}", self.expanded(&it.nodes, frame))).collect();
                ["{{", &written, &rest, "}}"].concat()
            }
        }
    }

    fn include(&mut self, title: &Title, given: &[Part], caller: &Frame<'_>) -> String {
        let Some(found) = self.template(title) else { return format!("[[:{title}]]") };
        let (title, tree) = &*found;
        if caller.is_within(title) {
            self.notice(format!("{title} includes itself, so it was stopped there."));
            self.track("Pages with template loops");
            return format!("<span class=\"error\">Template loop detected: [[{title}]]</span>");
        }
        let (mut arguments, mut position) = (HashMap::with_capacity(given.len()), 0);
        for part in given {
            let (name, nodes, is_named) = match part.name_and_value() {
                Some((name, value)) => (self.value(name, caller), value, true),
                None => {
                    position += 1;
                    (position.to_string(), &part.nodes[..], false)
                }
            };
            if arguments.insert(name, Argument { nodes, is_named, value: OnceCell::new() }).is_some() {
                self.track("Pages using duplicate arguments in template calls");
            }
        }
        self.expanded(&tree.nodes, &Frame { text: &tree.text, template: Some(title), arguments, caller: Some(caller) })
    }

    /// Notes that this page changes with that one, unless it already leans on too many.
    pub(crate) fn depend_on(&mut self, title: &Title) -> bool {
        let has_room = self.facts.included.len() < MOST_INCLUDED || self.facts.included.contains(title);
        if has_room {
            self.facts.included.insert(title.clone());
        } else {
            self.notice(format!("A page can include {MOST_INCLUDED} others. The rest are shown as links."));
        }
        has_room
    }

    fn template(&mut self, asked: &Title) -> Option<Rc<(Title, Tree)>> {
        if let Some(known) = self.templates.get(asked) {
            return known.clone();
        }
        let (mut title, mut found) = (asked.clone(), None);
        for hop in 0..=MOST_HOPS {
            let Some(text) = self.depend_on(&title).then(|| self.source.text(&title)).flatten() else { break };
            match redirect_in(&text, self.site).filter(|_| hop < MOST_HOPS) {
                Some(redirect) => title = redirect.title,
                None => {
                    self.afford(text.len());
                    found = Some(Rc::new((title, Tree::read(mark_secrets(&text), true))));
                    break;
                }
            }
        }
        self.templates.insert(asked.clone(), found.clone());
        found
    }
}
