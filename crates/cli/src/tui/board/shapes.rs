//! A board's paths, and the outlines of cells that no rules can draw.

use noughts_core::picture::{CELL, Outline, Picture, Step};

use super::Canvas;
use super::plan::Pane;
use super::scale::{Scale, Spacing};
use crate::drawing::strokes::{Slant, stroke};
use crate::tui::theme::FAINT;

const HALF: i64 = CELL / 2;
const SQUARE: [[i64; 2]; 4] = [[-HALF, -HALF], [HALF, -HALF], [HALF, HALF], [-HALF, HALF]];

/// Turns places on a board into places on the screen.
struct Projection {
    scale: Scale,
    step: Step,
    /// The column and row at the top left of the pane.
    first: [i64; 2],
    /// Where a cell there begins.
    origin: [u16; 2],
}

impl Projection {
    /// The point so far right of the centre of the cell at `x` and `y`, and so far above it.
    fn point(&self, [x, y]: [i64; 2], [right, up]: [i64; 2]) -> [f64; 2] {
        let along = |spacing: Spacing, origin: u16, tracks: f64| {
            let centre = f64::from(origin) + f64::from(spacing.size - 1) / 2.0;
            centre + tracks * f64::from(spacing.pitch) / f64::from(spacing.tracks_per_cell)
        };
        let columns = (x - self.first[0]) as f64 + right as f64 / self.step.x as f64;
        let rows = (self.first[1] - y) as f64 - up as f64 / self.step.y as f64;
        [along(self.scale.across, self.origin[0], columns), along(self.scale.down, self.origin[1], rows)]
    }

    /// Where the one character in the middle of a cell is written.
    fn middle(&self, cell: [i64; 2]) -> [f64; 2] {
        self.point(cell, [0, 0]).map(f64::floor)
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, picture: &Picture, pane: &Pane, scale: Scale) {
    let (Some(column), Some(row)) = (pane.columns.first(), pane.rows.first()) else { return };
    let first = [column.index, row.index];
    let projection = Projection { scale, step: picture.step, first, origin: [column.at, row.at] };
    let canvas = &mut canvas.within(pane.frame);
    let layout = picture.layout(pane.board);

    for ends in layout.paths.iter().flat_map(|path| path.windows(2)) {
        draw_stroke(canvas, projection.middle(ends[0]), projection.middle(ends[1]));
    }
    if layout.is_ruled() || !scale.is_ruled() {
        return;
    }
    for &(place, _) in &pane.cells {
        let corners = match picture.outline(place) {
            Outline::Square => &SQUARE[..],
            Outline::Point => &[],
            Outline::Polygon(corners) => corners,
        };
        let on_screen = |corner: &[i64; 2]| projection.point([place.x, place.y], *corner);
        for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            draw_stroke(canvas, on_screen(corner), on_screen(next));
        }
    }
}

fn draw_stroke(canvas: &mut Canvas<'_>, from: [f64; 2], to: [f64; 2]) {
    for (x, y, slant) in stroke(from, to) {
        let symbol = match slant {
            Slant::Level => '─',
            Slant::Upright => '│',
            Slant::Rising => '/',
            Slant::Falling => '\\',
        };
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
            canvas.put(x, y, symbol, FAINT);
        }
    }
}
