//! End-to-end tests, in one binary because each would otherwise link wasmtime again.

mod blunders;
mod brain;
mod cache;
mod compatibility;
mod corpus;
mod designing;
mod gallery;
mod hosting;
mod importing;
mod known_values;
mod language;
mod large;
mod limits;
mod manual;
mod opponent;
mod pictures;
mod play;
mod plugins;
mod records;
mod sandbox;
mod studying;
mod support;
mod terminal;
mod training;
mod uncertain;
