//! The SQLite file: campaigns, their logs, seats and packs.
