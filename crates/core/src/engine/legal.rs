//! Which moves are legal: those of the steps on offer, less those that a restriction or a house
//! rule forbids.

use super::{Action, Cell, Content, Engine, Position, Refusal, Step};
use crate::{Fault, Move};

#[cold]
fn no_such_move() -> Fault {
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
        match position.house.as_ref().filter(|house| !house.bans.is_empty()) {
            None => self.list_candidates(position, enough, moves),
            Some(house) => {
                self.list_candidates(position, enough.saturating_add(house.bans.len()), moves);
                moves.retain(|&candidate| house.ban(candidate).is_none());
            }
        }
    }

    /// The moves that the ruleset allows, before house rules have their say.
    #[inline]
    pub(crate) fn list_candidates(&self, position: &Position, enough: usize, moves: &mut Vec<Move>) {
        for step in self.steps_now(position) {
            step.list(self, position, enough, moves);
        }
        if self.is_restricted(position) {
            moves.retain(|&candidate| {
                let target = Action::from(candidate).target();
                target.is_none_or(|cell| self.restriction_on(position, cell).is_none())
            });
        }
    }

    /// The steps that this stage of the turn has.
    #[inline]
    pub(crate) fn steps_now(&self, position: &Position) -> impl DoubleEndedIterator<Item = &dyn Step> {
        let stage = self.turns().stage(position.turn);
        self.parts.steps.iter().filter(|(verb, _)| stage.allows(*verb)).map(|(_, step)| &**step)
    }

    /// Only a number that no listing gave can be a move of no step.
    #[inline]
    pub(crate) fn step_that_makes(&self, action: Action) -> Result<&dyn Step, Fault> {
        match self.parts.steps.iter().find(|(verb, _)| *verb == action.verb()) {
            Some((_, step)) => Ok(&**step),
            None => Err(no_such_move()),
        }
    }

    /// What a player types for a move.
    pub(crate) fn action_name(&self, action: Action) -> Result<String, Fault> {
        Ok(self.step_that_makes(action)?.name(self, action))
    }

    /// Refuses a move of one of the steps that the turn, a restriction or a house rule forbids.
    pub(crate) fn require_allowed(&self, position: &Position, action: Action) -> Result<(), Refusal> {
        if !self.turns().stage(position.turn).allows(action.verb()) {
            return Err(Refusal::NotNow { example: self.example_move(position) });
        }
        if let Some(refusal) = action.target().and_then(|cell| self.restriction_on(position, cell)) {
            return Err(refusal);
        }
        match position.house.as_ref().and_then(|house| house.ban(action.into())) {
            Some(reason) => Err(Refusal::HouseRule { reason: reason.into() }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn has_move(&self, position: &Position) -> bool {
        if self.is_restricted(position) || position.house.is_some() {
            return self.example_move(position).is_some();
        }
        self.steps_now(position).any(|step| step.has_move(self, position))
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

    /// Why the ruleset keeps the side to move off `cell`, if it does.
    #[inline]
    pub(crate) fn restriction_on(&self, position: &Position, cell: Cell) -> Option<Refusal> {
        let mut applying = self.parts.restrictions.iter().filter(|restriction| restriction.applies(position));
        applying.find_map(|restriction| restriction.refusal(self, position, cell))
    }

    /// Whether `cell` is empty and in play, and no restriction keeps the side to move off it.
    #[inline]
    pub(crate) fn may_fill(&self, position: &Position, cell: Cell) -> bool {
        position.get(cell) == Content::EMPTY
            && !position.board.is_closed(self.topology(), cell)
            && self.restriction_on(position, cell).is_none()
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
        most_of_exclusive + sum_of_others
    }
}
