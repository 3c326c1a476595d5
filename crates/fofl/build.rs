//! The starter pack is compiled in, so a change to it must rebuild this crate.

fn main() {
    println!("cargo:rerun-if-changed=../../packs/fofl");
    println!("cargo:rerun-if-changed=../../packs/optional/fofl");
}
