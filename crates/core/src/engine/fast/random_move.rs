//! Picking one of a great many moves without a list, by guessing until a guess is legal.

use fastrand::Rng;
use smallvec::SmallVec;

use crate::Move;
use crate::engine::{Action, Engine, Position, Step};

/// If so many guesses are all illegal, few moves are left, and they are listed after all.
const TRIES: usize = 64;

impl Engine {
    /// A legal move, each as likely as any other, or a roll's outcome by its odds. `scratch` is room to list them in.
    #[inline]
    pub(crate) fn random_move(
        &self,
        position: &Position,
        random: &mut Rng,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        if position.is_in_interlude() {
            return self.draw_choice(position, random);
        }
        if !self.parts.secrets.is_empty() {
            self.first_moves(position, usize::MAX, scratch);
            return random.choice(scratch.iter()).copied();
        }
        if let Some(drawn) = self.draw_move(position, random) {
            return Some(drawn);
        }
        if !position.is_past_opening()
            || position.end.is_some()
            || position.house.is_some()
            || !self.is_restricted(position)
        {
            self.first_moves(position, usize::MAX, scratch);
            return random.choice(scratch.iter()).copied();
        }
        // A restriction that lasts is slow to ask, so it is asked only about the moves that are drawn.
        scratch.clear();
        self.list_unrestricted(position, usize::MAX, scratch);
        loop {
            let drawn = scratch.swap_remove(random.choice(0..scratch.len())?);
            if self.is_unrestricted(position, drawn.into()) {
                return Some(drawn);
            }
        }
    }

    /// A legal move drawn at random, each as likely as any other. `None` where the moves must be
    /// listed, or where that is quicker.
    #[inline]
    fn draw_move(&self, position: &Position, random: &mut Rng) -> Option<Move> {
        let is_quick_to_list = self.topology().is_small() && !self.parts.are_slow_to_list;
        let has_added_moves = position.house.as_ref().is_some_and(|house| !house.added.is_empty());
        if is_quick_to_list || has_added_moves || self.topology().is_unbounded() || position.end.is_some() {
            return None;
        }
        // The steps' guesses are numbered one step after another.
        let mut starts = SmallVec::<[(u64, &dyn Step); 4]>::new();
        let mut total = 0;
        for step in self.steps_now(position) {
            starts.push((total, step));
            total += step.guesses(self, position)?;
        }
        if total == 0 {
            return None;
        }
        let is_banned =
            |action: Action| position.house.as_ref().is_some_and(|house| house.ban(action.into()).is_some());
        for _ in 0..TRIES {
            let number = random.u64(..total);
            let (start, step) = starts.iter().rfind(|(start, _)| *start <= number)?;
            if let Some(action) = step.guess(self, position, number - start)
                && self.is_unrestricted(position, action)
                && !is_banned(action)
            {
                return Some(action.into());
            }
        }
        None
    }
}
