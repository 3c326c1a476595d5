//! Parser functions: `{{#if:…}}` and its kin. A branch is expanded only if it is taken.

use super::{
    Frame, arithmetic,
    tree::{Part, SPECIAL_TAGS},
    trimmed, words,
};
use crate::{Namespace, Title, escape, render::Renderer};

/// Numbers are compared as numbers.
fn same(a: &str, b: &str) -> bool {
    let (a, b) = (escape::decode(a), escape::decode(b));
    let number = |text: &str| text.parse::<f64>().ok().filter(|it| it.is_finite());
    number(&a).zip(number(&b)).map_or(a == b, |(a, b)| a == b)
}

impl Renderer<'_> {
    /// `None` if there is no such function.
    pub(super) fn function(&mut self, name: &str, first: &str, rest: &[Part], frame: &Frame<'_>) -> Option<String> {
        let argument =
            |this: &mut Self, at: usize| rest.get(at).map(|part| this.value(&part.nodes, frame)).unwrap_or_default();
        Some(match name.to_ascii_lowercase().as_str() {
            "#if" => argument(self, usize::from(first.is_empty())),
            "#ifeq" => {
                let is_same = same(first, &argument(self, 0));
                argument(self, if is_same { 1 } else { 2 })
            }
            "#switch" => self.switch(first, rest, frame),
            "#iferror" if first.contains("class=\"error\"") => argument(self, 0),
            "#iferror" if rest.len() > 1 => argument(self, 1),
            "#iferror" => first.to_owned(),
            "#ifexist" => {
                let title = Title::parse(first, Namespace::MAIN, self.site).filter(|title| self.depend_on(title));
                let exists = title.as_ref().is_some_and(|title| self.source.exists(title));
                self.facts.links.extend(title);
                argument(self, usize::from(!exists))
            }
            "#expr" => match arithmetic::evaluate(first) {
                Ok(value) => value.map(arithmetic::written).unwrap_or_default(),
                Err(fault) => self.expression_error(&fault),
            },
            "#ifexpr" => match arithmetic::evaluate(first) {
                Ok(value) => argument(self, usize::from(value.is_none_or(|value| value == 0.0))),
                Err(fault) => self.expression_error(&fault),
            },
            "#tag" => self.tag_function(&first.to_ascii_lowercase(), rest, frame),
            "#categorytree" => {
                let attributes = self.attributes_from(rest, frame);
                self.special_tag("categorytree", &attributes, first)
            }
            "#roll" => self.special_tag("roll", "", first),
            "#statblock" => self.special_tag("statblock", "", first),
            _ if name == "DISPLAYTITLE" => {
                if self.facts.display_title.is_none() || argument(self, 0) != "noreplace" {
                    self.set_display_title(first);
                }
                String::new()
            }
            _ if matches!(name, "DEFAULTSORT" | "DEFAULTSORTKEY" | "DEFAULTCATEGORYSORT") => {
                self.default_sort = escape::decode(first).into_owned();
                String::new()
            }
            lower if words::TEXT_FUNCTIONS.contains(&lower) => {
                let rest: Vec<_> = (0..rest.len()).map(|at| argument(self, at)).collect();
                words::text_function(lower, first, &rest, self.site)
            }
            _ => {
                words::of_title(name, self.title, self.site)?;
                let title = Title::parse(first, Namespace::MAIN, self.site);
                title.and_then(|title| words::of_title(name, &title, self.site)).unwrap_or_default()
            }
        })
    }

    fn expression_error(&mut self, fault: &str) -> String {
        format!("<strong class=\"error\">{}</strong>", escape::inert(fault))
    }

    fn switch(&mut self, wanted: &str, cases: &[Part], frame: &Frame<'_>) -> String {
        let (mut has_matched, mut next_is_default, mut default, mut last) = (false, false, None, None);
        for case in cases {
            let (label, value) = case.name_and_value().map_or((&case.nodes[..], None), |(it, value)| (it, Some(value)));
            let label = self.value(label, frame);
            has_matched |= same(&label, wanted);
            next_is_default |= label.eq_ignore_ascii_case("#default");
            match value {
                Some(value) if has_matched => return self.value(value, frame),
                Some(value) if std::mem::take(&mut next_is_default) => default = Some(value),
                _ => {}
            }
            last = value.is_none().then_some(label);
        }
        last.or_else(|| default.map(|value| self.value(value, frame))).unwrap_or_default()
    }

    fn attributes_from(&mut self, parts: &[Part], frame: &Frame<'_>) -> String {
        let pairs = parts.iter().filter_map(Part::name_and_value).map(|(name, value)| {
            let (name, value) = (self.value(name, frame), self.value(value, frame));
            format!(" {name}=\"{}\"", trimmed(value.trim_matches(['"', '\''])).replace('"', "&quot;"))
        });
        pairs.collect()
    }

    fn tag_function(&mut self, name: &str, rest: &[Part], frame: &Frame<'_>) -> String {
        let content = rest.first().map(|part| self.expanded(&part.nodes, frame)).unwrap_or_default();
        let attributes = self.attributes_from(rest.get(1..).unwrap_or_default(), frame);
        match SPECIAL_TAGS.contains(&name) {
            true => self.special_tag(name, &attributes, &content),
            false => format!("<{name}{attributes}>{content}</{name}>"),
        }
    }
}
