//! A position as a [`View`].

use super::Grid;
use super::geometry::{Cell, is_diagonal};
use super::parse::BANNED;
use super::position::{Action, Cause, Content, Position, Swap};
use super::spec::{AtLimit, LineResult, Marks, Overline};
use crate::text::{capital, counted, list, number};
use crate::view::{CellView, GridView, Piece, Reserve, Score};
use crate::{Fault, Mark, Rules, Seat, Seats, View};

/// A larger reserve is not worth drawing.
const LARGEST_RESERVE: usize = 12;

impl Grid {
    pub(super) fn picture(&self, position: &Position, last: Option<Action>) -> Result<View, Fault> {
        let target = last.and_then(Action::target);
        let lines = self.lines_to_show(position, target);
        let mut view = View {
            grids: self.grid_views(),
            reserves: self.reserves(position),
            scores: self.scores(position)?,
            status: self.commentary(position, target, &lines),
            lines: lines.iter().map(|line| self.names(line)).collect(),
            ..View::default()
        };
        if self.spec.board.count > 1 {
            view.lines = self.all_lines(position).iter().map(|line| self.names(line)).collect();
        }
        let mut change = |cell, change: &dyn Fn(&mut CellView)| {
            change(view.cells.entry(self.geometry().name(cell)).or_default())
        };
        let fading = Mark::ALL.map(|mark| self.oldest(position, mark, 0).filter(|_| position.end.is_none()));
        for (cell, content) in position.filled() {
            let piece = content.mark().map(|mark| Piece {
                fading: fading[mark.index()] == Some(cell),
                ..self.piece(position, mark)
            });
            change(cell, &|view| {
                (view.pieces, view.blocked) = (Vec::from_iter(piece.clone()), piece.is_none())
            });
        }
        for cell in self.geometry().cells().filter(|&cell| self.is_closed(position, cell)) {
            change(cell, &|view| view.closed = true);
        }
        for (cell, reason) in self.forbidden_cells(position) {
            change(cell, &|view| view.forbidden = Some(reason.into()));
        }
        if let Some(cell) = target {
            change(cell, &|view| view.last = true);
        }
        Ok(view)
    }

    fn grid_views(&self) -> Vec<GridView> {
        let geometry = self.geometry();
        if geometry.is_unbounded() {
            return vec![GridView { unbounded: true, ..GridView::default() }];
        }
        let (width, height) = (geometry.length(0), geometry.length(1));
        let grid = |corner| {
            let parts: Vec<String> = geometry
                .prefix(corner)
                .map(|(word, index)| [word, &(index + 1).to_string()].join(" "))
                .collect();
            let (title, prefix) = (capital(&parts.join(", ")), geometry.prefix_text(corner));
            GridView { title, prefix, width: width as u32, height: height as u32, ..GridView::default() }
        };
        geometry.cells().step_by(width * height).map(grid).collect()
    }

    fn piece(&self, position: &Position, mark: Mark) -> Piece {
        let mut owners = Seat::all(self.seats()).filter(|_| self.spec.players.marks == Marks::Own);
        let seat = owners.find(|&seat| self.mark(position, seat) == mark);
        Piece { text: mark.to_string(), seat, colour: Some(mark as u8), ..Piece::default() }
    }

    fn reserves(&self, position: &Position) -> Vec<Reserve> {
        let pieces = &self.spec.pieces;
        let Some(limit) =
            pieces.limit.filter(|&limit| pieces.then != AtLimit::Vanish && limit <= LARGEST_RESERVE)
        else {
            return Vec::new();
        };
        let reserve = |seat| {
            let mark = self.mark(position, seat);
            Reserve {
                seat,
                pieces: vec![self.piece(position, mark); limit.saturating_sub(position.count(mark))],
            }
        };
        Seat::all(self.seats()).map(reserve).collect()
    }

    fn scores(&self, position: &Position) -> Result<Vec<Score>, Fault> {
        let points = |seat| Score {
            label: self.side(position, seat),
            value: position.points[position.exchange(seat).index()].to_string(),
        };
        let scoring = Seat::all(self.seats()).filter(|_| self.spec.line.result == LineResult::Score);
        let mut scores: Vec<Score> = scoring.map(points).collect();
        for (rule, memory) in
            self.house_rules.iter().zip(position.house.iter().flat_map(|house| &house.memories))
        {
            scores.extend(rule.counters(memory)?);
        }
        Ok(scores)
    }

    /// The empty cells that no legal move fills because of a ban.
    fn forbidden_cells<'a>(&'a self, position: &'a Position) -> Vec<(Cell, &'a str)> {
        let opening = self.layout.banned.iter().filter(|_| position.ban).map(|&cell| (cell, BANNED));
        let bans = position.house.iter().flat_map(|house| &house.bans);
        let house =
            bans.filter_map(|(banned, reason)| Some((Action::from(*banned).target()?, reason.as_str())));
        let mut cells: Vec<(Cell, &str)> = house.collect();
        if !cells.is_empty() {
            // A house rule may forbid one move to a cell, and allow another.
            let mut moves = Vec::new();
            self.moves(position, &mut moves);
            let open: rustc_hash::FxHashSet<Cell> =
                moves.iter().filter_map(|&legal| Action::from(legal).target()).collect();
            cells.retain(|(cell, _)| !open.contains(cell));
        }
        cells.extend(opening);
        cells.retain(|(cell, _)| position.end.is_none() && position.get(*cell) == Content::EMPTY);
        cells
    }

    /// The marked cells worth judging: the last one played, or all if that is not known.
    fn judged(&self, position: &Position, last: Option<Cell>) -> Vec<Cell> {
        position.marks().map(|(cell, _)| cell).filter(|&cell| last.is_none_or(|last| last == cell)).collect()
    }

    fn lines_to_show(&self, position: &Position, last: Option<Cell>) -> Vec<Vec<Cell>> {
        let judged = self.judged(position, last).into_iter();
        match (position.end, &position.house, last) {
            (Some((_, Cause::LosingRun)), ..) => {
                let mut runs = judged.flat_map(|cell| self.runs(position, cell));
                Vec::from_iter(runs.find(|run| self.is_losing(run.length)).map(|run| self.run_cells(run)))
            }
            (_, Some(house), _) => house.lines.clone(),
            (_, None, Some(cell)) => self.lines_through(position, cell),
            (Some((_, Cause::Line)), None, None) => self.all_lines(position),
            (_, None, None) => Vec::new(),
        }
    }

    fn commentary(&self, position: &Position, last: Option<Cell>, lines: &[Vec<Cell>]) -> String {
        let remark = position.house.as_ref().and_then(|house| house.remark.clone());
        let mover = self.side(position, position.exchange(position.turn.side));
        let made = lines.first().map(|line| self.line_in_words(line)).unwrap_or_default();
        let near_miss = || remark.clone().or_else(|| self.near_miss(position, last));
        let sentences = match position.end {
            None => {
                let closed = last.filter(|&cell| self.is_closed(position, cell));
                let closed =
                    closed.map(|cell| format!("Board {} is now closed.", self.geometry().board_of(cell) + 1));
                vec![closed, near_miss(), self.instruction(position)]
            }
            Some((_, Cause::HouseRule)) => vec![remark.clone()],
            Some((_, Cause::NoMove)) => vec![Some(format!("{mover} has no move left."))],
            Some((_, Cause::LosingRun)) => vec![Some(format!("{mover} made {made}, and that loses."))],
            Some((_, Cause::Line)) => vec![Some(match self.spec.line.result {
                LineResult::Win | LineResult::Score => format!("{mover} made {made}."),
                LineResult::Lose => format!("{mover} made {made}, and that loses."),
                LineResult::FirstWins => {
                    format!("{mover} made {made}, and any line wins for the first player.")
                }
            })],
            Some((winners, Cause::FullBoard)) => {
                let level =
                    position.points[..self.seats()].iter().all(|&points| points == position.points[0]);
                let ending = match winners {
                    Seats::NONE => "The board is full: a cat's game.",
                    _ if level => "The board is full, and that decides it.",
                    _ => "The board is full, and the most points wins.",
                };
                vec![Some(ending.into()), near_miss()]
            }
        };
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn line_in_words(&self, line: &[Cell]) -> String {
        let mut shapes = line.first().into_iter().flat_map(|&cell| self.layout.shapes.through(cell));
        let what = match shapes.any(|shape| shape.cells().eq(line.iter().copied())) {
            true => "a shape that counts".into(),
            false => format!("{} in a row", number(line.len())),
        };
        format!("{what}: {}", list(self.names(line), "and"))
    }

    fn instruction(&self, position: &Position) -> Option<String> {
        if position.swap == Swap::Offered {
            Some("Play on, or swap to take over the first side.".into())
        } else if self.must_shift(position) {
            Some("Move one of your marks.".into())
        } else if position.turn.left > 1 || self.spec.turn.placements[usize::from(position.turn.stage)] > 1 {
            Some(format!("{} left this turn.", capital(&counted(position.placements_left(), "mark"))))
        } else {
            None
        }
    }

    /// Why something that looks like a line is not one: through `last`, or else anywhere.
    pub fn near_miss(&self, position: &Position, last: Option<Cell>) -> Option<String> {
        let mut cells = self.judged(position, last).into_iter();
        cells.find_map(|cell| self.too_long(position, cell).or_else(|| self.slanting(position, cell)))
    }

    fn too_long(&self, position: &Position, cell: Cell) -> Option<String> {
        let line = &self.spec.line;
        if line.overline == Overline::Counts {
            return None;
        }
        let run = self.runs(position, cell).find(|run| run.length > line.length)?;
        let run = self.line_in_words(&self.run_cells(run));
        Some(format!("There are {run}. That is too many: only exactly {} counts.", number(line.length)))
    }

    fn slanting(&self, position: &Position, cell: Cell) -> Option<String> {
        let geometry = self.geometry();
        let length = self.spec.line.length as i64;
        if self.spec.line.diagonals {
            return None;
        }
        let mut diagonals = geometry.all_directions().iter().filter(|&&direction| is_diagonal(direction));
        let cells = diagonals.find_map(|&direction| {
            let equal = |steps| {
                geometry.offset(cell, direction, steps).filter(|&to| position.get(to) == position.get(cell))
            };
            let behind = (1..length).take_while(|steps| equal(-steps).is_some()).count() as i64;
            let cells: Vec<Cell> = (-behind..length - behind).map(equal).collect::<Option<_>>()?;
            (!cells[1..].contains(&cells[0])).then_some(cells)
        })?;
        let names = list(self.names(&cells), "and");
        Some(format!("{names} lie on a diagonal, and diagonals do not count in this game."))
    }
}
