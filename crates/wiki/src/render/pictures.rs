//! `[[File:Map.png|thumb|A caption]]`, and galleries.

use super::{Renderer, links::address};
use crate::{Namespace, Title, escape};

const THUMBNAIL_WIDTH: u16 = 300;
const IGNORED: &str = "border frameless upright baseline sub super top text-top middle bottom text-bottom";
const IGNORED_WITH_A_VALUE: [&str; 4] = ["upright", "class", "lang", "page"];

#[derive(Default)]
struct Look<'t> {
    is_framed: bool,
    side: Option<&'t str>,
    width: Option<u16>,
    height: Option<u16>,
    alt: Option<&'t str>,
    link: Option<&'t str>,
    caption: &'t str,
}

impl<'t> Look<'t> {
    fn read(options: &'t str) -> Self {
        let mut look = Self::default();
        for option in options.split('|').map(str::trim) {
            let size = option.strip_suffix("px").map(|it| it.trim().split_once('x').unwrap_or((it.trim(), "")));
            let size = size.map(|(width, height)| (width.parse().ok(), height.parse().ok()));
            match (option, option.split_once('='), size) {
                ("thumb" | "thumbnail" | "frame" | "framed", ..) => look.is_framed = true,
                ("left" | "right" | "center" | "none", ..) => look.side = Some(option),
                ("centre", ..) => look.side = Some("center"),
                (_, Some(("alt", words)), _) => look.alt = Some(words),
                (_, Some(("link", target)), _) => look.link = Some(target),
                (_, Some((name, _)), _) if IGNORED_WITH_A_VALUE.contains(&name) => {}
                (.., Some(size)) if size != (None, None) => (look.width, look.height) = size,
                _ if IGNORED.split(' ').any(|it| it == option) => {}
                _ => look.caption = option,
            }
        }
        look
    }
}

impl Renderer<'_> {
    /// Gives a marker.
    pub(super) fn picture(&mut self, file: &Title, options: &str) -> String {
        let options = self.inline(options);
        let look = Look::read(&options);
        let picture = self.bare_picture(file, &look);
        let html = match (look.is_framed, look.side) {
            (true, side) => {
                let (side, width) = (side.unwrap_or("right"), look.width.unwrap_or(THUMBNAIL_WIDTH));
                let caption = format!("<div class=\"caption\">{}</div>", look.caption);
                format!("<div class=\"thumb float-{side}\" style=\"width:{width}px\">{picture}{caption}</div>")
            }
            (false, Some(side)) => format!("<div class=\"float-{side}\">{picture}</div>"),
            (false, None) => picture,
        };
        self.markers.block(html.replace('\n', " "))
    }

    fn bare_picture(&mut self, file: &Title, look: &Look<'_>) -> String {
        self.facts.shown.insert(file.clone());
        let linked = look.link.and_then(|target| Title::parse(target, Namespace::MAIN, self.site));
        self.facts.links.extend(linked.clone());
        let caption = escape::plain(&self.markers.restore(look.caption));
        let Some(source) = self.depend_on(file).then(|| self.source.picture(file)).flatten() else {
            self.track("Pages with broken file links");
            let label = if look.is_framed || caption.is_empty() { file.as_str() } else { &caption };
            return format!("<a class=\"new\" href=\"{}\">{}</a>", address(file), escape::inert(label));
        };
        let alt = look.alt.map_or(caption, |alt| escape::plain(&self.markers.restore(alt)));
        let alt = escape::inert(if alt.is_empty() { file.name() } else { &alt });
        let size = match (look.width, look.height) {
            (Some(width), _) => format!(" width=\"{width}\""),
            (None, Some(height)) => format!(" style=\"max-height:{height}px\""),
            (None, None) => String::new(),
        };
        let image = format!("<img src=\"{}\" alt=\"{alt}\"{size}>", escape::inert(&source));
        match look.link {
            Some("") => image,
            _ => format!("<a href=\"{}\">{image}</a>", address(linked.as_ref().unwrap_or(file))),
        }
    }

    pub(super) fn gallery(&mut self, caption: Option<&str>, lines: &str) -> String {
        let mut html = "<ul class=\"gallery\">".to_owned();
        html.extend(caption.map(|caption| format!("<li class=\"caption\">{}</li>", escape::inert(caption))));
        for line in lines.lines() {
            let (name, options) = line.split_once('|').unwrap_or((line, ""));
            let Some(file) = Title::parse(name, Namespace::FILE, self.site) else { continue };
            let options = self.safe_tags(options);
            let options = self.inline(&options);
            let look = Look::read(&options);
            let picture = self.bare_picture(&file, &Look { caption: &escape::inert(file.name()), ..look });
            html.push_str(&format!("<li>{picture}<div class=\"caption\">{}</div></li>", look.caption));
        }
        html + "</ul>"
    }
}
