//! Copies of the whole file: hourly, before a migration and on request, and putting one back.
//!
//! A copy is named `KIND-STAMP.sqlite`. It gets its name only once it is whole, checked and on disk.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use jiff::Timestamp;
use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
};

use crate::{FILE_NAME, OpenError, file};

const FOLDER_NAME: &str = "backups";
const AUTOMATIC: &str = "auto-";
const INTERVAL: Duration = Duration::from_secs(3600);
/// The newest automatic copy is kept of each of the last so many hours, days and months that have one. A period is told
/// by so many characters of the stamp.
const KEPT: [(usize, usize); 3] = [(6, "2030-12-31T23".len()), (7, "2030-12-31".len()), (6, "2030-12".len())];

/// In UTC, so that later ones sort later.
fn stamp(time: SystemTime) -> String {
    Timestamp::try_from(time).unwrap_or_default().strftime("%Y-%m-%dT%H-%M-%SZ").to_string()
}

fn place(folder: &Path, kind: &str, now: SystemTime) -> Result<PathBuf, OpenError> {
    let backups = folder.join(FOLDER_NAME);
    fs::create_dir_all(&backups).map_err(|error| OpenError::not_written(&backups, &error))?;
    Ok(backups.join(format!("{kind}{}.sqlite", stamp(now))))
}

/// The data folder's backups, oldest first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder.join(FOLDER_NAME)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = files.filter(|path| path.is_file() && stamp_of(path).is_some()).collect();
    files.sort_by(|one, other| stamp_of(one).cmp(&stamp_of(other)));
    files
}

fn stamp_of(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?.strip_suffix(".sqlite")?;
    let stamp = name.get(name.len().checked_sub("2030-12-31T23-59-59Z".len())?..)?;
    (stamp.is_ascii() && stamp.starts_with('2') && stamp.ends_with('Z')).then_some(stamp)
}

/// Makes a backup whether or not a server is running, by default in the data folder. It never replaces a file.
pub fn make(folder: &Path, to: Option<&Path>) -> Result<PathBuf, OpenError> {
    let (file, now) = (folder.join(FILE_NAME), SystemTime::now());
    let source = file::open_existing(&file)?;
    let to = match to {
        Some(to) if to.is_dir() => to.join(format!("fablehowl-{}.sqlite", stamp(now))),
        Some(to) => to.to_owned(),
        None => place(folder, "manual-", now)?,
    };
    if to.exists() {
        return Err(OpenError::Exists(to));
    }
    copy(&source, &file, &to.with_added_extension("part"), &to)?;
    Ok(to)
}

/// Makes an automatic backup if the last is an hour old and the file has changed since, and then thins out the old ones.
pub fn make_if_due(folder: &Path, now: SystemTime) -> Result<Option<PathBuf>, OpenError> {
    let file = folder.join(FILE_NAME);
    // Those from the future were made by a wrong clock. They count for nothing, and are left alone.
    let automatic = || {
        let is_ours =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(AUTOMATIC));
        let past = list(folder).into_iter().filter(is_ours).filter(|path| stamp_of(path) <= Some(&stamp(now)));
        past.rev().collect::<Vec<_>>()
    };
    let changed =
        [&file, &beside(&file, "-wal")].into_iter().filter_map(|it| it.metadata().ok()?.modified().ok()).max();
    if let Some(last) = automatic().first().and_then(|path| stamp_of(path))
        && (*last > *stamp(now - INTERVAL) || changed.is_some_and(|changed| *stamp(changed) < *last))
    {
        return Ok(None);
    }
    let source = file::open_existing(&file)?;
    // An empty folder's copies must not push out the ones that someone is about to look for.
    let is_used = source.query_row("SELECT EXISTS (SELECT 1 FROM campaigns)", [], |row| row.get::<_, bool>(0));
    if !is_used.map_err(|error| file::explain(&file, &error))? {
        return Ok(None);
    }
    let to = place(folder, AUTOMATIC, now)?;
    copy(&source, &file, &to.with_file_name("auto.part"), &to)?;
    for old in spare(&automatic()) {
        fs::remove_file(old).map_err(|error| OpenError::not_written(old, &error))?;
    }
    Ok(Some(to))
}

fn spare(newest_first: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    let kept = KEPT.iter().flat_map(|&(count, length)| {
        let period = move |path: &Path| stamp_of(path).map(|stamp| stamp[..length].to_owned());
        newest_first.chunk_by(move |one, other| period(one) == period(other)).take(count).map(|group| &group[0])
    });
    let kept: Vec<_> = kept.collect();
    newest_first.iter().filter(move |path| !kept.contains(path))
}

pub(crate) fn make_before_migrating(source: &Connection, file: &Path, version: usize) -> Result<(), OpenError> {
    let to = place(file.parent().unwrap_or(file), &format!("version-{version}-"), SystemTime::now())?;
    copy(source, file, &to.with_file_name("version.part"), &to)
}

/// Puts a backup in the place of the data folder's file. If there was one, gives the folder that now holds it,
/// which serves as a backup too.
pub fn restore(folder: &Path, backup: &Path) -> Result<Option<PathBuf>, OpenError> {
    let _lock = file::lock(folder)?;
    let backup = &if backup.is_dir() { backup.join(FILE_NAME) } else { backup.to_owned() };
    let (file, ready) = (folder.join(FILE_NAME), folder.join("restored.part"));
    copy(&file::open_existing(backup)?, backup, &folder.join("restoring.part"), &ready)?;

    // The present file may be damaged, so it is kept byte for byte, with its log.
    let parts = [file.clone(), beside(&file, "-wal"), beside(&file, "-shm")];
    let aside = file.exists().then(|| place(folder, "replaced-", SystemTime::now())).transpose()?;
    let aside = aside.map(|path| path.with_extension(""));
    let swap = || -> io::Result<()> {
        if let Some(aside) = &aside {
            fs::create_dir(aside)?;
            for part in parts[..2].iter().filter(|part| part.exists()) {
                let kept = aside.join(part.file_name().unwrap_or_default());
                fs::copy(part, &kept)?;
                File::options().write(true).open(kept)?.sync_all()?;
            }
        }
        // A log that was left would be played into the restored file.
        parts[1..].iter().filter(|part| part.exists()).try_for_each(fs::remove_file)?;
        fs::rename(&ready, &file)
    };
    swap().map_err(|error| OpenError::not_written(&file, &error)).inspect_err(|_| drop(fs::remove_file(&ready)))?;
    Ok(aside)
}

fn beside(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Copies the database `from` as of one moment, by way of the file `part`.
fn copy(source: &Connection, from: &Path, part: &Path, to: &Path) -> Result<(), OpenError> {
    let not_written = |error| match file::explain(from, &error) {
        damaged @ OpenError::Damaged { .. } => damaged,
        OpenError::DiskFull(_) => OpenError::DiskFull(to.to_owned()),
        _ => OpenError::NotWritten { file: to.to_owned(), cause: error.to_string() },
    };
    let copied = (|| {
        // The file holds invitations and the GM's secrets.
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create(true).truncate(true).open(part).map_err(|it| OpenError::not_written(to, &it))?;
        let mut copy = Connection::open(part).map_err(not_written)?;
        copy.execute_batch("PRAGMA journal_mode=OFF").map_err(not_written)?;
        // All pages in one step, which holds up no writer and is never restarted by one.
        if Backup::new(source, &mut copy).and_then(|backup| backup.step(-1)).map_err(not_written)? != StepResult::Done {
            return Err(OpenError::NotWritten { file: to.to_owned(), cause: "the database stayed busy".to_owned() });
        }
        drop(copy);
        let copy = Connection::open(part).map_err(not_written)?;
        file::check(&copy, from)?;
        // So that it is one file, which opens on a read-only disk too.
        copy.execute_batch("PRAGMA journal_mode=DELETE").map_err(not_written)?;
        drop(copy);
        let synced = File::options().write(true).open(part).and_then(|file| file.sync_all());
        synced.and_then(|()| fs::rename(part, to)).map_err(|error| OpenError::not_written(to, &error))
    })();
    copied.inspect_err(|_| drop(fs::remove_file(part)))
}
