//! `{| … |}`, a line at a time.

use super::tags::safe_attributes;
use crate::limits::DEEPEST_HTML;

#[derive(Default)]
struct Table {
    /// The colons before it.
    indent: usize,
    open_cell: Option<&'static str>,
    is_in_row: bool,
    has_rows: bool,
    /// A row is written only once it has a cell.
    row_attributes: String,
}

impl Table {
    fn end_cell(&mut self, out: &mut String) {
        out.extend(self.open_cell.take().into_iter().flat_map(|name| ["</", name, ">"]));
    }

    fn end_row(&mut self, out: &mut String) {
        self.end_cell(out);
        out.push_str(if std::mem::take(&mut self.is_in_row) { "</tr>" } else { "" });
    }

    fn end(mut self, after: &str, out: &mut String) {
        self.end_row(out);
        out.extend([if self.has_rows { "" } else { "<tr><td></td></tr>" }, "</table>", after]);
        out.push_str(&"</dd></dl>".repeat(self.indent));
    }

    fn cells(&mut self, name: &'static str, line: &str, out: &mut String) {
        for (index, cell) in line.split("||").enumerate() {
            if self.open_cell.is_some() || index > 0 {
                self.end_cell(out);
                out.push('\n');
            }
            if name != "caption" && !self.is_in_row {
                out.extend(["<tr", &std::mem::take(&mut self.row_attributes), ">\n"]);
                (self.is_in_row, self.has_rows) = (true, true);
            }
            let halves = cell.split_once('|').filter(|(before, _)| !before.contains("[[") && !before.contains("-{"));
            let (attributes, content) = halves.unwrap_or(("", cell));
            out.extend(["<", name, &safe_attributes(attributes), ">", content.trim_ascii()]);
            self.open_cell = Some(name);
        }
    }
}

pub fn convert(text: &str) -> String {
    let (mut out, mut open) = (String::with_capacity(text.len()), Vec::<Table>::new());
    for whole in text.split('\n') {
        let line = whole.trim_ascii();
        let unindented = line.trim_start_matches(':');
        if let Some(attributes) = unindented.trim_ascii_start().strip_prefix("{|") {
            let indent = DEEPEST_HTML.min(line.len() - unindented.len());
            out.extend([&"<dl><dd>".repeat(indent), "<table", &safe_attributes(attributes), ">"]);
            open.push(Table { indent, ..Table::default() });
        } else if let Some(table) = open.pop_if(|_| line.starts_with("|}")) {
            table.end(&line[2..], &mut out);
        } else {
            match (open.last_mut(), line.as_bytes()) {
                (Some(table), [b'|', b'-', ..]) => {
                    table.end_row(&mut out);
                    table.row_attributes = safe_attributes(line[1..].trim_start_matches('-'));
                }
                (Some(table), [b'|', b'+', ..]) => table.cells("caption", &line[2..], &mut out),
                (Some(table), [b'|', ..]) => table.cells("td", &line[1..], &mut out),
                (Some(table), [b'!', ..]) => table.cells("th", &line[1..].replace("!!", "||"), &mut out),
                _ => out.push_str(whole),
            }
        }
        out.push('\n');
    }
    while let Some(table) = open.pop() {
        table.end("", &mut out);
        out.push('\n');
    }
    out.pop();
    out
}
