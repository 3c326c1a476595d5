//! Paragraphs, lists and preformatted lines.

use crate::limits::DEEPEST_HTML;

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Nothing,
    Paragraph,
    Preformatted,
}

#[derive(Default)]
struct Blocks {
    out: String,
    within: Within,
    /// A blank line has been seen, and the next words begin a paragraph.
    is_paragraph_due: bool,
    /// The mark of each list that is open, by its present item.
    lists: Vec<u8>,
    is_in_element: bool,
    is_in_quotation: bool,
    is_in_pre: bool,
}

/// What a line's tags do to the paragraph around them.
#[derive(Default)]
struct LineTags {
    /// It has a tag inside which no paragraphs are made.
    opens: bool,
    /// It has one after which they are.
    closes: bool,
    opens_pre: bool,
    closes_pre: bool,
    quotation: Option<bool>,
}

impl LineTags {
    fn of(line: &str) -> Self {
        let mut found = Self::default();
        for tag in line.split('<').skip(1) {
            let (tag, is_end) = tag.strip_prefix('/').map_or((tag, false), |tag| (tag, true));
            let name = &tag[..tag.bytes().take_while(u8::is_ascii_alphanumeric).count()];
            let opens = match name {
                "table" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "pre" | "p" | "ul" | "ol" | "dl" => !is_end,
                "td" | "th" => is_end,
                "tr" | "caption" | "dt" | "dd" | "li" => true,
                "center" | "blockquote" | "div" | "hr" => false,
                _ => continue,
            };
            *(if opens { &mut found.opens } else { &mut found.closes }) = true;
            match name {
                "pre" if is_end => found.closes_pre = true,
                "pre" => found.opens_pre = true,
                "blockquote" => found.quotation = Some(!is_end),
                _ => {}
            }
        }
        found
    }
}

fn list_and_item(mark: u8) -> (&'static str, &'static str) {
    match mark {
        b'*' => ("ul", "li"),
        b'#' => ("ol", "li"),
        b';' => ("dl", "dt"),
        _ => ("dl", "dd"),
    }
}

/// A term ends at its first colon that is inside no element.
fn term_and_definition(line: &str) -> Option<(&str, &str)> {
    let (mut depth, mut is_in_tag) = (0_usize, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b':' if depth == 0 && !is_in_tag => return Some((&line[..at], &line[at + 1..])),
            b'>' => is_in_tag = false,
            b'<' => {
                let tag = &line[at + 1..];
                is_in_tag = true;
                if tag.starts_with('/') {
                    depth = depth.saturating_sub(1);
                } else if !["br", "hr", "wbr", "img"].iter().any(|void| tag.starts_with(void)) {
                    depth += 1;
                }
            }
            _ => {}
        }
    }
    None
}

pub fn convert(text: &str) -> String {
    let mut blocks = Blocks { out: String::with_capacity(text.len() * 5 / 4), ..Blocks::default() };
    for line in text.split('\n') {
        let marks = line.bytes().take(DEEPEST_HTML).take_while(|byte| b"*#:;".contains(byte)).count();
        if marks > 0 && !blocks.is_in_pre {
            blocks.item(&line.as_bytes()[..marks], &line[marks..]);
        } else {
            blocks.close_lists_to(0);
            blocks.line(line);
        }
    }
    blocks.close_lists_to(0);
    blocks.enter(Within::Nothing);
    blocks.out
}

impl Blocks {
    /// Ends the paragraph that is open, and begins another.
    fn enter(&mut self, next: Within) {
        let tags = |within| match within {
            Within::Nothing => ("", ""),
            Within::Paragraph => ("<p>", "</p>\n"),
            Within::Preformatted => ("<pre>", "</pre>\n"),
        };
        self.out.extend([tags(self.within).1, tags(next).0]);
        (self.within, self.is_paragraph_due) = (next, false);
    }

    fn close_lists_to(&mut self, depth: usize) {
        for (list, item) in self.lists.drain(depth..).rev().map(list_and_item) {
            self.out.extend(["</", item, "></", list, ">\n"]);
        }
    }

    fn next_item(&mut self, mark: u8) {
        if let Some(last) = self.lists.last_mut() {
            self.out.extend(["</", list_and_item(*last).1, ">\n<", list_and_item(mark).1, ">"]);
            *last = mark;
        }
    }

    fn item(&mut self, marks: &[u8], mut text: &str) {
        self.enter(Within::Nothing);
        let kind = |mark: &u8| if *mark == b';' { b':' } else { *mark };
        let is_sibling = marks.iter().map(kind).eq(self.lists.iter().map(kind));
        // Unless it follows its like, a term begins a list of its own.
        let shared = marks.iter().zip(&self.lists).take_while(|(new, old)| is_sibling || **new == kind(old)).count();
        self.close_lists_to(shared);
        if shared == marks.len() {
            self.next_item(marks[shared - 1]);
        } else if self.lists.last() == Some(&b';') {
            self.next_item(b':');
        }
        for (depth, &mark) in marks.iter().enumerate().skip(shared.min(marks.len() - 1)) {
            if depth >= shared {
                let (list, item) = list_and_item(mark);
                self.out.extend(["\n<", list, "><", item, ">"]);
                self.lists.push(mark);
            }
            if let Some((term, definition)) = (mark == b';').then(|| term_and_definition(text)).flatten() {
                self.out.push_str(term.trim_ascii());
                self.next_item(b':');
                text = definition;
            }
        }
        self.out.push_str(text.trim_ascii());
    }

    fn line(&mut self, mut line: &str) {
        let (tags, is_blank) = (LineTags::of(line), line.trim_ascii().is_empty());
        if tags.opens || tags.closes {
            self.enter(Within::Nothing);
            self.is_in_pre = (self.is_in_pre || tags.opens_pre) && !tags.closes_pre;
            self.is_in_quotation = tags.quotation.unwrap_or(self.is_in_quotation);
            self.is_in_element = !tags.closes;
        } else if self.is_in_element || self.is_in_pre {
            // Its lines stay as they are.
        } else if line.starts_with(' ') && (!is_blank || self.within == Within::Preformatted) && !self.is_in_quotation {
            if self.within != Within::Preformatted {
                self.enter(Within::Preformatted);
            }
            line = &line[1..];
        } else if is_blank && !self.is_paragraph_due {
            if self.within == Within::Preformatted {
                self.enter(Within::Nothing);
            }
            self.is_paragraph_due = true;
            return;
        } else if self.is_paragraph_due || self.within != Within::Paragraph {
            self.enter(Within::Paragraph);
            self.out.push_str(if is_blank { "<br>" } else { "" });
        }
        self.out.extend([line, "\n"]);
    }
}
