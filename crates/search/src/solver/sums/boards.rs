//! Several boards, each of which a line closes. A board is reduced to a *game*: the set of games that
//! it can become. If the last line wins, their nimbers settle the sum. If it loses there is no such
//! rule, but so many boards are the same game that sums of them can be searched.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{each_cell, least_missing};
use crate::budget::{Halt, Meter};

/// The number of a game. Games are numbered as they are met, so after all their options.
type Game = u32;
/// Games in order, with none that is closed.
type Sum = SmallVec<[Game; 8]>;

/// The game with no moves.
const CLOSED: Game = 0;

pub(in crate::solver) struct Boards {
    /// For each board, its lines.
    lines: Vec<Vec<u128>>,
    line_wins: bool,
    /// By the board and its empty cells.
    of_board: FxHashMap<(usize, u128), Game>,
    by_options: FxHashMap<Vec<Game>, Game>,
    /// For each game, its options in order, and its nimber.
    games: Vec<(Vec<Game>, u8)>,
    /// Whether the player to move wins each sum, where the last line loses.
    wins: FxHashMap<Sum, bool>,
    most_entries: usize,
}

impl Boards {
    pub(super) fn new(lines: Vec<Vec<u128>>, line_wins: bool, most_entries: usize) -> Boards {
        Boards {
            lines,
            line_wins,
            of_board: FxHashMap::default(),
            by_options: FxHashMap::default(),
            games: vec![(Vec::new(), 0)],
            wins: FxHashMap::from_iter([(Sum::new(), true)]),
            most_entries,
        }
    }

    /// A closed board has no `empty` cells.
    pub(super) fn mover_wins(&mut self, empty: &[u128], meter: &mut Meter) -> Result<bool, Halt> {
        let mut sum = Sum::new();
        for (board, &empty) in empty.iter().enumerate() {
            let first_alike =
                self.lines.iter().position(|lines| *lines == self.lines[board]).unwrap_or(board);
            sum.push(self.game_of(first_alike, empty, meter)?);
        }
        if self.line_wins {
            return Ok(sum.iter().fold(0, |all, &game| all ^ self.games[game as usize].1) != 0);
        }
        self.wins_sum(tidied(sum), meter)
    }

    fn require_room(&self) -> Result<(), Halt> {
        let entries = self.of_board.len() + 2 * self.games.len() + self.wins.len();
        if entries < self.most_entries { Ok(()) } else { Err(Halt::Spent) }
    }

    fn game_of(&mut self, board: usize, empty: u128, meter: &mut Meter) -> Result<Game, Halt> {
        meter.spend(1)?;
        if self.lines[board].iter().any(|line| line & empty == 0) {
            return Ok(CLOSED);
        } else if let Some(&known) = self.of_board.get(&(board, empty)) {
            return Ok(known);
        }
        let mut options = Vec::new();
        for cell in each_cell(empty) {
            options.push(self.game_of(board, empty ^ cell, meter)?);
        }
        options.sort_unstable();
        options.dedup();
        self.require_room()?;
        let game = match self.by_options.get(&options) {
            Some(&known) => known,
            None => self.new_game(options, meter)?,
        };
        self.of_board.insert((board, empty), game);
        Ok(game)
    }

    fn new_game(&mut self, options: Vec<Game>, meter: &mut Meter) -> Result<Game, Halt> {
        let simpler = if self.line_wins { None } else { self.simpler_equal(&options, meter)? };
        let game = simpler.unwrap_or(self.games.len() as Game);
        if simpler.is_none() {
            let nimbers = Vec::from_iter(options.iter().map(|&option| self.games[option as usize].1));
            self.games.push((options.clone(), least_missing(&nimbers)));
        }
        self.by_options.insert(options, game);
        Ok(game)
    }

    /// A game is equal in every sum to a simpler one that has some of its options, if each of the others
    /// can be answered by moving to that one. If that one is closed, the game must also be a win by
    /// itself (Grundy and Smith, 1956; Conway, 1976).
    fn simpler_equal(&mut self, options: &[Game], meter: &mut Meter) -> Result<Option<Game>, Halt> {
        let options_of = |game: Game| &self.games[game as usize].0;
        let is_equal = |&simpler: &Game| {
            let kept = options_of(simpler);
            kept.iter().all(|option| options.contains(option))
                && options
                    .iter()
                    .all(|option| kept.contains(option) || options_of(*option).contains(&simpler))
        };
        let simpler = options.iter().flat_map(|&option| options_of(option)).copied().find(is_equal);
        if simpler != Some(CLOSED) {
            return Ok(simpler);
        }
        for &option in options {
            if !self.wins_sum(tidied(Sum::from_slice(&[option])), meter)? {
                return Ok(simpler);
            }
        }
        Ok(None)
    }

    fn wins_sum(&mut self, sum: Sum, meter: &mut Meter) -> Result<bool, Halt> {
        if let Some(&known) = self.wins.get(&sum) {
            return Ok(known);
        }
        let mut after = Vec::new();
        for (index, &game) in sum.iter().enumerate().filter(|&(index, game)| !sum[..index].contains(game)) {
            for &option in &self.games[game as usize].0 {
                let mut next = sum.clone();
                next[index] = option;
                after.push(tidied(next));
            }
        }
        meter.spend(after.len() as u64)?;
        // The simpler a sum, the sooner it is settled.
        after.sort_by_key(|next| next.iter().sum::<Game>());
        let mut wins = after.iter().any(|next| self.wins.get(next) == Some(&false));
        for next in after {
            wins = wins || !self.wins_sum(next, meter)?;
        }
        self.require_room()?;
        self.wins.insert(sum, wins);
        Ok(wins)
    }
}

fn tidied(mut sum: Sum) -> Sum {
    sum.retain(|game| *game != CLOSED);
    sum.sort_unstable();
    sum
}
