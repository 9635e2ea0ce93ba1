//! Results, and the host's word on them: forfeits, corrections and finishing early.

use crate::formats::knockout;
use crate::tournament::refuse;
use crate::{
    Ending, Format, GameResult, Pairing, PairingId, PairingOutcome, PlayedGame, Presence, Refusal, Seconds,
    Status, Tournament,
};

impl Tournament {
    /// Adds game `number` to a pairing, if that is the one that is due.
    pub fn record(
        &mut self,
        id: PairingId,
        number: usize,
        game: PlayedGame,
        now: Seconds,
    ) -> Result<(), Refusal> {
        let due = self.contested(id)?.due_game(&self.settings);
        if due.is_none_or(|due| due.number != number) {
            return Err(Refusal::Stale);
        }
        self.pairing_mut(id).games.push(game);
        let outcome = self.pairings[id].outcome_of_games(&self.settings);
        self.pairing_mut(id).ending = outcome.map(|outcome| Ending::new(outcome, now));
        self.advance(now);
        Ok(())
    }

    /// Ends a pairing against whoever is absent. An arena would pair them again at once, so there
    /// they are withdrawn as well.
    pub fn forfeit(&mut self, id: PairingId, is_absent: [bool; 2], now: Seconds) -> Result<(), Refusal> {
        if !self.contested(id)?.can_be_forfeited() {
            return Err(Refusal::Stale);
        }
        let Some(ending) = Ending::by_forfeit(is_absent, now) else { return refuse("Say who forfeits.") };
        self.pairing_mut(id).ending = Some(ending);
        if self.settings.format == Format::Arena {
            for (player, is_absent) in self.pairings[id].players().zip(is_absent) {
                if is_absent && !self.entrants[player].is_computer {
                    self.entrants[player].presence = Presence::Withdrawn;
                }
            }
        }
        self.advance(now);
        Ok(())
    }

    /// Gives a whole pairing this result, whatever it had. Later rounds stay as they were paired,
    /// except that a knockout sends the right player on.
    pub fn correct(&mut self, id: PairingId, result: GameResult, now: Seconds) -> Result<(), Refusal> {
        let before = self.contested(id)?.clone();
        let time = before.ending.map_or(now, |ending| ending.time);
        let after = Pairing { ending: Some(Ending::new(result.into(), time)), ..before.clone() };
        let is_knockout = self.settings.format == Format::Knockout;
        if is_knockout && result == GameResult::Draw {
            return refuse("Someone has to go through in a knockout. Give 1-0 or 0-1.");
        }
        let changes_bracket = is_knockout && before.round < self.round && before.winner() != after.winner();
        if changes_bracket {
            knockout::require_unplayed_since(self, &before)?;
        }
        *self.pairing_mut(id) = after;
        if changes_bracket {
            knockout::send_on_again(self, before.board, now);
        }
        self.advance(now);
        Ok(())
    }

    /// Clears a pairing of the current round, so that it is played again.
    pub fn replay(&mut self, id: PairingId) -> Result<(), Refusal> {
        let pairing = self.contested(id)?;
        let remedy = "Correct its result instead.";
        if self.was_cut_short || self.settings.format == Format::Arena || pairing.round != self.round {
            return refuse(format!("The event has moved on, so that cannot be played again. {remedy}"));
        }
        if pairing.players().any(|player| !self.entrants[player].is_in()) {
            return refuse("One of its players has withdrawn. Add them again first.");
        }
        let pairing = self.pairing_mut(id);
        pairing.games.clear();
        pairing.ending = None;
        self.status = Status::Playing;
        Ok(())
    }

    /// Ends the event now, so that nobody gains or loses by having been quick or slow.
    pub fn finish(&mut self, now: Seconds) -> Result<(), Refusal> {
        self.require(Status::Playing)?;
        let scores_by_round = matches!(self.settings.format, Format::Swiss | Format::RoundRobin);
        let has_begun = self.current_round().any(|(_, pairing)| pairing.has_been_played());
        let is_over = self.open_pairings().next().is_none();
        // The byes and forfeits of a round that nobody has played would be free points.
        let drops_round = scores_by_round && !has_begun && !is_over;

        // A bye is worth no more than the games that were stopped beside it.
        let halves_bye = self.settings.format == Format::Swiss && !is_over;

        let mut outcomes = Vec::new();
        for (id, pairing) in self.current_round() {
            let outcome = match (pairing.outcome(), pairing.lead()) {
                _ if drops_round => PairingOutcome::Cancelled,
                (Some(PairingOutcome::Bye), _) if halves_bye => PairingOutcome::Unfinished,
                (Some(_), _) => continue,
                (None, _) if !scores_by_round => PairingOutcome::Cancelled,
                (None, Some((leader_wins, _))) => leader_wins,
                (None, None) => PairingOutcome::Unfinished,
            };
            outcomes.push((id, outcome));
        }
        for (id, outcome) in outcomes {
            self.pairing_mut(id).ending = Some(Ending::new(outcome, now));
        }
        self.was_cut_short = true;
        self.close();
        Ok(())
    }

    /// Whether a pairing has been given another result than its games came to.
    pub fn is_overruled(&self, id: PairingId) -> bool {
        let Some(pairing) = self.pairings.get(id) else { return false };
        pairing.outcome_of_games(&self.settings).is_some_and(|outcome| Some(outcome) != pairing.outcome())
    }

    /// A pairing of two players.
    fn contested(&self, id: PairingId) -> Result<&Pairing, Refusal> {
        match self.pairings.get(id) {
            None => refuse("The event has no such pairing."),
            Some(pairing) if pairing.second.is_none() => {
                refuse("That board is a bye, which takes no result.")
            }
            Some(pairing) => Ok(pairing),
        }
    }
}
