//! Rolls, bids, moves made together, and hidden marks.

use std::collections::BTreeSet;

use super::Position;
use super::actions::Action;
use super::geometry::Cell;
use super::judging::Winners;
use super::pieces::{MARKS, Piece};

/// What must happen before play goes on.
#[derive(Clone, Debug)]
pub(super) enum Wait {
    Deal,
    Mover,
    FirstBid,
    SecondBid(usize),
    Die,
    Landing(Box<Action>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Uncertainty {
    pub(super) wait: Option<Wait>,
    /// A turn has begun, and nothing has yet said whose.
    pub(super) needs_mover: bool,
    /// How far the coin or the bids have moved the order of play round.
    pub(super) shift: usize,
    pub(super) blocks: Vec<Cell>,
    marks_dealt: usize,
    /// What the die shows for this move.
    pub(super) face: Option<String>,
    /// What the first side has won from the second.
    chips_won: isize,
    tie_winner: usize,
    picks: Vec<Cell>,
    /// Each side, or `None` for spectators, with a cell whose mark they have not seen.
    unseen: BTreeSet<(Option<usize>, Cell)>,
    /// How many moves were used up among hidden marks.
    blind_moves: usize,
}

impl<'a> Position<'a> {
    pub(super) fn begin_game(&mut self) -> Option<Winners> {
        self.luck.needs_mover = ["random", "bids"].contains(&self.keys.turn.order.as_str());
        if self.deals().is_empty() {
            return self.go_on();
        }
        self.luck.wait = Some(Wait::Deal);
        None
    }

    /// Finds who moves next, and then rolls the die for them.
    pub(super) fn go_on(&mut self) -> Option<Winners> {
        self.luck.wait = None;
        let result = self.find_next_mover();
        if result.is_none()
            && self.luck.wait.is_none()
            && self.luck.face.is_none()
            && !self.faces().is_empty()
        {
            self.luck.wait = Some(Wait::Die);
        }
        result
    }

    /// Whether a coin or bids must now say whose turn it is.
    pub(super) fn awaits_mover(&mut self) -> bool {
        let wait = match self.keys.turn.order.as_str() {
            "random" => Wait::Mover,
            "bids" => Wait::FirstBid,
            _ => return false,
        };
        let can_move = |side| {
            let mut trial = self.clone();
            trial.give_turn_to(side);
            !trial.actions().is_empty()
        };
        let awaits = self.luck.needs_mover && self.rules.sides().any(can_move);
        if awaits {
            self.give_turn_to(0);
            self.luck.wait = Some(wait);
        }
        awaits
    }

    fn give_turn_to(&mut self, side: usize) {
        let count = self.keys.players.count;
        self.luck.shift = (side + count - self.turn % count) % count;
        self.luck.needs_mover = false;
    }

    pub(super) fn is_roll_next(&self) -> bool {
        matches!(self.luck.wait, Some(Wait::Deal | Wait::Mover | Wait::Die | Wait::Landing(_)))
    }

    /// The name and the weight of each move, if there is a wait.
    pub(super) fn moves_of_wait(&self) -> Option<Vec<(String, u32)>> {
        let evenly = |word: &str, labels: Vec<String>| {
            Vec::from_iter(labels.into_iter().map(|label| (format!("{word}={label}"), 1)))
        };
        let numbers = |from: usize, to: usize| Vec::from_iter((from..=to).map(|number| number.to_string()));
        Some(match self.luck.wait.as_ref()? {
            Wait::Deal => {
                let word = if self.deals_a_block() { "block" } else { "deal" };
                evenly(word, self.deals().into_iter().map(|cell| self.rules.geometry.name(cell)).collect())
            }
            Wait::Mover => evenly("roll", numbers(1, self.keys.players.count)),
            Wait::FirstBid | Wait::SecondBid(_) => evenly("bid", numbers(0, self.chips(self.side()))),
            Wait::Die => evenly("roll", self.faces().into_iter().collect()),
            Wait::Landing(_) => {
                let percent = self.keys.chance.miss_percent.unwrap();
                vec![("roll=hit".into(), 100 - percent), ("roll=miss".into(), percent)]
            }
        })
    }

    /// Plays one of those moves.
    pub(super) fn end_wait(&mut self, name: &str) -> Option<Winners> {
        let label = name.split_once('=').unwrap().1;
        match self.luck.wait.take().unwrap() {
            Wait::Deal => {
                self.deal(
                    self.deals().into_iter().find(|&cell| self.rules.geometry.name(cell) == label).unwrap(),
                );
                return self.begin_game();
            }
            Wait::Mover => self.give_turn_to(label.parse::<usize>().unwrap() - 1),
            Wait::FirstBid => {
                self.give_turn_to(1);
                self.luck.wait = Some(Wait::SecondBid(label.parse().unwrap()));
                return None;
            }
            Wait::SecondBid(first) => self.settle_bids([first, label.parse().unwrap()]),
            Wait::Die => self.luck.face = Some(label.into()),
            Wait::Landing(action) if label == "hit" => return self.play(&action),
            Wait::Landing(_) => return self.play(&Action::Land(Vec::new())),
        }
        self.go_on()
    }

    fn deals_a_block(&self) -> bool {
        self.luck.blocks.len() < self.keys.chance.blocked
    }

    fn deals(&self) -> Vec<Cell> {
        let mut cells = self.rules.geometry.cells.clone();
        cells.retain(|&cell| self.is_empty(cell));
        if self.deals_a_block() {
            return cells;
        }
        if self.luck.marks_dealt == self.keys.chance.marks * self.keys.players.count {
            return Vec::new();
        }
        cells.retain(|&cell| !self.keys.board.gravity || self.is_where_a_drop_lands(cell));
        cells.retain(|&cell| {
            let mut trial = self.clone();
            trial.deal(cell);
            self.rules.sides().all(|side| trial.lines_through(side, &[cell]).is_empty())
        });
        cells
    }

    fn deal(&mut self, cell: Cell) {
        if self.deals_a_block() {
            // A dealt block must do all that a written one does.
            self.rules = Box::leak(Box::new(self.rules.with_block_on(cell)));
            return self.luck.blocks.push(cell);
        }
        let side = self.luck.marks_dealt % self.keys.players.count;
        self.put(cell, if self.rules.has_owners() { Piece::mark_of(side) } else { Piece::nobodys(MARKS[0]) });
        self.luck.marks_dealt += 1;
    }

    fn chips(&self, side: usize) -> usize {
        let won = if side == 0 { self.luck.chips_won } else { -self.luck.chips_won };
        self.keys.turn.chips.checked_add_signed(won).unwrap()
    }

    fn settle_bids(&mut self, bids: [usize; 2]) {
        let tie_winner = self.luck.tie_winner;
        let winner = if bids[0] == bids[1] { tie_winner } else { usize::from(bids[1] > bids[0]) };
        self.luck.chips_won += if winner == 0 { -(bids[0] as isize) } else { bids[1] as isize };
        self.luck.tie_winner = 1 - winner;
        self.give_turn_to(winner);
    }

    /// What the die must show for a placement on `cell`.
    pub(super) fn face_for(&self, cell: Cell) -> Option<String> {
        let (_, [x, y, ..]) = cell;
        match self.keys.chance.picks.as_str() {
            "square" => Some(self.rules.geometry.name(cell)),
            "row" => Some((y + 1).to_string()),
            "column" => Some((x + 1).to_string()),
            _ => None,
        }
    }

    fn faces(&self) -> BTreeSet<String> {
        let face = |action| if let Action::Place(cell, _) = action { self.face_for(cell) } else { None };
        if self.keys.chance.picks.is_empty() {
            BTreeSet::new()
        } else {
            self.actions().into_iter().filter_map(face).collect()
        }
    }

    /// The position without the marks that a side, or a spectator, has not seen.
    pub(super) fn as_seen_by(&self, viewer: Option<usize>) -> Position<'a> {
        let mut seen = self.clone();
        seen.board.retain(|&cell, _| !self.luck.unseen.contains(&(viewer, cell)));
        seen
    }

    /// Plays a move that a side has chosen. The flag is false for a bump that nobody else notices.
    pub(super) fn attempt(&mut self, action: &Action) -> (Option<Winners>, bool) {
        let Action::Place(cell, piece) = action else { return (self.play(action), true) };
        if self.keys.chance.miss_percent.is_some() {
            self.luck.wait = Some(Wait::Landing(Box::new(action.clone())));
            return (None, true);
        }
        if self.keys.turn.order == "together" {
            return (self.pick(*cell), true);
        }
        if !self.keys.hidden.marks {
            return (self.play(action), true);
        }
        let side = self.side();
        let way = if self.keys.board.gravity { self.column(*cell) } else { vec![*cell] };
        let landing = way.iter().copied().find(|&other| self.is_empty(other));
        for &met in way.iter().take_while(|&&other| Some(other) != landing) {
            self.luck.unseen.remove(&(Some(side), met));
        }
        if landing.is_none() && self.keys.hidden.bump == "again" {
            return (None, false);
        }
        self.luck.blind_moves += 1;
        let Some(landing) = landing else { return (self.play(&Action::Land(Vec::new())), true) };
        let others = self.rules.sides().filter(|&other| other != side).map(Some).chain([None]);
        self.luck.unseen.extend(others.map(|viewer| (viewer, landing)));
        (self.play(&Action::Place(landing, piece.clone())), true)
    }

    fn pick(&mut self, cell: Cell) -> Option<Winners> {
        self.luck.picks.push(cell);
        let mut landed = Vec::new();
        if self.luck.picks.len() == self.keys.players.count {
            let picks = std::mem::take(&mut self.luck.picks);
            for (side, &picked) in picks.iter().enumerate() {
                match picks.iter().filter(|&&other| other == picked).count() {
                    1 => landed.push((picked, Piece::mark_of(side))),
                    _ => self.luck.blocks.push(picked),
                }
            }
        }
        self.play(&Action::Land(landed))
    }
}
