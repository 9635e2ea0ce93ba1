//! End-to-end tests, in one binary because each would otherwise link wasmtime again.

mod hosting;
mod language;
mod records;
mod support;
mod terminal;
