//! Moves run together, as in `h8i9j10`. Row 1 is at the bottom.

use noughts_core::text::excerpt;

use super::text::Text;
use super::transcript::Transcript;
use crate::error::Error;

/// No board has more columns or rows than this many letters or digits can name.
const LONGEST_PART: usize = 4;

/// Reads a move string. White space and commas may stand between the moves.
pub fn read_move_string(name: &str, bytes: &[u8]) -> Result<Transcript, Error> {
    let text = Text::new(name, bytes)?;
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut transcript = Transcript { is_typed: true, ..Transcript::default() };
    let mut rest = text.content().trim_start_matches(is_gap);
    while let Some((cell, after)) = split_cell(rest) {
        transcript.moves.push((cell.to_ascii_lowercase(), None));
        rest = after.trim_start_matches(is_gap);
    }
    let at = text.content().len() - rest.len();
    if transcript.moves.is_empty() {
        return Err(text.mistake(at, "this does not begin with a move", "write moves as in h8i9j10"));
    }
    if !rest.is_empty() {
        let number = transcript.moves.len() + 1;
        let message =
            format!("move {number} should be a cell such as h8, not `{}`", excerpt(rest.trim_end()));
        transcript.damage = Some(text.damage(at, &message));
    }
    Ok(transcript)
}

/// The cell that a text begins with, and the rest.
pub(super) fn split_cell(text: &str) -> Option<(&str, &str)> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    let fits = |length| (1..=LONGEST_PART).contains(&length);
    (fits(letters) && fits(digits)).then(|| text.split_at(letters + digits))
}
