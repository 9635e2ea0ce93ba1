//! The ruleset language: its keys, its files, and the draft that files are merged into.
//! It finds no file and runs no plugin.

pub(crate) mod draft;
pub(crate) mod entry;
pub(crate) mod file;
pub(crate) mod frozen;
pub(crate) mod grid_rules;
pub(crate) mod keys;
pub(crate) mod kind;
mod syntax;
