//! Which moves a house rule cares about, in terms that the engine can test without asking it.

use serde::Deserialize;

use super::rule::Play;
use crate::engine::{Cell, Content, Lines, Position, Topology};
use crate::text::excerpt;
use crate::{MAX_SEATS, Mark, Seat};

const MOST_ROWS: usize = 16;
/// The most cells that a trigger looks along.
const LONGEST_REACH: usize = 16;

/// A move fires it by passing every test that is stated. With none, every move does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Trigger {
    /// It is made by one of these sides.
    seats: Vec<Seat>,
    /// It fills a cell, and the cells beyond that one read so along some line.
    rows: Vec<Row>,
    /// It fills a cell that has enough of the mover's marks near it.
    own_marks: Option<Crowd>,
    /// It makes no straight run of exactly the line's length.
    no_exact_line: bool,
}

/// Such as `eem`: two opposing marks, and then one of the mover's.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Row(Vec<Wanted>);

#[derive(Clone, Copy, Debug)]
enum Wanted {
    Own,
    Opposing,
    Empty,
    Anything,
}

/// At least `count` marks, on the lines through a cell and at most `reach` steps from it.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Crowd {
    count: usize,
    reach: usize,
}

impl TryFrom<String> for Row {
    type Error = String;

    fn try_from(text: String) -> Result<Row, String> {
        let wanted = |letter| match letter {
            'm' => Some(Wanted::Own),
            'e' => Some(Wanted::Opposing),
            '.' => Some(Wanted::Empty),
            '?' => Some(Wanted::Anything),
            _ => None,
        };
        let row: Option<Vec<Wanted>> = text.chars().map(wanted).collect();
        row.filter(|row| (1..=LONGEST_REACH).contains(&row.len())).map(Row).ok_or_else(|| {
            format!("`{}` is not a row: use 1 to {LONGEST_REACH} of m, e, . and ?", excerpt(&text))
        })
    }
}

impl Wanted {
    #[inline]
    fn fits(self, content: Content, own: Mark) -> bool {
        match self {
            Wanted::Own => content == own.into(),
            Wanted::Opposing => content.is_piece() & (content != own.into()),
            Wanted::Empty => content == Content::EMPTY,
            Wanted::Anything => true,
        }
    }
}

impl Trigger {
    /// Why it asks for more than the engine will do, if it does.
    pub fn excess(&self) -> Option<String> {
        if self.seats.len() > MAX_SEATS {
            return Some(format!("it lists more than {MAX_SEATS} seats"));
        }
        if self.rows.len() > MOST_ROWS {
            return Some(format!("it has more than {MOST_ROWS} rows"));
        }
        let is_too_far = self.own_marks.is_some_and(|crowd| crowd.reach > LONGEST_REACH);
        is_too_far.then(|| format!("its reach is more than {LONGEST_REACH}"))
    }

    /// Whether it states no test.
    pub fn is_always(&self) -> bool {
        self.seats.is_empty() && self.rows.is_empty() && self.own_marks.is_none() && !self.no_exact_line
    }

    pub(super) fn spares_exact_lines(&self) -> bool {
        self.no_exact_line
    }

    /// Whether any move of `side` can fire it.
    #[inline]
    pub(super) fn concerns(&self, side: Seat) -> bool {
        self.seats.is_empty() || self.seats.contains(&side)
    }

    #[inline]
    pub(super) fn fires(&self, lines: &Lines, position: &Position, play: Play) -> bool {
        if !self.concerns(play.side) {
            return false;
        }
        let needs_a_cell = !self.rows.is_empty() || self.own_marks.is_some();
        let Some(cell) = play.gist.filled() else { return !needs_a_cell };
        let topology = lines.topology();
        let around = Surroundings { topology, bytes: position.board.bytes(), cell, own: play.mark };
        (self.rows.is_empty() || self.rows.iter().any(|row| around.reads(row)))
            && self.own_marks.is_none_or(|crowd| around.has(crowd))
            && !(self.no_exact_line && around.has_run_of(lines.length()))
    }
}

/// The lines that run out from one cell.
struct Surroundings<'a> {
    topology: &'a Topology,
    bytes: &'a [u8],
    cell: Cell,
    own: Mark,
}

impl Surroundings<'_> {
    #[inline]
    fn ways(&self) -> impl Iterator<Item = (usize, bool)> {
        (0..2 * self.topology.directions().len()).map(|way| (way / 2, way % 2 == 1))
    }

    /// What the cells hold along one way out, as far as the edge.
    #[inline]
    fn along(&self, (direction, backwards): (usize, bool)) -> impl Iterator<Item = Content> {
        let mut at = self.cell.index();
        std::iter::from_fn(move || {
            at = self.topology.step_index(at, direction, backwards);
            self.bytes.get(at).map(|&byte| Content(byte))
        })
    }

    #[inline]
    fn reads(&self, row: &Row) -> bool {
        let count_fits = |wanted: &[Wanted], way| {
            let pairs = wanted.iter().zip(self.along(way));
            pairs.map(|(wanted, content)| usize::from(wanted.fits(content, self.own))).sum::<usize>()
        };
        // One cell fits too often for the processor to guess, and two together seldom do.
        let start = &row.0[..row.0.len().min(2)];
        self.ways().any(|way| count_fits(start, way) == start.len() && count_fits(&row.0, way) == row.0.len())
    }

    /// Whether the mover's mark on the cell is in a run of exactly this length.
    fn has_run_of(&self, length: usize) -> bool {
        let own = Content::from(self.own);
        let run = |way| self.along(way).take(length).take_while(|&content| content == own).count();
        let mut directions = 0..self.topology.directions().len();
        directions.any(|direction| 1 + run((direction, false)) + run((direction, true)) == length)
    }

    #[inline]
    fn has(&self, crowd: Crowd) -> bool {
        let own = Content::from(self.own);
        let marks_along = |way| self.along(way).take(crowd.reach).filter(|&content| content == own).count();
        self.ways().map(marks_along).sum::<usize>() >= crowd.count
    }
}
