//! End-to-end tests, in one binary because each would otherwise link wasmtime again.

mod brain;
mod compatibility;
mod hosting;
mod manual;
mod known_values;
mod opponent;
mod play;
mod plugins;
mod sandbox;
mod language;
mod records;
mod support;
mod terminal;
