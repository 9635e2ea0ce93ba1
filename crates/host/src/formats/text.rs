//! The text of another program's file.

use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Diagnostic, Error, Place, Source};
use crate::files::{decode_as, require_size};
use crate::saves::LARGEST_RECORD;

/// Guessing an encoding is slow, and this much of a file is enough to go by.
const SAMPLE: usize = 256 << 10;

/// A file's text, which mistakes point into.
pub(super) struct Text(Arc<Source>);

impl Text {
    pub(super) fn new(name: &str, bytes: &[u8]) -> Result<Text, Error> {
        require_size(name, bytes.len(), LARGEST_RECORD)?;
        Ok(Text::of_any_size(name, bytes))
    }

    pub(super) fn of_any_size(name: &str, bytes: &[u8]) -> Text {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(SAMPLE)], false);
        Text::in_encoding(name, bytes, detector.guess(None, Utf8Detection::Allow))
    }

    pub(super) fn in_encoding(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Text {
        Text(Arc::new(Source { name: name.into(), text: decode_as(bytes, encoding) }))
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
