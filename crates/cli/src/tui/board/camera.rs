//! Which part of a board too big for the screen is shown.

use std::ops::Range;

use noughts_core::picture::Place;

/// Columns and rows kept in sight beyond the focus, where a board scrolls.
const LOOK_AHEAD: i64 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Camera {
    /// The cell that must be in sight.
    pub(in crate::tui) focus: Place,
    /// The lowest column and row in sight.
    corner: [Option<i64>; 2],
}

impl Camera {
    pub(in crate::tui) fn on(focus: Place) -> Camera {
        Camera { focus, corner: [None; 2] }
    }

    /// The `count` columns (axis 0) or rows (axis 1) in sight, after moving as little as will show
    /// the focus. `length` is how many the board has, if it has edges.
    pub(super) fn follow(&mut self, axis: usize, count: u32, length: Option<u32>) -> Range<i64> {
        let focus = [self.focus.x, self.focus.y][axis];
        let count = i64::from(count);
        let margin = LOOK_AHEAD.min((count - 1) / 2);
        let is_near = |first: &i64| (first - LOOK_AHEAD..first + count + LOOK_AHEAD).contains(&focus);
        let wanted = self.corner[axis].filter(is_near).unwrap_or(focus - count / 2);
        let mut first = wanted.clamp(focus + margin + 1 - count, focus - margin);
        if let Some(length) = length {
            first = first.min(i64::from(length) - count).max(0);
        }
        self.corner[axis] = Some(first);
        first..first + count
    }
}
