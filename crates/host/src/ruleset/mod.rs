//! The ruleset language: files become a draft, and a draft becomes a [`Variant`](crate::Variant).

pub(crate) mod build;
pub(crate) mod draft;
pub(crate) mod file;
pub(crate) mod frozen;
pub(crate) mod keys;
pub(crate) mod kind;
pub(crate) mod resolve;
mod syntax;
