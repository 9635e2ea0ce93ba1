//! Between a [`Picture`] and the released [`View`]. Only here is a place read out of a name.

use std::collections::BTreeMap;

use super::{Board, Claim, Contents, Figure, Layout, Picture, Piece, Place, Reserve, Step};
use crate::view::{self, CellView, GridView, Spot, View};

impl Picture {
    /// The picture that a view describes. Any cell that is on none of its grids is left out.
    pub fn from_view(view: &View) -> Picture {
        let place = |name: &String| view.locate(name).map(Place::from);
        let cell = |(name, cell): (&String, &CellView)| Some((place(name)?, Contents::from_view(cell)));
        let claim = |claim: &view::Claim| {
            let piece = Piece::from_view(&claim.piece);
            Some(Claim { from: place(&claim.from)?, to: place(&claim.to)?, piece })
        };
        let reserve = |reserve: &view::Reserve| Reserve {
            seat: reserve.seat,
            pieces: reserve.pieces.iter().map(Piece::from_view).collect(),
        };
        let (boards, layouts) = boards_and_layouts(&view.grids);
        Picture {
            boards,
            boards_in_a_row: grids_in_a_row(&view.grids),
            layouts,
            step: Step::default(),
            contents: view.cells.iter().filter_map(cell).collect(),
            lines: view.lines.iter().map(|line| line.iter().filter_map(place).collect()).collect(),
            claims: view.claims.iter().filter_map(claim).collect(),
            reserves: view.reserves.iter().map(reserve).collect(),
            scores: view.scores.clone(),
            status: view.status.clone(),
            ..Picture::default()
        }
    }

    /// The same as a view, if every board is a plain grid of squares.
    pub fn to_view(&self) -> Option<View> {
        if self.step != Step::default() {
            return None;
        }
        let shapes: Vec<GridView> = self.layouts.iter().map(grid_of).collect::<Option<_>>()?;
        let grid = |board: &Board| {
            let shape = shapes.get(board.layout)?.clone();
            // A view has no prefixes on an unbounded grid.
            let is_describable = !shape.unbounded || board.prefix.is_empty();
            is_describable.then(|| GridView {
                title: board.title.clone(),
                prefix: board.prefix.clone(),
                ..shape
            })
        };
        let cell = |(&place, contents): (&Place, &Contents)| Some((self.name(place)?, contents.to_view()));
        let line = |line: &Vec<Place>| line.iter().map(|&place| self.name(place)).collect();
        let claim = |claim: &Claim| {
            let piece = claim.piece.to_view();
            Some(view::Claim { from: self.name(claim.from)?, to: self.name(claim.to)?, piece })
        };
        let reserve = |reserve: &Reserve| view::Reserve {
            seat: reserve.seat,
            pieces: reserve.pieces.iter().map(Piece::to_view).collect(),
        };
        Some(View {
            grids: self.boards.iter().map(grid).collect::<Option<_>>()?,
            cells: self.contents.iter().map(cell).collect::<Option<_>>()?,
            lines: self.lines.iter().map(line).collect::<Option<_>>()?,
            claims: self.claims.iter().map(claim).collect::<Option<_>>()?,
            reserves: self.reserves.iter().map(reserve).collect(),
            scores: self.scores.clone(),
            status: self.all_in_words(),
        })
    }
}

impl From<Spot> for Place {
    fn from(spot: Spot) -> Place {
        Place { board: spot.grid, x: spot.x, y: spot.y }
    }
}

fn boards_and_layouts(grids: &[GridView]) -> (Vec<Board>, Vec<Layout>) {
    let mut boards = Vec::with_capacity(grids.len());
    let mut layouts = Vec::new();
    let mut layout_of_shape = BTreeMap::new();
    for grid in grids {
        let shape = (grid.width, grid.height, grid.unbounded, grid.boxes);
        let layout = *layout_of_shape.entry(shape).or_insert(layouts.len());
        if layout == layouts.len() {
            layouts.push(layout_of(grid));
        }
        let prefix = if grid.unbounded { String::new() } else { grid.prefix.clone() };
        boards.push(Board { title: grid.title.clone(), prefix, layout });
    }
    (boards, layouts)
}

fn layout_of(grid: &GridView) -> Layout {
    let plain = match grid.unbounded {
        true => Layout::unbounded(),
        false => Layout::rectangle(grid.width as usize, grid.height as usize),
    };
    Layout { boxes: grid.boxes, ..plain }
}

/// The grid, with no title or prefix, that has exactly this layout.
fn grid_of(layout: &Layout) -> Option<GridView> {
    let [width, height] = [&layout.columns, &layout.rows].map(|axis| axis.range().map_or(0, |all| all.end));
    let grid = GridView {
        width: width.try_into().ok()?,
        height: height.try_into().ok()?,
        unbounded: layout.is_unbounded(),
        boxes: layout.boxes,
        ..GridView::default()
    };
    (layout_of(&grid) == *layout).then_some(grid)
}

/// Grids belong in one row if their prefixes differ only in the last part.
fn grids_in_a_row(grids: &[GridView]) -> usize {
    fn block(grid: &GridView) -> Option<&str> {
        let (block, _layer) = grid.prefix.trim_end_matches(':').rsplit_once(':')?;
        Some(block)
    }
    grids.chunk_by(|one, next| block(one) == block(next)).next().map_or(0, <[GridView]>::len)
}

impl Contents {
    fn from_view(cell: &CellView) -> Contents {
        let CellView { last, closed, blocked, .. } = *cell;
        let pieces = cell.pieces.iter().map(Piece::from_view).collect();
        Contents { pieces, last, closed, blocked, forbidden: cell.forbidden.clone(), marker: None }
    }

    fn to_view(&self) -> CellView {
        let Contents { last, closed, blocked, .. } = *self;
        let pieces = self.pieces.iter().map(Piece::to_view).collect();
        CellView { pieces, last, closed, blocked, forbidden: self.forbidden.clone() }
    }
}

impl Piece {
    /// A view gives only text, so the letter of a mark stands for that mark's figure.
    pub fn from_view(piece: &view::Piece) -> Piece {
        let view::Piece { seat, colour, size, tentative, fading, .. } = *piece;
        let figure = Figure::for_text(&piece.text);
        Piece { text: piece.text.clone(), figure, seat, colour, size, tentative, fading, ..Piece::default() }
    }

    fn to_view(&self) -> view::Piece {
        let Piece { seat, colour, size, tentative, fading, .. } = *self;
        view::Piece { text: self.text.clone(), seat, colour, size, tentative, fading }
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;
    use crate::{Mark, Seat};

    fn grid(prefix: &str, width: u32, height: u32) -> GridView {
        GridView {
            title: format!("Grid {prefix}"),
            prefix: prefix.into(),
            width,
            height,
            ..GridView::default()
        }
    }

    fn piece(text: &str) -> view::Piece {
        view::Piece { text: text.into(), colour: Some(1), size: 2, fading: true, ..view::Piece::default() }
    }

    #[test]
    fn a_view_of_every_feature_comes_back_whole() {
        let boxed = GridView { boxes: Some([3, 3]), ..grid("2:1:", 9, 9) };
        let stack = CellView { pieces: vec![piece("O"), piece("12")], last: true, ..CellView::default() };
        let banned = CellView { forbidden: Some("No.".into()), closed: true, ..CellView::default() };
        let view = View {
            grids: vec![grid("1:1:", 30, 2), grid("1:2:", 30, 2), boxed],
            cells: [
                ("1:2:ab2".into(), stack),
                ("2:1:a9".into(), banned),
                ("1:1:a1".into(), CellView::default()),
            ]
            .into(),
            lines: vec![vec!["1:2:a1".into(), "1:1:a1".into()]],
            claims: vec![view::Claim { from: "2:1:c3".into(), to: "2:1:a1".into(), piece: piece("X") }],
            reserves: vec![view::Reserve { seat: Seat::FIRST, pieces: vec![piece("Z")] }],
            scores: vec![view::Score { label: "X".into(), value: "2".into() }],
            status: "Go on.".into(),
        };
        let picture = Picture::from_view(&view);
        let stack = &picture.contents(Place { board: 1, x: 27, y: 1 }).pieces;
        assert_eq!([stack[0].figure, stack[1].figure], [Figure::Ring, Figure::Text]);
        assert_eq!(picture.layouts.len(), 2);
        assert_eq!(picture.boards_in_a_row, 2);
        assert_eq!(picture.to_view(), Some(view));
    }

    #[test]
    fn an_unbounded_picture_has_a_view() {
        let mut picture = Picture::of_one_board(Layout::unbounded());
        picture.contents_mut(Place { board: 0, x: -3, y: 2 }).pieces.push(Piece::of_mark(Mark::O, None));
        let view = picture.to_view().unwrap();
        assert_eq!(view.grids, [GridView { unbounded: true, ..GridView::default() }]);
        assert_eq!(view.cells["-3,2"].pieces[0].text, "O");
        assert_eq!(Picture::from_view(&view), picture);
    }

    #[test]
    fn hexagons_and_paths_have_no_view() {
        assert_eq!(samples::hexagons().to_view(), None);
        assert_eq!(samples::paths().to_view(), None);
        let crossed = Layout { paths: vec![vec![[0, 0], [2, 2]]], ..Layout::rectangle(3, 3) };
        assert_eq!(Picture::of_one_board(crossed).to_view(), None);
    }

    #[test]
    fn a_cell_that_is_on_no_grid_is_left_out() {
        let cells = ["d1", "nowhere", "c3"].map(|name| (name.to_owned(), CellView::default()));
        let view = View { grids: vec![grid("", 3, 3)], cells: cells.into(), ..View::default() };
        assert_eq!(Picture::from_view(&view).names_where(|_| true), ["c3"]);
    }
}
