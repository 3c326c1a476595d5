//! What every game shares: creatures, the order of turns, questions, undo and views.
