//! The last word on a page's HTML is ammonia's, which also balances its tags as a browser would.

use std::{borrow::Cow, collections::HashMap, sync::LazyLock};

use ammonia::Builder;

use super::{Renderer, external::PROTOCOLS, headings::ID_PREFIX, tags};
use crate::limits::DEEPEST_HTML;

/// With no more tags than this, no nesting is costly.
const FEW_TAGS: usize = 500;
/// HTML opens these again in every later block until they are closed.
const LASTING: [&str; 13] = ["a", "b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"];
const MOST_LASTING: usize = 12;

static SANITISER: LazyLock<Builder<'static>> = LazyLock::new(|| {
    let mut builder = Builder::empty();
    builder
        .tags(tags::ALLOWED.into_iter().chain(["a", "img", "tbody"]).collect())
        .generic_attributes(tags::ATTRIBUTES.into())
        .tag_attributes(HashMap::from([("a", ["href", "rel"].into()), ("img", ["src", "alt"].into())]))
        .url_schemes(PROTOCOLS.iter().filter_map(|it| Some(it.split_once(':')?.0)).collect())
        .link_rel(None)
        .id_prefix(Some(ID_PREFIX));
    builder
});

impl Renderer<'_> {
    pub(super) fn clean(&mut self, html: &str) -> String {
        SANITISER.clean(&self.shallow(html)).to_string()
    }

    /// Leaves out tags that lie too deep, since an HTML parser's work grows with the square of the depth.
    fn shallow<'h>(&mut self, html: &'h str) -> Cow<'h, str> {
        if html.bytes().filter(|byte| *byte == b'<').count() <= FEW_TAGS {
            return html.into();
        }
        let (mut pieces, mut open) = (html.split('<'), Open::default());
        let mut out = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (tag, is_end) = piece.strip_prefix('/').map_or((piece, false), |tag| (tag, true));
            let name = &tag[..tag.bytes().take_while(u8::is_ascii_alphanumeric).count()];
            if is_end {
                open.close(name);
            } else if !open.admit(name) {
                self.notice("This page's markup is nested too deeply, so some of it was left out.");
                out.push_str(piece.split_once('>').map_or("", |(_, text)| text));
                continue;
            }
            out.extend(["<", piece]);
        }
        out.into()
    }
}

/// The elements that a browser may have open. It errs towards too many.
#[derive(Default)]
struct Open<'h>(Vec<&'h str>);

impl<'h> Open<'h> {
    fn admit(&mut self, name: &'h str) -> bool {
        match name {
            "br" | "hr" | "wbr" | "img" => return true,
            "td" | "th" => ["td", "th"].into_iter().for_each(|cell| self.close(cell)),
            "tr" | "p" => self.close(name),
            "li" => drop(self.0.pop_if(|last| *last == "li")),
            "dd" | "dt" => drop(self.0.pop_if(|last| matches!(*last, "dd" | "dt"))),
            _ => {}
        }
        let lasting = || self.0.iter().filter(|it| LASTING.contains(it)).count();
        let has_room = self.0.len() < DEEPEST_HTML && !(LASTING.contains(&name) && lasting() >= MOST_LASTING);
        self.0.extend(has_room.then_some(name));
        has_room
    }

    fn close(&mut self, name: &str) {
        let Some(at) = self.0.iter().rposition(|it| *it == name || *it == "table").filter(|at| self.0[*at] == name)
        else {
            return;
        };
        match name {
            "td" | "th" | "caption" => self.0.truncate(at),
            "table" | "tr" | "div" | "center" | "blockquote" | "ul" | "ol" | "dl" => self.close_block(at),
            "p" | "li" | "dd" | "dt" if self.0[at + 1..].iter().all(|it| *it == "span" || LASTING.contains(it)) => {
                self.close_block(at);
            }
            _ if at + 1 == self.0.len() || LASTING.contains(&name) => drop(self.0.remove(at)),
            _ => {}
        }
    }

    fn close_block(&mut self, at: usize) {
        let inside = self.0.split_off(at);
        self.0
            .extend(inside.into_iter().take_while(|it| !matches!(*it, "td" | "th")).filter(|it| LASTING.contains(it)));
    }
}
