//! Noticing rules that would give their own secrets away.

use std::collections::HashMap;

use noughts_core::{Fault, Game, Move, Rules, Seat, Secrecy, fingerprint};

use crate::variant::AnyRules;

/// No more positions than this are remembered.
const MOST_REMEMBERED: usize = 100_000;

#[derive(Default)]
pub(super) struct SecretsWatch {
    /// A fingerprint of the moves, by that of the position as its mover knew it.
    moves_by_knowledge: HashMap<u128, u128>,
}

impl SecretsWatch {
    /// Looks at a move that is about to be played, and says what is wrong, and in which call.
    pub(super) fn watch(
        &mut self,
        game: &Game<AnyRules>,
        chosen: Move,
    ) -> Result<Option<(&'static str, &'static str)>, Fault> {
        let Some(mover) = game.chooser().filter(|_| game.has_secrets()) else { return Ok(None) };
        let rules = game.rules();
        let before = game.position();
        let knowledge = fingerprint(&rules.known_to(before, Some(mover))?);
        let moves = fingerprint(&game.moves());
        if self.moves_by_knowledge.get(&knowledge).is_some_and(|&earlier| earlier != moves) {
            let cause = "a seat has different moves in two states that it cannot tell apart, which gives the \
                         secret away; list the moves from what it knows";
            return Ok(Some(("known", cause)));
        }
        if self.moves_by_knowledge.len() < MOST_REMEMBERED {
            self.moves_by_knowledge.insert(knowledge, moves);
        }
        if rules.secrecy(before, chosen)? != Secrecy::Unnoticed {
            return Ok(None);
        }
        let mut after = before.clone();
        rules.play(&mut after, chosen)?;
        let mut is_noticeable = rules.status(&after) != rules.status(before) || rules.is_roll_next(&after);
        for other in Seat::all(rules.seats()).filter(|&seat| seat != mover).map(Some).chain([None]) {
            is_noticeable |= rules.known_to(&after, other)? != rules.known_to(before, other)?;
        }
        let cause =
            "an unnoticed move must keep the turn, lead to no roll, and change nothing that others know";
        Ok(is_noticeable.then_some(("secrecy", cause)))
    }
}
