//! Taking moves back, and playing them again.

use super::{Event, Match, Refusal};
use crate::Rules;

impl<R: Rules> Match<R> {
    /// How many moves a takeback for `player` would remove. It is 0 if they have not moved, and
    /// where the count would give away moves that went unnoticed.
    pub fn takeback_moves(&self, player: usize) -> usize {
        if self.game.rules().has_secrets() {
            return 0;
        }
        self.last_move_of(&[player]).map_or(0, |index| self.game.history().len() - index)
    }

    /// Takes back the last move that any of `who` made, and every move since. It asks nobody.
    pub fn take_back(&mut self, who: &[usize]) -> Result<Event, Refusal> {
        let kept = self.moves_kept_by_takeback(who)?;
        let earlier = self.game.rewound(kept)?;
        let names = self.game.history()[kept..].iter().map(|played| played.name.clone());
        let removed: Vec<_> = names.zip(self.spent.split_off(kept)).collect();
        let event = Event::TookBack { moves: removed.len() };
        self.undone.push(removed);
        self.game = earlier;
        self.proposal = None;
        Ok(event)
    }

    /// Plays again what the last takeback removed. It asks nobody.
    pub fn redo(&mut self) -> Result<Event, Refusal> {
        let moves = self.undone.last().ok_or(Refusal::NothingToRedo)?;
        // The rules can break down part of the way through, so the moves are played on a copy.
        let mut later = self.game.clone();
        for (name, _) in moves {
            later.play_named(name)?;
        }
        let event = Event::Redid { moves: moves.len() };
        self.spent.extend(moves.iter().map(|&(_, spent)| spent));
        self.undone.pop();
        self.game = later;
        self.proposal = None;
        Ok(event)
    }

    pub(super) fn check_takeback(&self, who: &[usize]) -> Result<(), Refusal> {
        let kept = self.moves_kept_by_takeback(who)?;
        if self.policy.reopens_games {
            return Ok(());
        }
        if self.is_over() {
            return Err(Refusal::ResultStands);
        }
        // A new roll would be a second try, and the same one would be foreseen.
        if (kept..self.game.history().len()).any(|index| self.game.was_roll(index)) {
            return Err(Refusal::RollStands);
        }
        Ok(())
    }

    pub(super) fn check_redo(&self, who: &[usize]) -> Result<usize, Refusal> {
        if self.undone.is_empty() {
            return Err(Refusal::NothingToRedo);
        }
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        if !self.people().iter().all(|person| who.contains(person)) {
            return Err(Refusal::NeedsEveryone);
        }
        Ok(who[0])
    }

    /// The one of `who` who moved last.
    pub(super) fn last_to_move(&self, who: &[usize]) -> Option<usize> {
        let played = &self.game.history()[self.last_move_of(who)?];
        Some(self.series.player(played.seat))
    }

    fn moves_kept_by_takeback(&self, who: &[usize]) -> Result<usize, Refusal> {
        if !self.terms.takebacks {
            return Err(Refusal::NoTakebacks);
        }
        if self.game.stopped().is_some() {
            return Err(Refusal::ResultStands);
        }
        self.last_move_of(who).ok_or(Refusal::NothingToTakeBack)
    }

    /// The index in the history of the last move that any of `who` made.
    fn last_move_of(&self, who: &[usize]) -> Option<usize> {
        let history = self.game.history();
        let mut chosen = (0..history.len()).filter(|&index| !self.game.was_roll(index));
        chosen.rfind(|&index| who.contains(&self.series.player(history[index].seat)))
    }
}
