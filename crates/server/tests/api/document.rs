//! docs/openapi.json, from which the client's types are made.

use std::fs;

use crate::site::Site;

#[test]
fn the_committed_openapi_document_is_the_one_served() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/openapi.json");
    let site = Site::new();
    let served = format!("{:#}\n", site.stranger("").get("/api/openapi.json").ok());
    if fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n") != served {
        fs::write(path, served).unwrap();
        panic!(
            "docs/openapi.json was out of date, and has been rewritten. Run `npm run api` in web/, and commit both."
        );
    }
}
