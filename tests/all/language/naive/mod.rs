//! A referee written to be obviously right and not to be fast: pieces in a map, lines found by
//! walking, and no code in common with the engine.

mod actions;
mod effects;
mod geometry;
mod judging;
mod keys;
mod lines;
mod moving;
mod pieces;
mod placing;
mod protocol;
mod rulebook;
mod squares;
mod turns;
mod uncertain;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use self::actions::Action;
use self::geometry::Cell;
use self::judging::Winners;
use self::keys::Keys;
use self::pieces::{MARKS, Piece};
use self::protocol::Duty;
pub(crate) use self::rulebook::Rulebook;
use self::uncertain::Uncertainty;

#[derive(Clone)]
struct Position<'a> {
    rules: &'a Rulebook,
    keys: &'a Keys,
    /// The pieces on each cell that has any, the largest last.
    board: BTreeMap<Cell, Vec<Piece>>,
    /// The filled cells, oldest first. Only `pieces.limit` reads or relies on it.
    ages: Vec<Cell>,
    /// The boards that a line has closed.
    closed: BTreeSet<i32>,
    points: Vec<usize>,
    captured: Vec<usize>,
    /// The pieces of each side and kind that are gone for good: captured marks, and letters played.
    spent: BTreeMap<(usize, String), usize>,
    given: Option<Piece>,
    turn: usize,
    /// An index into `turn.steps`.
    step: usize,
    placed_this_turn: usize,
    has_moved_this_turn: bool,
    owes_take: bool,
    has_earned_a_move: bool,
    /// The last step gave several sides a win, and play went on.
    is_tied: bool,
    /// The side whose line has yet to be answered.
    awaiting_reply: Option<usize>,
    placements: usize,
    last_placed: Option<Cell>,
    /// Whether the move that `opening.banned` is about has been made.
    has_begun: bool,
    is_swapped: bool,
    duties: VecDeque<Duty>,
    offers: Vec<Cell>,
    luck: Uncertainty,
}

impl<'a> Position<'a> {
    fn start(rules: &'a Rulebook) -> Self {
        let keys = &rules.keys;
        let mut position = Position {
            rules,
            keys,
            board: BTreeMap::new(),
            ages: Vec::new(),
            closed: BTreeSet::new(),
            points: vec![0; keys.players.count],
            captured: vec![0; keys.players.count],
            spent: BTreeMap::new(),
            given: None,
            turn: 0,
            step: 0,
            placed_this_turn: 0,
            has_moved_this_turn: false,
            owes_take: false,
            has_earned_a_move: false,
            is_tied: false,
            awaiting_reply: None,
            placements: 0,
            last_placed: None,
            has_begun: false,
            is_swapped: false,
            duties: protocol::duties(&keys.opening.protocol),
            offers: Vec::new(),
            luck: Uncertainty::default(),
        };
        for (mark, squares) in &keys.opening.marks {
            let side = MARKS.iter().position(|other| other == mark).filter(|_| rules.has_owners());
            for cell in rules.geometry.squares(squares) {
                position.put(cell, side.map_or(Piece::nobodys(mark), Piece::mark_of));
            }
        }
        if position.has_giving() {
            position.step = 1;
        }
        position
    }

    fn named_board(&self) -> BTreeMap<String, Vec<String>> {
        let geometry = &self.rules.geometry;
        let stacks = self.board.iter();
        stacks.map(|(&cell, stack)| (geometry.name(cell), stack.iter().map(Piece::text).collect())).collect()
    }

    /// Everything that must be equal for a position to count as repeated.
    fn identity(&self) -> String {
        let keys = self.keys;
        let vanishes = keys.pieces.limit.is_some() && keys.pieces.then == "vanish";
        let ages = vanishes.then(|| Vec::from_iter(self.rules.sides().map(|side| self.oldest_first(side))));
        let spent = keys.pieces.supply.map(|_| &self.spent);
        let captured = keys.end.wins_at.captured.map(|_| &self.captured);
        let pieces = (&self.board, ages, spent, captured, &self.given);

        let step = (self.step, self.placed_this_turn, self.placements_from_now(), self.owes_take);
        let turn =
            (self.side(), self.is_swapped, step, self.awaiting_reply, self.is_tied, self.required_box());

        let swap_right = keys.opening.swap && (self.turn == 0 || self.may_swap());
        let bans_hold = !self.has_begun && !keys.opening.banned.is_empty();
        let last_numbered = keys.turn.r#where.iter().flat_map(|rule| &rule.placements).max();
        let placements = last_numbered.map(|&last| self.placements.min(last));
        let opening = (swap_right, bans_hold, placements, &self.duties);
        let mut luck = self.luck.clone();
        luck.shift = 0;
        format!("{:?}", (pieces, turn, opening, luck))
    }
}

/// One game.
pub(crate) struct Referee<'a> {
    position: Position<'a>,
    /// The identity of each position since the last roll.
    history: Vec<String>,
    /// Those that count towards the move limit.
    moves_made: usize,
    winning_sides: Option<Winners>,
    legal: BTreeMap<String, Action>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(rules: &'a Rulebook) -> Self {
        let mut position = Position::start(rules);
        let result = position.begin_game();
        let mut referee = Referee {
            position,
            history: Vec::new(),
            moves_made: 0,
            winning_sides: None,
            legal: BTreeMap::new(),
        };
        referee.arrive(result);
        referee
    }

    /// Plays one of the legal moves.
    pub(crate) fn play(&mut self, name: &str) {
        let is_roll = self.position.is_roll_next();
        if is_roll {
            self.history.clear();
        }
        let (result, is_counted) = match self.legal.get(name) {
            Some(action) => self.position.attempt(action),
            None => (self.position.end_wait(name), !is_roll),
        };
        self.moves_made += usize::from(is_counted);
        self.arrive(result);
    }

    fn arrive(&mut self, result: Option<Winners>) {
        let position = &self.position;
        let end = &position.keys.end;
        let identity = position.identity();
        let times = 1 + self.history.iter().filter(|&earlier| *earlier == identity).count();
        let is_repeated = end.repetitions.as_u64().is_some_and(|most| times as u64 >= most);
        let is_at_move_limit = end.move_limit == Some(self.moves_made) && !position.is_roll_next();
        self.history.push(identity);
        self.winning_sides = result.or((is_repeated || is_at_move_limit).then(Winners::new));
        self.legal.clear();
        if self.winning_sides.is_none() && position.luck.wait.is_none() {
            let actions = position.as_seen_by(Some(position.side())).actions();
            self.legal.extend(actions.into_iter().map(|action| (position.name(&action), action)));
        }
    }

    fn moves_of_wait(&self) -> BTreeMap<String, u32> {
        self.position.moves_of_wait().filter(|_| self.winning_sides.is_none()).into_iter().flatten().collect()
    }

    /// The names of the legal moves, in alphabetical order.
    pub(crate) fn legal(&self) -> Vec<String> {
        self.legal.keys().cloned().chain(self.moves_of_wait().into_keys()).collect()
    }

    /// The weight of each outcome, if a roll is next.
    pub(crate) fn odds(&self) -> BTreeMap<String, u32> {
        if self.position.is_roll_next() { self.moves_of_wait() } else { BTreeMap::new() }
    }

    /// The seat that chooses the next move, from 0.
    pub(crate) fn to_move(&self) -> Option<usize> {
        let has_chooser = self.winning_sides.is_none() && !self.position.is_roll_next();
        has_chooser.then(|| self.position.seat(self.position.side()))
    }

    /// The seats that have won, once it is over.
    pub(crate) fn winners(&self) -> Option<BTreeSet<usize>> {
        Some(self.winning_sides.as_ref()?.iter().map(|&side| self.position.seat(side)).collect())
    }

    /// The pieces on each filled cell, the largest last: each as its owner's mark and then its kind.
    pub(crate) fn board(&self) -> BTreeMap<String, Vec<String>> {
        self.position.named_board()
    }

    /// The same, as a seat or a spectator sees it.
    pub(crate) fn board_seen_by(&self, viewer: Option<usize>) -> BTreeMap<String, Vec<String>> {
        self.position.as_seen_by(viewer).named_board()
    }

    /// The board as `referee --board` takes it: layer by layer, each with its top row first.
    pub(crate) fn rows(&self) -> String {
        let mut cells = self.position.rules.geometry.cells.clone();
        cells.sort_by_key(|&(board, [x, y, layer, fourth])| (board, fourth, layer, -y, x));
        let text = |&cell: &Cell| self.position.top(cell).map_or(".".into(), Piece::text);
        let rows = cells.chunk_by(|one, other| one.0 == other.0 && one.1[1..] == other.1[1..]);
        Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(text)))).join("/")
    }
}
