//! The size of a board in another program's file.

/// A board's width and height, as other programs count them: from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size(pub(super) usize, pub(super) usize);

impl Size {
    pub(super) fn parse(width: &str, height: &str) -> Option<Size> {
        let length =
            |text: &str| text.trim().parse::<u16>().ok().filter(|&length| length > 0).map(usize::from);
        Some(Size(length(width)?, length(height)?))
    }

    /// Our name for the cell in this column and row, both from 0, if it is on the board.
    pub(super) fn cell(self, column: usize, row_from_top: usize) -> Option<String> {
        let row = self.1.checked_sub(row_from_top)?.checked_sub(1)?;
        (column < self.0).then(|| noughts_core::notation::square_name(column, row))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{}", self.0, self.1)
    }
}
