//! How promising a cell is, from the lines that can still be made through it.

use noughts_core::grid::{Action, Cell, Content, Grid, LineResult, Marks, Position};
use noughts_core::{MAX_SEATS, Move, Rules};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// The heat of a cell that helps to finish a line in this very turn.
pub(crate) const WINNING: f32 = 1e6;
const MUST_BLOCK: f32 = 1e3;
/// Each further mark that a line needs divides its heat by this.
const DISCOUNT: f32 = 6.0;

const MOST_WEIGHED: usize = 1000;
/// The most steps along lines for one position, which take a few milliseconds. Heat only orders
/// moves, so leaving the rest cold proves nothing false.
const MOST_STEPS: usize = 500_000;
const COLD: Heat = Heat { attack: f32::MIN_POSITIVE, defence: 0.0 };

#[derive(Clone, Copy, Default)]
pub(crate) struct Heat {
    /// From the mover's own lines.
    pub(crate) attack: f32,
    /// From other players' lines, which the move would spoil.
    pub(crate) defence: f32,
}

impl Heat {
    pub(crate) fn total(self) -> f32 {
        self.attack + 0.8 * self.defence
    }
}

/// The heat of each move, if these are rules in which players want lines of their own marks.
pub(crate) fn of_moves<R: Rules>(rules: &R, position: &R::Position, moves: &[Move]) -> Option<Vec<Heat>> {
    let (grid, position) = rules.as_grid(position)?;
    let spec = grid.spec();
    if spec.players.marks != Marks::Own || !matches!(spec.line.result, LineResult::Win | LineResult::Score) {
        return None;
    }
    let own = grid.mark(position, grid.status(position).turn()?).index();
    let near = near_marks(grid, position, moves.len());
    let steps_a_cell = 2 * spec.line.length * grid.geometry().directions().len().max(1);
    let mut cells_left = MOST_STEPS / steps_a_cell;
    let heat = |&chosen: &Move| {
        let is_near = |cell: &Cell| near.as_ref().is_none_or(|near| near.contains(cell));
        match Action::from(chosen).target().filter(|cell| cells_left > 0 && is_near(cell)) {
            Some(cell) => {
                cells_left -= 1;
                of_cell(grid, position, own, cell)
            }
            None => COLD,
        }
    };
    Some(moves.iter().map(heat).collect())
}

/// Where there are too many `moves` to weigh them all, the cells within two steps of a mark.
/// `None` stands for every cell, also where there are too many marks to go round.
pub(crate) fn near_marks(grid: &Grid, position: &Position, moves: usize) -> Option<FxHashSet<Cell>> {
    let geometry = grid.geometry();
    let around = |cell| {
        let ways =
            (0..geometry.directions().len()).flat_map(|direction| [(direction, false), (direction, true)]);
        ways.flat_map(move |(direction, back)| {
            std::iter::successors(Some(cell), move |&from| geometry.step(from, direction, back)).take(3)
        })
    };
    if moves <= MOST_WEIGHED {
        return None;
    }
    let marks = || position.filled().filter(|(_, content)| content.mark().is_some());
    let steps = marks().count() * geometry.directions().len() * 6;
    (steps <= MOST_STEPS).then(|| marks().flat_map(|(cell, _)| around(cell)).collect())
}

fn of_cell(grid: &Grid, position: &Position, own: usize, cell: Cell) -> Heat {
    let (geometry, length) = (grid.geometry(), grid.spec().line.length);
    let their_turn = grid.spec().turn.placements.last().map_or(1, |&marks| usize::from(marks));
    // Points are worth having, but not at any price.
    let urgent = |heat: f32| if grid.spec().line.result == LineResult::Score { 1.0 } else { heat };
    let mut heat = Heat::default();
    for direction in 0..geometry.directions().len() {
        let ray = |backwards| {
            let next = move |&from: &Cell| geometry.step(from, direction, backwards).filter(|&to| to != cell);
            let contents = std::iter::successors(Some(cell), next)
                .skip(1)
                .take(length - 1)
                .map(|cell| position.get(cell));
            contents.take_while(|&content| content != Content::BLOCKED)
        };
        let mut row: SmallVec<[Content; 16]> = ray(true).collect();
        row.reverse();
        row.push(Content::EMPTY);
        row.extend(ray(false));
        let mut counts = [0; MAX_SEATS];
        for (index, content) in row.iter().enumerate() {
            content.mark().into_iter().for_each(|mark| counts[mark.index()] += 1);
            let Some(first) = (index + 1).checked_sub(length) else { continue };
            let marks: usize = counts.iter().sum();
            let needed = length - marks;
            let usual = DISCOUNT.powi(1 - needed.min(20) as i32);
            if counts[own] == marks {
                heat.attack += if needed <= position.placements_left() { urgent(WINNING) } else { usual };
            } else if counts.contains(&marks) {
                heat.defence += if needed <= their_turn { urgent(MUST_BLOCK) } else { usual };
            }
            row[first].mark().into_iter().for_each(|mark| counts[mark.index()] -= 1);
        }
    }
    heat
}
