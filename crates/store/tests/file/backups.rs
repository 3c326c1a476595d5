//! Making, thinning out and restoring backups.

use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use fablehowl_store::{CampaignRow, FILE_NAME, OpenError, Store, backups};
use rusqlite::Connection;
use tempfile::TempDir;

fn add_campaign(store: &Store, id: &str) {
    let text = || id.to_owned();
    let row = CampaignRow {
        id: text(),
        name: text(),
        game: text(),
        invitation: text(),
        archived: false,
        heroes: text(),
        played_at: 0,
    };
    store.write(move |writer| writer.add_campaign(&row, &[])).unwrap();
}

fn campaigns_in(folder: &Path) -> Vec<String> {
    let rows = Store::open(folder).unwrap().read(|reader| reader.campaigns()).unwrap();
    rows.into_iter().map(|row| row.id).rev().collect()
}

fn folder_with(campaign: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    add_campaign(&Store::open(folder.path()).unwrap(), campaign);
    folder
}

/// After the midnight that begins 2040.
fn minutes(minutes: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(2_208_988_800 + minutes * 60)
}

fn change_at(folder: &TempDir, time: SystemTime) {
    File::options().write(true).open(folder.path().join(FILE_NAME)).unwrap().set_modified(time).unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_automatic_backup_is_due_after_an_hour_and_a_change() {
    let folder = folder_with("first");
    let is_made_at = |minute| backups::make_if_due(folder.path(), minutes(minute)).unwrap().is_some();
    assert!(is_made_at(0));
    change_at(&folder, minutes(10));
    assert_eq!([59, 60, 500].map(is_made_at), [false, true, false]);
    assert_eq!(
        names_in(&folder.path().join("backups")),
        ["auto-2040-01-01T00-00-00Z.sqlite", "auto-2040-01-01T01-00-00Z.sqlite"]
    );
    // The clock is put right, and those two turn out to be from the future.
    assert!(backups::make_if_due(folder.path(), SystemTime::now()).unwrap().is_some());
    assert_eq!(backups::list(folder.path()).len(), 3);
}

#[test]
fn a_folder_with_no_campaign_gets_none() {
    let folder = TempDir::new().unwrap();
    let _running = Store::open(folder.path()).unwrap();
    assert_eq!(backups::make_if_due(folder.path(), minutes(0)).unwrap(), None);
}

#[test]
fn six_hours_seven_days_and_six_months_are_kept_and_nothing_else_is_touched() {
    let folder = folder_with("first");
    let kept = folder.path().join("backups");
    fs::create_dir(&kept).unwrap();
    let months = (5..=11).flat_map(|month| [10, 20].map(|day| format!("2039-{month:02}-{day}T12")));
    let days = (23..=30).map(|day| format!("2039-12-{day}T12"));
    let hours = (15..=23).map(|hour| format!("2039-12-31T{hour}"));
    let others = ["manual-2030-01-01T00-00-00Z.sqlite", "notes.txt", "version-1-2030-01-01T00-00-00Z.sqlite"];
    let named = |hour: &str| format!("auto-{hour}-00-00Z.sqlite");
    for name in months.chain(days).chain(hours).map(|hour| named(&hour)).chain(others.map(String::from)) {
        fs::write(kept.join(name), "").unwrap();
    }
    change_at(&folder, minutes(0));
    backups::make_if_due(folder.path(), minutes(0)).unwrap().unwrap();

    let expected = "2039-08-20T12 2039-09-20T12 2039-10-20T12 2039-11-20T12 \
        2039-12-26T12 2039-12-27T12 2039-12-28T12 2039-12-29T12 2039-12-30T12 \
        2039-12-31T19 2039-12-31T20 2039-12-31T21 2039-12-31T22 2039-12-31T23 2040-01-01T00";
    assert_eq!(names_in(&kept), expected.split(' ').map(named).chain(others.map(String::from)).collect::<Vec<_>>());
}

#[test]
fn a_damaged_file_is_never_kept_as_a_backup() {
    let folder = folder_with("first");
    let file = folder.path().join(FILE_NAME);
    // The file still opens, so only the check of the copy can find this.
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'campaigns'";
    let page: u32 = rusqlite::Connection::open(&file).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(&file).unwrap();
    bytes.chunks_mut(4096).nth(page as usize - 1).unwrap().fill(0xAA);
    fs::write(&file, bytes).unwrap();
    assert!(matches!(backups::make_if_due(folder.path(), minutes(0)), Err(OpenError::Damaged { .. })));
    assert!(matches!(backups::make(folder.path(), None), Err(OpenError::Damaged { .. })));
    assert_eq!(names_in(&folder.path().join("backups")), [""; 0]);
}

#[test]
fn a_restore_brings_back_the_backups_moment_and_keeps_what_it_replaces() {
    let (folder, crashed) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let running = Store::open(folder.path()).unwrap();
    add_campaign(&running, "first");
    let backup = backups::make(folder.path(), None).unwrap();
    add_campaign(&running, "second");
    assert!(matches!(backups::restore(folder.path(), &backup), Err(OpenError::InUse(_))));

    for name in [FILE_NAME, &format!("{FILE_NAME}-wal")] {
        fs::copy(folder.path().join(name), crashed.path().join(name)).unwrap();
    }
    let aside = backups::restore(crashed.path(), &backup).unwrap().unwrap();
    assert_eq!(campaigns_in(crashed.path()), ["first"]);
    let elsewhere = TempDir::new().unwrap();
    backups::restore(elsewhere.path(), &aside).unwrap();
    assert_eq!(campaigns_in(elsewhere.path()), ["first", "second"]);
}

#[test]
fn what_is_no_sound_backup_replaces_nothing() {
    let (folder, elsewhere) = (folder_with("first"), TempDir::new().unwrap());
    let path = |name| elsewhere.path().join(name);
    let whole = fs::read(backups::make(folder.path(), Some(&path("newer"))).unwrap()).unwrap();
    assert!(matches!(backups::make(folder.path(), Some(&path("newer"))), Err(OpenError::Exists(_))));
    Connection::open(path("newer")).unwrap().execute_batch("PRAGMA user_version=1000").unwrap();
    Connection::open(path("foreign")).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    fs::write(path("half"), &whole[..whole.len() / 2]).unwrap();
    fs::write(path("empty"), "").unwrap();
    for (name, words) in [
        ("newer", "a newer fablehowl"),
        ("foreign", "not a fablehowl database"),
        ("empty", "not a fablehowl database"),
        ("half", "is damaged"),
        ("missing", "There is no"),
    ] {
        let message = backups::restore(folder.path(), &path(name)).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains(path(name).to_str().unwrap()), "{message}");
    }
    assert_eq!(campaigns_in(folder.path()), ["first"]);
}
