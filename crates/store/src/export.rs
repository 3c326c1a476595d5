//! A campaign as one file: gzip around lines of JSON. A header comes first, then each table's heading and its rows.
//!
//! It holds rows as they are stored, so it needs no format of its own to keep up. Its version is the database's, and the
//! migrations bring an old one up to date.

mod cells;
mod staging;
mod tables;

use std::io::{self, BufWriter, Write};

use flate2::{Compression, write::GzEncoder};
use serde::{Deserialize, Serialize};
pub use staging::{ImportError, Staged};
use tables::{CARRIED, Layout};

use crate::{Reader, StoreError, file};

/// In bytes: a campaign's file, and what it unpacks to.
pub const LARGEST_EXPORT: usize = 200 << 20;
const LARGEST_UNPACKED: u64 = 1 << 30;

/// How an export begins, a character's too.
#[derive(Serialize, Deserialize)]
struct Header {
    fablehowl: String,
    version: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Heading {
    table: String,
    columns: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl Reader<'_> {
    /// Call it on a [frozen](crate::Store::frozen) store, so that every table is read as of one moment.
    pub fn export(&self, campaign: &str, out: impl Write) -> Result<(), ExportError> {
        let mut out = BufWriter::new(GzEncoder::new(out, Compression::fast()));
        write_line(&mut out, &Header { fablehowl: "campaign".to_owned(), version: file::VERSION })?;
        for table in CARRIED {
            let layout = Layout::of(self, table)?;
            let columns = layout.written().map(|column| column.name.clone()).collect();
            write_line(&mut out, &Heading { table: layout.table.clone(), columns })?;
            layout.each_row(self, campaign, |row| {
                let cells = layout.columns.iter().zip(row).filter(|(column, _)| layout.writes(column));
                let cells: Vec<_> = cells.map(|(column, value)| cells::written(column, value)).collect();
                write_line(&mut out, &cells)
            })?;
        }
        out.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok(())
    }
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> Result<(), ExportError> {
    serde_json::to_writer(&mut *out, line).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}
