//! Play by threats, for games like five in a row, on any axes and with any length of line.
//!
//! The search knows lines and nothing else. So under house rules, and on a part of a large board,
//! it only proposes: its moves are checked, and its wins proved, through the rules themselves.

mod board;
mod forcing;
mod pattern;
mod search;

use fastrand::Rng;
use noughts_core::grid::{Action, BoardSpec, Cell, Content, Grid, LineSpec, Overline, Position, Spec};
use noughts_core::{Fault, Move, Rules, Status};

use self::board::{Board, Holds};
use self::forcing::Forcing;
use self::pattern::Patterns;
use self::search::Search;
use crate::budget::{Halt, Meter, unless_spent};
use crate::heat;
use crate::opponent::Estimate;
use crate::scene::{Scene, is_normal_play, is_sole_winner};
use crate::tactics::Tactics;

/// Of a flat board that is wider than this, only a square of this size is searched.
const WIDEST: usize = 25;
const MOST_CELLS: usize = 2500;
/// With more pairs of cells that share a line than this, the board takes too long to set up.
const MOST_NEIGHBOURS: usize = 300_000;
/// Positions for finding a sequence of fours.
const FOURS_EFFORT: u64 = 20_000;
/// The evaluation at which a player's share of the game is about three quarters.
const SCORE_SCALE: f64 = 600.0;

/// The cells that are searched, and how they lie on the real board.
struct Field<'a> {
    grid: &'a Grid,
    position: &'a Position,
    /// A smaller board, where the real one is too large.
    part: Option<Grid>,
    /// The real cell for each searched one.
    cells: Vec<Cell>,
}

impl<'a> Field<'a> {
    fn new<R: Rules>(rules: &'a R, position: &'a R::Position) -> Option<Field<'a>> {
        let (grid, position) = rules.as_grid(position)?;
        let Spec { board, line, .. } = grid.spec();
        let has_short_rings = board.wrap && board.size.iter().any(|&axis| axis < line.length);
        if !is_normal_play(grid)
            || board.gravity
            || !line.extra.is_empty()
            || has_short_rings
            || !(3..=7).contains(&line.length)
        {
            return None;
        }
        let cell_count = grid.geometry().cell_count();
        let neighbours = cell_count * grid.geometry().directions().len() * 2 * line.length;
        let sides = match board.size[..] {
            [] => None,
            [width, height] if width.max(height) > WIDEST && !board.wrap => Some([width, height]),
            _ if cell_count > MOST_CELLS || neighbours > MOST_NEIGHBOURS => return None,
            _ => return Some(Field { grid, position, part: None, cells: grid.geometry().cells().collect() }),
        };

        let mut moves = Vec::new();
        grid.moves(position, &mut moves);
        let middle = sides.map_or(0, |[width, height]| width / 2 + height / 2 * width) as i64;
        let heats = moves.iter().zip(heat::of_moves(grid, position, &moves)?);
        let targets = heats.filter_map(|(&legal, heat)| Some((Action::from(legal).target()?, heat.total())));
        let nearness = |cell: &Cell| -(cell.index() as i64 - middle).abs();
        let (hottest, _) = targets
            .max_by(|one, other| one.1.total_cmp(&other.1).then(nearness(&one.0).cmp(&nearness(&other.0))))?;
        let size = sides.map_or([WIDEST; 2], |sides| sides.map(|side| side.min(WIDEST)));
        let real = |index: usize| {
            let (x, y) = (index % size[0], index / size[0]);
            let Some([width, height]) = sides else {
                let (centre, half) = (hottest.point(), WIDEST as i64 / 2);
                return Cell::at(centre.0 - half + x as i64, centre.1 - half + y as i64);
            };
            let start =
                |centre: usize, side: usize, part: usize| centre.saturating_sub(part / 2).min(side - part);
            let (left, bottom) = (
                start(hottest.index() % width, width, size[0]),
                start(hottest.index() / width, height, size[1]),
            );
            Some(Cell::from_index(left + x + (bottom + y) * width))
        };
        let cells = (0..size[0] * size[1]).map(real).collect::<Option<_>>()?;
        let line = LineSpec { length: 1, diagonals: line.diagonals, ..LineSpec::default() };
        let part = Grid::new(Spec {
            board: BoardSpec { size: size.into(), ..BoardSpec::default() },
            line,
            ..Spec::default()
        })
        .ok()?;
        Some(Field { grid, position, part: Some(part), cells })
    }

    fn board(&self) -> Option<Board> {
        let line = &self.grid.spec().line;
        let own = Content::from(self.grid.mark(self.position, self.grid.status(self.position).turn()?));
        let holds = |cell: Cell| match self.position.get(self.cells[cell.index()]) {
            Content::EMPTY => Holds::Nothing,
            Content::BLOCKED => Holds::Wall,
            mark => Holds::Mark(usize::from(mark != own)),
        };
        let patterns = Patterns::new(line.length, line.overline == Overline::Ignored)?;
        Some(Board::new(self.part.as_ref().unwrap_or(self.grid).geometry(), patterns, holds))
    }

    fn as_move(&self, cell: usize) -> Move {
        Action::Place(self.cells[cell]).into()
    }
}

/// The scene's likeliest moves, the best first. `None` if these are not rules for threats.
pub(crate) fn search<R: Rules>(
    scene: &Scene<'_, R>,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Estimate>>, Fault> {
    let Some(field) = Field::new(scene.rules, scene.position) else { return Ok(None) };
    let Some(mut board) = field.board() else { return Ok(None) };
    let legal: rustc_hash::FxHashSet<Move> = scene.moves.iter().copied().collect();
    let winning = |chosen| Ok(Some(vec![Estimate { chosen, share: 1.0, weight: 0.0 }]));
    if let Some((chosen, moves)) =
        unless_spent(prove_win(scene, scene.position, &mut meter.share(0.3)))?.flatten()
        && scene.moves_left.is_none_or(|left| moves <= left)
    {
        return winning(chosen);
    }
    if !scene.is_opaque && scene.moves_left.is_none() {
        match unless_spent(Forcing::new(&mut board, true).search(&mut meter.share(0.12)))? {
            Some(Some(cell)) if legal.contains(&field.as_move(cell)) => return winning(field.as_move(cell)),
            Some(_) => {}
            None => board = field.board().unwrap_or(board),
        }
    }

    let mut moves: Vec<(usize, i32)> = board
        .empty_cells()
        .filter(|&cell| legal.contains(&field.as_move(cell)))
        .map(|cell| (cell, 0))
        .collect();
    random.shuffle(&mut moves);
    if field.position.filled().next().is_none() {
        // With no marks to go by, any cell near the middle will do.
        let (geometry, last) = (field.part.as_ref().unwrap_or(field.grid).geometry(), field.cells.len() - 1);
        if let [width, height] = *geometry.axes()
            && width.min(height) > 8
        {
            moves.sort_by_key(|&(cell, _)| {
                (cell % width)
                    .abs_diff((last - cell) % width)
                    .max((cell / width).abs_diff((last - cell) / width))
                    / 3
            });
            moves.truncate(1);
        }
    }
    if moves.is_empty() {
        return Ok(None);
    }
    unless_spent(Search::new(&mut board, meter).deepen(&mut moves))?;
    let share = 1.0 / (1.0 + (-f64::from(moves[0].1) / SCORE_SCALE).exp());
    let mut estimates: Vec<Estimate> =
        moves.iter().map(|&(cell, _)| Estimate { chosen: field.as_move(cell), share, weight: 0.0 }).collect();
    if legal.contains(&Action::Swap.into()) && share < 0.5 {
        estimates.insert(0, Estimate { chosen: Action::Swap.into(), share: 1.0 - share, weight: 0.0 });
    }
    Ok(Some(estimates))
}

/// The first move and the length of a win by fours for the seat to move, proved through the rules.
pub(crate) fn prove_win<R: Rules>(
    scene: &Scene<'_, R>,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<Option<(Move, u32)>, Halt> {
    meter.look()?;
    let (Some(field), Status::Turn(seat)) = (Field::new(scene.rules, position), scene.rules.status(position))
    else {
        return Ok(None);
    };
    let Some(mut board) = field.board().filter(|_| field.position.is_past_opening()) else { return Ok(None) };
    let (mut position, mut first, mut tactics) = (position.clone(), None, Tactics::new(scene));
    for moves in (1..).step_by(2) {
        let Some(Some(cell)) =
            meter.within(FOURS_EFFORT, |meter| Forcing::new(&mut board, false).search(meter))?
        else {
            break;
        };
        let threat = field.as_move(cell);
        if !scene.legal(&position, meter)?.contains(&threat) {
            break;
        }
        let first = *first.get_or_insert(threat);
        scene.play(&mut position, threat, meter)?;
        if scene.status(&position) != Status::Turn(seat.other()) {
            return Ok(is_sole_winner(scene.status(&position), seat).then_some((first, moves)));
        }
        // Every answer but the one block must lose at once. A move that an unbounded board does
        // not list touches no mark, so it does no better than the listed ones that block nothing.
        board.play(cell);
        let (Some(block), mut blocked) = (board.winning_cell(0), None) else { break };
        for answer in scene.legal(&position, meter)? {
            let answered = scene.after(&position, answer, meter)?;
            if scene.status(&answered) != Status::Turn(seat) {
                return Ok(None);
            } else if answer == field.as_move(block) {
                blocked = Some(answered);
            } else if !tactics.wins_at_once(&answered, meter)? {
                return Ok(None);
            }
        }
        let Some(blocked) = blocked else { return Ok(Some((first, moves + 2))) };
        position = blocked;
        board.play(block);
    }
    Ok(None)
}
