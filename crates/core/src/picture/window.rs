//! The part of a board that is drawn.

use std::ops::Range;

use super::{Cells, Picture, Place};

/// Empty cells that are shown beyond the marks on an unbounded board.
const MARGIN: i64 = 2;
/// However few the marks, about this many cells are shown each way.
const LEAST_SPAN: i64 = 8;

/// A rectangle of a board's plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// From left to right.
    pub columns: Range<i64>,
    /// From bottom to top.
    pub rows: Range<i64>,
}

impl Window {
    /// Whether this column and row are inside.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// The same, with `margin` more columns or rows on every side.
    pub fn widened(&self, margin: i64) -> Window {
        let widen = |range: &Range<i64>| range.start.saturating_sub(margin)..range.end.saturating_add(margin);
        Window { columns: widen(&self.columns), rows: widen(&self.rows) }
    }
}

impl Picture {
    /// All of a board, or of an unbounded one at most `span` cells each way, around the last move.
    pub fn window(&self, board: usize, span: i64) -> Window {
        let layout = self.layout(board);
        if let (Some(columns), Some(rows)) = (layout.columns.range(), layout.rows.range()) {
            return Window { columns, rows };
        }
        let mut marks: Vec<_> = self.contents.iter().filter(|(place, _)| place.board == board).collect();
        marks.sort_by_cached_key(|&(&place, _)| self.name(place));
        let marks = marks.into_iter().map(|(place, contents)| ([place.x, place.y], contents.last));
        let near = around_marks(marks.collect(), span);
        Window {
            columns: layout.columns.range().unwrap_or(near.columns),
            rows: layout.rows.range().unwrap_or(near.rows),
        }
    }

    /// The cells of a board that are inside `window`, by column and then by row.
    pub fn places(&self, board: usize, window: &Window) -> Vec<Place> {
        let layout = self.layout(board);
        let mut places = Vec::new();
        match &layout.cells {
            Cells::Lattice { .. } => {
                for x in window.columns.clone() {
                    places.extend(window.rows.clone().map(|y| Place { board, x, y }));
                }
                places.retain(|place| layout.has_cell(place.x, place.y));
            }
            Cells::Listed(cells) => {
                let inside = cells.iter().filter(|cell| window.contains(cell.x, cell.y));
                places.extend(inside.map(|cell| Place { board, x: cell.x, y: cell.y }));
            }
        }
        places
    }
}

/// At most `span` cells each way, around the last move and as many of the marks near it as fit.
/// Each mark is its column and row, and whether it is the last move.
pub(crate) fn around_marks(mut marks: Vec<([i64; 2], bool)>, span: i64) -> Window {
    let focus = marks.iter().max_by_key(|(_, is_last)| *is_last).map_or([0, 0], |(point, _)| *point);
    marks.sort_by_key(|([x, y], _)| (x - focus[0]).abs().max((y - focus[1]).abs()));
    let mut low = focus;
    let mut high = focus;
    for ([x, y], _) in marks {
        let wider_low = [low[0].min(x), low[1].min(y)];
        let wider_high = [high[0].max(x), high[1].max(y)];
        let longest_side = (wider_high[0] - wider_low[0]).max(wider_high[1] - wider_low[1]);
        if longest_side + 2 * MARGIN < span {
            low = wider_low;
            high = wider_high;
        }
    }
    let padded = |axis: usize| {
        let margin = MARGIN.max((LEAST_SPAN - (high[axis] - low[axis])) / 2);
        low[axis] - margin..high[axis] + margin + 1
    };
    Window { columns: padded(0), rows: padded(1) }
}
