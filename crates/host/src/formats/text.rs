//! The text of another program's file.

use std::sync::Arc;

use crate::error::{Diagnostic, Error, Place, Source};
use crate::files::{decode, require_size};
use crate::saves::LARGEST_RECORD;

/// A file's text, which mistakes point into.
pub(super) struct Text(Arc<Source>);

impl Text {
    pub(super) fn new(name: &str, bytes: &[u8]) -> Result<Text, Error> {
        require_size(name, bytes.len(), LARGEST_RECORD)?;
        Ok(Text(Arc::new(Source { name: name.into(), text: decode(bytes) })))
    }

    pub(super) fn content(&self) -> &str {
        &self.0.text
    }

    pub(super) fn mistake(&self, at: usize, message: &str, help: &str) -> Error {
        Diagnostic::new(message, help).at(Place { source: self.0.clone(), span: at..at }).into()
    }

    /// A mistake that ends the reading, and spares what came before.
    pub(super) fn damage(&self, at: usize, message: &str) -> Error {
        self.mistake(at, message, "the moves before this place are kept")
    }
}
