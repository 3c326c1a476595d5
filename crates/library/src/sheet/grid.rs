//! A CSV file as rows of text, under the row that has the headings.

use fablehowl_rules::pack::PackFile;

use crate::Slip;

const LARGEST_FILE: usize = 4 << 20;
const MOST_ROWS: usize = 2000;
/// The headings are looked for this far down, since a title may stand over them.
const LAST_ROW_OF_HEADINGS: usize = 20;

pub(super) struct Row {
    /// As a spreadsheet counts them, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", String::as_str)
    }
}

pub(super) struct Grid {
    pub delimiter: u8,
    pub headings: Row,
    /// Those that are not empty.
    pub rows: Vec<Row>,
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).map(move |record| {
        // The reader passes over blank lines, which a spreadsheet shows as rows.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[from..].iter().take_while(|byte| **byte == b'\n').count();
        Row { number, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    })
}

impl Grid {
    pub fn read(PackFile { path, text }: &PackFile) -> Result<Self, Slip> {
        let refuse = |message: &str| Slip::at(path, message);
        if text.len() > LARGEST_FILE {
            return Err(refuse(&format!("A spreadsheet holds at most {} MB.", LARGEST_FILE >> 20)));
        }
        if text.contains('\0') {
            return Err(refuse("This is not CSV text. Save it as \"CSV UTF-8\"."));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let has_headings = |row: &Row| row.cells.iter().any(|it| ["name", "id"].contains(&it.to_lowercase().as_str()));
        let found = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
            Some((delimiter, rows(&text, delimiter).take(LAST_ROW_OF_HEADINGS).find(has_headings)?))
        });
        let (delimiter, headings) =
            found.min_by_key(|(_, row)| (row.number, usize::MAX - row.cells.len())).ok_or_else(|| {
                refuse("No row of headings has a \"name\" column. Cells are parted by commas, semicolons or tabs.")
            })?;
        // Within a quotation that is never closed, this last line becomes part of a cell.
        let ended = text + "\n\0";
        let is_filled = |row: &Row| row.number > headings.number && row.cells.iter().any(|cell| !cell.is_empty());
        let mut rows: Vec<Row> = rows(&ended, delimiter).filter(is_filled).take(MOST_ROWS + 2).collect();
        if rows.len() > MOST_ROWS + 1 {
            return Err(refuse(&format!("A spreadsheet holds at most {MOST_ROWS} rows.")));
        }
        match rows.pop() {
            Some(last) if last.cells != ["\0"] => {
                Err(Slip::at(format!("{path}, row {}", last.number), "A quotation mark here is never closed."))
            }
            _ if rows.is_empty() => Err(refuse("There are no rows under the headings.")),
            _ => Ok(Self { delimiter, headings, rows }),
        }
    }
}
