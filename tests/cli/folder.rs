//! A scratch folder to run the program in.

use std::{fs, process::Command};

use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// Checks the exit status, and that the output has each of these passages.
    #[track_caller]
    pub fn expect(&self, args: &[&str], status: i32, passages: &[&str]) -> String {
        let done = Command::new(env!("CARGO_BIN_EXE_fablehowl")).args(args).current_dir(&self.0).output().unwrap();
        let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap().replace('\\', "/");
        assert_eq!(done.status.code(), Some(status), "{output}");
        passages.iter().for_each(|words| assert!(output.contains(words), "no \"{words}\" in:\n{output}"));
        output
    }
}

/// The first TOML example of a page of the manual.
pub fn example(page: &str) -> &str {
    page.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

pub fn as_windows_saves_it(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
