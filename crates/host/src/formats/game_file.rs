//! Telling which format a file of games is in.

use super::move_string::read_move_string;
use super::psq::{self, read_psq};
use super::sgf::read_sgf;
use super::sgf_syntax;
use super::text::Text;
use super::transcript::Transcript;
use crate::error::{Diagnostic, Error};
use crate::saves::{BANNER, Record};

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
        let content = text.content().trim_start();
        let lower_name = name.to_ascii_lowercase();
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
