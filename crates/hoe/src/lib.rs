//! The rules of Howl of Eternity.
