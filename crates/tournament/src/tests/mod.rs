//! Events played out with made-up results. A person's id is their seed at the start.

mod examples;
mod fairness;
mod properties;

use fastrand::Rng;

use crate::{Format, GameResult, PairingId, PlayedGame, Seconds, Settings, Status, Tournament};

const RESULTS: [GameResult; 3] = [GameResult::FirstWon, GameResult::SecondWon, GameResult::Draw];

fn started_with(settings: Settings, players: usize) -> Tournament {
    let mut event = Tournament::new(settings).unwrap();
    event.add(&Vec::from_iter(0..players as i64), 0).unwrap();
    event.start(0).unwrap();
    event
}

fn started(format: Format, players: usize) -> Tournament {
    started_with(Settings::new(format), players)
}

impl Tournament {
    fn open_ids(&self) -> Vec<PairingId> {
        (0..self.pairings.len()).filter(|&id| self.pairings[id].is_open()).collect()
    }

    fn play_at(&mut self, id: PairingId, result: GameResult, now: Seconds) {
        let number = self.pairings[id].games.len() + 1;
        self.record(id, number, PlayedGame { result, game: None }, now).unwrap();
    }

    fn play(&mut self, id: PairingId, result: GameResult) {
        self.play_at(id, result, 0);
    }

    fn play_out(&mut self, random: &mut Rng) {
        while self.status == Status::Playing {
            let id = random.choice(self.open_ids()).unwrap();
            self.play(id, random.choice(RESULTS).unwrap());
        }
    }

    /// Plays what is due now, and the better seed always wins.
    fn play_round_by_seed(&mut self) {
        for id in self.open_ids() {
            let pairing = &self.pairings[id];
            let is_first_better = Some(pairing.first) < pairing.second;
            self.play(id, if is_first_better { GameResult::FirstWon } else { GameResult::SecondWon });
        }
    }

    /// The players of each pairing of the current round.
    fn boards(&self) -> Vec<Vec<usize>> {
        self.current_round().map(|(_, pairing)| pairing.players().collect()).collect()
    }

    /// Each line's rank, entrant and points.
    fn table(&self) -> Vec<(usize, usize, f64)> {
        self.standings().iter().map(|row| (row.rank, row.entrant, row.points)).collect()
    }
}
