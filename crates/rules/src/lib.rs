//! Explained numbers, formulas and pack loading, for any game.
