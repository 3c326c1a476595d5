//! Opening a data folder. The log is tested through the server, with real campaigns.

mod backups;

use std::fs;

use fablehowl_store::{FILE_NAME, OpenError, Store};
use rusqlite::Connection;
use tempfile::TempDir;

fn used_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    Store::open(folder.path()).unwrap().write(|writer| writer.add_host_key("kept")).unwrap();
    folder
}

fn refusal_that_leaves_the_file_alone(folder: &TempDir) -> OpenError {
    let file = folder.path().join(FILE_NAME);
    let before = fs::read(&file).unwrap();
    let refusal = Store::open(folder.path()).err().unwrap();
    assert!(fs::read(&file).unwrap() == before);
    refusal
}

#[test]
fn after_a_clean_stop_the_one_file_holds_everything() {
    let (folder, copy) = (used_folder(), TempDir::new().unwrap());
    fs::copy(folder.path().join(FILE_NAME), copy.path().join(FILE_NAME)).unwrap();
    assert!(Store::open(copy.path()).unwrap().read(|reader| reader.is_host_key("kept")).unwrap());
}

#[test]
fn a_newer_file_is_refused_untouched() {
    let folder = used_folder();
    let newer = "PRAGMA journal_mode=DELETE; PRAGMA user_version=1000";
    Connection::open(folder.path().join(FILE_NAME)).unwrap().execute_batch(newer).unwrap();
    assert!(matches!(refusal_that_leaves_the_file_alone(&folder), OpenError::Newer(_)));
}

#[test]
fn a_damaged_file_is_refused_untouched() {
    let folder = used_folder();
    let file = folder.path().join(FILE_NAME);
    let whole = fs::read(&file).unwrap();
    for damaged in [&whole[..whole.len() / 2], b"Dear diary, this is no database.".repeat(100).as_slice()] {
        fs::write(&file, damaged).unwrap();
        assert!(matches!(refusal_that_leaves_the_file_alone(&folder), OpenError::Damaged { .. }));
    }
}

#[test]
fn a_newer_file_that_crashed_keeps_its_log_too() {
    let (folder, crashed) = (used_folder(), TempDir::new().unwrap());
    let (newer, log) = (Connection::open(folder.path().join(FILE_NAME)).unwrap(), format!("{FILE_NAME}-wal"));
    newer.execute_batch("PRAGMA user_version=1000").unwrap();
    for name in [FILE_NAME, &log] {
        fs::copy(folder.path().join(name), crashed.path().join(name)).unwrap();
    }
    assert!(matches!(refusal_that_leaves_the_file_alone(&crashed), OpenError::Newer(_)));
    assert!(fs::read(crashed.path().join(&log)).unwrap() == fs::read(folder.path().join(&log)).unwrap());
}

#[test]
fn another_programs_database_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    Connection::open(folder.path().join(FILE_NAME)).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    assert!(matches!(refusal_that_leaves_the_file_alone(&folder), OpenError::Foreign(_)));
}

#[test]
fn a_frozen_store_sees_no_later_write_and_makes_none() {
    let folder = used_folder();
    let (store, frozen) = (Store::open(folder.path()).unwrap(), Store::frozen(folder.path()).unwrap());
    store.write(|writer| writer.add_host_key("later")).unwrap();
    assert_eq!(["kept", "later"].map(|key| frozen.read(|reader| reader.is_host_key(key)).unwrap()), [true, false]);
    assert!(frozen.write(|writer| writer.add_host_key("never")).is_err());
}

#[test]
fn a_folder_has_one_user_at_a_time() {
    let folder = used_folder();
    let first = Store::open(folder.path()).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(OpenError::InUse(_))));
    drop(first);
    assert!(Store::open(folder.path()).is_ok());
}
