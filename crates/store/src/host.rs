//! What belongs to the whole program: its settings and the host's keys.

use crate::{Reader, Result, Writer};

impl Reader<'_> {
    /// A random name that this data folder keeps for good.
    pub fn installation(&self) -> Result<String> {
        Ok(self.setting("installation")?.unwrap_or_default())
    }

    pub fn is_open_to_phones(&self) -> Result<bool> {
        Ok(self.setting("open_to_phones")?.is_some_and(|value| value == "true"))
    }

    pub fn is_host_key(&self, fingerprint: &str) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM host_keys WHERE fingerprint = ?", [fingerprint], |_| Ok(()))?.is_some())
    }

    fn setting(&self, name: &str) -> Result<Option<String>> {
        self.first("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0))
    }
}

impl Writer<'_> {
    pub fn set_open_to_phones(&self, open: bool) -> Result<()> {
        self.run("REPLACE INTO settings VALUES ('open_to_phones', ?)", [open.to_string()])
    }

    pub fn add_host_key(&self, fingerprint: &str) -> Result<()> {
        self.run("INSERT INTO host_keys VALUES (?)", [fingerprint])
    }

    pub fn drop_host_keys(&self) -> Result<()> {
        self.run("DELETE FROM host_keys", [])
    }
}
