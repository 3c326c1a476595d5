//! Tells the binary, through `FABLEHOWL_WEB`, which folder holds the web client.
//!
//! A release build makes the client itself, so that installing needs only Rust and Node. It does so in `OUT_DIR`:
//! building inside the watched `web/` would set this script off again on every build. A debug build points at
//! `web/build` and never runs npm, so tests and clippy do not wait for it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Everything under `web/` that the client's build reads.
const SOURCES: [&str; 7] =
    ["package.json", "package-lock.json", "svelte.config.js", "tsconfig.json", "vite.config.ts", "src", "static"];

const NEEDS_NODE: &str = "It needs Node.js 20.19, 22.12 or later, with npm: see https://nodejs.org";

fn main() -> ExitCode {
    match client_folder() {
        Ok(folder) => {
            println!("cargo:rustc-env=FABLEHOWL_WEB={}", folder.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("The web client could not be built: {error}");
            ExitCode::FAILURE
        }
    }
}

fn client_folder() -> io::Result<PathBuf> {
    println!("cargo:rerun-if-changed=build.rs");
    let web = cargo_folder("CARGO_MANIFEST_DIR")?.join("web");
    if env::var("PROFILE").as_deref() != Ok("release") {
        // rust-embed refuses a folder that does not exist.
        fs::create_dir_all(web.join("build"))?;
        return Ok(web.join("build"));
    }

    let workshop = cargo_folder("OUT_DIR")?.join("web");
    fs::create_dir_all(&workshop)?;
    for name in SOURCES {
        println!("cargo:rerun-if-changed=web/{name}");
        replace(&web.join(name), &workshop.join(name))
            .map_err(|error| io::Error::other(format!("copying web/{name}: {error}")))?;
    }
    install_packages(&workshop)?;
    npm(&workshop, &["run", "build"])?;
    Ok(workshop.join("build"))
}

fn cargo_folder(variable: &str) -> io::Result<PathBuf> {
    env::var_os(variable).map(PathBuf::from).ok_or_else(|| io::Error::other(format!("{variable} is not set")))
}

/// Copies a file or folder, leaving nothing of an earlier copy: a deleted page must not live on in the binary.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        replace(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

fn install_packages(workshop: &Path) -> io::Result<()> {
    let lock = fs::read(workshop.join("package-lock.json"))?;
    // `npm ci` empties node_modules first, so an interrupted install leaves no receipt.
    let receipt = workshop.join("node_modules/.installed-lock");
    if fs::read(&receipt).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    npm(workshop, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    fs::write(receipt, lock)
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads this script's standard output as instructions.
    match Command::new(program).args(arguments).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(io::Error::other(format!("`npm {}` failed, as shown above. {NEEDS_NODE}", arguments.join(" ")))),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other(format!("npm was not found. {NEEDS_NODE}")))
        }
        Err(error) => Err(error),
    }
}
