//! Moves run together, as in `h8i9j10`. Row 1 is at the bottom.

use noughts_core::text::excerpt;

use super::text::Text;
use super::transcript::{MOST_MOVES, Transcript, too_many_moves};
use crate::error::Error;

/// No board has more columns or rows than this many letters or digits can name.
const LONGEST_PART: usize = 4;

/// Reads a move string. White space and commas may stand between the moves.
pub fn read_move_string(name: &str, bytes: &[u8]) -> Result<Transcript, Error> {
    let text = Text::new(name, bytes)?;
    let (cells, rest) = split_cells(text.content());
    let at = text.content().len() - rest.len();
    if cells.is_empty() {
        return Err(text.mistake(at, "this does not begin with a move", "write moves as in h8i9j10"));
    }
    Ok(Transcript {
        damage: why_cells_stop(cells.len(), rest).map(|cause| text.damage(at, &cause)),
        moves: cells.into_iter().map(|cell| (cell, None)).collect(),
        is_typed: true,
        ..Transcript::default()
    })
}

/// The cells that a text begins with, and the rest.
pub(super) fn split_cells(text: &str) -> (Vec<String>, &str) {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut cells = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while let Some((cell, after)) = split_cell(rest).filter(|_| cells.len() < MOST_MOVES) {
        cells.push(cell.to_ascii_lowercase());
        rest = after.trim_start_matches(is_gap);
    }
    (cells, rest)
}

/// What is wrong with the `rest` that follows so many cells, unless there is none.
pub(super) fn why_cells_stop(cells: usize, rest: &str) -> Option<String> {
    let word = rest.split_whitespace().next()?;
    Some(if cells == MOST_MOVES { too_many_moves() } else { not_a_cell(cells + 1, word) })
}

pub(super) fn not_a_cell(number: usize, word: &str) -> String {
    format!("move {number} should be a cell such as h8, not `{}`", excerpt(word))
}

/// The cell that a text begins with, and the rest.
pub(super) fn split_cell(text: &str) -> Option<(&str, &str)> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    let fits = |length| (1..=LONGEST_PART).contains(&length);
    (fits(letters) && fits(digits)).then(|| text.split_at(letters + digits))
}
