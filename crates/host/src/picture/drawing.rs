//! Laying a picture's boards out, and drawing them from back to front.

use std::collections::BTreeMap;

use maud::{Markup, html};
use noughts_core::picture::{CELL, Claim, Contents, Picture, Place, Window};

use super::board::{GOLD, MARGIN, PlacedBoard, ground, shape};
use super::piece::{INK, Point, piece, pieces, text};

/// More boards than this make a square, not a row.
const LONGEST_ROW: usize = 4;
/// The height of a row of reserves or of a score, under the boards.
const FOOTER_ROW: i64 = CELL * 6 / 10;

/// A picture, and where its boards stand.
pub(super) struct Drawing<'a> {
    picture: &'a Picture,
    boards: Vec<PlacedBoard<'a>>,
    /// The bottom right corner of all the boards, with their margins.
    extent: Point,
}

impl<'a> Drawing<'a> {
    /// `windows` holds the part to draw of each board.
    pub(super) fn new(picture: &'a Picture, windows: Vec<Window>) -> Drawing<'a> {
        let count = windows.len();
        let across = if count <= LONGEST_ROW { count.max(1) } else { (count - 1).isqrt() + 1 };
        let has_titles = picture.boards.iter().any(|board| !board.title.is_empty());
        let headroom = if has_titles { MARGIN } else { MARGIN / 2 };

        let mut boards = Vec::with_capacity(count);
        let mut extent = Point { x: CELL, y: 0 };
        let mut corner = extent;
        for (index, window) in windows.into_iter().enumerate() {
            if index % across == 0 {
                corner = Point { x: MARGIN, y: extent.y + headroom };
            }
            let board = PlacedBoard { picture, index, window, corner };
            let size = board.size();
            extent.x = extent.x.max(corner.x + size.x + MARGIN / 2);
            extent.y = extent.y.max(corner.y + size.y + MARGIN);
            corner.x += size.x + MARGIN * 3 / 2;
            boards.push(board);
        }
        Drawing { picture, boards, extent }
    }

    /// The width of the boards, in cells.
    pub(super) fn cells_across(&self) -> i64 {
        self.extent.x / CELL
    }

    /// The height of the boards, in cells.
    pub(super) fn cells_down(&self) -> i64 {
        self.extent.y / CELL
    }

    /// The height of the boards when they are drawn this wide.
    pub(super) fn height_at(&self, width: i64) -> i64 {
        width * self.extent.y / self.extent.x
    }

    /// The centre of a cell, if it is in sight.
    fn centre(&self, Place { board, x, y }: Place) -> Option<Point> {
        let board = self.boards.get(board)?;
        board.window.contains(x, y).then(|| board.centre(x, y))
    }

    pub(super) fn draw(&self, labels: &BTreeMap<Place, String>) -> Markup {
        let picture = self.picture;
        let in_sight = |(&place, contents)| Some((place, contents, self.centre(place)?));
        let cells: Vec<(Place, &Contents, Point)> = picture.contents.iter().filter_map(in_sight).collect();
        let (footer, height) = self.footer(picture.contents.len() - cells.len());
        let width = self.extent.x;
        // Small boards get large cells.
        let cell_pixels = if width <= 8 * CELL { 80 } else { 48 };
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=(width * cell_pixels / CELL) height=(height * cell_pixels / CELL)
                role="img" aria-label="A game board"
                font-family="sans-serif" text-anchor="middle" stroke-linecap="round" fill=(INK) {
                rect width=(width) height=(height) fill="#fff" {}
                @for board in &self.boards { (board.paths()) }
                @for &(place, contents, centre) in &cells { (ground(contents, picture.outline(place), centre)) }
                @for board in &self.boards { (board.edges()) (board.lettering()) }
                @for line in &picture.lines { (self.line(line)) }
                @for &(place, contents, centre) in &cells {
                    @if labels.contains_key(&place) {
                        (pieces(contents.visible(), centre.plus(0, -CELL / 6), CELL * 2 / 3))
                    } @else {
                        (pieces(contents.visible(), centre, CELL))
                    }
                }
                @for claim in &picture.claims { (self.claim(claim).unwrap_or_default()) }
                @for (&place, words) in labels { (self.label(place, words).unwrap_or_default()) }
                (footer)
            }
        }
    }

    /// A stroke through a line that is straight on the page, and otherwise a frame round each cell.
    fn line(&self, line: &[Place]) -> Markup {
        let cells: Vec<(Place, Point)> =
            line.iter().filter_map(|&place| Some((place, self.centre(place)?))).collect();
        let step = |pair: &[(Place, Point)]| (pair[1].1.x - pair[0].1.x, pair[1].1.y - pair[0].1.y);
        let steps: Vec<(i64, i64)> = cells.windows(2).map(step).collect();
        let is_even = steps.iter().all(|step| *step == steps[0]);
        let is_flat = line.iter().all(|place| place.board == line[0].board);
        html! {
            @match cells[..] {
                [(_, from), .., (_, to)] if is_even && is_flat => {
                    line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y) stroke="#ffcf33" stroke-opacity="0.55"
                        stroke-width=(CELL / 2) {}
                }
                _ => {
                    @for &(place, centre) in &cells {
                        (shape(self.picture.outline(place), centre, 5, "#ffdf73", GOLD))
                    }
                }
            }
        }
    }

    fn claim(&self, claim: &Claim) -> Option<Markup> {
        let from = self.centre(claim.from)?;
        let to = self.centre(claim.to)?;
        let centre = Point { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
        let side = (from.x - to.x).abs().min((from.y - to.y).abs()) + CELL;
        Some(html! { g opacity="0.5" { (piece(&claim.piece, centre, side * 5 / 4)) } })
    }

    fn label(&self, place: Place, words: &str) -> Option<Markup> {
        let is_under_piece = !self.picture.contents(place).pieces.is_empty();
        let drop = if is_under_piece { CELL * 28 / 100 } else { 0 };
        Some(text(words, self.centre(place)?.plus(0, drop), CELL * 32 / 100, CELL * 9 / 10))
    }

    /// The reserves and scores under the boards, and the height of the whole drawing.
    fn footer(&self, out_of_sight: usize) -> (Markup, i64) {
        let width = self.extent.x;
        let mut bottom = self.extent.y;
        let mut parts = Vec::new();
        for reserve in self.picture.reserves.iter().filter(|reserve| !reserve.pieces.is_empty()) {
            let count = reserve.pieces.len() as i64;
            let side = FOOTER_ROW.min((width - MARGIN) / count);
            for (one, index) in reserve.pieces.iter().zip(0..) {
                let x = (width + (2 * index + 1 - count) * side) / 2;
                parts.push(piece(one, Point { x, y: bottom + FOOTER_ROW / 2 }, side));
            }
            bottom += FOOTER_ROW + 10;
        }
        let mut captions: Vec<String> =
            self.picture.scores.iter().map(|score| format!("{}: {}", score.label, score.value)).collect();
        if out_of_sight > 0 && self.picture.is_unbounded() {
            captions.push(format!("Marks outside the picture: {out_of_sight}"));
        }
        for caption in captions {
            parts.push(text(
                &caption,
                Point { x: width / 2, y: bottom + FOOTER_ROW / 3 },
                32,
                width - MARGIN,
            ));
            bottom += FOOTER_ROW;
        }
        (html! { @for part in parts { (part) } }, bottom)
    }
}
