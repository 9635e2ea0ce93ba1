//! Other programs' files: `.psq`, SGF and move strings. The readers are pure functions of bytes.

mod move_string;
mod psq;
mod sgf;
mod sgf_syntax;
mod sgf_writer;
#[cfg(test)]
mod tests;
mod transcript;

use std::sync::Arc;

pub use self::move_string::read_move_string;
pub use self::psq::read_psq;
pub use self::sgf::read_sgf;
pub use self::sgf_writer::write_sgf;
pub use self::transcript::{Colour, Transcript};
use crate::error::{Diagnostic, Error, Place, Source};
use crate::files::{decode, require_size};
use crate::record::BANNER;
use crate::{LARGEST_RECORD, Record};

/// What a file of games holds.
#[derive(Clone, Debug)]
pub enum GameFile {
    /// A game that noughts saved, and the damage to it, if any.
    Saved(Box<Record>, Option<Error>),
    /// One or more games from another program.
    Imported(Vec<Transcript>),
}

impl GameFile {
    /// Reads the file called `name`. Its content decides the format, or failing that its name.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<GameFile, Error> {
        let text = Text::new(name, bytes)?;
        let (content, lower_name) = (text.content().trim_start(), name.to_ascii_lowercase());
        let is_ours = |line: &str| line.starts_with(BANNER) || line.replace(' ', "").starts_with("format=");
        let one = |transcript| GameFile::Imported(vec![transcript]);
        if content.is_empty() {
            Err(Diagnostic::new(format!("{name} is empty"), "use another copy of the file").into())
        } else if psq::has_header(content) {
            read_psq(name, bytes).map(one)
        } else if !content.starts_with('(') && content.lines().any(is_ours)
            || lower_name.ends_with(".noughts")
        {
            Record::parse(name, bytes).map(|(record, damage)| GameFile::Saved(record.into(), damage))
        } else if sgf_syntax::next_game(content, 0).is_some() || lower_name.ends_with(".sgf") {
            read_sgf(name, bytes).map(GameFile::Imported)
        } else if lower_name.ends_with(".psq") {
            read_psq(name, bytes).map(one)
        } else {
            read_move_string(name, bytes).map(one).map_err(|_| {
                text.mistake(
                    text.content().len() - content.len(),
                    "this is not a game that noughts can read",
                    "give a saved game, a .psq or SGF file, or moves such as h8i9j10",
                )
            })
        }
    }
}

/// A file's text, which mistakes point into.
struct Text(Arc<Source>);

impl Text {
    fn new(name: &str, bytes: &[u8]) -> Result<Text, Error> {
        require_size(name, bytes.len(), LARGEST_RECORD)?;
        Ok(Text(Arc::new(Source { name: name.into(), text: decode(bytes) })))
    }

    fn content(&self) -> &str {
        &self.0.text
    }

    fn mistake(&self, at: usize, message: &str, help: &str) -> Error {
        Diagnostic::new(message, help).at(Place { source: self.0.clone(), span: at..at }).into()
    }

    /// A mistake that ends the reading, and spares what came before.
    fn damage(&self, at: usize, message: &str) -> Error {
        self.mistake(at, message, "the moves before this place are kept")
    }
}

/// A board's width and height, as other programs count them: from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size(usize, usize);

impl Size {
    fn parse(width: &str, height: &str) -> Option<Size> {
        let length =
            |text: &str| text.trim().parse::<u16>().ok().filter(|&length| length > 0).map(usize::from);
        Some(Size(length(width)?, length(height)?))
    }

    /// Our name for the cell in this column and row, both from 0, if it is on the board.
    fn cell(self, column: usize, row_from_top: usize) -> Option<String> {
        let row = self.1.checked_sub(row_from_top)?.checked_sub(1)?;
        (column < self.0).then(|| noughts_core::notation::square_name(column, row))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{}", self.0, self.1)
    }
}
