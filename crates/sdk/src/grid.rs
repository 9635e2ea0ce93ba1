use crate::{View, cell_name};

/// The rows, columns and diagonals of a 3×3 [`Grid`], each from one end to the other.
pub const LINES_3X3: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A rectangle of squares for a whole game, numbered from 0 along the rows: `a1` is 0 and `b1` is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Grid {
    /// A grid with `side` columns and as many rows.
    pub const fn square(side: usize) -> Grid {
        Grid { width: side, height: side }
    }

    /// Every square's number.
    pub const fn squares(self) -> std::ops::Range<usize> {
        0..self.width * self.height
    }

    /// The name that players use for `square`.
    pub fn name(self, square: usize) -> String {
        cell_name(square % self.width, square / self.width)
    }

    /// The square that `text` names, or a refusal that tells a typo from a square off the board.
    pub fn find(self, text: &str) -> Result<usize, String> {
        if let Some(square) = self.squares().find(|&square| self.name(square).eq_ignore_ascii_case(text)) {
            return Ok(square);
        }
        let row = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or_default();
        Err(if !row.is_empty() && row.bytes().all(|digit| digit.is_ascii_digit()) {
            let last = self.name(self.squares().end - 1);
            format!("{text} is off the board. Pick a square from a1 to {last}.")
        } else {
            format!("\"{text}\" is not a square. A square is a letter and then a number, like b2.")
        })
    }

    /// An empty view of this grid.
    pub fn view(self) -> View {
        View::grid(self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: Grid = Grid { width: 28, height: 2 };

    #[test]
    fn every_square_is_found_by_its_name_in_any_letter_case() {
        assert_eq!([0, 1, 26, 28].map(|square| WIDE.name(square)), ["a1", "b1", "aa1", "a2"]);
        for square in WIDE.squares() {
            assert_eq!(WIDE.find(&WIDE.name(square).to_uppercase()), Ok(square));
        }
    }

    #[test]
    fn a_typo_is_told_from_a_square_off_the_board() {
        assert_eq!(WIDE.find("a3").unwrap_err(), "a3 is off the board. Pick a square from a1 to ab2.");
        for typo in ["", "b", "22", "2b", "é2", "b2b"] {
            assert!(WIDE.find(typo).unwrap_err().contains("is not a square"), "{typo}");
        }
    }
}
