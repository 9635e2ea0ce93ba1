//! What search asks of the engine, beyond its properties and lines.

use super::{Action, Cell, Content, Engine, Position, Properties};
use crate::{Mark, Move, Seat, Seats};

/// A game in which two players take turns to put the same mark on any empty cell, until a line
/// ends it. Of several boards, a line closes its own, and the last one decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impartial {
    /// Whoever makes the deciding line wins. If not, they lose.
    pub line_wins: bool,
}

/// How what a cell holds counts in lines, where pieces are more than marks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PieceBits {
    /// Cells that share any of these bits make a run.
    pub runs: u16,
    /// The letters or sizes that it stands for.
    pub spells: u16,
}

/// Tells, without playing them, which of a position's moves leave the game going on.
pub struct QuietMoves<'a> {
    engine: &'a Engine,
    position: &'a Position,
    /// The same, with the move that is being judged on it.
    tried: Position,
}

impl QuietMoves<'_> {
    /// True only if the game surely goes on after `legal`.
    pub fn includes(&mut self, legal: Move) -> bool {
        let engine = self.engine;
        let action = Action::from(legal);
        let Action::Put { cell, .. } = action else { return false };
        let mark = engine.pieces.mark_played(self.position.turn.side, action);
        self.tried.board.replace(engine.topology(), cell, mark.into());
        let is_quiet = !engine.lines().has_line_at(&self.tried, cell)
            && engine.house.all_ignore(engine, &self.tried, action);
        self.tried.board.replace(engine.topology(), cell, Content::EMPTY);
        is_quiet
    }
}

impl Engine {
    /// `None` if any move might end the game. A rule that forbids might leave the next player no move.
    pub fn quiet_moves<'a>(&'a self, position: &'a Position) -> Option<QuietMoves<'a>> {
        let suits = self.shared.properties.is_normal_play()
            && self.parts.matcher.is_none()
            && !self.house.can_forbid()
            && position.is_past_opening()
            && position.board.room() > 1;
        suits.then(|| QuietMoves { engine: self, position, tried: position.clone() })
    }

    /// How the game goes past its opening, if it is impartial.
    pub fn impartial(&self) -> Option<Impartial> {
        let of_parts = self.parts.all.iter().map(|part| part.properties_of_one_board());
        let each_board = of_parts.fold(self.turns().properties(), Properties::and);
        let suits = each_board.alternates
            && each_board.only_fills
            && each_board.fills_in_any_order
            && each_board.ends_at_first_line
            && self.pieces.in_play().len() == 1
            && self.has_only_marks()
            && self.lines().are_all_in_table()
            && !self.has_house_rules();
        let [first, second] = [Seat::FIRST, Seat::SECOND].map(Seats::only);
        match self.shared.stakes.line[..2] {
            _ if !suits => None,
            ref winners if *winners == [first, second] => Some(Impartial { line_wins: true }),
            ref winners if *winners == [second, first] => Some(Impartial { line_wins: false }),
            _ => None,
        }
    }

    /// Whether every piece is a plain mark.
    pub fn has_only_marks(&self) -> bool {
        self.parts.piece_set.is_none()
    }

    /// None are set for a byte that is no piece, or if every piece is a plain mark.
    pub fn piece_bits(&self, byte: u8) -> PieceBits {
        let set = self.parts.piece_set.as_ref().filter(|_| Content(byte).is_piece());
        let likeness = set.map(|set| set.likeness(Content(byte))).unwrap_or_default();
        PieceBits { runs: likeness.runs, spells: likeness.spells }
    }

    /// The marks that can appear on the board.
    pub fn marks_in_play(&self) -> &[Mark] {
        self.pieces.in_play()
    }

    /// Whether the [`symmetries`](Self::symmetries) hold in every position.
    pub fn is_always_symmetric(&self) -> bool {
        self.parts.restrictions.is_empty() && !self.has_house_rules()
    }

    /// Whether `cell` is on a board that is out of play.
    pub fn is_closed(&self, position: &Position, cell: Cell) -> bool {
        position.board.is_closed(self.topology(), cell)
    }

    /// Whether positions differ only in where the X and O stand, on one board of up to 64 cells,
    /// and in a few numbers that no symmetry changes.
    pub fn fits_two_sets(&self) -> bool {
        let topology = self.topology();
        self.properties.is_built_in
            && self.properties.keeps_walls
            && self.has_only_marks()
            && self.pieces.in_play().len() == 2
            && topology.is_small()
            && topology.boards() == 1
    }

    /// Rearranges the marks of a game that [fits two sets](Self::fits_two_sets). Nothing is judged.
    pub fn arrange(&self, position: &mut Position, sets: [u64; 2]) {
        let [crosses, noughts] = position.mark_sets();
        let mut changed = (crosses ^ sets[0]) | (noughts ^ sets[1]);
        while changed != 0 {
            let index = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let mark = (0..2).find(|&mark| sets[mark] >> index & 1 == 1);
            let content = mark.map_or(Content::EMPTY, |mark| Mark::ALL[mark].into());
            position.board.replace(self.topology(), Cell::from_index(index), content);
        }
    }
}

impl Position {
    /// The side to move. Sides are seats until they are exchanged.
    #[inline]
    pub fn side(&self) -> Seat {
        self.turn.side
    }

    /// Which step of which turn comes next.
    #[inline]
    pub fn stage(&self) -> usize {
        self.turn.stage.into()
    }

    /// The byte of each cell's [`Content`]. Empty on an unbounded board.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.board.bytes()
    }

    /// Where X and O stand on a board of up to 64 cells, with a bit for each cell.
    #[inline]
    pub fn mark_sets(&self) -> [u64; 2] {
        [Mark::X, Mark::O].map(|mark| self.board.set_with(mark.into()).0)
    }

    /// Whether it remembers any cell, such as which mark is the oldest.
    #[inline]
    pub fn remembers_cells(&self) -> bool {
        !self.memory.cells.is_empty()
    }

    /// Whether the two differ in nothing but what their cells hold.
    #[inline]
    pub fn is_alike_but_for_cells(&self, other: &Position) -> bool {
        let Position { board: _, turn, yet_to_open, opening_step, is_exchanged, memory, end, house } = self;
        *turn == other.turn
            && *yet_to_open == other.yet_to_open
            && *opening_step == other.opening_step
            && *is_exchanged == other.is_exchanged
            && *memory == other.memory
            && *end == other.end
            && *house == other.house
    }

    /// Stored weights depend on this order, so add only at the end.
    #[inline]
    pub(super) fn numbers_besides_board(&self, numbers: &mut Vec<u64>) {
        numbers.push(self.turn.stage.into());
        numbers.push(self.turn.moves_left.into());
        numbers.push(self.turn.owes_take.into());
        numbers.extend(self.memory.counters.iter().map(|&counter| u64::from(counter)));
        if let Some(house) = &self.house {
            numbers.extend(house.memories.iter().flatten().map(|&byte| u64::from(byte)));
        }
        numbers.extend(self.memory.cells.iter().map(|cell| cell.0.wrapping_add(1)));
    }
}
