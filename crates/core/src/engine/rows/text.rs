//! Reading the marks out of rows such as `XO./.X./..O`.

use super::SetupError;
use crate::Mark;
use crate::engine::topology::Lattice;
use crate::engine::{Cell, Engine};
use crate::text::{counted, excerpt};

const DIVIDERS: [char; 5] = ['/', '|', ',', ';', '\n'];
const EMPTY_SQUARES: [char; 5] = ['.', '_', '-', '·', ' '];

/// The marks in `text`, which has the top row first, and goes layer by layer.
pub(super) fn read_marks(
    engine: &Engine,
    lattice: &Lattice,
    text: &str,
) -> Result<Vec<(Cell, Mark)>, SetupError> {
    let width = lattice.length(0);
    let height = lattice.length(1);
    let rows = split_rows(text, width);
    let row_count = engine.topology().cell_count() / width;
    if rows.len() != row_count || rows.iter().any(|row| row.len() != width) {
        return Err(SetupError::Unreadable(format!(
            "This board needs {} of {}, top row first, with / between rows and . for an empty square.",
            counted(row_count, "row"),
            counted(width, "square"),
        )));
    }
    let mut marks = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let layer = index / height;
        let from_bottom = height - 1 - index % height;
        let row_start = (layer * height + from_bottom) * width;
        for (column, &letter) in row.iter().enumerate() {
            let cell = Cell::from_index(row_start + column);
            marks.extend(read_square(engine, cell, letter)?.map(|mark| (cell, mark)));
        }
    }
    Ok(marks)
}

fn read_square(engine: &Engine, cell: Cell, letter: char) -> Result<Option<Mark>, SetupError> {
    let is_blocked = engine.lines().walls.contains(&cell);
    let name = || engine.topology().name(cell);
    match letter.to_string().parse::<Mark>() {
        Ok(mark) if is_blocked || !engine.pieces.in_play().contains(&mark) => Err(SetupError::Impossible(
            format!("These rules never put {} on {}.", mark.with_article(), name()),
        )),
        Ok(mark) => Ok(Some(mark)),
        Err(_) if EMPTY_SQUARES.contains(&letter) || (letter == '#' && is_blocked) => Ok(None),
        Err(_) => {
            let letter = excerpt(&letter.to_string());
            Err(SetupError::Unreadable(format!(
                "\"{letter}\" on {} is not a mark. Use X, O or a dot.",
                name()
            )))
        }
    }
}

/// The squares of each row. Spaces are empty squares if that makes a row the right width, and
/// rows that nothing divides are cut to it.
fn split_rows(text: &str, width: usize) -> Vec<Vec<char>> {
    let letters = |row: &str| Vec::from_iter(row.chars().filter(|letter| !letter.is_whitespace()));
    if !text.contains(DIVIDERS) {
        return letters(text).chunks(width).map(Vec::from).collect();
    }
    let squares = |row: &str| match row.trim_end_matches('\r') {
        row if row.chars().count() == width => row.chars().collect(),
        row => letters(row),
    };
    text.split(DIVIDERS).map(squares).filter(|row| !row.is_empty()).collect()
}
