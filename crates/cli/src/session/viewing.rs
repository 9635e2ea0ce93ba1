//! What one screen may show of a game that has secrets.
//!
//! One person against the computer sees their own seat's view throughout. Several people each see
//! theirs on their own turn, once they have said that they have the screen to themselves.

use noughts_core::matches::{ActionKind, Event};
use noughts_core::picture::Picture;
use noughts_core::uncertainty::{Sight, UNSEEN_MOVE};
use noughts_core::{Fault, Seat};

use super::Session;

impl Session {
    /// Whether anything is kept from the people here. Whoever only watches computers is shown it all.
    pub(crate) fn keeps_secrets(&self) -> bool {
        self.game().has_secrets() && !self.people().is_empty()
    }

    /// Whether several people have secrets from each other, and so take turns at the screen.
    pub(crate) fn is_passed_around(&self) -> bool {
        self.keeps_secrets() && self.people().len() > 1
    }

    /// While there are secrets, the seat through whose eyes the screen shows the game.
    fn viewer(&self) -> Option<Seat> {
        let player = match self.people()[..] {
            [only] => Some(only),
            _ => self.uncovered_for,
        };
        player.map(|player| self.sitting.series().seat(player))
    }

    /// Whether the screen is between one person and the next, and must show nobody's view.
    pub(crate) fn is_covered(&self) -> bool {
        self.keeps_secrets() && self.viewer().is_none()
    }

    /// The player who is to take the screen, while it is covered.
    pub(crate) fn awaited_player(&self) -> Option<usize> {
        self.check(ActionKind::Move)
            .ok()
            .filter(|_| self.is_covered() && self.as_match().proposal().is_none())
    }

    /// What came of the move that a person has just made, if they must read it before they pass the screen on.
    pub(crate) fn discovery(&self, events: &[Event]) -> Option<&str> {
        let has_moved = events
            .iter()
            .any(|event| matches!(event, Event::Moved { player } if self.people().contains(player)));
        let (_, text) = self.game().discovery().filter(|_| has_moved && self.is_covered())?;
        Some(text)
    }

    /// Shows the game to the [awaited player](Self::awaited_player).
    pub(crate) fn uncover(&mut self) {
        self.uncovered_for = self.awaited_player().or(self.uncovered_for);
    }

    /// Covers the screen if someone else is about to use it: to move, or to answer a proposal.
    pub(super) fn cover_if_passed_on(&mut self) {
        let mover = self.as_match().turn().filter(|_| self.as_match().proposal().is_none());
        self.uncovered_for.take_if(|player| Some(*player) != mover);
    }

    pub(crate) fn picture(&self) -> Result<Picture, Fault> {
        if self.keeps_secrets() { self.game().picture_for(self.viewer()) } else { self.game().picture() }
    }

    /// What the screen makes of the move with this index.
    pub(crate) fn sight(&self, index: usize) -> Sight {
        if self.keeps_secrets() { self.game().sight(index, self.viewer()) } else { Sight::Seen }
    }

    /// Whether the screen would show no sign of the computer's making the move with this name.
    pub(crate) fn hides_move(&self, name: &str) -> bool {
        self.keeps_secrets() && self.as_match().would_go_unnoticed(name)
    }

    /// The name of each move that the screen knows of, and who made it unless chance did.
    pub(crate) fn moves_shown(&self) -> Vec<(&str, Option<Seat>)> {
        let mut moves = Vec::new();
        for (index, played) in self.game().history().iter().enumerate() {
            let mover = (!self.game().was_roll(index)).then_some(played.seat);
            match self.sight(index) {
                Sight::Seen => moves.push((played.name.as_str(), mover)),
                Sight::Unseen => moves.push((UNSEEN_MOVE, mover)),
                Sight::Unnoticed => {}
            }
        }
        moves
    }
}
