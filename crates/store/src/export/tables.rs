//! Which rows and columns belong to a campaign's export. The rest is read from the schema.

use rusqlite::{params_from_iter, types::Value};

use crate::{Reader, Result, StoreError, Writer};

/// Each comes after those that it refers to. Apart from the first two, each has a `campaign` column.
pub const CARRIED: &[&str] = &[
    "campaigns",
    "packs",
    "campaign_packs",
    "used_packs",
    "desks",
    "steps",
    "log",
    "milestones",
    "snapshots",
    "seats",
    "drafts",
    "writings",
    "portraits",
    "backdrops",
    "place_pictures",
    "chat",
    "encounters",
    "wiki_sites",
    "carried_wiki_pages",
    "carried_wiki_revisions",
    "carried_wiki_pictures",
];

/// Written as empty text, and made anew by an import. A null stays null.
const SECRETS: [&str; 2] = ["invitation", "fingerprint"];

pub struct Column {
    pub name: String,
    pub is_blob: bool,
}

impl Column {
    pub fn is_secret(&self) -> bool {
        SECRETS.contains(&self.name.as_str())
    }
}

pub struct Layout {
    pub table: String,
    /// Without a row number, which counts other campaigns' rows too. Keeping the order keeps what it says.
    pub columns: Vec<Column>,
}

impl Layout {
    /// A table that is not there has no columns.
    pub fn of(reader: &Reader<'_>, table: &str) -> Result<Self> {
        let sql = "SELECT name, type = 'BLOB' FROM pragma_table_info(?1)
                   WHERE NOT (pk AND type = 'INTEGER' AND (SELECT max(pk) FROM pragma_table_info(?1)) = 1)";
        let columns = reader.all(sql, [table], |row| Ok(Column { name: row.get(0)?, is_blob: row.get(1)? }))?;
        Ok(Self { table: table.to_owned(), columns })
    }

    /// Whether the file has it. The campaign's id is the importer's to give.
    pub fn writes(&self, column: &Column) -> bool {
        column.name != if self.table == "campaigns" { "id" } else { "campaign" }
    }

    pub fn written(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| self.writes(column))
    }

    fn names(&self) -> String {
        self.columns.iter().map(|column| format!("\"{}\"", column.name)).collect::<Vec<_>>().join(", ")
    }

    fn selection(&self, reader: &Reader<'_>) -> Result<String> {
        Ok(match self.table.as_str() {
            "campaigns" => "id = ?1".to_owned(),
            "packs" => {
                let sql = "SELECT format('SELECT \"%w\" FROM \"%w\" WHERE campaign = ?1', key.\"from\", list.name)
                           FROM pragma_table_list AS list, pragma_foreign_key_list(list.name) AS key
                           WHERE key.\"table\" = 'packs'";
                let uses: Vec<String> = reader.all(sql, [], |row| row.get(0))?;
                format!("hash IN ({}) ORDER BY hash", uses.join(" UNION "))
            }
            // A view has an order of its own.
            table => {
                match reader.first("SELECT wr OR type = 'view' FROM pragma_table_list(?)", [table], |row| row.get(0))? {
                    Some(true) => "campaign = ?1".to_owned(),
                    _ => "campaign = ?1 ORDER BY rowid".to_owned(),
                }
            }
        })
    }

    pub fn each_row<E: From<StoreError>>(
        &self,
        reader: &Reader<'_>,
        campaign: &str,
        mut take: impl FnMut(Vec<Value>) -> Result<(), E>,
    ) -> Result<(), E> {
        let sql = format!("SELECT {} FROM \"{}\" WHERE {}", self.names(), self.table, self.selection(reader)?);
        let mut statement = reader.0.prepare(&sql).map_err(StoreError::from)?;
        let rows = statement.query_map([campaign], |row| (0..self.columns.len()).map(|at| row.get(at)).collect());
        rows.map_err(StoreError::from)?.try_for_each(|row| take(row.map_err(StoreError::from)?))
    }

    pub fn insert(&self, writer: &Writer<'_>, row: Vec<Value>) -> Result<()> {
        // Campaigns share packs.
        let verb = if self.table == "packs" { "INSERT OR IGNORE" } else { "INSERT" };
        let blanks = vec!["?"; self.columns.len()].join(", ");
        writer
            .run(&format!("{verb} INTO \"{}\" ({}) VALUES ({blanks})", self.table, self.names()), params_from_iter(row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Store;

    /// Each with the reason.
    const LEFT_OUT: &[(&str, &str)] = &[
        ("settings", "They are the installation's."),
        ("host_keys", "They are the installation's, and secret."),
        ("reclaims", "A request for a seat is a secret in a browser that talks to the old server."),
        ("command_keys", "Nobody resends a command to a campaign with another id."),
        ("wiki_pages", "Its view carries it."),
        ("wiki_revisions", "Its view carries it."),
        ("wiki_texts", "The view of revisions carries it."),
        ("wiki_pictures", "Its view carries it."),
        ("wiki_staged", "It is an import that has not ended."),
        ("wiki_faces", "It is made again from the pages."),
        ("wiki_links", "It is made again from the pages."),
        ("wiki_search", "It is made again from the pages."),
        ("wiki_seen", "It is a view of the faces."),
    ];

    fn with_a_schema<T>(query: impl FnOnce(&Reader<'_>) -> Result<T>) -> T {
        let folder = tempfile::tempdir().unwrap();
        Store::open(folder.path()).unwrap().read(query).unwrap()
    }

    #[test]
    fn p12_every_table_is_exported_or_left_out_on_purpose() {
        let sql = "SELECT name FROM pragma_table_list WHERE type != 'shadow' AND name NOT LIKE 'sqlite%' ORDER BY name";
        let tables: Vec<String> = with_a_schema(|reader| reader.all(sql, [], |row| row.get(0)));
        let mut named: Vec<_> = CARRIED.iter().chain(LEFT_OUT.iter().map(|(table, _)| table)).copied().collect();
        named.sort_unstable();
        assert_eq!(tables, named, "Add a new table to CARRIED or to LEFT_OUT.");
    }

    #[test]
    fn a_campaign_can_be_imported_beside_itself() {
        for (place, table) in CARRIED.iter().enumerate().skip(2).filter(|(_, it)| !it.starts_with("carried_")) {
            let sql = "SELECT list.name FROM pragma_index_list(?) AS list WHERE list.\"unique\" AND NOT EXISTS
                       (SELECT 1 FROM pragma_index_info(list.name) WHERE name IN ('campaign', 'fingerprint'))";
            let shared: Vec<String> = with_a_schema(|reader| reader.all(sql, [table], |row| row.get(0)));
            assert!(shared.is_empty(), "{shared:?} must include the campaign.");

            let sql = "SELECT \"table\", \"from\" FROM pragma_foreign_key_list(?) WHERE seq = 0";
            let keys: Vec<(String, String)> = with_a_schema(|reader| reader.all(sql, [table], |row| row.try_into()));
            assert!(keys.iter().any(|(_, first)| first == "campaign"), "{table} must refer to its campaign.");
            for (other, first) in keys {
                assert!(CARRIED[..=place].contains(&other.as_str()), "{other} must be carried before {table}.");
                assert!(first == "campaign" || other == "packs", "{table}.{first} must be keyed by campaign.");
            }
        }
    }
}
