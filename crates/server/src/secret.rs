//! Random secrets and names.

use sha2::{Digest, Sha256};

/// 128 bits from a cryptographic generator.
pub fn secret() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// What is stored in a secret's place. Secrets are too long to guess, so a fast hash is enough.
pub fn fingerprint(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

/// An id that need not be kept secret.
pub fn name() -> String {
    hex::encode(rand::random::<[u8; 8]>())
}

/// For two people to compare by eye.
pub fn code() -> String {
    rand::random_range(1000..10_000).to_string()
}
