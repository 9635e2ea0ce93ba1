//! Marks that fall along the last axis: `board.gravity` and `board.overflow`.

use std::collections::BTreeSet;

use super::{pop, putting};
use crate::engine::features::{BLOCKED, GRAVITY, NOT_FLAT, OVERFLOW, PIECE_SETS, SEVERAL_BOARDS, UNBOUNDED};
use crate::engine::topology::{Lattice, Layout, lattice_names};
use crate::engine::{
    Action, Builder, Cell, Change, Clash, Content, Edit, Engine, Hand, Mechanism, Need, Part, Position,
    Progress, Properties, Refusal, Step, Symmetry, Topic, Verb, Words, Written,
};
use crate::notation::{column_name, parse_column};
use crate::text::excerpt;
use crate::{Move, Pick};

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(&[OVERFLOW], &[GRAVITY], "set board.gravity = true")])
    .with_clashes(&[
        Clash(&[GRAVITY], &[UNBOUNDED], "there is no floor to fall to"),
        Clash(
            &[OVERFLOW],
            &[NOT_FLAT, SEVERAL_BOARDS, BLOCKED],
            "marks fall out of the unbroken columns of one flat board",
        ),
        Clash(&[OVERFLOW], PIECE_SETS, "only plain marks can fall out, and be played again"),
    ]);

fn add(builder: &mut Builder) {
    let board = &builder.settings.board;
    match builder.topology.lattice() {
        Some(lattice) if board.gravity => builder.add_step(Gravity::new(lattice.clone(), board.overflow)),
        _ => builder.leave_out("Marks do not fall."),
    }
}

/// Whether a mark on `cell` would stay there, and not fall.
pub(crate) fn would_rest(engine: &Engine, position: &Position, cell: Cell) -> bool {
    let Some(lattice) = engine.topology().lattice().filter(|_| engine.settings().board.gravity) else {
        return true;
    };
    Gravity::new(lattice.clone(), false).landing(position, cell) == Some(cell)
}

struct Gravity {
    lattice: Lattice,
    /// The cells of a column.
    height: usize,
    /// The columns of a board. The index of a cell grows by this much at each level.
    floor: usize,
    /// A mark can be dropped in a full column, and pushes the lowest one out.
    overflows: bool,
}

impl Gravity {
    fn new(lattice: Lattice, overflows: bool) -> Gravity {
        let height = lattice.length(lattice.axes.len() - 1);
        Gravity { height, floor: lattice.cells_per_board() / height, lattice, overflows }
    }

    /// The whole column of `cell`, from the bottom up.
    fn column(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board_start = cell.index() - cell.index() % (self.floor * self.height);
        let foot = board_start + cell.index() % self.floor;
        (0..self.height).map(move |level| Cell::from_index(foot + level * self.floor))
    }

    /// The cells over `cell`, the nearest first.
    fn above(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board_size = self.floor * self.height;
        let board_end = cell.index() - cell.index() % board_size + board_size;
        let upwards =
            std::iter::successors(Some(cell.index() + self.floor), |index| Some(index + self.floor));
        upwards.take_while(move |&index| index < board_end).map(Cell::from_index)
    }

    /// Where a mark dropped in the column of `cell` comes to rest.
    fn landing(&self, position: &Position, cell: Cell) -> Option<Cell> {
        let lowest_empty = self.column(cell).find(|&cell| position.get(cell) == Content::EMPTY);
        lowest_empty.or_else(|| self.column(cell).last().filter(|_| self.overflows))
    }

    fn read_drop(&self, engine: &Engine, position: &Position, text: &str) -> Result<Cell, Refusal> {
        let foot = self.read_column(engine, text)?.or_else(|| self.read_pillar(engine, text));
        let cell = match foot {
            Some(foot) => self.landing(position, foot).ok_or_else(|| self.column_full(foot, text))?,
            None => engine.read_cell(text)?,
        };
        putting::require_one_in_hand(engine, position)?;
        let landing = self.landing(position, cell);
        if landing != Some(cell) || !self.overflows {
            engine.require_empty(position, cell)?;
        }
        match landing {
            Some(landing) if landing != cell => Err(Refusal::WouldFall { cell, landing }),
            _ => Ok(cell),
        }
    }

    /// Among layers, the foot of the column that a name stands for if it leaves out how high it is.
    fn read_pillar(&self, engine: &Engine, text: &str) -> Option<Cell> {
        let board_length = if self.lattice.boards > 1 { text.find(':')? + 1 } else { 0 };
        let (board, rest) = text.split_at(board_length);
        engine.read_cell(&format!("{board}1:{rest}")).ok().filter(|_| self.lattice.axes.len() > 2)
    }

    /// On a flat board, the foot of the column that a lone letter or number names.
    fn read_column(&self, engine: &Engine, text: &str) -> Result<Option<Cell>, Refusal> {
        if self.lattice.axes.len() != 2 {
            return Ok(None);
        }
        let (prefix, label) = text.split_at(text.rfind(':').map_or(0, |colon| colon + 1));
        let column = match (label.parse::<usize>(), parse_column(label)) {
            (Ok(number), _) => number.checked_sub(1),
            (_, Some(column)) if label.len() <= 2 => Some(column),
            _ => return Ok(None),
        };
        match column.filter(|&column| column < self.floor) {
            Some(column) => engine.read_cell(&format!("{prefix}{}1", column_name(column))).map(Some),
            None => Err(Refusal::NoSuchColumn { text: label.into(), columns: self.floor }),
        }
    }

    fn column_full(&self, foot: Cell, typed: &str) -> Refusal {
        if self.lattice.axes.len() > 2 {
            return Refusal::ColumnFull { column: excerpt(typed).to_lowercase() };
        }
        let prefix = lattice_names::prefix_text(&self.lattice, foot);
        Refusal::ColumnFull { column: prefix + &column_name(foot.index() % self.floor) }
    }
}

impl Part for Gravity {
    fn explain(&self, engine: &Engine, words: &mut Words) {
        let landing = match self.lattice.axes.len() {
            1 => "free square furthest to the left",
            2 => "lowest free square of its column",
            3 => "lowest layer in which its square is free",
            _ => "first block in which its square is free",
        };
        words.state(format!("Marks fall: each lands in the {landing}."));
        let piece = if engine.parts.piece_set.is_some() { "It" } else { "Your mark" };
        words.simply(Topic::Where, format!("{piece} falls to the bottom."));
        if self.overflows {
            words.state("A mark may be dropped in a full column. The lowest mark then falls out, and the rest move down.");
            words.simply(Topic::Where, "In a full column, the bottom mark falls out to make room.");
        }
    }

    fn properties(&self) -> Properties {
        Properties {
            fills_in_any_order: false,
            ..if self.overflows { Properties::LEAST } else { Properties::CLASSIC }
        }
    }

    fn keeps(&self, engine: &Engine, symmetry: &Symmetry) -> bool {
        engine.topology().cells().all(|cell| {
            let image_of_next = self.above(cell).next().map(|next| symmetry.image(next));
            image_of_next == self.above(symmetry.image(cell)).next()
        })
    }

    fn objection_to_rows(&self, engine: &Engine, start: &Position, typed: &Position) -> Option<String> {
        let mut played = typed.board.marks().filter(|&(cell, _)| start.get(cell) == Content::EMPTY);
        played.find_map(|(cell, mark)| {
            let gap = self.landing(typed, cell).filter(|&gap| gap < cell)?;
            let [cell, gap] = [cell, gap].map(|cell| engine.topology().name(cell));
            Some(format!("The {mark} on {cell} is floating: it would have fallen to {gap}."))
        })
    }

    fn allows_as_last(&self, _engine: &Engine, start: &Position, typed: &Position, cell: Cell) -> bool {
        self.above(cell).all(|above| typed.get(above) == start.get(above))
    }
}

impl Step for Gravity {
    fn verb(&self) -> Verb {
        Verb::PUT
    }

    fn list(&self, engine: &Engine, position: &Position, _enough: usize, moves: &mut Vec<Move>) {
        let hand = engine.hand(position);
        for (first, bytes) in position.board.open_boards(engine.topology()) {
            for foot in 0..self.floor {
                let mut column = (0..self.height).map(|level| foot + level * self.floor);
                let top = self.overflows.then(|| foot + (self.height - 1) * self.floor);
                if let Some(landing) = column.find(|&index| Content(bytes[index]) == Content::EMPTY).or(top) {
                    putting::list_on(hand, Cell::from_index(first + landing), moves);
                }
            }
        }
    }

    fn has_move(&self, engine: &Engine, position: &Position) -> bool {
        (position.board.room() > 0 || self.overflows) && engine.hand(position) != Hand::EMPTY
    }

    fn play(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Progress {
        if let Some(cell) = action.target() {
            if self.overflows && edit.position.get(cell).is_piece() {
                pop::pull_out(engine, edit, Cell::from_index(cell.index() % self.floor), self.floor);
            }
            if edit.is_watched() && self.lattice.axes.len() <= 2 {
                edit.note(Change::Entered { from: self.column(cell).last().unwrap_or(cell), to: cell });
            }
        }
        putting::play(engine, edit, action)
    }

    fn read(
        &self,
        engine: &Engine,
        position: &Position,
        written: Written,
    ) -> Option<Result<Action, Refusal>> {
        let Written::Word { word, choice } = written else { return None };
        let cell = self.read_drop(engine, position, word);
        Some(cell.and_then(|cell| putting::read_piece(engine, position, cell, choice)))
    }

    fn name(&self, engine: &Engine, action: Action) -> String {
        match action.target() {
            // Among hidden marks, nobody knows where it will land.
            Some(cell) if engine.settings().hidden.marks => column_name(cell.index() % self.floor),
            _ => putting::name(engine, action),
        }
    }

    /// Pointing at any square or mark of a column drops the mark in.
    fn gestures(&self, engine: &Engine, position: &Position, action: Action) -> Vec<Vec<Pick>> {
        let Some(landing) = action.target() else { return Vec::new() };
        let empty = self.column(landing).filter(|&cell| position.get(cell) == Content::EMPTY);
        let marked = self.column(landing).filter(|&cell| position.get(cell).is_piece());
        let can_pop = engine.turns().verbs(position.turn).contains(Verb::POP);
        let own = Content::from(engine.pieces.mark_of(position.turn.side));
        let is_for_popping =
            |cell: Cell| can_pop && cell.index() < self.floor && cell != landing && position.get(cell) == own;
        putting::gestures(engine, position, empty.chain(marked).filter(|&cell| !is_for_popping(cell)), action)
    }

    fn task(&self, engine: &Engine) -> String {
        putting::task(engine)
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> Option<String> {
        putting::instruction(engine, position)
    }

    fn most_moves(&self, engine: &Engine, _position: &Position) -> u64 {
        (self.floor * self.lattice.boards) as u64 * engine.most_choices()
    }

    fn settle(&self, engine: &Engine, edit: &mut Edit, cells: &[Cell]) {
        let feet = BTreeSet::from_iter(cells.iter().filter_map(|&cell| self.column(cell).next()));
        for foot in feet {
            let places =
                Vec::from_iter(self.column(foot).filter(|&cell| edit.position.get(cell) != Content::BLOCKED));
            let filled = Vec::from_iter(places.iter().filter(|&&cell| edit.position.get(cell).is_piece()));
            for (&from, &to) in filled.into_iter().zip(&places).filter(|(from, to)| from != to) {
                edit.note(Change::Fell { from, to });
                edit.set(engine, to, edit.position.get(from));
                edit.set(engine, from, Content::EMPTY);
            }
        }
    }

    fn uncovered_by(&self, position: &Position, cell: Cell) -> Option<Cell> {
        self.above(cell).find(|&above| position.get(above) == Content::EMPTY)
    }
}
