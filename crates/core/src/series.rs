use serde::{Deserialize, Serialize};

use crate::{Mark, Seat, Seats};

/// Who starts the next game of a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Starter {
    /// The players take turns to start.
    #[default]
    Alternate,
    /// The loser, and after a tie the next player.
    Loser,
    /// The winner, and after a tie the next player.
    Winner,
    /// Always the same player.
    Fixed,
}

/// How one game follows another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct SeriesRules {
    /// Who starts the next game.
    pub first: Starter,
    /// Whether people keep their mark. If not, whoever starts is X.
    pub keep_marks: bool,
    /// The series ends when someone has this many wins.
    pub first_to: Option<u32>,
}

/// The score of a series and who sits where. Players are numbered from 0, in the order of their
/// marks: where marks are kept, player 0 is X.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// Each player's wins in the finished games.
    pub wins: Vec<u32>,
    /// The finished games that nobody won.
    pub draws: u32,
    /// The number of finished games.
    pub finished: u32,
    /// The player who starts the current game.
    pub starter: usize,
}

impl Series {
    /// A series for `players` that `starter` opens.
    pub fn new(players: usize, starter: usize) -> Series {
        Series { wins: vec![0; players], draws: 0, finished: 0, starter }
    }

    /// Who has `seat` in the current game.
    pub fn player(&self, seat: Seat) -> usize {
        (self.starter + seat.index()) % self.wins.len()
    }

    /// The seat of `player` in the current game.
    pub fn seat(&self, player: usize) -> Seat {
        Seat::from_index((player + self.wins.len() - self.starter) % self.wins.len())
    }

    /// The mark that opens the current game.
    pub fn first_mark(&self, rules: SeriesRules) -> Mark {
        if rules.keep_marks { Mark::ALL[self.starter] } else { Mark::X }
    }

    /// The series once the current game has ended with these winners.
    pub fn after(&self, winners: Seats, rules: SeriesRules) -> Series {
        let mut next = self.clone();
        next.finished = self.finished.saturating_add(1);
        next.draws = self.draws.saturating_add(winners.is_empty().into());
        for player in winners.iter().map(|seat| self.player(seat)) {
            next.wins[player] = self.wins[player].saturating_add(1);
        }
        // Where several won or lost, the start passes to the next of them round the table.
        let mut round = Seat::all(self.wins.len()).skip(1).chain([Seat::FIRST]);
        let opener = match rules.first {
            Starter::Fixed => Some(Seat::FIRST),
            Starter::Alternate => None,
            Starter::Loser => round.find(|&seat| !winners.contains(seat)),
            Starter::Winner => round.find(|&seat| winners.contains(seat)),
        };
        next.starter = self.player(opener.unwrap_or(Seat::SECOND));
        next
    }

    /// The players who have won the whole series.
    pub fn champions(&self, rules: SeriesRules) -> Vec<usize> {
        let has_enough = |&player: &usize| rules.first_to.is_some_and(|target| self.wins[player] >= target);
        (0..self.wins.len()).filter(has_enough).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who starts after the starter wins, after the starter loses, and after a tie.
    fn next_starters(first: Starter) -> [usize; 3] {
        let rules = SeriesRules { first, keep_marks: true, first_to: None };
        [Seats::only(Seat::FIRST), Seats::only(Seat::SECOND), Seats::NONE]
            .map(|winners| Series::new(2, 1).after(winners, rules).starter)
    }

    #[test]
    fn each_way_of_choosing_the_starter() {
        assert_eq!(next_starters(Starter::Alternate), [0, 0, 0]);
        assert_eq!(next_starters(Starter::Loser), [0, 1, 0]);
        assert_eq!(next_starters(Starter::Winner), [1, 0, 0]);
        assert_eq!(next_starters(Starter::Fixed), [1, 1, 1]);
    }

    #[test]
    fn wins_go_to_the_person_and_not_the_seat() {
        let rules = SeriesRules { first: Starter::Alternate, keep_marks: true, first_to: Some(2) };
        let series = Series::new(2, 0).after(Seats::only(Seat::FIRST), rules);
        assert_eq!((series.first_mark(rules), series.champions(rules)), (Mark::O, vec![]));
        let series = series.after(Seats::only(Seat::SECOND), rules);
        assert_eq!((series.champions(rules), series.wins), (vec![0], vec![2, 0]));
    }
}
