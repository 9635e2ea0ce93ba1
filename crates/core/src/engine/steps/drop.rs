//! Marks that fall along the last axis: `board.gravity`.

use super::putting;
use crate::engine::topology::plane::UNBOUNDED;
use crate::engine::topology::{Lattice, Layout, lattice_names};
use crate::engine::{
    Action, Builder, Cell, Clash, Content, Edit, Engine, Feature, Mechanism, Part, Position, Progress,
    Properties, Refusal, Step, Symmetry, Topic, Verb, Words, Written,
};
use crate::notation::{column_name, parse_column};
use crate::{Move, Pick};

pub(crate) const GRAVITY: Feature =
    Feature { key: "board.gravity", words: "`board.gravity`", is_used: |settings| settings.board.gravity };

pub(crate) const MECHANISM: Mechanism =
    Mechanism::new(add).with_clashes(&[Clash(GRAVITY, UNBOUNDED, "there is no floor to fall to")]);

fn add(builder: &mut Builder) {
    match builder.topology.lattice() {
        Some(lattice) if builder.settings.board.gravity => builder.add_step(Gravity::new(lattice.clone())),
        _ => builder.leave_out("Marks do not fall."),
    }
}

struct Gravity {
    lattice: Lattice,
    /// The cells of a column.
    height: usize,
    /// The columns of a board. The index of a cell grows by this much at each level.
    floor: usize,
}

impl Gravity {
    fn new(lattice: Lattice) -> Gravity {
        let height = lattice.length(lattice.axes.len() - 1);
        Gravity { height, floor: lattice.cells_per_board() / height, lattice }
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
        self.column(cell).find(|&cell| position.get(cell) == Content::EMPTY)
    }

    fn read_drop(&self, engine: &Engine, position: &Position, text: &str) -> Result<Cell, Refusal> {
        let cell = match self.read_column(engine, text)? {
            Some(foot) => self.landing(position, foot).ok_or_else(|| self.column_full(foot))?,
            None => engine.read_cell(text)?,
        };
        engine.require_empty(position, cell)?;
        match self.landing(position, cell) {
            Some(landing) if landing != cell => Err(Refusal::WouldFall { cell, landing }),
            _ => Ok(cell),
        }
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

    fn column_full(&self, foot: Cell) -> Refusal {
        let prefix = lattice_names::prefix_text(&self.lattice, foot);
        Refusal::ColumnFull { column: prefix + &column_name(foot.index() % self.floor) }
    }
}

impl Part for Gravity {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        let landing = match self.lattice.axes.len() {
            1 => "free square furthest to the left",
            2 => "lowest free square of its column",
            3 => "lowest layer in which its square is free",
            _ => "first block in which its square is free",
        };
        words.state(format!("Marks fall: each lands in the {landing}."));
        words.simply(Topic::Where, "Your mark falls to the bottom.");
    }

    fn properties(&self) -> Properties {
        Properties { fills_in_any_order: false, ..Properties::CLASSIC }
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
        for (first, bytes) in position.board.open_boards(engine.topology()) {
            for foot in 0..self.floor {
                let mut column = (0..self.height).map(|level| foot + level * self.floor);
                if let Some(landing) = column.find(|&index| Content(bytes[index]) == Content::EMPTY) {
                    putting::list_on(engine, Cell::from_index(first + landing), moves);
                }
            }
        }
    }

    fn has_move(&self, _engine: &Engine, position: &Position) -> bool {
        position.board.room() > 0
    }

    fn play(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Progress {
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
        Some(cell.and_then(|cell| putting::read_mark(engine, position, cell, choice)))
    }

    fn name(&self, engine: &Engine, action: Action) -> String {
        putting::name(engine, action)
    }

    /// Pointing at any square or mark of a column drops the mark in.
    fn gestures(&self, engine: &Engine, position: &Position, action: Action) -> Vec<Vec<Pick>> {
        let Some(landing) = action.target() else { return Vec::new() };
        let empty = self.column(landing).filter(|&cell| position.get(cell) == Content::EMPTY);
        let marked = self.column(landing).filter(|&cell| position.get(cell).mark().is_some());
        empty.chain(marked).map(|cell| putting::gesture(engine, cell, action)).collect()
    }

    fn instruction(&self, engine: &Engine, position: &Position) -> Option<String> {
        putting::instruction(engine, position)
    }

    fn most_moves(&self, engine: &Engine, _position: &Position) -> u64 {
        (self.floor * self.lattice.boards) as u64 * engine.pieces.choices()
    }

    fn uncovered_by(&self, position: &Position, cell: Cell) -> Option<Cell> {
        self.above(cell).find(|&above| position.get(above) == Content::EMPTY)
    }
}
