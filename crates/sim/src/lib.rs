//! Plays the games without people: scenes and random play.
