//! Finding and reading the packs and scenes that people keep on disk.

use std::{
    fs, io,
    io::Read,
    path::{Path, PathBuf},
};

use fablehowl_rules::pack::{PackFile, PackSource};
use toml::de::DeTable;

/// The largest file that is read, in bytes.
const LARGEST_FILE: u64 = 4 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Unreadable {
    path: PathBuf,
    cause: String,
}

impl Unreadable {
    fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }

    fn from_io(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(path, "There is no such file or folder."),
            _ => Self::new(path, format!("It cannot be read: {error}.")),
        }
    }
}

pub fn read(path: &Path) -> Result<PackFile, Unreadable> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| Unreadable::from_io(path, &error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Unreadable::new(path, format!("A file holds at most {} MB.", LARGEST_FILE >> 20)));
    }
    let text = String::from_utf8(bytes).map_err(|_| Unreadable::new(path, "Save this file as UTF-8 text."))?;
    Ok(PackFile { path: path.display().to_string(), text })
}

/// One file, or every TOML file under a folder that is not a scene.
pub fn pack(path: &Path) -> Result<PackSource, Unreadable> {
    if !path.is_dir() {
        return Ok(PackSource { files: vec![read(path)?] });
    }
    let mut files = toml_files(path)?.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    files.retain(|file| !has_key(file, &SCENE_KEYS));
    if files.is_empty() {
        return Err(Unreadable::new(path, "This folder holds no pack: a pack's files end in .toml."));
    }
    Ok(PackSource { files })
}

/// One file, or every TOML file under a folder that is not part of a pack.
///
/// A file is part of a pack if it has a `[pack]` table, or lies beside or below a `pack.toml` and has nothing of a scene.
pub fn scenes(path: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_of_a_pack = |found: &Path| {
        let mut folders = found.ancestors().skip(1).take_while(|folder| folder.starts_with(path));
        let in_a_pack = folders.any(|folder| folder.join("pack.toml").is_file());
        read(found).is_ok_and(|file| !has_key(&file, &SCENE_KEYS) && (in_a_pack || has_key(&file, &["pack"])))
    };
    let mut found = toml_files(path)?;
    found.retain(|found| !is_of_a_pack(found));
    if found.is_empty() {
        return Err(Unreadable::new(path, "This folder holds no scene: a scene is a .toml file with steps."));
    }
    Ok(found)
}

const SCENE_KEYS: [&str; 3] = ["title", "given", "step"];

/// A slip further down a file must not change what kind of file it is taken for.
fn has_key(file: &PackFile, keys: &[&str]) -> bool {
    let (table, _) = DeTable::parse_recoverable(&file.text);
    keys.iter().any(|key| table.get_ref().contains_key(*key))
}

/// In order of name. Hidden files and folders are left out, and links to folders are not followed.
fn toml_files(folder: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = listed.map_err(|error| Unreadable::from_io(folder, &error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(toml_files(&path)?);
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            found.push(path);
        }
    }
    Ok(found)
}
