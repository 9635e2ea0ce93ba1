//! The rules trait, the grid engine, games and series of noughts
