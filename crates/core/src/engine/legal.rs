//! Which moves are legal: those of the steps on offer and those that house rules add, less those
//! that a restriction or a house rule forbids.

use super::{Action, Cell, CellSet, Content, Engine, Hand, Position, Refusal, Step, Verb};
use crate::{Fault, Move};

#[cold]
pub(super) fn no_such_move() -> Fault {
    Fault::new("these rules have no such move")
}

impl Engine {
    /// Replaces `moves` with the legal moves. It may stop once it has `enough`.
    #[inline]
    pub(crate) fn first_moves(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        moves.clear();
        if position.end.is_some() {
            return;
        }
        if self.parts.secrets.is_empty() {
            self.list_legal(position, enough, moves);
        } else {
            self.list_legal(&self.as_mover_sees(position), enough, moves);
        }
    }

    #[inline]
    fn list_legal(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        match position.house.as_ref().filter(|house| !house.bans.is_empty()) {
            None => self.list_candidates(position, enough, moves),
            Some(house) => {
                self.list_candidates(position, enough.saturating_add(house.bans.len()), moves);
                moves.retain(|&candidate| house.ban(candidate).is_none());
            }
        }
    }

    /// The moves that the ruleset allows and the house rules add, before any are forbidden.
    #[inline]
    pub(crate) fn list_candidates(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        self.list_unrestricted(position, enough, moves);
        if self.is_restricted(position) {
            self.drop_restricted(position, moves);
        }
        if let Some(house) = &position.house {
            moves.extend(&house.added);
        }
    }

    /// The moves of the steps, whatever the restrictions say.
    #[inline]
    pub(crate) fn list_unrestricted(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        for step in self.steps_now(position) {
            step.list(self, position, enough, moves);
        }
    }

    fn drop_restricted(&self, position: &Position, moves: &mut Vec<Move>) {
        moves.retain(|&candidate| self.is_unrestricted(position, candidate.into()));
    }

    /// Whether a step can stop listing. It may take out moves that a restriction forbids.
    #[inline]
    pub(crate) fn has_enough(&self, position: &Position, moves: &mut Vec<Move>, enough: usize) -> bool {
        if moves.len() >= enough && self.is_restricted(position) {
            self.drop_restricted(position, moves);
        }
        moves.len() >= enough
    }

    /// The steps that this stage of the turn has.
    #[inline]
    pub(crate) fn steps_now(&self, position: &Position) -> impl DoubleEndedIterator<Item = &dyn Step> {
        let verbs = self.turns().verbs(position.turn);
        self.parts.steps.iter().filter(move |(verb, _)| verbs.contains(*verb)).map(|(_, step)| &**step)
    }

    /// The kinds of move that this stage has, besides passing, interludes and the opening's own.
    pub(crate) fn main_verbs(&self, position: &Position) -> impl Iterator<Item = Verb> {
        self.steps_now(position)
            .map(Step::verb)
            .filter(|verb| ![Verb::SWAP, Verb::OPENING, Verb::PASS, Verb::INTERLUDE].contains(verb))
    }

    /// Whether this stage has several kinds of move that are made by pointing at cells.
    pub(crate) fn shares_stage(&self, position: &Position) -> bool {
        self.main_verbs(position).count() > 1
    }

    /// Whether the game is on, and a move that fills a cell can only be a placement.
    pub(crate) fn is_only_placing(&self, position: &Position) -> bool {
        let mut with_moves = self
            .main_verbs(position)
            .filter(|&verb| self.step_for(verb).is_some_and(|step| step.has_move(self, position)));
        position.end.is_none() && with_moves.next() == Some(Verb::PUT) && with_moves.next().is_none()
    }

    /// Whether the side to move has no move because there is no room, or nothing left to place.
    pub(crate) fn is_played_out(&self, position: &Position) -> bool {
        position.board.room() == 0
            || (self.hand(position) == Hand::EMPTY && self.main_verbs(position).all(|verb| verb == Verb::PUT))
    }

    #[inline]
    pub(crate) fn step_for(&self, wanted: Verb) -> Option<&dyn Step> {
        self.parts.steps.iter().find(|(verb, _)| *verb == wanted).map(|(_, step)| &**step)
    }

    /// Only a number that no listing gave can be a move of no step.
    #[inline]
    pub(crate) fn step_that_makes(&self, action: Action) -> Result<&dyn Step, Fault> {
        self.step_for(action.verb()).ok_or_else(no_such_move)
    }

    /// What a player types for a move.
    pub(crate) fn action_name(&self, action: Action) -> Result<String, Fault> {
        match self.house.offer(self, action) {
            Some(added) => Ok(added.name),
            None => Ok(self.step_that_makes(action)?.name(self, action)),
        }
    }

    /// Refuses a move of one of the steps that the turn, a restriction or a house rule forbids.
    pub(crate) fn require_allowed(&self, position: &Position, action: Action) -> Result<(), Refusal> {
        if !self.turns().verbs(position.turn).contains(action.verb()) {
            return Err(Refusal::NotNow { example: self.example_move(position) });
        }
        if let Some(refusal) = self.restriction_on(position, action) {
            return Err(refusal);
        }
        match position.house.as_ref().and_then(|house| house.ban(action.into())) {
            Some(reason) => Err(Refusal::HouseRule { reason: reason.into() }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn has_move(&self, position: &Position) -> bool {
        match &position.house {
            None => self.has_ruleset_move(position),
            Some(house) if house.bans.is_empty() => {
                !house.added.is_empty() || self.has_ruleset_move(position)
            }
            Some(_) => self.example_move(position).is_some(),
        }
    }

    /// Whether there would be a move with no house rules.
    #[inline]
    pub(crate) fn has_ruleset_move(&self, position: &Position) -> bool {
        if self.is_restricted(position) {
            return self.steps_now(position).any(|step| self.has_unrestricted_move(step, position));
        }
        self.steps_now(position).any(|step| step.has_move(self, position))
    }

    /// Whether `step` has a move that no restriction forbids.
    pub(crate) fn has_unrestricted_move(&self, step: &dyn Step, position: &Position) -> bool {
        let is_allowed = |action: Action| self.is_unrestricted(position, action);
        // Placements are tried one by one, since the first is often enough.
        if let Some(guesses) = step
            .guesses(self, position)
            .filter(|_| step.verb() == Verb::PUT && !self.topology().is_unbounded())
        {
            return (0..guesses).filter_map(|number| step.guess(self, position, number)).any(is_allowed);
        }
        let mut moves = Vec::with_capacity(CellSet::CAPACITY);
        step.list(self, position, 1, &mut moves);
        moves.into_iter().map(Action::from).any(is_allowed)
    }

    /// Any legal move.
    pub(crate) fn example_move(&self, position: &Position) -> Option<Action> {
        let mut moves = Vec::new();
        self.first_moves(position, 1, &mut moves);
        moves.first().map(|&legal| legal.into())
    }

    #[inline]
    pub(crate) fn is_restricted(&self, position: &Position) -> bool {
        self.parts.restrictions.iter().any(|restriction| restriction.applies(position))
    }

    /// Why a restriction forbids a move of one of the steps, if any does.
    #[inline]
    pub(crate) fn restriction_on(&self, position: &Position, action: Action) -> Option<Refusal> {
        let mut applying = self.parts.restrictions.iter().filter(|restriction| restriction.applies(position));
        applying.find_map(|restriction| restriction.refusal(self, position, action))
    }

    /// Whether no restriction does.
    #[inline]
    pub(crate) fn is_unrestricted(&self, position: &Position, action: Action) -> bool {
        let mut applying = self.parts.restrictions.iter().filter(|restriction| restriction.applies(position));
        !applying.any(|restriction| restriction.forbids(self, position, action))
    }

    /// Whether `cell` is empty and in play.
    #[inline]
    pub(crate) fn is_open(&self, position: &Position, cell: Cell) -> bool {
        position.get(cell) == Content::EMPTY && !position.board.is_closed(self.topology(), cell)
    }

    /// The cell that becomes playable once `cell` is filled: under gravity, the next one up.
    pub fn uncovered_by(&self, position: &Position, cell: Cell) -> Option<Cell> {
        self.parts.steps.iter().find_map(|(_, step)| step.uncovered_by(position, cell))
    }

    /// No position of these rules has more moves than this. On an unbounded board, where the
    /// moves grow with the marks, it is the number in `position`.
    pub(crate) fn most_moves(&self, position: &Position) -> u64 {
        let mut most_of_exclusive = 0;
        let mut sum_of_others = 0;
        for (_, step) in &self.parts.steps {
            let most = step.most_moves(self, position);
            if step.is_exclusive() {
                most_of_exclusive = most.max(most_of_exclusive);
            } else {
                sum_of_others += most;
            }
        }
        most_of_exclusive + sum_of_others + self.house.most_added(self)
    }
}
