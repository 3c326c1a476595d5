//! Reading an export into a scratch database, where it can be tried before the real one is touched.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
};

use flate2::read::GzDecoder;
use rusqlite::{Connection, ErrorCode, types::Value};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{
    Header, Heading, LARGEST_UNPACKED, cells,
    tables::{CARRIED, Layout},
};
use crate::{Pack, Reader, Result, Store, StoreError, Writer, file};

/// In bytes. The longest honest one holds a picture or a pack.
const LONGEST_LINE: u64 = 32 << 20;

/// Each message reads well after "Nothing was imported."
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("It is not a file that fablehowl exported.")]
    Foreign,
    #[error("It holds one character. Import it inside a campaign, or with `fablehowl import --into`.")]
    Character,
    #[error("It is a backup of a whole data folder. Bring it back with `fablehowl restore`.")]
    Backup,
    #[error("It has been unpacked. Use the file as it was exported, or compress it again with gzip.")]
    Unpacked,
    #[error("It was exported by a newer fablehowl. Update this one to import it.")]
    Newer,
    #[error("It is cut short. Export or copy it again.")]
    CutShort,
    #[error("It is damaged: {0}.")]
    Damaged(String),
    #[error("It is too large: a campaign may unpack to 1 GB, and each thing in it to 32 MB.")]
    TooLarge,
    /// The file is not to blame.
    #[error("It could not be unpacked in the temporary folder: {0}")]
    Scratch(String),
}

impl ImportError {
    fn scratch(cause: impl Display) -> Self {
        Self::Scratch(cause.to_string())
    }

    /// What a file that is no gzip has been taken for.
    fn mistaken(file: &[u8]) -> Self {
        let start = String::from_utf8_lossy(&file[..file.len().min(100)]).replace(char::is_whitespace, "");
        match start {
            _ if start.starts_with("SQLiteformat3") => Self::Backup,
            _ if start.contains(r#""fablehowl":"character""#) => Self::Character,
            _ if start.contains(r#""fablehowl":"campaign""#) => Self::Unpacked,
            _ => Self::Foreign,
        }
    }
}

struct Lines<'f> {
    source: BufReader<GzDecoder<&'f [u8]>>,
    number: usize,
    bytes_left: u64,
}

impl Lines<'_> {
    fn next(&mut self) -> Result<Option<Json>, ImportError> {
        let (mut line, most) = (Vec::new(), LONGEST_LINE.min(self.bytes_left));
        let read = self.source.by_ref().take(most + 1).read_until(b'\n', &mut line);
        let length = read.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ImportError::CutShort,
            _ => ImportError::Damaged(error.to_string()),
        })? as u64;
        if length > most {
            return Err(ImportError::TooLarge);
        }
        (self.number, self.bytes_left) = (self.number + 1, self.bytes_left - length);
        (length > 0).then(|| serde_json::from_slice(&line).map_err(|_| self.fault("it is not JSON"))).transpose()
    }

    fn fault(&self, cause: impl Display) -> ImportError {
        ImportError::Damaged(format!("at line {}, {cause}", self.number))
    }

    fn version(&mut self) -> Result<usize, ImportError> {
        let header = match self.next() {
            Err(ImportError::Damaged(_)) if self.number == 1 => None,
            line => line?.and_then(|line| serde_json::from_value::<Header>(line).ok()),
        };
        match header.filter(|header| header.fablehowl == "campaign" && header.version > 0) {
            Some(Header { version, .. }) if version > file::VERSION => Err(ImportError::Newer),
            Some(Header { version, .. }) => Ok(version),
            None => Err(ImportError::Foreign),
        }
    }

    fn pour(&mut self, into: &Connection, campaign: &str, new_secret: fn() -> String) -> Result<(), ImportError> {
        let mut current = None;
        while let Some(line) = self.next()? {
            match (line, &current) {
                (Json::Array(cells), Some(layout)) => {
                    let row = self.row(layout, cells, campaign, new_secret)?;
                    layout.insert(&Writer(into), row).map_err(|error| match error {
                        StoreError::Sqlite(cause)
                            if cause.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) =>
                        {
                            self.fault(cause)
                        }
                        other => ImportError::scratch(other),
                    })?;
                }
                (line, _) => {
                    let Heading { table, columns } = serde_json::from_value(line).map_err(|error| self.fault(error))?;
                    let layout = Layout::of(&Reader(into), &table).map_err(ImportError::scratch)?;
                    let fits = layout.written().map(|column| &column.name).eq(&columns) && !columns.is_empty();
                    if !fits || table.to_lowercase().starts_with("sqlite") {
                        return Err(self.fault("a table is not one of this version's"));
                    }
                    current = Some(layout);
                }
            }
        }
        Ok(())
    }

    fn row(
        &self,
        layout: &Layout,
        cells: Vec<Json>,
        campaign: &str,
        new_secret: fn() -> String,
    ) -> Result<Vec<Value>, ImportError> {
        if cells.len() != layout.written().count() {
            return Err(self.fault("a row does not match its table's columns"));
        }
        let mut cells = cells.into_iter();
        let values = layout.columns.iter().map(|column| match layout.writes(column) {
            true => (cells.next().and_then(|cell| cells::read(column, cell, new_secret)))
                .ok_or_else(|| self.fault(format!("{}.{} cannot hold that", layout.table, column.name))),
            false => Ok(campaign.to_owned().into()),
        });
        values.collect()
    }
}

/// An export in a store of its own, which is deleted when this is dropped.
pub struct Staged {
    pub store: Arc<Store>,
    campaign: String,
    _folder: TempDir,
}

impl Staged {
    /// The campaign takes this id, and its invitation and seats get secrets that nobody has.
    pub fn unpack(file: &[u8], campaign: &str, new_secret: fn() -> String) -> Result<Self, ImportError> {
        if !file.starts_with(&[0x1f, 0x8b]) {
            return Err(ImportError::mistaken(file));
        }
        let mut lines = Lines { source: BufReader::new(GzDecoder::new(file)), number: 0, bytes_left: LARGEST_UNPACKED };
        let (version, folder) = (lines.version()?, TempDir::new().map_err(ImportError::scratch)?);
        let mut scratch =
            file::create_as_of(&folder.path().join(file::FILE_NAME), version).map_err(ImportError::scratch)?;
        let transaction = scratch.transaction().map_err(ImportError::scratch)?;
        lines.pour(&transaction, campaign, new_secret)?;
        transaction.commit().map_err(ImportError::scratch)?;
        drop(scratch);

        let store = Store::open(folder.path()).map_err(ImportError::scratch)?;
        // A pack under another's hash would take its place in every later campaign.
        let is_true = |row: &rusqlite::Row<'_>| Ok(Pack::new(row.get(1)?).hash() == row.get::<_, String>(0)?);
        let packs = store.read(|reader| reader.all("SELECT hash, source FROM packs", [], is_true));
        if packs.map_err(ImportError::scratch)?.contains(&false) {
            return Err(ImportError::Damaged("a pack does not match its hash".to_owned()));
        }
        Ok(Self { store: Arc::new(store), campaign: campaign.to_owned(), _folder: folder })
    }
}

impl Writer<'_> {
    pub fn import(&self, Staged { store, campaign, .. }: &Staged) -> Result<()> {
        store.read(|staged| {
            CARRIED.iter().try_for_each(|table| {
                let layout = Layout::of(staged, table)?;
                layout.each_row(staged, campaign, |row| layout.insert(self, row))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::*;

    #[test]
    fn unpacking_stops_at_the_limit() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&b"[1]\n".repeat(1000)).unwrap();
        let file = packer.finish().unwrap();
        let mut lines = Lines { source: BufReader::new(GzDecoder::new(&file[..])), number: 0, bytes_left: 10 };
        assert!(matches!([(); 3].map(|()| lines.next()), [Ok(Some(_)), Ok(Some(_)), Err(ImportError::TooLarge)]));
    }
}
