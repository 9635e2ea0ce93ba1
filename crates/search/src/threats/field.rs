//! The cells that the threat search looks at, and how they lie on the real board.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use noughts_core::engine::house::Trial;
use noughts_core::engine::{Action, Aim, Cell, Content, Engine, Position, Topology};
use noughts_core::{Move, Rules};

use super::board::{Board, Holds};
use super::neighbours::Neighbours;
use super::pattern::{LENGTHS, Patterns};
use super::referee::Referee;
use crate::memory::Memory;
use crate::scene::Scene;

/// Of a flat board that is wider than this, only a square of this size is searched.
const WIDEST: usize = 25;
/// With more moves than this, Monte Carlo search hardly gets past the first.
const MANY_PLACEMENTS: usize = 100;
const MOST_CELLS: usize = 2500;
/// With more pairs of cells that share a line than this, the board takes too long to set up.
const MOST_NEIGHBOURS: usize = 300_000;

pub(super) struct Field<'a> {
    engine: &'a Engine,
    memory: &'a Memory,
    pub(super) position: &'a Position,
    /// The real board, or a smaller one where that is too large.
    pub(super) topology: Cow<'a, Topology>,
    /// The real cell for each searched one.
    cells: Vec<Cell>,
}

impl<'a> Field<'a> {
    /// `None` if these are not rules for threats.
    pub(super) fn new<R: Rules>(scene: &Scene<'a, R>, position: &'a R::Position) -> Option<Field<'a>> {
        let (engine, marks) = scene.rules.as_engine(position)?;
        if !suits_threats(engine, &scene.moves) {
            return None;
        }
        let real = engine.topology();
        let is_wide =
            |size: &[usize; 2]| size.iter().any(|&side| side > WIDEST) && real.shortest_ring().is_none();
        let (size, cells) = if real.is_unbounded() {
            ([WIDEST; 2], patch_of_plane(hottest_cell(scene, position, 0)?)?)
        } else if let Some([width, height]) = real.flat_size().filter(is_wide) {
            let centre = hottest_cell(scene, position, width / 2 + height / 2 * width)?;
            let size = [width.min(WIDEST), height.min(WIDEST)];
            (size, patch_of_board([width, height], size, centre))
        } else {
            let neighbours = real.cell_count() * real.directions().len() * 2 * engine.lines().length();
            let is_small = real.cell_count() <= MOST_CELLS && neighbours <= MOST_NEIGHBOURS;
            let whole = || Field {
                engine,
                memory: scene.memory,
                position: marks,
                topology: Cow::Borrowed(real),
                cells: real.cells().collect(),
            };
            return is_small.then(whole);
        };
        Some(Field {
            engine,
            memory: scene.memory,
            position: marks,
            topology: Cow::Owned(real.patch(size)),
            cells,
        })
    }

    /// Whether lines and forbidden cells are all that there is to the game, and the board shows them
    /// all. Only then can the search prove anything by itself.
    pub(super) fn is_exact(&self) -> bool {
        let lines = self.engine.lines();
        // Round a ring, a run could meet itself and be taken for an overline.
        let sees_runs = lines.counts_overlines() || self.topology.shortest_ring().is_none();
        sees_runs && lines.are_plain() && self.position.is_past_opening() && self.trial().is_some()
    }

    fn trial(&self) -> Option<Trial<'a>> {
        let is_whole = matches!(self.topology, Cow::Borrowed(_));
        self.engine.trial(self.position).filter(|_| is_whole)
    }

    pub(super) fn referee(&self) -> Option<Referee<'a>> {
        let mover = self.position.side().index();
        let own = Content::from(self.engine.mark(self.position, self.engine.status(self.position).turn()?));
        let holds = |cell: usize| match self.position.get(self.cells[cell]) {
            Content::EMPTY => Holds::Nothing,
            Content::BLOCKED => Holds::Wall,
            mark => Holds::Mark(mover ^ usize::from(mark != own)),
        };
        let lines = self.engine.lines();
        // On a ring, overlines cannot be told apart.
        let sees_overlines = self.engine.has_house_rules() && self.topology.shortest_ring().is_none();
        let patterns = Patterns::of(lines.length(), lines.counts_overlines(), sees_overlines)?;
        let neighbours =
            self.memory.neighbours.get_or_init(|| Arc::new(Neighbours::new(&self.topology, patterns)));
        Some(Referee::new(Board::new(neighbours.clone(), mover, holds), self.trial()))
    }

    /// The searched cell that a move fills.
    pub(super) fn cell_of(&self, made: Move) -> Option<usize> {
        let real = Action::from(made).target()?;
        match self.topology {
            Cow::Borrowed(_) => Some(real.index()),
            Cow::Owned(_) => self.cells.iter().position(|&cell| cell == real),
        }
    }

    pub(super) fn as_move(&self, cell: usize) -> Move {
        Action::put(self.cells[cell]).into()
    }
}

/// House rules are left out of account, since under them this search only proposes.
fn suits_threats(engine: &Engine, moves: &[Move]) -> bool {
    let properties = engine.ruleset_properties();
    let lines = engine.lines();
    // Where there are too many placements for a tree, threats are the best guide even with captures.
    let is_a_placement = |&legal: &Move| matches!(Action::from(legal), Action::Put { .. });
    let is_nearly_normal = properties.alternates
        && properties.has_own_marks
        && engine.aim() == Aim::Line
        && lines.are_all_in_table()
        && moves.len() > MANY_PLACEMENTS
        && moves.iter().all(is_a_placement);
    (properties.is_normal_play() || is_nearly_normal)
        && properties.fills_in_any_order
        && !lines.has_shapes()
        && LENGTHS.contains(&lines.length())
        && engine.topology().shortest_ring().is_none_or(|ring| ring >= lines.length())
}

/// Of equally hot cells, the one whose index is nearest to `middle`.
fn hottest_cell<R: Rules>(scene: &Scene<'_, R>, position: &R::Position, middle: usize) -> Option<Cell> {
    let mut moves = Vec::new();
    scene.rules.moves(position, &mut moves);
    let heats = scene.heats_at(position, &moves)?;
    let cells = moves.iter().zip(heats.iter()).filter_map(|(&legal, heat)| {
        let cell = Action::from(legal).target()?;
        Some((heat.total(), Reverse(cell.index().abs_diff(middle)), cell))
    });
    let (.., hottest) = cells.max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)))?;
    Some(hottest)
}

/// The square of cells round `centre`, row by row. `None` at the very end of the plane.
fn patch_of_plane(centre: Cell) -> Option<Vec<Cell>> {
    let (x, y) = centre.point();
    let reach = WIDEST as i64 / 2;
    let row = |up| (-reach..=reach).map(move |right| Cell::at(x + right, y + up));
    (-reach..=reach).flat_map(row).collect()
}

/// The rectangle of this `size` that is most nearly round `centre`, row by row.
fn patch_of_board([width, height]: [usize; 2], size: [usize; 2], centre: Cell) -> Vec<Cell> {
    let start = |centre: usize, side: usize, part: usize| centre.saturating_sub(part / 2).min(side - part);
    let left = start(centre.index() % width, width, size[0]);
    let bottom = start(centre.index() / width, height, size[1]);
    let row = |y| (left..left + size[0]).map(move |x| Cell::from_index(y * width + x));
    (bottom..bottom + size[1]).flat_map(row).collect()
}
