//! End-to-end tests, in one binary because each would otherwise link wasmtime again.

mod brain;
mod compatibility;
mod corpus;
mod hosting;
mod known_values;
mod language;
mod manual;
mod opponent;
mod play;
mod plugins;
mod records;
mod sandbox;
mod support;
mod terminal;
