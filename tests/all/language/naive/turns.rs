//! The steps of a turn: which moves each allows, and what comes after it.

use super::Position;
use super::actions::Action;
use super::geometry::Cell;
use super::judging::{Step, Winners};

impl Position<'_> {
    /// The side to move. A side is a place in the order of play.
    pub(super) fn side(&self) -> usize {
        self.duty_side().unwrap_or((self.turn + self.luck.shift) % self.keys.players.count)
    }

    /// The seat that plays a side: its own, unless they have swapped.
    pub(super) fn seat(&self, side: usize) -> usize {
        if self.is_swapped { 1 - side } else { side }
    }

    pub(super) fn has_giving(&self) -> bool {
        self.keys.turn.steps.iter().any(|step| step == "give")
    }

    pub(super) fn has_empty_cell(&self) -> bool {
        let mut cells = self.rules.geometry.cells.iter();
        self.rules.is_unbounded() || cells.any(|&cell| self.is_empty(cell) && !self.closed.contains(&cell.0))
    }

    pub(super) fn is_banned(&self, cell: Cell) -> bool {
        !self.has_begun && self.rules.banned.contains(&cell)
    }

    pub(super) fn may_swap(&self) -> bool {
        self.keys.opening.swap && self.turn == 1 && !self.has_moved_this_turn && !self.is_swapped
    }

    /// The placements of this turn and those after it, until the number that repeats.
    pub(super) fn placements_from_now(&self) -> Vec<usize> {
        let all = &self.keys.turn.placements;
        let mut rest = all[self.turn.min(all.len() - 1)..].to_vec();
        while rest.len() > 1 && rest[rest.len() - 1] == rest[rest.len() - 2] {
            rest.pop();
        }
        rest
    }

    pub(super) fn actions(&self) -> Vec<Action> {
        if !self.duties.is_empty() {
            return self.protocol_actions();
        }
        if self.owes_take {
            return self.takes();
        }
        let mut actions = self.actions_but_passing();
        if self.words().any(|word| word == "pass") && self.is_worth_passing() {
            actions.push(Action::Pass);
        }
        if self.may_swap() && (!actions.is_empty() || self.has_empty_cell()) {
            actions.push(Action::Swap);
        }
        actions
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.keys.turn.steps[self.step].split(" or ")
    }

    fn actions_but_passing(&self) -> Vec<Action> {
        let mut actions: Vec<Action> = self.words().flat_map(|word| self.actions_of(word)).collect();
        actions.retain(|action| !action.target().is_some_and(|cell| self.is_banned(cell)));
        actions.retain(|action| !self.makes_illegal_run(action));
        actions
    }

    fn is_worth_passing(&self) -> bool {
        let mut later = self.clone();
        let next_can_move = |_| {
            later.end_turn();
            !later.actions_but_passing().is_empty()
        };
        !self.has_run_out() || !self.actions_but_passing().is_empty() || self.rules.sides().any(next_can_move)
    }

    fn actions_of(&self, word: &str) -> Vec<Action> {
        let pieces = &self.keys.pieces;
        let is_at_limit = pieces.limit.is_some_and(|limit| self.on_board(self.side()) >= limit);
        match word {
            "play" if is_at_limit && pieces.then != "vanish" => self.shifts_at_limit(),
            "play" if !pieces.moves.is_empty() && self.hand(self.side()).is_empty() => self.shifts(),
            "play" | "place" => self.placements(),
            "move" => self.shifts(),
            "pop" => self.pops(),
            "insert" => self.insertions(false),
            "insert-any" => self.insertions(true),
            "rotate" => self.rotations(),
            "give" if !self.has_empty_cell() => Vec::new(),
            "give" => self.hand(self.side()).into_iter().map(Action::Give).collect(),
            "take" => self.takes(),
            "pass" => Vec::new(),
            _ => panic!("no step is called {word}"),
        }
    }

    /// Makes a move, and gives the result if that ends the game.
    pub(super) fn play(&mut self, action: &Action) -> Option<Winners> {
        if let Action::Swap = action {
            self.is_swapped = true;
            return self.go_on();
        }
        let before = self.clone();
        self.act(action);
        let mut touched = self.cells_unlike(&before);
        if let Some(cell) = action.target() {
            self.follow(cell);
        }
        touched.extend(self.cells_unlike(&before));
        let step = Step::new(action, &before, self, touched);
        let makers = self.line_makers(&step);
        if let Some(winners) = self.judge(&step, &makers) {
            return Some(winners);
        }
        self.has_begun = true;
        self.luck.face = None;
        self.has_moved_this_turn = true;
        if self.duties.is_empty() {
            self.advance(action, makers.contains(&self.side()));
        } else {
            self.advance_protocol(action);
        }
        self.go_on()
    }

    fn advance(&mut self, action: &Action, made_line: bool) {
        if self.owes_take {
            self.owes_take = false;
        } else {
            self.has_earned_a_move = made_line && self.keys.line.again;
            if !self.has_earned_a_move {
                self.use_up(action);
            }
            self.owes_take = made_line && self.keys.line.result == "take" && !self.takes().is_empty();
        }
        if !self.owes_take && std::mem::take(&mut self.has_earned_a_move) && self.actions().is_empty() {
            self.step += 1;
            self.placed_this_turn = 0;
        }
    }

    fn use_up(&mut self, action: &Action) {
        let is_a_placement =
            matches!(action, Action::Place(..) | Action::Land(_)) || self.keys.pieces.limit.is_some();
        self.placed_this_turn += 1;
        if self.step > 0 || !is_a_placement || self.placed_this_turn == self.placements_from_now()[0] {
            self.step += 1;
            self.placed_this_turn = 0;
        }
    }

    fn end_turn(&mut self) {
        self.turn += 1;
        self.step = 0;
        self.placed_this_turn = 0;
        self.has_moved_this_turn = false;
        self.luck.needs_mover = !["alternate", "together"].contains(&self.keys.turn.order.as_str());
    }

    /// Skips the steps that have no move, and gives the result if that leaves nobody to play.
    pub(super) fn find_next_mover(&mut self) -> Option<Winners> {
        while self.step > 0 && !self.owes_take {
            if self.step == self.keys.turn.steps.len() {
                self.end_turn();
            } else if self.actions().is_empty() {
                self.step += 1;
            } else {
                return None;
            }
        }
        if self.awaits_mover() || !self.actions().is_empty() {
            return None;
        }
        if let Some(maker) = self.awaiting_reply {
            return Some(vec![maker]);
        }
        let stuck = self.side();
        let has_run_out = self.has_run_out();
        if self.keys.end.no_move == "pass" && self.skip_turns() {
            self.awaits_mover();
            return None;
        }
        Some(match self.keys.end.no_move.as_str() {
            _ if has_run_out => self.by_points_or_full_board(),
            "pass" if self.points.iter().any(|&points| points != self.points[0]) => {
                self.by_points_or_full_board()
            }
            "loses" => self.all_but(stuck),
            "wins" => vec![stuck],
            _ => Winners::new(),
        })
    }

    fn has_run_out(&self) -> bool {
        let places = |word| word == "place" || (word == "play" && self.keys.pieces.moves.is_empty());
        let only_places = self.words().all(|word| places(word) || word == "pass");
        !self.has_empty_cell() || (only_places && self.placeable_pieces().is_empty())
    }

    /// Passes the turn on to the next side that can move, if there is one.
    fn skip_turns(&mut self) -> bool {
        self.rules.sides().any(|_| {
            self.end_turn();
            !self.actions().is_empty()
        })
    }
}
