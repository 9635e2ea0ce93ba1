//! Random games on a small board, where marks are put down and then slide.

use fastrand::Rng;

use crate::engine::{Cell, CellSet, Content, Engine, Position};
use crate::{MAX_SEATS, Rules, Seat, Seats, Status, Tally};

/// All that such a game depends on.
pub(super) struct SlidingGames<'a> {
    engine: &'a Engine,
    /// For each cell, where a mark can slide from it.
    reach: &'a [CellSet],
    /// For each cell, the lines through it.
    lines: &'a [Vec<CellSet>],
    supply: usize,
    start: &'a Position,
}

impl<'a> SlidingGames<'a> {
    /// `None` unless the rules are of this kind. `start` is past the opening, and still in play.
    pub(super) fn new(engine: &'a Engine, start: &'a Position) -> Option<Self> {
        let properties = engine.properties();
        let is_plain = properties.has_no_side_effects && properties.fills_in_any_order;
        if !is_plain || !properties.has_own_marks || !properties.ends_at_first_line {
            return None;
        }
        Some(SlidingGames {
            engine,
            supply: engine.pieces.supply?,
            reach: engine.steps_now(start).find_map(|step| step.fixed_reach(engine, start))?,
            lines: engine.lines().sets()?,
            start,
        })
    }

    pub(super) fn play(&self, games: u32, random: &mut Rng) -> Tally {
        let mut tally = Tally::default();
        for _ in 0..games {
            match self.winners_of_one(random) {
                Some(sides) => tally.count(Status::Over(self.start.seats_of(sides)), 1),
                None => tally.unfinished += 1,
            }
        }
        tally
    }

    /// `None` if the game is still on after as many moves as are allowed.
    fn winners_of_one(&self, random: &mut Rng) -> Option<Seats> {
        let SlidingGames { engine, start, .. } = *self;
        let stakes = &engine.shared.stakes;
        let marks_of = |side| start.board.set_with(engine.pieces.mark_of(Seat::from_index(side)).into());
        let mut marks: [CellSet; MAX_SEATS] = std::array::from_fn(marks_of);
        let mut empty = start.board.set_with(Content::EMPTY);
        let mut turn = start.turn;
        let mut moves_left = engine.move_cap();
        while !empty.is_empty() {
            let own = &mut marks[turn.side.index()];
            let Some((from, to)) = self.random_move(*own, empty, random) else {
                return Some(Seats::all_but(turn.side, engine.pieces.sides));
            };
            moves_left = moves_left.checked_sub(1)?;
            for cell in from.into_iter().chain([to]) {
                own.toggle(cell);
                empty.toggle(cell);
            }
            if self.lines[to.index()].iter().any(|&line| own.contains_all(line)) {
                return Some(stakes.line[turn.side.index()]);
            }
            turn = engine.turns().after(turn);
        }
        Some(stakes.full_board)
    }

    /// Where the mark comes from, unless that is the hand, and where it goes. Each is as likely.
    #[inline]
    fn random_move(&self, own: CellSet, empty: CellSet, random: &mut Rng) -> Option<(Option<Cell>, Cell)> {
        if own.len() < self.supply {
            return Some((None, empty.cells().nth(random.usize(..empty.len()))?));
        }
        let targets = |from: Cell| self.reach[from.index()] & empty;
        let count: usize = own.cells().map(|from| targets(from).len()).sum();
        let mut number = random.choice(0..count)?;
        for from in own.cells() {
            match number.checked_sub(targets(from).len()) {
                Some(rest) => number = rest,
                None => return Some((Some(from), targets(from).cells().nth(number)?)),
            }
        }
        None
    }
}
