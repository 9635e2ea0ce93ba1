//! Laying a view out, and drawing it from back to front.

use std::collections::BTreeMap;

use maud::{Markup, html};
use noughts_core::View;
use noughts_core::view::{CellView, Claim, GridView, Spot, Window};

use super::piece::{INK, Point, piece, pieces, text};

/// The side of a cell. Every other length is in the same units.
const CELL: i64 = 100;
/// Room for the labels of rows and columns, and for a title.
const MARGIN: i64 = 60;
/// More grids than this make a square, not a row.
const LONGEST_ROW: usize = 4;
const GREY: &str = "#6b7078";
const GOLD: &str = "#b88700";

/// A view, and where its grids stand.
pub(super) struct Picture<'a> {
    view: &'a View,
    windows: Vec<Window>,
    /// The top left corner of each grid's cells.
    corners: Vec<Point>,
    /// The bottom right corner of all the grids, with their margins.
    extent: Point,
}

fn size(window: &Window) -> Point {
    Point {
        x: (window.columns.end - window.columns.start) * CELL,
        y: (window.rows.end - window.rows.start) * CELL,
    }
}

impl<'a> Picture<'a> {
    /// `windows` holds the part to draw of each grid.
    pub(super) fn new(view: &'a View, windows: Vec<Window>) -> Picture<'a> {
        let count = windows.len();
        let across = if count <= LONGEST_ROW { count } else { (count - 1).isqrt() + 1 }.max(1);
        let title = if view.grids.iter().all(|grid| grid.title.is_empty()) { MARGIN / 2 } else { MARGIN };
        let (mut corners, mut extent) = (Vec::new(), Point { x: CELL, y: 0 });
        for row in windows.chunks(across) {
            let mut corner = Point { x: MARGIN, y: extent.y + title };
            for size in row.iter().map(size) {
                corners.push(corner);
                extent.x = extent.x.max(corner.x + size.x + MARGIN / 2);
                extent.y = extent.y.max(corner.y + size.y + MARGIN);
                corner.x += size.x + MARGIN * 3 / 2;
            }
        }
        Picture { view, windows, corners, extent }
    }

    /// The width of the grids, in cells.
    pub(super) fn cells_across(&self) -> i64 {
        self.extent.x / CELL
    }

    /// The height of the grids, in cells.
    pub(super) fn cells_down(&self) -> i64 {
        self.extent.y / CELL
    }

    /// The height of the grids when they are drawn this wide.
    pub(super) fn height_at(&self, width: i64) -> i64 {
        width * self.extent.y / self.extent.x
    }

    /// The centre of a cell, if it is in the picture.
    fn centre(&self, name: &str) -> Option<Point> {
        let Spot { grid, x, y } = self.view.locate(name)?;
        let Window { columns, rows } = Some(&self.windows[grid]).filter(|window| window.contains(x, y))?;
        Some(self.corners[grid].plus((x - columns.start) * CELL + CELL / 2, (rows.end - y) * CELL - CELL / 2))
    }

    pub(super) fn draw(&self, labels: &BTreeMap<String, String>) -> Markup {
        let view = self.view;
        let cells: Vec<_> =
            view.cells.iter().filter_map(|(name, cell)| Some((name, cell, self.centre(name)?))).collect();
        let (footer, Point { x: width, y: height }) = self.footer(view.cells.len() - cells.len());
        // Small boards get large cells.
        let pixels = |length: i64| length * if width <= 8 * CELL { 80 } else { 48 } / CELL;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=(pixels(width)) height=(pixels(height)) role="img" aria-label="A game board"
                font-family="sans-serif" text-anchor="middle" stroke-linecap="round" fill=(INK) {
                rect width=(width) height=(height) fill="#fff" {}
                @for (_, cell, centre) in &cells { (ground(cell, *centre)) }
                @for (index, grid) in view.grids.iter().enumerate() {
                    (lattice(grid, &self.windows[index], self.corners[index]))
                }
                @for line in &view.lines { (self.line(line)) }
                @for (name, cell, centre) in &cells {
                    @if labels.contains_key(*name) {
                        (pieces(cell.visible(), centre.plus(0, -CELL / 6), CELL * 2 / 3))
                    } @else {
                        (pieces(cell.visible(), *centre, CELL))
                    }
                }
                @for claim in &view.claims { (self.claim(claim).unwrap_or_default()) }
                @for (name, words) in labels { (self.label(name, words).unwrap_or_default()) }
                (footer)
            }
        }
    }

    /// A stroke through a line that is straight on the page, and otherwise a frame round each cell.
    fn line(&self, names: &[String]) -> Markup {
        let centres: Vec<Point> = names.iter().filter_map(|name| self.centre(name)).collect();
        let steps: Vec<_> =
            centres.windows(2).map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y)).collect();
        let even = steps.iter().all(|step| *step == steps[0]);
        let first = self.view.locate(names.first().map_or("", String::as_str)).map(|spot| spot.grid);
        let flat = names.iter().all(|name| self.view.locate(name).map(|spot| spot.grid) == first);
        html! {
            @match centres[..] {
                [from, .., to] if even && flat => {
                    line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y) stroke="#ffcf33" stroke-opacity="0.55"
                        stroke-width=(CELL / 2) {}
                }
                _ => {
                    @for centre in &centres {
                        (square(*centre, 5, "#ffdf73", GOLD))
                    }
                }
            }
        }
    }

    fn claim(&self, claim: &Claim) -> Option<Markup> {
        let (from, to) = (self.centre(&claim.from)?, self.centre(&claim.to)?);
        let centre = Point { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        let side = (from.x - to.x).abs().min((from.y - to.y).abs()) + CELL;
        Some(html! { g opacity="0.5" { (piece(&claim.piece, centre, side * 5 / 4)) } })
    }

    fn label(&self, name: &str, words: &str) -> Option<Markup> {
        let centre = self.centre(name)?;
        Some(match self.view.cells.get(name).is_some_and(|cell| !cell.pieces.is_empty()) {
            true => text(words, centre.plus(0, CELL * 28 / 100), CELL * 32 / 100, CELL * 9 / 10),
            false => text(words, centre, CELL * 32 / 100, CELL * 9 / 10),
        })
    }

    /// The reserves and scores under the grids, and the far corner of the whole picture.
    fn footer(&self, out_of_sight: usize) -> (Markup, Point) {
        const SIDE: i64 = CELL * 6 / 10;
        let Point { x: width, y: mut bottom } = self.extent;
        let mut rows = Vec::new();
        for reserve in self.view.reserves.iter().filter(|reserve| !reserve.pieces.is_empty()) {
            let count = reserve.pieces.len() as i64;
            let side = SIDE.min((width - MARGIN) / count);
            let place =
                |index: i64| Point { x: (width + (2 * index + 1 - count) * side) / 2, y: bottom + SIDE / 2 };
            rows.extend(reserve.pieces.iter().zip(0..).map(|(one, index)| piece(one, place(index), side)));
            bottom += SIDE + 10;
        }
        let scores = self.view.scores.iter().map(|score| format!("{}: {}", score.label, score.value));
        let far = (out_of_sight > 0 && self.view.grids.iter().any(|grid| grid.unbounded))
            .then(|| format!("Marks outside the picture: {out_of_sight}"));
        for caption in scores.chain(far) {
            rows.push(text(&caption, Point { x: width / 2, y: bottom + SIDE / 3 }, 32, width - MARGIN));
            bottom += SIDE;
        }
        (html! { @for row in rows { (row) } }, Point { x: width, y: bottom })
    }
}

fn square(centre: Point, inset: i64, fill: &str, stroke: &str) -> Markup {
    let (Point { x, y }, side) = (centre.plus(inset - CELL / 2, inset - CELL / 2), CELL - 2 * inset);
    html! { rect x=(x) y=(y) width=(side) height=(side) fill=(fill) stroke=(stroke) stroke-width="3" {} }
}

/// What lies under a cell's pieces.
fn ground(cell: &CellView, centre: Point) -> Markup {
    html! {
        @if cell.blocked { (square(centre, 0, GREY, "none")) } @else if cell.closed { (square(centre, 0, "#e9ebee", "none")) }
        @if cell.last { (square(centre, 5, "#fff8dc", GOLD)) }
        @if cell.forbidden.is_some() {
            g fill="none" stroke="#a9aeb6" stroke-width="4" {
                circle cx=(centre.x) cy=(centre.y) r="14" {}
                path d={ "M" (centre.x - 10) " " (centre.y + 10) "l20 -20" } {}
            }
        }
    }
}

/// A grid's rules, title and the labels of its rows and columns.
fn lattice(grid: &GridView, window: &Window, corner: Point) -> Markup {
    let size = size(window);
    let rules = |[width, height]: [u32; 2]| {
        let offsets = |length: i64, cells: u32| (0..=length).step_by(cells.max(1) as usize * CELL as usize);
        let upright = offsets(size.x, width).map(|x| format!("M{} {}v{}", corner.x + x, corner.y, size.y));
        let level =
            offsets(size.y, height).map(|y| format!("M{} {}h{}", corner.x, corner.y + size.y - y, size.x));
        upright.chain(level).collect::<String>()
    };
    let whole = [size.x, size.y].map(|length| (length / CELL) as u32);
    let middles = || (0..).map(|index| index * CELL + CELL / 2);
    html! {
        path d=(rules([1, 1])) fill="none" stroke=(GREY) stroke-width="2" {}
        @for heavy in grid.boxes.into_iter().chain((!grid.unbounded).then_some(whole)) {
            path d=(rules(heavy)) fill="none" stroke=(INK) stroke-width=(if grid.boxes.is_some() { 10 } else { 5 }) {}
        }
        @if !grid.title.is_empty() {
            (text(&grid.title, corner.plus(size.x / 2, -MARGIN / 2), 30, size.x + MARGIN))
        }
        g fill=(GREY) {
            @for (x, along) in window.columns.clone().zip(middles()) {
                (text(&grid.column_label(x), corner.plus(along, size.y + MARGIN / 2), 28, CELL - 10))
            }
            @for (y, down) in window.rows.clone().rev().zip(middles()) {
                (text(&grid.row_label(y), corner.plus(-MARGIN / 2, down), 28, MARGIN - 10))
            }
        }
    }
}
