use std::collections::BTreeMap;

use serde::Serialize;

use crate::Seat;

/// A position as data, from which the terminal, the web page and SVG all draw.
#[derive(Clone, Debug, Default, Serialize)]
pub struct View {
    grids: Vec<GridView>,
    cells: BTreeMap<String, CellView>,
    lines: Vec<Vec<String>>,
    claims: Vec<Claim>,
    reserves: Vec<Reserve>,
    scores: Vec<Score>,
    /// A sentence under the board: what must be done now, or why the game ended. Front ends
    /// say whose turn it is and who won.
    pub status: String,
}

#[derive(Clone, Debug, Default, Serialize)]
struct GridView {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prefix: Option<String>,
    width: usize,
    height: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<[usize; 2]>,
}

#[derive(Clone, Debug, Serialize)]
struct Claim {
    from: String,
    to: String,
    piece: Piece,
}

#[derive(Clone, Debug, Serialize)]
struct Reserve {
    seat: Seat,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize)]
struct Score {
    label: String,
    value: String,
}

/// What one cell shows.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CellView {
    /// The pieces here, the topmost last.
    pub pieces: Vec<Piece>,
    /// The last move touched this cell.
    pub last: bool,
    /// The cell is out of play, and is drawn dim.
    pub closed: bool,
    /// The cell is a hole or a wall.
    pub blocked: bool,
}

/// A mark, a number or a counter.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Piece {
    /// One to four characters.
    pub text: String,
    /// The owner, which decides the colour.
    pub seat: Option<Seat>,
    /// 1 to 3, small to large, in games where size matters; otherwise 0.
    pub size: u8,
    /// The piece may not end up here. Tentative pieces stand side by side; others stack.
    pub tentative: bool,
    /// The piece is the next to leave the board.
    pub fading: bool,
}

impl Piece {
    /// A piece that belongs to `seat`.
    pub fn new(text: impl Into<String>, seat: Seat) -> Piece {
        Piece { seat: Some(seat), ..Piece::neutral(text) }
    }

    /// A piece that belongs to nobody.
    pub fn neutral(text: impl Into<String>) -> Piece {
        Piece { text: text.into(), ..Piece::default() }
    }
}

impl View {
    /// One grid, whose cells are named as [`cell_name`] does.
    pub fn grid(width: usize, height: usize) -> View {
        View { grids: vec![GridView { width, height, ..GridView::default() }], ..View::default() }
    }

    /// Grids side by side, one for each title. Their cells are `1:a1`, `2:a1` and so on.
    pub fn grids(titles: &[&str], width: usize, height: usize) -> View {
        let grid = |(&title, number): (&&str, usize)| GridView {
            title: Some(title.into()),
            prefix: Some(format!("{number}:")),
            width,
            height,
            boxes: None,
        };
        View { grids: titles.iter().zip(1..).map(grid).collect(), ..View::default() }
    }

    /// Draws heavier borders around sub-boards of this size.
    pub fn with_boxes(mut self, width: usize, height: usize) -> View {
        self.grids.iter_mut().for_each(|grid| grid.boxes = Some([width, height]));
        self
    }

    /// The cell with this name, to fill in.
    pub fn cell(&mut self, name: impl Into<String>) -> &mut CellView {
        self.cells.entry(name.into()).or_default()
    }

    /// Highlights a line that won or scored, by its cells from one end to the other.
    pub fn line(&mut self, cells: impl IntoIterator<Item = String>) {
        self.lines.push(cells.into_iter().collect());
    }

    /// Draws one large piece over the rectangle with these corners, such as a won sub-board.
    pub fn claim(&mut self, from: String, to: String, piece: Piece) {
        self.claims.push(Claim { from, to, piece });
    }

    /// Shows the pieces that a seat has yet to play.
    pub fn reserve(&mut self, seat: Seat, pieces: Vec<Piece>) {
        self.reserves.push(Reserve { seat, pieces });
    }

    /// Shows a score or a count.
    pub fn score(&mut self, label: &str, value: impl ToString) {
        self.scores.push(Score { label: label.into(), value: value.to_string() });
    }
}

/// The name of the cell in column `x` and row `y`, from 0: `a1` is bottom left.
pub fn cell_name(x: usize, y: usize) -> String {
    let mut name = (y + 1).to_string();
    let mut column = x + 1;
    while column > 0 {
        name.insert(0, char::from(b'a' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    name
}
