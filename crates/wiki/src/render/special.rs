//! Tags whose content is not wikitext.

use super::{
    Renderer,
    links::address,
    tags::{read_attributes, safe_attributes},
};
use crate::{Namespace, Title, escape};

impl Renderer<'_> {
    /// Gives a marker.
    pub(crate) fn special_tag(&mut self, name: &str, attributes: &str, content: &str) -> String {
        let options = read_attributes(attributes);
        let option = |wanted: &str| options.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        let html = match name {
            "nowiki" => return self.markers.inline(escape::without_tags(content)),
            "roll" => {
                let html = format!("<span class=\"roll\">{}</span>", escape::without_tags(content.trim()));
                return self.markers.inline(html);
            }
            "pre" => {
                let text = escape::without_tags(&without_nowiki_pairs(content));
                format!("<pre{}>{}</pre>", safe_attributes(attributes), self.markers.inline(text))
            }
            "gallery" => self.gallery(option("caption"), content),
            "statblock" => self.stat_block(content.trim()),
            _ => self.category_tree(content.trim(), &option),
        };
        self.markers.block(html)
    }

    /// A link, which whoever knows the game replaces with the block. A bare name is an entry of the library.
    fn stat_block(&mut self, name: &str) -> String {
        let has_kind = ["Character:", "Library:"].iter().any(|it| escape::strip_prefix_in_any_case(name, it).is_some());
        let target = if has_kind { name.to_owned() } else { format!("Library:{name}") };
        let Some(title) = Title::parse(&target, Namespace::MAIN, self.site).filter(|_| !name.is_empty()) else {
            return self.error("A stat block needs the name of a character, or of an entry in the library.");
        };
        let html =
            format!("<div class=\"stat-block\"><a href=\"{}\">{}</a></div>", address(&title), escape::inert(name));
        self.facts.shown.insert(title);
        html
    }
}

fn without_nowiki_pairs(mut text: &str) -> String {
    let mut out = String::new();
    while let Some((before, rest)) = text.split_once("<nowiki>")
        && let Some((inside, after)) = rest.split_once("</nowiki>")
    {
        out.extend([before, inside]);
        text = after;
    }
    out + text
}
